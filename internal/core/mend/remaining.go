package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
)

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
		case checked.Errors() == 0 && len(checked.Doubts) == 0:
			result.Remaining = append(result.Remaining, Remaining{Flaw: Flaw{Hero: hero}, Reason: Unfinished})
		}
	}
	var offered []*Choice
	for _, t := range s.troubles {
		left := t.remains(NoSmallChange)
		if f := r.failureAt(t); f != nil {
			left.Reason = f.reason
			if f.choice != nil && !slices.Contains(offered, f.choice) {
				offered, result.Choices = append(offered, f.choice), append(result.Choices, *f.choice)
			}
		} else if t.byHand() {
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
