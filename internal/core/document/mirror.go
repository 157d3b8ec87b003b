package document

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Reflection says which coordinates a mirror turns round.
type Reflection uint8

// The reflections. Both together go through a point.
const (
	InX Reflection = 1 << iota
	InZ
)

// Mirror returns the edit that adds the mirror image of each selected collider, about a point. An
// image that the level has already is left out, since two colliders in one place push twice.
func Mirror(level *levels.Level, selected []int, how Reflection, about fixmath.Vec) (e Edit) {
	present := outlinesOf(level)
	for _, i := range selected {
		c := level.Colliders[i]
		c.Path = "" // the image is nowhere in Unity yet
		if how&InX != 0 {
			c.Center.X = 2*about.X - c.Center.X
			// Each mirror also reverses one axis, so that right stays to the right of forward.
			c.Right.Y, c.Right.Z, c.Forward.X, c.Yaw = -c.Right.Y, -c.Right.Z, -c.Forward.X, -c.Yaw
		}
		if how&InZ != 0 {
			c.Center.Z = 2*about.Z - c.Center.Z
			c.Right.Z, c.Forward.X, c.Forward.Y, c.Yaw = -c.Right.Z, -c.Forward.X, -c.Forward.Y, -c.Yaw
		}
		if key := outlineOf(c); !present[key] {
			present[key] = true
			e.Add = append(e.Add, c)
		}
	}
	return e
}

// outlineOf returns a collider in a form that is the same for all the ways to write its shape: an
// axis may point either way, and a box may swap its two.
func outlineOf(c levels.Collider) physics.Collider {
	o := canonical(c).Collider
	for _, axis := range []*fixmath.Vec{&o.Right, &o.Forward} {
		if cmp.Or(axis.X, axis.Z, axis.Y) < 0 {
			*axis = axis.Neg()
		}
	}
	if cmp.Or(o.Right.X-o.Forward.X, o.Right.Z-o.Forward.Z) < 0 {
		o.Right, o.Forward, o.HalfX, o.HalfZ = o.Forward, o.Right, o.HalfZ, o.HalfX
	}
	return o
}

func outlinesOf(level *levels.Level) map[physics.Collider]bool {
	outlines := make(map[physics.Collider]bool, len(level.Colliders))
	for _, c := range level.Colliders {
		outlines[outlineOf(c)] = true
	}
	return outlines
}
