package apply

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// An object that moves takes all that is below it along. That is wanted for meshes and markers, and is
// listed. It is not wanted for colliders, also those that the level lacks, so they are changed to stay in place.

const staysInPlace text.Phrase = "This keeps it where it is when its parent changes."

// pose is an object's place in the world.
type pose struct {
	position, scale scenegraph.Vec
	rotation        scenegraph.Quat
}

func poseOf(h *scenegraph.Hierarchy, i scenegraph.Index) pose {
	_, scale := h.WorldAxes(i)
	return pose{h.WorldPosition(i), scale, h.WorldRotation(i)}
}

// differ reports whether two vectors are further apart than a raw unit and the error of float32. What is not a
// number differs from nothing.
func differ(a, b scenegraph.Vec) bool {
	return a.Sub(b).Length() > 1.0/1024+scenegraph.Mul(a.Length(), 1e-6)
}

// turned reports whether two rotations are more than 0.01° apart.
func turned(a, b scenegraph.Quat) bool {
	difference := a.Inverse().Times(b)
	return scenegraph.Vec(difference[:3]).Length() > 1e-4
}

// dimensions returns a collider's size in the world: a box's sides, or a radius and a height. The size of a
// collider without a shape is not known, but follows the scale.
func dimensions(c *scenegraph.Collider, scale scenegraph.Vec) scenegraph.Vec {
	times := func(length float32, axis int32) float32 { return scenegraph.Abs(scenegraph.Mul(length, scale[axis%3])) }
	switch c.Class {
	case unityfile.ClassBox:
		return scenegraph.Vec{times(c.Size[0], 0), times(c.Size[1], 1), times(c.Size[2], 2)}
	case unityfile.ClassSphere:
		return scenegraph.Vec{max(times(c.Radius, 0), times(c.Radius, 1), times(c.Radius, 2))}
	case unityfile.ClassCapsule:
		return scenegraph.Vec{max(times(c.Radius, c.Direction+1), times(c.Radius, c.Direction+2)), times(c.Height, c.Direction)}
	}
	return scale
}

// rescaled returns the value that makes a length which is now in proportion to it what it was.
func rescaled(value, was, now float32) float32 {
	if now == 0 || !(scenegraph.Abs(was/now-1) > 1e-6) {
		return value
	}
	return scenegraph.Mul(value, was/now)
}

// otherColliders returns an object's colliders that the level lacks: inactive ones, triggers, meshes and so on.
// The player's own are meant to go with it, and a script beside a wall only copies the wall.
func (p *planner) otherColliders(i scenegraph.Index) []scenegraph.Index {
	all := p.Scene.CollidersOn(i)
	hasWall := slices.ContainsFunc(all, p.isInLevel)
	return slices.DeleteFunc(slices.Clone(all), func(n scenegraph.Index) bool {
		c := &p.Scene.Colliders[n]
		return p.isInLevel(n) || p.IsPlayers(c) || hasWall && c.Class == unityfile.ClassScriptCollider
	})
}

// holdInPlace keeps the colliders of an object where they are while an ancestor moves, both as Unity draws
// them and as the game would read them. The object has none of the level's.
func (p *planner) holdInPlace(i scenegraph.Index) {
	o, colliders := &p.work.Objects[i], p.otherColliders(i)
	if len(colliders) == 0 || o.Rect != nil || o.Unplaced || p.work.AssumedAbove(i) != scenegraph.None {
		return // addEffects tells of a collider that moves
	}
	change, was := p.newChange(Edit, i), poseOf(p.Scene.Hierarchy, i)
	if turned(was.rotation, p.work.WorldRotation(i)) {
		for axis, degrees := range eulerNear(p.work.LocalRotation(i, was.rotation), change.Old.Rotation) {
			o.EulerHint[axis] = rounded(degrees, 4)
		}
		o.Rotation = fromEuler(o.EulerHint)
	}
	// The game takes the size of a box or a capsule from the object's own scale, so there that must stay.
	ownScaleCounts := p.Rule == unity.ShapesTransform && slices.ContainsFunc(colliders, func(c scenegraph.Index) bool {
		return p.Scene.Colliders[c].Class == unityfile.ClassBox || p.Scene.Colliders[c].Class == unityfile.ClassCapsule
	})
	if now := poseOf(p.work, i); !ownScaleCounts {
		for axis := range o.Scale {
			o.Scale[axis] = rescaled(o.Scale[axis], was.scale[axis], now.scale[axis])
		}
	}
	p.moveTo(i, scenegraph.Vec{}, was.position)
	for _, c := range colliders {
		if p.Scene.Colliders[c].HasShape() {
			change.colliderFields = append(change.colliderFields, p.keepOutline(c, was, poseOf(p.work, i))...)
		}
	}
	if p.noteMove(&change) || len(change.colliderFields) > 0 {
		change.Notes = append(change.Notes, staysInPlace)
		p.changes = append(p.changes, change)
	}
}

