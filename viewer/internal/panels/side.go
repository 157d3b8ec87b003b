package panels

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// sidebar is the inspector over a drawer of pages. The drawer has a fixed place, so that its
// controls hold still while the inspector's text changes with every tick.
type sidebar struct {
	level       levelPage
	edit        editPage
	inspections int
}

var pageTitles = [desk.NoPage]text.Phrase{text.Player, text.Layers, text.Level, text.Check, text.Edit}

const (
	tabHeight      = 32
	leastInspector = 120 // the heading and a sentence
)

func (s *sidebar) declare(p *pass) {
	area, now := p.Layout.Side, p.Moment()
	p.ui.Cover(area)
	p.list.Rect(area, 0, theme.Panel)

	row := bar(area, 10)
	box := ui.CutRight(&row, theme.Plain.Width(p.Say(text.Raw))+23)
	p.checkbox("raw", box, text.Raw, p.Raw, desk.ToggleRaw)
	p.ui.Tip(box, p.tip(text.HelpRaw, "N"))
	tickHeading(p, &row, &now)

	drawer := area
	drawer.Min.Y = area.Max.Y - drawerHeight(p)
	p.ui.Column("inspector", draw.Rect{Min: area.Min.Add(draw.Pt(0, 38)), Max: draw.Pt(area.Max.X, drawer.Min.Y)}, func() { inspector{}.declare(p) })
	s.drawer(p, drawer)
	p.list.Rect(draw.XYWH(area.Min.X, area.Min.Y, 1, area.H()), 0, theme.Border)
}

func drawerHeight(p *pass) float64 {
	switch room := p.Layout.Side.H(); p.Page {
	case desk.NoPage:
		return tabHeight
	case desk.PlayerPage:
		return tabHeight + 114
	case desk.LayersPage:
		return tabHeight + 164
	case desk.EditPage:
		if p.Scene() != nil { // with the list of changes
			return math.Round(min(max(room*0.72, 440), room-leastInspector))
		}
		return math.Round(min(340, room-leastInspector))
	default:
		if p.AllFindings {
			return room - leastInspector
		}
		return math.Round(min(max(room*0.56, 290), room-leastInspector))
	}
}

func (s *sidebar) drawer(p *pass, area draw.Rect) {
	p.panel(area)
	width := area.W() / float64(desk.NoPage)
	for page, title := range pageTitles {
		tab, ink, next := draw.XYWH(area.Min.X+float64(page)*width, area.Min.Y+1, width, tabHeight-1), theme.Muted, desk.Page(page)
		if next == p.Page {
			ink, next = theme.Text, desk.NoPage
			p.list.Rect(draw.XYWH(tab.Min.X+8, tab.Max.Y-2, tab.W()-16, 2), 1, theme.Accent)
		} else if p.ui.Hovered(tab) {
			p.list.Rect(tab, 0, theme.Control)
		}
		pen.Center(p.list, tab, p.Say(title), theme.Strong, ink)
		p.on(p.ui.Clicked(named("tab", title), tab), desk.ShowPage(next))
	}
	area.Min.Y += tabHeight
	id := numbered("drawer", int(p.Page))
	if p.rose(&s.inspections, p.Inspections) {
		p.ui.ScrollToTop(id)
	}
	if pages := [...]Panel{playerPage{}, layersPage{}, &s.level, checkPage{}, &s.edit}; p.Page != desk.NoPage {
		p.ui.Column(id, area, func() { pages[p.Page].declare(p) })
	}
}

// playerPage tunes the body from the next tick on. The level does not change.
type playerPage struct{}

func (playerPage) declare(p *pass) {
	body := p.Timeline().Body()
	for _, dial := range []struct {
		id              ui.ID
		name            text.Phrase
		value           *fixmath.Num
		change          replay.Change
		low, high, step float64
	}{
		{"speed", text.Speed, &body.Speed, replay.Change{Speed: &body.Speed}, 0.5, 20, 0.25},
		{"radius", text.Radius, &body.Radius, replay.Change{Radius: &body.Radius}, 0.1, 2, 0.05},
		{"dt", text.DT, &body.DT, replay.Change{DT: &body.DT}, 0.01, 0.2, 0.002},
	} {
		cells, value := p.ui.Cells(52, 0, 70), dial.value.Float64()
		p.ui.Label(cells[0], p.Say(dial.name), theme.Plain, theme.Muted)
		slid := p.ui.Slider(dial.id+".slider", cells[1], &value, dial.low, dial.high)
		if slid {
			*dial.value = plan.Num(plan.Snap(value, dial.step))
		}
		p.on(p.ui.NumberField(dial.id, cells[2], dial.value) || slid, desk.Run(session.Tune{Change: dial.change}))
	}
}

// layersPage turns the parts of the picture on and off.
type layersPage struct{}

func (layersPage) declare(p *pass) {
	const rows = scene.LayerCount / 2
	for first := range rows {
		row := p.ui.Row(24)
		for _, layer := range [...]scene.Layer{first, first + rows} {
			p.checkbox(numbered("layer", int(layer)), ui.CutLeft(&row, p.ui.Width()/2-3), layer.Title(), p.Layers[layer], desk.ToggleLayer(layer))
		}
	}
}
