package session

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

// Chosen is the finding that the user is looking at. It outlasts the list that it came from.
type Chosen struct {
	check.Finding
	Trial Trial // in which it was found
	// Number is its place in the picked hero's list, from 1. It is 0 once a check has not found it again.
	Number int
	// Tick is the one on which it happens, on the branch that plays it.
	Tick   int
	branch int
}

// Chosen returns the finding that the user is looking at, or nil.
func (c *Checks) Chosen() *Chosen { return c.chosen }

// PlaysChosen reports whether the present branch has the chosen finding's keys.
func (v *View) PlaysChosen() bool {
	return v.checks.chosen != nil && v.checks.chosen.branch == v.timeline.BranchID()
}

// findAgain looks in a newer list for the nearest finding of the same kind, within two units.
func (c *Chosen) findAgain(outcome *Outcome) {
	at, nearest := c.Position, 2*fixmath.One
	c.Number = 0
	for i, f := range outcome.Findings {
		if d := max((f.Position.X - at.X).Abs(), (f.Position.Z - at.Z).Abs()); f.Kind == c.Kind && d < nearest {
			c.Finding, c.Trial, c.Number, nearest = f, outcome.Trial, i+1, d
		}
	}
}

// PlayFinding chooses one of the picked hero's findings by its number, and puts its keys on the
// timeline as a new branch. With 0 it plays the chosen one again.
type PlayFinding struct{ Number int }

func (c PlayFinding) run(s *Session) error {
	hero := s.checks.Picked()
	if outcome := hero.Outcome; outcome != nil && 0 < c.Number && c.Number <= len(outcome.Findings) {
		s.checks.chosen = &Chosen{Finding: outcome.Findings[c.Number-1], Trial: outcome.Trial, Number: c.Number}
	}
	chosen := s.checks.chosen
	if chosen == nil {
		return nil
	}
	s.timeline.CompareSolvers(false)
	s.timeline.Reset(timeline.Tuning(s.Level().Player, chosen.Trial.Player))
	err := s.timeline.Play(chosen.Input)
	if chosen.Trial.Stage != s.timeline.Stage() {
		s.timeline.CompareWithEarlier(chosen.Trial.Stage)
	}
	chosen.Tick, chosen.branch = s.timeline.Len(), s.timeline.BranchID()
	// A script may end slowed down, and the user walks on as the hero.
	return cmp.Or(err, s.timeline.Tune(replay.Change{Speed: &chosen.Trial.Player.Speed}))
}

// LeaveFinding makes no finding the chosen one.
type LeaveFinding struct{}

func (LeaveFinding) run(s *Session) error {
	s.checks.chosen = nil
	return nil
}
