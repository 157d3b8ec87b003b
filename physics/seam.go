package physics

// The axes of a turned box are rounded, so the long tiles of a straight wall stand like the teeth of a
// saw, and each seam is a small ledge. A ledge can hold a body that presses on the wall, and two of them
// pinch a tight corridor. No slide gets past either, so a body that has come to rest at one steps over it.
//
// A ledge is up to e = 0.0007 × the tiles' length + 0.0015 high. The step can cut a tile's corner by as
// much, and ends no deeper than any other. The tests hold these bounds, for tiles up to 50 long and radii
// from 0.25 to 1:
//
//   - A move of 2√(2 × radius × e) + 0.01 passes a corridor as wide as the body.
//   - A wall can hold a body only if it presses within asin((e + 0.005) ÷ move) of square.
//
// A tight corridor still stops the body if its two walls have their seams in different places, since it is
// then narrower than the body for whole stretches. If its tiles overlap, the pinch is longer by the overlap.

// What counts as a ledge at a seam, and how the body steps over one.
const (
	// axisError is the most that rounding turns a box's axis: √½ of a grid step in each unit of length.
	axisError = whole / 1448

	// ledgeSlack is what a ledge may measure beyond that, since the centres of its tiles are rounded too.
	ledgeSlack = 3 * gridStep / 2

	// maxLedge is the highest ledge, 0.036: the most that rounding leaves between tiles 50 long.
	maxLedge = 37 * gridStep

	// seamSlack is how far apart two tiles may be and still meet, and how far from a corner a body may
	// rest and still be held by it. It covers rounding to the grid and lookAhead.
	seamSlack = 4 * gridStep

	// minStepper is the least radius of a body that steps over seams. The step is a straight line that
	// strays from a clear way by the ledge, seamSlack and the snap, and must not bring the centre in.
	minStepper = 16 * gridStep

	// seamTries is in how many parts a step over a seam grows from the shortest to the longest.
	seamTries = 8
)

// lane is the frame of a wall: ahead runs along it, and up leads away from it.
type lane struct{ ahead, up direction }

// tile is a box that lies square to a lane, measured in it from the origin.
type tile struct{ back, front, bottom, top length }

// opposite returns a tile of the far wall as a body that came the other way would see it.
func (t tile) opposite() tile { return tile{-t.front, -t.back, -t.top, -t.bottom} }

func (l lane) opposite() lane { return lane{l.ahead.neg(), l.up.neg()} }

// stepOverSeam moves a body that is held at the origin over the ledge in its way, if there is one.
func (s *sweep) stepOverSeam(distance length, r *Report) {
	s.place(vec{})
	held, l, ledge := s.cornerAhead()
	if held == nil || s.radius < minStepper || !s.isLedge(l, ledge) {
		return
	}
	pace := s.heading.along(l.ahead)
	least := distance.times(pace)
	end, ok := s.endAlong(l, ledge.top+s.radius, least, s.roomOverSeam(l, ledge, distance))
	if !ok && !held.solid.outward(held.body).shorter(s.radius+seamSlack) {
		// The path ended inside a pinch, with no grid point to end on. The body goes most of the way up to it first.
		most := s.clearance(vec{}, l.ahead, least)
		end, ok = s.endAlong(l, 0, most/2, most)
	}
	if ok {
		r.Position, r.Corrector = s.origin.Add(end.rounded()), int(held.contact-1)
		r.Dir = l.ahead.times(vecOf(r.Input).along(s.heading).times(pace)).rounded()
	}
}

// endAlong finds where to end a step along a lane, at some height above the origin. It goes least far,
// which is the input's projection on the wall, or as much farther as it takes to find a grid point, up to most.
func (s *sweep) endAlong(l lane, rise, least, most length) (end vec, ok bool) {
	least = min(least, most)
	for try := length(0); try <= seamTries && most > 0; try++ {
		end, ok = s.snap(l.up.times(rise).add(l.ahead.times(least+(most-least)*try/seamTries)), true)
		if ok && end != (vec{}) {
			return end, true
		}
	}
	return vec{}, false
}

