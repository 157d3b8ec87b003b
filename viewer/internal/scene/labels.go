package scene

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// labels hands out room on the screen, first come first served, so that labels never overlap.
type labels struct {
	within draw.Rect
	taken  []draw.Rect
}

const labelHeight = 17

func (l *labels) reset(within draw.Rect, taken []draw.Rect) {
	l.within, l.taken = within, append(l.taken[:0], taken...)
}

func (l *labels) free(r draw.Rect) bool {
	return r.Intersect(l.within) == r && !slices.ContainsFunc(l.taken, r.Overlaps)
}

// take claims r if it is free.
func (l *labels) take(r draw.Rect) bool {
	if !l.free(r) {
		return false
	}
	l.taken = append(l.taken, r)
	return true
}

// keepClear claims the room along a line.
func (l *labels) keepClear(from, to draw.Point) {
	steps := min(math.Ceil(to.Sub(from).Len()/8), 30)
	for i := 0.0; i <= steps; i++ {
		l.taken = append(l.taken, draw.Around(from.Lerp(to, i/max(steps, 1)), 3))
	}
}

// near claims a box as close to a point as it can, by choice on the side that toward points to.
func (l *labels) near(at, toward, size draw.Point, farthest float64) (draw.Rect, bool) {
	for distance := 5.0; distance <= farthest; distance += 9 {
		for _, turn := range [...]float64{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6} {
			if r := beyond(at, draw.Polar(1, toward.Angle()+turn*math.Pi/6), size, distance); l.take(r) {
				return r, true
			}
		}
	}
	return draw.Rect{}, false
}

// beyond returns the box whose edge lies a distance from a point, along a unit vector.
func beyond(at, along, size draw.Point, distance float64) draw.Rect {
	edge := min(size.X/2/math.Abs(along.X), size.Y/2/math.Abs(along.Y))
	corner := at.Add(along.Mul(distance + edge)).Sub(size.Mul(0.5))
	return draw.Rect{Min: corner, Max: corner.Add(size)}
}

func labelSize(s string) draw.Point { return draw.Pt(theme.Small.Width(s)+8, labelHeight) }

// label writes s near a point, with a leader if it had to go far. Without room it writes nothing.
func (p *Painter) label(at, toward draw.Point, s string, c draw.Color) {
	if r, ok := p.labels.near(at, toward, labelSize(s), 80); ok {
		p.leader(at, r, c)
		p.writeLabel(r, s, c)
	}
}

func (p *Painter) leader(at draw.Point, r draw.Rect, c draw.Color) {
	edge := r.Nearest(at)
	if edge.Sub(at).Len() > 16 {
		p.list.Line(at, edge, 1, theme.Fade(c, 0.4))
	}
}

func (p *Painter) writeLabel(r draw.Rect, s string, c draw.Color) {
	p.list.Rect(r, 3, theme.Fade(theme.Ground, 0.8))
	p.list.TextCenter(r, s, theme.Small, c)
}

// badgePlace finds room for a number near a point, and draws its leader.
func (p *Painter) badgePlace(at, toward draw.Point, c draw.Color) (draw.Rect, bool) {
	side := 2 * theme.BadgeRadius
	r, ok := p.labels.near(at, toward, draw.Pt(side, side), 60)
	if ok {
		p.leader(at, r, c)
	}
	return r, ok
}

// namePainter names the colliders, in the room that all other labels have left.
type namePainter struct{ *Painter }

// names labels the colliders that are large enough on the screen, and a repeated name once nearby.
func (p namePainter) names() {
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
		if p.name(s, theme.Small.Fit(name, longest), theme.Text, true) {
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
		if !slices.Contains(mentioned, i) && p.name(s, theme.Small.Fit(explain.Collider(p.Lang, p.Map.Level, i), longest), theme.Muted, false) {
			written[name] = append(written[name], at)
		}
	}
}

// mentioned returns the colliders that the panels speak of. They are labelled first, even without a name.
func (p namePainter) mentioned() []int {
	all := slices.Clone(p.Blamed[:min(len(p.Blamed), MaxContacts)])
	if p.Tick != nil {
		for _, touched := range p.Tick.Touched {
			if touched.Collider >= 0 {
				all = append(all, touched.Collider)
			}
		}
	}
	all = slices.DeleteFunc(all, func(i int) bool { return slices.Contains(p.Off, i) }) // those have their own labels
	slices.Sort(all)
	return slices.Compact(all)
}

// name writes on a shape if the text fits there, and else beside it. Only a name that is needed may cover another collider.
func (p namePainter) name(s topdown.Shape, name string, c draw.Color, needed bool) bool {
	size, at := labelSize(name), p.camera.ToScreen(s.Center)
	inside := draw.Rect{Min: at.Sub(size.Mul(0.5)), Max: at.Add(size.Mul(0.5))}
	holds := func(q draw.Point) bool { q = p.camera.ToLevel(q); return s.Nearest(q) == q }
	if r := inside.Inset(2); holds(r.Min) && holds(draw.Pt(r.Max.X, r.Min.Y)) && !p.hidden(s) && p.labels.take(inside) {
		p.list.TextCenter(inside, name, theme.Small, c)
		return true
	}
	across := s.Right.Perp()
	if s.Half.X < s.Half.Y {
		across = s.Right
	}
	large := (max(s.Half.X, s.Half.Y)+s.Radius)*2*p.camera.Zoom > size.X
	for _, mustBeClear := range [...]bool{true, !(large && needed)} {
		for n, side := range [...]draw.Point{across, across.Mul(-1), across.Perp(), across.Perp().Mul(-1)} {
			if n > 1 && !mustBeClear { // off a wall's end, it would seem to name the next wall
				break
			}
			toward := topdown.Flip(side)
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
func (p namePainter) hidden(s topdown.Shape) bool {
	top := p.Map.Pick(s.Center, 0)
	return top >= 0 && p.Map.Shapes[top] != s
}

func (p namePainter) overFloor(r draw.Rect) bool {
	label := topdown.Shape{Center: p.camera.ToLevel(r.Center()), Right: draw.Pt(1, 0)}
	label.Half = draw.Pt(r.W(), r.H()).Mul(0.5 / p.camera.Zoom)
	return !slices.ContainsFunc(p.Map.Near(nil, label.Bounds()), func(i int) bool {
		_, _, apart := topdown.Gap(label, p.Map.Shapes[i])
		return !apart
	})
}

// offNames labels the colliders in sight that are off, unless they are many. Their outlines alone are easily missed.
func (p namePainter) offNames() {
	const crowd, longest = 12, 140
	if !p.Layers[Names] {
		return
	}
	off := slices.DeleteFunc(slices.Clone(p.Off), func(i int) bool { return !p.camera.View.Has(p.camera.ToScreen(p.Map.Shapes[i].Center)) })
	if len(off) > crowd {
		return
	}
	for _, i := range off {
		name := theme.Small.Fit(explain.Collider(p.Lang, p.Map.Level, i), longest)
		shape, words := p.Map.Shapes[i], p.Lang.Say("{1}: {2}", name, p.Lang.Say("off"))
		if !p.name(shape, words, theme.Warning, true) { // a tower falls among a crowd
			p.label(p.camera.ToScreen(shape.Center), draw.Pt(1, 0), words, theme.Warning)
		}
	}
}
