package physics

import "github.com/contactlens/contactlens/fixmath"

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
