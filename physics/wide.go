package physics

import "math/bits"

// The arithmetic under the types of numbers.go. It is exact until the one rounding that each function states.

// wide is an unsigned integer of 128 bits, which holds the product of two lengths.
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
