package viewer

import (
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// panels is what the panels remember.
type panels struct {
	drawer drawer
	numberStyle
	facts bool // the selection was picked to see its numbers; a warning's is not, so that the list holds still
	lit   int  // the collider whose contact is under the pointer, plus 1
	jump  int  // an index into jumps
	span  int  // how many ticks the timeline shows; 0 for all
	first int  // the moment at its left end

	saved []string // the paths of the files that were written

	openEdges bool // a check lets the body leave the level

	foldWarnings, foldChanges bool
}

// declare runs all the widgets, for an event or for painting, and reports whether one took the event.
func (a *app) declare(e *host.Event) bool {
	u := a.ui
	u.Begin(&a.list, e)
	dialog := a.dialog
	u.Inert = dialog != nil
	a.panels.lit = 0

	a.floating()
	a.legend()
	if a.config.ViewOnly {
		a.caption()
	} else {
		a.side()
		a.toolbar()
		a.timeline()
	}
	a.showMessages()
	if u.Inert = false; dialog != nil {
		a.list.Rect(draw.Rect{Max: a.layout.size}, 0, theme.Fade(theme.Ground, 0.7))
		dialog.declare()
	}
	a.fail(u.Rejected)
	return u.End()
}

// panel paints the background of r and a line along its top.
func (a *app) panel(r draw.Rect) {
	a.ui.Cover(r)
	a.list.Rect(r, 0, theme.Panel)
	a.list.Rect(draw.XYWH(r.Min.X, r.Min.Y, r.W(), 1), 0, theme.Border)
}

// bar returns a row for controls inside r, at a distance from its top.
func bar(r draw.Rect, down float64) draw.Rect {
	return draw.XYWH(r.Min.X+ui.Padding, r.Min.Y+down, r.W()-2*ui.Padding, ui.RowHeight)
}

func (a *app) buttonLeft(row *draw.Rect, id ui.ID, b ui.Button) bool {
	return a.ui.Button(id, ui.CutLeft(row, b.Width()), b)
}

func (a *app) buttonRight(row *draw.Rect, id ui.ID, b ui.Button) bool {
	return a.ui.Button(id, ui.CutRight(row, b.Width()), b)
}

func (a *app) toolbar() {
	top := a.layout.top
	a.ui.Cover(top)
	a.list.Rect(top, 0, theme.Panel)
	a.list.Rect(draw.XYWH(0, top.Max.Y-1, top.W(), 1), 0, theme.Border)
	row := bar(top, 8)

	if a.buttonRight(&row, "help", ui.Button{Label: a.say(text.Keys), Tip: a.tip(text.HelpHelp, "H")}) {
		a.showHelp()
	}
	ui.CutRight(&row, 6)
	if a.buttonRight(&row, "edit", ui.Button{Label: a.say(text.Edit), Tip: a.tip(text.HelpEdit, "E"), On: a.editing}) {
		a.setEditing(!a.editing)
	}
	if a.buttonRight(&row, "check", ui.Button{Label: a.say(text.CheckLevel), Tip: a.tip(text.HelpCheck, "K"), On: a.checker.running()}) {
		a.toggleCheck()
	}
	ui.CutRight(&row, 6)
	if a.buttonRight(&row, "fit", ui.Button{Label: a.say(text.Fit), Tip: a.tip(text.HelpFit, "F")}) {
		a.fit()
	}
	if a.buttonRight(&row, "reset", ui.Button{Label: a.say(text.Reset), Tip: a.tip(text.HelpReset, "R")}) {
		a.reset()
	}
	ui.CutRight(&row, 6)
	if a.buttonRight(&row, "both", ui.Button{Label: a.say(text.Both), Tip: a.tip(text.HelpBoth, "G"), On: a.hasGhost(history.OtherSolver)}) {
		a.toggleBoth()
	}
	solvers, solver := []string{a.say(text.ClassicSolver), a.say(text.SweptSolver)}, int(a.history.Body().Solver)
	if a.ui.Dropdown("solver", ui.CutRight(&row, ui.DropdownWidth(solvers)), solvers, &solver) {
		a.setSolver(physics.Solver(solver))
	}

	if a.buttonLeft(&row, "open", ui.Button{Label: a.say(text.Open), Tip: a.tip(text.HelpOpen, "Ctrl+O")}) {
		a.showChooser()
	}
	if a.subject.document.Dirty() && a.buttonLeft(&row, "save", ui.Button{Label: a.say(text.Save), Tip: a.tip(text.HelpSave, "Ctrl+S"), On: true}) {
		a.saveLevel(func() {})
	}
	ui.CutLeft(&row, 0)
	a.ui.Label(row, a.levelName(), theme.Heading, theme.Text)
}

// legend names each overlay, and toggles it when clicked.
func (a *app) legend() {
	a.panel(a.layout.legend)
	for i, r := range a.layout.entries {
		layer, strength, ink := scene.Layer(i), 1.0, theme.Muted
		if a.ui.Clicked(ui.ID("legend."+strconv.Itoa(i)), r) {
			a.layers[layer] = !a.layers[layer]
		}
		a.ui.Tip(r, a.tip(text.HelpToggle, host.Key(strconv.Itoa(i+1))))
		if !a.layers[layer] {
			strength, ink = 0.25, theme.Fade(theme.Faint, 0.7)
		}
		scene.Swatch(&a.list, layer, ui.CutLeft(&r, scene.SwatchWidth).Center(), strength)
		a.ui.Label(r, a.say(layer.Title()), theme.Small, ink)
	}
}

// caption stands in for the inspector in a picture of the view alone.
func (a *app) caption() {
	now := a.moment()
	a.list.Rect(a.layout.top, 0, theme.Panel)
	row := bar(a.layout.top, 5)
	a.tickHeading(&row, &now)
	sentence, room := a.sentence(&now), bar(a.layout.top, 30)
	if now.tick != nil {
		for _, note := range a.notes(now.tick) {
			a.chip(&row, note.Title, noteColor(note))
		}
	}
	lines := pen.Wrap(sentence, theme.Plain, room.W())
	if len(lines) > 2 {
		lines = []string{lines[0], strings.Join(lines[1:], " ")}
	}
	for i, line := range lines {
		a.ui.Label(draw.XYWH(room.Min.X, room.Min.Y+float64(i)*17, room.W(), 18), line, theme.Plain, theme.Text)
	}
}
