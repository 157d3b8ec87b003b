package panels

import (
	"math"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// floating is what lies over the view: a lens without a dock, the standing notices and the main keys.
type floating struct{ canvas *canvas }

func (f floating) declare(p *pass) {
	if lens := p.Lens(); lens.W() > 0 && !p.Layout.Docked() {
		f.canvas.declareLens(p, lens)
	}
	for _, s := range p.Statuses() {
		theme.Card(p.list, s.Place, theme.Fade(s.Color, 0.55))
		p.list.TextCenter(s.Place.Inset(4), s.Text, theme.Small, s.Color)
		p.on(p.ui.Clicked(ui.ID("status."+s.Name), s.Place), s.Click)
	}
	if !p.ViewOnly {
		hints(p)
	}
	if p.painting && p.Mode == model.Editing && p.Layout.View.Has(p.Pointer) {
		readout(p, p.scene.Editing.Sketch)
	}
}

func readoutPlace(s *model.State) draw.Rect {
	return draw.XYWH(s.Layout.View.Min.X+8, s.Layout.View.Max.Y-28, min(320, s.Layout.View.W()-112), 20)
}

// readout gives the pointer's coordinates, and the length and the direction of the wall that ends there.
func readout(p *pass, sketch edit.Sketch) {
	hundredths := func(x float64) string { return topdown.Num(topdown.Snap(x, 0.01)).String() }
	words := p.Say("x {1}   z {2}", hundredths(sketch.Pointer.X), hundredths(sketch.Pointer.Y))
	if len(sketch.Points) == 1 {
		along := sketch.Pointer.Sub(sketch.Points[0])
		words += "   " + p.Say("length {1}, {2}°", hundredths(along.Len()), int(math.Round(along.Angle()*180/math.Pi)))
	}
	place := readoutPlace(p.State)
	place.Max.X = min(place.Max.X, place.Min.X+theme.Small.Width(words)+12)
	p.list.Rect(place, 3, theme.Fade(theme.Ground, 0.85))
	p.list.TextCenter(place, words, theme.Small, theme.Text)
}

// hint is a key or a gesture, and what it does.
type hint struct {
	keys string
	does text.Phrase
}

// hints shows a newcomer the main keys, as many as fit.
func hints(p *pass) {
	all := []hint{
		{p.WalkLabel(), "walk"},
		{p.KeyLabel("H"), "all keys"},
		{p.KeyLabel(model.SteerKey), "steer to the pointer"},
		{p.Say("Click"), "teleport or inspect"},
		{p.KeyLabel("Space"), "pause"},
		{p.KeyLabel("Comma") + " " + p.KeyLabel("Period"), "step"},
		{p.Say("Wheel"), "zoom"},
		{p.Say("Drag"), "pan"},
	}
	switch {
	case p.Tool.Mode == edit.DrawingWalls:
		all = []hint{{p.Say("Click"), "each corner"}, {"Esc", "finish"}, {p.Say("Right drag"), "pan"}}
	case p.Tool.Mode == edit.DrawingArcs:
		all = []hint{{p.Say("Click"), "both ends, then the bulge"}, {"Esc", "finish"}, {p.Say("Right drag"), "pan"}}
	case p.Tool.Mode == edit.DrawingPillars:
		all = []hint{{p.Say("Drag"), "from the middle outward"}, {"Esc", "back to selecting"}, {p.Say("Right drag"), "pan"}}
	case p.Mode == model.Routing:
		all = []hint{{p.Say("Click"), "add a place"}, {p.Say("Drag"), "move it"}, {p.KeyLabel(model.BlinkKey), "blink"}, all[0], {"Shift+" + p.Say("Click"), "teleport"}, all[1]}
	case p.Mode != model.Editing && p.Timeline().InLog():
		if !p.Running() {
			all[4].does = "play"
		}
		all = []hint{all[4], {p.Say("Click"), "select a unit"}, {p.WalkLabel(), "take over"}, all[1], all[5], all[6], all[7]}
	case p.Mode == model.Editing:
		all = []hint{
			{p.KeyLabel("E"), "stop editing"},
			{p.Say("Drag"), "move or select"},
			{"Ctrl+S", "save"},
			{"Ctrl+Z", "undo"},
			{p.Say("Right drag"), "pan"},
			{p.Say("Arrows"), "nudge"},
			all[0],
		}
	}
	p.ui.Cover(p.Layout.Hints)
	p.list.Rect(p.Layout.Hints, 0, theme.Ground)
	row := bar(p.Layout.Hints, 3)
	row.Max.X += 6
	p.buttonRight(&row, "fit", ui.Button{Label: p.Say("Fit"), Tip: p.tip("Show the whole level", "F")}, model.Fit)
	if options := p.Tool.Options; options.Mode.DrawsWalls() {
		positiveField(p, "thickness", ui.CutRight(&row, 48), &options.Thickness)
		p.on(options != p.Tool.Options, model.SetTool(options))
		row.Max.X -= p.list.TextRight(row, p.Say("thickness"), theme.Small, theme.Muted) + 8
	}
	for _, h := range all {
		width := theme.Small.Width(p.Say(h.does))
		if keycapWidth(h.keys)+6+width > row.W() {
			break
		}
		p.keycap(ui.CutLeft(&row, keycapWidth(h.keys)), h.keys)
		p.ui.Label(ui.CutLeft(&row, width+8), p.Say(h.does), theme.Small, theme.Muted)
	}
}

// messages shows news and errors in the top right corner of the view. A click dismisses one.
type messages struct{}

func (messages) declare(p *pass) {
	const lineHeight = 18
	view := p.Layout.View
	mostLines := max(int(view.H()*0.7/lineHeight), 2)
	y := view.Min.Y + 34
	for i, m := range p.Messages {
		lines := theme.Plain.Wrap(m.Text, min(view.W()-66, 520))
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], "…")
		}
		width, color := 0.0, theme.Accent
		for _, line := range lines {
			width = max(width, theme.Plain.Width(line))
		}
		if m.Bad {
			color = theme.Bad
		}
		box := draw.XYWH(view.Max.X-width-56, y, width+46, float64(len(lines))*lineHeight+16)
		for _, status := range p.Statuses() {
			if box.Overlaps(status.Place) {
				box = draw.XYWH(box.Min.X, status.Place.Max.Y+6, box.W(), box.H())
			}
		}
		y = box.Max.Y + 6
		theme.Card(p.list, box, color)
		for n, line := range lines {
			p.ui.Label(draw.XYWH(box.Min.X+12, box.Min.Y+8+float64(n)*lineHeight, width, lineHeight), line, theme.Plain, theme.Text)
		}
		p.ui.Label(draw.XYWH(box.Max.X-20, box.Min.Y+8, 16, lineHeight), "×", theme.Heading, color)
		p.on(p.ui.Clicked(numbered("message", i), box), model.Dismiss(m))
	}
}

// legend names each overlay, and toggles it when clicked.
type legend struct{}

func (legend) declare(p *pass) {
	if floorLegend(p); p.Layout.Legend.W() == 0 {
		return
	}
	p.panel(p.Layout.Legend)
	for i, r := range p.Layout.LegendEntries {
		layer, strength, ink := scene.Layer(i), 1.0, theme.Muted
		p.on(p.ui.Clicked(numbered("legend", i), r), model.ToggleLayer(layer))
		p.ui.Tip(r, p.Say("{1} Click, or press {2}, to turn it off and on.", p.Say(layer.About()), i+1))
		if !p.Layers[layer] {
			strength, ink = 0.25, theme.Fade(theme.Faint, 0.7)
		}
		scene.Swatch(p.list, layer, ui.CutLeft(&r, scene.SwatchWidth).Center(), strength)
		p.ui.Label(r, p.Say(layer.Title()), theme.Small, ink)
	}
}
