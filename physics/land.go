package physics

import "github.com/contactlens/contactlens/fixmath"

const (
	// lookAhead is how far standing looks for a surface. It just covers the gap between the core of a
	// body that has landed and the surface that it slid along; more would rest it short of a corner.
	lookAhead = 3 * raw
	// minBend is how far from the last point of the path a bend must be to be reported. Nearer ones are
	// only the body settling from the grid on to a surface.
	minBend = 3 * raw
	// thinCore is the least core for which moving the path's points on to the grid, by up to √2 raw,
	// and dropping small bends cannot make it cross a collider. Thinner bodies have each leg checked.
	thinCore = 6 * raw
)

// bend reports a point at which a leg begins. It fails if a thin body has no safe way to it on the
// grid; a later point may still be in sight of the anchor.
func (s *sweep) bend(at vec, r *Report) bool {
	p, ok := s.anchor, true
	if s.core < thinCore {
		p, ok = s.snap(at, false)
	} else if at.sub(s.anchor).span() >= minBend {
		p = offset(fixmath.Vec{}, at.rounded())
	}
	if ok && p != s.anchor {
		s.anchor, r.Via = p, append(r.Via, s.origin.Add(p.rounded()))
	}
	return ok
}

// land ends the tick at a point of the grid near the end of the path. In a slot so tight that there
// is none, the body falls back along its last leg, and failing that it stays where it began. Before is
// the length of Via without this path.
func (s *sweep) land(path *path, before int, r *Report) {
	p, ok := s.snap(path.at, true)
	r.Bounded = r.Bounded || !ok && path.strayed
	for back := int64(raw); !ok && back < path.at.sub(s.anchor).span(); back += back / 2 {
		p, ok = s.snap(path.at.sub(path.lastDir.times(back)), true)
	}
	if !ok {
		p, _ = s.snap(s.anchor, true)
	}
	r.Position = s.origin.Add(p.rounded())
	if p == (vec{}) {
		r.Via = r.Via[:before]
	} else if p == s.anchor {
		r.Via = r.Via[:len(r.Via)-1]
	}
}

// snap chooses among the corners of the grid square that holds p: the shallowest, so that rounding
// never adds up to sinking, and of those the nearest. It returns zero if none will do.
func (s *sweep) snap(p vec, final bool) (best vec, ok bool) {
	// Corners are tried from the origin outward, so that a tie falls the same way in a mirror.
	inner := vec{p.x / raw * raw, p.z / raw * raw}
	outer := vec{signed((abs(p.x)+raw-1)/raw*raw, p.x), signed((abs(p.z)+raw-1)/raw*raw, p.z)}
	corners := [4]vec{inner, {outer.x, inner.z}, {inner.x, outer.z}, outer}
	var depths [4]int64
	for i := range s.nearby {
		c := &s.solids[s.nearby[i].index]
		first := c.locate(s.origin, inner)
		if c.outward(first).span() >= c.radius+s.radius+2*raw {
			continue
		}
		x, z := c.local(vec{x: outer.x - inner.x}), c.local(vec{z: outer.z - inner.z})
		for j, local := range [...]vec{first, first.add(x), first.add(z), first.add(x).add(z)} {
			depths[j] = max(depths[j], c.depth(local, s.radius))
		}
	}
	var bestDepth, bestMiss int64
	for i, corner := range corners {
		d := corner.sub(p)
		depth, miss := depths[i]/hair, d.x*d.x+d.z*d.z
		if depths[i] > s.radius-s.core-hair || ok && (depth > bestDepth || depth == bestDepth && miss >= bestMiss) {
			continue
		}
		if final && corner != (vec{}) && !s.gains(corner) || s.core < thinCore && !s.reaches(corner) {
			continue
		}
		best, bestDepth, bestMiss, ok = corner, depth, miss, true
	}
	return best, ok
}

// gains reports whether the body stands better at p than where it began. Standing depends on the
// place and the input alone, so under a held key the body never returns to a place: it cannot shake,
// and in a corner it comes to rest.
func (s *sweep) gains(p vec) bool {
	const noise = 16 // fine units: more than the rounding in the three terms
	progress := p.along(s.heading)
	return progress > lookAhead+noise || progress+s.headroom(p)-s.headroom(vec{}) > noise
}

// headroom is how much farther the body's core could go along the input, up to lookAhead. Standing is
// progress along the input plus this. Progress alone would stall a slow slide round a pillar, where
// rounding away from the surface loses more than the slide gains. Headroom counts for a shade less
// than progress, so that closing in on a surface is a gain too.
func (s *sweep) headroom(p vec) int64 {
	room := s.clearance(p, s.heading, lookAhead)
	return room - room>>16
}

// reaches reports whether the straight way from the anchor to p is clear for the body's core.
func (s *sweep) reaches(p vec) bool {
	way := p.sub(s.anchor)
	length := way.length()
	return s.clearance(s.anchor, way.direction(), length) == length
}

// clearance returns how far the body's core can go from a point, up to limit.
func (s *sweep) clearance(from, dir vec, limit int64) int64 {
	for i := range s.nearby {
		c := &s.solids[s.nearby[i].index]
		if p := c.locate(s.origin, from); c.outward(p).span() < c.radius+s.core+limit {
			limit = c.travel(p, c.local(dir), s.core-hair, limit)
		}
	}
	return limit
}
