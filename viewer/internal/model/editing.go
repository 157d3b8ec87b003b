package model

import (
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
)

// Select selects colliders.
func Select(colliders ...int) Command { return func(m *Model) { m.Session.Editor.Select(colliders) } }

// Inspect selects colliders, and shows their numbers: as fields while editing, and else under their list.
func Inspect(colliders ...int) Command {
	return func(m *Model) {
		Select(colliders...)(m)
		if m.state.Mode != Editing {
			m.state.Viewport.Drag(draw.Point{}) // the level is not fitted anew beside the list
			ShowTab(CollidersTab)(m)
		}
	}
}

func selectAll(m *Model) {
	all := make([]int, len(m.state.Level().Colliders))
	for i := range all {
		all[i] = i
	}
	Select(all...)(m)
}

// Apply makes one edit, as one step of undo.
func Apply(e document.Edit) Command { return func(m *Model) { m.apply(e) } }

// apply makes an edit and that of the twins, and reports whether it could. It selects only what the edit itself adds.
func (m *Model) apply(e document.Edit) bool {
	s := &m.state
	before := s.Selection()
	both := s.Tool.Twinned(s.Level(), e)
	if !m.Try(m.Session.Editor.Apply(both)) {
		return false
	}
	if len(e.Add) > 0 {
		Select(s.Selection()[:len(e.Add)]...)(m)
	} else if len(both.Add) > 0 {
		Select(before...)(m)
	}
	return true
}

// preview shows the edit of a gesture, which has its twins already, and keeps them out of the selection.
func (m *Model) preview(e document.Edit) {
	s := &m.state
	before := s.Selection()
	if !m.Try(m.Session.Editor.Preview(e)) || len(e.Add) == 0 {
		return
	}
	if s.Tool.Drawing() {
		before = s.Selection()[:1]
	}
	Select(before...)(m)
}

// Sketch returns where the pointer is in the level, and the wall that a click there would make.
func (s *State) Sketch() edit.Sketch {
	var heroes []edit.Hero
	for _, h := range s.Checks().Heroes {
		heroes = append(heroes, edit.Hero{Radius: h.Radius.Float64(), Step: h.Speed.Mul(s.Level().Player.DT).Float64()})
	}
	return s.Tool.Sketch(s.Map, &s.Viewport.Camera, s.Pointer, s.unsnapped, heroes)
}

func endWall(m *Model) { m.state.Tool.EndWall() }

// Undo takes back the last edit.
func Undo(m *Model) {
	endWall(m)
	m.Session.Editor.Undo()
}

// Redo repeats the edit that was last undone.
func Redo(m *Model) { m.Session.Editor.Redo() }

// Duplicate adds shifted copies of the selection.
func Duplicate(m *Model) {
	if s := &m.state; s.EditsSelection() {
		Apply(edit.Duplicate(s.Level(), s.Selection(), draw.Pt(1, -1)))(m)
	}
}

// Delete removes the selection.
func Delete(m *Model) {
	if m.state.Mode == Routing {
		DeletePlace(m)
	}
	if s := &m.state; s.EditsSelection() && m.apply(document.Edit{Remove: s.Selection()}) {
		Select()(m)
	}
}

// Mirror adds the mirror image of the selection.
func Mirror(m *Model) {
	s := &m.state
	if e := s.Tool.Mirror.Copies(s.Level(), s.Selection()); len(e.Add) == 0 {
		m.inform(s.Say("The mirror image is there already."))
	} else if m.Try(m.Session.Editor.Apply(e)) {
		m.revealSelection()
	}
}

func copySelection(m *Model) { m.copied() }

func cutSelection(m *Model) {
	if m.state.EditsSelection() && m.copied() {
		Delete(m)
	}
}

// copied puts the selection on the clipboard, and reports whether there was one and that worked.
func (m *Model) copied() bool {
	s := &m.state
	if len(s.Selection()) == 0 {
		return false
	}
	err := m.config.Clipboard.Write(document.Copy(s.Level(), s.Selection()))
	if m.fail(err); err == nil {
		m.inform(s.Say("Colliders copied as level text: {1}", len(s.Selection())))
	}
	return err == nil
}

func paste(m *Model) {
	pasted, err := m.config.Clipboard.Read()
	var e document.Edit
	if err == nil {
		e, err = document.Paste(m.state.Level(), pasted)
	}
	if err != nil {
		m.fail(err)
	} else if m.apply(e) {
		SetMode(Editing)(m)
		m.revealSelection()
	}
}

func rename(m *Model) {
	if m.state.Mode == Routing {
		m.state.Choices.Namings++
	}
	if m.state.EditsSelection() {
		SetMode(Editing)(m)
		m.state.Renames++
	}
}

// SetTool sets the options of the edit tool.
func SetTool(options edit.Options) Command {
	return func(m *Model) {
		if options.Mode != m.state.Tool.Mode {
			endWall(m)
		}
		m.state.Tool.Options = options
	}
}

// nudge moves the selection by some grid steps. A held key is one gesture, which its release ends.
func (m *Model) nudge(steps draw.Point) {
	s := &m.state
	if change, ok := s.Tool.Nudge(s.Map, s.Selection(), steps); ok {
		m.preview(change)
	}
}

// endGesture ends a press, and keeps or drops the edit that it or a nudge made.
func (m *Model) endGesture(keep bool) {
	m.press.down = false
	m.dropPlace(keep)
	if m.state.Tool.Dragging() {
		m.state.Tool.Release()
		m.Session.Editor.EndGesture(keep)
		m.sync()
	}
}
