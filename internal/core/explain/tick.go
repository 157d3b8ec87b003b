// Package explain puts ticks, hit tests, findings, verdicts and mends into plain words, for the
// window, the report and the commands alike.
package explain

import (
	"math"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Tick returns one sentence on why the body moved as it did. The tick began with before.
func Tick(lang text.Lang, level *levels.Level, before physics.Body, r *physics.Report) string {
	t := tickWords{lang, level, r}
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

// tickWords puts the parts of one tick into words.
type tickWords struct {
	lang  text.Lang
	level *levels.Level
	*physics.Report
}

func (t tickWords) oneContact() string {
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

func (t tickWords) cone() string {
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

func (t tickWords) swept() string {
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

func (t tickWords) collider(index int) string {
	return t.lang.Say(text.Quoted, Collider(t.lang, t.level, index))
}

func (t tickWords) name(contact int) string { return t.collider(t.Contacts[contact].Collider) }

func (t tickWords) names() string {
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
	if _, isStation := stations[text.Phrase(c.Name)]; isStation && level.Name == "tour" {
		return lang.Say(text.Phrase(c.Name))
	}
	if number, ok := strings.CutPrefix(c.Name, "#"); ok && strings.Trim(number, "0123456789") == "" { // a tick names it by its index
		return Shape(lang, c.Shape) + " " + c.Name
	}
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

// Headline is the worst thing that happened on a tick, in a player's words.
type Headline struct {
	Badge    text.Phrase
	Sentence *text.Message
	Severe   bool // the game is broken here
}

// HeadlineOf returns the headline of a tick, which began with before.
func HeadlineOf(lang text.Lang, level *levels.Level, world *physics.World, before physics.Body, r *physics.Report) Headline {
	t := tickWords{lang, level, r}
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

func (t tickWords) stoppedBy() *text.Message {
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

// HitTest is a hit test, with the distance that decided it.
type HitTest struct {
	Hit      bool
	Distance fixmath.Num // from the shape to the unit's centre
	Radius   fixmath.Num // the unit's
	Height   fixmath.Num // between the two, if that alone made it a miss
}

// MeasureHit measures the test of a shape against a unit's collider.
func MeasureHit(shape *physics.Collider, body physics.Body) HitTest {
	t := HitTest{Radius: body.Radius}
	_, t.Hit = shape.DetectContact(body.Position, body.Radius)
	apart := body.Position.Sub(shape.Center)
	t.Distance = geom.Distance(shape, body.Position)
	if shape.Shape == physics.Cylinder { // which acts as a sphere
		between := math.Hypot(math.Hypot(float64(apart.X), float64(apart.Z)), float64(apart.Y))
		t.Distance = fixmath.Num(math.Round(between)) - shape.Radius
	}
	atItsHeight := body.Position
	atItsHeight.Y = shape.Center.Y
	if _, flatHit := shape.DetectContact(atItsHeight, body.Radius); flatHit && !t.Hit {
		t.Height = apart.Y.Abs()
	}
	// The solver decides by rounded squares, so at the very edge its word counts.
	if t.Hit {
		t.Distance = min(max(t.Distance, 0), t.Radius)
	} else {
		t.Distance = max(t.Distance, t.Radius+1)
	}
	return t
}

// Gap returns by how much the test missed.
func (t HitTest) Gap() fixmath.Num { return t.Distance - t.Radius }

// Sentence says why the test hit, or by how much it missed.
func (t HitTest) Sentence() *text.Message {
	if t.Hit && t.Distance == 0 {
		return text.Msg("It is hit: its centre is inside the shape.")
	}
	if t.Hit {
		return text.Msg("It is hit: its centre is {1} from the shape, within the {2} that counts as touching.", t.Distance, t.Radius)
	}
	missed := text.Msg("It is missed by {1}: its centre is {2} from the shape, and touching takes {3}.", t.Gap(), t.Distance, t.Radius)
	if t.Height != 0 {
		return text.Msg("{1} {2}", missed, text.Msg("Seen from above it is a hit, but a cylinder is tested as a sphere, and their heights differ by {1}.", t.Height))
	}
	return missed
}
