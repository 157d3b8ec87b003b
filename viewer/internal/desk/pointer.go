package desk

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// press is a press of a mouse button that began in the view.
type press struct {
	down        bool
	button      host.Button
	start, last draw.Point
	moved       bool // too far to be a click
}

// Pressed reports that a press which began in the view goes on. Until it ends, no panel gets events.
func (d *Desk) Pressed() bool { return d.press.down }

// Point handles an event of the pointer in the view. FindingAt returns the number of the finding
// that is marked at a point of the screen, or 0.
func Point(e host.Event, findingAt func(draw.Point) int) Command {
	return func(d *Desk) {
		s, p := &d.state, &d.press
		switch {
		case e.Kind == host.Wheel && s.Layout.View.Has(e.At):
			s.Viewport.Wheel(e.At, e.Notches)
		case e.Kind == host.PointerDown && !p.down && s.Layout.View.Has(e.At):
			*p = press{down: true, button: e.Button, start: e.At, last: e.At}
			if s.Mode == Editing && e.Button == host.Left {
				s.Viewport.Follow(false)
				Select(s.Tool.Press(s.Map, &s.Viewport.Camera, s.Selection(), e.At, e.Mods&host.Shift != 0)...)(d)
			}
		case e.Kind == host.PointerMove && p.down:
			d.drag(e)
		case e.Kind == host.PointerMove && s.Mode == Editing:
			s.Tool.Hover(d.pick(e.At))
		case e.Kind == host.PointerUp && p.down && e.Button == p.button:
			d.drag(e)
			drawn := s.Tool.Drawing()
			if drawn && !p.moved { // a click places a collider too
				d.dragTo(p.start, e.Mods)
			}
			d.endGesture(true)
			if !p.moved && !drawn && e.Button == host.Left {
				d.click(e, findingAt(e.At))
			}
		}
	}
}

func (d *Desk) drag(e host.Event) {
	s, p := &d.state, &d.press
	p.moved = p.moved || e.At.Sub(p.start).Len() > edit.Slack
	if !p.moved || e.At == p.last {
		return
	}
	if s.Tool.Dragging() {
		d.dragTo(e.At, e.Mods)
	} else {
		s.Viewport.Drag(e.At.Sub(p.last))
	}
	p.last = e.At
}

// dragTo continues the tool's gesture to a point of the screen.
func (d *Desk) dragTo(at draw.Point, mods host.Mods) {
	s := &d.state
	if change, ok := s.Tool.Drag(s.Viewport.ToLevel(at), mods&(host.Alt|host.Ctrl) != 0); ok {
		d.Try(d.Session.Editor.Preview(change))
	} else {
		Select(s.Tool.Enclosed()...)(d)
	}
}

// click plays a finding, selects a unit, shows a collider's numbers, or teleports. With Shift it teleports
// into colliders too. In a log only Shift teleports, since a click that misses a unit must not take over.
func (d *Desk) click(e host.Event, finding int) {
	plain, unit := e.Mods&host.Shift == 0, d.unitAt(e.At)
	switch picked := d.pick(e.At); {
	case finding > 0 && !d.state.EditsSelection():
		PlayFinding(finding)(d)
	case d.state.Mode == Editing:
	case plain && unit != "":
		SelectUnit(unit)(d)
	case plain && picked >= 0:
		Inspect(picked)(d)
	case plain && d.state.InMatch():
		Select()(d)
	default:
		Select()(d)
		d.teleport(d.state.Viewport.ToLevel(e.At))
	}
}

func (d *Desk) pick(at draw.Point) int {
	v := &d.state.Viewport
	return d.state.Map.Pick(v.ToLevel(at), edit.Slack/v.Zoom)
}
