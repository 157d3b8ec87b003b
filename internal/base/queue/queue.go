// Package queue is the priority queue of the searches. Ties never depend on the machine.
package queue

import "container/heap"

// Queue is a priority queue. It gives back the item of the lowest rank first, and of equal ones the
// earliest. The zero value is empty.
type Queue[T any] struct {
	items  heapItems[T]
	pushed int64
}

// Len counts the items.
func (q *Queue[T]) Len() int { return len(q.items) }

// Push adds an item.
func (q *Queue[T]) Push(item T, rank int64) {
	q.pushed++
	q.items = append(q.items, heapItem[T]{item, rank, q.pushed})
	heap.Fix(&q.items, len(q.items)-1)
}

// Pop removes the first item. There must be one.
func (q *Queue[T]) Pop() T {
	item := q.items[0].item
	heap.Pop(&q.items)
	return item
}

type heapItem[T any] struct {
	item        T
	rank, order int64
}

// heapItems never passes an item through an interface, which would cost an allocation.
type heapItems[T any] []heapItem[T]

func (e heapItems[T]) Len() int      { return len(e) }
func (e heapItems[T]) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *heapItems[T]) Push(any)     { panic("heap: Push appends by itself") }

func (e heapItems[T]) Less(i, j int) bool {
	return e[i].rank < e[j].rank || e[i].rank == e[j].rank && e[i].order < e[j].order
}

func (e *heapItems[T]) Pop() any {
	*e = (*e)[:len(*e)-1]
	return nil
}
