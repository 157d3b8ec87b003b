// Package rooms builds small levels for tests.
package rooms

import (
	"math/rand/v2"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Tenths returns a number of tenths of a unit.
func Tenths(n int) fixmath.Num { return fixmath.Num(n) * fixmath.One / 10 }

// Box takes tenths of a unit, and degrees.
func Box(x, z, width, depth, yaw int) levels.Collider {
	c := levels.Collider{Yaw: fixmath.Num(yaw) * fixmath.One}
	c.Center, c.HalfX, c.HalfZ = fixmath.Vec{X: Tenths(x), Z: Tenths(z)}, Tenths(width)/2, Tenths(depth)/2
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	return c
}

// Cylinder takes tenths of a unit.
func Cylinder(x, z, radius int) levels.Collider {
	return levels.Collider{Collider: physics.Collider{
		Shape: physics.Cylinder, Center: fixmath.Vec{X: Tenths(x), Z: Tenths(z)}, Radius: Tenths(radius),
	}}
}

// Random returns a walled room, 8 units square, with two to six boxes and cylinders that are
// clear of the spawn point, and a speed from 3 to 6.
func Random(seed uint64) *levels.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	level := levels.New()
	level.Player.Speed = Tenths(5 * between(6, 12))
	level.Colliders = []levels.Collider{Box(0, 50, 120, 20, 0), Box(0, -50, 120, 20, 0), Box(50, 0, 20, 120, 0), Box(-50, 0, 20, 120, 0)}
	for count := 4 + between(2, 6); len(level.Colliders) < count; {
		c := Box(between(-40, 40), between(-40, 40), between(5, 30), between(5, 20), 5*between(0, 35))
		if random.IntN(2) == 0 {
			c = Cylinder(between(-40, 40), between(-40, 40), between(3, 14))
		}
		if geom.Distance(&c.Collider, level.Player.Position) > fixmath.One {
			level.Colliders = append(level.Colliders, c)
		}
	}
	return level
}

// Crosses reports whether a segment has a point inside one of a level's colliders.
func Crosses(level *levels.Level, from, to fixmath.Vec) bool {
	for i := range level.Colliders {
		if new(geom.ShapeOf(&level.Colliders[i].Collider)).Crosses(from, to) {
			return true
		}
	}
	return false
}
