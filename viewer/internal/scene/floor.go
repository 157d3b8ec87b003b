package scene

import (
	"math"
	"sort"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// A floor is where a body's centre can be. It is filled roughly, a little too far toward the walls, and then
// all that is within the body's radius of a collider is painted out. That leaves an exact edge at any zoom.

// Place is a named point on the map.
type Place struct {
	At       draw.Point
	Name     string
	Number   string // in the table, if that goes by numbers
	Color    draw.Color
	Selected bool
}

// floorPainter draws the floor, its overlays and the places, into the picture that a Painter has begun.
type floorPainter struct{ *Painter }

// floor shades what a check could reach. Of rows thinner than a pixel it draws one to a pixel.
func (p floorPainter) floor() {
	if p.Floor == nil {
		return
	}
	cell, runs := p.Floor.Size.Float64(), p.Floor.Strips
	more := min(cell, p.FloorRadius.Float64()/2)
	visible, stride := p.camera.Visible().Inset(-more), int32(max(1/(cell*p.camera.Zoom), 1))
	first := sort.Search(len(runs), func(i int) bool { return float64(runs[i].Z+stride)*cell >= visible.Min.Y })
	for _, run := range runs[first:] {
		area := draw.XYWH(float64(run.X0)*cell, float64(run.Z)*cell, float64(run.X1-run.X0)*cell, float64(stride)*cell)
		if area.Min.Y > visible.Max.Y {
			break
		}
		if run.Z%stride == 0 && area.Overlaps(visible) {
			p.list.Rect(p.camera.RectToScreen(area.Inset(-more)), 0, theme.Floor)
		}
	}
	p.paintOut(p.FloorRadius, theme.Ground)
}

// paintOut paints all that is within a radius of a collider, unless that is too thin to see.
func (p floorPainter) paintOut(radius fixmath.Num, c draw.Color) {
	const mostColliders = routes.MaxColliders
	reach := radius.Float64() * p.camera.Zoom
	near := p.Map.Near(nil, p.camera.Visible().Inset(-radius.Float64()))
	if reach < 0.5 || len(near) > mostColliders {
		return
	}
	steps := min(math.Ceil(math.Sqrt(reach*p.list.Scale)*1.2), 64) // to a quarter turn, for an error of a fifth of a pixel
	var points []draw.Point
	for _, i := range near {
		s := p.Map.Shapes[i]
		if s.Round() {
			p.list.Disc(p.camera.ToScreen(s.Center), s.Radius*p.camera.Zoom+reach, c)
			continue
		}
		points = points[:0]
		x, y := topdown.Flip(s.Right).Unit(), topdown.Flip(s.Right.Perp()).Unit()
		for _, corner := range [...]draw.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
			at := p.camera.ToScreen(s.At(draw.Pt(corner.X*s.Half.X, corner.Y*s.Half.Y)))
			for step := 0.0; step <= steps; step++ {
				half := step / steps // the tangent of half the angle, which needs no trigonometry
				points = append(points, at.Add(x.Mul(1-float64(half*half)).Add(y.Mul(2*half)).Unit().Mul(reach)))
			}
			x, y = y, x.Mul(-1)
		}
		p.list.Polygon(c, points...)
	}
}

// overlay colours the floor.
func (p floorPainter) overlay() {
	o := p.Overlay
	switch o.Kind {
	case session.FloorOverlay:
		p.area(o.Floor, theme.Floor)
	case session.TimeOverlay:
		for i, band := range o.Times.Bands {
			p.area(band, theme.Band(i, len(o.Times.Bands)))
		}
	case session.RaceOverlay:
		for i, area := range o.Race.Areas {
			p.area(area, theme.RaceFloors[i])
		}
	case session.LackOverlay:
		p.area(o.Lack.Small, theme.LackedFloor)
		p.area(o.Lack.Large, theme.Floor)
		p.paintOut(o.Lack.Radii[1], theme.LackedFloor)
		p.area(o.Lack.Neither, theme.Ground)
		p.paintOut(o.Lack.Radii[0], theme.Ground)
		return
	}
	p.paintOut(o.Radius, theme.Ground)
}

