package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Tolerances, in raw units.
const (
	touching   = 2 // an overlap of up to 0.002 is rounding
	shakeMove  = 2 // a shake moves the body more than 0.002,
	shakeBack  = 1 // and to within 0.001 of where it was two ticks before,
	shakeTicks = 4 // for this many ticks running
)

// snagTicks is how long the swept solver must keep half its speed for a stall to be a snag. With
// one tick, every inner corner would count: the classic solver stops up to a stride short of it.
const snagTicks = 4

// walker steps a body and judges each tick. It alone says what each fault is, for the search and
// for the replays. Each goroutine needs its own.
type walker struct {
	surveyor
	trail
	report physics.Report // of the last step
	hit    int            // the collider that the last step entered, or none
	spare  physics.Report // for ticks that are only tried
	ticks  int64          // every call of the solver
}

// trail is all that a walker remembers. To go back, keep a copy.
type trail struct {
	spot
	before    fixmath.Vec // the position one tick earlier
	held      move        // on the last tick
	shakes    int         // for how many ticks running the body has shaken
	alone     int         // for how many ticks running it has met at most one collider
	shover    int         // the collider that last pushed it deeper into another, or none once it is out
	glides    bool        // it is on its way along a box, too near for a normal, and far from any other
	coastWait int         // the ticks until it is worth trying to coast again

	steered, escaped bool // as for a node
}

func newWalker(t *terrain) *walker {
	w := &walker{surveyor: surveyor{terrain: t}}
	w.jump(t.level.Player.Position)
	return w
}

// jump puts the body at p, with no past.
func (w *walker) jump(p fixmath.Vec) { w.trail = trail{spot: w.survey(p), shover: none} }

// resume puts the body at a node, with no past.
func (w *walker) resume(n *node) {
	w.trail = trail{spot: n.spot, shover: none, steered: n.steered, escaped: n.escaped}
}

// node returns the body's position as a node, to which a hold led from another.
func (w *walker) node(from *node, held hold) *node {
	return &node{w.spot, from, held, from.age + held.ticks, w.steered, w.escaped}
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
		w.spot = w.survey(to)
		w.hit = w.crossed(&from)
	}
	w.remember(&from, m)

	if w.report.Throws {
		found.add(throw)
	}
	if w.hit != none {
		found.add(breach)
		return found
	}
	if !w.bounds.Contains(to) {
		found.add(escape)
	}
	// A body that only stays deep, or is on its way out, has nothing new to show.
	if 4*w.depth(&w.spot) > w.radius && (w.distance[0] < from.distance[0] || w.nearest[0] != from.nearest[0]) {
		found.add(sink)
	}
	if w.shakes >= shakeTicks {
		found.add(jitter)
	}
	return found
}

// remember brings the trail up to date after a step from a spot.
func (w *walker) remember(from *spot, m move) {
	r := &w.report
	w.shakes = streak(w.shakes, m == w.held && !within(from.position, w.position, shakeMove) && within(w.before, w.position, shakeBack))
	w.alone = streak(w.alone, len(r.Contacts) <= 1 && w.nearest[0] == from.nearest[0])
	w.before, w.held, w.steered = from.position, m, w.steered || !w.isKey(m)
	w.glides = w.depth(from) > touching && max(from.distance[0], w.distance[0]) < blind && w.nearest[1] == none
	if w.depth(from) <= w.radius/16 {
		w.shover = none
	}
	for i := range r.Contacts {
		if other := r.Contacts[i].Collider; other != w.nearest[0] && w.hit == none && w.distance[0] < from.distance[0] {
			w.shover = other
		}
	}
}

func streak(count int, goesOn bool) int {
	if goesOn {
		return count + 1
	}
	return 0
}

// crossed returns the first collider that the last step's path entered, or none.
func (w *walker) crossed(start *spot) int {
	from, via := w.report.Start, w.report.Via
	if clear := start.distance[0] - touching; len(via) == 0 && clear > 0 && within(from, w.position, clear) {
		return none
	}
	if w.report.Freed && len(via) > 0 { // the first hop is a lift, not a walk
		from, via = via[0], via[1:]
	}
	for _, to := range via {
		if hit := w.entered(from, to); hit != none {
			return hit
		}
		from = to
	}
	return w.entered(from, w.position)
}
