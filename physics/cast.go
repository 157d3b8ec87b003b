package physics

// hit is what a cast found.
type hit struct {
	travel length // how far the body can go

	// If the body cannot set out at all, these describe the collider to slide along.
	contact int       // its place in the report's contacts, or -1
	normal  direction // from the collider to the body
	depth   length    // of the overlap
	facing  ratio     // how squarely it opposes the cast: 1 head on, 0 alongside
	pinched bool      // another opposes the cast just as much, from the other side
}

// cast finds how far the body can go from where it was placed, up to limit, and records the
// colliders that do not let it set out.
//
// A collider counts only if the line leads into the body's core. One that would merely be grazed,
// such as the next tile of a wall or the far side of a tight gap, is passed without a touch.
func (s *sweep) cast(from vec, dir direction, limit length, r *Report) hit {
	best := hit{travel: limit, contact: -1}
	for i := range s.nearby {
		n := &s.nearby[i]
		if int(n.contact) == r.Corrector+1 && n.contact > 0 { // a tangent cannot lead into its own collider
			continue
		}
		c, p := n.solid, n.body
		out := c.outward(p)
		if out.span() >= c.radius+s.radius+best.travel { // too far to matter
			continue
		}
		d := c.localDir(dir)
		if !c.aimsAt(p, d, s.core+epsilon) {
			continue
		}
		reach := c.radius + s.radius
		if !out.shorter(reach - s.stopDepth + epsilon) { // not touched yet
			best.travel = c.travel(p, d, s.radius-s.stopDepth, best.travel)
			continue
		}
		normal := out.direction()
		depth := reach - out.along(normal)
		if flat := s.smoothCorner(c, out); flat != out {
			normal = flat.direction()
		}
		facing := -normal.along(d)
		if facing < minFacing { // the body is sliding along this one already
			continue
		}
		normal = c.globalDir(normal)
		s.recordTouch(n, from, out, normal, depth, r)
		// The deepest comes first. At a seam that is the tile's face, and not its neighbour's corner.
		if best.contact < 0 || depth > best.depth || depth == best.depth && facing > best.facing {
			best = hit{contact: int(n.contact - 1), normal: normal, depth: depth, facing: facing}
		} else if depth == best.depth && facing == best.facing {
			best.breakTie(normal, dir)
		}
	}
	return best
}

// smoothCorner turns a touch at the very edge of a box's corner into a touch on the side next to it. It
// takes and returns the way from the box to the body, in the box's frame.
//
// The tiles of a turned wall stand up to √2 grid steps out of line, and the tilted normal of each such
// ledge would jolt the body. The change is safe while that side alone keeps the core clear. An input that
// is nearly square to the side keeps the true normal, which is what rolls the body round an outer corner.
func (s *sweep) smoothCorner(c *solid, out vec) vec {
	if c.radius != 0 || out.x == 0 || out.z == 0 || out.span() < s.core+epsilon {
		return out
	}
	heading := c.localDir(s.heading)
	switch {
	case out.z.times(heading.x).abs() > 2*out.x.abs():
		out.x = 0
	case out.x.times(heading.z).abs() > 2*out.z.abs():
		out.z = 0
	}
	return out
}

// breakTie settles between two equal touches without regard to their order or to left and right.
func (h *hit) breakTie(normal, dir direction) {
	mine, other := h.normal.across(dir), normal.across(dir)
	h.pinched = h.pinched || (mine < 0) != (other < 0)
	if normal.x.abs() > h.normal.x.abs() || normal.x.abs() == h.normal.x.abs() && normal.z.abs() > h.normal.z.abs() {
		h.normal = normal // the two differ by rounding alone
	}
}
