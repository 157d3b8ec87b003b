package replay

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Change is what happens to a body between two ticks, such as a blink or a buff. A nil field leaves
// that value as it is.
type Change struct {
	Start             *fixmath.Vec // the position jumped to
	Speed, Radius, DT *fixmath.Num
	Solver            *physics.Solver
}

// IsZero reports whether c sets nothing.
func (c Change) IsZero() bool { return c == Change{} }

// Apply returns b with the values that c sets.
func (c Change) Apply(b physics.Body) physics.Body {
	return physics.Body{
		Position: *cmp.Or(c.Start, &b.Position),
		Speed:    *cmp.Or(c.Speed, &b.Speed),
		Radius:   *cmp.Or(c.Radius, &b.Radius),
		DT:       *cmp.Or(c.DT, &b.DT),
		Solver:   *cmp.Or(c.Solver, &b.Solver),
	}
}

// then returns the one change that does c and then next.
func (c Change) then(next Change) Change {
	return Change{
		Start:  cmp.Or(next.Start, c.Start),
		Speed:  cmp.Or(next.Speed, c.Speed),
		Radius: cmp.Or(next.Radius, c.Radius),
		DT:     cmp.Or(next.DT, c.DT),
		Solver: cmp.Or(next.Solver, c.Solver),
	}
}

// check refuses the values that no body may have. Whether speed and dt suit each other is known
// only when the change is played.
func (c Change) check() error {
	switch {
	case c.Start != nil && !limits.Within(*c.Start, limits.Roam):
		return text.Msg("position {1} is past the limit of ±{2}", *c.Start, limits.Roam)
	case c.DT != nil && *c.DT <= 0:
		return text.Msg("dt {1} is not positive once rounded to 1/1024", *c.DT)
	case c.Radius != nil && *c.Radius <= 0:
		return text.Msg("radius {1} is not positive once rounded to 1/1024", *c.Radius)
	case c.Radius != nil && *c.Radius > limits.Radius:
		return text.Msg("radius {1} is over the limit of {2} for a body", *c.Radius, limits.Radius)
	}
	return nil
}

// checkInput refuses a direction that is too long. It allows less than one raw unit over the limit,
// which is what rounding the components of a direction of exactly that length can add.
func checkInput(v fixmath.Vec, limit fixmath.Num) error {
	tooLong := limit + 1
	if !limits.Within(v, limit) || v.X*v.X+v.Y*v.Y+v.Z*v.Z >= tooLong*tooLong {
		return text.Msg("the direction {1} is longer than the limit of {2}", v, limit)
	}
	return nil
}
