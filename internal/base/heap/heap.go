// Package heap is a typed priority queue on container/heap.
package heap

import "container/heap"

// Heap gives back the item of the lowest rank first, and of equal ones the earliest. The zero value
// is empty.
type Heap[T any] struct {
	entries entries[T]
	pushed  int64
}

// Len counts the items.
func (h *Heap[T]) Len() int { return len(h.entries) }

// Push adds an item.
func (h *Heap[T]) Push(item T, rank int64) {
	h.pushed++
	h.entries = append(h.entries, entry[T]{item, rank, h.pushed})
	heap.Fix(&h.entries, len(h.entries)-1)
}

// Pop removes the first item. There must be one.
func (h *Heap[T]) Pop() T {
	item := h.entries[0].item
	heap.Pop(&h.entries)
	return item
}

type entry[T any] struct {
	item        T
	rank, order int64
}

// entries never passes an item through an interface, which would cost an allocation.
type entries[T any] []entry[T]

func (e entries[T]) Len() int      { return len(e) }
func (e entries[T]) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *entries[T]) Push(any)     { panic("heap: Push appends by itself") }

func (e entries[T]) Less(i, j int) bool {
	return e[i].rank < e[j].rank || e[i].rank == e[j].rank && e[i].order < e[j].order
}

func (e *entries[T]) Pop() any {
	*e = (*e)[:len(*e)-1]
	return nil
}
