package explain

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Headline is the worst thing that happened on a tick, in a player's words.
type Headline struct {
	Badge    text.Phrase
	Sentence *text.Message
	Severe   bool // the game is broken here
}

// HeadlineOf returns the headline of a tick, which began with before.
func HeadlineOf(lang text.Lang, level *levels.Level, world *physics.World, before physics.Body, r *physics.Report) Headline {
	t := teller{lang, level, r}
	contact := func(i int) text.Arg { return text.Verbatim(t.name(i)) }
	if i, entered := enteredCollider(level, world, r); entered {
		return Headline{"Breach", text.Msg(breachReason(level, before, r, i), t.collider(i)), true}
	}
	stopped := r.Dir.IsZero() || r.Stalled
	first, second, twice := pushedTwice(r)
	switch inside := zeroNormal(r); {
	case r.Throws:
		return Headline{"C# throws", text.Msg("The game would crash here."), true}
	case inside >= 0:
		return Headline{"In a wall", text.Msg("You are in {1}, or too close for it to push you out.", contact(inside)), true}
	case r.Freed:
		return Headline{Badge: "freed", Sentence: text.Msg("You started inside a collider, and were lifted out.")}
	case r.Bounded:
		return Headline{Badge: "Bounded", Sentence: text.Msg("You stopped short: too many colliders meet here.")}
	case r.Outcome == physics.Idle:
		return Headline{Badge: "idle", Sentence: text.Msg("You are standing still.")}
	case len(r.Contacts) == 0 && r.Predicted == r.Start:
		return Headline{Badge: "free", Sentence: text.Msg("Nothing is in your way, but your speed is too low to move you.")}
	case len(r.Contacts) == 0:
		return Headline{Badge: "free", Sentence: text.Msg("You are walking freely.")}
	case stopped:
		return Headline{Badge: "blocked", Sentence: t.stoppedBy()}
	case twice && before.Solver == physics.Classic:
		return Headline{Badge: "slide", Sentence: text.Msg("You bounce off the seam of {1} and {2}.", contact(first), contact(second))}
	}
	return Headline{Badge: "slide", Sentence: text.Msg("You are sliding along {1}.", contact(max(r.Corrector, 0)))}
}

// breachReason says why the centre got into a collider.
func breachReason(level *levels.Level, before physics.Body, r *physics.Report, entered int) text.Phrase {
	shape := geom.ShapeOf(&level.Colliders[entered].Collider)
	const rounding = fixmath.One / 64
	switch {
	case !shape.Enters(r.Start, r.Predicted):
		return "You went into {1}: another collider pushed you there."
	case shape.Distance(r.Start) < before.Radius-rounding:
		return "You went into {1}: you were already too deep in it to be pushed back."
	}
	return "You went into {1}: one step was long enough to take your centre in."
}

func (t teller) stoppedBy() *text.Message {
	names := text.Verbatim(t.names())
	const flat = fixmath.RightAngle / 6
	switch {
	case len(t.Contacts) == 1:
		return text.Msg("You are pushing against {1}.", names)
	case t.Cone.Center.Length() == 0:
		return text.Msg("You are stuck between {1}.", names)
	case t.Cone.HalfAngle < flat:
		return text.Msg("You are held at the seam of {1}.", names)
	}
	return text.Msg("You are pushing into a corner, between {1}.", names)
}
