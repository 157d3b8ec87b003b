package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
)

// maxRounds bounds how often the errors that a check finds are mended, and the level checked again.
const maxRounds = 6

// failure is a trouble that was not mended.
type failure struct {
	trouble
	attempt
}

// rounds mends a whole level.
type rounds struct {
	*mender
	failures  []failure
	postponed bool // some warnings were not tried
}

// mendAll mends a whole level. If that falls short, it tries once more with greater effort.
func (m *mender) mendAll() *Result {
	first := m.examine(m.start)
	result := (&rounds{mender: m}).run(first)
	if shortfall(result) == 0 || m.ctx.Err() != nil {
		return result
	}
	m.effort = thorough
	if again := (&rounds{mender: m}).run(first); m.ctx.Err() == nil && shortfall(again) < shortfall(result) {
		return again
	}
	return result
}

// shortfall measures what a greater effort might gain: errors that no change was found for, and far
// less, warnings beyond those that there were.
func shortfall(r *Result) (sum int) {
	for _, left := range r.Remaining {
		if left.Reason == NoSmallChange && !left.IsWarning() {
			sum += check.MaxFindings
		}
	}
	for _, o := range r.Outcomes {
		before, after := o.Warnings()
		sum += max(after-before, 0)
	}
	return sum
}

// run mends the errors until a check finds none that can be, and then the warnings.
func (r *rounds) run(first state) *Result {
	now := first
	for range maxRounds {
		next := r.pass(now, false)
		if next == now.draft {
			break
		}
		now = r.examine(r.pruned(next))
	}
	now = r.mendWarnings(now)
	result := r.resultOf(now.draft)
	result.Proved = now.errors() == 0
	for i, hero := range r.opts.Heroes {
		result.Outcomes = append(result.Outcomes, r.outcome(hero, first.checks[i], now.checks[i]))
		result.Proved = result.Proved && proved(now.checks[i])
	}
	r.listRemaining(now, result)
	return result
}

// mendWarnings keeps the changes for warnings only if a check of the whole level bears them out.
func (r *rounds) mendWarnings(before state) state {
	next := r.pass(before, true)
	if next == before.draft {
		return before
	}
	best, all := before, r.examine(next)
	// A new collider that has a warning of its own stays only if the level is better with it.
	if kept := all.withoutBlamed(len(before.changes)); len(before.changes) < len(kept) && len(kept) < len(next.changes) {
		best = better(best, r.examine(newDraft(next.original, next.boxesFirst, kept)))
	}
	return better(best, all)
}

// pass tries to mend each error and doubt of a state, or else each warning.
func (r *rounds) pass(s state, ofWarnings bool) *draft {
	d := s.draft
	for i, t := range s.troubles {
		if ofWarnings && r.isFull(d) {
			r.postponed = true
			break
		}
		r.waiting = s.troubles[i+1:]
		if t.IsWarning() != ofWarnings || r.ctx.Err() != nil || r.failureAt(t) != nil || r.isGone(d, t, d.changes[len(s.changes):]) {
			continue
		}
		found := r.mend(d, t)
		if found.draft != nil {
			d = found.draft
		} else if r.ctx.Err() == nil {
			r.failures = append(r.failures, failure{t, found})
		}
		r.progress.advance()
	}
	return d
}

// enoughChanges is the number of changes from which no further one is made for a warning, so that a mend
// stays easy to review. Another mend goes on from there.
const enoughChanges = 12

// isFull reports whether a draft has no room for another warning. A second try, which is out to make
// the warnings fewer, always has.
func (r *rounds) isFull(d *draft) bool { return len(d.changes) >= enoughChanges && !r.effort.generous }

// isGone reports whether changes that were made for other troubles have mended this one too.
func (r *rounds) isGone(d *draft, t trouble, changes []Change) bool {
	near := func(c Change) bool {
		if c.Action == Drop {
			c.Collider = d.original.Colliders[c.Colliders[0]]
		}
		return c.Closes || solidOf(c.Collider).distance(t.place) < 6*r.largest
	}
	if !slices.ContainsFunc(changes, near) {
		return false
	}
	if t.Cause == check.Gap { // a look does not see an escape, but the next check does
		return true
	}
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Action != Drop && t.isHiddenBy(solidOf(c.Collider)) }) {
		return true // the look at that change took this place in
	}
	seen := r.look(d, t, nil)
	return seen.sound && (!t.IsWarning() || seen.warnings == 0)
}

// failureAt returns an earlier failure that stands for t, or nil. One choice settles a whole passage.
func (r *rounds) failureAt(t trouble) *failure {
	for i, f := range r.failures {
		distance := f.place.distance(t.place)
		same := f.Hero == t.Hero && f.Kind == t.Kind && f.byHand() == t.byHand() && distance <= t.Hero.Radius
		if same || !t.byHand() && f.choice != nil && f.choice.settles(t) {
			return &r.failures[i]
		}
	}
	return nil
}

// settles reports whether t lies in the passage of a choice.
func (c *Choice) settles(t trouble) bool {
	return pointOf(c.At).distance(t.place) <= 2*t.Hero.Radius || slices.ContainsFunc(c.Close.Changes, func(change Change) bool {
		return change.Action.Adds() && solidOf(change.Collider).distance(t.place) <= 2*t.Hero.Radius
	})
}
