package scenegraph

import (
	"cmp"
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// expansion builds the hierarchy of one file.
type expansion struct {
	*Hierarchy
	*unityfile.File
	unityfile.Decoder
	instances  []*instance
	instanceOf map[unityfile.FileID]*instance
	links      map[unityfile.FileID][]unityfile.Field // of each script, the fields that name the root or the player
}

// expand follows a file's references. Only a prefab's inner parts can be pointed to from outside,
// so only there do they all get ids.
func expand(l *loader, rs *unityfile.File, isPrefab bool) (*Hierarchy, error) {
	e := expansion{Hierarchy: &Hierarchy{parts: map[unityfile.FileID]part{}}, File: rs, instanceOf: map[unityfile.FileID]*instance{}, links: map[unityfile.FileID][]unityfile.Field{}}
	e.readScripts()
	if err := e.openInstances(l, isPrefab); err != nil {
		return nil, err
	}
	e.addObjects()
	for _, in := range e.instances {
		e.addInstance(in, isPrefab)
	}
	for _, r := range e.Records {
		if r.Stripped {
			e.resolveStripped(r, isPrefab)
		}
	}
	e.addComponents()
	e.addReferences()
	for _, in := range e.instances {
		e.copyReferences(in)
		e.applyOverrides(in)
	}
	if e.Err != nil {
		return nil, e.Err
	}
	return e.Hierarchy, e.link()
}

// openInstances reads the prefabs and makes room for their copies.
func (e *expansion) openInstances(l *loader, isPrefab bool) error {
	storedInFull := map[unityfile.FileID]bool{}
	objects, colliders := 0, 0
	for _, r := range e.Records {
		if r.IsTransform() && !r.Stripped {
			storedInFull[r.Instance] = true
			objects++
		} else if unityfile.ColliderNames[r.Class] != "" {
			colliders++
		}
	}
	for _, r := range e.Records {
		if r.Class != unityfile.ClassInstance || r.Stripped || storedInFull[r.ID] {
			continue
		}
		read, err := e.ReadInstance(r)
		if err != nil {
			return err
		} else if read == nil {
			continue
		}
		in := &instance{PrefabInstance: read}
		if in.prefab, err = l.open(in); err != nil {
			return err
		}
		if in.prefab.Hierarchy == nil {
			in.prefab = placeholder(in)
		}
		cost := len(in.prefab.Objects) + len(in.prefab.Colliders) + len(in.prefab.Scripts) + len(in.prefab.References) +
			len(in.prefab.Components)/8 // one takes less than an eighth of an object's memory
		if isPrefab {
			cost += len(in.prefab.parts) / 4 // an id takes a quarter of an object's memory
		}
		if err := l.countParts(in, cost); err != nil {
			return err
		}
		objects, colliders = objects+len(in.prefab.Objects), colliders+len(in.prefab.Colliders)
		e.instances, e.instanceOf[r.ID] = append(e.instances, in), in
	}
	e.Objects, e.Colliders = make([]Object, 0, objects), make([]Collider, 0, colliders)
	return nil
}

func (e *expansion) addObject(o Object) part {
	e.Objects = append(e.Objects, o)
	return objectPart(Index(len(e.Objects) - 1))
}

// addObjects makes an object of each Transform and its GameObject.
func (e *expansion) addObjects() {
	for _, r := range e.Records {
		if !r.IsTransform() || r.Stripped {
			continue
		}
		owner := e.ByID[r.Owner]
		if _, taken := e.parts[owner.ID]; taken && e.Err == nil {
			e.Err = r.ErrorAt(text.Msg("this is a second Transform for the GameObject on line {1}: the file is damaged", owner.Line))
		}
		if e.Err != nil {
			return
		}
		o := Object{Transform: Identity, Place: r.Place, Parent: None, GameObjectAt: Address{ID: owner.ID}, TransformAt: Address{ID: r.ID}}
		if r.Class == unityfile.ClassRectTransform {
			o.Rect = new(rectTransform)
		}
		for _, body := range []unityfile.Field{owner.Body, r.Body} {
			for f := range body.Entries() {
				o.set(&e.Decoder, f)
			}
		}
		e.parts[r.ID] = e.addObject(o)
		e.parts[owner.ID] = e.parts[r.ID]
	}
}

// addComponents adds the file's own components, also those on objects of instances.
func (e *expansion) addComponents() {
	rank := map[unityfile.FileID]int{}
	var colliders []*unityfile.Record
	for _, r := range e.Records {
		if r.Class == unityfile.ClassGameObject {
			for i, ref := range r.List {
				if unityfile.ColliderNames[e.ByID[ref.ID].Class] != "" {
					rank[ref.ID] = i - len(r.List) // before any that are not listed
				}
			}
		}
		if r.Stripped || r.IsTransform() || r.Owner == 0 {
			continue
		}
		owner, placed := e.parts[r.Owner]
		switch isCollider := unityfile.ColliderNames[r.Class] != ""; {
		case placed && isCollider:
			colliders = append(colliders, r)
		case placed:
			e.parts[r.ID] = part{owner.object, None, Index(len(e.Components)), None, true}
			e.Components = append(e.Components, Component{Class: r.Class, Object: owner.object})
		case isCollider && e.Err == nil:
			e.Err = r.ErrorAt(text.Phrase("this collider's GameObject has no Transform: the file is cut off or damaged"))
		}
	}
	slices.SortStableFunc(colliders, func(a, b *unityfile.Record) int { return cmp.Compare(rank[a.ID], rank[b.ID]) })
	for _, r := range colliders {
		c := NewCollider(r.Class, e.parts[r.Owner].object)
		c.At.ID = r.ID
		for f := range r.Body.Entries() {
			c.set(&e.Decoder, f)
		}
		e.parts[r.ID] = part{c.Object, Index(len(e.Colliders)), None, None, true}
		e.Colliders = append(e.Colliders, c)
	}
	for _, r := range e.Records {
		if p, placed := e.parts[r.ID]; placed && len(e.links[r.ID]) > 0 {
			for _, f := range e.links[r.ID] {
				ref, _ := f.AsReference() // a field of the same name may hold something else
				p = e.setLink(p, f.Key, ref)
			}
			e.parts[r.ID] = p
		}
	}
}

// setLink points a field of the script at p to an object of this file.
func (e *expansion) setLink(p part, key string, ref unityfile.Reference) part {
	if p.script == None {
		p.script = Index(len(e.Scripts))
		e.Scripts = append(e.Scripts, script{Object: p.object, Root: noLink, Player: noLink})
	}
	target := None
	if found, ok := e.parts[ref.ID]; ok && ref.GUID == "" {
		target = found.object
	}
	e.Scripts[p.script].set(key, target)
	return p
}

// instance is a prefab instance that is being expanded.
type instance struct {
	*unityfile.PrefabInstance
	prefab *prefab
	offset part // where its copy begins in each of the hierarchy's lists
	root   Index
}

// addInstance copies a prefab into the hierarchy.
func (e *expansion) addInstance(in *instance, giveIDs bool) {
	in.offset = part{object: Index(len(e.Objects)), collider: Index(len(e.Colliders)), other: Index(len(e.Components)), script: Index(len(e.Scripts))}
	by := in.offset.object
	in.root = in.prefab.roots[0] + by
	for _, o := range in.prefab.Objects {
		o.Parent = shift(o.Parent, by)
		o.GameObjectAt, o.TransformAt = o.GameObjectAt.within(in.ID), o.TransformAt.within(in.ID)
		e.Objects = append(e.Objects, o)
	}
	e.Objects[in.root].Place = in.Place
	for _, c := range in.prefab.Colliders {
		c.Object += by
		c.At = c.At.within(in.ID)
		e.Colliders = append(e.Colliders, c)
	}
	for _, c := range in.prefab.Components {
		c.Object += by
		e.Components = append(e.Components, c)
	}
	for _, s := range in.prefab.Scripts {
		s.Object, s.Root.Target, s.Player.Target = s.Object+by, shift(s.Root.Target, by), shift(s.Player.Target, by)
		e.Scripts = append(e.Scripts, s)
	}
	if !giveIDs {
		return
	}
	// Ids that differ only in the sign bit would collide; the rule for it must not depend on map order.
	for source := range in.prefab.parts {
		id := Address{in.ID, source}.FlatID()
		if _, positive := in.prefab.parts[source&math.MaxInt64]; e.ByID[id] == nil && (source >= 0 || !positive) {
			e.parts[id], _ = in.find(source)
		}
	}
}

func shift(i, by Index) Index {
	if i == None {
		return None
	}
	return i + by
}

// find returns the instance's copy of a part of its prefab.
func (in *instance) find(source unityfile.FileID) (part, bool) {
	p, ok := in.prefab.parts[source]
	return p.shifted(in.offset), ok
}

// resolveStripped gives a stripped document's id to the part that it stands for. If there is no such part,
// whatever the file attaches to it goes to an object whose place is unknown.
func (e *expansion) resolveStripped(r *unityfile.Record, isPrefab bool) {
	in := e.instanceOf[r.Instance]
	if in != nil {
		if p, ok := in.find(r.Source); ok {
			e.parts[r.ID] = p
			if isPrefab {
				e.readdress(p, r)
			}
			return
		}
	}
	if r.IsTransform() || r.Class == unityfile.ClassGameObject {
		e.parts[r.ID] = e.addObject(Object{Transform: Identity, Place: r.Place, Parent: None, Name: UnknownName, Unplaced: true})
	}
}

// readdress makes a stripped document's id the one by which its part is known from outside the prefab.
func (e *expansion) readdress(p part, r *unityfile.Record) {
	switch at := (Address{ID: r.ID}); {
	case p.collider != None:
		e.Colliders[p.collider].At = at
	case r.IsTransform():
		e.Objects[p.object].TransformAt = at
	case r.Class == unityfile.ClassGameObject:
		e.Objects[p.object].GameObjectAt = at
	}
}

// UnknownName stands for the name of a part inside a model, or inside a prefab that was not read.
const UnknownName = "?"

// applyOverrides skips those whose target has since left the prefab, as Unity does.
func (e *expansion) applyOverrides(in *instance) {
	for _, o := range in.Overrides {
		p, found := in.find(o.Target)
		switch {
		case isScriptField(o.Value.Key):
			if !found {
				p = componentPart(in.root)
			}
			e.setLink(p, o.Value.Key, o.Object)
		case !found:
		case p.collider != None:
			e.Colliders[p.collider].set(&e.Decoder, o.Value)
		case !p.component:
			e.Objects[p.object].set(&e.Decoder, o.Value)
			e.Objects[p.object].Assumed &^= overriddenBy(o.Value.Key)
		}
	}
	for _, ref := range in.Removed {
		switch p, found := in.find(ref.ID); {
		case !found:
		case p.collider != None:
			e.Colliders[p.collider].removed = true
		case p.other != None:
			e.Components[p.other].Removed = true
			if p.script != None {
				e.Scripts[p.script].Root, e.Scripts[p.script].Player = noLink, noLink
			}
		case !p.component:
			e.Objects[p.object].removed = true
		}
	}
}

// child is an object on its way into a parent's list.
type child struct {
	object Index
	at     int32 // its place in the finished list, if the file says so
	rank   int64 // its order among the others that this file adds
}

// link gives this file's objects and instances their parents, and the parents their children.
func (e *expansion) link() error {
	children := map[Index][]child{}
	listed := e.listedOrder()
	attach := func(object Index, father unityfile.FileID) {
		parent := None
		if father != 0 {
			parent = e.parts[father].object
		}
		e.Objects[object].Parent = parent
		c, ok := listed[object]
		if !ok {
			c = child{object, math.MaxInt32, 1<<40 + int64(e.Objects[object].RootOrder)}
		}
		children[parent] = append(children[parent], c)
	}
	for _, r := range e.Records {
		p, known := e.parts[r.ID]
		in := e.instanceOf[r.Instance]
		switch {
		case e.instanceOf[r.ID] != nil:
			attach(e.instanceOf[r.ID].root, e.instanceOf[r.ID].Parent.ID)
		case r.IsTransform() && !r.Stripped:
			attach(p.object, r.Father.ID)
		case r.Stripped && known && e.Objects[p.object].Unplaced && e.Objects[p.object].Place == r.Place:
			parent := None
			if in != nil {
				parent = in.root
			}
			e.Objects[p.object].Parent = parent
			children[parent] = append(children[parent], child{p.object, math.MaxInt32, math.MaxInt64})
		}
	}
	for parent, added := range children { // each parent is independent of the others
		slices.SortStableFunc(added, func(a, b child) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rank, b.rank)) })
		if parent == None {
			e.roots = insertChildren(nil, added, 0)
		} else {
			e.Objects[parent].Children = insertChildren(e.Objects[parent].Children, added, parent)
		}
	}
	if err := e.findCycle(); err != nil {
		return err
	}
	e.markStrayChildren()
	return nil
}

