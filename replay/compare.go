package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
)

// Difference is one value on which two ticks disagree.
type Difference struct {
	// Field is the name in a replay, such as "pos" or "contacts[1].normal".
	Field string
	// A and B are the two values, with numbers raw as in a replay.
	A, B string
}

// Compare returns the differences between the inputs of two ticks, and between the results that both
// have, in the order of a line. It leaves Number and Change aside: a game may repeat a value that
// did not change.
func Compare(a, b *Tick) []Difference {
	var d differences
	both, either := a.Has&b.Has, a.Has|b.Has
	d.vec(either&noInput == 0, "input", a.Input, b.Input)
	d.vec(both&FieldPos != 0, "pos", a.Position, b.Position)
	d.vec(both&FieldDir != 0, "dir", a.Dir, b.Dir)
	d.vec(both&FieldAdjust != 0, "adjust", a.Adjust, b.Adjust)
	value(&d, both&FieldOutcome != 0, "outcome", a.Outcome, b.Outcome)
	if both&FieldContacts != 0 {
		d.contacts(a, b)
	}
	if both&FieldCone != 0 {
		d.vec(either&noCenter == 0, "cone.center", a.Cone.Center, b.Cone.Center)
		value(&d, either&noHalfAngle == 0, "cone.half_angle", int32(a.Cone.HalfAngle), int32(b.Cone.HalfAngle))
		value(&d, either&noAngle == 0, "cone.angle", int32(a.Cone.Angle), int32(b.Cone.Angle))
	}
	if both&FieldVia != 0 && !slices.Equal(a.Via, b.Via) {
		d = append(d, Difference{"via", string(appendVecs(nil, a.Via)), string(appendVecs(nil, b.Via))})
	}
	flagsA, flagsB := a.flags(), b.flags()
	for i := range flagsA {
		value(&d, both&(FieldStalled<<i) != 0, lineKeys[keyStalled+i], *flagsA[i], *flagsB[i])
	}
	if both&FieldHash != 0 && a.Hash != b.Hash {
		d = append(d, Difference{"hash", string(appendHash(nil, a.Hash)), string(appendHash(nil, b.Hash))})
	}
	return d
}

type differences []Difference

func value[T comparable](d *differences, known bool, field string, a, b T) {
	if known && a != b {
		*d = append(*d, Difference{field, fmt.Sprint(a), fmt.Sprint(b)})
	}
}

func (d *differences) vec(known bool, field string, a, b fixmath.Vec) {
	if known && a != b {
		*d = append(*d, Difference{field, string(appendVec(nil, a)), string(appendVec(nil, b))})
	}
}

// contacts pairs the contacts in order. Lists of different lengths have no pairs, and differ as a whole.
func (d *differences) contacts(a, b *Tick) {
	if len(a.Contacts) != len(b.Contacts) {
		*d = append(*d, Difference{"contacts", describeContacts(a), describeContacts(b)})
		return
	}
	either := a.Has | b.Has
	for i := range a.Contacts {
		x, y, first := &a.Contacts[i], &b.Contacts[i], len(*d)
		value(d, either&noCollider == 0, "collider", x.Collider, y.Collider)
		d.vec(either&noNormal == 0, "normal", x.Normal, y.Normal)
		d.vec(either&noBorderAdjust == 0, "adjust", x.BorderAdjust, y.BorderAdjust)
		for j := first; j < len(*d); j++ {
			(*d)[j].Field = fmt.Sprintf("contacts[%d].%s", i, (*d)[j].Field)
		}
	}
}

func describeContacts(t *Tick) string {
	const listed = 8
	switch {
	case len(t.Contacts) == 0:
		return "none"
	case t.Has&noCollider != 0 || len(t.Contacts) > listed:
		return fmt.Sprintf("%d in all", len(t.Contacts))
	}
	var names []string
	for _, contact := range t.Contacts {
		names = append(names, fmt.Sprintf("#%d", contact.Collider))
	}
	return strings.Join(names, ", ")
}
