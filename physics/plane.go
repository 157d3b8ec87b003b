package physics

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// vec is a point or an offset on the ground.
type vec struct{ x, z length }

// vecOf drops the height, and is otherwise exact.
func vecOf(v fixmath.Vec) vec { return vec{lengthOf(v.X), lengthOf(v.Z)} }

// rounded returns the nearest point of the grid.
func (v vec) rounded() fixmath.Vec {
	// Adding the sign bit makes a half round away from zero on both sides.
	return fixmath.Vec{
		X: fixmath.Num((v.x + gridStep/2 + v.x>>63) >> fineBits),
		Z: fixmath.Num((v.z + gridStep/2 + v.z>>63) >> fineBits),
	}
}

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.z + w.z} }
func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.z - w.z} }
func (v vec) neg() vec      { return vec{-v.x, -v.z} }

// span returns the larger component's magnitude: 0.7 to 1 times the length, at no cost.
func (v vec) span() length { return max(v.x.abs(), v.z.abs()) }

// along returns the part of v in a direction, within 2 fine units.
func (v vec) along(d direction) length { return v.x.times(d.x) + v.z.times(d.z) }

// across returns the part of v to the left of a direction, within 2 fine units.
func (v vec) across(d direction) length { return v.z.times(d.x) - v.x.times(d.z) }

// length is rounded down to a fine unit.
func (v vec) length() length {
	if v.x == 0 || v.z == 0 {
		return (v.x + v.z).abs()
	}
	return length(v.square().root())
}

// shorter compares exactly, without taking a root.
func (v vec) shorter(than length) bool {
	return v.span() < than && v.square().less(product(int64(than), int64(than)))
}

// square returns the exact square of the length.
func (v vec) square() wide {
	x, z := uint64(max(v.x, -v.x)), uint64(max(v.z, -v.z))
	xHi, xLo := bits.Mul64(x, x)
	zHi, zLo := bits.Mul64(z, z)
	lo, carry := bits.Add64(xLo, zLo, 0)
	return wide{xHi + zHi + carry, lo}
}

// direction returns the direction of v, or +x if v is zero. Each component is within about 2^-59.
func (v vec) direction() direction {
	if v.z == 0 {
		return direction{x: whole.flippedBy(v.x)}
	}
	if v.x == 0 {
		return direction{z: whole.flippedBy(v.z)}
	}
	// A short vector is scaled up first, or the rounding of its length would show.
	shift := max(ratioBits-bits.Len64(uint64(v.span())), 0)
	v = vec{v.x << shift, v.z << shift}
	size := v.length()
	return direction{v.x.shareOf(size), v.z.shareOf(size)}
}

// direction is a vector on the ground that is 1 long, but for rounding.
type direction struct{ x, z ratio }

func (d direction) neg() direction { return direction{-d.x, -d.z} }

// left returns d turned a quarter anticlockwise.
func (d direction) left() direction { return direction{-d.z, d.x} }

// times returns the offset that goes some distance in direction d.
func (d direction) times(distance length) vec { return vec{distance.times(d.x), distance.times(d.z)} }

// along returns the cosine of the angle from e to d.
func (d direction) along(e direction) ratio { return d.x.times(e.x) + d.z.times(e.z) }

// across returns the sine of that angle, which is positive if d points to the left of e.
func (d direction) across(e direction) ratio { return d.z.times(e.x) - d.x.times(e.z) }
