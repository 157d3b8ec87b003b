package session

import (
	"cmp"
	"context"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

// Walk walks the selected unit on from the tick on show. In the past that starts a new branch.
func (s Player) Walk(script replay.Script) error {
	return s.act(func() error { return s.timeline.Play(script) })
}

// act does what adds the user's own ticks, and tells of the branch that this may have started.
func (s Player) act(add func() error) error {
	s.logs.target = nil
	branches, before := s.timeline.WouldBranch(), s.timeline.BranchID()
	err := add()
	if branches && s.timeline.BranchID() != before {
		s.notify(Notice{Kind: Branched})
	}
	return err
}

// Step walks one tick.
func (s Player) Step(input fixmath.Vec) error { return s.Walk(replay.Script{{Input: input, Ticks: 1}}) }

// Teleport moves the body, as a tick without input.
func (s Player) Teleport(to fixmath.Vec) error {
	return s.Walk(replay.Script{{Change: replay.Change{Start: &to}, Ticks: 1}})
}

// Tune changes the body's radius, speed, dt or solver from the next tick on. The level stays as it is.
// The body gets a row among the heroes.
func (s Player) Tune(change replay.Change) error {
	if err := s.timeline.Tune(change); err != nil {
		return err
	}
	body := s.timeline.Body()
	if change.Solver != nil {
		s.checks.solver = body.Solver
	}
	if cmp.Or(change.Radius, change.Speed, change.DT) != nil {
		s.checks.tuning = new(timeline.Tuning(s.Level().Player, body))
		s.listHeroes()
		s.checks.pickBody(body)
	}
	return nil
}

// Seek shows the tick nearest to t, which counts from 0 for the start.
func (s Player) Seek(t int) {
	s.logs.target = nil
	s.timeline.Seek(t)
}

// Reset starts an empty branch at the spawn point. The body stays as it was tuned. While the log of a
// match is open, it goes back to the start of that log.
func (s Player) Reset() {
	if s.timeline.HasLog() {
		s.timeline.BackToLog()
		s.timeline.Seek(1)
		return
	}
	s.timeline.Reset(timeline.Tuning(s.Level().Player, s.timeline.Body()))
}

// BringBack swaps the present branch for one that was left.
func (s Player) BringBack(branch int) {
	if 0 <= branch && branch < len(s.timeline.Branches()) {
		s.timeline.BringBack(branch)
	}
}

// CompareSolvers shows the other solver as a ghost, or ends that.
func (s Player) CompareSolvers(on bool) error {
	if on && s.timeline.Match() != nil {
		return text.Msg("The two solvers can be compared on a walk, but not on a match.")
	}
	s.timeline.CompareSolvers(on)
	return nil
}

// DismissGhost ends the comparison on show, unless it is with the results of the opened file.
func (s Player) DismissGhost() {
	line := s.timeline
	hidden := line.HasGhost(timeline.OtherSolver) || line.HasGhost(timeline.Earlier) || line.HasLog() && !line.ShowsLog()
	line.DismissGhost()
	if !hidden { // the second log was the ghost on show
		s.logs.closeSecond()
	}
}

// quickTicks is how many ticks are played at once. They take some 3 ms, and the picture never lags.
const quickTicks = 2048

// wantWalk brings the timeline up to date, in the background unless that is quick.
func (s Player) wantWalk() {
	l := &s.logs
	if s.timeline.Backlog() <= quickTicks {
		l.errand = nil
		s.fail(s.timeline.CatchUp())
		return
	}
	if !s.jobs.has(l.errand) || !s.timeline.Wants(l.errand) {
		l.errand = s.timeline.Errand()
	}
	errand := l.errand
	if j := s.jobs.want(errand); j != nil {
		j.run(func(ctx context.Context) func() {
			errand.Run(ctx)
			return func() { s.fail(s.timeline.Finish(errand)) }
		})
	}
}
