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
	s.logs.aim = &c
	return s.logs.takeAim()
}

func (l *logs) takeAim() error {
	line := l.session.timeline
	_, _, compared := line.Logs()
	if l.aim == nil || l.loading() || line.Lags() || compared && !l.comparison.whole || l.first != nil && l.first.Progress == Waiting {
		return nil
	}
	aim := *l.aim
	l.aim = nil
	if line.Match() == nil && aim.Unit != "" {
		return text.Msg("--unit needs the log of a match")
	}
	t, course := line.Cursor(), line.Course()
	if line.Match() != nil && aim.Tick == nil {
		t = l.seekTrouble()
	}
	if aim.Tick != nil {
		var found bool
		if t, found = course.Count(*aim.Tick); !found {
			return text.Msg("there is no tick {1}: the walk runs from {2} (its start) to {3}", *aim.Tick, course.Number(0), course.Number(course.Len()))
		}
	}
	line.Seek(t)
	if line.Match() == nil {
		return nil
	}
	l.session.notify(Notice{Kind: Aimed})
	return l.aimAtUnit(aim)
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

func (l *logs) aimAtUnit(aim Aim) error {
	line := l.session.timeline
	if scene := line.Scene(); aim.Unit == "" {
		if scene.Selected == nil && len(scene.Units) > 0 && l.comparison.First == nil {
			line.Select(scene.Units[0].Name)
		}
		return nil
	}
	nearest, known := line.Match().Course(aim.Unit).Nearest(line.Cursor())
	if !known {
		if first := l.comparison.First; first == nil || first.Unit != aim.Unit { // which only the second log may have
			return noSuchUnit(line.Match(), aim.Unit)
		}
	}
	line.Select(aim.Unit)
	if aim.Tick == nil && known {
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
