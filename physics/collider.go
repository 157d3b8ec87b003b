package physics

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// Shape is the kind of a collider.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Cylinder
)

// String returns the shape's name in a level file.
func (s Shape) String() string {
	if s == Cylinder {
		return "cylinder"
	}
	return "box"
}

// Collider describes one static obstacle, as ColliderConfig does in C#.
type Collider struct {
	Shape  Shape
	Center fixmath.Vec

	// Radius belongs to a cylinder.
	Radius fixmath.Num

	// HalfX and HalfZ are a box's half sizes along Right and Forward. The axes are used as stored,
	// and should be about 1 long; see [YawAxes].
	HalfX, HalfZ   fixmath.Num
	Right, Forward fixmath.Vec
}

// YawAxes returns the axes of a box that is turned clockwise from above, as in Unity:
// right = (cos, 0, −sin) and forward = (sin, 0, cos), each component the nearest raw value.
func YawAxes(degrees fixmath.Num) (right, forward fixmath.Vec) {
	degrees %= 4 * quarterTurn
	sin, cos := sine(degrees), sine(degrees+quarterTurn)
	return fixmath.Vec{X: cos, Z: -sin}, fixmath.Vec{X: sin, Z: cos}
}

const quarterTurn = 90 * fixmath.One

// sine sums the Taylor series with 62 fraction bits. The error stays below 2^-55, and a test shows
// that no angle lies that close to a rounding tie.
func sine(degrees fixmath.Num) fixmath.Num {
	switch {
	case degrees < 0:
		return -sine(-degrees)
	case degrees > 2*quarterTurn:
		return -sine(degrees - 2*quarterTurn)
	case degrees > quarterTurn:
		return sine(2*quarterTurn - degrees)
	}
	const halfPi = 0x6487ED5110B4611A // π/2 × 2^62
	hi, lo := bits.Mul64(uint64(degrees), halfPi)
	x, _ := bits.Div64(hi, lo, uint64(quarterTurn))
	square := mul62(x, x)
	sum := x
	for term, n := x, uint64(2); term != 0; n += 2 {
		term = mul62(term/(n*(n+1)), square)
		if n%4 == 2 {
			sum -= term
		} else {
			sum += term
		}
	}
	return fixmath.Num((sum + 1<<51) >> 52)
}

func mul62(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi<<2 | lo>>62
}
