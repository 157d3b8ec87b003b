package replay

import "github.com/contactlens/contactlens/fixmath"

// Most of a log is small integers and vectors with no spaces. These two read just that, and return where it ends.
// For anything else, valid or not, they return an end of 0 and leave it to the scanner.

// smallInteger reads at most nine digits, which fit 32 bits.
func smallInteger(line []byte, at int) (n int64, end int) {
	negative := at < len(line) && line[at] == '-'
	if negative {
		at++
	}
	for end = at; end < len(line) && line[end]-'0' <= 9; end++ {
		n = n*10 + int64(line[end]-'0')
	}
	if digits := end - at; digits == 0 || digits > 9 || digits > 1 && line[at] == '0' || end == len(line) || inNumber(line[end]) {
		return 0, 0
	}
	if negative {
		n = -n
	}
	return n, end
}

func tidyVec(line []byte, at int) (v fixmath.Vec, end int) {
	if at >= len(line) || line[at] != '[' {
		return v, 0
	}
	var parts [3]int64
	for i := range parts {
		parts[i], at = smallInteger(line, at+1)
		if at == 0 || line[at] != ",,]"[i] {
			return v, 0
		}
	}
	return fixmath.Vec{X: fixmath.Num(parts[0]), Y: fixmath.Num(parts[1]), Z: fixmath.Num(parts[2])}, at + 1
}
