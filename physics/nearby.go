package physics

import "github.com/contactlens/contactlens/fixmath"

// usualNearby is the room for colliders that every tick clears. It affects speed alone.
const usualNearby = 16

// sweep is the body and its surroundings during one move. Its points are counted from origin.
type sweep struct {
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
	solid   *solid
	index   int32 // as a contact names it
	contact int32 // 1 + its place in the report's contacts, or 0 while it is untouched
	body    vec   // the body in this collider's frame, as of the latest call of place
}

// newSweep prepares a move from origin, with every collider that the move could meet however it
// bends. It fails if storage cannot hold them.
func (sc *scene) newSweep(storage []neighbour, origin fixmath.Vec, radius fixmath.Num, asked fixmath.Vec) (s sweep, ok bool) {
	x, z := asked.X.Abs(), asked.Z.Abs()
	distance := max(x, z) + min(x, z)/2 + 1 // at least the length of the move, without a root
	landing := 2 + lookAhead.truncated()    // to a corner of the grid square, and the look ahead from there
	area := around(origin, radius+distance+landing)
	s.nearby, ok = sc.gather(storage, area)
	if !ok {
		return s, false
	}
	s.origin = origin
	s.radius, s.core = lengthOf(radius), max(lengthOf(radius)-maxDepth, minCore)
	s.place(vec{})
	return s, true
}

// place puts the body at a point. Several casts from there share the work of turning it into each frame.
func (s *sweep) place(at vec) {
	for i := range s.nearby {
		n := &s.nearby[i]
		n.body = n.solid.locate(s.origin, at)
	}
}

// buried reports whether the body's core overlaps a collider. A cast cannot start from there.
func (s *sweep) buried() bool {
	for i := range s.nearby {
		n := &s.nearby[i]
		c := n.solid
		if c.outward(n.body).shorter(c.radius + s.core) {
			return true
		}
	}
	return false
}
