package panels

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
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

	p.buttonRight(&row, "fold.details", ui.Button{Icon: fold(p.Window.Details.Folded), Tip: p.Say("Hide or show the details")}, model.FoldDetails)
	p.buttonRight(&row, "help", ui.Button{Label: p.Say("Keys"), Tip: p.tip("List all the keys", "H")}, model.ShowHelp(true))
	more := ui.Button{Label: p.Say("More")}
	p.menu("more", ui.CutRight(&row, more.Width()+ui.MenuArrow), more, moreActions(p))

	p.buttonLeft(&row, "fold.lists", ui.Button{Icon: fold(p.Layout.Lists.W() > 0), Tip: p.Say("Hide or show the lists")}, model.FoldLists)
	file := ui.Button{Label: p.Say("File")}
	p.menu("file", ui.CutLeft(&row, file.Width()+ui.MenuArrow), file, fileActions(p))
	p.buttonLeft(&row, "open", ui.Button{Label: p.Say("Open…"), Tip: p.tip("Open a level, a scene or a replay", "Ctrl+O")}, model.Browse)
	p.buttonLeft(&row, "save", ui.Button{Label: p.Say("Save"), Tip: p.tip("Save the level", "Ctrl+S"), On: p.Unsaved()}, model.Save)

	// The modes stand in the middle, or as near to it as the buttons let them.
	modes, mode := p.sayAll(modeTitles[:]...), int(p.Mode)
	width := ui.SegmentsWidth(modes)
	row.Max.X = min(row.Max.X, max(math.Round(top.Center().X+width/2), row.Min.X+width+140))
	if p.ui.Segments("mode", ui.CutRight(&row, width), modes, &mode) {
		p.do(model.SetMode(model.Mode(mode)))
	}
	ui.CutLeft(&row, 0)
	if row.W() > 30 {
		p.ui.Label(row, p.LevelName(), theme.Heading, theme.Text)
	}
}

var modeTitles = [...]text.Phrase{model.Walking: "Walk", model.Checking: "Check", model.Editing: "Edit", model.Routing: "Routes"}

// action is an item of a menu.
type action struct {
	label string
	key   host.Key
	do    model.Command
}

func (p *pass) menu(id ui.ID, r draw.Rect, b ui.Button, actions []action) {
	var items []string
	for _, a := range actions {
		items = append(items, a.label+"\t"+p.KeyLabel(a.key))
	}
	if i, ok := p.ui.Menu(id, r, b, items); ok {
		p.do(actions[i].do)
	}
}

// fileActions end with the recent files.
func fileActions(p *pass) []action {
	actions := []action{
		{p.Say("Start an empty level"), "Ctrl+N", model.NewLevel},
		{p.Say("Save the level under a new name"), "Ctrl+Shift+S", model.SaveAs},
		{p.Say("Save the walk as a replay"), "J", model.SaveReplay},
		{p.Say("Print and save the walk as an input script"), "I", model.SaveScript},
		{p.Say("Save a screenshot"), "P", model.SavePicture},
	}
	for _, path := range p.Settings().Recent {
		name := theme.Plain.FitEnd(filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)), 300)
		actions = append(actions, action{label: p.Say("Open {1}", name), do: func(m *model.Model) { m.Try(m.Session.Files.Open(path, "")) }})
	}
	return actions
}

func moreActions(p *pass) []action {
	solver, both := text.Phrase("Use the swept solver"), text.Phrase("Run both solvers, the other as a ghost")
	if p.Timeline().Body().Solver == physics.Swept {
		solver = "Use the classic solver"
	}
	if p.Timeline().GhostKind() == timeline.OtherSolver {
		both = "Run only one solver"
	}
	return []action{
		{p.Say(solver), "V", model.ToggleSolver},
		{p.Say(both), "G", model.ToggleBoth},
		{p.Say("Bring back the branch that was left last"), "B", model.LastBranch},
		{p.Say("Speed, radius and layers"), "", model.ShowTab(model.OptionsTab)},
	}
}

// lists is the left sidebar: a row of tabs over one list. Each is given the room under the tabs.
type lists struct {
	log       logPage
	findings  findingList
	colliders colliderList
	scene     scenePage
}

const tabHeight = 32

var tabTitles = [...]text.Phrase{
	model.FindingsTab: "Findings", model.CollidersTab: "Colliders", model.SceneTab: "Scene",
	model.OptionsTab: "Options", model.LogTab: "Log",
}

func (l *lists) declare(p *pass) {
	area := p.Layout.Lists
	if !p.sidebar(area) {
		return
	}
	var titles []string
	tabs := p.Tabs()
	for _, tab := range tabs {
		titles = append(titles, p.Say(tabTitles[tab]))
	}
	chosen := slices.Index(tabs, p.Tab)
	if p.ui.Tabs("tab", draw.XYWH(area.Min.X, area.Min.Y, area.W(), tabHeight), titles, &chosen) {
		p.do(model.ShowTab(tabs[chosen]))
	}
	page := area
	page.Min.Y += tabHeight
	switch p.Tab {
	case model.LogTab:
		l.log.declare(p, page)
	case model.FindingsTab:
		l.findings.declare(p, page)
	case model.CollidersTab:
		l.colliders.declare(p, page)
	case model.SceneTab:
		p.ui.Column("scene", page, func() { l.scene.declare(p) })
	case model.OptionsTab:
		p.ui.Column("options", page, func() { optionsPage{}.declare(p) })
	}
	p.list.Rect(draw.XYWH(area.Max.X-1, area.Min.Y, 1, area.H()), 0, theme.Border)
	if x, dragged := p.ui.Splitter("edge.lists", draw.XYWH(area.Max.X-1, area.Min.Y, 6, area.H())); dragged {
		p.do(model.DragLists(x - 2))
	}
}

