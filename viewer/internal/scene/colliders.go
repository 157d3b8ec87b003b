package scene

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// colliders draws every fill and then every edge, so that seams and buried edges show.
func (p *Painter) colliders() {
	matchPainter{p}.switchedOff()
	p.visible = p.specks.draw(p.list, p.camera, p.Map.Shapes, p.visible)
	for _, i := range p.visible {
		p.fill(p.Map.Shapes[i], theme.Solid)
	}
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			p.fill(touched.Shape, p.ink(theme.LitSolid))
		}
	}
	for _, i := range p.visible {
		p.outline(p.Map.Shapes[i], 1, theme.Edge)
	}
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			p.outline(touched.Shape, 1.25, p.ink(theme.LitEdge))
		}
	}
	visible := p.camera.Visible()
	for _, s := range p.Drawn {
		if s.Bounds().Overlaps(visible) && s.Bounds().W()*p.camera.Zoom > speckSize {
			p.dashedOutline(s, theme.Warning)
		}
	}
	for _, i := range p.Selected {
		if s := p.Map.Shapes[i]; s.Bounds().Overlaps(visible) {
			p.fill(s, theme.Fade(theme.Accent, 0.18))
			p.outline(s, 1.75, theme.Accent)
		}
	}
	if p.Lit >= 0 {
		p.fill(p.Map.Shapes[p.Lit], theme.Fade(theme.Normal, 0.22))
		p.outline(p.Map.Shapes[p.Lit], 2, theme.Normal)
	}
}

func (p *Painter) corners(s plan.Shape) [4]draw.Point {
	corners := s.Corners()
	for i := range corners {
		corners[i] = p.camera.ToScreen(corners[i])
	}
	return corners
}

func (p *Painter) fill(s plan.Shape, c draw.Color) {
	if s.Round() {
		p.list.Disc(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, c)
		return
	}
	corners := p.corners(s)
	p.list.Polygon(c, corners[:]...)
}

func (p *Painter) outline(s plan.Shape, width float64, c draw.Color) {
	if s.Round() {
		p.list.Ring(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, width, c)
		return
	}
	corners := p.corners(s)
	p.list.Outline(width, c, corners[:]...)
}

func (p *Painter) dashedOutline(s plan.Shape, c draw.Color) {
	if s.Round() {
		pen.DashedRing(p.list, p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom, 1.25, c)
		return
	}
	corners := p.corners(s)
	for i, corner := range corners {
		pen.Dashed(p.list, corner, corners[(i+1)%4], 1.25, c)
	}
}
