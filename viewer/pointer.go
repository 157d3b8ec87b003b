package viewer

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// pointer is a press of a mouse button that began in the view.
type pointer struct {
	down        bool
	button      host.Button
	start, last draw.Point
	moved       bool // too far to be a click
}

// point handles the pointer in the view.
func (a *app) point(e host.Event) {
	p := &a.pointer
	switch {
	case e.Kind == host.Wheel && a.layout.view.Has(e.At):
		a.zoom(e.At, e.Notches)
	case e.Kind == host.PointerDown && !p.down && a.layout.view.Has(e.At):
		*p = pointer{down: true, button: e.Button, start: e.At, last: e.At}
		if a.editing && e.Button == host.Left {
			a.tool.Press(a.plan(), &a.eye.Camera, e.At, e.Mods&host.Shift != 0)
			a.eye.following = false
			a.showSelection()
		}
	case e.Kind == host.PointerMove && p.down:
		a.drag(e)
	case e.Kind == host.PointerMove && a.editing:
		a.tool.Hover(a.pick(e.At))
	case e.Kind == host.PointerUp && p.down && e.Button == p.button:
		a.drag(e)
		if a.endDrag(true); !p.moved && e.Button == host.Left {
			a.click(e)
		}
	}
}

func (a *app) drag(e host.Event) {
	p := &a.pointer
	if p.moved = p.moved || e.At.Sub(p.start).Len() > edit.Slack; !p.moved || e.At == p.last {
		return
	}
	if a.tool.Dragging() {
		if change, ok := a.tool.Drag(a.eye.ToLevel(e.At), e.Mods&(host.Alt|host.Ctrl) != 0); ok {
			a.edited(a.subject.document.Preview(a.subject.withoutOverrides(change)))
		}
	} else {
		a.eye.Pan(e.At.Sub(p.last))
		a.eye.fitted, a.eye.following = false, false
	}
	p.last = e.At
}

// endDrag ends a press, and keeps or drops the edit that it made.
func (a *app) endDrag(keep bool) {
	a.pointer.down = false
	if !a.tool.Dragging() {
		return
	}
	a.tool.Release()
	if keep {
		a.subject.document.Commit()
	} else {
		a.subject.document.Cancel()
	}
	a.edited(nil)
	a.showSelection()
}

// click plays a finding, shows a collider's numbers, or teleports. With Shift it teleports into
// colliders too.
func (a *app) click(e host.Event) {
	if pin := a.painter.PinAt(e.At); pin >= 0 && !a.hasSelection() && a.checker.result != nil && pin < len(a.checker.result.Findings) {
		a.playFinding(pin + 1)
		return
	}
	if a.editing {
		return
	}
	a.tool.Selected, a.panels.facts = nil, false
	if picked := a.pick(e.At); picked >= 0 && e.Mods&host.Shift == 0 {
		a.tool.Selected = []int{picked}
		a.showSelection()
	} else {
		a.teleport(a.eye.ToLevel(e.At))
	}
}

func (a *app) pick(at draw.Point) int {
	return a.plan().Pick(a.eye.ToLevel(at), edit.Slack/a.eye.Zoom)
}
