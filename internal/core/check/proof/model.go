package proof

import (
	"iter"
	"slices"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// The lengths of the directions that a proof covers: 0.99 to 1.01, and the rounding of their parts.
const (
	shortestInput = 1013
	longestInput  = 1035
)

// model is a level and a body, made ready for proofs at any speed. It never changes.
//
// A position is clear if it is at the body's height and at least standoff from every obstacle.
type model struct {
	body      physics.Body
	world     *physics.World
	obstacles []obstacle
	standoff  raw    // at most the least of the obstacles'
	walls     rect   // the bounds of the colliders
	bounds    rect   // of the spawn point and of every position with a contact
	scope     *scope // nil if the proof is of the whole level

	landings func() *physics.Floor // for one goroutine

	mirror mirror                   // that takes the world to the obstacles
	images map[mirror]func() *model // each is made when it is first needed
}

func newModel(level *levels.Level, world *physics.World) *model {
	s := &model{body: level.Player, world: world, standoff: level.Player.Radius, walls: geom.Empty, bounds: geom.RectAt(level.Player.Position)}
	s.obstacles = make([]obstacle, len(level.Colliders))
	for i := range s.obstacles {
		o := newObstacle(&level.Colliders[i].Collider, s.body)
		s.obstacles[i], s.standoff = o, min(s.standoff, o.standoff)
		s.walls, s.bounds = s.walls.Union(o.shape.Bounds()), s.bounds.Union(o.shape.Bounds().Grown(o.reach))
	}
	// Every trial depends on the standoff, so it is rounded down to where few edits change it.
	s.standoff -= s.standoff % max(s.body.Radius/16, 1)
	s.landings = sync.OnceValue(func() *physics.Floor { return physics.NewStage(world).Floor(s.body.Radius, physics.SurelyOpen) })
	s.images = map[mirror]func() *model{}
	for _, m := range [...]mirror{{}, {x: true}, {z: true}, {true, true}} {
		s.images[m] = sync.OnceValue(func() *model {
			image := &model{body: s.body, world: world, obstacles: slices.Clone(s.obstacles), standoff: s.standoff, mirror: m}
			for i := range image.obstacles {
				o := &image.obstacles[i]
				o.Collider = new(m.collider(*o.Collider))
				o.shape = geom.ShapeOf(o.Collider)
			}
			return image
		})
	}
	return s
}

// mirrored returns a mirror image of the model, for closures.
func (s *model) mirrored(m mirror) *model { return s.images[m]() }

// near lists, in storage, the obstacles that the broad phase finds in an area.
func (s *model) near(storage []int, area rect) []int {
	area = s.mirror.rect(area)
	return s.world.Near(storage[:0], area.Low(), area.High())
}

// tooWide reports whether a floor would have tiles beyond where geom's distances are good. Only a
// huge box with a vertical axis does that.
func (s *model) tooWide() bool { return widthOf(s.bounds.Grown(2*limits.Step)) >= 1<<29 }

// stepAt bounds the distance from a position to the one that a tick predicts.
func (s *model) stepAt(speed fixmath.Num) raw { return stepOf(speed, s.body.DT) }

func stepOf(speed, dt fixmath.Num) raw { return divUp(longestInput*speed*dt, fixmath.One*fixmath.One) }

// around lists, in storage, the obstacles that may touch a body in area, or be less than standoff from it.
func (s *model) around(storage []int, area rect) []int {
	return slices.DeleteFunc(s.near(storage, area.Grown(s.body.Radius+minNormalDistance)), func(i int) bool {
		nearest, _ := s.obstacles[i].span(area)
		return nearest > s.obstacles[i].reach
	})
}

// clearance is a lower bound on the distance of area from the listed obstacles, up to the least standoff.
// If it reports true, all of area is clear of them.
func (s *model) clearance(near []int, area rect) (least raw, clear bool) {
	least, clear = s.standoff, true
	for _, i := range near {
		nearest, _ := s.obstacles[i].span(area)
		least, clear = min(least, nearest), clear && nearest >= s.obstacles[i].standoff
	}
	return least, clear
}

// mayBeClear reports false only if no point of area is clear of the listed obstacles.
func (s *model) mayBeClear(near []int, area rect) bool {
	return !slices.ContainsFunc(near, func(i int) bool { return s.obstacles[i].covers(area) })
}

// isClear reports whether p is surely clear of the listed obstacles.
func (s *model) isClear(near []int, p fixmath.Vec) bool {
	for _, i := range near {
		if !s.obstacles[i].isClearAt(p) {
			return false
		}
	}
	return true
}

// onlySitesEndAt reports whether the body can only get to p by a tick from a site. It is not the spawn
// point, no skill can land there, and two obstacles are nearer to it than to the end of any tick from a
// trivial tile.
func (s *model) onlySitesEndAt(p fixmath.Vec) bool {
	far := func(i int) bool {
		_, farthest := s.obstacles[i].span(geom.RectAt(p))
		return farthest > s.obstacles[i].reach+trivialMargin
	}
	return p != s.body.Position && !s.landings().Fits(p) && len(slices.DeleteFunc(s.near(nil, geom.Around(p, s.body.Radius+minNormalDistance)), far)) >= 2
}

// raw is a length or a coordinate, in 1/1024ths of a unit.
type raw = fixmath.Num

// rootDown and rootUp round the square root of a number that is not negative.
func rootDown(square raw) raw { return raw(geom.Root(int64(square))) }

func rootUp(square raw) raw {
	root := rootDown(square)
	if root*root < square {
		root++
	}
	return root
}

// divUp divides a number that is not negative, and rounds up.
func divUp(a, b raw) raw { return (a + b - 1) / b }

// rect is short for geom.Rect, which nearly every function here takes.
type rect = geom.Rect

// cellAt returns the raw points of a square of the grid whose squares are size wide, a power of two.
func cellAt(p fixmath.Vec, size raw) rect {
	x, z := p.X&-size, p.Z&-size
	return geom.RectOf(x, z, x+size-1, z+size-1)
}

// keyOf tells apart the squares of one grid.
func keyOf(b rect) uint64 { return uint64(uint32(b.X0))<<32 | uint64(uint32(b.Z0)) }

func cornersOf(b rect) [4]fixmath.Vec {
	return [4]fixmath.Vec{b.Low(), {X: b.X1, Z: b.Z0}, {X: b.X0, Z: b.Z1}, b.High()}
}

func pointsOf(b rect) iter.Seq[fixmath.Vec] {
	return func(yield func(fixmath.Vec) bool) {
		for z := b.Z0; z <= b.Z1; z++ {
			for x := b.X0; x <= b.X1; x++ {
				if !yield(fixmath.Vec{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

// widthOf counts the raw points along the longer side.
func widthOf(b rect) raw { return max(b.X1-b.X0, b.Z1-b.Z0) + 1 }

// radiusOf is at least the distance from the middle to any point of b.
func radiusOf(b rect) raw {
	x, z := (b.X1-b.X0+1)/2, (b.Z1-b.Z0+1)/2
	// The length of (x, z) is convex in the shorter side, so it lies below its chord: √2 − 1 < 27/64.
	return max(x, z) + divUp(27*min(x, z), 64)
}

// quarterOf returns one of the four parts of the raw points of a square whose width is even.
func quarterOf(b rect, i int) rect {
	half := widthOf(b) / 2
	x, z := b.X0+raw(i&1)*half, b.Z0+raw(i>>1)*half
	return geom.RectOf(x, z, x+half-1, z+half-1)
}

// within reports whether some point of b is at most distance from some point of c.
func within(b, c rect, distance raw) bool {
	x, z := max(b.X0-c.X1, c.X0-b.X1, 0), max(b.Z0-c.Z1, c.Z0-b.Z1, 0)
	return x*x+z*z <= distance*distance
}

// allNearer reports whether every point of b is less than distance from every point of c.
func allNearer(b, c rect, distance raw) bool {
	x, z := max(b.X1-c.X0, c.X1-b.X0), max(b.Z1-c.Z0, c.Z1-b.Z0)
	return distance > 0 && x*x+z*z < distance*distance
}
