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

// Report is all that one tick saw and decided. The zero value is ready for use. Each tick reuses its
// slices, so a report that is used again costs no allocation; copy what must outlive the next tick.
type Report struct {
	Input     fixmath.Vec // the direction asked for
	Start     fixmath.Vec // the position before the tick
	Predicted fixmath.Vec // where the input would lead with nothing in the way
	Position  fixmath.Vec // the position after the tick

	// Dir is the corrected direction, which a game shows as the facing. It never moves the body.
	Dir fixmath.Vec
	// Adjust leads from Predicted to Position, unless the classic solver undid the move.
	Adjust  fixmath.Vec
	Outcome Outcome

	// Contacts are in the order of their colliders. On a [Stage], those with units follow.
	Contacts []Contact
	// Cone is zero with fewer than two contacts.
	Cone Cone
	// Corrector is the index in Contacts of the normal that Dir was corrected against, or -1.
	Corrector int
	// Via holds the points at which the swept solver's path bent, between Start and Position. When
	// Freed is set, the first is the place that the body was lifted to.
	Via []fixmath.Vec

	Stalled bool // there was input, and the body moved less than a tenth of what was asked
	Throws  bool // the C# library would throw a null reference on this tick
	Freed   bool // the swept solver first lifted the body out of a collider
	Bounded bool // the swept solver reached its bound on work and stopped short
}

// Contact is one collider that the body touches, as CollisionInfo is in C#.
type Contact struct {
	// Collider is the index of the collider in its list.
	Collider int
	// Normal points from the collider to the body. The classic solver gives zero when the body's
	// centre is inside a box, or within about 0.03 of it.
	Normal fixmath.Vec
	// BorderAdjust is Normal × Depth: the push that should free the body from this collider. The swept
	// solver pushes nothing, and leaves it zero.
	BorderAdjust fixmath.Vec
	// Depth is the overlap as the solver measures it.
	Depth fixmath.Num
	// Point is the place on the collider that is nearest to the body.
	Point fixmath.Vec
}

// Cone is the spread of several normals. The classic solver blocks the body when Angle does not
// exceed HalfAngle.
type Cone struct {
	Center    fixmath.Vec   // the mean of the normals, not normalized
	HalfAngle fixmath.Angle // the largest angle between Center and a normal
	Angle     fixmath.Angle // the angle between Center and the reversed input
}

// Outcome is what became of a tick's move.
type Outcome uint8

// The outcomes.
const (
	Idle    Outcome = iota // there was no input
	Free                   // nothing was touched
	Slide                  // the move was made and corrected
	Blocked                // the move was refused, or the swept solver could make none of it
)

// String returns the outcome's name in a replay.
func (o Outcome) String() string {
	switch o {
	case Free:
		return "free"
	case Slide:
		return "slide"
	case Blocked:
		return "blocked"
	}
	return "idle"
}

// begin clears r for a new tick, and keeps its storage.
func (r *Report) begin(input, start, predicted fixmath.Vec) {
	r.Input, r.Start, r.Predicted, r.Position = input, start, predicted, start
	r.Dir, r.Adjust, r.Outcome = fixmath.Vec{}, fixmath.Vec{}, Idle
	r.Contacts, r.Cone, r.Corrector, r.Via = r.Contacts[:0], Cone{}, -1, r.Via[:0]
	r.Stalled, r.Throws, r.Freed, r.Bounded = false, false, false, false
}

// stalled compares exact squares, since Length is 0 for short vectors.
func stalled(moved, asked fixmath.Vec) bool {
	const far = 128 * fixmath.One // more than a tenth of any move asked for, and small enough to square
	if max(moved.X.Abs(), moved.Y.Abs(), moved.Z.Abs()) > far {
		return false
	}
	square := func(v fixmath.Vec) fixmath.Num { return v.X*v.X + v.Y*v.Y + v.Z*v.Z }
	return 100*square(moved) < square(asked)
}
