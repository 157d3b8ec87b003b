package desync

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// LevelDifference is the first difference that the solver can see between the levels in two headers.
// Names do not count.
type LevelDifference struct {
	*text.Message
	Subject        // the collider, unless it is the player that differs
	A, B    string // as JSON: the collider or null, or the player's value in an object
}

// compareColliders returns nil if the headers have the same colliders, or one has no level.
func compareColliders(a, b *input) *LevelDifference {
	x, y := a.Reader.Level(), b.Reader.Level()
	if x == nil || y == nil {
		return nil
	}
	found := func(index int, message *text.Message) *LevelDifference {
		return &LevelDifference{message, Subject{IsCollider: true, Collider: index}, colliderJSON(x, index), colliderJSON(y, index)}
	}
	shared := min(len(x.Colliders), len(y.Colliders))
	for i := range shared {
		if what, p, q := compareShapes(&x.Colliders[i].Collider, &y.Colliders[i].Collider); what != nil {
			return found(i, text.Msg("{1} has {2} {3} in {4}, and {5} in {6}", nameCollider(x, i), what, p, a.name(), q, b.name()))
		}
	}
	switch {
	case len(x.Colliders) > shared:
		return found(shared, text.Msg("{1} is only in {2}", nameCollider(x, shared), a.name()))
	case len(y.Colliders) > shared:
		return found(shared, text.Msg("{1} is only in {2}", nameCollider(y, shared), b.name()))
	}
	return nil
}

// comparePlayers returns a difference between the players of two walks, which are at their first ticks,
// unless those ticks set it right.
func comparePlayers(a, b *side) *LevelDifference {
	x, y := a.Reader.Level(), b.Reader.Level()
	if x == nil || y == nil || a.first != b.first {
		return nil
	}
	differ := known{
		x.Player.Position != y.Player.Position, x.Player.Speed != y.Player.Speed, x.Player.Radius != y.Player.Radius,
		x.Player.DT != y.Player.DT, x.Player.Solver != y.Player.Solver,
	}
	differences := compareBodies(&body{a.tick.Change.Apply(x.Player), differ}, &body{b.tick.Change.Apply(y.Player), differ})
	if differences == nil {
		return nil
	}
	d, values := differences[0], diverge(differences[0], &a.tick, &b.tick)
	return &LevelDifference{
		Message: text.Msg("the player has {1} {2} in {3}, and {4} in {5}", d.Field, d.A, a.name(), d.B, b.name()),
		A:       object{}.with(true, d.Field, values.A).String(), B: object{}.with(true, d.Field, values.B).String(),
	}
}

func colliderJSON(level *levels.Level, index int) string {
	if index >= len(level.Colliders) {
		return null
	}
	c := &level.Colliders[index].Collider
	return object{}.with(true, c.Shape.String(), shapeJSON(c)).String()
}

func nameCollider(level *levels.Level, index int) text.Arg {
	return text.Msg("collider {1} ({2})", index, colliderName{level, index})
}

type colliderName struct {
	level *levels.Level
	index int
}

func (c colliderName) In(l text.Lang) string { return explain.Collider(l, c.level, c.index) }

// compareShapes returns the first property that differs, with both values, raw.
func compareShapes(a, b *physics.Collider) (what text.Arg, x, y string) {
	switch {
	case a.Shape != b.Shape:
		return text.Phrase("type"), a.Shape.String(), b.Shape.String()
	case a.Center != b.Center:
		return text.Phrase("center"), Raw(a.Center), Raw(b.Center)
	case a.Radius != b.Radius:
		return text.Phrase("radius"), raw(a.Radius), raw(b.Radius)
	case a.HalfX != b.HalfX || a.HalfZ != b.HalfZ:
		return text.Phrase("half size"), halfJSON(a), halfJSON(b)
	case !sameAxis(a.Right, b.Right):
		return text.Phrase("right axis"), Raw(a.Right), Raw(b.Right)
	case !sameAxis(a.Forward, b.Forward):
		return text.Phrase("forward axis"), Raw(a.Forward), Raw(b.Forward)
	}
	return nil, "", ""
}

// sameAxis leaves the sign aside. A box reaches as far each way, and both solvers round toward zero.
func sameAxis(a, b fixmath.Vec) bool { return a == b || a == b.Neg() }
