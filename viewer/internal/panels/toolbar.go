package panels

import (
	"math"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// toolbar is the row of buttons along the top. Only the level's name gives way to a narrow window.
type toolbar struct{}

func (toolbar) declare(p *pass) {
	top := p.Layout.Top
	p.ui.Cover(top)
	p.list.Rect(top, 0, theme.Panel)
	p.list.Rect(draw.XYWH(0, top.Max.Y-1, top.W(), 1), 0, theme.Border)
	row := bar(top, 8)
	row.Min.X, row.Max.X = row.Min.X-6, row.Max.X+6
	fold := func(left bool) ui.Icon {
		if left {
			return ui.FoldLeft
		}
		return ui.FoldRight
	}

	p.buttonRight(&row, "fold.details", ui.Button{Icon: fold(p.Window.Details.Folded), Tip: p.Say("Hide or show the details")}, desk.FoldDetails)
	p.buttonRight(&row, "help", ui.Button{Label: p.Say("Keys"), Tip: p.tip("List all the keys", "H")}, desk.ShowHelp(true))
	p.buttonRight(&row, "both", ui.Button{Label: p.Say("Both"), Tip: p.tip("Run both solvers, the other as a ghost", "G"), On: p.Timeline().HasGhost(timeline.OtherSolver), Disabled: p.Timeline().Match() != nil}, desk.ToggleBoth)
	solvers := []string{p.Say("Classic solver"), p.Say("Swept solver")}
	p.dropdown("solver", ui.CutRight(&row, ui.DropdownWidth(solvers)), solvers, int(p.Timeline().Body().Solver),
		func(i int) desk.Command { return desk.SetSolver(physics.Solver(i)) })

	p.buttonLeft(&row, "fold.lists", ui.Button{Icon: fold(!p.Window.Lists.Folded), Tip: p.Say("Hide or show the lists")}, desk.FoldLists)
	p.buttonLeft(&row, "new", ui.Button{Label: p.Say("New"), Tip: p.tip("Start an empty level", "Ctrl+N")}, desk.NewLevel)
	p.buttonLeft(&row, "open", ui.Button{Label: p.Say("Open…"), Tip: p.tip("Open a level, a scene or a replay", "Ctrl+O")}, desk.Browse)
	recentFiles(p, &row)
	p.buttonLeft(&row, "save", ui.Button{Label: p.Say("Save"), Tip: p.tip("Save the level", "Ctrl+S"), On: p.Unsaved()}, desk.Save)

	// The modes stand in the middle, or as near to it as the buttons let them.
	modes, mode := []string{p.Say("Walk"), p.Say("Check"), p.Say("Edit")}, int(p.Mode)
	width := ui.SegmentsWidth(modes)
	row.Max.X = min(row.Max.X, max(math.Round(top.Center().X+width/2), row.Min.X+width+140))
	if p.ui.Segments("mode", ui.CutRight(&row, width), modes, &mode) {
		p.do(desk.SetMode(desk.Mode(mode)))
	}
	ui.CutLeft(&row, 0)
	if row.W() > 30 {
		p.ui.Label(row, p.LevelName(), theme.Heading, theme.Text)
	}
}

func recentFiles(p *pass, row *draw.Rect) {
	var names []string
	paths := p.Settings().Recent
	for _, path := range paths {
		names = append(names, pen.Fit(filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)), theme.Plain, 400))
	}
	button := ui.Button{Label: p.Say("Recent")}
	if i, ok := p.ui.Menu("recent", ui.CutLeft(row, button.Width()+12), button, names); ok {
		p.do(func(d *desk.Desk) { d.Try(d.Session.Files.Open(paths[i], "")) })
	}
}
