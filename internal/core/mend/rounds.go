package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// maxRounds bounds how often the errors that a check finds are mended, and the level checked again.
const maxRounds = 6

// failure is a problem that was not mended.
type failure struct {
	problem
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
	first := m.checkAll(m.start)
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
		now = r.checkAll(r.pruned(next))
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
	best, all := before, r.checkAll(next)
	// A new collider that has a warning of its own stays only if the level is better with it.
	if kept := all.changesNotBlamed(len(before.changes)); len(before.changes) < len(kept) && len(kept) < len(next.changes) {
		best = better(best, r.checkAll(newDraft(next.original, next.boxesFirst, kept)))
	}
	return better(best, all)
}

// pass tries to mend each error and doubt of a state, or else each warning.
func (r *rounds) pass(s state, ofWarnings bool) *draft {
	d := s.draft
	for i, t := range s.problems {
		if ofWarnings && r.isFull(d) {
			r.postponed = true
			break
		}
		r.pending = s.problems[i+1:]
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
func (r *rounds) isFull(d *draft) bool {
	return len(d.changes) >= enoughChanges && !r.effort.fullWarnings
}

// isGone reports whether changes that were made for other problems have mended this one too.
func (r *rounds) isGone(d *draft, t problem, changes []Change) bool {
	near := func(c Change) bool {
		if c.Action == Drop {
			c.Collider = d.original.Colliders[c.Colliders[0]]
		}
		return c.Closes || solidOf(c.Collider).distance(t.place) < 6*r.largest
	}
	if !slices.ContainsFunc(changes, near) {
		return false
	}
	if t.Cause == check.Gap { // the local check cannot detect escapes, but the next full check can
		return true
	}
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Action != Drop && t.isHiddenBy(solidOf(c.Collider)) }) {
		return true // the local check of that change covered this place
	}
	seen := r.checkLocally(d, t, nil)
	return seen.clean && (!t.IsWarning() || seen.warnings == 0)
}

// failureAt returns an earlier failure that stands for t, or nil. One choice settles a whole passage.
func (r *rounds) failureAt(t problem) *failure {
	for i, f := range r.failures {
		distance := f.place.distance(t.place)
		same := f.Hero == t.Hero && f.Kind == t.Kind && f.needsUser() == t.needsUser() && distance <= t.Hero.Radius
		if same || !t.needsUser() && f.choice != nil && f.choice.settles(t) {
			return &r.failures[i]
		}
	}
	return nil
}

// settles reports whether t lies in the passage of a choice.
func (c *Choice) settles(t problem) bool {
	return pointOf(c.At).distance(t.place) <= 2*t.Hero.Radius || slices.ContainsFunc(c.Close.Changes, func(change Change) bool {
		return change.Action.Adds() && solidOf(change.Collider).distance(t.place) <= 2*t.Hero.Radius
	})
}

// state is a draft, and what a check of the whole level says of it for each hero.
type state struct {
	*draft
	checks   []*check.Result
	problems []problem // of the heroes that can be helped
}

// checkAll checks a draft for every hero.
func (m *mender) checkAll(d *draft) state {
	s := state{draft: d}
	for _, hero := range m.opts.Heroes {
		level := d.levelFor(hero)
		result := check.Run(m.ctx, level, check.Options{Allow: m.opts.Allow})
		result = result.Judged(check.Terms{Accepts: func(f check.Finding) bool { return !m.isWanted(f) }})
		s.checks = append(s.checks, result)
		if slices.Contains(m.heroes, hero) {
			s.problems = append(s.problems, m.problemsOf(d, level, hero, check.LocalResult{Findings: result.Findings, Doubts: result.Places()})...)
		}
		m.progress.advance()
	}
	for _, hero := range m.heroes {
		unknown := func(p point) bool {
			return !slices.ContainsFunc(s.problems, func(t problem) bool {
				return t.Hero == hero && t.Kind == check.Throw && t.place.distance(p) < hero.Radius
			})
		}
		s.problems = append(s.problems, m.seamThrows(d, hero, d.bounds(), unknown)...)
	}
	return s
}

func proved(r *check.Result) bool { return r.Verdict == check.Safe && r.WholeFloor && r.Errors() == 0 }

func warnings(r *check.Result) int { return len(r.Findings) - r.Errors() }

// errors counts the problems that keep a level from being proved.
func (s state) errors() (count int) {
	for _, t := range s.problems {
		if !t.IsWarning() {
			count++
		}
	}
	return count
}

