package panels

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// lists is the left side: a row of tabs over one list. Each is given the room under the tabs.
type lists struct {
	units     unitList
	findings  findingList
	colliders colliderList
	scene     scenePage
}

const tabHeight = 32

var tabTitles = [...]text.Phrase{
	desk.FindingsTab: "Findings", desk.CollidersTab: "Colliders", desk.SceneTab: "Scene",
	desk.OptionsTab: "Options", desk.UnitsTab: "Units",
}

func (l *lists) declare(p *pass) {
	area := p.Layout.Lists
	if area.W() == 0 {
		return
	}
	p.ui.Cover(area)
	p.list.Rect(area, 0, theme.Panel)
	var titles []string
	tabs := p.Tabs()
	for _, tab := range tabs {
		titles = append(titles, p.Say(tabTitles[tab]))
	}
	chosen := slices.Index(tabs, p.Tab)
	if p.ui.Tabs("tab", draw.XYWH(area.Min.X, area.Min.Y, area.W(), tabHeight), titles, &chosen) {
		p.do(desk.ShowTab(tabs[chosen]))
	}
	page := area
	page.Min.Y += tabHeight
	switch p.Tab {
	case desk.UnitsTab:
		l.units.declare(p, page)
	case desk.FindingsTab:
		l.findings.declare(p, page)
	case desk.CollidersTab:
		l.colliders.declare(p, page)
	case desk.SceneTab:
		p.ui.Column("scene", page, func() { l.scene.declare(p) })
	case desk.OptionsTab:
		p.ui.Column("options", page, func() { optionsPage{}.declare(p) })
	}
	p.list.Rect(draw.XYWH(area.Max.X-1, area.Min.Y, 1, area.H()), 0, theme.Border)
	if x, dragged := p.ui.Splitter("edge.lists", draw.XYWH(area.Max.X-1, area.Min.Y, 6, area.H())); dragged {
		p.do(desk.DragLists(x - 2))
	}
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
