package physics

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
)

// Body is the moving cylinder, with all that a tick needs to know of it. It is a plain value: to
// roll back, keep a copy.
type Body struct {
	Position fixmath.Vec
	Radius   fixmath.Num
	Speed    fixmath.Num // units per second
	DT       fixmath.Num // seconds per tick
	Solver   Solver
}

// Predict returns where the body would be after one tick if nothing were in its way.
func (b Body) Predict(input fixmath.Vec) fixmath.Vec {
	return b.Position.Add(input.Mul(b.Speed).Mul(b.DT))
}

// Solver chooses the algorithm of a tick.
type Solver uint8

// The solvers.
const (
	// Classic is the algorithm of PEPhysx: move, detect overlaps, push back.
	Classic Solver = iota
	// Swept moves to the first touch and slides on from there.
	Swept
)

// String returns "classic" or "swept".
func (s Solver) String() string {
	if s == Swept {
		return "swept"
	}
	return "classic"
}

// MarshalText returns the solver's name.
func (s Solver) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a solver's name, in any letter case.
func (s *Solver) UnmarshalText(text []byte) error {
	for _, solver := range []Solver{Classic, Swept} {
		if strings.EqualFold(string(text), solver.String()) {
			*s = solver
			return nil
		}
	}
	return fmt.Errorf("unknown solver %.40q: use classic or swept", text)
}
