package panels

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// toolbar is the row of buttons along the top.
type toolbar struct{}

func (toolbar) declare(p *pass) {
	top := p.Layout.Top
	p.ui.Cover(top)
	p.list.Rect(top, 0, theme.Panel)
	p.list.Rect(draw.XYWH(0, top.Max.Y-1, top.W(), 1), 0, theme.Border)
	row := bar(top, 8)

	p.buttonRight(&row, "help", ui.Button{Label: p.Say(text.Keys), Tip: p.tip(text.HelpHelp, "H")}, desk.ShowHelp(true))
	ui.CutRight(&row, 6)
	p.buttonRight(&row, "edit", ui.Button{Label: p.Say(text.Edit), Tip: p.tip(text.HelpEdit, "E"), On: p.Editing}, desk.ToggleEditing)
	p.buttonRight(&row, "check", ui.Button{Label: p.Say(text.CheckLevel), Tip: p.tip(text.HelpCheck, "K"), On: p.Findings().Running}, desk.ToggleCheck)
	ui.CutRight(&row, 6)
	p.buttonRight(&row, "fit", ui.Button{Label: p.Say(text.Fit), Tip: p.tip(text.HelpFit, "F")}, desk.Fit)
	p.buttonRight(&row, "reset", ui.Button{Label: p.Say(text.Reset), Tip: p.tip(text.HelpReset, "R")}, desk.Reset)
	ui.CutRight(&row, 6)
	p.buttonRight(&row, "both", ui.Button{Label: p.Say(text.Both), Tip: p.tip(text.HelpBoth, "G"), On: p.Timeline().HasGhost(timeline.OtherSolver)}, desk.ToggleBoth)
	solvers := []string{p.Say(text.ClassicSolver), p.Say(text.SweptSolver)}
	p.dropdown("solver", ui.CutRight(&row, ui.DropdownWidth(solvers)), solvers, int(p.Timeline().Body().Solver),
		func(i int) desk.Command { return desk.SetSolver(physics.Solver(i)) })

	p.buttonLeft(&row, "open", ui.Button{Label: p.Say(text.Open), Tip: p.tip(text.HelpOpen, "Ctrl+O")}, desk.Run(session.Browse{}))
	if p.Unsaved() {
		p.buttonLeft(&row, "save", ui.Button{Label: p.Say(text.Save), Tip: p.tip(text.HelpSave, "Ctrl+S"), On: true}, desk.Run(session.Save{}))
	}
	ui.CutLeft(&row, 0)
	p.ui.Label(row, p.LevelName(), theme.Heading, theme.Text)
}
