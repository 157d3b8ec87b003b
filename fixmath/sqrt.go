package fixmath

// Sqrt returns PEMath's square root: at most eight rounds of Newton's method, starting from a
// itself. That is too few past a = 2,000 or so, where the result is too large. It panics if a is
// negative.
func (a Num) Sqrt() Num {
	if uint64(a) < uint64(len(roots)) {
		return Num(roots[a])
	}
	return newtonRoot(a)
}

// roots holds Sqrt for squares up to 16, which covers the distances of nearly all contacts. Each
// round of Newton's method costs a division, and a tick takes several roots.
var roots = func() (table [16 * One]uint16) {
	for a := range table {
		table[a] = uint16(newtonRoot(Num(a)))
	}
	return table
}()

func newtonRoot(a Num) Num {
	if a < 0 {
		panic("fixmath: square root of a negative number")
	}
	if a == 0 {
		return 0
	}
	guess := a
	for range 8 {
		next := (guess + a.Div(guess)) >> 1
		if next == guess {
			break
		}
		guess = next
	}
	return guess
}
