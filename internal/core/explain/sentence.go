// Package explain puts ticks, hit tests, findings, verdicts and mends into plain words, for the
// window, the report and the commands alike.
package explain

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Tick returns one sentence on why the body moved as it did. The tick began with before.
func Tick(lang text.Lang, level *levels.Level, before physics.Body, r *physics.Report) string {
	t := teller{lang, level, r}
	switch {
	case r.Freed:
		return lang.Say(text.WhyFreed, distance(r.Start, r.Via[0]))
	case r.Bounded:
		return lang.Say(text.WhyBounded)
	case r.Outcome == physics.Idle:
		return lang.Say(text.WhyIdle)
	case before.Solver == physics.Swept:
		return t.swept()
	case len(r.Contacts) == 0:
		return lang.Say(text.WhyFree, distance(r.Start, r.Position))
	case len(r.Contacts) == 1:
		return t.oneContact()
	}
	return t.cone()
}

type teller struct {
	lang  text.Lang
	level *levels.Level
	*physics.Report
}

func (t teller) oneContact() string {
	contact := t.Contacts[0]
	name, depth := t.name(0), contact.Depth.String()
	switch {
	case contact.Normal.IsZero():
		return t.lang.Say(text.WhyZeroNormal, name)
	case t.Outcome == physics.Blocked:
		return t.lang.Say(text.WhyHeadOn, name)
	case contact.Depth < 0:
		return t.lang.Say(text.WhyPulled, name)
	case t.Stalled:
		return t.lang.Say(text.WhyPushedBack, name, depth)
	case contact.BorderAdjust.IsZero():
		return t.lang.Say(text.WhyGrazes, name)
	}
	return t.lang.Say(text.WhySlides, name, depth)
}

func (t teller) cone() string {
	angle, half := Degrees(t.Cone.Angle), Degrees(t.Cone.HalfAngle)
	switch {
	case t.Cone.Center.Length() == 0:
		return t.lang.Say(text.WhyNoCone, t.names())
	case t.Cone.Angle <= t.Cone.HalfAngle:
		return t.lang.Say(text.WhyInsideCone, angle, half)
	case t.Outcome == physics.Blocked:
		return t.lang.Say(text.WhyHeadOn, t.name(t.Corrector))
	case t.Stalled:
		return t.lang.Say(text.WhyConeStalls, angle, half)
	}
	return t.lang.Say(text.WhyOutsideCone, angle, half, t.name(t.Corrector))
}

func (t teller) swept() string {
	moved, asked := distance(t.Start, t.Position), distance(t.Start, t.Predicted)
	switch {
	case len(t.Contacts) == 0:
		return t.lang.Say(text.WhyClear, moved)
	case t.Outcome == physics.Blocked || t.Stalled:
		return t.lang.Say(text.WhyRests, t.names())
	case t.Dir.IsZero():
		return t.lang.Say(text.WhyArrives, t.names(), moved, asked)
	}
	return t.lang.Say(text.WhySweeps, t.names(), moved, asked)
}

func (t teller) collider(index int) string {
	return t.lang.Say(text.Quoted, Collider(t.lang, t.level, index))
}

func (t teller) name(contact int) string { return t.collider(t.Contacts[contact].Collider) }

func (t teller) names() string {
	switch len(t.Contacts) {
	case 1:
		return t.name(0)
	case 2:
		return t.lang.Say(text.Pair, t.name(0), t.name(1))
	}
	return t.lang.Say(text.ManyColliders, strconv.Itoa(len(t.Contacts)))
}

// Collider returns what to call a collider: its name, or else its shape and index.
func Collider(lang text.Lang, level *levels.Level, index int) string {
	if index < 0 || index >= len(level.Colliders) { // a log may name any
		return "#" + strconv.Itoa(index)
	}
	c := &level.Colliders[index]
	if c.Name != "" {
		return plain.Line(c.Name)
	}
	return Shape(lang, c.Shape) + " #" + strconv.Itoa(index)
}

// Shape returns the name of a shape.
func Shape(lang text.Lang, shape physics.Shape) string {
	if shape == physics.Cylinder {
		return lang.Say(text.Cylinder)
	}
	return lang.Say(text.Box)
}

// Outcome returns the name of an outcome.
func Outcome(lang text.Lang, outcome physics.Outcome) string {
	return lang.Say([...]text.Phrase{text.Idle, text.Free, text.Slide, text.Blocked}[outcome])
}

// Degrees returns an angle to a tenth of a degree.
func Degrees(a fixmath.Angle) string {
	return strconv.FormatFloat(math.Round(a.Degrees()*10)/10, 'f', -1, 64) + "°"
}

func distance(from, to fixmath.Vec) string {
	d := to.Sub(from)
	return fixmath.Num(math.Round(math.Hypot(float64(d.X), float64(d.Z)))).String()
}
