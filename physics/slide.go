package physics

// path is the state of the body as it slides. A leg is one straight piece of it.
type path struct {
	at      vec
	dir     direction // of the next leg
	lastDir direction // of the leg that ended at this point
	pace    ratio     // the share of the input's speed that is left along dir; 0 at rest
	side    ratio     // its sign is the side to which the touches at this point turn the body; 0 before any

	untouched  bool // it made the whole move in one leg, without a touch
	wedged     bool // it rests between two surfaces that may be a gap
	bendLost   bool // the start of its last leg could not be reported
	outOfCasts bool // it stopped at maxCasts
}

// slide follows the body leg by leg, until it rests or has spent what remains of the move, which is
// measured at the input's full speed. A collider stops it at stopDepth.
//
// Every leg goes along the input, or along a surface with the input's projection on it. So every leg
// gains ground along the input, and the path cannot turn back on itself.
func (s *sweep) slide(remaining, stopDepth length, r *Report) path {
	s.stopDepth = stopDepth
	p := path{dir: s.heading, pace: whole}
	for casts := range maxCasts {
		wanted := remaining.times(p.pace)
		hit := s.cast(p.at, p.dir, wanted, r)
		if hit.contact >= 0 { // a surface that the body already touches is in the way
			if !s.turn(&p, &hit) {
				r.Corrector = -1
				return p
			}
			r.Corrector = hit.contact
			continue
		}
		if casts == 0 && hit.travel == wanted {
			p.untouched = true
			return p
		}
		p.bendLost = !s.recordBend(p.at, r)
		p.at, p.lastDir = p.at.add(p.dir.times(hit.travel)), p.dir
		if hit.travel == wanted {
			return p
		}
		// Each new place begins with the plain input, which may pass where a slide would not.
		s.place(p.at)
		remaining -= hit.travel.over(p.pace)
		p.dir, p.pace, p.side, r.Corrector = s.heading, whole, 0, -1
	}
	p.outOfCasts = true
	return p
}

// turn sends the body along the surface that it hit. It returns false if the body must rest, because
// that surface faces it squarely or turns it back toward another.
func (s *sweep) turn(p *path, hit *hit) bool {
	side := hit.normal.across(s.heading)
	if !hit.pinched && side != 0 && hit.normal.along(s.heading) < 0 && (p.side == 0 || (side < 0) == (p.side < 0)) {
		p.side, p.pace, p.dir = side, side.abs(), hit.normal.left()
		if side > 0 {
			p.dir = p.dir.neg()
		}
		return true
	}
	// Surfaces that close in at an angle a take at least radius × a²/4 more of the gap before they
	// part, so a squeeze can help only if that is under twice maxDepth. The sine stands in for a.
	angle := hit.facing
	if hit.pinched {
		angle = min(2*angle, whole)
	}
	p.pace = 0
	p.wedged = (hit.pinched || p.side != 0) && s.radius.times(angle).times(angle)/4 < 2*maxDepth
	return false
}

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

// finish ends the tick at a point of the grid near the end of the path. In a slot so tight that there
// is none, the body falls back along its last leg, and failing that it stays where it began. The first
// viaBefore points of Via are not of this path.
func (s *sweep) finish(path *path, viaBefore int, r *Report) {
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
