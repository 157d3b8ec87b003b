package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// The swept solver's tolerances, in fine units.
const (
	// maxDepth is the deepest that a body ever lies in a collider: 0.002. Positions lie on a grid and
	// turned walls do not, so without it a body would catch on seams and jam in gaps that it fits.
	maxDepth = 2048 * raw / 1000
	// skin is the depth at which a collider stops the body. It opens a gap of exactly the body's width
	// to a slot that a few legs can find, and is small enough for the landing to lift the body out.
	skin = raw / 2
	// hair is far above the error of the arithmetic, and far below what the grid can show.
	hair = raw >> 10
)

// The bounds on the work of a tick.
const (
	maxCasts  = 64   // for one path: each finds a leg, or a turn made on the spot
	maxNearby = 4096 // colliders within reach of the move
)

// sweep is one tick of the swept solver. Its points are counted from origin.
type sweep struct {
	solids []solid
	nearby []neighbour
	origin fixmath.Vec
	radius int64
	// core is the radius of the part of the body that never overlaps anything.
	core int64

	heading vec   // the direction of the input
	stop    int64 // the depth at which a collider stops the body
	anchor  vec   // the latest point of the reported path
}

// neighbour is a collider within reach of this tick.
type neighbour struct {
	index   int32
	contact int32 // 1 + its place in the report's contacts, or 0
	body    vec   // the body in its frame, as of the latest call of place
}

// coreOf leaves even the smallest body a core, which keeps its centre out of colliders.
func coreOf(radius int64) int64 { return max(radius-maxDepth, raw/4) }

func (w *World) stepSwept(radius fixmath.Num, r *Report) {
	r.Predicted.Y = r.Start.Y
	asked := r.Predicted.Sub(r.Start)
	radius = max(radius, 1)
	if !w.glide(radius, r) {
		if !w.sweepFew(radius, asked, r) {
			w.sweepMany(radius, asked, r)
		}
		r.Adjust = r.Position.Sub(r.Predicted)
		r.summarize(asked)
	}
}

// glide is the fast path for a move that comes near nothing.
func (w *World) glide(radius fixmath.Num, r *Report) bool {
	area := around(r.Start, radius).union(around(r.Predicted, radius))
	list, ok := w.broad.list(area)
	if !ok {
		return false
	}
	for i := range list {
		if list[i].bounds.overlaps(area) {
			return false
		}
	}
	if !r.Input.IsZero() {
		r.Position, r.Dir, r.Outcome = r.Predicted, r.Input, Free
	}
	return true
}

// sweepFew makes an ordinary tick, with little storage to clear. It declines any other.
func (w *World) sweepFew(radius fixmath.Num, asked fixmath.Vec, r *Report) bool {
	var storage [16]neighbour
	s, ok := w.newSweep(storage[:], r.Start, radius, asked)
	if !ok || s.buried() {
		return false
	}
	s.move(asked, r)
	return true
}

// sweepMany frees the body if it must, and shortens a move that has too many colliders in reach.
func (w *World) sweepMany(radius fixmath.Num, asked fixmath.Vec, r *Report) {
	var storage [maxNearby]neighbour
	s, ok := w.newSweep(storage[:], r.Start, radius, fixmath.Vec{})
	if ok && s.buried() {
		r.Position, ok = w.free(r.Start, s.radius)
		if r.Freed = ok; ok {
			r.Via = append(r.Via, r.Position)
		}
	}
	for ; ok && !asked.IsZero(); asked = asked.Div(2 * fixmath.One) {
		if s, fits := w.newSweep(storage[:], r.Position, radius, asked); fits {
			s.move(asked, r)
			return
		}
		r.Bounded = true
	}
	r.Bounded = r.Bounded || !ok
}

// newSweep gathers the colliders that a move could meet, however it bends. It fails if storage cannot
// hold them.
func (w *World) newSweep(storage []neighbour, origin fixmath.Vec, radius fixmath.Num, asked fixmath.Vec) (s sweep, ok bool) {
	x, z := asked.X.Abs(), asked.Z.Abs()
	const landing = 2 + lookAhead/raw
	area := around(origin, radius+max(x, z)+min(x, z)/2+1+landing)
	count := 0
	gather := func(e entry) bool {
		if count < len(storage) {
			storage[count].index, storage[count].contact = e.index, 0
		}
		count++
		return count <= len(storage)
	}
	if list, ok := w.broad.list(area); ok {
		for i := range list {
			if list[i].bounds.overlaps(area) {
				gather(list[i])
			}
		}
	} else {
		w.broad.visit(area, gather)
	}
	if count > len(storage) {
		return s, false
	}
	s.solids, s.nearby, s.origin = w.solids, storage[:count], origin
	s.radius, s.core = fine(radius), coreOf(fine(radius))
	s.place(vec{})
	return s, true
}

// place puts the body at a point. Several casts from there share the work of turning it into each frame.
func (s *sweep) place(at vec) {
	for i := range s.nearby {
		n := &s.nearby[i]
		n.body = s.solids[n.index].locate(s.origin, at)
	}
}

// buried reports whether the body begins too deep to be swept.
func (s *sweep) buried() bool {
	for i := range s.nearby {
		n := &s.nearby[i]
		if c := &s.solids[n.index]; c.outward(n.body).shorter(c.radius + s.core) {
			return true
		}
	}
	return false
}

// summarize completes the report of a swept tick.
func (r *Report) summarize(asked fixmath.Vec) {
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
	corrector := -1
	if r.Corrector >= 0 {
		corrector = r.Contacts[r.Corrector].Collider
	}
	slices.SortFunc(r.Contacts, byCollider)
	r.Corrector = slices.IndexFunc(r.Contacts, func(c Contact) bool { return c.Collider == corrector })
	r.Cone = coneOf(r.Contacts, r.Input)
}
