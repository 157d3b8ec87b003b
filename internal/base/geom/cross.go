package geom

import (
	"math/big"

	"github.com/contactlens/contactlens/fixmath"
)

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
// The squares take up to 143 bits, but only segments that pass a corner or enter get this far.
func (s *Shape) lineCrossesBox(area, du, dv int64) bool {
	product := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	distance, reach := product(area, area), product(s.halfX, abs(dv))
	distance.Mul(distance, big.NewInt(s.axisSquare))
	reach.Add(reach, product(s.halfZ, abs(du)))
	return distance.Cmp(reach.Mul(reach, reach)) < 0
}
