package model

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// addStatus adds a standing notice.
type addStatus func(name, words string, c draw.Color, click Command)

func nothing(*Model) {}

// LogName returns the name of a log's file, short enough to leave room for a sentence about it. Of two
// logs with one name, it is that of its folder too.
func (s *State) LogName(log *session.Log) string {
	name := filepath.Base(log.Path)
	if a, b := s.Log(), s.SecondLog(); a != nil && b != nil && filepath.Base(a.Path) == filepath.Base(b.Path) {
		name = filepath.Join(filepath.Base(filepath.Dir(log.Path)), name)
	}
	return theme.Small.FitEnd(name, 130)
}

// logStatuses adds the standing notices of the logs that are open.
func (s *State) logStatuses(add addStatus) {
	line := s.Timeline()
	for i, log := range []*session.Log{s.Log(), s.SecondLog()} {
		if log == nil {
			continue
		}
		id, name := "log"+strconv.Itoa(i), s.LogName(log)
		switch err := cmp.Or(line.LogErrors()[i], log.Err); {
		case err != nil:
			add(id, s.Say("{1} is shown only up to an error. Click to see it.", name), theme.Bad, Fail(err))
		case log.Progress == session.Waiting:
			add(id, s.Say("Waiting for a game to write {1}", name), theme.Accent, nothing)
		case log.Progress == session.Loading:
			add(id, s.Say("Reading {1}…", name), theme.Accent, nothing)
		case log.Progress == session.Loaded && log.HalfLine:
			add(id, s.Say("The last line of {1} is not whole yet", name), theme.Warning, nothing)
		case log.Progress == session.Loaded || i > 0:
		case line.Held() || !line.ShowsLog() && line.HasLog():
			add(id, s.Say("Held while the log grows. {1} returns to now.", s.KeyLabel("End")), theme.Warning, Now)
		default:
			add(id, s.Say("Live: following {1}", name), theme.Accent, TogglePause)
		}
	}
	if line.HasLog() && line.TakesOver() {
		add("branch", s.Say("Your branch: the other units repeat their recorded inputs"), theme.Accent, BackToLog)
	}
	if logs, known := s.Agreement(); known && line.ShowsLog() {
		words, click := s.agreementStatus(logs)
		add("ghost", words, theme.Ghost, click)
	}
}

// agreementStatus says how far the second log of a match agrees with the first.
func (s *State) agreementStatus(logs session.Agreement) (words string, click Command) {
	second := s.LogName(s.SecondLog())
	at := func(phrase text.Phrase, d *desync.Divergence) (string, Command) {
		what := strings.TrimSpace(s.Subject(d.Subject) + " " + d.Field)
		return s.Say(phrase, second, strconv.FormatInt(d.Tick, 10), what), ShowUnit(d.Unit, timeline.Closest(s.Timeline().Course(), d.Tick))
	}
	switch {
	case logs.First != nil:
		return at("{1} first differs at tick {2}: {3}", logs.First)
	case logs.Unsettled != nil && !s.Live() && s.SecondLog().Progress != session.Live: // in a running game there is one all the time
		return at("{1} differs at tick {2}, which is not final: {3}", logs.Unsettled)
	case logs.Err != nil:
		return s.Say("{1} cannot be compared to its end. Click to see why.", second), Fail(logs.Err)
	case !logs.Checked:
		return s.Say("{1}: nothing could be compared so far", second), nothing
	}
	return s.Say("{1}: no difference up to tick {2}", second, strconv.FormatInt(logs.UpTo, 10)), nothing
}

// Subject names the unit or the collider on which two logs differ. For the match itself it is "".
func (s *State) Subject(subject desync.Subject) string {
	level := s.Log().Counted
	switch {
	case !subject.IsCollider:
		return theme.Small.Fit(subject.Unit, 130)
	case subject.Collider >= len(level.Colliders):
		return "#" + strconv.Itoa(subject.Collider)
	}
	return explain.Collider(s.Lang, level, subject.Collider)
}