// sidebar paints the background of a sidebar, and reports whether it is unfolded.
func (p *pass) sidebar(area draw.Rect) bool {
	if area.W() == 0 {
		return false
	}
	p.ui.Cover(area)
	p.list.Rect(area, 0, theme.Panel)
	return true
}

// listRow paints the ground of a row of a list, and reports a click on it.
func (p *pass) listRow(id ui.ID, r draw.Rect, chosen bool) bool {
	if chosen {
		p.list.Rect(r, 4, theme.Chosen)
	} else if p.ui.Hovered(r) {
		p.list.Rect(r, 4, theme.Control)
	}
	return p.ui.Clicked(id, r)
}

// rule draws a line along the top of r.
func (p *pass) rule(r draw.Rect) { p.list.Rect(draw.XYWH(r.Min.X, r.Min.Y, r.W(), 1), 0, theme.Border) }

// cutTop takes a height from the top of r.
func cutTop(r *draw.Rect, height float64) draw.Rect {
	top := draw.XYWH(r.Min.X, r.Min.Y, r.W(), height)
	r.Min.Y += height
	return top
}

// cutBottom takes a height from the bottom of r.
func cutBottom(r *draw.Rect, height float64) draw.Rect {
	r.Max.Y -= height
	return draw.XYWH(r.Min.X, r.Max.Y, r.W(), height)
}

// details is the right sidebar: what the mode is about, over the lens.
type details struct {
	canvas *canvas
	check  checkPage
	edit   editPage
	routes routesPage
}

const headingHeight = 38

func (d *details) declare(p *pass) {
	area := p.Layout.Details
	if !p.sidebar(area) {
		return
	}
	page := area
	if lens := p.Lens(); lens.W() > 0 {
		page.Max.Y = p.Layout.Dock.Min.Y
		d.canvas.declareLens(p, lens)
	}
	switch p.Mode {
	case model.Walking:
		inspector{}.declare(p, page)
	case model.Checking:
		d.check.declare(p, page)
	case model.Editing:
		d.edit.declare(p, page)
	case model.Routing:
		d.routes.declare(p, page)
	}
	p.list.Rect(draw.XYWH(area.Min.X, area.Min.Y, 1, area.H()), 0, theme.Border)
	if x, dragged := p.ui.Splitter("edge.details", draw.XYWH(area.Min.X-3, area.Min.Y, 6, area.H())); dragged {
		p.do(model.DragDetails(x))
	}
}

// optionsPage tunes the body, turns the parts of the picture on and off, and lists what this run
// has left behind.
type optionsPage struct{}

func (optionsPage) declare(p *pass) {
	p.ui.Label(p.ui.Row(24), p.Say("The body in this walk"), theme.Strong, theme.Text)
	bodyDials(p)
	p.ui.Paragraph(p.Say("These hold from the next tick on, like a buff. They are not saved."), theme.Small, theme.Muted)
	p.subheading("Layers")
	for layer := scene.Trail; layer < scene.LayerCount; layer += 2 { // the legend has the others
		row := p.ui.Row(24)
		for _, layer := range [...]scene.Layer{layer, layer + 1} {
			cell := ui.CutLeft(&row, p.ui.Width()/2-3)
			p.checkbox(numbered("layer", int(layer)), cell, layer.Title(), p.Layers[layer], model.ToggleLayer(layer))
			p.ui.Tip(cell, p.Say(layer.About()))
		}
	}
	if branches := p.Timeline().Branches(); len(branches) > 0 {
		p.subheading("Branches left behind")
		for i, branch := range slices.Backward(branches) {
			label := p.Say("{1} ticks", branch.Len())
			if end, there := branch.Course(p.Timeline().Snapshot().Name).Position(branch.Len()); there {
				label = p.Say("{1} ticks, ending at {2}", branch.Len(), end)
			}
			p.on(p.ui.Button(numbered("branch", i), p.ui.Cells(0)[0], ui.Button{Label: label}), model.BringBack(i))
		}
	}
	if len(p.Written()) > 0 {
		p.subheading("Saved files")
		for _, path := range slices.Backward(p.Written()) {
			p.ui.Paragraph(path, theme.Small, theme.Muted)
		}
	}
}

func bodyDials(p *pass) {
	body := p.Timeline().Body()
	for _, dial := range []struct {
		id              ui.ID
		name            text.Phrase
		value           *fixmath.Num
		change          replay.Change
		low, high, step float64
	}{
		{"speed", "speed now", &body.Speed, replay.Change{Speed: &body.Speed}, 0.5, 20, 0.25},
		{"radius", "radius", &body.Radius, replay.Change{Radius: &body.Radius}, 0.1, 2, 0.05},
		{"dt", "dt", &body.DT, replay.Change{DT: &body.DT}, 0.01, 0.2, 0.002},
	} {
		cells, value := p.ui.Cells(fieldLabel, 0, 56), dial.value.Float64()
		p.ui.Label(cells[0], p.Say(dial.name), theme.Small, theme.Muted)
		slid := p.ui.Slider(dial.id+".slider", cells[1], &value, dial.low, dial.high)
		if slid {
			*dial.value = topdown.Num(topdown.Snap(value, dial.step))
		}
		p.on(p.ui.NumberField(dial.id, cells[2], dial.value) || slid, func(m *model.Model) { m.Try(m.Session.Player.Tune(dial.change)) })
	}
}
