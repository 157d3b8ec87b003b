// Package decimal converts between decimal text and binary fixed point, exactly and without floats.
//
// A value counts units of 2^-bits. Lengths use 10 bits; a box's full size uses 9, which makes the
// count its half size.
package decimal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The reasons for which Parse refuses a text.
var (
	ErrSyntax = errors.New("not a number")
	ErrRange  = errors.New("too large")
)

// Error is a text that Parse refused, with its reason.
type Error struct {
	Text   string
	Reason error
}

func (e *Error) Error() string { return fmt.Sprintf("%.40q is %v", e.Text, e.Reason) }
func (e *Error) Unwrap() error { return e.Reason }

const (
	// maxWholeDigits keeps a value with 10 fraction bits inside an int64.
	maxWholeDigits = 15
	// places is enough to hold any tie exactly: a tie at 10 bits has 11 decimal places.
	places = 12
	unit   = 1_000_000_000_000 // 10^places
)

// Parse returns the count of 2^-bits nearest to text, ties to even. The text is an optional sign,
// digits with an optional point, and an optional exponent. Bits is at most 10.
func Parse(text string, bits uint) (int64, error) {
	text, negative := cutSign(text)
	whole, rest := cutDigits(text)
	var fraction string
	if strings.HasPrefix(rest, ".") {
		fraction, rest = cutDigits(rest[1:])
	}
	exponent, ok := parseExponent(rest)
	if !ok || len(whole)+len(fraction) == 0 {
		return 0, ErrSyntax
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return 0, nil
	}
	point := len(digits) - len(fraction) + exponent // how many digits stand before the point
	if point > maxWholeDigits {
		return 0, ErrRange
	}
	scaled := span(digits, point, point+places) << bits
	count := span(digits, 0, point)<<bits + scaled/unit
	beyond := strings.Trim(digits[min(max(point+places, 0), len(digits)):], "0") != ""
	if left := scaled % unit; left > unit/2 || left == unit/2 && (beyond || count%2 == 1) {
		count++
	}
	if negative {
		count = -count
	}
	return count, nil
}

// Format returns the shortest decimal that Parse reads as count, and of those the nearest.
func Format(count int64, bits uint) string {
	sign, size := "", uint64(count)
	if count < 0 {
		sign, size = "-", -size
	}
	whole, fraction := sign+strconv.FormatUint(size>>bits, 10), size&(1<<bits-1)
	if fraction == 0 {
		return whole
	}
	// Four places are finer than 2^-10, so the loop ends, and no shorter decimal is ever a tie.
	for scale := uint64(10); ; scale *= 10 {
		digits := (fraction*scale + 1<<(bits-1)) >> bits
		if (digits<<bits+scale/2)/scale == fraction {
			return whole + "." + strconv.FormatUint(scale+digits, 10)[1:]
		}
	}
}

func cutSign(text string) (rest string, negative bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func cutDigits(text string) (digits, rest string) {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return text[:n], text[n:]
}

// parseExponent reads "", or "e" and an integer. It saturates far beyond any length of text.
func parseExponent(text string) (exponent int, ok bool) {
	if text == "" {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	text, negative := cutSign(text[1:])
	digits, rest := cutDigits(text)
	for _, digit := range []byte(digits) {
		exponent = min(exponent*10+int(digit-'0'), 100_000_000)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, digits != "" && rest == ""
}

// span reads digits[from:to] as an integer, with zeros outside the string.
func span(digits string, from, to int) (value int64) {
	for i := from; i < to; i++ {
		value *= 10
		if 0 <= i && i < len(digits) {
			value += int64(digits[i] - '0')
		}
	}
	return value
}