// colliderField is a new value for a field of a collider.
type colliderField struct {
	at              scenegraph.Address
	component, name string // such as "BoxCollider" and "Size"
	old, new        []float32
}

func (f colliderField) label() string { return f.component + " " + f.name }

// keepOutline sets a collider's own size and centre so that Unity draws it as before.
func (p *planner) keepOutline(n scenegraph.Index, was, now pose) (fields []colliderField) {
	old, c := &p.Scene.Colliders[n], &p.work.Colliders[n]
	switch want, got := dimensions(old, was.scale), dimensions(c, now.scale); {
	case !differ(want, got):
	case c.Class == unityfile.ClassBox:
		for axis := range c.Size {
			c.Size[axis] = rescaled(c.Size[axis], want[axis], got[axis])
		}
	default:
		c.Radius, c.Height = rescaled(c.Radius, want[0], got[0]), rescaled(c.Height, want[1], got[1])
	}
	if center := p.Scene.WorldPoint(c.Object, c.Center); differ(center, p.work.WorldPoint(c.Object, c.Center)) {
		for axis, offset := range p.work.LocalVector(c.Object, center.Sub(now.position)) {
			c.Center[axis] = rounded(offset, 6)
		}
	}
	note := func(name string, old, new []float32) {
		if !slices.EqualFunc(old, new, same) {
			fields = append(fields, colliderField{c.At, p.componentName(n), name, old, new})
		}
	}
	note("Center", old.Center[:], c.Center[:])
	note("Size", old.Size[:], c.Size[:])
	note("Radius", []float32{old.Radius}, []float32{c.Radius})
	note("Height", []float32{old.Height}, []float32{c.Height})
	return fields
}

// addEffects lists in a change what it does to an object that it moves: its own, or one below.
func (p *planner) addEffects(change *Change, i scenegraph.Index, hasWall bool) {
	was, now := poseOf(p.Scene.Hierarchy, i), poseOf(p.work, i)
	list := func(subject text.Arg, was, now pose) (listed bool) {
		add := func(what text.Phrase, old, new scenegraph.Vec) {
			for axis := range old {
				old[axis], new[axis] = rounded(old[axis], 3), rounded(new[axis], 3)
			}
			change.Effects, listed = append(change.Effects, Row{text.Escape(strings.TrimPrefix(p.Scene.PathOf(i)[len(change.Path):], "/")), text.Msg(what, subject), formatPoint(old[:]), formatPoint(new[:])}), true
		}
		if differ(was.position, now.position) {
			add("{1} moves", was.position, now.position)
		}
		if turned(was.rotation, now.rotation) {
			angles := eulerNear(was.rotation, scenegraph.Vec{})
			add("{1} turns", angles, eulerNear(now.rotation, angles))
		}
		if differ(was.scale, now.scale) {
			add("{1} is resized", was.scale, now.scale)
		}
		return listed
	}
	switch has := p.Scene.Contents[i]; {
	case has.Mesh:
		list(text.Phrase("Mesh"), was, now)
	case has.Script:
		list(text.Phrase("Scripted object"), was, now)
	case has.Other:
		list(text.Phrase("Object"), was, now)
	case !hasWall && change.object != i && len(p.otherColliders(i)) == 0: // a marker or a group, which has no size
		list(text.Phrase("Object"), was, pose{now.position, was.scale, now.rotation})
	}
	for _, n := range p.otherColliders(i) {
		old, c := &p.Scene.Colliders[n], &p.work.Colliders[n]
		moved := list(text.Verbatim(p.componentName(n)),
			pose{p.Scene.WorldPoint(i, old.Center), dimensions(old, was.scale), was.rotation},
			pose{p.work.WorldPoint(i, c.Center), dimensions(c, now.scale), now.rotation})
		if moved && !hasWall {
			change.Doubts = append(change.Doubts, text.Msg("the {1} of {2} cannot be kept in place", p.componentName(n), text.Escape(p.Scene.PathOf(i))))
		}
	}
}
