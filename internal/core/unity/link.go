package unity

import (
	"cmp"
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
)

// child is an object on its way into a parent's list.
type child struct {
	object index
	at     int32 // its place in the finished list, if the file says so
	rank   int64 // its order among the others that this file adds
}

// link gives this file's objects and instances their parents, and the parents their children.
func (e *expansion) link() error {
	children := map[index][]child{}
	listed := e.listedOrder()
	adopt := func(object index, father fileID) {
		parent := none
		if father != 0 {
			parent = e.parts[father].object
		}
		e.objects[object].parent = parent
		c, ok := listed[object]
		if !ok {
			c = child{object, math.MaxInt32, 1<<40 + int64(e.objects[object].rootOrder)}
		}
		children[parent] = append(children[parent], c)
	}
	for _, r := range e.all {
		p, known := e.parts[r.id]
		in := e.instanceOf[r.instance]
		switch {
		case e.instanceOf[r.id] != nil:
			adopt(e.instanceOf[r.id].root, e.instanceOf[r.id].parent.id)
		case r.isTransform() && !r.stripped:
			adopt(p.object, r.father.id)
		case r.stripped && known && e.objects[p.object].unplaced && e.objects[p.object].place == r.place:
			parent := none
			if in != nil {
				parent = in.root
			}
			e.objects[p.object].parent = parent
			children[parent] = append(children[parent], child{p.object, math.MaxInt32, math.MaxInt64})
		}
	}
	for parent, added := range children { // each parent is independent of the others
		slices.SortStableFunc(added, func(a, b child) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rank, b.rank)) })
		if parent == none {
			e.roots = insertChildren(nil, added, 0)
		} else {
			e.objects[parent].children = insertChildren(e.objects[parent].children, added, parent)
		}
	}
	if err := e.findCycle(); err != nil {
		return err
	}
	e.markStrayChildren()
	return nil
}

// listedOrder collects the order of siblings from the three kinds of list that state it.
func (e *expansion) listedOrder() map[index]child {
	listed := map[index]child{}
	note := func(id fileID, at int32, rank int) {
		r := e.byID[id]
		if r == nil {
			return
		}
		if at < 0 {
			at = math.MaxInt32
		}
		if in := cmp.Or(e.instanceOf[id], e.instanceOf[r.instance]); in != nil {
			listed[in.root] = child{in.root, at, int64(rank)}
		} else if p, ok := e.parts[id]; ok {
			listed[p.object] = child{p.object, at, int64(rank)}
		}
	}
	for i, ref := range e.sceneRoots {
		note(ref.id, -1, i)
	}
	for _, r := range e.all {
		for i := 0; r.isTransform() && i < len(r.list); i++ {
			note(r.list[i].id, -1, i)
		}
	}
	for _, in := range e.instances {
		for i, added := range in.added {
			note(added.id, added.at, i)
		}
	}
	return listed
}

// insertChildren merges into a new slice, since the old one is shared with the prefab.
func insertChildren(old []index, added []child, parent index) []index {
	merged := make([]index, 0, len(old)+len(added))
	for _, c := range added {
		take := min(max(int(c.at)-len(merged), 0), len(old))
		merged, old = append(append(merged, old[:take]...), c.object-parent), old[take:]
	}
	return append(merged, old...)
}

// findCycle walks up from each object, and visits each only once.
func (e *expansion) findCycle() error {
	walk := make([]index, len(e.objects)) // the walk that first came by, counted from 1
	for start := range index(len(e.objects)) {
		i := start
		for i != none && walk[i] == 0 {
			walk[i], i = start+1, e.objects[i].parent
		}
		if i != none && walk[i] == start+1 {
			return e.objects[i].fault(text.Msg("parent cycle: {1} is its own ancestor", text.QuoteUpTo(e.objects[i].name, 60)))
		}
	}
	return nil
}

// markStrayChildren finds lists of children that the children's own m_Father contradicts.
func (e *expansion) markStrayChildren() {
	for _, r := range e.all {
		if !r.isTransform() || r.stripped {
			continue
		}
		for _, ref := range r.list {
			if c := e.byID[ref.id]; !c.stripped && c.father.id != r.id {
				e.objects[e.parts[r.id].object].trouble = &trouble{err: ref.fault(text.Msg("the child on line {1} names another parent: the hierarchy has a cycle, or was damaged by a merge", c.line))}
				break
			}
		}
	}
}
