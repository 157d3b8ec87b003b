package draw

import (
	"image"
	"math"
)

// Painting gives the same bytes on every processor. To that end it uses no trigonometry, and each
// product that feeds a sum is wrapped in float64(), which forbids a fused multiply-add.

// cross is positive if q points clockwise of p.
func cross(p, q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// unit is not [Point.Unit]: of zero it makes NaN, which trim turns away.
func unit(p Point) Point {
	l := p.Len()
	return Point{p.X / l, p.Y / l}
}

// boundsOf returns the smallest rectangle around one or more points.
func boundsOf(points ...Point) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r = Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
	}
	return r
}

// pixels returns the pixels that r touches.
func (r Rect) pixels() image.Rectangle {
	return image.Rectangle{
		image.Pt(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y))),
		image.Pt(int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y))),
	}
}

func rectOf(r image.Rectangle) Rect {
	return Rect{Point{float64(r.Min.X), float64(r.Min.Y)}, Point{float64(r.Max.X), float64(r.Max.Y)}}
}
