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
		return Headline{text.Breach, breachReason(level, before, r, i).With(text.Verbatim(t.collider(i))), true}
	}
	stopped := r.Dir.IsZero() || r.Stalled
	first, second, twice := pushedTwice(r)
	switch inside := zeroNormal(r); {
	case r.Throws:
		return Headline{text.Throws, text.LeadThrows.With(), true}
	case inside >= 0:
		return Headline{text.InWall, text.LeadInside.With(contact(inside)), true}
	case r.Freed:
		return Headline{Badge: text.Freed, Sentence: text.LeadFreed.With()}
	case r.Bounded:
		return Headline{Badge: text.Bounded, Sentence: text.LeadBounded.With()}
	case r.Outcome == physics.Idle:
		return Headline{Badge: text.Idle, Sentence: text.LeadIdle.With()}
	case len(r.Contacts) == 0 && r.Predicted == r.Start:
		return Headline{Badge: text.Free, Sentence: text.LeadRooted.With()}
	case len(r.Contacts) == 0:
		return Headline{Badge: text.Free, Sentence: text.LeadFree.With()}
	case stopped:
		return Headline{Badge: text.Blocked, Sentence: t.stoppedBy()}
	case twice && before.Solver == physics.Classic:
		return Headline{Badge: text.Slide, Sentence: text.LeadBounced.With(contact(first), contact(second))}
	}
	return Headline{Badge: text.Slide, Sentence: text.LeadSlides.With(contact(max(r.Corrector, 0)))}
}

// breachReason says why the centre got into a collider.
func breachReason(level *levels.Level, before physics.Body, r *physics.Report, entered int) text.Phrase {
	shape := geom.ShapeOf(&level.Colliders[entered].Collider)
	const rounding = fixmath.One / 64
	switch {
	case !shape.Enters(r.Start, r.Predicted):
		return text.LeadPushedIn
	case shape.Distance(r.Start) < before.Radius-rounding:
		return text.LeadTooClose
	}
	return text.LeadTooFast
}

func (t teller) stoppedBy() *text.Message {
	names := text.Verbatim(t.names())
	const flat = fixmath.RightAngle / 6
	switch {
	case len(t.Contacts) == 1:
		return text.LeadAgainst.With(names)
	case t.Cone.Center.Length() == 0:
		return text.LeadSqueezed.With(names)
	case t.Cone.HalfAngle < flat:
		return text.LeadSeam.With(names)
	}
	return text.LeadCorner.With(names)
}
