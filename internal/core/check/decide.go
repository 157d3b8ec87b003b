package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/physics"
)

// risks holds the fault for each risk of a proof.
var risks = [...]fault{proof.Breach: breach, proof.Throw: throw, proof.Escape: escape}

// decide lets the proof and the search take turns, each looking closer than before: where the proof is in
// doubt, the search concentrates, and where that finds nothing, the proof is refined. It asks enough
// after each search whether to stop there.
func (c *checker) decide(enough func() bool) {
	s := c.search
	if s.overlaps {
		return
	}
	c.attempt = c.prover.Begin(c.ctx, s.speed)
	c.attempt.Refine(c.ctx, proof.Medium, nil)
	c.progress.begin(witnessing)
	if !c.opts.VerdictOnly && s.allowed.has(throw) { // they are counted, though they settle nothing
		s.explore()
		s.witnessThrows(c.attempt.Doubts())
	}
	if c.searchFirstDoubt(); enough() {
		return
	}
	if c.searchDoubts(firstEffort); enough() {
		return
	}
	effort := int64(deepEffort)
	for detail := proof.Fine; len(c.openDoubts()) > 0 && c.ctx.Err() == nil; detail++ {
		// A level that is breached is changed before long, so the costliest work would be wasted.
		if detail > proof.Fine && s.candidates.counts[breach] > 0 {
			return
		}
		if c.searchDoubts(effort); enough() || detail > proof.Finest {
			return
		}
		c.attempt.Refine(c.ctx, detail, c.isSettled)
		effort *= 2
	}
}

// isSettled reports whether a doubt needs no more work, since the search has its fault there, or that
// does not count.
func (c *checker) isSettled(d proof.Doubt) bool {
	s := c.search
	switch d.Risk {
	case proof.Escape:
		return s.allowed.has(escape) || s.candidates.counts[escape] > 0
	case proof.Throw:
		return s.allowed.has(throw) || !s.inScope(d.Place) || s.isPastEscape(d.Place) || s.hasThrow(d)
	}
	return slices.ContainsFunc(s.candidates.list, func(found candidate) bool {
		return found.fault == breach && (s.tooFast() || within(found.position, d.Place, 2*s.reach))
	})
}

func (c *checker) openDoubts() []proof.Doubt {
	return slices.DeleteFunc(c.attempt.Doubts(), c.isSettled)
}

// distinct returns the doubts that have no earlier one of their risk within the body's width.
func (t *model) distinct(doubts []proof.Doubt) (list []proof.Doubt) {
	for _, d := range doubts {
		if !slices.ContainsFunc(list, func(e proof.Doubt) bool { return e.Risk == d.Risk && within(e.Place, d.Place, 2*t.radius) }) {
			list = append(list, d)
		}
	}
	return list
}

// wellReached is how many nodes a place has round it once the search has arrived there.
const wellReached = 16

// searchFirstDoubt explores only as far as one doubt, and looks there. That is mostly enough for a verdict.
func (c *checker) searchFirstDoubt() {
	s, open, first := c.search, c.openDoubts(), -1
	s.exploreUntil(func() bool {
		first = slices.IndexFunc(open, func(d proof.Doubt) bool { return len(s.nodesNear(d.Place)) >= wellReached })
		return len(open) == 0 || first >= 0 || s.candidates.counts[escape] > 0
	})
	if first < 0 {
		return
	}
	if s.witnessThrows(open[first : first+1]); open[first].Risk == proof.Breach {
		s.searchJoints([]*joint{{colliders: [2]int{none, none}, entries: s.nodesNear(open[first].Place)}}, firstEffort)
	}
}

// searchDoubts looks for the fault of each doubt, with some ticks for each.
func (c *checker) searchDoubts(effort int64) {
	s := c.search
	if len(c.openDoubts()) == 0 {
		return
	}
	s.explore()
	s.witnessThrows(c.openDoubts())
	open := c.openDoubts()
	if slices.ContainsFunc(open, func(d proof.Doubt) bool { return d.Risk == proof.Breach }) {
		s.goOutside()
	}
	// Some floor is behind a gap that only a stick gets through.
	if slices.ContainsFunc(open, func(d proof.Doubt) bool { return d.Risk == proof.Escape || len(s.nodesNear(d.Place)) == 0 }) {
		s.searchNewJoints()
		s.witnessThrows(c.openDoubts())
	}
	var places []fixmath.Vec
	for _, d := range s.distinct(c.openDoubts()) {
		places = append(places, d.Place)
	}
	s.searchAround(places, effort)
}

// doubts lists all that keeps the level from being safe, but for the findings that a reporter has.
func (c *checker) doubts(reporter *reporter) (doubts []Doubt) {
	s, a := c.search, c.attempt
	if s.overlaps || a.Overlaps {
		return []Doubt{{Reason: StartsInCollider}}
	}
	for _, d := range s.distinct(c.openDoubts()) {
		doubts = append(doubts, Doubt{Reason: Unproved, Kind: kinds[risks[d.Risk]], Position: d.Place})
	}
	doubts = append(doubts, reporter.unconfirmed()...)
	add := func(applies bool, reason Reason) {
		if applies {
			doubts = append(doubts, Doubt{Reason: reason})
		}
	}
	unfinished, stopped := len(doubts) > 0 || !a.Complete(), c.ctx.Err() != nil
	add(unfinished && stopped, Stopped)
	add(unfinished && !stopped && (a.OutOfBudget || s.outOfBudget), OverBudget)
	add(!a.Complete() && !stopped && !a.OutOfBudget, TooLarge)
	add(!s.allowed.has(throw) && slices.ContainsFunc(a.Doubts(), func(d proof.Doubt) bool {
		return d.Risk == proof.Throw && s.isPastEscape(d.Place) && !s.hasThrow(d)
	}), PastEscape)
	return doubts
}

