package session

import (
	"context"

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
	s.logs.aim = nil
	if s.logs.first != nil && s.logs.first.Progress == Live {
		s.timeline.Return(s.logs.first.walk)
	} else {
		s.timeline.Seek(s.timeline.Len())
	}
	return nil
}

// BackToLog leaves any branch for the opened log of a match, at the tick where that was left.
type BackToLog struct{}

func (BackToLog) run(s *Session) error {
	s.timeline.BackToLog()
	return nil
}
