package physics

import "github.com/contactlens/contactlens/fixmath"

// usualNearby is the room for colliders that every tick clears. It affects speed alone.
const usualNearby = 16

// sweep is the body and its surroundings during one move. Its points are counted from origin.
type sweep struct {
	solids []solid // the whole world's
	nearby []neighbour
	origin fixmath.Vec
	radius length // the body's
	core   length // the radius of the part of the body that never overlaps anything

	heading   direction // of the input
	stopDepth length    // the depth at which a collider stops the body
	anchor    vec       // the latest point of the reported path, on the grid
}

// neighbour is a collider within reach of the move.
type neighbour struct {
	index   int32 // in the world
	contact int32 // 1 + its place in the report's contacts, or 0 while it is untouched
	body    vec   // the body in this collider's frame, as of the latest call of place
}

// surelyEmpty is the fast path for a move that comes near nothing. It reads one cell of the broad
// phase, and answers false if that cannot tell.
func (w *World) surelyEmpty(area rect) bool {
	list, ok := w.broad.list(area)
	if !ok {
		return false
	}
	for i := range list {
		if list[i].bounds.overlaps(area) {
			return false
		}
	}
	return true
}

// newSweep prepares a move from origin, with every collider that the move could meet however it
// bends. It fails if storage cannot hold them.
func (w *World) newSweep(storage []neighbour, origin fixmath.Vec, radius fixmath.Num, asked fixmath.Vec) (s sweep, ok bool) {
	x, z := asked.X.Abs(), asked.Z.Abs()
	distance := max(x, z) + min(x, z)/2 + 1 // at least the length of the move, without a root
	landing := 2 + lookAhead.truncated()    // to a corner of the grid square, and the look ahead from there
	area := around(origin, radius+distance+landing)
	count := 0
	keep := func(e entry) bool {
		if count < len(storage) {
			storage[count].index, storage[count].contact = e.index, 0
		}
		count++
		return count <= len(storage)
	}
	if list, ok := w.broad.list(area); ok {
		for i := range list {
			if list[i].bounds.overlaps(area) {
				keep(list[i])
			}
		}
	} else {
		w.broad.visit(area, keep)
	}
	if count > len(storage) {
		return s, false
	}
	s.solids, s.nearby, s.origin = w.solids, storage[:count], origin
	s.radius, s.core = lengthOf(radius), max(lengthOf(radius)-maxDepth, minCore)
	s.place(vec{})
	return s, true
}

// place puts the body at a point. Several casts from there share the work of turning it into each frame.
func (s *sweep) place(at vec) {
	for i := range s.nearby {
		n := &s.nearby[i]
		n.body = s.solids[n.index].locate(s.origin, at)
	}
}

// buried reports whether the body's core overlaps a collider. A cast cannot start from there.
func (s *sweep) buried() bool {
	for i := range s.nearby {
		n := &s.nearby[i]
		c := &s.solids[n.index]
		if c.outward(n.body).shorter(c.radius + s.core) {
			return true
		}
	}
	return false
}
