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

// walled returns an empty room, 8 units square.
func walled(speed fixmath.Num) *levels.Level {
	level := levels.New()
	level.Player.Speed = speed
	level.Colliders = []levels.Collider{Box(0, 50, 120, 20, 0), Box(0, -50, 120, 20, 0), Box(50, 0, 20, 120, 0), Box(-50, 0, 20, 120, 0)}
	return level
}

// Mixed returns a [Random] room for an even seed, and a [Flush] one for an odd seed.
func Mixed(seed uint64) *levels.Level {
	if seed%2 == 0 {
		return Random(seed)
	}
	return Flush(seed)
}

// Flush returns a walled room, 8 units square, with a box in the middle and a speed from 3 to 6. One or
// two colliders are nearly flush with that box: a box that carries on from an end at up to 12°, or a
// pillar that shows by up to 0.1.
func Flush(seed uint64) *levels.Level {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	hundredths := func(low, high int) fixmath.Num { return Tenths(between(low, high)) / 10 }
	level, yaw := walled(Tenths(5*between(6, 12))), between(0, 359)
	level.Player.Position = fixmath.Vec{X: Tenths(-32), Z: Tenths(-32)}
	first := Box(between(-3, 3), between(-3, 3), between(16, 26), between(10, 16), yaw)
	level.Colliders = append(level.Colliders, first)
	for _, end := range []fixmath.Num{1, -1}[:between(1, 2)] {
		var along, across fixmath.Num
		c := Cylinder(0, 0, between(3, 7))
		switch random.IntN(4) {
		case 0: // it shows at a side
			along, across = end*hundredths(0, 70), end*(first.HalfZ-c.Radius+hundredths(0, 10))
		case 1: // it caps the end
			c.Radius = first.HalfZ + hundredths(-3, 3)
			along, across = end*first.HalfX, hundredths(-3, 3)
		default:
			c = Box(0, 0, between(10, 16), 0, yaw+between(-12, 12))
			c.HalfZ = first.HalfZ + hundredths(-4, 4)
			along, across = end*(first.HalfX+c.HalfX-hundredths(0, 80)), hundredths(-5, 5)
		}
		c.Center = first.Center.Add(first.Right.Mul(along)).Add(first.Forward.Mul(across))
		level.Colliders = append(level.Colliders, c)
	}
	return level
}

// Random returns a walled room, 8 units square, with two to six boxes and cylinders that are
// clear of the spawn point, and a speed from 3 to 6.
func Random(seed uint64) *levels.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	level := walled(Tenths(5 * between(6, 12)))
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

// Jungle returns a walled map as a designer drafts one, with about count colliders: bent walls with careless
// joints and some pillars, well apart, and symmetric through the origin.
func Jungle(count int) *levels.Level {
	const plot = 160 // the side of the square that holds one wall, in tenths
	random, side := rand.New(rand.NewPCG(1, 0)), 2
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	for 26*(side+1)*(side+1) <= 10*count+26*side {
		side++
	}
	level, half := levels.New(), side*plot/2+30
	level.Player.Speed, level.Player.Position = Tenths(60), fixmath.Vec{X: Tenths(20 - half), Z: Tenths(20 - half)}
	addTwins := func(c levels.Collider) {
		twin := c
		twin.Center = c.Center.Neg()
		level.Colliders = append(level.Colliders, c, twin)
	}
	addTwins(Box(0, half+10, 2*half+40, 20, 0))
	addTwins(Box(half+10, 0, 20, 2*half+40, 0))
	for i := range side * side / 2 {
		x, z := (2*(i/side)-side+1)*plot/2, (2*(i%side)-side+1)*plot/2
		if random.IntN(5) == 0 {
			addTwins(Cylinder(x+between(-30, 30), z+between(-30, 30), between(6, 15)))
			continue
		}
		yaw, turn := 5*between(0, 71), 2*between(0, 1)-1
		at := fixmath.Vec{X: Tenths(x), Z: Tenths(z)}.Sub(Box(0, 0, 0, 0, yaw).Right.Mul(3 * fixmath.One))
		for range between(2, 4) {
			box, length := Box(0, 0, 0, 15, yaw), fixmath.Num(between(2048, 3277))
			box.Center, box.HalfX = at.Add(box.Right.Mul(length/2)), (length+fixmath.Num(between(0, 307)))/2
			addTwins(box)
			at, yaw = at.Add(box.Right.Mul(length)), yaw+turn*5*between(3, 9)
		}
	}
	return level
}
