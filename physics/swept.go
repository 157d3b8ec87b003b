package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// The swept solver works in the plane, and keeps the body's height. Inside a tick, lengths have 24 more
// fraction bits, products have 128 bits, and roots are exact (numbers.go). A tick has these steps:
//
//  1. Gather the colliders in reach, and lift a buried body out of them (free.go).
//  2. Cast. Follow the input to the first collider that the line would sink into by more than maxDepth,
//     and stop at its surface. One that would only be grazed, like the next tile of a wall or the far
//     side of a tight gap, is ignored. Steps 2, 3 and 5 are in slide.go.
//  3. Turn. Project the input, not the last leg, on the surface touched, and cast again. If a second
//     surface turns the body back toward the first, it rests. After any advance the plain input is tried
//     first again.
//  4. Squeeze. If the body rests between two almost parallel surfaces, try once more at the full depth.
//     Without this, a slightly narrow gap could be a one-way door.
//  5. Snap. Of the four grid points round the end of the path, take the shallowest that improves the
//     body's standing: its progress along the input, plus the room that it still has ahead. Standing
//     depends only on the place and the input, so it rules out every cycle.
//  6. Step over. If the body has not moved and a ledge between long tiles holds it, rise to the ledge's
//     level and go on along the wall (seam.go).
//
// Positions lie on a grid of 1/1024, which has these effects:
//
//   - A slide of less than about 0.0014 in a tick may round to nothing. With a step of 0.33, a pillar met
//     within a quarter of a degree of its centre holds the body.
//   - The tiles of a turned wall stand up to 0.0014 out of line. The body keeps its speed over those steps,
//     except that it may lose 2% of a tick when it meets the wall at under 10°, and feels them as slopes
//     when it presses almost squarely.
//   - A body with a radius under 1/64 can be turned aside by a seam. One of 0.002 or less is kept shallower
//     than its radius, so that its centre stays outside. The smallest of all, 1/1024, can leap through a
//     slot that holds no grid point and fail to find the way back.
//
// csharp/Runtime has a twin of each file, such as Swept.Slide.cs, so a change is made in both languages.
// Both must pass testdata/swept-vectors.txt, in which a changed result is a change to saved walks. This
// writes it again:
//
//	go test ./physics -run WriteVectors -vectors ../testdata/swept-vectors.txt

// The swept solver's tolerances. A change to any of them changes walks that users have saved.
const (
	// maxDepth is the deepest that a body ever lies in a collider: 0.002. Positions lie on a grid and
	// turned walls do not, so without it a body would catch on seams and jam in gaps that it fits.
	maxDepth = 2048 * gridStep / 1000

	// skin is the depth at which a collider stops the body. It opens a gap of exactly the body's width
	// to a slot that a few legs can find, and is small enough for the snap to lift the body out.
	skin = gridStep / 2

	// epsilon is the margin of comparisons that rounding must not decide. At 16,384 fine units it is
	// far above the error of the arithmetic, and far below what the grid can show.
	epsilon = gridStep >> 10

	// minCore leaves even the smallest body a core, which keeps its centre out of colliders.
	minCore = gridStep / 4

	// thinCore is the least core for which moving the path's points on to the grid, by up to √2 grid
	// steps, and dropping small bends cannot make it cross a collider. Thinner bodies have each leg checked.
	thinCore = 6 * gridStep

	// minBend is how far from the last point of the path a bend must be to be reported. Nearer ones are
	// only the body settling from the grid on to a surface.
	minBend = 3 * gridStep

	// lookAhead is how far the snap looks for a surface. It just covers the gap between the core of a
	// snapped body and the surface that it slid along; more would rest it short of a corner.
	lookAhead = 3 * gridStep

	// minFacing is the least that a surface must oppose a cast. Below it the cast runs along that
	// surface but for rounding, and a turn would find the same direction again.
	minFacing = whole >> 40
)

// The bounds on the work of a tick. One that reaches a bound stops short and reports Bounded.
const (
	maxCasts   = 64   // for one path: each finds a leg, or a turn made on the spot
	maxNearby  = 4096 // colliders within reach of the move
	maxBurying = 48   // colliders that the search for a free place takes into account
)

// stepSwept makes one tick. The report arrives with Input, Start and Predicted set, and Position at Start.
func (sc *scene) stepSwept(radius fixmath.Num, r *Report) {
	r.Predicted.Y = r.Start.Y
	radius = max(radius, 1)
	if sc.surelyEmpty(around(r.Start, radius).union(around(r.Predicted, radius))) {
		if !r.Input.IsZero() {
			r.Position, r.Dir, r.Outcome = r.Predicted, r.Input, Free
		}
		return
	}
	asked := r.Predicted.Sub(r.Start)
	var storage [usualNearby]neighbour
	s, fits := sc.newSweep(storage[:], r.Start, radius, asked)
	if fits && !s.buried() {
		s.move(asked, r)
	} else {
		sc.stepBuriedOrCrowded(radius, asked, r)
	}
	r.Adjust = r.Position.Sub(r.Predicted)
	sc.summarize(asked, r)
}

