// Package apply writes an edited level back into the text of the Unity scene that it was imported from.
//
// A [Plan] lists the changes to the scene's objects. [Plan.Write] makes them in the text, leaves every
// other byte alone, and returns the new text only after it has checked it.
package apply

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Plan is what it takes to make a scene import as a level. It is worked out from the two alone, and
// [Plan.Write] does just what it lists.
type Plan struct {
	Changes []Change
	// Undone is what was done to the scene since the level's origin, and would be undone.
	Undone []SceneChange
	// NoOrigin says that there is no telling what would be undone.
	NoOrigin bool

	*planner
}

// planner works changes out on a copy of the scene, parents before their children, so that each
// step sees the ones before it.
type planner struct {
	*unity.Result
	work      *scenegraph.Hierarchy
	parent    scenegraph.Index                     // of new objects
	referrers map[scenegraph.Index]unityfile.Place // for each collider that a field points to, one such field
	edited    *levels.Level                        // with each collider as the import would spell it
	now       map[scenegraph.Index]int             // for each imported component, its index in the edited level, or -1
	was       map[scenegraph.Index]int             // and in the imported one
	added     []int
	changes   []Change
	yaws      unity.YawCache
}

// NewPlan compares a level with the scene. Its origin may be nil.
func NewPlan(r *unity.Result, level *levels.Level, o *unity.Origin) *Plan {
	p := newPlanner(r, level, r.Match(level, o))
	plan := &Plan{planner: p, NoOrigin: o == nil}
	if r.Options.Spawn != nil && *r.Options.Spawn == level.Player.Position || r.Player == scenegraph.None {
		p.edited.Player.Position = r.SpawnPosition
	}
	if o != nil {
		plan.Undone = p.undone(o)
	}
	movedBy := map[scenegraph.Index]int{} // for each object that moves, its own change or its nearest ancestor's
	for _, i := range r.Scene.Order {
		cause, moves := movedBy[r.Scene.Objects[i].Parent]
		if moves && r.Scene.Depth[i] > limits.SceneDepth { // each object below costs a walk to the top
			p.changes[cause].Refusal = text.Msg("{1} is nested past the limit of {2} parents", text.QuoteUpTo(r.Scene.Objects[i].Name, 60), limits.SceneDepth)
			continue
		}
		first := len(p.changes)
		kept := p.planObject(i, moves)
		if i == r.Player {
			p.planPlayer(kept > 0)
		} else if moves && kept == 0 {
			p.holdInPlace(i)
		}
		if own := slices.IndexFunc(p.changes[first:], func(c Change) bool { return c.moves }); own >= 0 {
			cause, moves = first+own, true
		}
		if moves {
			movedBy[i] = cause
			p.addEffects(&p.changes[cause], i, kept > 0)
		}
	}
	slices.Sort(p.added)
	firstCylinder := slices.IndexFunc(level.Colliders, func(c levels.Collider) bool { return c.Shape == physics.Cylinder })
	scriptBacked := len(p.added) > 0 && r.ScriptBacked()
	for _, n := range p.added {
		change := p.planAddition(n, 0 <= firstCylinder && firstCylinder < n)
		if scriptBacked {
			change.Doubts = append(change.Doubts, text.Phrase("every wall has a collider script, so the game would not read a plain collider: add it in Unity, with that script"))
		}
		p.changes = append(p.changes, change)
	}
	p.numberSamePaths()
	plan.Changes = p.changes
	return plan
}

