package scene

import (
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Test is a hit test.
type Test struct {
	Shape    topdown.Shape
	Nearest  draw.Point // of the shape, to the unit
	Target   draw.Point // the centre of the unit's collider
	Radius   float64    // the unit's
	Hit      bool
	Selected bool // it is one of the selected unit's that are measured and labelled
	Label    string
	Verdict  string // the label without the name, for the lens
}

// Leap is a stretch over which a skill has moved a unit.
type Leap struct {
	From, To draw.Point
	Radius   float64 // the unit's
	Color    draw.Color
	Strength float64 // from 0 to 1
	Last     bool    // of its skill, so far
	Mishap   bool    // it was lost, or ended in a wall
	Label    string
}

// withTests widens the lens's area to the nearest points of the selected unit's tests, where those are close.
func (m *Match) withTests(area draw.Rect, radius float64) draw.Rect {
	if m == nil {
		return area
	}
	for _, t := range m.Tests {
		if t.Selected && t.Nearest.Sub(t.Target).Len() < 6*radius {
			area = area.Union(draw.Around(t.Nearest, radius)).Union(draw.Around(t.Target, radius))
		}
	}
	return area
}

// deeds draws the skills' trails and the hit tests.
func (p matchPainter) deeds() {
	if p.Match == nil {
		return
	}
	for _, leap := range p.Match.Leaps {
		p.leap(leap)
	}
	struck := map[topdown.Shape]bool{}
	for _, t := range p.Match.Tests {
		struck[t.Shape] = struck[t.Shape] || t.Hit
	}
	for _, t := range p.Match.Tests {
		if hit, first := struck[t.Shape]; first { // one shape is tested against many units
			p.strike(t.Shape, hit)
			delete(struck, t.Shape)
		}
		p.verdict(t)
	}
}

func (p matchPainter) leap(leap Leap) {
	from, to, color := p.camera.ToScreen(leap.From), p.camera.ToScreen(leap.To), theme.Fade(leap.Color, leap.Strength)
	if leap.Mishap {
		color = theme.Fade(theme.Bad, leap.Strength)
		p.list.DashedRing(to, p.onScreen(leap.Radius)+3, 2, color)
	}
	if leap.Last {
		p.list.DashedArrow(from, to, 2, color)
	} else {
		p.list.Dashed(from, to, 2, color)
	}
}

// strike draws the shape of a test: solid if it has hit anything, and else dashed.
func (p matchPainter) strike(s topdown.Shape, hit bool) {
	if !s.Bounds().Overlaps(p.camera.Visible()) {
		return
	}
	if hit {
		p.fill(s, theme.Fade(theme.Strike, 0.22))
		p.outline(s, 1.75, theme.Strike)
	} else {
		p.fill(s, theme.Fade(theme.Strike, 0.1))
		p.dashedOutline(s, theme.Strike)
	}
}

// verdict rings a unit that is hit, and measures the gap by which the selected one is missed.
func (p matchPainter) verdict(t Test) {
	if t.Hit {
		p.list.Ring(p.camera.ToScreen(t.Target), p.onScreen(t.Radius)+4.5, 1.5, theme.Strike)
	}
	if !t.Selected {
		return
	}
	from, to := p.gap(t)
	if !t.Hit {
		across := to.Sub(from).Unit().Perp().Mul(4)
		p.list.Line(from, to, 1.5, theme.Body)
		p.list.Line(from.Sub(across), from.Add(across), 1.5, theme.Body)
		p.list.Line(to.Sub(across), to.Add(across), 1.5, theme.Body)
	}
	p.list.Diamond(from, 3.5, theme.Strike)
}

// gap returns the ends on the screen of the way from a test's shape to its unit's outline.
func (p matchPainter) gap(t Test) (from, to draw.Point) {
	edge := t.Target.Add(t.Nearest.Sub(t.Target).Unit().Mul(t.Radius))
	return p.camera.ToScreen(t.Nearest), p.camera.ToScreen(edge)
}

// deedLabels calls out mishaps and the selected unit's tests and skills. The lens has only the tests.
func (p matchPainter) deedLabels(close bool) {
	const most, longest = 12, 240
	if p.Match == nil {
		return
	}
	room := most
	write := func(at, toward draw.Point, label string, c draw.Color) {
		if label != "" && room > 0 && p.camera.View.Has(at) {
			p.label(at, toward, theme.Small.Fit(label, longest), c)
			room--
		}
	}
	for _, t := range p.Match.Tests {
		if t.Selected {
			from, to := p.gap(t)
			away, label := topdown.Flip(t.Nearest.Sub(t.Target)).Add(draw.Pt(0, -1e-6)).Unit(), t.Label
			if close {
				label = t.Verdict
			}
			p.labels.keepClear(from, to)
			p.labels.taken = append(p.labels.taken, draw.Around(p.camera.ToScreen(t.Target), p.onScreen(t.Radius)*0.9))
			if !t.Shape.Round() { // an arrow is thin enough to vanish under a label
				corners := p.corners(t.Shape)
				p.labels.keepClear(corners[0], corners[2])
				p.labels.keepClear(corners[1], corners[3])
			}
			write(from.Lerp(to, 0.5), away.Perp(), label, theme.Strike)
		}
	}
	if close {
		return
	}
	for _, leap := range slices.Backward(p.Match.Leaps) {
		toward, color := topdown.Flip(leap.To.Sub(leap.From)).Add(draw.Pt(0, -1e-6)).Unit(), leap.Color
		if leap.Mishap {
			color = theme.Bad
		}
		write(p.camera.ToScreen(leap.To).Add(toward.Mul(p.onScreen(leap.Radius)+3)), toward, leap.Label, color)
	}
}
