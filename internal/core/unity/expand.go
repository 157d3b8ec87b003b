package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
)

// expansion builds the hierarchy of one file.
type expansion struct {
	*hierarchy
	*records
	decoder
	instances  []*instance
	instanceOf map[fileID]*instance
}

// expand follows a file's references. Only a prefab's inner parts can be pointed to from outside,
// so only there do they all get ids.
func expand(l *loader, rs *records, isPrefab bool) (*hierarchy, error) {
	e := expansion{hierarchy: &hierarchy{parts: map[fileID]part{}}, records: rs, instanceOf: map[fileID]*instance{}}
	if err := e.openInstances(l, isPrefab); err != nil {
		return nil, err
	}
	e.addObjects()
	for _, in := range e.instances {
		e.addInstance(in, isPrefab)
	}
	for _, r := range e.all {
		if r.stripped {
			e.resolveStripped(r, isPrefab)
		}
	}
	e.addComponents()
	for _, in := range e.instances {
		e.applyOverrides(in)
	}
	if e.err != nil {
		return nil, e.err
	}
	return e.hierarchy, e.link()
}

// openInstances reads the prefabs and makes room for their copies.
func (e *expansion) openInstances(l *loader, isPrefab bool) error {
	storedInFull := map[fileID]bool{}
	objects, colliders := 0, 0
	for _, r := range e.all {
		if r.isTransform() && !r.stripped {
			storedInFull[r.instance] = true
			objects++
		} else if colliderNames[r.class] != "" {
			colliders++
		}
	}
	for _, r := range e.all {
		if r.class != classInstance || r.stripped || storedInFull[r.id] {
			continue
		}
		in, err := e.readInstance(r)
		if err != nil {
			return err
		} else if in == nil {
			continue
		}
		if in.prefab, err = l.open(in); err != nil {
			return err
		}
		if in.prefab.hierarchy == nil {
			in.prefab = placeholder(in)
		}
		cost := len(in.prefab.objects) + len(in.prefab.colliders) + len(in.prefab.scripts)
		if isPrefab {
			cost += len(in.prefab.parts) / 4 // an id takes a quarter of an object's memory
		}
		if err := l.spend(in, cost); err != nil {
			return err
		}
		objects, colliders = objects+len(in.prefab.objects), colliders+len(in.prefab.colliders)
		e.instances, e.instanceOf[r.id] = append(e.instances, in), in
	}
	e.objects, e.colliders = make([]object, 0, objects), make([]collider, 0, colliders)
	return nil
}

func (e *expansion) addObject(o object) part {
	e.objects = append(e.objects, o)
	return objectPart(index(len(e.objects) - 1))
}

// addObjects makes an object of each Transform and its GameObject.
func (e *expansion) addObjects() {
	for _, r := range e.all {
		if !r.isTransform() || r.stripped {
			continue
		}
		owner := e.byID[r.owner]
		if _, taken := e.parts[owner.id]; taken && e.err == nil {
			e.err = r.fault(text.Msg("this is a second Transform for the GameObject on line {1}: the file is damaged", owner.line))
		}
		if e.err != nil {
			return
		}
		o := object{transform: identity, place: r.place, parent: none, gameObjectAt: address{id: owner.id}, transformAt: address{id: r.id}}
		if r.class == classRectTransform {
			o.rect = new(rectTransform)
		}
		for _, body := range []field{owner.body, r.body} {
			for f := range body.entries() {
				o.set(&e.decoder, f)
			}
		}
		e.parts[r.id] = e.addObject(o)
		e.parts[owner.id] = e.parts[r.id]
	}
}

// addComponents adds the file's own colliders and scripts, also those on objects of instances.
func (e *expansion) addComponents() {
	rank := map[fileID]int{}
	var colliders []*record
	for _, r := range e.all {
		if r.class == classGameObject {
			for i, ref := range r.list {
				if colliderNames[e.byID[ref.id].class] != "" {
					rank[ref.id] = i - len(r.list) // before any that are not listed
				}
			}
		}
		if r.stripped || r.isTransform() || r.owner == 0 {
			continue
		}
		owner, placed := e.parts[r.owner]
		if placed {
			e.parts[r.id] = componentPart(owner.object)
		}
		if colliderNames[r.class] == "" {
			continue
		}
		if placed {
			colliders = append(colliders, r)
		} else if e.err == nil {
			e.err = r.fault(text.Phrase("this collider's GameObject has no Transform: the file is cut off or damaged"))
		}
	}
	slices.SortStableFunc(colliders, func(a, b *record) int { return cmp.Compare(rank[a.id], rank[b.id]) })
	for _, r := range colliders {
		c := newCollider(r.class, e.parts[r.id].object)
		c.at.id = r.id
		for f := range r.body.entries() {
			c.set(&e.decoder, f)
		}
		e.parts[r.id] = part{c.object, index(len(e.colliders)), none, true}
		e.colliders = append(e.colliders, c)
	}
	for _, r := range e.all {
		if p, placed := e.parts[r.id]; placed && len(r.links) > 0 {
			for _, f := range r.links {
				ref, _ := f.asReference() // a field of the same name may hold something else
				p = e.setLink(p, f.key, ref)
			}
			e.parts[r.id] = p
		}
	}
}

// setLink points a field of the script at p to an object of this file.
func (e *expansion) setLink(p part, key string, ref reference) part {
	if p.script == none {
		p.script = index(len(e.scripts))
		e.scripts = append(e.scripts, script{object: p.object, root: noLink, player: noLink})
	}
	target := none
	if found, ok := e.parts[ref.id]; ok && ref.guid == "" {
		target = found.object
	}
	e.scripts[p.script].set(key, target)
	return p
}
