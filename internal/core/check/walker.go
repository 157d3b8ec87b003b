package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/physics"
)

// Tolerances, in raw units.
const (
	overlapTolerance = 2 // an overlap of up to 0.002 is rounding
	jitterMove       = 2 // a jitter moves the body more than 0.002,
	jitterBack       = 1 // and to within 0.001 of where it was two ticks before,
	jitterTicks      = 4 // for this many ticks running
)

// snagTicks is how long the swept solver must keep half its speed for a stall to be a snag. With
// one tick, every inner corner would count: the classic solver stops up to a step short of it.
const snagTicks = 4

// walker steps a body and finds the faults of each tick, for the search and for the replays. Package
// trouble says what a breach is. Each goroutine needs its own.
type walker struct {
	locator
	walkState
	report physics.Report // of the last step
	hit    int            // the collider that the last step entered, or none
	spare  physics.Report // for ticks that are only tried
	ticks  int64          // every call of the solver
}

// walkState is all that a walker remembers. To go back, keep a copy.
type walkState struct {
	spot
	before    fixmath.Vec // the position one tick earlier
	held      move        // on the last tick
	jitterRun int         // for how many ticks running the body has jittered
	singleRun int         // for how many ticks running it has met at most one collider
	pushedBy  int         // the collider that last pushed it deeper into another, or none once it is out
	alongFace bool        // it is on its way along a box, too near for a normal, and far from any other
	skipWait  int         // the ticks until it is worth trying to skip ticks again

	usesStick, escaped bool // as for a node
}

func newWalker(t *model) *walker {
	w := &walker{locator: locator{model: t}}
	w.placeAt(t.level.Player.Position)
	return w
}

// placeAt puts the body at p, with no past.
func (w *walker) placeAt(p fixmath.Vec) { w.walkState = walkState{spot: w.locate(p), pushedBy: none} }

// resume puts the body at a node, with no past.
func (w *walker) resume(n *node) {
	w.walkState = walkState{spot: n.spot, pushedBy: none, usesStick: n.usesStick, escaped: n.escaped}
}

// node returns the body's position as a node, to which a hold led from another.
func (w *walker) node(from *node, held hold) *node {
	return &node{w.spot, from, held, from.ticks + held.ticks, w.usesStick, w.escaped, false}
}

func (w *walker) solve(solver physics.Solver, from fixmath.Vec, m move, r *physics.Report) fixmath.Vec {
	w.ticks++
	body := physics.Body{Position: from, Radius: w.radius, Speed: m.speed, DT: w.level.Player.DT, Solver: solver}
	return w.world.Step(body, m.input(), r).Position
}

// step walks one tick and returns the faults that show without trying further ticks. Once the
// centre is in a wall, where the body ends up means nothing, so a breach hides all but a throw.
func (w *walker) step(m move) (found faults) {
	from := w.spot
	to := w.solve(w.level.Player.Solver, from.position, m, &w.report)
	w.hit = none
	if to != from.position || len(w.report.Via) > 0 {
		w.spot = w.locate(to)
		w.hit = w.crossed(&from)
	}
	w.update(&from, m)

	if w.report.Throws {
		found.add(throw)
	}
	if w.hit != none {
		found.add(breach)
		return found
	}
	if !w.bounds.Contains(to) { // unlike in a log, a level that has no walls at all counts too
		found.add(escape)
	}
	// A body that only stays deep, or is on its way out, has nothing new to show.
	if 4*w.depth(&w.spot) > w.radius && (w.distance[0] < from.distance[0] || w.nearest[0] != from.nearest[0]) {
		found.add(sink)
	}
	if w.jitterRun >= jitterTicks {
		found.add(jitter)
	}
	return found
}

// update brings the state up to date after a step from a spot.
func (w *walker) update(from *spot, m move) {
	r := &w.report
	w.jitterRun = runLength(w.jitterRun, m == w.held && !within(from.position, w.position, jitterMove) && within(w.before, w.position, jitterBack))
	w.singleRun = runLength(w.singleRun, len(r.Contacts) <= 1 && w.nearest[0] == from.nearest[0])
	w.before, w.held, w.usesStick = from.position, m, w.usesStick || !w.isKey(m)
	w.alongFace = w.depth(from) > overlapTolerance && max(from.distance[0], w.distance[0]) < minNormalDistance && w.nearest[1] == none
	if w.depth(from) <= w.radius/16 {
		w.pushedBy = none
	}
	for i := range r.Contacts {
		if other := r.Contacts[i].Collider; other != w.nearest[0] && w.hit == none && w.distance[0] < from.distance[0] {
			w.pushedBy = other
		}
	}
}