func newPlanner(r *unity.Result, level *levels.Level, match []int) *planner {
	p := &planner{Result: r, edited: new(*level), parent: r.NewParent(), referrers: map[scenegraph.Index]unityfile.Place{},
		work: &scenegraph.Hierarchy{Objects: slices.Clone(r.Scene.Objects), Colliders: slices.Clone(r.Scene.Colliders)},
		now:  make(map[scenegraph.Index]int, len(r.Sources)), was: make(map[scenegraph.Index]int, len(r.Sources)), yaws: unity.YawCache{}}
	for n, source := range r.Sources {
		p.now[source], p.was[source] = -1, n
	}
	for _, ref := range slices.Backward(r.Scene.References) {
		p.referrers[ref.Collider()] = ref.Place
	}
	p.edited.Colliders = make([]levels.Collider, len(level.Colliders))
	for n, was := range match {
		c := p.yaws.AsImported(level.Colliders[n])
		if was >= 0 && c.Shape == r.Level.Colliders[was].Shape {
			p.now[r.Sources[was]], c.Name = n, cmp.Or(c.Name, r.Level.Colliders[was].Name)
		} else {
			p.added, c.Name = append(p.added, n), r.WithDefaults(c).Name
		}
		p.edited.Colliders[n] = c
	}
	return p
}

// NeedsForce reports whether the changes might do harm that only the user can rule out.
func (p *Plan) NeedsForce() bool { return p.Risk() != nil }

// Risk says why the plan needs force, or is nil.
func (p *Plan) Risk() *text.Message {
	var risks, doubts []text.Arg
	switch {
	case len(p.Changes) == 0:
	case p.NoOrigin:
		risks = append(risks, text.Phrase("the level does not record a scene that it was taken from, so there is no telling whose work this undoes"))
	case len(p.Undone) > 0:
		risks = append(risks, text.Msg("the scene has changed since the level was taken from it, and this undoes that:\n  {1}", text.Listed(p.Undone)))
	}
	for _, c := range p.Changes {
		for _, doubt := range c.Doubts {
			doubts = append(doubts, c.refused(doubt))
		}
	}
	if len(doubts) > 0 {
		risks = append(risks, text.Msg("these changes may not work in the game:\n  {1}", text.Listed(doubts)))
	}
	if len(risks) == 0 {
		return nil
	}
	return text.AsMessage(text.Join(text.Verbatim("\n"), risks))
}

// Refusal names the changes that no scene can express, or is nil if there are none.
func (p *Plan) Refusal() error {
	var lines []text.Arg
	for _, c := range p.Changes {
		if c.Refusal != nil {
			lines = append(lines, c.refused(c.Refusal))
		}
	}
	return p.refuse(lines...)
}

func (p *Plan) refuse(lines ...text.Arg) error {
	if len(lines) == 0 {
		return nil
	}
	return p.Scene.NewError(text.Phrase("the level cannot be written into this scene, which stays as it is:"), text.Listed(lines))
}

const noTransform text.Phrase = "no Transform was found that gives exactly these numbers, as happens under a parent of zero scale, for a tilted shape, or at a height that the import drops"