// isPastEscape reports whether the search gets to a place only by leaving the level, if at all.
func (s *search) isPastEscape(place fixmath.Vec) bool {
	return !s.allowed.has(escape) && s.candidates.counts[escape] > 0 && !slices.ContainsFunc(s.nodesNear(place), func(n *node) bool { return !n.escaped })
}

// hasThrow reports whether a candidate stands for a doubt's throws.
func (s *search) hasThrow(d proof.Doubt) bool {
	at := s.walkers[0].throwPlace(d.Place, d.Ticks[0].Input)
	return slices.ContainsFunc(s.candidates.list, func(found candidate) bool { return s.covers(found.place, at) })
}

// witnessNodes is from how many nodes the body is steered to each throw.
const witnessNodes = 6

// witnessThrows steers the body to the ticks that a proof has found to throw.
func (s *search) witnessThrows(doubts []proof.Doubt) {
	doubts = slices.DeleteFunc(slices.Clone(doubts), func(d proof.Doubt) bool { return d.Risk != proof.Throw })
	starts, results := make([][]*node, len(doubts)), make([]expansion, len(doubts))
	for i, d := range doubts {
		near := slices.DeleteFunc(s.nodesNear(d.Place), func(n *node) bool { return n.escaped })
		slices.SortStableFunc(near, func(a, b *node) int {
			return cmp.Compare(squaredDistance(a.position, d.Place), squaredDistance(b.position, d.Place))
		})
		starts[i] = near[:min(len(near), witnessNodes)]
	}
	s.inParallel(len(doubts), func(w *walker, i int) {
		sc := expander{search: s, w: w}
		w.ticks = 0
		for _, from := range starts[i] {
			if s.stopped() || slices.ContainsFunc(doubts[i].Ticks, func(tick proof.ThrowingTick) bool { return sc.steerToThrow(from, tick) }) {
				break
			}
		}
		results[i] = sc.expansion
		results[i].ticks = w.ticks
	})
	for i := 0; i < len(results) && s.merge(&results[i]) && !s.stopped(); i++ {
		if !s.hasThrow(doubts[i]) {
			s.landOnThrow(starts[i], doubts[i].Ticks)
		}
	}
}

// landOnThrow makes a candidate of a tick that throws where a skill from one of some nodes lands. A landing
// may leave the body deeper in a collider than walking does.
func (s *search) landOnThrow(starts []*node, ticks []proof.ThrowingTick) {
	if s.stage == nil {
		s.stage = physics.NewStage(s.world)
	}
	w := s.walkers[0]
	for _, tick := range ticks {
		if !slices.ContainsFunc(starts, func(n *node) bool {
			return n.position != tick.From && s.stage.Land(n.position, s.radius, tick.From) == tick.From
		}) {
			continue
		}
		from, last := &node{spot: w.locate(tick.From), usesStick: true, landed: true}, hold{moveOf(tick.Input, tick.Speed), 1}
		if w.resume(from); w.step(last.move).has(throw) {
			found := w.candidate(throw, from, last)
			found.size = -1 // so that any walk takes its place
			s.candidates.add(found)
			return
		}
	}
}

// approaches are the turns from a wall's normal at which the body is brought up to it, in headings. A
// step straight into two colliders that face the same way is undone.
var approaches = [...]int{80, -80, 200, -200, 360, -360, 0}

// steerToThrow takes the body from a node to the very position from which a tick throws, and makes that tick.
func (sc *expander) steerToThrow(from *node, tick proof.ThrowingTick) bool {
	s := sc.search
	throws := func(at *node) bool {
		if at != nil && at.position != tick.From {
			at = sc.steer(at, tick.Predicted)
		}
		if at == nil || at.position != tick.From {
			return false
		}
		sc.w.resume(at)
		sc.tick(at, hold{moveOf(tick.Input, tick.Speed), 1})
		return sc.w.report.Throws
	}
	if throws(from) {
		return true
	}
	runUp := min(2*distanceBetween(tick.Predicted, tick.From)+s.radius/8, s.stepLength-s.stepLength/64)
	for _, turn := range approaches {
		by := stickInputs[0][(headings+turn)%headings] // its x is the sine, and its z the cosine
		way := fixmath.Vec{X: tick.Input.X.Mul(by.Z) + tick.Input.Z.Mul(by.X), Z: tick.Input.Z.Mul(by.Z) - tick.Input.X.Mul(by.X)}
		if throws(sc.steer(from, tick.Predicted.Add(way.Mul(runUp)))) {
			return true
		}
	}
	return false
}

// steer heads straight for a position, and makes a last tick that predicts it exactly. It returns where
// that leads, or nil if the body does not get there.
func (sc *expander) steer(from *node, to fixmath.Vec) *node {
	s, w := sc.search, sc.w
	for range 6 {
		m, exact := s.aim(to.Sub(from.position))
		ticks := 1
		if !exact && within(from.position, to, 0) {
			return from
		} else if !exact {
			m = moveOf(scaled(to.Sub(from.position), fixmath.One), s.speed)
			if ticks = int(distanceBetween(from.position, to) / s.stepLength); ticks == 0 {
				m.speed, ticks = s.slowed(1, 4), 1
			}
		}
		w.resume(from)
		for held := 1; held <= ticks; held++ {
			if !sc.tick(from, hold{m, held}) {
				return nil
			}
		}
		if from = w.node(from, hold{m, ticks}); exact {
			return from
		}
	}
	return nil
}
