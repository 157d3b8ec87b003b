package desync

import (
	"fmt"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// compareLevels describes the first difference that the solver can see between the levels in two
// headers, or returns "". Names do not count. Both sides are at their first tick.
func compareLevels(a, b *side) string {
	x, y := a.Reader.Level(), b.Reader.Level()
	if x == nil || y == nil {
		return ""
	}
	for i := range min(len(x.Colliders), len(y.Colliders)) {
		if what, p, q := compareColliders(&x.Colliders[i].Collider, &y.Colliders[i].Collider); what != "" {
			return fmt.Sprintf("%s has %s %s in %s, and %s in %s", nameCollider(x, i), what, p, a.Path, q, b.Path)
		}
	}
	if len(x.Colliders) > len(y.Colliders) {
		return fmt.Sprintf("%s is only in %s", nameCollider(x, len(y.Colliders)), a.Path)
	}
	if len(y.Colliders) > len(x.Colliders) {
		return fmt.Sprintf("%s is only in %s", nameCollider(y, len(x.Colliders)), b.Path)
	}
	// A difference between the headers' players counts unless the first tick sets it right.
	players := known{
		x.Player.Position != y.Player.Position, x.Player.Speed != y.Player.Speed, x.Player.Radius != y.Player.Radius,
		x.Player.DT != y.Player.DT, x.Player.Solver != y.Player.Solver,
	}
	p, q := &side{body: a.tick.Change.Apply(x.Player), known: players}, &side{body: b.tick.Change.Apply(y.Player), known: players}
	if differences := compareBodies(p, q); differences != nil && a.first == b.first {
		d := differences[0]
		return fmt.Sprintf("the player has %s %s in %s, and %s in %s", d.Field, d.A, a.Path, d.B, b.Path)
	}
	return ""
}

func nameCollider(level *levels.Level, index int) string {
	return fmt.Sprintf("collider %d (%s)", index, explain.Collider(level, index))
}

// compareColliders returns the first property that differs, with both values, raw.
func compareColliders(a, b *physics.Collider) (what, x, y string) {
	switch {
	case a.Shape != b.Shape:
		return "type", a.Shape.String(), b.Shape.String()
	case a.Center != b.Center:
		return "center", Raw(a.Center), Raw(b.Center)
	case a.Radius != b.Radius:
		return "radius", raw(a.Radius), raw(b.Radius)
	case a.HalfX != b.HalfX || a.HalfZ != b.HalfZ:
		return "half size", fmt.Sprintf("[%d,%d]", a.HalfX, a.HalfZ), fmt.Sprintf("[%d,%d]", b.HalfX, b.HalfZ)
	case a.Right != b.Right:
		return "right axis", Raw(a.Right), Raw(b.Right)
	case a.Forward != b.Forward:
		return "forward axis", Raw(a.Forward), Raw(b.Forward)
	}
	return "", "", ""
}
