package geom

import "math/bits"

func abs(a int64) int64 { return max(a, -a) }

// Root returns the square root of a, rounded down.
func Root(a int64) int64 {
	if a == 0 {
		return 0
	}
	guess := int64(1) << ((bits.Len64(uint64(a)) + 1) / 2) // never too small, so Newton's method only falls
	for {
		next := (guess + a/guess) / 2
		if next >= guess {
			return guess
		}
		guess = next
	}
}

// productLess reports whether a×b < c×d, in 128 bits.
func productLess(a, b, c, d uint64) bool {
	leftHigh, leftLow := bits.Mul64(a, b)
	rightHigh, rightLow := bits.Mul64(c, d)
	return leftHigh < rightHigh || leftHigh == rightHigh && leftLow < rightLow
}