// listedOrder collects the order of siblings from the three kinds of list that state it.
func (e *expansion) listedOrder() map[Index]child {
	listed := map[Index]child{}
	note := func(id unityfile.FileID, at int32, rank int) {
		r := e.ByID[id]
		if r == nil {
			return
		}
		if at < 0 {
			at = math.MaxInt32
		}
		if in := cmp.Or(e.instanceOf[id], e.instanceOf[r.Instance]); in != nil {
			listed[in.root] = child{in.root, at, int64(rank)}
		} else if p, ok := e.parts[id]; ok {
			listed[p.object] = child{p.object, at, int64(rank)}
		}
	}
	for i, ref := range e.SceneRoots {
		note(ref.ID, -1, i)
	}
	for _, r := range e.Records {
		for i := 0; r.IsTransform() && i < len(r.List); i++ {
			note(r.List[i].ID, -1, i)
		}
	}
	for _, in := range e.instances {
		for i, added := range in.Added {
			note(added.ID, added.At, i)
		}
	}
	return listed
}

// insertChildren merges into a new slice, since the old one is shared with the prefab.
func insertChildren(old []Index, added []child, parent Index) []Index {
	merged := make([]Index, 0, len(old)+len(added))
	for _, c := range added {
		take := min(max(int(c.at)-len(merged), 0), len(old))
		merged, old = append(append(merged, old[:take]...), c.object-parent), old[take:]
	}
	return append(merged, old...)
}

// findCycle walks up from each object, and visits each only once.
func (e *expansion) findCycle() error {
	walk := make([]Index, len(e.Objects)) // the walk that first came by, counted from 1
	for start := range Index(len(e.Objects)) {
		i := start
		for i != None && walk[i] == 0 {
			walk[i], i = start+1, e.Objects[i].Parent
		}
		if i != None && walk[i] == start+1 {
			return e.Objects[i].ErrorAt(text.Msg("parent cycle: {1} is its own ancestor", text.QuoteUpTo(e.Objects[i].Name, 60)))
		}
	}
	return nil
}

// markStrayChildren finds lists of children that the children's own m_Father contradicts.
func (e *expansion) markStrayChildren() {
	for _, r := range e.Records {
		if !r.IsTransform() || r.Stripped {
			continue
		}
		for _, ref := range r.List {
			if c := e.ByID[ref.ID]; !c.Stripped && c.Father.ID != r.ID {
				e.Objects[e.parts[r.ID].object].Problem = &Problem{Err: ref.ErrorAt(text.Msg("the child on line {1} names another parent: the hierarchy has a cycle, or was damaged by a merge", c.Line))}
				break
			}
		}
	}
}
