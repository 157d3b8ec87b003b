package physics

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// The swept solver counts lengths in fine units, from the place where the tick began, so that a
// shifted level gives the same numbers. Every operation rounds toward zero, so that a mirrored level
// gives mirrored ones. A length within the limits takes at most 55 bits.
const (
	fineBits = 24
	raw      = 1 << fineBits // one step of the grid that positions lie on, 1/1024 of a unit
	unitBits = 60
	unit     = 1 << unitBits // the length of a direction
)

// vec is a point or an offset on the ground in fine units, or a direction.
type vec struct{ x, z int64 }

func fine(a fixmath.Num) int64 { return int64(a) << fineBits }

// offset returns the way from one place to another.
func offset(from, to fixmath.Vec) vec { return vec{fine(to.X - from.X), fine(to.Z - from.Z)} }

// rounded returns the nearest offset that a fixmath vector can hold.
func (v vec) rounded() fixmath.Vec {
	// Adding the sign bit makes a half round away from zero on both sides.
	return fixmath.Vec{X: fixmath.Num((v.x + raw/2 + v.x>>63) >> fineBits), Z: fixmath.Num((v.z + raw/2 + v.z>>63) >> fineBits)}
}

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.z + w.z} }
func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.z - w.z} }
func (v vec) neg() vec      { return vec{-v.x, -v.z} }

// left returns v turned a quarter anticlockwise.
func (v vec) left() vec { return vec{-v.z, v.x} }

// span returns the larger component's magnitude: 0.7 to 1 times the length, at no cost.
func (v vec) span() int64 { return max(abs(v.x), abs(v.z)) }

// times returns the offset that goes a given length in direction v.
func (v vec) times(length int64) vec { return vec{scale(length, v.x), scale(length, v.z)} }

// along returns the part of v in a direction.
func (v vec) along(dir vec) int64 { return scale(v.x, dir.x) + scale(v.z, dir.z) }

// across returns the part of v to the left of a direction.
func (v vec) across(dir vec) int64 { return scale(v.z, dir.x) - scale(v.x, dir.z) }

func (v vec) length() int64 {
	if v.x == 0 || v.z == 0 {
		return abs(v.x + v.z)
	}
	return v.square().root()
}

// shorter compares without taking a root.
func (v vec) shorter(length int64) bool {
	return v.span() < length && v.square().less(product(length, length))
}

func (v vec) square() wide {
	x, z := uint64(max(v.x, -v.x)), uint64(max(v.z, -v.z))
	xHi, xLo := bits.Mul64(x, x)
	zHi, zLo := bits.Mul64(z, z)
	lo, carry := bits.Add64(xLo, zLo, 0)
	return wide{xHi + zHi + carry, lo}
}

// direction returns the direction of v, or +x if v is zero.
func (v vec) direction() vec {
	if v.z == 0 {
		return vec{x: signed(unit, v.x)}
	}
	if v.x == 0 {
		return vec{z: signed(unit, v.z)}
	}
	// A short vector is scaled up first, or the rounding of its length would show.
	shift := max(unitBits-bits.Len64(uint64(v.span())), 0)
	v = vec{v.x << shift, v.z << shift}
	length := v.length()
	return vec{mulDiv(v.x, unit, length), mulDiv(v.z, unit, length)}
}
