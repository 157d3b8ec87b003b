package session

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

// Walk walks the selected unit on from the tick on show. In the past that starts a new branch.
type Walk struct{ Script replay.Script }

func (c Walk) run(s *Session) error {
	return s.act(func() error { return s.timeline.Play(c.Script) })
}

// act does what adds the user's own ticks, and tells of the branch that this may have started.
func (s *Session) act(add func() error) error {
	s.logs.aim = nil
	branches, before := s.timeline.WouldBranch(), s.timeline.BranchID()
	err := add()
	if branches && s.timeline.BranchID() != before {
		s.notify(Notice{Kind: Branched})
	}
	return err
}

// Step returns the command that walks one tick.
func Step(input fixmath.Vec) Walk { return Walk{replay.Script{{Input: input, Ticks: 1}}} }

// Teleport returns the command that moves the body, as a tick without input.
func Teleport(to fixmath.Vec) Walk {
	return Walk{replay.Script{{Change: replay.Change{Start: &to}, Ticks: 1}}}
}

// Tune changes the body's radius, speed, dt or solver from the next tick on. The level stays as it is.
// The body gets a row among the heroes.
type Tune struct{ Change replay.Change }

func (c Tune) run(s *Session) error {
	if err := s.timeline.Tune(c.Change); err != nil {
		return err
	}
	body := s.timeline.Body()
	if c.Change.Solver != nil {
		s.checks.solver = body.Solver
	}
	if cmp.Or(c.Change.Radius, c.Change.Speed, c.Change.DT) != nil {
		s.checks.tuning = new(timeline.Tuning(s.Level().Player, body))
		s.listHeroes()
		s.checks.pickBody(body)
	}
	return nil
}

// Seek shows the tick nearest to Tick, which counts from 0 for the start.
type Seek struct{ Tick int }

func (c Seek) run(s *Session) error {
	s.logs.aim = nil
	s.timeline.Seek(c.Tick)
	return nil
}

// Reset starts an empty branch at the spawn point. The body stays as it was tuned. While the log of a
// match is open, it goes back to the start of that log.
type Reset struct{}

func (Reset) run(s *Session) error {
	if s.timeline.HasLog() {
		s.timeline.BackToLog()
		s.timeline.Seek(1)
		return nil
	}
	s.timeline.Reset(timeline.Tuning(s.Level().Player, s.timeline.Body()))
	return nil
}

// BringBack swaps the present branch for one that was left.
type BringBack struct{ Branch int }

func (c BringBack) run(s *Session) error {
	if 0 <= c.Branch && c.Branch < len(s.timeline.Branches()) {
		s.timeline.BringBack(c.Branch)
	}
	return nil
}

// CompareSolvers shows the other solver as a ghost, or ends that.
type CompareSolvers struct{ On bool }

func (c CompareSolvers) run(s *Session) error {
	if c.On && s.timeline.Match() != nil {
		return text.Msg("The two solvers can be compared on a walk, but not on a match.")
	}
	s.timeline.CompareSolvers(c.On)
	return nil
}

// DismissGhost ends the comparison on show, unless it is with the results of the opened file.
type DismissGhost struct{}

func (DismissGhost) run(s *Session) error {
	line := s.timeline
	hidden := line.HasGhost(timeline.OtherSolver) || line.HasGhost(timeline.Earlier) || line.HasLog() && !line.ShowsLog()
	line.DismissGhost()
	if !hidden { // the second log was the ghost on show
		s.logs.closeSecond()
	}
	return nil
}
