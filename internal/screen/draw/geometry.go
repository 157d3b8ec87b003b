package draw

import (
	"image"
	"math"
)

// Point is a place or an offset in logical pixels, with y downward.
type Point struct{ X, Y float64 }

// Pt is short for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Polar returns the offset of the given length at an angle in radians, clockwise from the right.
func Polar(length, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos, sin}.Mul(length)
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p × k. The conversions here and in Dot keep a processor from fusing the product into
// a sum, which would round differently.
func (p Point) Mul(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// Len returns the length of p.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Angle returns the direction of p, as [Polar] takes it.
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) }

// Perp returns p turned a quarter turn clockwise.
func (p Point) Perp() Point { return Point{-p.Y, p.X} }

// Unit returns p scaled to length 1, or zero for zero.
func (p Point) Unit() Point {
	if length := p.Len(); length > 0 {
		return p.Mul(1 / length)
	}
	return Point{}
}

// Lerp returns the point a share t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Rect is an upright rectangle.
type Rect struct{ Min, Max Point }

// XYWH returns the rectangle with the given top left corner and size.
func XYWH(x, y, w, h float64) Rect { return Rect{Point{x, y}, Point{x + w, y + h}} }

// Around returns the square that reaches radius from p.
func Around(p Point, radius float64) Rect { return Rect{p, p}.Inset(-radius) }

// W returns the width.
func (r Rect) W() float64 { return r.Max.X - r.Min.X }

// H returns the height.
func (r Rect) H() float64 { return r.Max.Y - r.Min.Y }

// Center returns the middle.
func (r Rect) Center() Point { return r.Min.Lerp(r.Max, 0.5) }

// Inset returns r with each side moved inward by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.Min.Add(Point{d, d}), r.Max.Sub(Point{d, d})} }

// Has reports whether p lies in r.
func (r Rect) Has(p Point) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Nearest returns the point of r, edges included, that is nearest to p.
func (r Rect) Nearest(p Point) Point {
	return Point{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Intersect returns the part of r inside s, which has no area if there is none.
func (r Rect) Intersect(s Rect) Rect {
	low := Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}
	return Rect{low, Point{max(low.X, min(r.Max.X, s.Max.X)), max(low.Y, min(r.Max.Y, s.Max.Y))}}
}

// Union returns the rectangle around r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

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
