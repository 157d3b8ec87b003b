package panels

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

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
			p.checkbox(numbered("layer", int(layer)), cell, layer.Title(), p.Layers[layer], desk.ToggleLayer(layer))
			p.ui.Tip(cell, p.Say(layer.About()))
		}
	}
	if branches := p.Timeline().Branches(); len(branches) > 0 {
		p.subheading("Branches left behind")
		for i, branch := range slices.Backward(branches) {
			label := p.Say("{1} ticks, ending at {2}", branch.Len(), branch.Track.Position(branch.Len()))
			if branch.Match() != nil {
				label = p.Say("A match of {1} ticks", branch.Len())
			}
			p.on(p.ui.Button(numbered("branch", i), p.ui.Cells(0)[0], ui.Button{Label: label}), desk.BringBack(i))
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
			*dial.value = plan.Num(plan.Snap(value, dial.step))
		}
		p.on(p.ui.NumberField(dial.id, cells[2], dial.value) || slid, func(d *desk.Desk) { d.Try(d.Session.Player.Tune(dial.change)) })
	}
}
