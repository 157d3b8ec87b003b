package proof

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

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

// box is a rectangle as seen from above, edges included.
type box struct{ x0, z0, x1, z1 raw }

// noBox holds nothing, and adds nothing to a union.
var noBox = box{never, never, -never, -never}

func boxAt(p fixmath.Vec) box { return box{p.X, p.Z, p.X, p.Z} }

// cellAt returns the raw points of a square of the grid whose squares are size wide, a power of two.
func cellAt(p fixmath.Vec, size raw) box {
	x, z := p.X&-size, p.Z&-size
	return box{x, z, x + size - 1, z + size - 1}
}

// key tells apart the squares of one grid.
func (b box) key() uint64 { return uint64(uint32(b.x0))<<32 | uint64(uint32(b.z0)) }

func (b box) low() fixmath.Vec  { return fixmath.Vec{X: b.x0, Z: b.z0} }
func (b box) high() fixmath.Vec { return fixmath.Vec{X: b.x1, Z: b.z1} }

func (b box) middle() fixmath.Vec { return fixmath.Vec{X: (b.x0 + b.x1) >> 1, Z: (b.z0 + b.z1) >> 1} }

func (b box) corners() [4]fixmath.Vec {
	return [4]fixmath.Vec{b.low(), {X: b.x1, Z: b.z0}, {X: b.x0, Z: b.z1}, b.high()}
}

// width counts the raw points along the longer side.
func (b box) width() raw { return max(b.x1-b.x0, b.z1-b.z0) + 1 }

// radius is at least the distance from the middle to any point of b.
func (b box) radius() raw {
	x, z := (b.x1-b.x0+1)/2, (b.z1-b.z0+1)/2
	// The length of (x, z) is convex in the shorter side, so it lies below its chord: √2 − 1 < 27/64.
	return max(x, z) + divUp(27*min(x, z), 64)
}

// quarter returns one of the four parts of the raw points of a square whose width is even.
func (b box) quarter(i int) box {
	half := b.width() / 2
	x, z := b.x0+raw(i&1)*half, b.z0+raw(i>>1)*half
	return box{x, z, x + half - 1, z + half - 1}
}

func (b box) grown(by raw) box { return box{b.x0 - by, b.z0 - by, b.x1 + by, b.z1 + by} }

func (b box) union(c box) box {
	return box{min(b.x0, c.x0), min(b.z0, c.z0), max(b.x1, c.x1), max(b.z1, c.z1)}
}

// clamped moves each point of b to the nearest point of c. If they overlap, that is what they share.
func (b box) clamped(c box) box {
	return box{min(max(b.x0, c.x0), c.x1), min(max(b.z0, c.z0), c.z1), max(min(b.x1, c.x1), c.x0), max(min(b.z1, c.z1), c.z0)}
}

func (b box) overlaps(c box) bool {
	return b.x0 <= c.x1 && c.x0 <= b.x1 && b.z0 <= c.z1 && c.z0 <= b.z1
}

// within reports whether some point of b is at most distance from some point of c.
func (b box) within(c box, distance raw) bool {
	x, z := max(b.x0-c.x1, c.x0-b.x1, 0), max(b.z0-c.z1, c.z0-b.z1, 0)
	return x*x+z*z <= distance*distance
}

// allNearer reports whether every point of b is less than distance from every point of c.
func (b box) allNearer(c box, distance raw) bool {
	x, z := max(b.x1-c.x0, c.x1-b.x0), max(b.z1-c.z0, c.z1-b.z0)
	return distance > 0 && x*x+z*z < distance*distance
}
