// Package keys turns walking keys into inputs. The window, scripts and the search share it, so that
// the keys of a walk or a finding replay exactly.
package keys

import "github.com/contactlens/contactlens/fixmath"

// Diagonal is 1/√2, each component of the input while two keys are held.
const Diagonal fixmath.Num = 724

// Direction returns the input for the keys along x and z, each of which is −1, 0 or 1.
func Direction(x, z fixmath.Num) fixmath.Vec {
	length := fixmath.One
	if x != 0 && z != 0 {
		length = Diagonal
	}
	return fixmath.Vec{X: x * length, Z: z * length}
}
