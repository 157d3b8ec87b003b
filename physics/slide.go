package physics

import "github.com/contactlens/contactlens/fixmath"

// move follows the path of the body in fine units, leg by leg, and then lands it on the grid.
//
// Every leg goes along the input, or along a surface with the input's projection on it. So every leg
// gains ground along the input, and the path cannot turn back on itself.
func (s *sweep) move(asked fixmath.Vec, r *Report) {
	if asked.IsZero() {
		return
	}
	whole := offset(fixmath.Vec{}, asked)
	s.heading = whole.direction()
	var (
		at      vec
		left    = whole.along(s.heading) // how much of the move is unspent
		dir     = s.heading
		pace    = int64(unit) // the share of the input that dir keeps
		side    int64         // to which side of the input the touches at this point turn the body
		lastDir vec
	)
	for legs := 0; ; legs++ {
		if legs == maxLegs {
			r.Bounded = true
			break
		}
		length := scale(left, pace)
		hit := s.cast(at, dir, length, r)
		if hit.contact >= 0 {
			// The body rests when a surface faces it squarely, or turns it back toward another.
			turn := hit.normal.across(s.heading)
			if hit.pinched || turn == 0 || hit.normal.along(s.heading) >= 0 || side != 0 && (turn < 0) != (side < 0) {
				pace, r.Corrector = 0, -1
				break
			}
			if side, pace, dir = turn, abs(turn), hit.normal.left(); turn > 0 {
				dir = dir.neg()
			}
			r.Corrector = hit.contact
			continue
		}
		if legs == 0 && hit.travel == length {
			r.Position, r.Dir = s.origin.Add(asked), r.Input
			return
		}
		if !s.bend(at, r) {
			r.Bounded = true
			break
		}
		at, lastDir = at.add(dir.times(hit.travel)), dir
		if hit.travel == length {
			break
		}
		// Each new place begins with the plain input, which may pass where a slide would not.
		left -= mulDiv(hit.travel, unit, pace)
		dir, pace, side, r.Corrector = s.heading, unit, 0, -1
	}
	r.Dir = dir.times(scale(offset(fixmath.Vec{}, r.Input).along(s.heading), pace)).rounded()
	s.land(at, lastDir, r)
}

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

// cast finds how far the body can go from a point, up to length, and reports the colliders that do
// not let it set out.
//
// A collider counts only if the line leads into the body's core. One that would merely be grazed,
// such as the next tile of a wall or the far side of a tight gap, is passed without a touch.
func (s *sweep) cast(from, dir vec, length int64, r *Report) hit {
	best := hit{travel: length, contact: -1}
	for i := range s.nearby {
		n := &s.nearby[i]
		c := &s.solids[n.index]
		p := c.locate(s.origin, from)
		out := c.outward(p)
		if out.span() >= c.radius+s.radius+best.travel {
			continue
		}
		d := c.local(dir)
		if !c.aimsAt(p, d, s.core+hair) {
			continue
		}
		depth := c.depth(p, s.radius)
		if depth < skin-hair {
			best.travel = c.travel(p, d, s.radius-skin, best.travel)
			continue
		}
		normal := c.global(out.direction())
		facing := -normal.along(dir)
		if facing < unit>>40 { // the body is sliding along this one already
			continue
		}
		s.touch(n, from.sub(normal.times(s.radius-depth)), normal, depth, r)
		// The deepest comes first. At a seam that is the tile's face, and not its neighbour's corner.
		if best.contact < 0 || depth > best.depth || depth == best.depth && facing > best.facing {
			best = hit{contact: int(n.contact - 1), normal: normal, depth: depth, facing: facing}
		} else if depth == best.depth && facing == best.facing {
			best.tie(normal, dir)
		}
	}
	return best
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
func (s *sweep) touch(n *neighbour, point, normal vec, depth int64, r *Report) {
	if n.contact == 0 {
		r.Contacts = append(r.Contacts, Contact{Collider: int(n.index)})
		n.contact = int32(len(r.Contacts))
	}
	c := &r.Contacts[n.contact-1]
	c.Normal = normal.times(fine(fixmath.One)).rounded()
	c.Point, c.Depth = s.origin.Add(point.rounded()), fixmath.Num(depth/raw)
}