// cornerAhead finds a box whose corner the body touches, or touched in this tick, and the lane along a
// side of it that is about level with the body. Of several it takes the one whose lane suits the input
// best, then the one that stands out most, and then the nearest.
func (s *sweep) cornerAhead() (held *neighbour, l lane, ledge tile) {
	var best ratio
	for i := range s.nearby {
		n := &s.nearby[i]
		c := n.solid
		out := c.outward(n.body)
		if c.radius != 0 || out.x == 0 || out.z == 0 || n.contact == 0 && !out.shorter(s.radius+seamSlack) {
			continue
		}
		x := direction{c.axis.x.flippedBy(out.x), c.axis.z.flippedBy(out.x)}
		z := direction{c.axis.z.flippedBy(-out.z), c.axis.x.flippedBy(out.z)}
		for _, along := range [...]lane{{x.neg(), z}, {z.neg(), x}} {
			t, _ := s.tileOf(c, along)
			pace := s.heading.along(along.ahead)
			if pace <= 0 || (t.top+s.radius).abs() > s.highestLedge()+seamSlack {
				continue
			}
			if pace > best || pace == best && (t.top > ledge.top || t.top == ledge.top && t.back < ledge.back) {
				held, l, ledge, best = n, along, t, pace
			}
		}
	}
	return held, l, ledge
}

// tileOf measures a solid in a lane. It fails for any but a box that lies exactly square to it.
func (s *sweep) tileOf(c *solid, l lane) (t tile, ok bool) {
	half := c.half
	switch c.axis {
	case l.ahead, l.ahead.neg():
	case l.up, l.up.neg():
		half = vec{half.z, half.x}
	default:
		return t, false
	}
	center := c.center(s.origin)
	ahead, up := center.along(l.ahead), center.along(l.up)
	return tile{ahead - half.x, ahead + half.x, up - half.z, up + half.z}, c.radius == 0
}

// highestLedge is the most that this body steps over. A quarter of its radius keeps its centre well clear.
func (s *sweep) highestLedge() length { return min(maxLedge, s.radius/4) }

// isLedge reports whether a tile carries on from another, and stands out of it by no more than rounding explains.
func (s *sweep) isLedge(l lane, ledge tile) bool {
	for i := range s.nearby {
		before, ok := s.tileOf(s.nearby[i].solid, l)
		if !ok || before.back >= ledge.back-seamSlack || before.front < ledge.back-seamSlack {
			continue
		}
		apart := (ledge.back + ledge.front - before.back - before.front).abs() / 2
		height := ledge.top - before.top
		if height > 0 && height <= min(apart.times(axisError)+ledgeSlack, s.highestLedge()) {
			return true
		}
	}
	return false
}

// roomOverSeam returns how far the body can go along the lane once it has risen to the top of the ledge,
// with a move of some distance. Only the ledge of the far wall may be in the way of its core.
func (s *sweep) roomOverSeam(l lane, ledge tile, distance length) length {
	rise := ledge.top + s.radius
	if rise.abs() > distance {
		return 0
	}
	far, pinched := s.farLedge(l, ledge, distance)
	room := halfChord(distance, rise)
	for i := range s.nearby {
		c := s.nearby[i].solid
		t, ok := s.tileOf(c, l)
		if ok && pinched && t == far {
			continue
		}
		risen := c.locate(s.origin, l.up.times(rise))
		if c.outward(risen).shorter(c.radius + s.core) {
			return 0
		}
		room = c.travel(risen, c.localDir(l.ahead), s.core-epsilon, room)
	}
	return room
}

// farLedge finds the tile that makes a pinch with the ledge from the other side of a corridor, if a move
// of some distance spans that pinch. No tick may end in there. The answer is the same from either end,
// so a body that gets through can get back.
func (s *sweep) farLedge(l lane, ledge tile, distance length) (far tile, ok bool) {
	for i := range s.nearby {
		t, square := s.tileOf(s.nearby[i].solid, l)
		if square && t.bottom > 0 && t.back < ledge.back && t.front > -s.radius && (!ok || t.bottom < far.bottom || t.bottom == far.bottom && t.front > far.front) {
			far, ok = t, true
		}
	}
	narrower := 2*s.radius - (far.bottom - ledge.top)
	if !ok || narrower <= 0 || narrower > s.highestLedge() || !s.isLedge(l.opposite(), far.opposite()) {
		return far, false
	}
	// On each side the pinch reaches as far as the body touches one corner while it lies against the other wall.
	span := 2*halfChord(s.radius, s.radius-narrower) + far.front - ledge.back
	return far, span+seamSlack <= distance
}