// area fills the pieces of an area. They overlap by a pixel, or their soft edges would leave seams.
func (p floorPainter) area(area routes.Area, c draw.Color) {
	pixel := 1 / p.list.Scale
	for _, piece := range area {
		var left, right [2]draw.Point
		for i, z := range piece.Z {
			out := draw.Pt(pixel/2, pixel*(0.75-1.5*float64(i)))
			left[i] = p.camera.ToScreen(draw.Pt(piece.Left[i], z)).Add(draw.Pt(-out.X, out.Y))
			right[i] = p.camera.ToScreen(draw.Pt(piece.Right[i], z)).Add(out)
		}
		bounds := draw.Rect{Min: draw.Pt(min(left[0].X, left[1].X), left[1].Y), Max: draw.Pt(max(right[0].X, right[1].X), left[0].Y)}
		if bounds.Overlaps(p.camera.View) {
			p.list.Polygon(c, left[1], right[1], right[0], left[0])
		}
	}
}

func (p floorPainter) onMap(at routes.Point) draw.Point {
	return p.camera.ToScreen(draw.Pt(at.X, at.Z))
}

// routeLines draws the stretches of wall that a blink hops, and the route that was picked.
func (p floorPainter) routeLines() {
	if p.Overlay != nil {
		for _, hop := range p.Overlay.Hops {
			p.list.Line(p.onMap(hop.From), p.onMap(hop.To), min(max(p.camera.Zoom/4, 1.25), 3), theme.Hop)
		}
	}
	for i := 1; i < len(p.Route); i++ {
		p.list.Line(p.at(p.Route[i-1]), p.at(p.Route[i]), 2, theme.Fade(theme.Input, 0.8))
	}
}

// places marks and names the places.
func (p floorPainter) places() {
	const longest = 160
	for _, place := range p.Places {
		at := p.camera.ToScreen(place.At)
		if place.Number == "" {
			p.list.Diamond(at, 6, place.Color)
		} else {
			p.list.Disc(at, theme.BadgeRadius+1.5, theme.Ground)
			theme.Badge(p.list, at, place.Number, place.Color)
		}
		if place.Selected {
			p.list.Ring(at, theme.BadgeRadius+3.5, 2, theme.Accent)
		}
		p.labels.taken = append(p.labels.taken, draw.Around(at, theme.BadgeRadius+2))
	}
	for _, place := range p.Places {
		if at := p.camera.ToScreen(place.At); p.camera.View.Has(at) {
			p.label(at, draw.Pt(0, 1), theme.Small.Fit(place.Name, longest), place.Color)
		}
	}
}

// bandTimes writes on the outer edge of each band of time how long the walk there takes.
func (p floorPainter) bandTimes() {
	if p.Overlay == nil {
		return
	}
	times, middle := p.Overlay.Times, p.camera.View.Center()
	for i, edge := range times.Edges {
		words := p.Lang.Say("{1} s", Seconds(float64(i+1)*times.Seconds))
		size, best := labelSize(words), draw.Rect{}
		for _, point := range edge {
			corner := p.onMap(point).Sub(size.Mul(0.5))
			r := draw.Rect{Min: corner, Max: corner.Add(size)}
			if (best == draw.Rect{} || r.Center().Sub(middle).Len() < best.Center().Sub(middle).Len()) && p.labels.free(r) {
				best = r
			}
		}
		if best != (draw.Rect{}) && p.labels.take(best) {
			p.writeLabel(best, words, theme.Text)
		}
	}
}

// Seconds writes a round time with no spare zeros.
func Seconds(seconds float64) string { return strconv.FormatFloat(seconds, 'f', -1, 32) }
