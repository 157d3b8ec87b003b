// Package fixmath is the fixed-point arithmetic of PEMath, bit for bit, flaws included.
//
// A [Num] counts 1/1024ths. Add, subtract and compare numbers with Go's own operators; multiply and
// divide them with [Num.Mul] and [Num.Div], which truncate toward zero. No result depends on a
// float, so every processor gives the same ones.
//
// The flaws that matter in a game: a vector shorter than about 0.03 has length 0, short vectors
// normalize too long (0.05 gives 1.13), and lengths past 45 come out too large (200 measures 233.5).
package fixmath

import (
	"github.com/contactlens/contactlens/internal/base/decimal"
)

// Num is a fixed-point number, PEInt in C#. Its integer value, called raw, counts 1/1024ths:
// Num(512) is one half, and 3*One is three.
type Num int64

// One is the number 1.
const One Num = 1 << fractionBits

const fractionBits = 10

// Parse returns the number nearest to a decimal such as "-1.5", "+.5", "045" or "1e2", ties to even.
// The text never passes through a float. Magnitudes of 10^15 and more are refused.
func Parse(text string) (Num, error) {
	raw, err := decimal.Parse(text, fractionBits)
	if err != nil {
		return 0, &decimal.Error{Text: text, Reason: err}
	}
	return Num(raw), nil
}

// String returns the shortest decimal that [Parse] reads back as a.
func (a Num) String() string { return decimal.Format(int64(a), fractionBits) }

// Float64 converts a for display. Nothing that affects a position may use it.
func (a Num) Float64() float64 { return float64(a) / float64(One) }

// Mul returns a × b, truncated toward zero. The product of the raw values must fit an int64.
func (a Num) Mul(b Num) Num { return a * b / One }

// Div returns a ÷ b, truncated toward zero. It panics if b is zero.
func (a Num) Div(b Num) Num { return a * One / b }

// Abs returns the magnitude of a.
func (a Num) Abs() Num { return max(a, -a) }
