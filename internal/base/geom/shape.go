package geom

import (
	"math/big"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Shape is a collider made ready for many questions. All of its numbers are raw.
type Shape struct {
	round  bool
	x, z   int64 // the centre
	radius int64

	halfX, halfZ int64
	axisX, axisZ int64 // the direction of halfX, 512 to about 1,100 long
	axisSquare   int64
	axisLength   int64 // with lengthBits more fraction bits, rounded down
}

// lengthBits keeps the error of an axis's length below 2^-29 of it, which is a fifth of a raw unit
// across the largest collider, and leaves room in 63 bits for a projection of 41.
const lengthBits = 20

// ShapeOf prepares c.
func ShapeOf(c *physics.Collider) Shape {
	s := Shape{x: int64(c.Center.X), z: int64(c.Center.Z)}
	if c.Shape == physics.Cylinder {
		s.round, s.radius = true, int64(c.Radius)
		return s
	}
	s.halfX, s.halfZ = int64(c.HalfX), int64(c.HalfZ)
	switch {
	case c.Right.X != 0 || c.Right.Z != 0:
		s.axisX, s.axisZ = int64(c.Right.X), int64(c.Right.Z)
	case c.Forward.X != 0 || c.Forward.Z != 0:
		s.axisX, s.axisZ = int64(c.Forward.Z), -int64(c.Forward.X)
	default:
		s.axisX = 1
	}
	for max(abs(s.axisX), abs(s.axisZ)) < 512 { // a steep axis is short from above
		s.axisX, s.axisZ = 2*s.axisX, 2*s.axisZ
	}
	s.axisSquare = s.axisX*s.axisX + s.axisZ*s.axisZ
	s.axisLength = Root(s.axisSquare << (2 * lengthBits))
	return s
}

// Bounds is [Bounds] for a prepared shape.
func (s *Shape) Bounds() Rect {
	x, z := s.radius, s.radius
	if !s.round {
		up := func(scaled int64) int64 { return (scaled<<lengthBits + s.axisLength - 1) / s.axisLength }
		x = up(s.halfX*abs(s.axisX) + s.halfZ*abs(s.axisZ))
		z = up(s.halfX*abs(s.axisZ) + s.halfZ*abs(s.axisX))
	}
	return Rect{fixmath.Num(s.x - x), fixmath.Num(s.z - z), fixmath.Num(s.x + x), fixmath.Num(s.z + z)}
}

// Distance is [Distance] for a prepared shape.
func (s *Shape) Distance(p fixmath.Vec) fixmath.Num {
	x, z := s.offset(p)
	if s.round {
		return fixmath.Num(Root(x*x+z*z) - s.radius)
	}
	u, v := s.project(x, z)
	u, v = s.unscale(abs(u))-s.halfX, s.unscale(abs(v))-s.halfZ
	if u <= 0 || v <= 0 {
		return fixmath.Num(max(u, v))
	}
	return fixmath.Num(Root(u*u + v*v))
}

// Nearer reports whether Distance(p) is less than a positive distance, without taking a root.
func (s *Shape) Nearer(p fixmath.Vec, distance fixmath.Num) bool {
	x, z := s.offset(p)
	limit := int64(distance) + s.radius
	if !s.round {
		u, v := s.project(x, z)
		x, z = max(s.unscale(abs(u))-s.halfX, 0), max(s.unscale(abs(v))-s.halfZ, 0)
	}
	return x*x+z*z < limit*limit
}

// Grown returns a shape of the same kind that holds every point within margin of s.
func (s Shape) Grown(margin fixmath.Num) Shape {
	if s.round {
		s.radius += int64(margin)
	} else {
		s.halfX, s.halfZ = s.halfX+int64(margin), s.halfZ+int64(margin)
	}
	return s
}

func (s *Shape) offset(p fixmath.Vec) (x, z int64) { return int64(p.X) - s.x, int64(p.Z) - s.z }

// project turns an offset into the box's frame, multiplied by the length of the axis.
func (s *Shape) project(x, z int64) (u, v int64) {
	return x*s.axisX + z*s.axisZ, z*s.axisX - x*s.axisZ
}

// unscale divides a projection that is not negative by the length of the axis, to the nearest.
func (s *Shape) unscale(a int64) int64 { return (a<<lengthBits + s.axisLength/2) / s.axisLength }

// Bounds returns a rectangle that contains all of c, tight to within two raw units.
func Bounds(c *physics.Collider) Rect {
	s := ShapeOf(c)
	return s.Bounds()
}

// Distance returns how far p is from the outline of c, negative inside. The error is at most two
// raw units, and another two at the far end of the limits.
func Distance(c *physics.Collider, p fixmath.Vec) fixmath.Num {
	s := ShapeOf(c)
	return s.Distance(p)
}

// Crosses reports exactly whether the segment has a point strictly inside s.
func (s *Shape) Crosses(from, to fixmath.Vec) bool {
	x0, z0 := s.offset(from)
	x1, z1 := s.offset(to)
	if s.round {
		return s.crossesCircle(x0, z0, x1, z1)
	}
	// A segment misses a rectangle only if one of three directions parts them: the rectangle's two
	// axes, and the segment's normal.
	u0, v0 := s.project(x0, z0)
	u1, v1 := s.project(x1, z1)
	if s.beyond(u0, u1, s.halfX) || s.beyond(v0, v1, s.halfZ) {
		return false
	}
	return from.X == to.X && from.Z == to.Z || s.lineCrossesBox(x0*z1-z0*x1, u1-u0, v1-v0)
}

// Enters reports whether the segment crosses s from outside, which is what makes a breach.
func (s *Shape) Enters(from, to fixmath.Vec) bool {
	return s.Crosses(from, to) && !s.Crosses(from, from)
}

func (s *Shape) crossesCircle(x0, z0, x1, z1 int64) bool {
	square := s.radius * s.radius
	if min(x0*x0+z0*z0, x1*x1+z1*z1) < square {
		return true
	}
	dx, dz := x1-x0, z1-z0
	if x0*dx+z0*dz >= 0 || x1*dx+z1*dz <= 0 { // an end is the nearest point
		return false
	}
	area := uint64(abs(x0*z1 - z0*x1))
	return productLess(area, area, uint64(square), uint64(dx*dx)+uint64(dz*dz))
}

// beyond reports whether two projections both lie on or past the same side of the box.
func (s *Shape) beyond(a, b, half int64) bool {
	near := uint64(max(min(a, b), -max(a, b), 0))
	return !productLess(near, near, uint64(half*half), uint64(s.axisSquare))
}

// lineCrossesBox compares a line's distance from the centre with the box's reach toward it. area is
// twice that of the triangle of the centre and the segment, and du, dv is the projected segment.
// The squares take up to 143 bits, but only for a long segment or a very large box.
func (s *Shape) lineCrossesBox(area, du, dv int64) bool {
	if abs(area)|abs(du)|abs(dv)|s.halfX|s.halfZ < 1<<31 {
		reach := uint64(s.halfX*abs(dv) + s.halfZ*abs(du))
		return productLess(uint64(area*area), uint64(s.axisSquare), reach, reach)
	}
	product := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	distance, reach := product(area, area), product(s.halfX, abs(dv))
	distance.Mul(distance, big.NewInt(s.axisSquare))
	reach.Add(reach, product(s.halfZ, abs(du)))
	return distance.Cmp(reach.Mul(reach, reach)) < 0
}
