package unity

import "math"

// addInstance copies a prefab into the hierarchy.
func (e *expansion) addInstance(in *instance, giveIDs bool) {
	in.offset = part{object: index(len(e.objects)), collider: index(len(e.colliders)), script: index(len(e.scripts))}
	by := in.offset.object
	in.root = in.prefab.roots[0] + by
	for _, o := range in.prefab.objects {
		o.parent = shift(o.parent, by)
		o.gameObjectAt, o.transformAt = o.gameObjectAt.within(in.id), o.transformAt.within(in.id)
		e.objects = append(e.objects, o)
	}
	e.objects[in.root].place = in.place
	for _, c := range in.prefab.colliders {
		c.object += by
		c.at = c.at.within(in.id)
		e.colliders = append(e.colliders, c)
	}
	for _, s := range in.prefab.scripts {
		s.object, s.root.target, s.player.target = s.object+by, shift(s.root.target, by), shift(s.player.target, by)
		e.scripts = append(e.scripts, s)
	}
	if !giveIDs {
		return
	}
	// Ids that differ only in the sign bit would collide; the rule for it must not depend on map order.
	for source := range in.prefab.parts {
		id := address{in.id, source}.flat()
		if _, twin := in.prefab.parts[source&math.MaxInt64]; e.byID[id] == nil && (source >= 0 || !twin) {
			e.parts[id], _ = in.find(source)
		}
	}
}

func shift(i, by index) index {
	if i == none {
		return none
	}
	return i + by
}

// find returns the instance's copy of a part of its prefab.
func (in *instance) find(source fileID) (part, bool) {
	p, ok := in.prefab.parts[source]
	return part{p.object + in.offset.object, shift(p.collider, in.offset.collider), shift(p.script, in.offset.script), p.component}, ok
}

// resolveStripped gives a stand-in's id to the part that it stands for. If there is no such part,
// whatever the file attaches to it goes to an object whose place is unknown.
func (e *expansion) resolveStripped(r *record, isPrefab bool) {
	in := e.instanceOf[r.instance]
	if in != nil {
		if p, ok := in.find(r.source); ok {
			e.parts[r.id] = p
			if isPrefab {
				e.readdress(p, r)
			}
			return
		}
	}
	if r.isTransform() || r.class == classGameObject {
		e.parts[r.id] = e.addObject(object{transform: identity, place: r.place, parent: none, name: unknownName, unplaced: true})
	}
}

// readdress makes a stand-in's id the one by which its part is known from outside the prefab.
func (e *expansion) readdress(p part, r *record) {
	switch at := (address{id: r.id}); {
	case p.collider != none:
		e.colliders[p.collider].at = at
	case r.isTransform():
		e.objects[p.object].transformAt = at
	case r.class == classGameObject:
		e.objects[p.object].gameObjectAt = at
	}
}

// unknownName stands for the name of a part inside a model, or inside a prefab that was not read.
const unknownName = "?"

// applyOverrides skips those whose target has since left the prefab, as Unity does.
func (e *expansion) applyOverrides(in *instance) {
	for _, o := range in.overrides {
		p, found := in.find(o.target)
		switch {
		case isScriptField(o.value.key):
			if !found {
				p = componentPart(in.root)
			}
			e.setLink(p, o.value.key, o.object)
		case !found:
		case p.collider != none:
			e.colliders[p.collider].set(&e.decoder, o.value)
		case !p.component:
			e.objects[p.object].set(&e.decoder, o.value)
			e.objects[p.object].assumed &^= overriddenBy(o.value.key)
		}
	}
	for _, ref := range in.removed {
		switch p, found := in.find(ref.id); {
		case !found:
		case p.collider != none:
			e.colliders[p.collider].removed = true
		case p.script != none:
			e.scripts[p.script].root, e.scripts[p.script].player = noLink, noLink
		case !p.component:
			e.objects[p.object].removed = true
		}
	}
}
