package physics

// land ends the tick at a point of the grid near the end of the path. In a slot so tight that there
// is none, the body falls back along its last leg, and failing that it stays where it began. The first
// viaBefore points of Via are not of this path.
func (s *sweep) land(path *path, viaBefore int, r *Report) {
	p, ok := s.snap(path.at, true)
	r.Bounded = r.Bounded || !ok && path.bendLost
	for back := gridStep; !ok && back < path.at.sub(s.anchor).span(); back += back / 2 {
		p, ok = s.snap(path.at.sub(path.lastDir.times(back)), true)
	}
	if !ok {
		p, _ = s.snap(s.anchor, true)
	}
	r.Position = s.origin.Add(p.rounded())
	// Via holds neither the start nor the end.
	if p == (vec{}) {
		r.Via = r.Via[:viaBefore]
	} else if p == s.anchor {
		r.Via = r.Via[:len(r.Via)-1]
	}
}

// snap chooses among the corners of the grid square that holds p: the shallowest, so that rounding
// never adds up to sinking, and of those the nearest. It returns zero if none will do. A corner
// must leave the core clear, and one that ends the tick must also improve the standing.
func (s *sweep) snap(p vec, endsTick bool) (best vec, ok bool) {
	// Corners are tried from the origin outward, so that a tie falls the same way in a mirror.
	inner := vec{p.x / gridStep * gridStep, p.z / gridStep * gridStep}
	outer := vec{((p.x.abs() + gridStep - 1) / gridStep * gridStep).flippedBy(p.x), ((p.z.abs() + gridStep - 1) / gridStep * gridStep).flippedBy(p.z)}
	corners := [4]vec{inner, {outer.x, inner.z}, {inner.x, outer.z}, outer}
	var depths [4]length
	for i := range s.nearby {
		c := s.nearby[i].solid
		first := c.locate(s.origin, inner)
		if c.outward(first).span() >= c.radius+s.radius+2*gridStep {
			continue
		}
		x, z := c.local(vec{x: outer.x - inner.x}), c.local(vec{z: outer.z - inner.z})
		for j, local := range [...]vec{first, first.add(x), first.add(z), first.add(x).add(z)} {
			depths[j] = max(depths[j], c.depth(local, s.radius))
		}
	}
	// Depths are compared in whole epsilons, so that rounding seldom tells equal ones apart.
	var bestDepth, bestMiss int64
	for i, corner := range corners {
		d := corner.sub(p)
		depth, miss := int64(depths[i]/epsilon), int64(d.x*d.x+d.z*d.z) // miss is a square, below 2^49
		if depths[i] > s.radius-s.core-epsilon || ok && (depth > bestDepth || depth == bestDepth && miss >= bestMiss) {
			continue
		}
		if endsTick && corner != (vec{}) && !s.improvesStanding(corner) || s.core < thinCore && !s.inSight(corner) {
			continue
		}
		best, bestDepth, bestMiss, ok = corner, depth, miss, true
	}
	return best, ok
}

// improvesStanding reports whether the body stands better at p than where it began. Standing is
// progress along the input plus headroom. It depends on the place and the input alone, so under a held
// key the body never returns to a place: it cannot shake, and in a corner it comes to rest.
func (s *sweep) improvesStanding(p vec) bool {
	const noise length = 16 // more than the rounding in the three terms
	progress := p.along(s.heading)
	return progress > lookAhead+noise || progress+s.headroom(p)-s.headroom(vec{}) > noise
}

// headroom is how much farther the body's core could go along the input, up to lookAhead. Without it a
// slow slide round a pillar would stall, where rounding away from the surface loses more than the slide
// gains. It counts for a share of 2^-16 less than progress, so that closing in on a surface is a gain too.
func (s *sweep) headroom(p vec) length {
	room := s.clearance(p, s.heading, lookAhead)
	return room - room>>16
}

// inSight reports whether the straight way from the anchor to p is clear for the body's core.
func (s *sweep) inSight(p vec) bool {
	way := p.sub(s.anchor)
	distance := way.length()
	return s.clearance(s.anchor, way.direction(), distance) == distance
}

// clearance returns how far the body's core can go from a point, up to limit.
func (s *sweep) clearance(from vec, dir direction, limit length) length {
	for i := range s.nearby {
		c := s.nearby[i].solid
		p := c.locate(s.origin, from)
		if c.outward(p).span() < c.radius+s.core+limit {
			limit = c.travel(p, c.localDir(dir), s.core-epsilon, limit)
		}
	}
	return limit
}
