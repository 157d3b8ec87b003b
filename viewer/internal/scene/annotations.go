package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// pins marks the findings. Their numbers stand beside them, where there is room.
func (p *Painter) pins() {
	for _, pin := range slices.Backward(p.Pins) { // the worst comes first, and goes on top
		at := p.camera.ToScreen(pin.At)
		p.list.Disc(at, 3, pin.Color)
		if p.list.Ring(at, 7, 1.5, pin.Color); pin.Chosen {
			p.list.Ring(at, 11, 1.5, theme.Fade(pin.Color, 0.6))
		}
		p.labels.taken = append(p.labels.taken, draw.Around(at, 6))
	}
	p.pinPlaces = p.pinPlaces[:0]
	for _, pin := range p.Pins {
		var places [2]draw.Rect
		if at := p.camera.ToScreen(pin.At); p.camera.View.Has(at) {
			number, ok := p.badgePlace(at, draw.Pt(1, -1), pin.Color)
			if places = [2]draw.Rect{number, draw.Around(at, 7)}; ok {
				theme.SquareBadge(p.list, number.Center(), pin.Number, pin.Color)
			}
		}
		p.pinPlaces = append(p.pinPlaces, places)
	}
}

// PinAt returns the index of the pin that was last drawn at a point of the screen, or -1.
func (p *Painter) PinAt(at draw.Point) int {
	return slices.IndexFunc(p.pinPlaces, func(places [2]draw.Rect) bool { return places[0].Has(at) || places[1].Has(at) })
}

// Change is one step of a fix that is not made yet.
type Change struct {
	Added, Removed []topdown.Shape
	At             draw.Point
	Left           bool   // the user leaves it out
	Label          string // of the one under the pointer
}

// changes previews a fix: what goes is dashed in red, and what comes is filled. A change that is left out is grey.
func (p *Painter) changes() {
	for _, change := range p.Changes {
		comes, goes, fill := theme.Accent, theme.Bad, theme.Fade(theme.Accent, 0.45)
		if change.Left {
			comes, goes, fill = theme.Faint, theme.Faint, draw.Color{}
		}
		if change.Label != "" {
			comes = theme.Text
		}
		for _, s := range change.Removed {
			p.dashedOutline(s, goes)
		}
		for _, s := range change.Added {
			p.fill(s, fill)
			p.outline(s, 1.75, comes)
			if s.Bounds().W()*p.camera.Zoom < 16 { // too small to be noticed
				p.list.Ring(p.camera.ToScreen(s.Center), 9, 1.25, comes)
			}
			p.labels.taken = append(p.labels.taken, draw.Around(p.camera.ToScreen(s.Center), 14))
		}
	}
}

// changeLabel names the change under the pointer.
func (p *Painter) changeLabel() {
	for _, change := range p.Changes {
		if change.Label != "" {
			p.label(p.camera.View.Inset(8).Nearest(p.camera.ToScreen(change.At)), draw.Pt(0, -1), change.Label, theme.Text)
		}
	}
}

// editPainter draws the edit tool, into the picture that a Painter has begun.
type editPainter struct{ *Painter }

