package scene

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// editing draws the edit mode's handles, marquee and ruler.
func (p *Painter) editing() {
	for _, h := range p.Editing.Handles {
		switch h.Kind {
		case edit.Turn:
			p.list.Line(h.Stem, h.At, 1, theme.Accent)
			p.list.Disc(h.At, 5.5, theme.Ground)
			p.list.Ring(h.At, 5, 2, theme.Accent)
		case edit.Spawn:
			radius := p.onScreen(p.Map.Level.Player.Radius.Float64())
			pen.DashedRing(p.list, h.At, radius, 1.25, theme.Accent)
			pen.Diamond(p.list, h.At, 6, theme.Accent)
			p.label(h.At.Add(draw.Pt(0, radius)), draw.Pt(0, 1), p.Lang.Say("spawn{#place}"), theme.Accent)
		default:
			p.list.Rect(plan.Around(h.At, 4.5), 1.5, theme.Accent)
			p.list.Rect(plan.Around(h.At, 3), 1, theme.Body)
		}
		p.labels.taken = append(p.labels.taken, plan.Around(h.At, 6))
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
