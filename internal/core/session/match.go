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

// indexMatch brings the match up to date with its lines and the level, in the background unless that is quick.
func (s *Session) indexMatch() {
	if !s.timeline.Lags() {
		s.inbox.cancel(indexing)
		return
	}
	if s.inbox.running(indexing) && s.staging == s.timeline.Stage() {
		return // what it leaves undone comes after it
	}
	work := s.timeline.Work()
	if work.Within(quickLines) {
		s.indexNow(work)
		return
	}
	s.staging = work.Stage
	s.inbox.start(indexing, func(ctx context.Context, _ func(delivery)) delivery {
		work.Run(ctx)
		return func() { s.fail(s.timeline.Take(work)) }
	})
}

func (s *Session) indexNow(work *timeline.Work) {
	s.inbox.cancel(indexing)
	work.Run(context.Background())
	s.fail(s.timeline.Take(work))
}

// Aim shows the tick of a number, and in a match selects a unit. For a log that is still being read,
// that happens when it has been. Without a Tick, a match is shown at its first divergence from a second
// log or from the solver, or else at its end.
type Aim struct {
	Tick *int64
	Unit string
}

func (c Aim) run(s *Session) error {
	s.aim = &c
	return s.takeAim()
}

func (s *Session) takeAim() error {
	line := s.timeline
	_, _, compared := line.Logs()
	if s.aim == nil || s.Loading() || line.Lags() || compared && !s.comparison.whole || s.log != nil && s.log.Progress == Waiting {
		return nil
	}
	aim := *s.aim
	s.aim = nil
	if line.Match() == nil && aim.Unit != "" {
		return text.WalkHasNoUnits.With()
	}
	t, course := line.Cursor(), line.Course()
	if line.Match() != nil && aim.Tick == nil {
		t = s.seekTrouble()
	}
	if aim.Tick != nil {
		var found bool
		if t, found = course.Count(*aim.Tick); !found {
			return text.NoSuchTick.With(text.Int(*aim.Tick), text.Int(course.Number(0)), text.Int(course.Number(course.Len())))
		}
	}
	line.Seek(t)
	if line.Match() == nil {
		return nil
	}
	s.notify(Notice{Kind: Aimed})
	return s.aimAtUnit(aim)
}

// seekTrouble selects the unit of the first divergence, and returns its tick, or else the last.
func (s *Session) seekTrouble() int {
	line := s.timeline
	if first := s.comparison.first; first != nil {
		if t, found := line.Course().Count(first.Tick); found {
			line.Select(cmp.Or(first.Unit, line.Scene().Name))
			return t
		}
	}
	for _, trouble := range line.Match().Troubles() {
		if trouble.Mark == timeline.Wrong {
			line.Select(trouble.Unit)
			return trouble.Tick
		}
	}
	return line.Len()
}

func (s *Session) aimAtUnit(aim Aim) error {
	line := s.timeline
	if scene := line.Scene(); aim.Unit == "" {
		if scene.Selected == nil && len(scene.Units) > 0 && s.comparison.first == nil {
			line.Select(scene.Units[0].Name)
		}
		return nil
	}
	nearest, known := line.Match().Course(aim.Unit).Nearest(line.Cursor())
	if !known {
		var names []string
		for spawn := range line.Match().Spawns {
			if len(names) < 5 && !slices.Contains(names, spawn.Unit) {
				names = append(names, spawn.Unit)
			}
		}
		if first := s.comparison.first; first == nil || first.Unit != aim.Unit { // which only the second log may have
			return text.NoSuchUnit.With(text.Quote(aim.Unit), text.Sanitized(text.JoinWords(text.ListComma, names)))
		}
	}
	line.Select(aim.Unit)
	if aim.Tick == nil && known {
		line.Seek(nearest)
	}
	return nil
}

// SelectUnit makes a unit of the match the one that the lens and the inspector are about.
type SelectUnit struct{ Name string }

func (c SelectUnit) run(s *Session) error {
	s.timeline.Select(c.Name)
	return nil
}

// Switch turns colliders off or on from the next tick. That is part of the walk, and the level stays as it is.
type Switch struct {
	Colliders []int
	Active    bool
}

func (c Switch) run(s *Session) error {
	if len(c.Colliders) == 0 {
		return nil
	}
	return s.act(func() error { return s.timeline.Switch(c.Colliders, c.Active) })
}

// RunOn adds a tick to a branch that has taken over from a log, in which the user walks no unit.
type RunOn struct{}

func (RunOn) run(s *Session) error { return s.timeline.RunOn() }

// Hold keeps the tick on show when the log grows.
type Hold struct{}

func (Hold) run(s *Session) error {
	s.timeline.Hold()
	return nil
}

// Now shows the last tick, and stays there as the log grows. While a log is live, it leaves any branch for it.
type Now struct{}

func (Now) run(s *Session) error {
	s.aim = nil
	if s.log != nil && s.log.Progress == Live {
		s.timeline.Return(s.log.walk)
	}
	s.timeline.Seek(s.timeline.Len())
	return nil
}
