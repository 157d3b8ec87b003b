package physics

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
)

// rect is a closed rectangle on the ground, in raw units. 32 bits hold twice the range that a body
// may roam, and halve the memory that a query reads.
type rect struct{ x0, z0, x1, z1 int32 }

// rectOf clamps its corners, which never parts two rectangles that overlap.
func rectOf(x0, z0, x1, z1 fixmath.Num) rect {
	clamp := func(a fixmath.Num) int32 { return int32(min(max(a, math.MinInt32), math.MaxInt32)) }
	return rect{clamp(x0), clamp(z0), clamp(x1), clamp(z1)}
}

// around returns the square that extends reach from p.
func around(p fixmath.Vec, reach fixmath.Num) rect {
	return rectOf(p.X-reach, p.Z-reach, p.X+reach, p.Z+reach)
}

// overlaps takes one branch instead of four, since each of them would be hard to predict.
func (a rect) overlaps(b rect) bool {
	return (int64(a.x1)-int64(b.x0))|(int64(b.x1)-int64(a.x0))|
		(int64(a.z1)-int64(b.z0))|(int64(b.z1)-int64(a.z0)) >= 0
}

func (a rect) union(b rect) rect {
	return rect{min(a.x0, b.x0), min(a.z0, b.z0), max(a.x1, b.x1), max(a.z1, b.z1)}
}

// extent returns the longer side.
func (a rect) extent() int64 {
	return max(int64(a.x1)-int64(a.x0), int64(a.z1)-int64(a.z0))
}

// entry is a collider as the broad phase knows it.
type entry struct {
	bounds rect
	index  int32
}

// bounds covers c as either solver sees it. The classic solver's nearest point on a box is
// Right×a + Forward×b with a and b clamped, so it lies in the parallelogram of the stored axes
// however they are tilted, skewed or scaled. The swept solver's rectangle may stick out of that.
func (c *Collider) bounds(s *solid) rect {
	exact := vec{
		s.radius + s.half.along(direction{s.axis.x.abs(), s.axis.z.abs()}),
		s.radius + s.half.along(direction{s.axis.z.abs(), s.axis.x.abs()}),
	}.rounded()
	x, z := exact.X+1, exact.Z+1
	if c.Shape != Cylinder {
		halfX, halfZ := c.HalfX.Abs(), c.HalfZ.Abs()
		x = max(x, c.Right.X.Abs().Mul(halfX)+c.Forward.X.Abs().Mul(halfZ))
		z = max(z, c.Right.Z.Abs().Mul(halfX)+c.Forward.Z.Abs().Mul(halfZ))
	}
	return rectOf(c.Center.X-x, c.Center.Z-z, c.Center.X+x, c.Center.Z+z)
}
