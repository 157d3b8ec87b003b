// Package topdown is the level seen from above, in floats, for drawing and pointing: its shapes, and the
// camera that puts them on the screen. Its points are in units, with X for x and Y for z.
package topdown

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

// ShapeOf returns the outline of c. A box lies along its right axis, as it does for the swept solver.
func ShapeOf(c *physics.Collider) Shape {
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
	m.Bounds = draw.Around(Point(level.Player.Position), 2*level.Player.Radius.Float64())
	for i := range level.Colliders {
		m.Shapes[i] = ShapeOf(&level.Colliders[i].Collider)
		m.Bounds = m.Bounds.Union(m.Shapes[i].Bounds())
	}
	return m
}

// Near appends the colliders that may reach into area, in the level's order.
func (m *Map) Near(indices []int, area draw.Rect) []int {
	return m.World.Near(indices, Vec(area.Min), Vec(area.Max))
}

// Pick returns the collider at p or within slack of it, or -1. ShapeOf several it takes the nearest, and
// then the smallest, so that one on top of another can be reached. One much smaller than the slack
// cannot be seen, and is passed over.
func (m *Map) Pick(p draw.Point, slack float64) int {
	best, nearest, smallest := -1, slack, math.Inf(1)
	for _, i := range m.Near(nil, draw.Around(p, slack)) {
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

// Gap returns the nearest points of a and b. It reports false if they touch or overlap.
func Gap(a, b Shape) (onA, onB draw.Point, apart bool) {
	// Two convex shapes are nearest at a corner of one of them; a circle's corners are its centre.
	const tie = 1e-9
	shortest, ties := math.Inf(1), 0.0
	try := func(p, q draw.Point) {
		switch length := q.Sub(p).Len(); {
		case length < shortest-tie:
			onA, onB, shortest, ties = p, q, length, 1
		case length < shortest+tie: // parallel faces: measure between their middles
			ties++
			onA, onB = onA.Lerp(p, 1/ties), onB.Lerp(q, 1/ties)
		}
	}
	for i := range 4 {
		q := b.Nearest(a.Corners()[i])
		try(a.Nearest(q), q)
		p := a.Nearest(b.Corners()[i])
		try(p, b.Nearest(p))
	}
	// They are apart only if that direction separates them: crossed boxes hold none of each other's corners.
	across := onB.Sub(onA).Unit()
	return onA, onB, shortest > tie && b.Center.Sub(a.Center).Dot(across) > a.Reach(across)+b.Reach(across)
}

// Overlap returns the convex polygon that a circle shares with s.
func Overlap(s Shape, center draw.Point, radius float64) []draw.Point {
	const sides = 64
	polygon := make([]draw.Point, sides)
	for i := range polygon {
		polygon[i] = center.Add(draw.Polar(radius, 2*math.Pi*float64(i)/sides))
	}
	first, spread, cuts := s.Right.Angle(), 2*math.Pi, 4
	if away := center.Sub(s.Center); s.Round() {
		cuts = sides / 2
		if away.Len() > radius { // only the arc that the circle can reach matters
			spread = 2 * math.Asin(radius/away.Len())
		}
		if s.Radius < 2*radius {
			spread = 2 * math.Pi
		}
		first = away.Angle() - spread/2
	}
	for i := range cuts {
		outward := draw.Polar(1, first+spread*float64(i)/float64(cuts))
		polygon = cut(polygon, outward, s.Center.Dot(outward)+s.Reach(outward))
	}
	return polygon
}

// cut keeps the part of a convex polygon that is at most limit along outward.
func cut(polygon []draw.Point, outward draw.Point, limit float64) (kept []draw.Point) {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		beyondP, beyondQ := p.Dot(outward)-limit, q.Dot(outward)-limit
		if beyondP <= 0 {
			kept = append(kept, p)
		}
		if beyondP*beyondQ < 0 {
			kept = append(kept, p.Lerp(q, beyondP/(beyondP-beyondQ)))
		}
	}
	return kept
}
