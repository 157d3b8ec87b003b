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
		e.scripts = append(e.scripts, script{s.object + by, shift(s.root, by), shift(s.player, by), s.rootField})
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
		e.parts[r.id] = e.addObject(object{transform: identity, place: r.place, parent: none, name: "?", trouble: unplaced})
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

var unplaced = &trouble{kind: Unplaced}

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
		}
	}
	for _, ref := range in.removed {
		switch p, found := in.find(ref.id); {
		case !found:
		case p.collider != none:
			e.colliders[p.collider].removed = true
		case p.script != none:
			e.scripts[p.script].root, e.scripts[p.script].player = none, none
		case !p.component:
			e.objects[p.object].removed = true
		}
	}
}

// The ids that Unity gives to the top object of any model since 2019.
const (
	modelGameObject fileID = 919132149155446097
	modelTransform  fileID = -8679921383154817045
)

// standIn makes a prefab of one object in place of one that cannot be read. An instance always
// overrides the position and rotation of its top object, and usually its name, so it can still
// be named in a warning, be switched off, or be the player.
func standIn(in *instance) *prefab {
	top := objectPart(0)
	h := &hierarchy{
		objects: []object{{transform: identity, parent: none, name: in.prefab.name, trouble: in.prefab.trouble}},
		roots:   []index{0},
		parts:   map[fileID]part{modelGameObject: top, modelTransform: top},
	}
	// The top Transform has the most overrides among these; a child's has only what was changed.
	votes := map[fileID]int{modelTransform: 100}
	var named []fileID
	best, overridden := fileID(0), map[fileID]bool{}
	for _, o := range in.overrides {
		overridden[o.target] = true
		switch o.value.key {
		case "m_Name":
			named = append(named, o.target)
		case "m_RootOrder", "m_LocalPosition.x", "m_LocalPosition.y", "m_LocalPosition.z",
			"m_LocalRotation.x", "m_LocalRotation.y", "m_LocalRotation.z", "m_LocalRotation.w":
			if votes[o.target]++; votes[o.target] > votes[best] {
				best = o.target
			}
		}
	}
	if best != 0 {
		h.parts[best] = top
		h.objects[0].transformAt.id = best
	}
	if len(named) == 1 && !overridden[modelGameObject] {
		h.parts[named[0]] = top
	}
	if old := best - 300000; best >= 400000 && best < 500000 { // older models number a Transform 300000 above its GameObject
		h.parts[old] = top
	}
	return &prefab{hierarchy: h}
}
