package desk

import (
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// SetEditing starts or stops editing.
func SetEditing(on bool) Command {
	return func(d *Desk) {
		s := &d.state
		s.Editing = on
		if on {
			s.Page = EditPage
		} else if s.Page == EditPage {
			s.Page = PlayerPage
		}
	}
}

// ToggleEditing starts or stops editing.
func ToggleEditing(d *Desk) { SetEditing(!d.state.Editing)(d) }

// Inspect selects colliders, and shows their numbers.
func Inspect(colliders ...int) Command {
	return func(d *Desk) {
		d.run(session.Select{Colliders: colliders})
		d.showSelection()
	}
}

// showSelection opens the page that has the selected colliders' numbers.
func (d *Desk) showSelection() {
	s := &d.state
	s.Inspecting = len(s.Selection()) > 0
	if !s.Inspecting {
		return
	}
	s.Inspections++
	s.Page = LevelPage
	if s.Editing {
		s.Page = EditPage
	}
}

// Apply makes one edit, as one step of undo.
func Apply(e document.Edit) Command {
	return func(d *Desk) {
		if d.run(session.Apply{Edit: e}) && len(e.Add) > 0 {
			d.showSelection()
		}
	}
}

// Add adds a collider in the middle of the view.
func Add(shape physics.Shape) Command {
	return func(d *Desk) { Apply(edit.Add(d.state.Level(), shape, d.state.Viewport.Center))(d) }
}

// Duplicate adds shifted copies of the selection.
func Duplicate(d *Desk) {
	if s := &d.state; s.EditsSelection() {
		Apply(edit.Duplicate(s.Level(), s.Selection(), draw.Pt(1, -1)))(d)
	}
}

// Delete removes the selection.
func Delete(d *Desk) {
	if s := &d.state; s.EditsSelection() && d.run(session.Apply{Edit: document.Edit{Remove: s.Selection()}}) {
		d.run(session.Select{})
	}
}

func rename(d *Desk) {
	if d.state.EditsSelection() {
		d.showSelection()
		d.state.Renames++
	}
}

// SetSnap says what a drag rounds to.
func SetSnap(snap edit.Snap) Command { return func(d *Desk) { d.state.Tool.Snap = snap } }

// nudge moves the selection by some grid steps. A held key is one gesture, which its release ends.
func (d *Desk) nudge(steps draw.Point) {
	s := &d.state
	if change, ok := s.Tool.Nudge(s.Map, s.Selection(), steps); ok {
		d.run(session.Preview{Edit: change})
	}
}

// endGesture ends a press, and keeps or drops the edit that it or a nudge made.
func (d *Desk) endGesture(keep bool) {
	d.press.down = false
	if d.state.Tool.Dragging() {
		d.state.Tool.Release()
		d.run(session.EndGesture{Keep: keep})
		d.showSelection()
	}
}
