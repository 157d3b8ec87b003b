package physics

import "github.com/contactlens/contactlens/fixmath"

// solid is a collider as the swept solver sees it: all that lies within radius of a rectangle. A box
// has no radius and a cylinder no rectangle, so one piece of geometry serves both. Adding the body's
// radius makes the body a point.
type solid struct {
	x, z   fixmath.Num // the centre
	axis   direction   // the direction of half.x
	half   vec         // half the sides of the rectangle
	radius length
}

func solidOf(c *Collider) solid {
	s := solid{x: c.Center.X, z: c.Center.Z, axis: direction{x: whole}}
	if c.Shape == Cylinder {
		s.radius = lengthOf(c.Radius.Abs())
		return s
	}
	// Only the direction of this matters, so its unit does not.
	right := vec{length(c.Right.X), length(c.Right.Z)}
	if right == (vec{}) {
		right = vec{length(c.Forward.Z), -length(c.Forward.X)}
	}
	s.axis, s.half = right.direction(), vec{lengthOf(c.HalfX.Abs()), lengthOf(c.HalfZ.Abs())}
	return s
}

// center returns the centre as seen from origin.
func (s *solid) center(origin fixmath.Vec) vec {
	return vec{lengthOf(s.x - origin.X), lengthOf(s.z - origin.Z)}
}

// unturned reports whether the solid's axes are the level's. Turning by them is exact, and can be skipped.
func (s *solid) unturned() bool { return s.axis.z == 0 && s.axis.x > 0 }

// local turns an offset from the level's axes to the solid's, within 2 fine units on each.
func (s *solid) local(v vec) vec {
	if s.unturned() {
		return v
	}
	return vec{v.along(s.axis), v.across(s.axis)}
}

// global turns an offset back to the level's axes.
func (s *solid) global(v vec) vec {
	if s.unturned() {
		return v
	}
	return s.axis.times(v.x).add(s.axis.left().times(v.z))
}

// localDir is local for a direction.
func (s *solid) localDir(d direction) direction {
	if s.unturned() {
		return d
	}
	return direction{d.along(s.axis), d.across(s.axis)}
}

// globalDir is global for a direction.
func (s *solid) globalDir(d direction) direction {
	if s.unturned() {
		return d
	}
	return direction{d.x.times(s.axis.x) - d.z.times(s.axis.z), d.x.times(s.axis.z) + d.z.times(s.axis.x)}
}

// locate returns p, which is counted from origin, in the solid's own frame.
func (s *solid) locate(origin fixmath.Vec, p vec) vec { return s.local(p.sub(s.center(origin))) }

// outward returns the way from the nearest point of the rectangle to the local point p.
func (s *solid) outward(p vec) vec {
	return vec{p.x - min(max(p.x, -s.half.x), s.half.x), p.z - min(max(p.z, -s.half.z), s.half.z)}
}

// depth returns how far a body at the local point p overlaps the solid, or 0. Inside the rectangle
// it stops growing.
func (s *solid) depth(p vec, radius length) length {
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
func (s *solid) aimsAt(p vec, dir direction, radius length) bool {
	return s.outward(p).along(dir) < 0 &&
		p.across(dir).abs() < s.half.x.times(dir.z.abs())+s.half.z.times(dir.x.abs())+s.radius+radius
}

// travel returns how far such a body goes before it touches the solid, or limit if that is less. The
// body must begin clear of the solid.
func (s *solid) travel(p vec, dir direction, radius, limit length) length {
	// By symmetry the body is in the first quadrant, from where it can meet two sides and three corners.
	dir = direction{dir.x.flippedBy(p.x), dir.z.flippedBy(p.z)}
	p = vec{p.x.abs(), p.z.abs()}
	reach := radius + s.radius
	if s.half == (vec{}) {
		return toCircle(p, dir, reach, limit)
	}
	t, ok := toSide(p.x-s.half.x-reach, -dir.x, limit)
	if ok && (p.z+t.times(dir.z)).abs() <= s.half.z {
		return t
	}
	t, ok = toSide(p.z-s.half.z-reach, -dir.z, limit)
	if ok && (p.x+t.times(dir.x)).abs() <= s.half.x {
		return t
	}
	limit = toCircle(p.sub(s.half), dir, reach, limit)
	limit = toCircle(p.sub(vec{-s.half.x, s.half.z}), dir, reach, limit)
	return toCircle(p.sub(vec{s.half.x, -s.half.z}), dir, reach, limit)
}

// toSide returns the travel that closes a gap, if it is within limit. Rate is the share of the travel
// that goes toward the side.
func toSide(gap length, rate ratio, limit length) (travel length, ok bool) {
	if gap < 0 || gap >= limit.times(rate) {
		return 0, false
	}
	return gap.over(rate), true
}

// toCircle returns the travel from p to a circle about zero, or limit if that is less.
func toCircle(p vec, dir direction, radius, limit length) length {
	ahead := -p.along(dir)
	if ahead <= 0 || ahead-radius >= limit {
		return limit
	}
	aside := p.across(dir).abs()
	if aside >= radius {
		return limit
	}
	return min(max(ahead-halfChord(radius, aside), 0), limit)
}

// exit returns the direction from the solid to p, which is counted from origin, and the distance, which is
// positive unless p is inside. The solid counts as smaller by epsilon, so that a point of its outline has a way out.
func (s *solid) exit(origin fixmath.Vec, p vec) (normal direction, distance length) {
	smaller := solid{half: vec{max(s.half.x-epsilon, 0), max(s.half.z-epsilon, 0)}}
	out := smaller.outward(s.locate(origin, p))
	return s.globalDir(out.direction()), out.length() - max(s.radius-epsilon, 0)
}

// nearestTo returns a point of the outline of s's rectangle, and the point of other's rectangle that is
// nearest to it, counted from origin. It tries the corners, and the places where an edge crosses the line of
// one of other's sides. So this call or the converse finds the nearest two points of the rectangles.
func (s *solid) nearestTo(other *solid, origin fixmath.Vec) (own, others vec) {
	var corners [4]vec // in other's frame
	for i, half := range [...]vec{s.half, {-s.half.x, s.half.z}, s.half.neg(), {s.half.x, -s.half.z}} {
		corners[i] = other.locate(origin, s.center(origin).add(s.global(half)))
	}
	best := corners[0]
	try := func(p vec) {
		if other.outward(p).square().less(other.outward(best).square()) {
			best = p
		}
	}
	for i, p := range corners {
		try(p)
		q, half := corners[(i+1)%4], other.half
		for _, past := range [...][2]length{{p.x - half.x, q.x - half.x}, {p.x + half.x, q.x + half.x}, {p.z - half.z, q.z - half.z}, {p.z + half.z, q.z + half.z}} {
			if (past[0] < 0) != (past[1] < 0) {
				share := past[0].shareOf(past[0] - past[1])
				try(p.add(vec{(q.x - p.x).times(share), (q.z - p.z).times(share)}))
			}
		}
	}
	center := other.center(origin)
	return center.add(other.global(best)), center.add(other.global(best.sub(other.outward(best))))
}
