package check

import (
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
	bounds geom.Rect // of all colliders; it holds nothing if there are none

	area geom.Rect // a search goes no farther
	part *Part     // nil if the whole level is checked

	radius, speed fixmath.Num // the body's
	stride        fixmath.Num // how far a free tick at that speed moves it
	reach         fixmath.Num // a collider farther than this from the centre cannot be met in one tick
	grain         fixmath.Num // the width of a region near colliders, a power of two
}

func newTerrain(level *levels.Level, world *physics.World) *terrain {
	t := &terrain{level: level, world: world, radius: level.Player.Radius}
	t.bounds = geom.Empty
	t.shapes = make([]geom.Shape, len(level.Colliders))
	for i := range t.shapes {
		t.shapes[i] = geom.ShapeOf(&level.Colliders[i].Collider)
		t.bounds = t.bounds.Union(t.shapes[i].Bounds())
	}
	return t.at(level.Player.Speed)
}

// at returns the terrain for a body of another speed.
func (t terrain) at(speed fixmath.Num) *terrain {
	t.speed, t.stride = speed, max(speed.Mul(t.level.Player.DT), 1)
	t.reach = t.radius + t.stride
	t.grain = 1 << (bits.Len64(uint64(max(t.radius/2, t.stride/2, 1))) - 1)
	t.area = t.bounds.With(t.level.Player.Position).Grown(2 * t.reach)
	return &t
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
