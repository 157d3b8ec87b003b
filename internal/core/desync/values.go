package desync

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/omitted"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// null stands for the side that lacks something.
const null = "null"

func raw(n fixmath.Num) string { return strconv.FormatInt(int64(n), 10) }

// Raw returns a vector as a replay writes it.
func Raw(v fixmath.Vec) string { return fmt.Sprintf("[%d,%d,%d]", v.X, v.Y, v.Z) }

func quoted(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // any string can be encoded
	return strings.TrimSuffix(out.String(), "\n")
}

func subjectOf(e *replay.Event) Subject {
	if e.Kind == replay.KindSwitch {
		return Subject{IsCollider: true, Collider: e.Collider}
	}
	return Subject{Unit: e.Unit}
}

// diverge returns a difference between two lines as the whole field that it lies in.
func diverge(d replay.Difference, a, b *replay.Event) Divergence {
	field := strings.FieldsFunc(d.Field, func(r rune) bool { return r == '.' || r == '[' })[0]
	switch field {
	case "outcome", "solver", "hash":
		d.A, d.B = quoted(d.A), quoted(d.B)
	case "contacts":
		d.A, d.B = contactsJSON(a), contactsJSON(b)
	case "cone":
		d.A, d.B = coneJSON(a), coneJSON(b)
	}
	return Divergence{Tick: a.Number, Subject: subjectOf(a), Numbered: a.Numbered, Field: field, A: d.A, B: d.B}
}

// markJSON returns the value of the field that marks a line's kind.
func markJSON(e *replay.Event) string {
	switch e.Kind {
	case replay.KindMove:
		return Raw(e.Input)
	case replay.KindSpawn:
		return Raw(*e.Change.Start)
	case replay.KindMoved:
		return Raw(e.Position)
	case replay.KindTest:
		return quoted(e.Name)
	case replay.KindSwitch:
		return strconv.FormatBool(e.Active)
	}
	return "true"
}

// object is the members of a JSON object.
type object []string

func (o object) with(present bool, key, value string) object {
	if !present {
		return o
	}
	return append(o, `"`+key+`":`+value)
}

func (o object) String() string { return "{" + strings.Join(o, ",") + "}" }

// touched returns the unit of a move's contact, or "" for a collider of the level.
func touched(e *replay.Event, contact int) string {
	if contact < len(e.Touched) {
		return e.Touched[contact]
	}
	return ""
}

func contactsJSON(e *replay.Event) string {
	contacts := make([]string, len(e.Contacts))
	for i, c := range e.Contacts {
		unit := touched(e, i)
		contacts[i] = object{}.with(unit != "", "unit", quoted(unit)).
			with(unit == "" && e.Has&omitted.Collider == 0, "collider", strconv.Itoa(c.Collider)).
			with(e.Has&omitted.Normal == 0, "normal", Raw(c.Normal)).
			with(e.Has&omitted.BorderAdjust == 0, "adjust", Raw(c.BorderAdjust)).String()
	}
	return "[" + strings.Join(contacts, ",") + "]"
}

func coneJSON(e *replay.Event) string {
	return object{}.with(e.Has&omitted.Center == 0, "center", Raw(e.Cone.Center)).
		with(e.Has&omitted.HalfAngle == 0, "half_angle", strconv.Itoa(int(e.Cone.HalfAngle))).
		with(e.Has&omitted.Angle == 0, "angle", strconv.Itoa(int(e.Cone.Angle))).String()
}

func halfJSON(c *physics.Collider) string { return fmt.Sprintf("[%d,%d]", c.HalfX, c.HalfZ) }

func shapeJSON(c *physics.Collider) string {
	isBox := c.Shape == physics.Box
	return object{}.with(true, "center", Raw(c.Center)).with(!isBox, "radius", raw(c.Radius)).
		with(isBox, "half", halfJSON(c)).with(isBox, "right", Raw(c.Right)).with(isBox, "forward", Raw(c.Forward)).String()
}
