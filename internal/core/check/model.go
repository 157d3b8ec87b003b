package check

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// model is a level made ready for walking. It never changes, so workers share it.
type model struct {
	level  *levels.Level
	world  *physics.World
	shapes []geom.Shape
	bounds geom.Rect // of all colliders; it holds nothing if there are none

	area  geom.Rect // a search goes no farther
	scope *Scope    // nil if the whole level is checked

	radius, speed fixmath.Num // the body's
	stepLength    fixmath.Num // how far a free tick at that speed moves it
	reach         fixmath.Num // a collider farther than this from the centre cannot be met in one tick
	cellWidth     fixmath.Num // the width of a region near colliders, a power of two
}

func newModel(level *levels.Level, world *physics.World) *model {
	t := &model{level: level, world: world, radius: level.Player.Radius}
	t.bounds = geom.Empty
	t.shapes = make([]geom.Shape, len(level.Colliders))
	for i := range t.shapes {
		t.shapes[i] = geom.ShapeOf(&level.Colliders[i].Collider)
		t.bounds = t.bounds.Union(t.shapes[i].Bounds())
	}
	return t.withSpeed(level.Player.Speed)
}

// withSpeed returns the model for a body of another speed.
func (t model) withSpeed(speed fixmath.Num) *model {
	t.speed, t.stepLength = speed, max(speed.Mul(t.level.Player.DT), 1)
	t.reach = t.radius + t.stepLength
	t.cellWidth = 1 << (bits.Len64(uint64(max(t.radius/2, t.stepLength/2, 1))) - 1)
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

// minNormalDistance is how near a box the centre can be, at a corner, and still get no normal: 0.044.
const minNormalDistance fixmath.Num = 45

// tooFast reports whether one step from a mere touch leaves the centre with nothing to push it back.
func (t *model) tooFast() bool {
	return t.level.Player.Solver == physics.Classic && t.stepLength > t.radius-minNormalDistance
}

// none stands for no collider.
const none = -1

// spot is a position and the two colliders nearest to it, as far as they are within reach.
type spot struct {
	position fixmath.Vec
	nearest  [2]int         // the nearer first, or none
	distance [2]fixmath.Num // from the centre; the model's reach where there is none
}

// locator measures positions against the exact shapes. It keeps the colliders round the last place
// that it was asked about, since the next is rarely far off. That changes no answer.
type locator struct {
	*model
	covered geom.Rect
	near    []int // every collider within reach of covered; nil at first
	far     []int // scratch space

	wideArea geom.Rect
	wide     []int // every collider in wideArea
}

// around returns the colliders that may be within reach of the segment, in rising order.
func (s *locator) around(from, to fixmath.Vec) []int {
	if s.near == nil || !s.covered.Contains(from) || !s.covered.Contains(to) {
		s.covered = geom.RectAt(from).With(to).Grown(2 * s.stepLength)
		area := s.covered.Grown(s.reach)
		if s.near = s.world.Near(s.near[:0], area.Low(), area.High()); s.near == nil {
			s.near = []int{}
		}
	}
	return s.near
}

func (s *locator) locate(p fixmath.Vec) spot {
	return s.measure(p, s.around(p, p), s.reach)
}

// locateFar is locate without a bound on the distance, other than the size of the level.
func (s *locator) locateFar(p fixmath.Vec) spot {
	room := min(p.X-s.wideArea.X0, s.wideArea.X1-p.X, p.Z-s.wideArea.Z0, s.wideArea.Z1-p.Z) - distanceError
	if at := s.measure(p, s.wide, room); at.nearest[1] != none && room > 0 {
		return at
	}
	size := s.area.Size()
	for distance := 3 * s.reach; ; distance *= 2 {
		at := s.measure(p, s.collidersNear(p, distance+distanceError), distance)
		if at.nearest[1] != none {
			s.wideArea = geom.Around(p, at.distance[1]+at.distance[1]/4+2*s.reach)
			s.wide = s.world.Near(s.wide[:0], s.wideArea.Low(), s.wideArea.High())
		}
		if at.nearest[1] != none || distance > size.X+size.Z {
			return at
		}
	}
}

// distanceError is more than geom's distances are off by.
const distanceError = 8

// freeDistance returns how far the body can go from p, up to a limit, and meet nothing on the tick after.
func (s *locator) freeDistance(p fixmath.Vec, limit fixmath.Num) fixmath.Num {
	margin := s.reach + 2*minNormalDistance
	return s.measure(p, s.collidersNear(p, limit+margin), limit+margin).distance[0] - margin
}

func (s *locator) collidersNear(p fixmath.Vec, distance fixmath.Num) []int {
	area := geom.Around(p, distance)
	s.far = s.world.Near(s.far[:0], area.Low(), area.High())
	return s.far
}

// measure finds the nearest two of some colliders, up to a distance.
func (s *locator) measure(p fixmath.Vec, colliders []int, limit fixmath.Num) spot {
	at := spot{position: p, nearest: [2]int{none, none}, distance: [2]fixmath.Num{limit, limit}}
	for _, i := range colliders {
		switch d := s.shapes[i].Distance(p); {
		case d < at.distance[0]:
			at.nearest, at.distance = [2]int{i, at.nearest[0]}, [2]fixmath.Num{d, at.distance[0]}
		case d < at.distance[1]:
			at.nearest[1], at.distance[1] = i, d
		}
	}
	return at
}

// depth returns how far the body overlaps the nearest collider. It is negative if the body is clear.
func (t *model) depth(at *spot) fixmath.Num { return t.radius - at.distance[0] }

// entered returns the first collider that the segment enters from outside, or none.
func (s *locator) entered(from, to fixmath.Vec) int {
	for _, i := range s.around(from, to) {
		if s.shapes[i].Enters(from, to) {
			return i
		}
	}
	return none
}

// isInside reports whether p is strictly inside a collider.
func (s *locator) isInside(p fixmath.Vec) bool {
	for _, i := range s.around(p, p) {
		if s.shapes[i].Crosses(p, p) {
			return true
		}
	}
	return false
}
