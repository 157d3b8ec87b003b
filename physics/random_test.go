package physics_test

import (
	"math"
	"math/rand/v2"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

type (
	num = fixmath.Num
	vec = fixmath.Vec
)

const (
	one      = fixmath.One
	farthest = 100_000 * one // the limit on a level's coordinates and sizes
)

// keys are the eight directions of the keyboard.
var keys = []vec{{Z: one}, {X: 724, Z: 724}, {X: one}, {X: 724, Z: -724}, {Z: -one}, {X: -724, Z: -724}, {X: -one}, {X: -724, Z: 724}}

// dice makes random levels from integers alone, so that they are the same on every processor.
type dice struct{ *rand.Rand }

func seeded(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

func (d dice) oneIn(n int64) bool { return d.Int64N(n) == 0 }

func (d dice) between(low, high num) num { return low + num(d.Int64N(int64(high-low+1))) }

// anyScale is as likely to be small as large.
func (d dice) anyScale(low, high num) num {
	return d.between(low, max(low, high>>d.Int64N(int64(math.Ilogb(float64(high/low)))+1)))
}

func (d dice) near(p vec, reach num) vec {
	return vec{X: p.X + d.between(-reach, reach), Y: p.Y, Z: p.Z + d.between(-reach, reach)}
}

func (d dice) key() vec { return keys[d.Int64N(8)] }

// input is a key, or a stick at any angle, pushed all or part of the way.
func (d dice) input() vec {
	if d.oneIn(2) {
		return d.key()
	}
	stick, _ := physics.YawAxes(d.between(0, 360*one))
	if d.oneIn(3) {
		return stick.Mul(d.between(0, 1074))
	}
	return stick
}

func box(center vec, halfX, halfZ, yaw num) physics.Collider {
	right, forward := physics.YawAxes(yaw)
	return physics.Collider{Center: center, HalfX: halfX, HalfZ: halfZ, Right: right, Forward: forward}
}

func cylinder(center vec, radius num) physics.Collider {
	return physics.Collider{Shape: physics.Cylinder, Center: center, Radius: radius}
}

// oddCollider has any size up to largest, and may be raised, tilted, skewed or stood on its side.
func (d dice) oddCollider(center vec, largest num) physics.Collider {
	if d.oneIn(4) {
		center.Y = d.between(-one, one)
	}
	if d.oneIn(3) {
		return cylinder(center, d.anyScale(1, largest))
	}
	c := box(center, d.anyScale(1, largest), d.anyScale(1, largest), d.between(0, 360*one))
	switch d.Int64N(8) {
	case 0:
		c.Right, c.Forward = c.Right.Mul(d.between(900, 1150)), c.Forward.Mul(d.between(900, 1150))
	case 1:
		tilt, _ := physics.YawAxes(d.between(0, 360*one))
		c.Right = c.Right.Mul(tilt.X).Add(vec{Y: tilt.Z})
	case 2:
		c.Forward, _ = physics.YawAxes(d.between(0, 360*one))
	case 3:
		c.Right = vec{Y: one}
	case 4:
		c.Right, c.Forward = physics.YawAxes(d.between(0, 7) * 45 * one)
	}
	return c
}