// draw draws the edit mode's handles, marquee and ruler.
func (p editPainter) draw() {
	p.mirror()
	p.sketch()
	if len(p.Selected) == 1 && p.Map.Shapes[p.Selected[0]].Bounds().W()*p.camera.Zoom < 60 { // a label could hide it
		p.labels.taken = append(p.labels.taken, p.camera.RectToScreen(p.Map.Shapes[p.Selected[0]].Bounds()))
	}
	for _, h := range p.Editing.Handles {
		switch h.Kind {
		case edit.Turn:
			p.list.Line(h.Stem, h.At, 1, theme.Accent)
			p.list.Disc(h.At, 5.5, theme.Ground)
			p.list.Ring(h.At, 5, 2, theme.Accent)
		case edit.Spawn:
			radius := p.onScreen(p.Map.Level.Player.Radius.Float64())
			p.list.DashedRing(h.At, radius, 1.25, theme.Accent)
			p.list.Diamond(h.At, 6, theme.Accent)
			p.label(h.At.Add(draw.Pt(0, radius)), draw.Pt(0, 1), p.Lang.Say("spawn{#place}"), theme.Accent)
		default:
			p.list.Rect(draw.Around(h.At, 4.5), 1.5, theme.Accent)
			p.list.Rect(draw.Around(h.At, 3), 1, theme.Body)
		}
		p.labels.taken = append(p.labels.taken, draw.Around(h.At, 6))
	}
	if area := p.Editing.Marquee; area.W() > 0 {
		p.list.Rect(p.camera.RectToScreen(area), 0, theme.Fade(theme.Accent, 0.1))
		p.list.Frame(p.camera.RectToScreen(area), 0, 1, theme.Accent)
	}
	for _, ruler := range p.Editing.Rulers {
		if ruler.Room == edit.Touching {
			continue
		}
		from, to := p.camera.ToScreen(ruler.From), p.camera.ToScreen(ruler.To)
		caption, color := RulerVerdict(p.Lang, ruler)
		tick := to.Sub(from).Unit().Perp().Mul(5)
		p.list.Line(from, to, 1.5, color)
		p.list.Line(from.Sub(tick), from.Add(tick), 1.5, color)
		p.list.Line(to.Sub(tick), to.Add(tick), 1.5, color)
		p.labels.keepClear(from, to)
		p.label(from.Lerp(to, 0.5), tick, caption, color)
	}
}

// mirror marks the line or the point of the symmetry.
func (p editPainter) mirror() {
	m := p.Editing.Mirror
	if m == nil {
		return
	}
	at, view, color := p.at(m.About), p.camera.View, theme.Fade(theme.Accent, 0.5)
	switch m.How {
	case document.InX:
		p.list.Dashed(draw.Pt(at.X, view.Min.Y), draw.Pt(at.X, view.Max.Y), 1, color)
	case document.InZ:
		p.list.Dashed(draw.Pt(view.Min.X, at.Y), draw.Pt(view.Max.X, at.Y), 1, color)
	default:
		p.list.Disc(at, 2, color)
		p.list.DashedRing(at, 12, 1, color)
	}
}

// sketch draws the wall that a click would make, and says what is wrong with it.
func (p editPainter) sketch() {
	s, color, flaw := &p.Editing.Sketch, theme.Accent, ""
	switch s.Wall.Flaw {
	case edit.TooNear:
		color, flaw = theme.Warning, p.Lang.Say("tight here: a check may find a flaw")
	case edit.TooShort:
		color, flaw = theme.Bad, p.Lang.Say("too short for its joints")
	case edit.TooSharp:
		color, flaw = theme.Bad, p.Lang.Say("sharper than {1}°", edit.SharpestCorner)
	}
	for _, shape := range s.Wall.Shapes {
		p.fill(shape, theme.Fade(color, 0.25))
		p.outline(shape, 1.25, color)
	}
	for _, point := range s.Points {
		p.list.Disc(p.camera.ToScreen(point), 3, color)
	}
	if s.Joins {
		p.list.Ring(p.camera.ToScreen(s.Pointer), 6, 1.5, color)
	}
	if at := p.camera.ToScreen(s.Wall.At); flaw != "" {
		p.list.Ring(at, 9, 1.5, color)
		p.label(at.Add(draw.Pt(8, -8)), draw.Pt(1, -1), flaw, color)
	}
}

// RulerVerdict returns what a ruler says, and in which colour.
func RulerVerdict(lang text.Lang, ruler edit.Ruler) (string, draw.Color) {
	switch ruler.Room {
	case edit.Touching:
		return lang.Say("no gap: they touch"), theme.Muted
	case edit.Narrow:
		return lang.Say("gap {1}: too narrow", ruler.Gap), theme.Bad
	case edit.Obstructed:
		return lang.Say("gap {1}: another collider is in the way", ruler.Gap), theme.Warning
	case edit.Tight:
		return lang.Say("gap {1}: fits, but tightly", ruler.Gap), theme.Warning
	}
	return lang.Say("gap {1}: the body fits", ruler.Gap), theme.Good
}

// NumberPlace returns where the number of a pin was last drawn. It is empty if there was no room.
func (p *Painter) NumberPlace(pin int) draw.Rect { return p.pinPlaces[pin][0] }
