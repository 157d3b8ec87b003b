package check_test

import (
	"math/rand/v2"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func tenths(n int) fixmath.Num { return fixmath.Num(n) * fixmath.One / 10 }

// box takes tenths of a unit, and degrees.
func box(x, z, width, depth, yaw int) levels.Collider {
	c := levels.Collider{Yaw: fixmath.Num(yaw) * fixmath.One}
	c.Center, c.HalfX, c.HalfZ = fixmath.Vec{X: tenths(x), Z: tenths(z)}, tenths(width)/2, tenths(depth)/2
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	return c
}

// cylinder takes tenths of a unit.
func cylinder(x, z, radius int) levels.Collider {
	return levels.Collider{Collider: physics.Collider{
		Shape: physics.Cylinder, Center: fixmath.Vec{X: tenths(x), Z: tenths(z)}, Radius: tenths(radius),
	}}
}

// randomRoom returns a walled room, 8 units square, with two to six boxes and cylinders that are
// clear of the spawn point, and a speed from 3 to 6.
func randomRoom(seed uint64) *levels.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	level := levels.New()
	level.Player.Speed = tenths(5 * between(6, 12))
	level.Colliders = []levels.Collider{box(0, 50, 120, 20, 0), box(0, -50, 120, 20, 0), box(50, 0, 20, 120, 0), box(-50, 0, 20, 120, 0)}
	for count := 4 + between(2, 6); len(level.Colliders) < count; {
		c := box(between(-40, 40), between(-40, 40), between(5, 30), between(5, 20), 5*between(0, 35))
		if random.IntN(2) == 0 {
			c = cylinder(between(-40, 40), between(-40, 40), between(3, 14))
		}
		if geom.Distance(&c.Collider, level.Player.Position) > fixmath.One {
			level.Colliders = append(level.Colliders, c)
		}
	}
	return level
}

var directions = []fixmath.Vec{
	{Z: 1024}, {X: 724, Z: 724}, {X: 1024}, {X: 724, Z: -724}, {Z: -1024}, {X: -724, Z: -724}, {X: -1024}, {X: -724, Z: 724},
}

// plainSearch is the slow and obvious twin of the search: breadth first, with one position for each
// cell of 1/32 unit, until there is none left. The level must be closed.
func plainSearch(level *levels.Level) (breached bool, ticks int64) {
	type cell struct{ x, z int32 }
	world, body, seen := level.World(), level.Player, map[cell]bool{}
	var report physics.Report
	for queue := []fixmath.Vec{body.Position}; len(queue) > 0; queue = queue[1:] {
		body.Position = queue[0]
		for _, input := range directions {
			to := world.Step(body, input, &report).Position
			ticks++
			if len(report.Contacts) > 0 && crossesAny(level, body.Position, to) {
				breached = true
			} else if c := (cell{int32(to.X >> 5), int32(to.Z >> 5)}); !seen[c] {
				seen[c], queue = true, append(queue, to)
			}
		}
	}
	return breached, ticks
}

func crossesAny(level *levels.Level, from, to fixmath.Vec) bool {
	for i := range level.Colliders {
		if new(geom.ShapeOf(&level.Colliders[i].Collider)).Crosses(from, to) {
			return true
		}
	}
	return false
}
