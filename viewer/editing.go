package viewer

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/history"
)

func (a *app) setEditing(on bool) {
	a.editing = on
	if on {
		a.panels.drawer = editDrawer
	} else if a.panels.drawer == editDrawer {
		a.panels.drawer = playerDrawer
	}
}

// showSelection opens the drawer that has the selected colliders' numbers.
func (a *app) showSelection() {
	if a.panels.facts = len(a.tool.Selected) > 0; !a.panels.facts {
		return
	}
	if a.panels.drawer = levelDrawer; a.editing {
		a.panels.drawer = editDrawer
	}
	a.ui.ScrollToTop(a.panels.drawer.id())
}

// edited takes the outcome of a call that may have changed the document. It walks the same keys on
// the new level, with the old path as a ghost, and tries the findings again.
func (a *app) edited(err error) {
	a.fail(err)
	s, old := a.subject, a.plan()
	if s.document.Level() != s.level || s.player() != old.Level.Player {
		if err == nil {
			a.messages.shown = nil // such as "saved", which no longer holds
		}
		// A recording stays the ghost, to show whether the edit makes the level match it.
		if ghost := a.currentGhost(); ghost == nil || ghost.Kind == history.OtherSolver {
			a.ghost = history.EarlierGhost(old)
		}
		a.fail(a.history.Rerun(s.walkedMap()))
		if !a.tool.Dragging() {
			a.tool.Selected = document.Reselect(old.Level, s.level, a.tool.Selected)
		}
		a.checker.retest(a.plan())
		a.eye.following = false // the camera stays
	}
	if !a.tool.Dragging() {
		a.stash()
	}
}

// apply makes one edit, as one step of undo, and reports whether it was accepted.
func (a *app) apply(e document.Edit) bool {
	err := a.subject.document.Apply(a.subject.withoutOverrides(e))
	a.edited(err)
	return err == nil
}

func (a *app) applyToSelection(change func(c *levels.Collider)) {
	a.apply(edit.Each(a.plan().Level, a.tool.Selected, change))
}

func (a *app) undo() {
	if !a.subject.document.Undo() {
		a.tell(a.say(text.NothingToUndo))
	}
	a.edited(nil)
}

func (a *app) redo() {
	a.subject.document.Redo()
	a.edited(nil)
}

// add applies an edit that adds colliders, and selects them.
func (a *app) add(e document.Edit) {
	first := len(a.plan().Level.Colliders)
	if a.apply(e) {
		a.tool.Selected = nil
		for i := range e.Add {
			a.tool.Selected = append(a.tool.Selected, first+i)
		}
		a.showSelection()
	}
}

func (a *app) hasSelection() bool { return a.editing && len(a.tool.Selected) > 0 }

func (a *app) duplicate() {
	if a.hasSelection() {
		a.add(edit.Duplicate(a.plan().Level, a.tool.Selected, draw.Pt(1, -1)))
	}
}

func (a *app) remove() {
	if a.hasSelection() && a.apply(document.Edit{Remove: slices.Clone(a.tool.Selected)}) {
		a.tool.Selected = nil
	}
}

func (a *app) rename() {
	if a.hasSelection() {
		a.showSelection()
		a.ui.Focus("name", a.plan().Level.Colliders[a.tool.Selected[0]].Name)
	}
}

// nudge moves the selection by a grid step, or ten with Shift. A held key is one gesture, which the
// key's release ends.
func (a *app) nudge(e host.Event) {
	x, z := axes(keyBit(e.Key))
	steps := draw.Pt(float64(x), float64(z))
	if e.Mods&host.Shift != 0 {
		steps = steps.Mul(10)
	}
	if change, ok := a.tool.Nudge(a.plan(), steps); ok {
		a.edited(a.subject.document.Preview(change))
	}
}
