package physics

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// The swept solver counts from the place where the move began, so that a shifted level gives the same
// numbers. Every product and quotient rounds toward zero, so that a mirrored level gives mirrored ones.

// length is a distance or a coordinate in fine units: a fixmath.Num with 24 more fraction bits, so
// 2^-34 of a level's unit. Within the limits of a level it takes at most 55 bits.
type length int64

// ratio is a number without a unit, such as a sine or a share of a speed. It has 60 fraction bits, and
// lies between -2 and 2.
type ratio int64

const (
	fineBits  = 24
	ratioBits = 60

	gridStep length = 1 << fineBits  // between the points that positions lie on: 1/1024 of a level's unit
	whole    ratio  = 1 << ratioBits // the ratio 1
)

// lengthOf is exact.
func lengthOf(a fixmath.Num) length { return length(a) << fineBits }

// truncated drops what a fixmath.Num cannot hold.
func (a length) truncated() fixmath.Num { return fixmath.Num(a / gridStep) }

func (a length) abs() length { return max(a, -a) }

// flippedBy returns a, negated if sign is negative.
func (a length) flippedBy(sign length) length { return (a ^ sign>>63) - sign>>63 }

// times returns a × b, short by less than one fine unit.
func (a length) times(b ratio) length { return length(scale(int64(a), int64(b))) }

// over returns a ÷ b, short by less than one fine unit. The result must fit.
func (a length) over(b ratio) length { return length(mulDiv(int64(a), int64(whole), int64(b))) }

// shareOf returns a ÷ b, which must lie between -2 and 2.
func (a length) shareOf(b length) ratio { return ratio(mulDiv(int64(a), int64(whole), int64(b))) }

func (a ratio) abs() ratio { return max(a, -a) }

// flippedBy returns a, negated if sign is negative.
func (a ratio) flippedBy(sign length) ratio { return (a ^ ratio(sign>>63)) - ratio(sign>>63) }

// times returns a × b, short by less than 2^-60.
func (a ratio) times(b ratio) ratio { return ratio(scale(int64(a), int64(b))) }

// halfChord returns half the chord that lies some distance from the centre of a circle, rounded down
// to a fine unit. The distance must not exceed the radius.
func halfChord(radius, distance length) length {
	return length(product(int64(radius-distance), int64(radius+distance)).root())
}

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

// wide is an unsigned integer of 128 bits, which holds the product of two lengths. Its arithmetic is
// exact until the one rounding that each function states.
type wide struct{ hi, lo uint64 }

func abs(a int64) int64 { return max(a, -a) }

// signed returns a, negated if sign is negative.
func signed(a, sign int64) int64 { return (a ^ sign>>63) - sign>>63 }

// product returns the magnitude of a × b.
func product(a, b int64) wide {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	return wide{hi, lo}
}

func (a wide) less(b wide) bool { return a.hi < b.hi || a.hi == b.hi && a.lo < b.lo }

// scale returns a × share ÷ 2^60, rounded toward zero. The share is less than 2^61 in magnitude.
func scale(a, share int64) int64 {
	// The two shifts add up to 4 bits, which leaves the quotient in the high word.
	hi, _ := bits.Mul64(uint64(max(a, -a))<<1, uint64(max(share, -share))<<(63-ratioBits))
	sign := (a ^ share) >> 63
	return (int64(hi) ^ sign) - sign
}

// mulDiv returns a × b ÷ c, rounded toward zero. The result must fit.
func mulDiv(a, b, c int64) int64 {
	p := product(a, b)
	quotient, _ := bits.Div64(p.hi, p.lo, uint64(abs(c)))
	return signed(int64(quotient), a^b^c)
}

// root returns the square root, rounded down, of a number below 2^124.
func (a wide) root() int64 {
	size := bits.Len64(a.lo)
	if a.hi != 0 {
		size = 64 + bits.Len64(a.hi)
	}
	// Newton's method falls toward the root from any guess above it, and never passes it.
	shift := uint(max(size-seedBits+1, 0)) &^ 1
	top := a.lo>>shift | a.hi<<(64-shift) | a.hi>>(shift-64)
	guess := uint64(seeds[top%uint64(len(seeds))])<<50>>(58-shift/2) + 1
	for a.less(product(int64(guess), int64(guess))) {
		quotient, _ := bits.Div64(a.hi, a.lo, guess)
		guess = (guess + quotient) / 2
	}
	return int64(guess)
}

const seedBits = 10

// seeds[i] is 256 × √(i + 1), rounded up. Starting from it halves the divisions in a root.
var seeds = func() (table [1 << seedBits]uint16) {
	root := 0
	for i := range table {
		for root*root < (i+1)<<16 {
			root++
		}
		table[i] = uint16(root)
	}
	return table
}()
