package unity

import (
	"cmp"
	"slices"
	"strings"
)

// scene is a finished hierarchy, indexed for walking.
type scene struct {
	*hierarchy
	path string
	// order lists the objects depth first, without the removed ones. An object's subtree is
	// order[first[i]:end[i]].
	order      []index
	first, end []index
	depth      []int32
	hidden     []bool  // it or an ancestor is inactive, or it was removed
	attached   []index // the colliders that were not removed, in the order of their objects
}

func newScene(path string, h *hierarchy) *scene {
	n := len(h.objects)
	h.parts = nil
	s := &scene{hierarchy: h, path: path, order: make([]index, 0, n),
		first: slices.Repeat([]index{none}, n), end: make([]index, n), depth: make([]int32, n), hidden: slices.Repeat([]bool{true}, n)}
	stack := slices.Clone(h.roots)
	slices.Reverse(stack)
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		o := &h.objects[i]
		if o.removed {
			continue
		}
		o.rotation = o.rotation.normalized()
		if o.rect != nil {
			h.placeRect(o)
		}
		s.first[i], s.hidden[i] = index(len(s.order)), o.inactive
		s.order = append(s.order, i)
		if o.parent != none {
			s.depth[i], s.hidden[i] = s.depth[o.parent]+1, o.inactive || s.hidden[o.parent]
		}
		for _, c := range slices.Backward(o.children) {
			stack = append(stack, i+c)
		}
	}
	for _, i := range slices.Backward(s.order) {
		s.end[i] = max(s.end[i], s.first[i]+1)
		if parent := h.objects[i].parent; parent != none {
			s.end[parent] = max(s.end[parent], s.end[i])
		}
	}
	for i, c := range h.colliders {
		if !c.removed && s.exists(c.object) {
			s.attached = append(s.attached, index(i))
		}
	}
	slices.SortStableFunc(s.attached, func(a, b index) int {
		return cmp.Compare(s.first[h.colliders[a].object], s.first[h.colliders[b].object])
	})
	return s
}

func (s *scene) exists(i index) bool { return i != none && s.first[i] != none }

// span returns where an object's subtree lies in the order. For none it is the whole scene.
func (s *scene) span(i index) (first, end index) {
	if i == none {
		return 0, index(len(s.order))
	}
	return s.first[i], s.end[i]
}

// collidersIn returns the colliders of the objects in order[first:end].
func (s *scene) collidersIn(first, end index) []index {
	find := func(at index) int {
		i, _ := slices.BinarySearchFunc(s.attached, at, func(c, at index) int { return cmp.Compare(s.first[s.colliders[c].object], at) })
		return i
	}
	return s.attached[find(first):find(end)]
}

// contains reports whether i is ancestor or lies below it.
func (s *scene) contains(ancestor, i index) bool {
	first, end := s.span(ancestor)
	return first <= s.first[i] && s.first[i] < end
}

// pathOf returns an object's path from the top of the hierarchy.
func (s *scene) pathOf(i index) string {
	var names []string
	for ; i != none; i = s.objects[i].parent {
		names = append(names, s.objects[i].name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

func (s *scene) filter(keep func(index) bool) (found []index) {
	for _, i := range s.order {
		if keep(i) {
			found = append(found, i)
		}
	}
	return found
}

// countIn returns how many colliders an object and all below it have.
func (s *scene) countIn(i index) int { return len(s.collidersIn(s.span(i))) }
