package explain

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Note calls out something on a tick that a designer would not want.
type Note struct {
	Title, Text string
	Severe      bool
}

// Notes returns what is wrong with a tick, the worst first. The tick began with before.
func Notes(lang text.Lang, level *levels.Level, world *physics.World, before physics.Body, r *physics.Report) (notes []Note) {
	t := tickWords{lang, level, r}
	add := func(severe bool, title, body text.Phrase, args ...any) {
		notes = append(notes, Note{lang.Say(title), lang.Say(body, args...), severe})
	}
	if i, ok := enteredCollider(level, world, r); ok {
		add(true, "Breach", "The body's centre enters or crosses {1}. The solver tests only the predicted position: not the way there, nor where the pushes put the body.", t.collider(i))
	}
	if r.Throws {
		add(true, "C# throws", "Every normal is at angle 0 to the input, so the C# library throws a null reference here. The walk goes on with the first normal.")
	}
	if i := zeroNormal(r); i >= 0 {
		add(true, "Zero normal", "{1} gives no normal and no push. That happens once the predicted centre is inside a box or within about 0.03 of it, or at the very middle of a cylinder.", t.name(i))
	}
	if r.Bounded {
		add(false, "Bounded", "The swept solver reached its bound on work, and stopped short in safety.")
	}
	if r.Stalled {
		add(false, "Stalled", "The body moved {1} of the {2} that was asked.", distance(r.Start, r.Position), distance(r.Start, r.Predicted))
	}
	if i, j, ok := pushedTwice(r); ok && r.Outcome == physics.Slide && before.Solver == physics.Classic {
		add(false, "Pushed twice", "{1} and {2} push the same way, and both borderAdjusts are added: the body goes too far out.", t.name(i), t.name(j))
	}
	return notes
}

// enteredCollider returns a collider that the body's centre entered or crossed on this tick.
func enteredCollider(level *levels.Level, world *physics.World, r *physics.Report) (int, bool) {
	collider := trouble.Breached(level, world, r)
	return collider, collider >= 0
}

func zeroNormal(r *physics.Report) int {
	return slices.IndexFunc(r.Contacts, func(c physics.Contact) bool { return c.Normal.IsZero() })
}

// pushedTwice finds two contacts, among the first few, that push much the same way.
func pushedTwice(r *physics.Report) (first, second int, found bool) {
	const alike, few = fixmath.RightAngle / 6, 16
	for j, b := range r.Contacts[:min(len(r.Contacts), few)] {
		for i, a := range r.Contacts[:j] {
			if !a.BorderAdjust.IsZero() && !b.BorderAdjust.IsZero() && a.Normal.Angle(b.Normal) < alike {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}
