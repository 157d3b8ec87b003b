// Package explain puts ticks, hit tests, findings, verdicts and mends into plain words, for the
// window, the report and the commands alike.
package explain

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Tick returns one sentence on why the body moved as it did. The tick began with before.
func Tick(lang text.Lang, level *levels.Level, before physics.Body, r *physics.Report) string {
	t := teller{lang, level, r}
	switch {
	case r.Freed:
		return lang.Say("The body began inside a collider, so it was first put in the nearest free place, {1} away.", distance(r.Start, r.Via[0]))
	case r.Bounded:
		return lang.Say("The swept solver reached its bound on work, and stopped short in safety.")
	case r.Outcome == physics.Idle:
		return lang.Say("No key is held, so nothing is detected and the body stays.")
	case before.Solver == physics.Swept:
		return t.swept()
	case len(r.Contacts) == 0:
		return lang.Say("Nothing touches the predicted position, so the body moves the full {1}.", distance(r.Start, r.Position))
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
		return t.lang.Say("The body's centre is in {1}, so the normal is zero and nothing pushes back: the body walks on through it.", name)
	case t.Outcome == physics.Blocked:
		return t.lang.Say("The input points straight into {1}, so no direction is left after correction and the move is undone.", name)
	case contact.Depth < 0:
		return t.lang.Say("The square root overshoots on a shape as large as {1}, so borderAdjust pulls the body in instead of pushing it out.", name)
	case t.Stalled:
		return t.lang.Say("The predicted position is {2} deep in {1}, and borderAdjust pushes the body back to about where it was.", name, depth)
	case contact.BorderAdjust.IsZero():
		return t.lang.Say("The predicted position only just touches {1}, so the move stands as it is.", name)
	}
	return t.lang.Say("The predicted position is {2} deep in {1}, so borderAdjust pushes the body out and it slides.", name, depth)
}

func (t teller) cone() string {
	angle, half := Degrees(t.Cone.Angle), Degrees(t.Cone.HalfAngle)
	switch {
	case t.Cone.Center.Length() == 0:
		return t.lang.Say("The normals of {1} cancel, so there is no centre normal and the move is undone, even where the body would fit.", t.names())
	case t.Cone.Angle <= t.Cone.HalfAngle:
		return t.lang.Say("The reversed input is {1} off the centre normal, inside the {2} cone: the move is undone.", angle, half)
	case t.Outcome == physics.Blocked:
		return t.lang.Say("The input points straight into {1}, so no direction is left after correction and the move is undone.", t.name(t.Corrector))
	case t.Stalled:
		return t.lang.Say("The reversed input is {1} off the centre normal, outside the {2} cone, but the borderAdjusts together push the body back to about where it was.", angle, half)
	}
	return t.lang.Say("The reversed input is {1} off the centre normal, outside the {2} cone: the body slides along {3}, pushed by the sum of the borderAdjusts.", angle, half, t.name(t.Corrector))
}

func (t teller) swept() string {
	moved, asked := distance(t.Start, t.Position), distance(t.Start, t.Predicted)
	switch {
	case len(t.Contacts) == 0:
		return t.lang.Say("The way is clear, so the body moves the full {1}.", moved)
	case t.Outcome == physics.Blocked || t.Stalled:
		return t.lang.Say("The body touches {1}, and next to no part of the input leads on from there: it rests.", t.names())
	case t.Dir.IsZero():
		return t.lang.Say("The body sweeps up to {1} and comes to rest there, after {2} of the {3} asked.", t.names(), moved, asked)
	}
	return t.lang.Say("The body sweeps up to {1} and goes on with the part of the input that is left, for {2} of the {3} asked.", t.names(), moved, asked)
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
		return t.lang.Say("{1} and {2}", t.name(0), t.name(1))
	}
	return t.lang.Say("{1} colliders", len(t.Contacts))
}

// Collider returns what to call a collider: its name, or else its shape and index.
func Collider(lang text.Lang, level *levels.Level, index int) string {
	if index < 0 || index >= len(level.Colliders) { // a log may name any
		return "#" + strconv.Itoa(index)
	}
	c := &level.Colliders[index]
	if c.Name != "" {
		return text.Escape(c.Name)
	}
	return Shape(lang, c.Shape) + " #" + strconv.Itoa(index)
}

// Shape returns the name of a shape.
func Shape(lang text.Lang, shape physics.Shape) string {
	if shape == physics.Cylinder {
		return lang.Say("cylinder")
	}
	return lang.Say("box")
}

// Outcome returns the name of an outcome.
func Outcome(lang text.Lang, outcome physics.Outcome) string {
	return lang.Say([...]text.Phrase{"idle", "free", "slide", "blocked"}[outcome])
}

// Degrees returns an angle to a tenth of a degree.
func Degrees(a fixmath.Angle) string {
	return strconv.FormatFloat(math.Round(a.Degrees()*10)/10, 'f', -1, 64) + "°"
}

func distance(from, to fixmath.Vec) string {
	d := to.Sub(from)
	return fixmath.Num(math.Round(math.Hypot(float64(d.X), float64(d.Z)))).String()
}