// planObject handles the colliders of one object, and returns how many of the level's stay on it.
func (p *planner) planObject(i scenegraph.Index, parentMoved bool) int {
	s := p.Scene
	var kept []scenegraph.Index
	for _, c := range s.CollidersOn(i) {
		switch n, imported := p.now[c]; {
		case !imported:
		case n < 0:
			p.remove(c)
		default:
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 || !parentMoved && !slices.ContainsFunc(kept, p.isEdited) {
		return len(kept)
	}
	// One collider decides the object's Transform and name: one that was not edited, if there is one.
	primary := kept[max(slices.IndexFunc(kept, func(c scenegraph.Index) bool { return !p.isEdited(c) }), 0)]
	want := p.edited.Colliders[p.now[primary]]
	change := p.newChange(Edit, i)
	change.Component, change.Collider = p.componentName(primary), p.now[primary]
	if want.Name != s.Objects[i].Name {
		change.NewName = want.Name
	}
	if !p.fit(&s.Colliders[primary], want) {
		change.Refusal = noTransform
	}
	if p.noteMove(&change) && !p.isEdited(primary) {
		change.Notes = append(change.Notes, staysInPlace)
	}
	if change.moves || change.NewName != "" || change.Refusal != nil {
		p.changes = append(p.changes, change)
	}
	staying := len(kept)
	for _, c := range kept {
		other := &p.edited.Colliders[p.now[c]]
		if c != primary && (other.Name != want.Name || !p.matches(&s.Colliders[c], other.Collider)) {
			p.added, staying = append(p.added, p.now[c]), staying-1
			p.remove(c, text.Phrase("It cannot share the object any longer, and is added again below as an object of its own."))
		}
	}
	return staying
}

func (p *planner) isEdited(c scenegraph.Index) bool {
	now, was := &p.edited.Colliders[p.now[c]], &p.Level.Colliders[p.was[c]]
	return now.Collider != was.Collider || now.Name != was.Name
}

// componentName returns a collider's class, with its number if its object has several of that class.
func (p *planner) componentName(c scenegraph.Index) string {
	s := p.Scene
	class := s.Colliders[c].Class
	alike := slices.DeleteFunc(slices.Clone(s.CollidersOn(s.Colliders[c].Object)), func(other scenegraph.Index) bool { return s.Colliders[other].Class != class })
	if len(alike) == 1 {
		return unityfile.ColliderNames[class]
	}
	return fmt.Sprintf("%s %d", unityfile.ColliderNames[class], slices.Index(alike, c)+1)
}

func (p *planner) newChange(action Action, i scenegraph.Index) Change {
	old := inspector(&p.Scene.Objects[i].Transform)
	return Change{Action: action, Path: p.Scene.PathOf(i), Collider: -1, Old: old, New: old, oldName: p.Scene.Objects[i].Name, object: i}
}

// noteMove fills in the object's new values, and reports whether it has moved.
func (p *planner) noteMove(change *Change) bool {
	o := &p.work.Objects[change.object]
	change.New = inspector(&o.Transform)
	change.moves = !same(o.Transform, p.Scene.Objects[change.object].Transform)
	switch {
	case !change.moves:
	case o.Rect != nil:
		change.Refusal = text.Phrase("it has a RectTransform, which Unity places by its anchors")
	case o.TransformAt.ID == 0:
		change.Refusal = text.Phrase("it is part of a prefab that could not be read")
	case o.Assumed&o.Differences(p.Scene.Objects[change.object].Transform) != 0:
		change.Doubts = append(change.Doubts, text.Msg("it is a model whose {1} the scene does not give in full, and a guess would overwrite the model's own: change it in Unity, or delete the collider and add a new one", o.Assumed.Names()))
	default:
		p.doubtUnderAssumed(change)
	}
	return change.moves
}

// doubtUnderAssumed objects to local values that rest on a guess: Unity might put the object anywhere.
func (p *planner) doubtUnderAssumed(change *Change) {
	if model := p.work.AssumedAbove(p.work.Objects[change.object].Parent); model != scenegraph.None {
		change.Doubts = append(change.Doubts, text.Msg("it lies under the model {1}, whose {2} the scene does not give in full, so Unity might put it elsewhere: change it in Unity", text.Escape(p.Scene.PathOf(model)), p.work.Objects[model].Assumed.Names()))
	}
}

func (p *planner) remove(c scenegraph.Index, notes ...text.Arg) {
	s := p.Scene
	i := s.Colliders[c].Object
	change := p.newChange(Remove, i)
	change.Component, change.Notes, change.component = p.componentName(c), notes, c
	p.now[c] = -1
	isSubstitute := func(other scenegraph.Index) bool {
		return s.Colliders[other].Class == s.Colliders[c].Class && !p.isRemoved(other)
	}
	if at, referred := p.referrers[c]; referred {
		change.Refusal = text.Msg("line {1} of {2} refers to the collider, so remove it in Unity", at.Line, text.Escape(filepath.Base(at.File())))
	} else if s.Contents[i].Script && !slices.ContainsFunc(s.CollidersOn(i), isSubstitute) {
		change.Doubts = append(change.Doubts, text.Phrase("the object has a script, which may need the collider"))
	}
	if s.Contents[i].Mesh {
		change.Notes = append(change.Notes, text.Phrase("Its mesh stays, and can still be seen."))
	}
	p.changes = append(p.changes, change)
}

func (p *planner) isRemoved(c scenegraph.Index) bool { return p.now[c] < 0 }

func (p *planner) isInLevel(c scenegraph.Index) bool {
	_, imported := p.was[c]
	return imported
}

// planPlayer puts the player's object at the spawn point.
func (p *planner) planPlayer(hasCollider bool) {
	want, i := p.edited.Player.Position, p.Player
	if p.SpawnAt(p.work) == want {
		return
	}
	target := scenegraph.FromFixed(want)
	if p.Rule == unity.ShapesCollider {
		target[1] = p.Scene.WorldPosition(i)[1]
	}
	change := p.newChange(Edit, i)
	p.moveTo(i, scenegraph.Vec{}, target)
	switch {
	case hasCollider:
		change.Refusal = text.Phrase("the player's object has one of the level's colliders, so the two can only move together")
	case p.SpawnAt(p.work) != want:
		change.Refusal = noTransform
	}
	p.noteMove(&change)
	change.Notes = append(change.Notes, text.Phrase("This is the spawn point."))
	p.changes = append(p.changes, change)
}

// planAddition makes a last child of the root, with a collider component of the default size.
func (p *planner) planAddition(n int, afterCylinder bool) Change {
	want := p.edited.Colliders[n]
	c := scenegraph.NewCollider(classOf(want.Shape), scenegraph.Index(len(p.work.Objects)))
	p.work.Objects = append(p.work.Objects, scenegraph.Object{Transform: scenegraph.Identity, Parent: p.parent, Name: want.Name})
	want.Path = ""
	change := Change{Action: Add, Path: p.WithDefaults(want).Path, Component: unityfile.ColliderNames[c.Class], Collider: n, object: c.Object}
	if !p.fit(&c, want) {
		change.Refusal = noTransform
	}
	p.doubtUnderAssumed(&change)
	if p.parent != scenegraph.None && p.Scene.Objects[p.parent].Unplaced {
		change.Refusal = text.Phrase("it would go under a part of a model, or of a prefab that could not be read: choose another --root")
	}
	change.New = inspector(&p.work.Objects[c.Object].Transform)
	if p.Rule == unity.ShapesTransform && want.Shape == physics.Box && afterCylinder {
		change.Notes = append(change.Notes, text.Phrase("The game reads all boxes before the cylinders, so this one will come earlier in the list."))
	}
	return change
}

func classOf(shape physics.Shape) unityfile.Class {
	if shape == physics.Cylinder {
		return unityfile.ClassCapsule
	}
	return unityfile.ClassBox
}

// SceneChange is something that was done to a scene after a level was taken from it.
type SceneChange struct {
	Action Action
	Path   string // of the collider's object, or the player's
}

// In returns the change as one line.
func (c SceneChange) In(l text.Lang) string {
	path := text.Verbatim(text.Escape(c.Path))
	switch c.Action {
	case Add:
		return text.Msg("{1} was added", path).In(l)
	case Remove:
		return text.Msg("{1} was removed", path).In(l)
	}
	return text.Msg("{1} was changed", path).In(l)
}

// undone returns what was done to the scene since an origin, and is not in the edited level.
func (p *planner) undone(o *unity.Origin) (found []SceneChange) {
	drift := p.Since(o)
	// An edit of a collider with the same path may really be one that was removed, so it is a candidate too.
	restored := slices.Clone(p.added)
	for n, source := range p.Sources {
		if p.now[source] >= 0 && !p.isEdited(source) {
			continue
		}
		if p.now[source] >= 0 {
			restored = append(restored, p.now[source])
		}
		if path := p.Level.Colliders[n].Path; drift.Added[n] {
			found = append(found, SceneChange{Add, path})
		} else if drift.Changed[n] {
			found = append(found, SceneChange{Edit, path})
		}
	}
	for _, n := range restored {
		if path := p.WithDefaults(p.edited.Colliders[n]).Path; drift.TakeRemoved(path) {
			found = append(found, SceneChange{Remove, path})
		}
	}
	if drift.PlayerMoved && p.edited.Player.Position != p.SpawnPosition {
		found = append(found, SceneChange{Edit, p.Scene.PathOf(p.Player)})
	}
	return found
}
