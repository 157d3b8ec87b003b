package model

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// followLog shows the units when a match has been opened, and puts away what only a match has when it is closed.
func (m *Model) followLog() {
	s := &m.state
	has := s.Timeline().HasLog()
	if has && !m.hadLog {
		s.Tab = UnitsTab
	}
	if !slices.Contains(s.Tabs(), s.Tab) {
		s.Tab = s.Tabs()[0]
	}
	if s.Jump >= len(s.Jumps()) {
		s.Jump = 0
	}
	if s.Timeline().ShowsLog() && s.Clock.Paused() { // a log is only ever halted, so that the keys can take over
		s.Clock.Reset()
	}
	m.hadLog = has
}

// Tabs returns the lists that there are for what is open.
func (s *State) Tabs() []Tab {
	switch {
	case !s.Timeline().HasLog():
		return []Tab{FindingsTab, CollidersTab, SceneTab, OptionsTab}
	case s.Scene() == nil && s.SceneError() == nil:
		return []Tab{UnitsTab, FindingsTab, CollidersTab, OptionsTab}
	}
	return []Tab{UnitsTab, FindingsTab, CollidersTab, SceneTab, OptionsTab}
}

// Live reports that the opened log has grown since it was read.
func (s *State) Live() bool { return s.Log() != nil && s.Log().Progress == session.Live }

// InMatch reports whether the opened log of a match is on show, or a branch that took over from a log.
func (s *State) InMatch() bool { return s.Timeline().ShowsLog() || s.Timeline().TakesOver() }

// IsOff reports whether a collider is switched off on the tick on show.
func (s *State) IsOff(collider int) bool {
	now := s.Timeline().Scene()
	return now != nil && now.IsOff(collider)
}

// Parting returns the first tick at which what is on show parts from its ghost or its second log.
func (s *State) Parting() (int, bool) {
	line := s.Timeline()
	if ghost := line.Ghost(); ghost != nil {
		return ghost.First()
	}
	if logs, _ := s.Agreement(); logs.First != nil && line.ShowsLog() {
		return timeline.Closest(line.Course(), logs.First.Tick), true
	}
	return 0, false
}

// SelectUnit makes the lens, the overlays and the inspector be about a unit.
func SelectUnit(name string) Command {
	return func(m *Model) {
		m.Session.Player.SelectUnit(name)
		m.state.Viewport.Follow(true)
		if m.state.Mode == Checking {
			m.state.Mode = Walking
		}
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

// BackToLog leaves any branch for the opened log of a match.
func BackToLog(m *Model) { m.goTo(m.Session.Player.BackToLog) }

func nextUnit(m *Model) {
	if now := m.state.Timeline().Scene(); now != nil && len(now.Units) > 0 {
		at := slices.IndexFunc(now.Units, func(u timeline.Unit) bool { return u.Name == now.Name })
		SelectUnit(now.Units[(at+1)%len(now.Units)].Name)(m)
	}
}

// unitAt returns the unit at a point of the screen, or "". Of several it takes the one whose centre is nearest.
func (m *Model) unitAt(at draw.Point) (name string) {
	s, nearest := &m.state, math.Inf(1)
	now := s.Timeline().Scene()
	if now == nil {
		return ""
	}
	for _, u := range slices.Concat(now.Units, now.Ghosts) {
		distance := s.Viewport.ToScreen(s.UnitAt(&u)).Sub(at).Len()
		if distance < nearest && distance < u.Body.Radius.Float64()*s.Viewport.Zoom+2*edit.Slack {
			name, nearest = u.Name, distance
		}
	}
	return name
}

// SwitchSelection switches the selected colliders off, or on if the first of them is off.
func SwitchSelection(m *Model) {
	s := &m.state
	if len(s.Selection()) == 0 {
		m.inform(s.Say("Click a collider first, to switch it off."))
		return
	}
	s.Clock.Halt()
	m.Try(m.Session.Player.Switch(s.Selection(), s.IsOff(s.Selection()[0])))
}
