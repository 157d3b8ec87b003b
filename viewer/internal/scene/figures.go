package scene

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// figures draws the ghosts, the other units, and the selected one at a point. The lens weakens the body, to let the arrows lead.
func (p *Painter) figures(body draw.Point, strength float64) {
	for _, ghost := range p.Ghosts {
		p.trail(ghost.Trail, 3.5, theme.Fade(theme.Ghost, 0.6))
	}
	p.trail(p.Body.Trail, 1.5, theme.Fade(theme.Body, 0.7))
	for _, ghost := range p.Ghosts {
		at, radius := p.camera.ToScreen(ghost.At), p.onScreen(ghost.Radius)
		p.list.Disc(at, radius, theme.Fade(theme.Ghost, 0.1))
		p.list.DashedRing(at, radius+1.5, 2, theme.Ghost)
	}
	if p.Match != nil {
		matchPainter{p}.units(body, strength)
	} else {
		p.body(p.Body, body, strength)
	}
}

func (p *Painter) body(f Figure, place draw.Point, strength float64) {
	at, radius := p.camera.ToScreen(place), p.onScreen(f.Radius)
	p.list.Disc(at, radius, theme.Fade(theme.Body, 0.14*strength*strength))
	p.list.Ring(at, radius, 1.5, theme.Fade(theme.Body, strength))
	p.list.Disc(at, min(radius/5, 2.5), theme.Body)
	if facing := topdown.Flip(f.Facing).Unit(); facing != (draw.Point{}) {
		nose := min(radius*0.3, 5)
		p.list.Triangle(at.Add(facing.Mul(radius-nose)), facing, nose, theme.Fade(theme.Body, strength))
	}
}

// onScreen returns a body's radius in pixels, never so small that the body is lost.
func (p *Painter) onScreen(radius float64) float64 { return max(radius*p.camera.Zoom, 3) }

func (p *Painter) trail(strides []Stride, width float64, c draw.Color) {
	if !p.Layers[Trail] {
		return
	}
	for _, s := range strides {
		from, to := p.camera.ToScreen(s.From), p.camera.ToScreen(s.To)
		if draw.Around(from, width).Union(draw.Around(to, width)).Overlaps(p.camera.View) {
			p.list.Line(from, to, width, theme.Fade(c, s.Strength))
		}
	}
}

// ghostNames comes after the overlays, whose labels matter more.
func (p *Painter) ghostNames() {
	p.labels.taken = append(p.labels.taken, draw.Around(p.camera.ToScreen(p.Body.At), p.onScreen(p.Body.Radius)))
	for _, ghost := range p.Ghosts {
		toward := topdown.Flip(ghost.At.Sub(p.Body.At)).Add(draw.Pt(0, 1e-6)).Unit()
		if at := p.camera.ToScreen(ghost.At); p.camera.View.Has(at) && ghost.Name != "" {
			p.label(at.Add(toward.Mul(p.onScreen(ghost.Radius))), toward, ghost.Name, theme.Ghost)
		}
	}
}
