package unity

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// planObject handles the colliders of one object. The first that was edited decides its Transform.
func (p *planner) planObject(i index, carried bool) {
	s := p.scene
	attached := s.collidersIn(s.first[i], s.first[i]+1)
	if len(attached) == 0 {
		return
	}
	var kept []index
	leader, newName, seen := none, "", map[class]int{}
	component, total := map[index]string{}, map[class]int{}
	for _, c := range attached {
		total[s.colliders[c].class]++
	}
	for _, c := range attached {
		class := s.colliders[c].class
		seen[class]++
		n, imported := p.now[c]
		if !imported {
			continue
		}
		if component[c] = colliderNames[class]; total[class] > 1 {
			component[c] += fmt.Sprintf(" %d", seen[class])
		}
		if n < 0 {
			p.remove(i, component[c])
			continue
		}
		kept = append(kept, c)
		if leader == none && p.isEdited(c) {
			leader = c
		}
		if name := p.edited.Colliders[n].Name; name != s.objects[i].name && newName == "" {
			newName = name
		}
	}
	if len(kept) == 0 || leader == none && newName == "" && !carried {
		return
	}
	edited := leader != none
	if !edited {
		leader = kept[0]
	}
	change := p.newChange(Edit, i)
	change.Component, change.Collider, change.NewName = component[leader], p.now[leader], newName
	if !p.fit(&s.colliders[leader], p.edited.Colliders[p.now[leader]]) {
		change.Notes = append(change.Notes, text.UnityNoteInexact)
	}
	change.New = p.work.objects[i].inspector()
	moved := change.New != change.Old
	if !moved && newName == "" && len(change.Notes) == 0 && len(kept) == 1 {
		return
	}
	if moved && !edited {
		change.Notes = append(change.Notes, text.UnityNoteStays)
	}
	others := len(attached) - 1 - (len(component) - len(kept))
	var split []index
	for _, c := range kept {
		if c != leader && p.isEdited(c) && !p.matches(&s.colliders[c], p.edited.Colliders[p.now[c]].Collider) {
			split, others = append(split, c), others-1
		} else if c != leader && p.isEdited(c) {
			others-- // edited alike
		}
	}
	if moved && others > 0 {
		change.Notes = append(change.Notes, text.Counted(others, text.UnityNoteOther, text.UnityNoteOthers))
	}
	if moved {
		change.Notes = append(change.Notes, p.childrenNote(i)...)
	}
	if newName != "" && len(kept) > 1 {
		change.Notes = append(change.Notes, text.UnityNoteSharedName)
	}
	if moved || newName != "" || len(change.Notes) > 0 {
		p.changes = append(p.changes, change)
	}
	for _, c := range split {
		p.remove(i, component[c], text.UnityNoteSplit)
		p.added = append(p.added, p.now[c])
	}
}

func (p *planner) isEdited(c index) bool {
	return p.edited.Colliders[p.now[c]].Collider != p.Level.Colliders[p.was[c]].Collider
}

func (p *planner) newChange(action Action, i index) Change {
	old := p.scene.objects[i].inspector()
	return Change{Action: action, Path: p.scene.pathOf(i), Collider: -1, Old: old, New: old, object: i}
}

func (p *planner) remove(i index, component string, notes ...text.Arg) {
	change := p.newChange(Remove, i)
	change.Component, change.Notes = component, notes
	if p.scene.end[i]-p.scene.first[i] > 1 {
		change.Notes = append(change.Notes, text.UnityNoteKeep)
	}
	p.changes = append(p.changes, change)
}

func (p *planner) childrenNote(i index) []text.Arg {
	s := p.scene
	below := int(s.end[i]-s.first[i]) - 1
	if below == 0 {
		return nil
	}
	note := text.Counted(below, text.UnityNoteChild, text.UnityNoteChildren)
	if len(s.collidersIn(s.first[i]+1, s.end[i])) > 0 {
		note = text.UnityNoteBelow.With(note)
	}
	return []text.Arg{note}
}

// planPlayer moves the player's object to the spawn point, if that was edited.
func (p *planner) planPlayer(carried bool) {
	want, i := p.edited.Player.Position, p.player
	if want == p.spawn && !carried || p.work.objects[i].transform != p.scene.objects[i].transform {
		return
	}
	target := fromFixed(want)
	if p.rule == ShapesCollider {
		target[1] = p.scene.worldPosition(i)[1]
	}
	change := p.newChange(Edit, i)
	if !p.moveTo(i, vec{}, target) {
		change.Notes = append(change.Notes, text.UnityNoteInexact)
	}
	if change.New = p.work.objects[i].inspector(); change.New != change.Old {
		change.Notes = append(change.Notes, text.UnityNoteSpawn)
		p.changes = append(p.changes, change)
	}
}

// planAddition makes a last child of the root, with a collider component of the default size.
func (p *planner) planAddition(n int) {
	want := p.edited.Colliders[n]
	c := newCollider(classBox, index(len(p.work.objects)))
	name := "Box"
	if want.Shape == physics.Cylinder {
		c.class, name = classCapsule, "Cylinder"
	}
	if want.Name != "" {
		name = want.Name
	}
	p.work.objects = append(p.work.objects, object{transform: identity, parent: p.root})
	change := Change{Action: Add, Path: name, Component: colliderNames[c.class], Collider: n, object: none}
	if p.root != none {
		change.Path = p.scene.pathOf(p.root) + "/" + name
	}
	if !p.fit(&c, want) {
		change.Notes = append(change.Notes, text.UnityNoteInexact)
	}
	change.New = p.work.objects[c.object].inspector()
	if p.rule == ShapesTransform && want.Shape == physics.Box && p.hasCylinderBefore(n) {
		change.Notes = append(change.Notes, text.UnityNoteOrder)
	}
	p.changes = append(p.changes, change)
}

func (p *planner) hasCylinderBefore(n int) bool {
	for _, c := range slices.Backward(p.edited.Colliders[:n]) {
		if c.Shape == physics.Cylinder {
			return true
		}
	}
	return false
}
