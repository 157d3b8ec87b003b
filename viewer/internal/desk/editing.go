package desk

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// Select selects colliders.
func Select(colliders ...int) Command { return func(d *Desk) { d.Session.Editor.Select(colliders) } }

// Inspect selects colliders, and shows their numbers: as fields while editing, and else under their list.
func Inspect(colliders ...int) Command {
	return func(d *Desk) {
		Select(colliders...)(d)
		if d.state.Mode != Editing {
			ShowTab(CollidersTab)(d)
		}
	}
}

func selectAll(d *Desk) {
	all := make([]int, len(d.state.Level().Colliders))
	for i := range all {
		all[i] = i
	}
	Select(all...)(d)
}

// Apply makes one edit, as one step of undo.
func Apply(e document.Edit) Command { return func(d *Desk) { d.Try(d.Session.Editor.Apply(e)) } }

// Undo takes back the last edit.
func Undo(d *Desk) { d.Session.Editor.Undo() }

// Redo repeats the edit that was last undone.
func Redo(d *Desk) { d.Session.Editor.Redo() }

// Duplicate adds shifted copies of the selection.
func Duplicate(d *Desk) {
	if s := &d.state; s.EditsSelection() {
		Apply(edit.Duplicate(s.Level(), s.Selection(), draw.Pt(1, -1)))(d)
	}
}

// Delete removes the selection.
func Delete(d *Desk) {
	if s := &d.state; s.EditsSelection() && d.Try(d.Session.Editor.Apply(document.Edit{Remove: s.Selection()})) {
		Select()(d)
	}
}

// Mirror adds the mirror image of the selection.
func Mirror(how document.Reflection, about fixmath.Vec) Command {
	return func(d *Desk) {
		s := &d.state
		if e := document.Mirror(s.Level(), s.Selection(), how, about); len(e.Add) == 0 {
			d.tell(s.Say("The mirror image is there already."))
		} else if d.Try(d.Session.Editor.Apply(e)) {
			d.revealSelection()
		}
	}
}

func copySelection(d *Desk) { d.copied() }

func cutSelection(d *Desk) {
	if d.state.EditsSelection() && d.copied() {
		Delete(d)
	}
}

// copied puts the selection on the clipboard, and reports whether there was one and that worked.
func (d *Desk) copied() bool {
	s := &d.state
	if len(s.Selection()) == 0 {
		return false
	}
	err := d.config.Clipboard.Write(document.Copy(s.Level(), s.Selection()))
	if d.fail(err); err == nil {
		d.tell(s.Say("Colliders copied as level text: {1}", len(s.Selection())))
	}
	return err == nil
}

func paste(d *Desk) {
	pasted, err := d.config.Clipboard.Read()
	var e document.Edit
	if err == nil {
		e, err = document.Paste(d.state.Level(), pasted)
	}
	if err != nil {
		d.fail(err)
	} else if d.Try(d.Session.Editor.Apply(e)) {
		SetMode(Editing)(d)
		d.revealSelection()
	}
}

func rename(d *Desk) {
	if d.state.EditsSelection() {
		SetMode(Editing)(d)
		d.state.Renames++
	}
}

// SetTool says what a drag does, what it rounds to, and how thick it draws a wall.
func SetTool(options edit.Options) Command { return func(d *Desk) { d.state.Tool.Options = options } }

// nudge moves the selection by some grid steps. A held key is one gesture, which its release ends.
func (d *Desk) nudge(steps draw.Point) {
	s := &d.state
	if change, ok := s.Tool.Nudge(s.Map, s.Selection(), steps); ok {
		d.Try(d.Session.Editor.Preview(change))
	}
}

// endGesture ends a press, and keeps or drops the edit that it or a nudge made.
func (d *Desk) endGesture(keep bool) {
	d.press.down = false
	if d.state.Tool.Dragging() {
		d.state.Tool.Release()
		d.Session.Editor.EndGesture(keep)
		d.sync()
	}
}
