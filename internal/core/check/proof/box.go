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
