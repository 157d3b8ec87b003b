package session

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
)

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
	if first := s.comparison.First; first != nil {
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

func (s *Session) aimAtUnit(aim Aim) error {
	line := s.timeline
	if scene := line.Scene(); aim.Unit == "" {
		if scene.Selected == nil && len(scene.Units) > 0 && s.comparison.First == nil {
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
		if first := s.comparison.First; first == nil || first.Unit != aim.Unit { // which only the second log may have
			return text.NoSuchUnit.With(text.Quote(aim.Unit), text.Sanitized(text.JoinWords(text.ListComma, names)))
		}
	}
	line.Select(aim.Unit)
	if aim.Tick == nil && known {
		line.Seek(nearest)
	}
	return nil
}
