package model

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// syncLogTab shows the log's tab when one has been opened, and puts it away when that is closed.
func (m *Model) syncLogTab() {
	s := &m.state
	if has := s.Timeline().HasLog(); has != m.hadLog {
		m.hadLog, s.otherListsFolded = has, !has
		m.enter(s.Mode)
	}
	if s.Timeline().ShowsLog() && s.Clock.Paused() { // a log is only ever halted, so that the keys can take over
		s.Clock.Reset()
	}
}

// Live reports that the opened log has grown since it was read.
func (s *State) Live() bool { return s.Log() != nil && s.Log().Progress == session.Live }

// SelectUnit makes the lens, the overlays and the inspector be about a unit.
func SelectUnit(name string) Command {
	return func(m *Model) {
		m.Session.Player.SelectUnit(name)
		m.state.Viewport.Follow(true)
		explainTicks(m)
	}
}

// ShowUnit selects a unit, and shows it on a tick.
func ShowUnit(name string, t int) Command {
	return func(m *Model) {
		Seek(t)(m)
		if name != "" {
			SelectUnit(name)(m)
		}
	}
}

// BackToLog leaves any branch for the opened log.
func BackToLog(m *Model) { m.goTo(m.Session.Player.BackToLog) }

func nextUnit(m *Model) {
	if now := m.state.Timeline().Snapshot(); len(now.Units) > 0 {
		at := slices.IndexFunc(now.Units, func(u timeline.Unit) bool { return u.Name == now.Name })
		SelectUnit(now.Units[(at+1)%len(now.Units)].Name)(m)
	}
}

// SwitchSelection switches the selected colliders off, or on if the first of them is off.
func SwitchSelection(m *Model) {
	s := &m.state
	if len(s.Selection()) == 0 {
		m.inform(s.Say("Click a collider first, to switch it off."))
		return
	}
	s.Clock.Halt()
	m.Try(m.Session.Player.Switch(s.Selection(), s.Timeline().Snapshot().IsOff(s.Selection()[0])))
}

// addStatus adds a standing notice.
type addStatus func(name, words string, c draw.Color, click Command)

func nothing(*Model) {}

// LogName returns the name of a log's file, short enough to leave room for a sentence about it. Of two
// logs with one name, it is that of its folder too.
func (s *State) LogName(log *session.Log) string {
	switch { // a picture of the view alone must not depend on where its files are
	case s.ViewOnly && log == s.Log():
		return s.Say("first log")
	case s.ViewOnly:
		return s.Say("second log")
	}
	name := filepath.Base(log.Path)
	if a, b := s.Log(), s.SecondLog(); a != nil && b != nil && filepath.Base(a.Path) == filepath.Base(b.Path) {
		name = filepath.Join(filepath.Base(filepath.Dir(log.Path)), name)
	}
	return theme.Small.FitEnd(name, 130)
}

// logStatuses adds the standing notices of the logs that are open, and of the ghost.
func (s *State) logStatuses(add addStatus) {
	line := s.Timeline()
	if s.Peers() > 0 {
		add("peers", s.Say("Comparing {1} logs…", s.Peers()), theme.Accent, nothing)
	}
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
		if log.Repeat != nil {
			words, click := s.divergenceStatus("{1} repeats tick {2} and gets another result: {3}", log, log.Repeat)
			add(id+".repeat", words, theme.Bad, click)
		}
	}
	if line.HasLog() && line.TakesOver() {
		add("branch", s.Say("Your branch: the other units repeat their recorded inputs"), theme.Accent, BackToLog)
	}
	if line.Recording().Stage() != line.Stage() {
		add("behind", s.Say("Playing the same inputs on the changed level…"), theme.Accent, nothing)
	}
	if logs, _ := s.Agreement(); logs.Levels != nil {
		add("levels", s.Say("The two logs have different levels. Click to see how."), theme.Bad, Fail(logs.Levels.Message))
	}
	if words, click := s.ghostStatus(); words != "" {
		add("ghost", words, theme.Ghost, click)
	}
}

