package check

import (
	"math"
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// terrain is a level made ready for walking. It never changes, so workers share it.
type terrain struct {
	level  *levels.Level
	world  *physics.World
	shapes []geom.Shape
	bounds rect // of all colliders; it holds nothing if there are none

	area rect  // a search goes no farther
	part *Part // nil if the whole level is checked

	radius, speed fixmath.Num // the body's
	stride        fixmath.Num // how far a free tick at that speed moves it
	reach         fixmath.Num // a collider farther than this from the centre cannot be met in one tick
	grain         fixmath.Num // the width of a region near colliders, a power of two
}

func newTerrain(level *levels.Level, world *physics.World) *terrain {
	t := &terrain{level: level, world: world, radius: level.Player.Radius}
	t.bounds = rect{low: fixmath.Vec{X: math.MaxInt32, Z: math.MaxInt32}, high: fixmath.Vec{X: math.MinInt32, Z: math.MinInt32}}
	t.shapes = make([]geom.Shape, len(level.Colliders))
	for i := range t.shapes {
		t.shapes[i] = geom.ShapeOf(&level.Colliders[i].Collider)
		low, high := t.shapes[i].Bounds()
		t.bounds = t.bounds.with(low).with(high)
	}
	return t.at(level.Player.Speed)
}

// at returns the terrain for a body of another speed.
func (t terrain) at(speed fixmath.Num) *terrain {
	t.speed, t.stride = speed, max(speed.Mul(t.level.Player.DT), 1)
	t.reach = t.radius + t.stride
	t.grain = 1 << (bits.Len64(uint64(max(t.radius/2, t.stride/2, 1))) - 1)
	t.area = t.bounds.with(t.level.Player.Position).grown(2 * t.reach)
	return &t
}

// rect is a rectangle as seen from above, edges included.
type rect struct{ low, high fixmath.Vec }

func rectAt(p fixmath.Vec) rect { return rect{p, p} }

func (r rect) holds(p fixmath.Vec) bool {
	return r.low.X <= p.X && p.X <= r.high.X && r.low.Z <= p.Z && p.Z <= r.high.Z
}

func (r rect) with(p fixmath.Vec) rect {
	r.low.X, r.low.Z = min(r.low.X, p.X), min(r.low.Z, p.Z)
	r.high.X, r.high.Z = max(r.high.X, p.X), max(r.high.Z, p.Z)
	return r
}

func (r rect) grown(by fixmath.Num) rect {
	margin := fixmath.Vec{X: by, Z: by}
	return rect{r.low.Sub(margin), r.high.Add(margin)}
}

// squaredDistance returns the exact square of the distance between two points as seen from above, in raw
// units. Vec.Length is of no use here: it is 0 for short vectors.
func squaredDistance(a, b fixmath.Vec) int64 {
	x, z := int64(a.X-b.X), int64(a.Z-b.Z)
	return x*x + z*z
}

// within reports whether two points are at most distance apart.
func within(a, b fixmath.Vec, distance fixmath.Num) bool {
	return squaredDistance(a, b) <= int64(distance)*int64(distance)
}

// distanceBetween returns the distance between two points, rounded down.
func distanceBetween(a, b fixmath.Vec) fixmath.Num {
	return fixmath.Num(geom.Root(squaredDistance(a, b)))
}
