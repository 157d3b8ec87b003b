// Package geom is exact plane geometry for tools, in integers alone. It measures the shapes that a
// designer means, where the classic solver measures what its rounding makes of them.
//
// Height is ignored. A cylinder is a circle, and a box is the swept solver's rectangle: it lies
// along its right axis as seen from above, or across its forward axis if right is vertical.
// Colliders and points must be within the bounds of package limits.
package geom

import (
	"math"
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// Diagonal is 1/√2, each part of a diagonal direction.
const Diagonal fixmath.Num = 724

// Compass returns the direction that walking keys give, where x and z are each −1, 0 or 1. The window,
// scripts and the search share it, so that the keys of a walk or a finding replay exactly.
func Compass(x, z fixmath.Num) fixmath.Vec {
	length := fixmath.One
	if x != 0 && z != 0 {
		length = Diagonal
	}
	return fixmath.Vec{X: x * length, Z: z * length}
}

// Rect is a rectangle along x and z, edges included.
type Rect struct{ X0, Z0, X1, Z1 fixmath.Num }

// Empty contains no point, and adds nothing to a union.
var Empty = Rect{math.MaxInt32, math.MaxInt32, -math.MaxInt32, -math.MaxInt32}

// RectOf returns the rectangle from (x0, z0) to (x1, z1).
func RectOf(x0, z0, x1, z1 fixmath.Num) Rect { return Rect{x0, z0, x1, z1} }

// RectAt returns the rectangle that contains p alone.
func RectAt(p fixmath.Vec) Rect { return Rect{p.X, p.Z, p.X, p.Z} }

// Around returns the square that extends reach from p.
func Around(p fixmath.Vec, reach fixmath.Num) Rect { return RectAt(p).Grown(reach) }

// Low returns the corner with the least x and z.
func (r Rect) Low() fixmath.Vec { return fixmath.Vec{X: r.X0, Z: r.Z0} }

// High returns the corner with the greatest x and z.
func (r Rect) High() fixmath.Vec { return fixmath.Vec{X: r.X1, Z: r.Z1} }

// Size returns the lengths of the sides.
func (r Rect) Size() fixmath.Vec { return fixmath.Vec{X: r.X1 - r.X0, Z: r.Z1 - r.Z0} }

// Middle returns the centre, rounded down.
func (r Rect) Middle() fixmath.Vec { return fixmath.Vec{X: (r.X0 + r.X1) >> 1, Z: (r.Z0 + r.Z1) >> 1} }

// Grown moves each side outward.
func (r Rect) Grown(by fixmath.Num) Rect { return Rect{r.X0 - by, r.Z0 - by, r.X1 + by, r.Z1 + by} }

// Union returns the smallest rectangle that contains both.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.X0, s.X0), min(r.Z0, s.Z0), max(r.X1, s.X1), max(r.Z1, s.Z1)}
}

// With returns the smallest rectangle that contains r and p.
func (r Rect) With(p fixmath.Vec) Rect { return r.Union(RectAt(p)) }

// Clamped moves each point of r to the nearest point of s. If they overlap, that is their intersection.
func (r Rect) Clamped(s Rect) Rect {
	return Rect{min(max(r.X0, s.X0), s.X1), min(max(r.Z0, s.Z0), s.Z1), max(min(r.X1, s.X1), s.X0), max(min(r.Z1, s.Z1), s.Z0)}
}

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p fixmath.Vec) bool {
	return r.X0 <= p.X && p.X <= r.X1 && r.Z0 <= p.Z && p.Z <= r.Z1
}

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.X0 <= s.X1 && s.X0 <= r.X1 && r.Z0 <= s.Z1 && s.Z0 <= r.Z1
}

func abs(a int64) int64 { return max(a, -a) }

// Root returns the square root of a, rounded down.
func Root(a int64) int64 {
	shift := max(bits.Len64(uint64(a))-9, 0) / 2
	root := (uint64(rootsAbove[a>>(2*shift)])<<shift)>>5 + 1 // never too small, so Newton's method only falls
	for root*root > uint64(a) {
		root = (root + uint64(a)/root) / 2
	}
	return int64(root)
}

// rootsAbove holds 32 times the root of the next number, rounded up. From such a guess one division is mostly enough.
var rootsAbove = func() (table [1 << 10]uint16) {
	root := 0
	for i := range table {
		for root*root < (i+1)<<10 {
			root++
		}
		table[i] = uint16(root)
	}
	return table
}()

// productLess reports whether a×b < c×d, in 128 bits.
func productLess(a, b, c, d uint64) bool {
	leftHigh, leftLow := bits.Mul64(a, b)
	rightHigh, rightLow := bits.Mul64(c, d)
	return leftHigh < rightHigh || leftHigh == rightHigh && leftLow < rightLow
}