// ghostStatus says how far the present branch agrees with its ghost, or else with the solver. It may have nothing to say.
func (s *State) ghostStatus() (words string, click Command) {
	line := s.Timeline()
	kind := line.GhostKind()
	_, ghost := s.SideNames(kind)
	t, unit, diverges := s.FirstDivergence()
	switch logs, known := s.Agreement(); {
	case kind == timeline.SecondLog && known:
		return s.agreementStatus(logs)
	case kind == timeline.SecondLog, line.Lags() && kind != timeline.NoGhost, line.TakesOver() && kind == timeline.Recorded:
	case kind == timeline.NoGhost && diverges:
		return s.Say("The log first differs from the solver at tick {1}", s.TickNumber(t)), ShowUnit(unit, t)
	case diverges:
		return s.Say("Ghost ({1}): first differs at tick {2}", ghost, s.TickNumber(t)), ShowUnit(unit, t)
	case kind == timeline.OtherSolver, kind == timeline.Recorded && line.ShowsLog():
		return s.Say("Ghost ({1}): no difference", ghost), nothing
	}
	return "", nil
}

// SideNames returns what to call the present branch and a ghost.
func (s *State) SideNames(kind timeline.GhostKind) (mine, theirs string) {
	switch kind {
	case timeline.SecondLog:
		if mine = s.Say("now"); s.Log() != nil {
			mine = s.LogName(s.Log())
		}
		return mine, s.LogName(s.SecondLog())
	case timeline.OtherSolver:
		if s.Timeline().Snapshot().Body.Solver == physics.Swept {
			return s.Say("swept"), s.Say("classic")
		}
		return s.Say("classic"), s.Say("swept")
	case timeline.Earlier:
		return s.Say("now"), s.Say("before")
	case timeline.Computed:
		return s.Say("recorded"), s.Say("computed")
	}
	return s.Say("computed"), s.Say("recorded")
}

// agreementStatus says how far the second log agrees with the first.
func (s *State) agreementStatus(logs session.Agreement) (words string, click Command) {
	second := s.LogName(s.SecondLog())
	switch {
	case logs.First != nil:
		return s.divergenceStatus("First differs from {1} at tick {2}: {3}", s.SecondLog(), logs.First)
	case logs.Unsettled != nil && !s.Live() && s.SecondLog().Progress != session.Live: // in a running game there is one all the time
		return s.divergenceStatus("Differs from {1} at tick {2}, which is not final: {3}", s.SecondLog(), logs.Unsettled)
	case logs.Err != nil:
		return s.Say("{1} cannot be compared to its end. Click to see why.", second), Fail(logs.Err)
	case logs.Levels != nil, s.SecondLog().Repeat != nil, s.Log() != nil && s.Log().Repeat != nil: // they have notices of their own
		return "", nil
	case !logs.Checked:
		return s.Say("{1}: nothing could be compared so far", second), nothing
	case logs.Unsettled != nil: // the game may have ended on it
		return s.Say("{1}: no difference up to tick {2}, and the rest is not final", second, strconv.FormatInt(logs.UpTo, 10)), nothing
	}
	return s.Say("{1}: no difference up to tick {2}", second, strconv.FormatInt(logs.UpTo, 10)), nothing
}

// divergenceStatus fills a phrase with a log's name, a tick and what differs on it. A click goes there.
func (s *State) divergenceStatus(phrase text.Phrase, log *session.Log, d *desync.Divergence) (words string, click Command) {
	t, _ := s.Timeline().Recording().TickOf(d.Tick)
	what := strings.TrimSpace(s.Subject(d.Subject) + " " + d.Field)
	return s.Say(phrase, s.LogName(log), strconv.FormatInt(d.Tick, 10), what), ShowUnit(d.Unit, t)
}

// Subject names the unit or the collider on which two logs differ. For the match itself it is "".
func (s *State) Subject(subject desync.Subject) string {
	level := cmp.Or(s.Log(), s.SecondLog()).RecordedOn.Level
	switch {
	case !subject.IsCollider:
		return theme.Small.Fit(subject.Unit, 130)
	case subject.Collider >= len(level.Colliders):
		return "#" + strconv.Itoa(subject.Collider)
	}
	return explain.Collider(s.Lang, level, subject.Collider)
}
