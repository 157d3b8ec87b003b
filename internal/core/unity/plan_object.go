package unity

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// planObject handles the colliders of one object, and returns how many of the level's stay on it.
func (p *planner) planObject(i index, carried bool) int {
	s := p.scene
	var kept []index
	attached, foreign := s.collidersIn(s.first[i], s.first[i]+1), 0
	for _, c := range attached {
		switch n, imported := p.now[c]; {
		case !imported:
			foreign++
		case n < 0:
			p.remove(c)
		default:
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 || !carried && !slices.ContainsFunc(kept, p.isEdited) {
		return len(kept)
	}
	// One collider decides the object's Transform and name: one that was not edited, if there is one.
	leader := kept[max(slices.IndexFunc(kept, func(c index) bool { return !p.isEdited(c) }), 0)]
	want := p.edited.Colliders[p.now[leader]]
	change := p.newChange(Edit, i)
	change.Component, change.Collider = p.componentName(leader), p.now[leader]
	if want.Name != s.objects[i].name {
		change.NewName = want.Name
	}
	if !p.fit(&s.colliders[leader], want) {
		change.Refusal = text.Phrase("no Transform was found that gives exactly these numbers, as happens under a parent of zero scale, for a tilted shape, or at a height that the import drops")
	}
	if p.noteMove(&change) {
		if !p.isEdited(leader) {
			change.Notes = append(change.Notes, text.Phrase("This keeps it where it is when its parent changes."))
		}
		if foreign > 0 {
			change.Notes = append(change.Notes, text.Counted(foreign, "This also moves {1} other collider on the same object, which is not in the level.", "This also moves {1} other colliders on the same object, which are not in the level."))
		}
		change.Notes = append(change.Notes, p.childrenNote(i)...)
	}
	if change.New != change.Old || change.NewName != "" || change.Refusal != nil {
		p.changes = append(p.changes, change)
	}
	staying := len(kept)
	for _, c := range kept {
		other := &p.edited.Colliders[p.now[c]]
		if c != leader && (other.Name != want.Name || !p.matches(&s.colliders[c], other.Collider)) {
			p.remove(c, text.Phrase("It cannot share the object any longer, and is added again below as an object of its own."))
			p.added, p.now[c], staying = append(p.added, p.now[c]), -1, staying-1
		}
	}
	return staying
}

func (p *planner) isEdited(c index) bool {
	now, was := &p.edited.Colliders[p.now[c]], &p.Level.Colliders[p.was[c]]
	return now.Collider != was.Collider || now.Name != was.Name
}

// componentName returns a collider's class, with its number if its object has several of that class.
func (p *planner) componentName(c index) string {
	s := p.scene
	at, class := s.first[s.colliders[c].object], s.colliders[c].class
	alike := slices.DeleteFunc(slices.Clone(s.collidersIn(at, at+1)), func(other index) bool { return s.colliders[other].class != class })
	if len(alike) == 1 {
		return colliderNames[class]
	}
	return fmt.Sprintf("%s %d", colliderNames[class], slices.Index(alike, c)+1)
}

func (p *planner) newChange(action Action, i index) Change {
	old := p.scene.objects[i].inspector()
	return Change{Action: action, Path: p.scene.pathOf(i), Collider: -1, Old: old, New: old, object: i}
}

// noteMove fills in the object's new values, and reports whether it has moved.
func (p *planner) noteMove(change *Change) bool {
	o := &p.work.objects[change.object]
	change.New = o.inspector()
	moved := o.transform != p.scene.objects[change.object].transform
	switch {
	case !moved:
	case o.rect != nil:
		change.Refusal = text.Phrase("it has a RectTransform, which Unity places by its anchors")
	case o.transformAt.id == 0:
		change.Refusal = text.Phrase("it is part of a prefab that could not be read")
	case o.assumed&o.differences(p.scene.objects[change.object].transform) != 0:
		change.Refusal = text.Msg("it is a model whose {1} the scene does not give in full, and a guess would overwrite the model's own: change it in Unity, or delete the collider and add a new one", o.assumed.names())
	default:
		p.refuseUnderAssumed(change)
	}
	return moved
}

// refuseUnderAssumed refuses local values that rest on a guess: Unity might put the object anywhere.
func (p *planner) refuseUnderAssumed(change *Change) {
	if model := p.work.assumedAbove(p.work.objects[change.object].parent); model != none {
		change.Refusal = text.Msg("it lies under the model {1}, whose {2} the scene does not give in full, so Unity might put it elsewhere: change it in Unity", text.Escape(p.scene.pathOf(model)), p.work.objects[model].assumed.names())
	}
}

func (p *planner) remove(c index, notes ...text.Arg) {
	change := p.newChange(Remove, p.scene.colliders[c].object)
	change.Component, change.Notes, change.component = p.componentName(c), notes, c
	p.changes = append(p.changes, change)
}

func (p *planner) childrenNote(i index) []text.Arg {
	s := p.scene
	below := int(s.end[i]-s.first[i]) - 1
	if below == 0 {
		return nil
	}
	note := text.Counted(below, "This also moves its children ({1} object).", "This also moves its children ({1} objects).")
	if len(s.collidersIn(s.first[i]+1, s.end[i])) > 0 {
		note = text.Msg("{1} The level's colliders among them get their own changes below, where they need one.", note)
	}
	return []text.Arg{note}
}

// planPlayer puts the player's object at the spawn point.
func (p *planner) planPlayer(hasCollider bool) {
	want, i := p.edited.Player.Position, p.player
	if p.work.spawnAt(i, p.rule) == want {
		return
	}
	target := fromFixed(want)
	if p.rule == ShapesCollider {
		target[1] = p.scene.worldPosition(i)[1]
	}
	change := p.newChange(Edit, i)
	p.moveTo(i, vec{}, target)
	switch {
	case hasCollider:
		change.Refusal = text.Phrase("the player's object has one of the level's colliders, so the two can only move together")
	case p.work.spawnAt(i, p.rule) != want:
		change.Refusal = text.Phrase("no Transform was found that gives exactly these numbers, as happens under a parent of zero scale, for a tilted shape, or at a height that the import drops")
	}
	p.noteMove(&change)
	change.Notes = append(change.Notes, text.Phrase("This is the spawn point."))
	p.changes = append(p.changes, change)
}

// planAddition makes a last child of the root, with a collider component of the default size.
func (p *planner) planAddition(n int, afterCylinder bool) {
	want := p.edited.Colliders[n]
	c := newCollider(classOf(want.Shape), index(len(p.work.objects)))
	p.work.objects = append(p.work.objects, object{transform: identity, parent: p.root, name: want.Name})
	want.Path = ""
	change := Change{Action: Add, Path: p.placed(want).Path, Component: colliderNames[c.class], Collider: n, object: c.object}
	if !p.fit(&c, want) {
		change.Refusal = text.Phrase("no Transform was found that gives exactly these numbers, as happens under a parent of zero scale, for a tilted shape, or at a height that the import drops")
	}
	p.refuseUnderAssumed(&change)
	if p.root != none && p.scene.objects[p.root].unplaced {
		change.Refusal = text.Phrase("it would go under a part of a model, or of a prefab that could not be read: choose another --root")
	}
	change.New = p.work.objects[c.object].inspector()
	if p.rule == ShapesTransform && want.Shape == physics.Box && afterCylinder {
		change.Notes = append(change.Notes, text.Phrase("The game reads all boxes before the cylinders, so this one will come earlier in the list."))
	}
	p.changes = append(p.changes, change)
}

func classOf(shape physics.Shape) class {
	if shape == physics.Cylinder {
		return classCapsule
	}
	return classBox
}
