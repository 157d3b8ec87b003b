package model

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// press is a press of a mouse button that began in the view.
type press struct {
	down        bool
	button      host.Button
	start, last draw.Point
	moved       bool // too far to be a click
	beganWall   bool
}

// Pressed reports that a press which began in the view goes on. Until it ends, no panel gets events.
func (m *Model) Pressed() bool { return m.press.down }

// Pointer handles an event of the pointer in the view. FindingAt returns the number of the finding
// that is marked at a point of the screen, or 0.
func Pointer(e host.Event, findingAt func(draw.Point) int) Command {
	return func(m *Model) { mouse{m}.handle(e, findingAt) }
}

// mouse turns presses, drags and clicks in the view into what the mode does with them.
type mouse struct{ *Model }

func (m mouse) handle(e host.Event, findingAt func(draw.Point) int) {
	s, p := &m.state, &m.press
	switch {
	case e.Kind == host.Wheel && s.Layout.View.Has(e.At):
		s.Viewport.Wheel(e.At, e.Notches)
	case e.Kind == host.PointerDown && !p.down && s.Layout.View.Has(e.At):
		*p = press{down: true, button: e.Button, start: e.At, last: e.At}
		if s.Mode == Routing && e.Button == host.Left && e.Mods&host.Shift == 0 {
			m.pressPlace(e.At)
		}
		if s.Mode == Editing && e.Button == host.Left {
			m.pressTool(e)
		}
	case e.Kind == host.PointerMove && p.down:
		m.drag(e)
	case e.Kind == host.PointerMove && s.Mode == Editing:
		s.Tool.Hover(m.pick(e.At))
	case e.Kind == host.PointerUp && p.down && e.Button == p.button:
		m.drag(e)
		drawn := s.Tool.Drawing() || s.Tool.Mode.DrawsWalls()
		if s.Tool.Mode.DrawsWalls() {
			m.releaseWall()
		} else if drawn && !p.moved { // a click places a pillar too
			m.dragTo(p.start)
		}
		held := s.Choices.dragged
		m.endGesture(true)
		if !p.moved && !drawn && !held && e.Button == host.Left {
			m.click(e, findingAt(e.At))
		}
	}
}

func (m mouse) pressTool(e host.Event) {
	s := &m.state
	s.Viewport.Follow(false)
	if !s.Tool.Mode.DrawsWalls() {
		Select(s.Tool.Press(s.Map, &s.Viewport.Camera, s.Selection(), e.At, e.Mods&host.Shift != 0)...)(m.Model)
	} else if m.press.beganWall = !s.Tool.Sketching(); m.press.beganWall {
		m.placePoint()
	}
}

// releaseWall takes a click as the wall's next point, and a drag from its start as the whole of it. A click of
// another button ends it.
func (m mouse) releaseWall() {
	p := &m.press
	if p.button == host.Left && (p.moved || !p.beganWall) {
		m.placePoint()
	}
	if p.button != host.Left && !p.moved || p.beganWall && p.moved && m.state.Tool.Mode == edit.DrawingWalls {
		endWall(m.Model)
	}
}

func (m mouse) drag(e host.Event) {
	s, p := &m.state, &m.press
	p.moved = p.moved || e.At.Sub(p.start).Len() > edit.Slack
	if !p.moved || e.At == p.last {
		return
	}
	if s.Tool.Dragging() {
		m.dragTo(e.At)
	} else if !s.Choices.dragged && (p.button != host.Left || !s.Tool.Mode.DrawsWalls()) {
		s.Viewport.Drag(e.At.Sub(p.last))
	}
	p.last = e.At
}

// dragTo continues the tool's gesture to a point of the screen.
func (m mouse) dragTo(at draw.Point) {
	s := &m.state
	if change, ok := s.Tool.Drag(s.Viewport.ToLevel(at), s.unsnapped); ok {
		m.preview(change)
	} else {
		Select(s.Tool.Enclosed()...)(m.Model)
	}
}

// click plays a finding, selects a unit, shows a collider's numbers, or teleports. With Shift it teleports
// into colliders too. In a log only Shift teleports, since a click that misses a unit must not take over.
func (m mouse) click(e host.Event, finding int) {
	plain, unit := e.Mods&host.Shift == 0, m.unitAt(e.At)
	switch picked := m.pick(e.At); {
	case m.state.Mode == Checking && m.state.PointedChange() >= 0:
		ToggleChange(m.state.PointedChange())(m.Model)
	case finding > 0 && !m.state.EditsSelection():
		PlayGroup(finding)(m.Model)
	case m.state.Mode == Editing:
	case plain && m.state.Mode == Routing:
		m.addPlace(e.At)
	case plain && unit != "" && m.state.Timeline().InLog():
		SelectUnit(unit)(m.Model)
	case plain && picked >= 0:
		Inspect(picked)(m.Model)
	case plain && m.state.Timeline().InLog():
		Select()(m.Model)
	default:
		Select()(m.Model)
		m.teleport(m.state.Viewport.ToLevel(e.At))
	}
}

func (m mouse) pick(at draw.Point) int {
	v := &m.state.Viewport
	return m.state.Map.Pick(v.ToLevel(at), edit.Slack/v.Zoom)
}

// unitAt returns the unit at a point of the screen, or "". Of several it takes the one whose centre is nearest.
func (m mouse) unitAt(at draw.Point) (name string) {
	s, nearest := &m.state, math.Inf(1)
	try := func(u *timeline.Unit) {
		distance := s.Viewport.ToScreen(s.UnitAt(u)).Sub(at).Len()
		if distance < nearest && distance < u.Body.Radius.Float64()*s.Viewport.Zoom+2*edit.Slack {
			name, nearest = u.Name, distance
		}
	}
	for _, u := range s.Timeline().Snapshot().Units {
		try(&u)
	}
	for _, ghost := range s.Timeline().Snapshot().Ghosts {
		try(&ghost.Unit)
	}
	return name
}

func (m mouse) teleport(to draw.Point) {
	position := topdown.Vec(draw.Pt(topdown.Snap(to.X, 0.01), topdown.Snap(to.Y, 0.01)))
	position.Y = m.state.Level().Player.Position.Y
	m.state.Clock.Halt()
	m.state.Viewport.Follow(false)
	m.Try(m.Session.Player.Teleport(position))
}

// placePoint puts the next point of a wall under the pointer.
func (m mouse) placePoint() {
	if sketch := m.state.Sketch(); m.state.Tool.Place(sketch) && !m.apply(sketch.Wall.Edit) {
		endWall(m.Model)
	}
}

// pressPlace selects and holds the place at a point of the screen, if there is one.
func (m mouse) pressPlace(screen draw.Point) {
	s := &m.state
	for _, place := range slices.Backward(s.Places()) {
		if at := topdown.Point(place.At); s.Viewport.ToScreen(at).Sub(screen).Len() <= theme.BadgeRadius+3 {
			s.Pointer, s.Choices.Selected, s.Choices.dragged = screen, place.Name, true
			s.Choices.offset = at.Sub(topdown.Point(s.pointedAt(screen)))
			return
		}
	}
}

// addPlace puts a place at a point of the screen, and asks for its name.
func (m mouse) addPlace(screen draw.Point) {
	s := &m.state
	m.Try(m.Session.Router.AddPlace(s.pointedAt(screen), func() {
		if places := s.Places(); len(places) > 0 {
			s.Choices.Selected = places[len(places)-1].Name
			s.Choices.Namings++
		}
	}))
}