// better returns next if it has fewer warnings than old, and is worse in nothing for any hero.
func better(old, next state) state {
	fewer := false
	for i, r := range next.checks {
		was := old.checks[i]
		if r.Cancelled || proved(was) && !proved(r) || warnings(r) > warnings(was) {
			return old
		}
		fewer = fewer || warnings(r) < warnings(was)
	}
	if !fewer || next.errors() > old.errors() {
		return old
	}
	return next
}

// changesNotBlamed returns the changes, less each new collider after the first few that a finding blames.
func (s state) changesNotBlamed(first int) (kept []Change) {
	blamed := map[int]bool{}
	for _, t := range s.problems {
		for i := 0; t.finding != nil && !t.needsUser() && i < len(t.finding.Colliders); i++ {
			blamed[^s.places[t.finding.Colliders[i]]] = true
		}
	}
	for i, c := range s.changes {
		if i < first || !blamed[i] || c.Closes {
			kept = append(kept, c)
		}
	}
	return kept
}

// outcome sets a hero's last check beside its first.
func (m *mender) outcome(hero roster.Hero, before, after *check.Result) Outcome {
	o := Outcome{Hero: hero, Before: before, After: after}
	unchanged := check.NewReplayer(m.start.levelFor(hero), m.start.world)
	for _, f := range after.Findings {
		listed := slices.ContainsFunc(before.Findings, func(old check.Finding) bool { return old.Kind == f.Kind && old.Cause == f.Cause })
		if !f.Kind.IsError() && !listed && unchanged.Reproduces(f) {
			o.Unnoticed++
		}
	}
	return o
}

// pruned returns a draft without the new colliders that later ones have put out of every hero's reach.
func (m *mender) pruned(d *draft) *draft {
	for i := len(d.changes) - 2; i >= 0 && m.ctx.Err() == nil; i-- {
		if c := d.changes[i]; c.Action.Adds() && m.isHidden(d, solidOf(c.Collider)) {
			next := newDraft(d.original, d.boxesFirst, slices.Delete(slices.Clone(d.changes), i, i+1))
			next.floors = d.floors
			d = next
		}
	}
	return d
}

// isHidden reports whether every floor would be the same without a solid.
func (m *mender) isHidden(d *draft, s *solid) bool {
	for _, hero := range m.distinctRadii(m.opts.Heroes[0]) {
		with := newPatch(d, hero.Radius, s.shape.Bounds().Grown(patchRadii*hero.Radius), d.floorOf(m.ctx, hero))
		if !slices.Equal(with.live, with.after(solids{s}, nil).live) {
			return false
		}
	}
	return true
}

// listRemaining fills in what is left in the last state, and why.
func (r *rounds) listRemaining(s state, result *Result) {
	var warnings []Remaining
	for i, hero := range r.opts.Heroes {
		switch checked := s.checks[i]; {
		case proved(checked):
		case !slices.Contains(r.heroes, hero):
			result.Remaining = append(result.Remaining, r.flatWall(hero))
		case checked.Overlaps && !slices.ContainsFunc(checked.Findings, func(f check.Finding) bool { return f.Kind == check.Spawn }):
			result.Remaining = append(result.Remaining, Remaining{Flaw: Flaw{hero, check.Spawn, check.Overlap, s.level.Player.Position}, Reason: ByHand})
		case checked.Errors() == 0 && len(checked.Places()) == 0:
			result.Remaining = append(result.Remaining, Remaining{Flaw: Flaw{Hero: hero}, Reason: Unfinished})
		}
	}
	var offered []*Choice
	for _, t := range s.problems {
		left := t.remaining(NoSmallChange)
		if f := r.failureAt(t); f != nil {
			left.Reason = f.reason
			if f.choice != nil && !slices.Contains(offered, f.choice) {
				offered, result.Choices = append(offered, f.choice), append(result.Choices, *f.choice)
			}
		} else if t.needsUser() {
			left.Reason = ByHand
		} else if r.ctx.Err() != nil {
			left.Reason = Unfinished
		} else if r.postponed && t.IsWarning() {
			left.Reason = Postponed
		}
		if t.IsWarning() {
			warnings = append(warnings, left)
		} else {
			result.Remaining = append(result.Remaining, left)
		}
	}
	result.Remaining = append(result.Remaining, warnings...)
}
