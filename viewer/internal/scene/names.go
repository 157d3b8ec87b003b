package scene

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// names labels the colliders that are large enough on the screen, and a repeated name once nearby.
func (p *Painter) names() {
	const crowd, smallest, apart, longest = 400, 4, 240, 220
	for _, s := range p.Drawn[:min(len(p.Drawn), 3)] {
		if at := p.camera.ToScreen(s.At(s.Half.Add(draw.Pt(s.Radius, 0)))); p.camera.View.Has(at) {
			p.label(at, draw.Pt(1, -1), p.Lang.Say("as Unity draws it"), theme.Warning)
		}
	}
	if !p.Layers[Names] {
		return
	}
	written, mentioned := map[string][]draw.Point{}, p.mentioned()
	for _, i := range mentioned {
		s, name := p.Map.Shapes[i], explain.Collider(p.Lang, p.Map.Level, i)
		if p.name(s, pen.Fit(name, theme.Small, longest), theme.Text) {
			written[name] = append(written[name], p.camera.ToScreen(s.Center))
		}
	}
	if len(p.visible) > crowd {
		return
	}
	for _, i := range p.visible {
		s, name := p.Map.Shapes[i], p.Map.Level.Colliders[i].Name
		at := p.camera.ToScreen(s.Center)
		repeats := func(other draw.Point) bool { return other.Sub(at).Len() < apart }
		if name == "" || (max(s.Half.X, s.Half.Y)+s.Radius)*p.camera.Zoom < smallest || slices.ContainsFunc(written[name], repeats) {
			continue
		}
		if !slices.Contains(mentioned, i) && p.name(s, pen.Fit(name, theme.Small, longest), theme.Muted) {
			written[name] = append(written[name], at)
		}
	}
}

// mentioned returns the colliders that the panels speak of. They are labelled first, even without a name.
func (p *Painter) mentioned() []int {
	all := slices.Clone(p.Blamed[:min(len(p.Blamed), MaxContacts)])
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			if touched.Collider >= 0 {
				all = append(all, touched.Collider)
			}
		}
	}
	if p.Match != nil { // those that are off have their own labels
		all = slices.DeleteFunc(all, func(i int) bool { return slices.Contains(p.Match.Off, i) })
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// name writes on a shape if the text fits there, and else beside it, by choice over open floor.
func (p *Painter) name(s plan.Shape, name string, c draw.Color) bool {
	size, at := labelSize(name), p.camera.ToScreen(s.Center)
	inside := draw.Rect{Min: at.Sub(size.Mul(0.5)), Max: at.Add(size.Mul(0.5))}
	holds := func(q draw.Point) bool { q = p.camera.ToLevel(q); return s.Nearest(q) == q }
	if r := inside.Inset(2); holds(r.Min) && holds(draw.Pt(r.Max.X, r.Min.Y)) && !p.hidden(s) && p.labels.take(inside) {
		pen.Center(p.list, inside, name, theme.Small, c)
		return true
	}
	across := s.Right.Perp()
	if s.Half.X < s.Half.Y {
		across = s.Right
	}
	large := (max(s.Half.X, s.Half.Y)+s.Radius)*2*p.camera.Zoom > size.X
	for _, mustBeClear := range [...]bool{true, !large} {
		for n, side := range [...]draw.Point{across, across.Mul(-1), across.Perp(), across.Perp().Mul(-1)} {
			if n > 1 && !mustBeClear { // off a wall's end, it would seem to name the next wall
				break
			}
			toward := camera.Flip(side)
			// Clear the whole face, which a slanted box reaches toward a corner of the label.
			distance := s.Reach(side)*p.camera.Zoom + 6 + (math.Abs(toward.X)*size.X+math.Abs(toward.Y)*size.Y)/2
			corner := at.Add(toward.Mul(distance)).Sub(size.Mul(0.5))
			if r := (draw.Rect{Min: corner, Max: corner.Add(size)}); (!mustBeClear || p.overFloor(r)) && p.labels.take(r) {
				edge := r.Nearest(at)
				p.list.Line(edge, p.camera.ToScreen(s.Nearest(p.camera.ToLevel(edge))), 1, theme.Faint)
				p.writeLabel(r, name, c)
				return true
			}
		}
	}
	return false
}

// hidden reports whether a smaller collider lies over the middle of s, and would seem to own a name there.
func (p *Painter) hidden(s plan.Shape) bool {
	top := p.Map.Pick(s.Center, 0)
	return top >= 0 && p.Map.Shapes[top] != s
}

func (p *Painter) overFloor(r draw.Rect) bool {
	label := plan.Shape{Center: p.camera.ToLevel(r.Center()), Right: draw.Pt(1, 0)}
	label.Half = draw.Pt(r.W(), r.H()).Mul(0.5 / p.camera.Zoom)
	return !slices.ContainsFunc(p.Map.Near(nil, label.Bounds()), func(i int) bool {
		_, _, apart := plan.Gap(label, p.Map.Shapes[i])
		return !apart
	})
}
