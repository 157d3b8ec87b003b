package scene

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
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

// take claims r if it is free.
func (l *labels) take(r draw.Rect) bool {
	if r.Intersect(l.within) != r || slices.ContainsFunc(l.taken, r.Overlaps) {
		return false
	}
	l.taken = append(l.taken, r)
	return true
}

// keepClear claims the room along a line.
func (l *labels) keepClear(from, to draw.Point) {
	steps := min(math.Ceil(to.Sub(from).Len()/8), 30)
	for i := 0.0; i <= steps; i++ {
		l.taken = append(l.taken, plan.Around(from.Lerp(to, i/max(steps, 1)), 3))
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
	pen.Center(p.list, r, s, theme.Small, c)
}

// badgePlace finds room for a number near a point, and draws its leader.
func (p *Painter) badgePlace(at, toward draw.Point, c draw.Color) (draw.Rect, bool) {
	side := 2 * pen.BadgeRadius
	r, ok := p.labels.near(at, toward, draw.Pt(side, side), 60)
	if ok {
		p.leader(at, r, c)
	}
	return r, ok
}
