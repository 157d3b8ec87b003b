package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// patience is how many rounds in a row may fail to leave fewer errors than ever. A change can bring
// further floor within reach, so the errors may rise before they fall.
const patience = 5

// failure is a problem that was not mended.
type failure struct {
	problem
	attempt
}

// rounds mends a whole level.
type rounds struct {
	*mender
	failures []failure
}

// mendAll mends the errors until a check finds none that can be, and then the warnings if it is asked to.
func (m *mender) mendAll() *Result {
	if len(m.heroes) == 0 {
		result := m.resultOf(m.start)
		result.Remaining = m.hopeless
		return result
	}
	for _, left := range m.hopeless {
		m.opts.Hopeless(left)
	}
	r, first := &rounds{mender: m}, m.checkAll(m.start)
	now := first
	for fewest, idle := now.errors(), 0; idle < patience; idle++ {
		next := r.pass(now, false)
		if next == now.draft {
			break
		}
		if now = m.checkAll(m.pruned(next)); now.errors() < fewest {
			fewest, idle = now.errors(), -1
		}
	}
	if m.opts.Warnings {
		now = r.mendWarnings(now)
	}
	result := m.resultOf(now.draft)
	result.Safe = m.hopeless == nil
	for i, hero := range m.heroes {
		result.Outcomes = append(result.Outcomes, m.outcome(hero, i, first, now))
		result.Safe = result.Safe && now.checks[i].Verdict == check.Safe && now.checks[i].WholeFloor
	}
	result.Proved = result.Safe && now.errors() == 0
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
		best = better(best, r.checkAll(next.redone(kept)))
	}
	return better(best, all)
}

// pass tries to mend each error and doubt of a state, or else each warning.
func (r *rounds) pass(s state, ofWarnings bool) *draft {
	due := slices.DeleteFunc(slices.Clone(s.problems), func(t problem) bool { return t.IsWarning() != ofWarnings })
	if len(due) == 0 {
		return s.draft
	}
	d, tell := s.draft, r.progress.stage(60)
	for i, t := range due {
		tell(int64(i), int64(len(due)))
		r.known, r.pending = s.problems, due[i+1:]
		if r.ctx.Err() != nil || r.failureAt(t) != nil || r.isGone(d, t, d.changes[len(s.changes):]) {
			continue
		}
		found := r.mend(d, t)
		if found.draft != nil {
			d = found.draft
		} else if r.ctx.Err() == nil {
			r.failures = append(r.failures, failure{t, found})
		}
	}
	return d
}

