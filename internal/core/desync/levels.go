package desync

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// compareLevels describes the first difference that the solver can see between the levels in two
// headers, or returns nil. Names do not count. Both sides are at their first tick.
func compareLevels(a, b *side) *text.Message {
	x, y := a.Reader.Level(), b.Reader.Level()
	if x == nil || y == nil {
		return nil
	}
	for i := range min(len(x.Colliders), len(y.Colliders)) {
		if what, p, q := compareColliders(&x.Colliders[i].Collider, &y.Colliders[i].Collider); what != nil {
			return text.DesyncValues.With(nameCollider(x, i), what, text.Verbatim(p), a.name(), text.Verbatim(q), b.name())
		}
	}
	if len(x.Colliders) > len(y.Colliders) {
		return text.DesyncOnlyIn.With(nameCollider(x, len(y.Colliders)), a.name())
	}
	if len(y.Colliders) > len(x.Colliders) {
		return text.DesyncOnlyIn.With(nameCollider(y, len(x.Colliders)), b.name())
	}
	// A difference between the headers' players counts unless the first tick sets it right.
	players := known{
		x.Player.Position != y.Player.Position, x.Player.Speed != y.Player.Speed, x.Player.Radius != y.Player.Radius,
		x.Player.DT != y.Player.DT, x.Player.Solver != y.Player.Solver,
	}
	p, q := &side{body: a.tick.Change.Apply(x.Player), known: players}, &side{body: b.tick.Change.Apply(y.Player), known: players}
	if differences := compareBodies(p, q); differences != nil && a.first == b.first {
		d := differences[0]
		return text.DesyncPlayer.With(text.Verbatim(d.Field), text.Verbatim(d.A), a.name(), text.Verbatim(d.B), b.name())
	}
	return nil
}

func nameCollider(level *levels.Level, index int) text.Arg {
	return text.DesyncCollider.With(text.Int(index), colliderName{level, index})
}

type colliderName struct {
	level *levels.Level
	index int
}

func (c colliderName) In(l text.Lang) string { return explain.ColliderIn(l, c.level, c.index) }

// compareColliders returns the first property that differs, with both values, raw.
func compareColliders(a, b *physics.Collider) (what text.Arg, x, y string) {
	switch {
	case a.Shape != b.Shape:
		return text.DesyncType, a.Shape.String(), b.Shape.String()
	case a.Center != b.Center:
		return text.DesyncCenter, Raw(a.Center), Raw(b.Center)
	case a.Radius != b.Radius:
		return text.DesyncRadius, raw(a.Radius), raw(b.Radius)
	case a.HalfX != b.HalfX || a.HalfZ != b.HalfZ:
		return text.DesyncHalfSize, fmt.Sprintf("[%d,%d]", a.HalfX, a.HalfZ), fmt.Sprintf("[%d,%d]", b.HalfX, b.HalfZ)
	case a.Right != b.Right:
		return text.DesyncRight, Raw(a.Right), Raw(b.Right)
	case a.Forward != b.Forward:
		return text.DesyncForward, Raw(a.Forward), Raw(b.Forward)
	}
	return nil, "", ""
}
