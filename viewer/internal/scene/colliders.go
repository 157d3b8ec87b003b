package scene

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/text"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// colliders draws every fill and then every edge, so that seams and buried edges show.
func (p *Painter) colliders() {
	p.visible = p.specks.draw(p.list, p.camera, p.Map.Shapes, p.visible)
	for _, i := range p.visible {
		p.fill(p.Map.Shapes[i], theme.Solid)
	}
	if p.Tick != nil {
		for _, contact := range p.contacts() {
			p.fill(p.Map.Shapes[contact.Collider], p.ink(theme.LitSolid))
		}
	}
	for _, i := range p.visible {
		p.outline(p.Map.Shapes[i], 1, theme.Edge)
	}
	if p.Tick != nil {
		for _, contact := range p.contacts() {
			p.outline(p.Map.Shapes[contact.Collider], 1.25, p.ink(theme.LitEdge))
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

// names labels the colliders that are large enough on the screen, and a repeated name once nearby.
func (p *Painter) names() {
	const crowd, smallest, apart = 400, 9, 240
	for _, s := range p.Drawn[:min(len(p.Drawn), 3)] {
		if at := p.camera.ToScreen(s.At(s.Half.Add(draw.Pt(s.Radius, 0)))); p.camera.View.Has(at) {
			p.label(at, draw.Pt(1, -1), p.Lang.Say(text.UnityDraws), theme.Warning)
		}
	}
	if !p.Layers[Names] || len(p.visible) > crowd {
		return
	}
	written := map[string][]draw.Point{}
	for _, i := range p.visible {
		s, name := p.Map.Shapes[i], p.Map.Level.Colliders[i].Name
		at := p.camera.ToScreen(s.Center)
		repeats := func(other draw.Point) bool { return other.Sub(at).Len() < apart }
		if name == "" || (max(s.Half.X, s.Half.Y)+s.Radius)*p.camera.Zoom < smallest || slices.ContainsFunc(written[name], repeats) {
			continue
		}
		if p.name(s, pen.Fit(name, theme.Small, 220)) {
			written[name] = append(written[name], at)
		}
	}
}

// name writes on a shape if the text fits there, and else beside it, by choice over open floor.
func (p *Painter) name(s plan.Shape, name string) bool {
	size, at := labelSize(name), p.camera.ToScreen(s.Center)
	inside := draw.Rect{Min: at.Sub(size.Mul(0.5)), Max: at.Add(size.Mul(0.5))}
	holds := func(q draw.Point) bool { q = p.camera.ToLevel(q); return s.Nearest(q) == q }
	if r := inside.Inset(2); holds(r.Min) && holds(draw.Pt(r.Max.X, r.Min.Y)) && p.labels.take(inside) {
		pen.Center(p.list, inside, name, theme.Small, theme.Muted)
		return true
	}
	across := s.Right.Perp()
	if s.Half.X < s.Half.Y {
		across = s.Right
	}
	for _, mustBeClear := range [...]bool{true, false} {
		for _, side := range [...]draw.Point{across, across.Mul(-1), across.Perp(), across.Perp().Mul(-1)} {
			toward := camera.Flip(side)
			// Clear the whole face, which a slanted box reaches toward a corner of the label.
			distance := s.Reach(side)*p.camera.Zoom + 2 + (math.Abs(toward.X)*size.X+math.Abs(toward.Y)*size.Y)/2
			corner := at.Add(toward.Mul(distance)).Sub(size.Mul(0.5))
			if r := (draw.Rect{Min: corner, Max: corner.Add(size)}); (!mustBeClear || p.overFloor(r)) && p.labels.take(r) {
				p.writeLabel(r, name, theme.Muted)
				return true
			}
		}
	}
	return false
}

func (p *Painter) overFloor(r draw.Rect) bool {
	label := plan.Shape{Center: p.camera.ToLevel(r.Center()), Right: draw.Pt(1, 0)}
	label.Half = draw.Pt(r.W(), r.H()).Mul(0.5 / p.camera.Zoom)
	return !slices.ContainsFunc(p.Map.Near(nil, label.Bounds()), func(i int) bool {
		_, _, apart := plan.Gap(label, p.Map.Shapes[i])
		return !apart
	})
}
