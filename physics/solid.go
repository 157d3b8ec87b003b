package physics

import "github.com/contactlens/contactlens/fixmath"

// solid is a collider as the swept solver sees it: all that lies within radius of a rectangle. A box
// has no radius and a cylinder no rectangle, so one piece of geometry serves both. Adding the body's
// radius makes the body a point.
type solid struct {
	x, z   fixmath.Num // the centre
	axis   vec         // the direction of half.x
	half   vec
	radius int64
}

func solidOf(c *Collider) solid {
	s := solid{x: c.Center.X, z: c.Center.Z, axis: vec{x: unit}}
	if c.Shape == Cylinder {
		s.radius = fine(c.Radius.Abs())
		return s
	}
	right := vec{int64(c.Right.X), int64(c.Right.Z)}
	if right == (vec{}) {
		right = vec{int64(c.Forward.Z), -int64(c.Forward.X)}
	}
	s.axis, s.half = right.direction(), vec{fine(c.HalfX.Abs()), fine(c.HalfZ.Abs())}
	return s
}

// center returns the centre as seen from origin.
func (s *solid) center(origin fixmath.Vec) vec { return offset(origin, fixmath.Vec{X: s.x, Z: s.z}) }

// local turns an offset or a direction from the level's axes to the solid's, and global turns it back.
func (s *solid) local(v vec) vec {
	if s.axis.z == 0 && s.axis.x > 0 {
		return v
	}
	return vec{v.along(s.axis), v.across(s.axis)}
}

func (s *solid) global(v vec) vec {
	if s.axis.z == 0 && s.axis.x > 0 {
		return v
	}
	return s.axis.times(v.x).add(s.axis.left().times(v.z))
}

// locate returns p, which is counted from origin, in the solid's own frame.
func (s *solid) locate(origin fixmath.Vec, p vec) vec { return s.local(p.sub(s.center(origin))) }

// outward returns the way from the nearest point of the rectangle to the local point p.
func (s *solid) outward(p vec) vec {
	return vec{p.x - min(max(p.x, -s.half.x), s.half.x), p.z - min(max(p.z, -s.half.z), s.half.z)}
}

// depth returns how far a body at the local point p overlaps the solid, or 0. Inside the rectangle
// it stops growing.
func (s *solid) depth(p vec, radius int64) int64 {
	out, reach := s.outward(p), radius+s.radius
	if out.x == 0 || out.z == 0 {
		return max(reach-out.span(), 0)
	}
	if !out.shorter(reach) {
		return 0
	}
	return reach - out.length()
}

// aimsAt reports whether a body that went on for ever from the local point p, in the local direction
// dir, would come to overlap the solid. The distance to a convex shape has a single minimum along a
// line, so that takes a line which passes close enough, and a distance that is falling.
func (s *solid) aimsAt(p, dir vec, radius int64) bool {
	return s.outward(p).along(dir) < 0 &&
		abs(p.across(dir)) < scale(s.half.x, abs(dir.z))+scale(s.half.z, abs(dir.x))+s.radius+radius
}

// travel returns how far such a body goes before it touches the solid, or limit if that is less. The
// body must begin clear of the solid.
func (s *solid) travel(p, dir vec, radius, limit int64) int64 {
	// By symmetry the body is in the first quadrant, from where it can meet two sides and three corners.
	dir = vec{signed(dir.x, p.x), signed(dir.z, p.z)}
	p = vec{abs(p.x), abs(p.z)}
	reach := radius + s.radius
	if s.half == (vec{}) {
		return toCircle(p, dir, reach, limit)
	}
	if t, ok := toSide(p.x-s.half.x-reach, -dir.x, limit); ok && abs(p.z+scale(t, dir.z)) <= s.half.z {
		return t
	}
	if t, ok := toSide(p.z-s.half.z-reach, -dir.z, limit); ok && abs(p.x+scale(t, dir.x)) <= s.half.x {
		return t
	}
	limit = toCircle(p.sub(s.half), dir, reach, limit)
	limit = toCircle(p.sub(vec{-s.half.x, s.half.z}), dir, reach, limit)
	return toCircle(p.sub(vec{s.half.x, -s.half.z}), dir, reach, limit)
}

// toSide returns the travel that closes a gap at a given rate, if it is within limit.
func toSide(gap, rate, limit int64) (travel int64, ok bool) {
	if gap < 0 || gap >= scale(limit, rate) {
		return 0, false
	}
	return mulDiv(gap, unit, rate), true
}

// toCircle returns the travel from p to a circle about zero, or limit if that is less.
func toCircle(p, dir vec, radius, limit int64) int64 {
	ahead := -p.along(dir)
	if ahead <= 0 || ahead-radius >= limit {
		return limit
	}
	aside := abs(p.across(dir))
	if aside >= radius {
		return limit
	}
	return min(max(ahead-leg(radius, aside), 0), limit)
}
