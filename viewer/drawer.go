package viewer

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// drawer is the page that is open under the inspector. It has a fixed place, so that its controls
// hold still while the inspector's text changes with every tick.
type drawer uint8

const (
	playerDrawer drawer = iota
	layersDrawer
	levelDrawer
	checkDrawer
	editDrawer
	noDrawer
)

var drawerTitles = [noDrawer]text.Phrase{text.Player, text.Layers, text.Level, text.Check, text.Edit}

func (d drawer) id() ui.ID { return ui.ID("drawer." + strconv.Itoa(int(d))) }

const (
	tabHeight      = 32
	leastInspector = 120 // the heading and a sentence
)

func (a *app) drawerHeight() float64 {
	switch room := a.layout.side.H(); a.panels.drawer {
	case noDrawer:
		return tabHeight
	case playerDrawer:
		return tabHeight + 114
	case layersDrawer:
		return tabHeight + 164
	case editDrawer:
		if a.subject.scene != nil { // with the list of changes
			return math.Round(min(max(room*0.72, 440), room-leastInspector))
		}
		return math.Round(min(340, room-leastInspector))
	default:
		if a.config.Check != nil && a.config.Finding == 0 { // a picture of all the findings
			return room - leastInspector
		}
		return math.Round(min(max(room*0.56, 290), room-leastInspector))
	}
}

func (a *app) drawer(area draw.Rect) {
	a.panel(area)
	open, width := a.panels.drawer, area.W()/float64(noDrawer)
	for d := range noDrawer {
		tab, ink := draw.XYWH(area.Min.X+float64(d)*width, area.Min.Y+1, width, tabHeight-1), theme.Muted
		if d == open {
			ink = theme.Text
			a.list.Rect(draw.XYWH(tab.Min.X+8, tab.Max.Y-2, tab.W()-16, 2), 1, theme.Accent)
		} else if a.ui.Hovered(tab) {
			a.list.Rect(tab, 0, theme.Control)
		}
		pen.Center(&a.list, tab, a.say(drawerTitles[d]), theme.Strong, ink)
		if a.ui.Clicked("tab."+ui.ID(text.English.Say(drawerTitles[d])), tab) {
			if a.panels.drawer = d; d == open {
				a.panels.drawer = noDrawer
			}
			a.editing = a.editing || a.panels.drawer == editDrawer
		}
	}
	if area.Min.Y += tabHeight; open != noDrawer {
		a.ui.Column(open.id(), area, [...]func(){a.playerPage, a.layersPage, a.levelPage, a.checkPage, a.editPage}[open])
	}
}

// playerPage tunes the body from the next tick on. The level does not change.
func (a *app) playerPage() {
	body := a.history.Body()
	for _, dial := range []struct {
		id              ui.ID
		name            text.Phrase
		value           *fixmath.Num
		low, high, step float64
	}{
		{"speed", text.Speed, &body.Speed, 0.5, 20, 0.25},
		{"radius", text.Radius, &body.Radius, 0.1, 2, 0.05},
		{"dt", text.DT, &body.DT, 0.01, 0.2, 0.002},
	} {
		cells, value := a.ui.Cells(52, 0, 70), dial.value.Float64()
		a.ui.Label(cells[0], a.say(dial.name), theme.Plain, theme.Muted)
		slid := a.ui.Slider(dial.id+".slider", cells[1], &value, dial.low, dial.high)
		if slid {
			*dial.value = plan.Num(plan.Snap(value, dial.step))
		}
		if a.ui.NumberField(dial.id, cells[2], dial.value) || slid {
			a.fail(a.history.Tune(body))
		}
	}
}

func (a *app) layersPage() {
	const rows = scene.LayerCount / 2
	for first := range rows {
		row := a.ui.Row(24)
		for _, layer := range [...]scene.Layer{first, first + rows} {
			a.ui.Checkbox(ui.ID("layer."+strconv.Itoa(int(layer))), ui.CutLeft(&row, a.ui.Width()/2-3), a.say(layer.Title()), &a.layers[layer])
		}
	}
}