func runLength(count int, goesOn bool) int {
	if goesOn {
		return count + 1
	}
	return 0
}

// crossed returns the first collider that the last step's path entered, or none.
func (w *walker) crossed(start *spot) int {
	r := &w.report
	if clear := start.distance[0] - overlapTolerance; len(r.Via) == 0 && clear > 0 && within(r.Start, w.position, clear) {
		return none // the step is too short to reach any
	}
	return trouble.Entered(r, w.entered)
}

// overlapping reports whether the body is in a collider by more than rounding.
func (w *walker) overlapping() bool { return w.depth(&w.spot) > overlapTolerance }

// ends reports whether whatever follows the last step, which found these faults, is only its
// consequence. A body that slides along a face could turn into the wall anywhere, but the flaw is where it began.
func (w *walker) ends(found faults) bool { return found.has(breach) || w.alongFace }

// trapped reports whether no key moves the body. If it took a stick to get here, a stick must not
// move it either, in any of 64 directions at four speeds.
func (w *walker) trapped() bool {
	moves := func(m move) bool { return w.solve(w.level.Player.Solver, w.position, m, &w.spare) != w.position }
	for key := range keyCount {
		if moves(w.press(key)) {
			return false
		}
	}
	for i := 0; w.usesStick && i < 4*64; i++ {
		if moves(moveOf(stickInputs[0][i%64*headings/64], w.slowed(4-i/64, 4))) {
			return false
		}
	}
	return true
}

// snagged reports whether the last step stalled where the swept solver would keep going. Under the
// swept solver itself, that is at a ledge between long tiles.
func (w *walker) snagged() bool {
	if !w.report.Stalled || w.hit != none {
		return false
	}
	if w.level.Player.Solver == physics.Swept {
		_, held := w.heldByLedge()
		return held
	}
	from := w.report.Start
	for range snagTicks {
		to := w.solve(physics.Swept, from, w.held, &w.spare)
		if w.spare.Freed && len(w.spare.Via) > 0 {
			from = w.spare.Via[0]
		}
		if 4*squaredDistance(from, to) < squaredDistance(w.report.Start, w.report.Predicted) {
			return false
		}
		from = to
	}
	return true
}

// shows reports whether f happened on the last step, which found these faults.
func (w *walker) shows(f fault, found faults) bool {
	switch f {
	case trap:
		return !found.has(breach) && w.nearest[0] != none && w.trapped()
	case snag:
		return w.snagged()
	}
	return found.has(f)
}

// size measures how bad f was on the last step. It is 0 for the faults that have no degrees.
func (w *walker) size(f fault) fixmath.Num {
	switch f {
	case spawn, sink:
		return w.depth(&w.spot)
	case jitter:
		return distanceBetween(w.before, w.position)
	}
	return 0
}

// minSkip is the fewest ticks that are worth skipping.
const minSkip = 8

// skipFreeTicks skips up to some ticks of a move, for as long as the body stays in the open and on the same
// side of the level's bounds. It returns how many. Each would have moved the body by the same shift.
func (w *walker) skipFreeTicks(m move, ticks int) (skipped int) {
	if w.skipWait > 0 {
		w.skipWait--
		return 0
	}
	for ticks-skipped >= minSkip && w.nearest[0] == none {
		ahead := min(ticks-skipped+1, 2*(skipped+minSkip)) // to look far among many colliders is costly
		room := w.freeDistance(w.position, min(fixmath.Num(ahead)*w.stepLength, w.edgeDistance(w.position)))
		count := min(int(room/(w.stepLength+w.stepLength/64+1))-1, ticks-skipped)
		if count < minSkip/2 {
			w.skipWait = minSkip
			break
		}
		shift := w.shift(m)
		w.position = w.position.Add(shift.Mul(fixmath.Num(count) * fixmath.One))
		w.before, w.held, w.jitterRun, w.singleRun, w.pushedBy = w.position.Sub(shift), m, 0, w.singleRun+count, none
		w.report.Contacts = w.report.Contacts[:0]
		w.ticks++
		skipped += count
	}
	return skipped
}

// edgeDistance returns how far p is from where a search would note that it has left the level.
func (t *model) edgeDistance(p fixmath.Vec) fixmath.Num {
	edge := t.bounds
	if !edge.Contains(p) {
		edge = t.area
	}
	return max(min(p.X-edge.X0, edge.X1-p.X, p.Z-edge.Z0, edge.Z1-p.Z), 0)
}
