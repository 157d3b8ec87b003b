package physics

import "github.com/contactlens/contactlens/fixmath"

// hit is what a cast found.
type hit struct {
	travel int64
	// If the body cannot set out at all, these describe the collider to slide along.
	contact int // its place in the report's contacts, or -1
	normal  vec
	depth   int64
	facing  int64 // how squarely it opposes the cast
	pinched bool  // another opposes the cast just as much, from the other side
}

// cast finds how far the body can go from where it was placed, up to length, and reports the colliders that do
// not let it set out.
//
// A collider counts only if the line leads into the body's core. One that would merely be grazed,
// such as the next tile of a wall or the far side of a tight gap, is passed without a touch.
func (s *sweep) cast(from, dir vec, length int64, r *Report) hit {
	best := hit{travel: length, contact: -1}
	for i := range s.nearby {
		n := &s.nearby[i]
		if int(n.contact) == r.Corrector+1 && n.contact > 0 { // a tangent cannot lead into its own collider
			continue
		}
		c, p := &s.solids[n.index], n.body
		out := c.outward(p)
		if out.span() >= c.radius+s.radius+best.travel {
			continue
		}
		d := c.local(dir)
		if !c.aimsAt(p, d, s.core+hair) {
			continue
		}
		reach := c.radius + s.radius
		if !out.shorter(reach - s.stop + hair) {
			best.travel = c.travel(p, d, s.radius-s.stop, best.travel)
			continue
		}
		normal := out.direction()
		depth := reach - out.along(normal)
		if flat := s.flatten(c, out); flat != out {
			normal = flat.direction()
		}
		facing := -normal.along(d)
		if facing < unit>>40 { // the body is sliding along this one already
			continue
		}
		normal = c.global(normal)
		s.touch(n, from, out, normal, depth, r)
		// The deepest comes first. At a seam that is the tile's face, and not its neighbour's corner.
		if best.contact < 0 || depth > best.depth || depth == best.depth && facing > best.facing {
			best = hit{contact: int(n.contact - 1), normal: normal, depth: depth, facing: facing}
		} else if depth == best.depth && facing == best.facing {
			best.tie(normal, dir)
		}
	}
	return best
}

// flatten turns a touch at the very edge of a box's corner into a touch on the side next to it. The
// tiles of a turned wall stand up to √2 raw out of line, and the tilted normal of each such step would
// jolt the body. It is safe while that side alone keeps the core clear. An input that is nearly square
// to the side keeps the true normal, which is what rolls the body round an outer corner.
func (s *sweep) flatten(c *solid, out vec) vec {
	if c.radius != 0 || out.x == 0 || out.z == 0 || out.span() < s.core+hair {
		return out
	}
	heading := c.local(s.heading)
	switch {
	case abs(scale(out.z, heading.x)) > 2*abs(out.x):
		out.x = 0
	case abs(scale(out.x, heading.z)) > 2*abs(out.z):
		out.z = 0
	}
	return out
}

// tie settles between two equal touches without regard to their order or to left and right.
func (h *hit) tie(normal, dir vec) {
	mine, other := h.normal.across(dir), normal.across(dir)
	h.pinched = h.pinched || (mine < 0) != (other < 0)
	if abs(normal.x) > abs(h.normal.x) || abs(normal.x) == abs(h.normal.x) && abs(normal.z) > abs(h.normal.z) {
		h.normal = normal // the two differ by rounding alone
	}
}

// touch records a collider's latest touch.
func (s *sweep) touch(n *neighbour, at, out, normal vec, depth int64, r *Report) {
	point := at.sub(normal.times(s.radius - depth))
	if c := &s.solids[n.index]; c.radius == 0 {
		point = at.sub(c.global(out))
	}
	if n.contact == 0 {
		r.Contacts = append(r.Contacts, Contact{Collider: int(n.index)})
		n.contact = int32(len(r.Contacts))
	}
	c := &r.Contacts[n.contact-1]
	c.Normal = normal.times(fine(fixmath.One)).rounded()
	c.Point, c.Depth = s.origin.Add(point.rounded()), fixmath.Num(depth/raw)
}