// isGone reports whether changes that were made for other problems have mended this one too.
func (r *rounds) isGone(d *draft, t problem, changes []Change) bool {
	near, touched := false, false
	for _, c := range changes {
		if c.Action == Drop {
			c.Collider = d.original.Colliders[c.Colliders[0]]
		}
		changed := solids{solidOf(c.Collider)}
		near, touched = near || c.Closes || changed.anyWithin(t.place, 6*r.largest), touched || d.touches(changed, t)
	}
	// The local check of a change has covered what it touches. It cannot detect escapes, but the next full check can.
	if !near || touched || t.Cause == check.Gap {
		return near
	}
	seen := r.checkLocally(d, t, nil, t.IsWarning() || t.Kind == check.Trap)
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

// state is a draft, and what a check of the whole level says of it for each hero that can be helped.
type state struct {
	*draft
	checks   []*check.Result
	problems []problem
}

// checkAll checks a draft for every hero.
func (m *mender) checkAll(d *draft) state {
	s := state{draft: d}
	tell := m.progress.stage(30)
	for i, hero := range m.heroes {
		level, opts := d.levelFor(hero), check.Options{Allow: m.opts.Allow, Spawn: m.opts.Spawn, Places: m.opts.Places, Memory: m.opts.Memory}
		opts.Progress = func(done, total int64) { tell(int64(i)*total+done, int64(len(m.heroes))*total) }
		if d == m.start {
			opts.Found = func(f check.Finding) {
				if f.Kind.IsError() && !Attempts(f) && m.isWanted(f) {
					m.opts.Hopeless(Remaining{Flaw: Flaw{hero, f.Kind, f.Cause, f.Position}, Reason: ByHand, Finding: &f})
				}
			}
		}
		result := check.Run(m.ctx, level, opts)
		unwanted := func(f check.Finding) bool { return !m.isWanted(f) }
		s.checks = append(s.checks, result.Judged(check.Terms{Accepts: unwanted, Doubts: m.opts.Doubts}))
		s.problems = append(s.problems, m.problemsOf(d, level.Player, hero, slices.DeleteFunc(result.Findings, unwanted), result.Doubts)...)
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

// changesNotBlamed returns the changes, less each new collider after the first few that a finding blames,
// and its twins.
func (s state) changesNotBlamed(first int) (kept []Change) {
	blamed := map[Flaw]bool{}
	for _, t := range s.problems {
		for i := 0; t.finding != nil && !t.needsUser() && i < len(t.finding.Colliders); i++ {
			if change := ^s.places[t.finding.Colliders[i]]; change >= 0 {
				blamed[s.changes[change].goal] = true
			}
		}
	}
	for i, c := range s.changes {
		if i < first || !blamed[c.goal] || c.Closes {
			kept = append(kept, c)
		}
	}
	return kept
}

// outcome sets a hero's last check beside its first.
func (m *mender) outcome(hero roster.Hero, index int, first, last state) Outcome {
	o := Outcome{Hero: hero, Before: first.checks[index], After: last.checks[index]}
	unchanged := check.NewReplayer(m.start.levelFor(hero), m.start.world)
	for _, f := range o.After.Findings {
		listed := slices.ContainsFunc(o.Before.Findings, func(old check.Finding) bool { return old.Kind == f.Kind && old.Cause == f.Cause })
		if !f.Kind.IsError() && !listed && unchanged.Reproduces(f) {
			o.Unnoticed++
		}
	}
	isSnag := func(t problem) bool { return t.Hero == hero && t.Kind == check.Snag }
	for _, old := range first.problems {
		same := func(t problem) bool { return isSnag(t) && t.place.distance(old.place) <= pastRadii*hero.Radius }
		if isSnag(old) && !slices.ContainsFunc(last.problems, same) && !old.stop.isPassed(last.draft) {
			o.HiddenSnags++
		}
	}
	return o
}

// pruned returns a draft without the new colliders that later ones have put out of every hero's reach.
func (m *mender) pruned(d *draft) *draft {
	for i := len(d.changes) - 2; i >= 0 && m.ctx.Err() == nil; i-- {
		c := d.changes[i]
		around := geom.Bounds(&c.Collider.Collider).Grown(patchRadii * m.largest)
		near := func(later Change) bool {
			return later.Action != Drop && around.Overlaps(geom.Bounds(&later.Collider.Collider))
		}
		if c.Action.Adds() && slices.ContainsFunc(d.changes[i+1:], near) && m.isHidden(d, solidOf(c.Collider)) {
			next := d.redone(slices.Delete(slices.Clone(d.changes), i, i+1))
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
	result.Remaining = slices.Clone(r.hopeless)
	for i, hero := range r.heroes {
		checked, flaw := s.checks[i], Flaw{Hero: hero}
		reason := slices.IndexFunc(checked.Doubts, func(d check.Doubt) bool { return d.Reason == check.StartsInCollider || d.Reason == check.TooLarge })
		finished := checked.WholeFloor && checked.Proved && !checked.OutOfBudget
		switch {
		case slices.ContainsFunc(checked.Findings, func(f check.Finding) bool { return f.Kind == check.Spawn }):
		case reason >= 0:
			result.Remaining = append(result.Remaining, Remaining{Flaw: flaw, Reason: InDoubt, Doubt: checked.Doubts[reason]})
		case !finished && !proved(checked) && checked.Errors() == 0 && len(checked.Places()) == 0:
			result.Remaining = append(result.Remaining, Remaining{Flaw: flaw, Reason: Unfinished})
		}
	}
	var offered []*Choice
	for _, t := range s.problems {
		if t.IsWarning() && !r.opts.Warnings {
			continue
		}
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
		}
		result.Remaining = append(result.Remaining, left)
	}
	rank := func(left Remaining) int {
		switch {
		case left.IsWarning():
			return 2
		case left.Reason == FlatWall || left.Reason == ByHand || left.Reason == InDoubt:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(result.Remaining, func(a, b Remaining) int { return rank(a) - rank(b) })
}
