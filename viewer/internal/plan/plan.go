// Package plan is the level seen from above, in floats, for drawing and pointing. Its points are in
// units, with X for x and Y for z.
package plan

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
)

// Point returns v seen from above.
func Point(v fixmath.Vec) draw.Point { return draw.Pt(v.X.Float64(), v.Z.Float64()) }

// Vec returns the point on the ground that is nearest to p.
func Vec(p draw.Point) fixmath.Vec { return fixmath.Vec{X: Num(p.X), Z: Num(p.Y)} }

// Num returns the number nearest to x. It saturates well past every limit, so that what is too
// large is still refused as such.
func Num(x float64) fixmath.Num {
	const most = 2 * float64(limits.Roam)
	return fixmath.Num(math.Round(min(max(x*float64(fixmath.One), -most), most)))
}

// Snap rounds x to a multiple of step.
func Snap(x, step float64) float64 { return math.Round(x/step) * step }

// Shape is a collider's outline: a rectangle grown by a radius, where one of the two is empty.
type Shape struct {
	Center draw.Point
	Right  draw.Point // a unit vector; Right.Perp() is forward
	Half   draw.Point
	Radius float64
}

// Of returns the outline of c. A box lies along its right axis, as it does for the swept solver.
func Of(c *physics.Collider) Shape {
	s := Shape{Center: Point(c.Center), Right: draw.Pt(1, 0)}
	if c.Shape == physics.Cylinder {
		s.Radius = c.Radius.Float64()
		return s
	}
	s.Half = draw.Pt(c.HalfX.Float64(), c.HalfZ.Float64())
	if right := Point(c.Right); right != (draw.Point{}) {
		s.Right = right.Unit()
	} else if forward := Point(c.Forward); forward != (draw.Point{}) {
		s.Right = forward.Unit().Perp().Mul(-1)
	}
	return s
}

// Round reports whether s is a circle.
func (s Shape) Round() bool { return s.Radius > 0 }

// At returns the point with the given coordinates along the shape's own axes.
func (s Shape) At(local draw.Point) draw.Point {
	return s.Center.Add(s.Right.Mul(local.X)).Add(s.Right.Perp().Mul(local.Y))
}

// Local is the inverse of At.
func (s Shape) Local(p draw.Point) draw.Point {
	p = p.Sub(s.Center)
	return draw.Pt(p.Dot(s.Right), p.Dot(s.Right.Perp()))
}

// Corners returns the rectangle's corners in order.
func (s Shape) Corners() [4]draw.Point {
	x, y := s.Half.X, s.Half.Y
	return [4]draw.Point{s.At(draw.Pt(-x, -y)), s.At(draw.Pt(x, -y)), s.At(draw.Pt(x, y)), s.At(draw.Pt(-x, y))}
}

// Reach returns how far s extends from its centre along a unit vector.
func (s Shape) Reach(along draw.Point) float64 {
	return math.Abs(along.Dot(s.Right))*s.Half.X + math.Abs(along.Dot(s.Right.Perp()))*s.Half.Y + s.Radius
}

// Bounds returns the upright rectangle around s.
func (s Shape) Bounds() draw.Rect {
	reach := draw.Pt(s.Reach(draw.Pt(1, 0)), s.Reach(draw.Pt(0, 1)))
	return draw.Rect{Min: s.Center.Sub(reach), Max: s.Center.Add(reach)}
}

// Nearest returns the point of s nearest to p, which is p itself inside s.
func (s Shape) Nearest(p draw.Point) draw.Point {
	local := s.Local(p)
	core := draw.Pt(min(max(local.X, -s.Half.X), s.Half.X), min(max(local.Y, -s.Half.Y), s.Half.Y))
	if out := local.Sub(core); out.Len() > s.Radius {
		return s.At(core.Add(out.Unit().Mul(s.Radius)))
	}
	return p
}

// Around returns the rectangle that reaches radius from p.
func Around(p draw.Point, radius float64) draw.Rect { return draw.Rect{Min: p, Max: p}.Inset(-radius) }

// Union returns the rectangle around a and b.
func Union(a, b draw.Rect) draw.Rect {
	return draw.Rect{
		Min: draw.Pt(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)),
		Max: draw.Pt(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y)),
	}
}

// Map is a revision of the level with its outlines. It never changes.
type Map struct {
	*timeline.Stage
	Shapes []Shape
	Bounds draw.Rect // of the colliders and the spawn point
}

// NewMap works out the outlines of a stage.
func NewMap(stage *timeline.Stage) *Map {
	level := stage.Level
	m := &Map{Stage: stage, Shapes: make([]Shape, len(level.Colliders))}
	m.Bounds = Around(Point(level.Player.Position), 2*level.Player.Radius.Float64())
	for i := range level.Colliders {
		m.Shapes[i] = Of(&level.Colliders[i].Collider)
		m.Bounds = Union(m.Bounds, m.Shapes[i].Bounds())
	}
	return m
}

// Near appends the colliders that may reach into area, in the level's order.
func (m *Map) Near(indices []int, area draw.Rect) []int {
	return m.World.Near(indices, Vec(area.Min), Vec(area.Max))
}

// Pick returns the collider at p or within slack of it, or -1. Of several it takes the nearest, and
// then the smallest, so that one on top of another can be reached. One much smaller than the slack
// cannot be seen, and is passed over.
func (m *Map) Pick(p draw.Point, slack float64) int {
	best, nearest, smallest := -1, slack, math.Inf(1)
	for _, i := range m.Near(nil, Around(p, slack)) {
		s := m.Shapes[i]
		if max(s.Half.X, s.Half.Y)+s.Radius < slack/4 {
			continue
		}
		distance, area := s.Nearest(p).Sub(p).Len(), (s.Half.X+s.Radius)*(s.Half.Y+s.Radius)
		if distance < nearest || distance == nearest && area <= smallest {
			best, nearest, smallest = i, distance, area
		}
	}
	return best
}