// stepBuriedOrCrowded frees the body if it must, and halves the move until the colliders in reach fit.
// It stands apart so that a usual tick does not pay to clear its storage.
func (sc *scene) stepBuriedOrCrowded(radius fixmath.Num, asked fixmath.Vec, r *Report) {
	var storage [maxNearby]neighbour
	s, fits := sc.newSweep(storage[:], r.Start, radius, fixmath.Vec{})
	if !fits {
		r.Bounded = true
		return
	}
	if s.buried() {
		r.Position, r.Freed = sc.nearestFree(storage[:], r.Start, s.radius)
		if !r.Freed {
			r.Bounded = true
			return
		}
		r.Via = append(r.Via, r.Position)
	}
	for ; !asked.IsZero(); asked = asked.Div(2 * fixmath.One) {
		s, fits = sc.newSweep(storage[:], r.Position, radius, asked)
		if fits {
			s.move(asked, r)
			return
		}
		r.Bounded = true
	}
}

// move slides the body from the origin, squeezes it if it is wedged, and snaps it to the grid.
func (s *sweep) move(asked fixmath.Vec, r *Report) {
	if asked.IsZero() {
		return
	}
	s.heading = vecOf(asked).direction()
	distance, viaBefore := vecOf(asked).along(s.heading), len(r.Via)
	p := s.slide(distance, skin, r)
	if p.wedged {
		// A lucky line can graze through a gap that is narrower than the body by less than twice
		// maxDepth. Without this second try, such a gap would be a one-way door.
		s.forgetPath(viaBefore, r)
		p = s.slide(distance, s.radius-s.core-4*epsilon, r)
		if p.wedged || p.outOfCasts {
			s.forgetPath(viaBefore, r)
			p = s.slide(distance, skin, r)
		}
	}
	if p.untouched {
		r.Position, r.Dir = s.origin.Add(asked), r.Input
		return
	}
	r.Bounded = r.Bounded || p.outOfCasts
	r.Dir = p.dir.times(vecOf(r.Input).along(s.heading).times(p.pace)).rounded()
	s.finish(&p, viaBefore, r)
	if r.Position == s.origin && len(s.nearby) > 1 && !r.Bounded {
		s.stepOverSeam(distance, r)
	}
}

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
	snapping := 2 + lookAhead.truncated()   // to a corner of the grid square, and the look ahead from there
	area := around(origin, radius+distance+snapping)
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

// recordTouch puts a collider in the report's contacts, or updates it there. Out is the way from its
// rectangle to the body, in its own frame.
func (s *sweep) recordTouch(n *neighbour, at, out vec, normal direction, depth length, r *Report) {
	point := at.sub(normal.times(s.radius - depth))
	touched := n.solid
	if touched.radius == 0 { // a box, whose normal may have been smoothed
		point = at.sub(touched.global(out))
	}
	if n.contact == 0 {
		r.Contacts = append(r.Contacts, Contact{Collider: int(n.index)})
		n.contact = int32(len(r.Contacts))
	}
	c := &r.Contacts[n.contact-1]
	c.Normal = normal.times(lengthOf(fixmath.One)).rounded()
	c.Point, c.Depth = s.origin.Add(point.rounded()), depth.truncated()
}

// recordBend adds to Via a point at which a leg begins. It fails if a thin body has no safe way to it on
// the grid; a later point may still be in sight of the anchor.
func (s *sweep) recordBend(at vec, r *Report) bool {
	p, ok := s.anchor, true
	if s.core < thinCore {
		p, ok = s.snap(at, false)
	} else if at.sub(s.anchor).span() >= minBend {
		p = vecOf(at.rounded())
	}
	if ok && p != s.anchor {
		s.anchor, r.Via = p, append(r.Via, s.origin.Add(p.rounded()))
	}
	return ok
}

// forgetPath takes a path out of the report, and puts the body back at the origin.
func (s *sweep) forgetPath(viaBefore int, r *Report) {
	s.anchor, r.Via, r.Contacts, r.Corrector = vec{}, r.Via[:viaBefore], r.Contacts[:0], -1
	for i := range s.nearby {
		s.nearby[i].contact = 0
	}
	s.place(vec{})
}

// summarize completes the report of a swept tick, once its path and contacts are known.
func (sc *scene) summarize(asked fixmath.Vec, r *Report) {
	if r.Input.IsZero() {
		return
	}
	from := r.Start
	if r.Freed {
		from = r.Via[0]
	}
	switch {
	case len(r.Contacts) == 0 && !r.Bounded:
		r.Dir, r.Outcome = r.Input, Free
		return
	case r.Position == from:
		r.Dir, r.Outcome, r.Corrector = fixmath.Vec{}, Blocked, -1
	default:
		r.Outcome = Slide
	}
	r.Stalled = stalled(r.Position.Sub(from), asked)
	if len(r.Contacts) < 2 {
		return
	}
	// The contacts came in the order of the path. Corrector must follow its own through the sort.
	corrector := -1
	if r.Corrector >= 0 {
		corrector = r.Contacts[r.Corrector].Collider
	}
	slices.SortFunc(r.Contacts, sc.inOrder)
	r.Corrector = slices.IndexFunc(r.Contacts, func(c Contact) bool { return c.Collider == corrector })
	r.Cone = coneOf(r.Contacts, r.Input)
}
