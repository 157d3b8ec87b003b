package scenegraph

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Scene is a finished hierarchy, indexed for walking.
type Scene struct {
	*Hierarchy
	Path     string
	NoFolder bool     // see [Input]
	Files    []string // the scene, then the prefabs and the models' .meta files that were read

	// Order lists the objects depth first, without the removed ones. An object's subtree is
	// Order[First[i]:End[i]].
	Order        []Index
	First, End   []Index
	Depth        []int32
	Contents     []Contents
	Inherited    []Inherited
	AllColliders []Index // the colliders that were not removed, in the order of their objects
}

// Inherited is what holds for an object if it holds for any of its ancestors.
type Inherited struct {
	Inactive   bool
	EditorOnly bool // it has that tag, so a build leaves it out
	UI         bool // it has a RectTransform
}

func newScene(path string, h *Hierarchy) *Scene {
	n := len(h.Objects)
	h.parts = nil
	s := &Scene{Hierarchy: h, Path: path, Order: make([]Index, 0, n),
		First: slices.Repeat([]Index{None}, n), End: make([]Index, n), Depth: make([]int32, n), Inherited: make([]Inherited, n)}
	stack := slices.Clone(h.roots)
	slices.Reverse(stack)
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		o := &h.Objects[i]
		if o.removed {
			continue
		}
		o.Rotation = o.Rotation.normalized()
		if o.Rect != nil {
			h.placeRect(o)
		}
		s.First[i] = Index(len(s.Order))
		s.Order = append(s.Order, i)
		var above Inherited
		if o.Parent != None {
			s.Depth[i], above = s.Depth[o.Parent]+1, s.Inherited[o.Parent]
		}
		s.Inherited[i] = Inherited{above.Inactive || o.Inactive, above.EditorOnly || o.Tag == "EditorOnly", above.UI || o.Rect != nil}
		for _, c := range slices.Backward(o.Children) {
			stack = append(stack, i+c)
		}
	}
	for _, i := range slices.Backward(s.Order) {
		s.End[i] = max(s.End[i], s.First[i]+1)
		if parent := h.Objects[i].Parent; parent != None {
			s.End[parent] = max(s.End[parent], s.End[i])
		}
	}
	for i, c := range h.Colliders {
		if !c.removed && s.Exists(c.Object) {
			s.AllColliders = append(s.AllColliders, Index(i))
		}
	}
	slices.SortStableFunc(s.AllColliders, func(a, b Index) int {
		return cmp.Compare(s.First[h.Colliders[a].Object], s.First[h.Colliders[b].Object])
	})
	s.findContents()
	return s
}

// IsPrefab reports whether the file may have only one top object. Where the name does not tell, as for
// a pipe, a file that has just one counts as a prefab.
func (s *Scene) IsPrefab() bool {
	ext := strings.ToLower(filepath.Ext(s.Path))
	return ext == ".prefab" || ext != ".unity" && ext != ".scene" && len(s.roots) == 1
}

// Hidden reports whether an object is inactive in the game, or not in it at all.
func (s *Scene) Hidden(i Index) bool { return s.Inherited[i].Inactive || s.Inherited[i].EditorOnly }

// Exists reports whether i is an object that no instance has removed.
func (s *Scene) Exists(i Index) bool { return i != None && s.First[i] != None }

// Span returns where an object's subtree lies in the order. For None it is the whole scene.
func (s *Scene) Span(i Index) (first, end Index) {
	if i == None {
		return 0, Index(len(s.Order))
	}
	return s.First[i], s.End[i]
}

// CollidersIn returns the colliders of the objects in Order[first:end].
func (s *Scene) CollidersIn(first, end Index) []Index {
	find := func(at Index) int {
		i, _ := slices.BinarySearchFunc(s.AllColliders, at, func(c, at Index) int { return cmp.Compare(s.First[s.Colliders[c].Object], at) })
		return i
	}
	return s.AllColliders[find(first):find(end)]
}

// CollidersOn returns an object's own colliders.
func (s *Scene) CollidersOn(i Index) []Index { return s.CollidersIn(s.First[i], s.First[i]+1) }

// Contains reports whether i is ancestor or lies below it.
func (s *Scene) Contains(ancestor, i Index) bool {
	first, end := s.Span(ancestor)
	return first <= s.First[i] && s.First[i] < end
}

// PathOf returns an object's path from the top of the hierarchy.
func (s *Scene) PathOf(i Index) string {
	var names []string
	for ; i != None; i = s.Objects[i].Parent {
		names = append(names, s.Objects[i].Name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// Filter returns the objects that keep accepts, depth first.
func (s *Scene) Filter(keep func(Index) bool) (found []Index) {
	for _, i := range s.Order {
		if keep(i) {
			found = append(found, i)
		}
	}
	return found
}

// CountColliders returns how many colliders an object and all below it have.
func (s *Scene) CountColliders(i Index) int { return len(s.CollidersIn(s.Span(i))) }

// NewError returns an error about the whole scene. The lines after the first are indented.
func (s *Scene) NewError(lines ...text.Arg) error {
	return text.Msg(text.Labelled, text.Escape(s.Path), text.Join(text.Verbatim("\n  "), lines))
}
