package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

// Walk walks the selected unit on from the tick on show. In the past that starts a new branch.
func (s Player) Walk(script replay.Script) error {
	return s.act(func() error { return s.timeline.Walk(script) })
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

// Reset starts an empty branch at the spawn point. The body stays as it was tuned. In a log, it goes back
// to the start of that log.
func (s Player) Reset() {
	if s.timeline.InLog() {
		s.timeline.BackToLog()
		s.timeline.Seek(0)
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
	switch {
	case !on:
		s.timeline.Dismiss(timeline.OtherSolver)
	case s.timeline.ShowsLog() && s.timeline.Recording().Scale() != 0:
		return text.Msg("This game has its own solver. Walk one of its units to try ours.")
	default:
		s.timeline.CompareSolvers()
	}
	return nil
}

// DismissGhost ends the comparison on show, unless it is with the opened log.
func (s Player) DismissGhost() {
	if kind := s.timeline.GhostKind(); kind == timeline.SecondLog {
		s.logs.closeSecond()
	} else {
		s.timeline.Dismiss(kind)
	}
}

// quickLines is how many lines are played at once. They take some 3 ms, and the picture never lags.
const quickLines = 3000

// wantRecording brings the timeline up to date with its lines and the level, in the background unless that is quick.
func (s Player) wantRecording() {
	if !s.timeline.Lags() {
		return
	}
	work := s.timeline.Work()
	if !s.jobs.has(work.Key) && work.Within(quickLines) {
		s.playNow(work)
	} else if j := s.jobs.want(work.Key); j != nil {
		j.run(func(ctx context.Context) func() {
			work.Run(ctx)
			return func() { s.fail(s.timeline.Take(work)) }
		})
	}
}

func (s Player) playNow(work *timeline.Work) {
	work.Run(context.Background())
	s.fail(s.timeline.Take(work))
}

// SelectUnit makes a unit the one that the lens and the inspector are about.
func (s Player) SelectUnit(name string) { s.timeline.Select(name) }

// Switch turns colliders off or on from the next tick. That is part of the walk, and the level stays as it is.
func (s Player) Switch(colliders []int, active bool) error {
	if len(colliders) == 0 {
		return nil
	}
	return s.act(func() error { return s.timeline.Switch(colliders, active) })
}

// RunOn adds a tick to a branch that has taken over from a log, in which the user walks no unit.
func (s Player) RunOn() error { return s.timeline.RunOn() }

// Hold keeps the tick on show when the log grows.
func (s Player) Hold() { s.timeline.Hold() }

// Now shows the last tick, and stays there as the log grows. While a log is live, it leaves any branch for it.
func (s Player) Now() {
	s.logs.target = nil
	if s.logs.first != nil && s.logs.first.Progress == Live {
		s.timeline.FollowLog()
	} else {
		s.timeline.Seek(s.timeline.Len())
	}
}

// BackToLog leaves any branch for the opened log, at the tick where that was left.
func (s Player) BackToLog() { s.timeline.BackToLog() }

// target is a tick and a unit to show. Either may be missing.
type target struct {
	tick *int64
	unit string
}

// GoTo shows the tick of a number, and selects a unit. For a log that is still being read, that happens
// when it has been. Without a tick, it shows the first divergence from a second log, from the opened one
// or from the solver, or else the end.
func (s Player) GoTo(tick *int64, unit string) error {
	s.logs.target = &target{tick, unit}
	return s.logs.reachTarget()
}

// reachTarget shows the target, if there is one and the logs have been read.
func (l *logs) reachTarget() error {
	line := l.session.timeline
	_, compared := line.Logs()
	if l.target == nil || l.loading() || line.Lags() || compared && !l.comparison.whole || l.first != nil && l.first.Progress == Waiting {
		return nil
	}
	to, recording := *l.target, line.Recording()
	l.target = nil
	t, unit, diverges := l.session.FirstDivergence()
	if l.first != nil && l.first.Repeat != nil { // it accounts for a difference from others on that tick
		if at, _ := recording.TickOf(l.first.Repeat.Tick); !diverges || at <= t {
			t, unit, diverges = at, l.first.Repeat.Unit, true
		}
	}
	if to.tick != nil {
		var spans bool
		if t, spans = recording.TickOf(*to.tick); !spans {
			return text.Msg("there is no tick {1}: the walk runs from {2} (its start) to {3}", *to.tick, recording.Number(0), recording.Number(line.Len()))
		}
	} else if diverges {
		line.Select(cmp.Or(unit, line.Snapshot().Name))
	} else {
		t = line.Len()
	}
	line.Seek(t)
	l.session.notify(Notice{Kind: TargetShown})
	return l.selectTarget(to)
}

// FirstDivergence returns where the present branch first parts from its ghost, or the opened log from the
// solver. The unit is "" if that is about none.
func (v *View) FirstDivergence() (t int, unit string, found bool) {
	line := v.timeline
	if first := v.logs.comparison.First; first != nil && line.GhostKind() == timeline.SecondLog {
		t, _ = line.Recording().TickOf(first.Tick)
		return t, first.Unit, true
	}
	if marked := line.Apart(); marked != nil {
		t, found = marked.Course("").Find(0, 1, timeline.Apart)
		return t, marked.UnitWith(timeline.Apart, t), found
	}
	t, found = line.Recording().Course("").Find(0, 1, timeline.Wrong)
	return t, line.Recording().UnitWith(timeline.Wrong, t), found
}

func (l *logs) selectTarget(to target) error {
	line := l.session.timeline
	if scene := line.Snapshot(); to.unit == "" {
		if scene.Selected == nil && len(scene.Units) > 0 && l.comparison.First == nil {
			line.Select(scene.Units[0].Name)
		}
		return nil
	}
	nearest, known := line.Recording().Course(to.unit).Nearest(line.Cursor())
	if !known {
		if first := l.comparison.First; first == nil || first.Unit != to.unit { // which only the second log may have
			return noSuchUnit(line.Recording(), to.unit)
		}
	}
	line.Select(to.unit)
	if to.tick == nil && known {
		line.Seek(nearest)
	}
	return nil
}

// noSuchUnit names the unit that was probably meant, or else the first few.
func noSuchUnit(r *timeline.Recording, name string) error {
	var all, first []string
	for spawn := range r.Spawns {
		all = append(all, spawn.Unit)
		if len(first) < 5 && !slices.Contains(first, spawn.Unit) {
			first = append(first, spawn.Unit)
		}
	}
	if text.OtherCase(name, slices.Values(all)) != "" {
		return text.NoUnit(name, slices.Values(all))
	}
	return text.Msg("there is no unit {1}; the first are: {2}", text.Quote(name), text.Sanitized(text.JoinWords(text.ListComma, first)))
}
