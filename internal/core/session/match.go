package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
)

// quickLines is how many lines of a match are played at once. They take some 3 ms.
const quickLines = 4000

// wantMatch brings the match up to date with its lines and the level, in the background unless that is quick.
func (s Player) wantMatch() {
	if !s.timeline.Lags() {
		return
	}
	key := matchKey{s.timeline.Stage()}
	var work *timeline.Work
	if !s.jobs.has(key) { // else what that leaves undone comes after it
		if work = s.timeline.Work(); work.Within(quickLines) {
			s.indexNow(work)
			return
		}
	}
	if j := s.jobs.want(key); j != nil {
		j.run(func(ctx context.Context) func() {
			work.Run(ctx)
			return func() { s.fail(s.timeline.Take(work)) }
		})
	}
}

// matchKey is the key of the job that plays a match on a revision of the level.
type matchKey struct{ stage *timeline.Stage }

func (s Player) indexNow(work *timeline.Work) {
	work.Run(context.Background())
	s.fail(s.timeline.Take(work))
}

// SelectUnit makes a unit of the match the one that the lens and the inspector are about.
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
		s.timeline.Return(s.logs.first.walk)
	} else {
		s.timeline.Seek(s.timeline.Len())
	}
}

// BackToLog leaves any branch for the opened log of a match, at the tick where that was left.
func (s Player) BackToLog() { s.timeline.BackToLog() }

// target is a tick and a unit to show. Either may be missing.
type target struct {
	tick *int64
	unit string
}

// GoTo shows the tick of a number, and in a match selects a unit. For a log that is still being read,
// that happens when it has been. Without a tick, a match is shown at its first divergence from a second
// log or from the solver, or else at its end.
func (s Player) GoTo(tick *int64, unit string) error {
	s.logs.target = &target{tick, unit}
	return s.logs.reachTarget()
}

// reachTarget shows the target, if there is one and the logs have been read.
func (l *logs) reachTarget() error {
	line := l.session.timeline
	_, _, compared := line.Logs()
	if l.target == nil || l.loading() || line.Lags() || compared && !l.comparison.whole || l.first != nil && l.first.Progress == Waiting {
		return nil
	}
	to := *l.target
	l.target = nil
	if line.Match() == nil && to.unit != "" {
		return text.Msg("--unit needs the log of a match")
	}
	t, course := line.Cursor(), line.Course()
	if line.Match() != nil && to.tick == nil {
		t = l.seekTrouble()
	}
	if to.tick != nil {
		var found bool
		if t, found = course.Count(*to.tick); !found {
			return text.Msg("there is no tick {1}: the walk runs from {2} (its start) to {3}", *to.tick, course.Number(0), course.Number(course.Len()))
		}
	}
	line.Seek(t)
	if line.Match() == nil {
		return nil
	}
	l.session.notify(Notice{Kind: TargetShown})
	return l.selectTarget(to)
}

// seekTrouble selects the unit of the first divergence, and returns its tick, or else the last.
func (l *logs) seekTrouble() int {
	line := l.session.timeline
	if first := l.comparison.First; first != nil {
		line.Select(cmp.Or(first.Unit, line.Scene().Name))
		return timeline.Closest(line.Course(), first.Tick)
	}
	for _, trouble := range line.Match().Troubles() {
		if trouble.Mark == timeline.Wrong {
			line.Select(trouble.Unit)
			return trouble.Tick
		}
	}
	return line.Len()
}

func (l *logs) selectTarget(to target) error {
	line := l.session.timeline
	if scene := line.Scene(); to.unit == "" {
		if scene.Selected == nil && len(scene.Units) > 0 && l.comparison.First == nil {
			line.Select(scene.Units[0].Name)
		}
		return nil
	}
	nearest, known := line.Match().Course(to.unit).Nearest(line.Cursor())
	if !known {
		if first := l.comparison.First; first == nil || first.Unit != to.unit { // which only the second log may have
			return noSuchUnit(line.Match(), to.unit)
		}
	}
	line.Select(to.unit)
	if to.tick == nil && known {
		line.Seek(nearest)
	}
	return nil
}

// noSuchUnit names the unit that was probably meant, or else the first few.
func noSuchUnit(m *timeline.Match, name string) error {
	var all, first []string
	for spawn := range m.Spawns {
		all = append(all, spawn.Unit)
		if len(first) < 5 && !slices.Contains(first, spawn.Unit) {
			first = append(first, spawn.Unit)
		}
	}
	if text.OtherCase(name, slices.Values(all)) != "" {
		return text.NoUnit(name, slices.Values(all))
	}
	return text.Msg("the match has no unit {1}; its first are: {2}", text.Quote(name), text.Sanitized(text.JoinWords(text.ListComma, first)))
}
