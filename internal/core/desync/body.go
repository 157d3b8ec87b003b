package desync

import (
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// body is what a recording has told so far about a body.
type body struct {
	physics.Body
	known known
}

// known says which of a body's values a recording has told.
type known struct{ position, speed, radius, dt, solver bool }

var allKnown = known{true, true, true, true, true}

func (b *body) apply(c *replay.Change) {
	if c.IsZero() {
		return
	}
	k := b.known
	b.Body = c.Apply(b.Body)
	b.known = known{k.position || c.Start != nil, k.speed || c.Speed != nil, k.radius || c.Radius != nil, k.dt || c.DT != nil, k.solver || c.Solver != nil}
}

// compareBodies returns the known differences between two bodies. So a change that only one side records
// is a difference if the other side's value is known.
func compareBodies(a, b *body) (differences []replay.Difference) {
	if a.Body == b.Body {
		return nil
	}
	add := func(field, x, y string) {
		differences = append(differences, replay.Difference{Field: field, A: x, B: y})
	}
	if a.known.position && b.known.position && a.Position != b.Position {
		add("start", Raw(a.Position), Raw(b.Position))
	}
	if a.known.speed && b.known.speed && a.Speed != b.Speed {
		add("speed", raw(a.Speed), raw(b.Speed))
	}
	if a.known.radius && b.known.radius && a.Radius != b.Radius {
		add("radius", raw(a.Radius), raw(b.Radius))
	}
	if a.known.dt && b.known.dt && a.DT != b.DT {
		add("dt", raw(a.DT), raw(b.DT))
	}
	if a.known.solver && b.known.solver && a.Solver != b.Solver {
		add("solver", a.Solver.String(), b.Solver.String())
	}
	return differences
}
