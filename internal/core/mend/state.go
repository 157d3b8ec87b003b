package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// state is a draft, and what a check of the whole level says of it for each hero.
type state struct {
	*draft
	checks   []*check.Result
	troubles []trouble // of the heroes that can be helped
}

// examine checks a draft for every hero.
func (m *mender) examine(d *draft) state {
	s := state{draft: d}
	for _, hero := range m.opts.Heroes {
		level := d.levelFor(hero)
		result := check.Run(m.ctx, level, check.Options{Allow: m.opts.Allow})
		result.Findings = slices.DeleteFunc(result.Findings, func(f check.Finding) bool { return !m.matters(f) })
		s.checks = append(s.checks, result)
		if slices.Contains(m.heroes, hero) {
			s.troubles = append(s.troubles, m.troublesOf(d, level, hero, check.Sight{Findings: result.Findings, Doubts: result.Doubts})...)
		}
		m.progress.advance()
	}
	for _, hero := range m.heroes {
		unknown := func(p point) bool {
			return !slices.ContainsFunc(s.troubles, func(t trouble) bool {
				return t.Hero == hero && t.Kind == check.Throw && t.place.distance(p) < hero.Radius
			})
		}
		s.troubles = append(s.troubles, m.seamThrows(d, hero, d.bounds(), unknown)...)
	}
	return s
}

func proved(r *check.Result) bool { return r.Verdict == check.Safe && r.WholeFloor && r.Errors() == 0 }

func warnings(r *check.Result) int { return len(r.Findings) - r.Errors() }

// errors counts the troubles that keep a level from being proved.
func (s state) errors() (count int) {
	for _, t := range s.troubles {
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

// withoutBlamed returns the changes, less each new collider after the first few that a finding blames.
func (s state) withoutBlamed(first int) (kept []Change) {
	blamed := map[int]bool{}
	for _, t := range s.troubles {
		for i := 0; t.finding != nil && !t.byHand() && i < len(t.finding.Colliders); i++ {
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
