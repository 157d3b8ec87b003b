package replay

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

func (t *Tick) appendLine(b []byte) []byte {
	b = appendInt(append(b, `{"tick":`...), t.Number)
	return append(t.appendMove(b, nil), "}\n"...)
}

// appendMove appends all of a tick but its number. In a match, touched has the unit of each contact.
func (t *Tick) appendMove(b []byte, touched []string) []byte {
	b = t.Change.appendFields(b)
	if t.Has&noInput == 0 {
		b = appendVec(appendKey(b, "input"), t.Input)
	}
	has := t.written()
	if has&FieldPos != 0 {
		b = appendVec(appendKey(b, "pos"), t.Position)
	}
	if has&FieldDir != 0 {
		b = appendVec(appendKey(b, "dir"), t.Dir)
	}
	if has&FieldAdjust != 0 {
		b = appendVec(appendKey(b, "adjust"), t.Adjust)
	}
	if has&FieldOutcome != 0 {
		b = appendName(appendKey(b, "outcome"), t.Outcome.String())
	}
	if has&FieldContacts != 0 {
		b = t.appendContacts(appendKey(b, "contacts"), touched)
	}
	if has&FieldCone != 0 {
		b = t.appendCone(appendKey(b, "cone"))
	}
	if has&FieldVia != 0 {
		b = appendVecs(appendKey(b, "via"), t.Via)
	}
	for i, flag := range t.flags() {
		if has&(FieldStalled<<i) != 0 {
			b = strconv.AppendBool(appendKey(b, lineKeys[keyStalled+i]), *flag)
		}
	}
	if has&FieldHash != 0 {
		b = append(appendHash(append(b, `,"hash":"`...), t.Hash), '"')
	}
	return b
}

// written returns the results that t's line must spell out for a reader to know them.
func (t *Tick) written() Field {
	has := t.Has
	if has&completeFields != completeFields {
		return has
	}
	if len(t.Contacts) == 0 {
		has &^= FieldContacts
	}
	if len(t.Contacts) < 2 && t.Cone == (physics.Cone{}) && has&(noCenter|noHalfAngle|noAngle) == 0 {
		has &^= FieldCone
	}
	if len(t.Via) == 0 {
		has &^= FieldVia
	}
	for i, flag := range t.flags() {
		if !*flag {
			has &^= FieldStalled << i
		}
	}
	return has
}

func (c *Change) appendFields(b []byte) []byte {
	if c.Start != nil {
		b = appendVec(appendKey(b, "start"), *c.Start)
	}
	for i, number := range [...]*fixmath.Num{c.Speed, c.Radius, c.DT} {
		if number != nil {
			b = appendInt(appendKey(b, lineKeys[keySpeed+i]), *number)
		}
	}
	if c.Solver != nil {
		b = appendName(appendKey(b, "solver"), c.Solver.String())
	}
	return b
}

func (t *Tick) appendContacts(b []byte, touched []string) []byte {
	b = append(b, '[')
	for i := range t.Contacts {
		contact := &t.Contacts[i]
		b = append(appendComma(b), '{')
		if i < len(touched) && touched[i] != "" {
			b = appendText(appendKey(b, "unit"), touched[i])
		} else if t.Has&noCollider == 0 {
			b = appendInt(appendKey(b, "collider"), contact.Collider)
		}
		if t.Has&noNormal == 0 {
			b = appendVec(appendKey(b, "normal"), contact.Normal)
		}
		if t.Has&noBorderAdjust == 0 {
			b = appendVec(appendKey(b, "adjust"), contact.BorderAdjust)
		}
		b = append(b, '}')
	}
	return append(b, ']')
}

func (t *Tick) appendCone(b []byte) []byte {
	b = append(b, '{')
	if t.Has&noCenter == 0 {
		b = appendVec(appendKey(b, "center"), t.Cone.Center)
	}
	if t.Has&noHalfAngle == 0 {
		b = appendInt(appendKey(b, "half_angle"), t.Cone.HalfAngle)
	}
	if t.Has&noAngle == 0 {
		b = appendInt(appendKey(b, "angle"), t.Cone.Angle)
	}
	return append(b, '}')
}

// appendComma separates a member or an element from the one before it, if there is one.
func appendComma(b []byte) []byte {
	if last := b[len(b)-1]; last == '{' || last == '[' {
		return b
	}
	return append(b, ',')
}

func appendKey(b []byte, key string) []byte { return append(appendName(appendComma(b), key), ':') }

// appendName quotes one of the format's own words, none of which needs an escape.
func appendName(b []byte, name string) []byte { return append(append(append(b, '"'), name...), '"') }

func appendInt[T ~int | ~int32 | ~int64](b []byte, n T) []byte {
	return strconv.AppendInt(b, int64(n), 10)
}

func appendVec(b []byte, v fixmath.Vec) []byte {
	b = appendInt(append(b, '['), v.X)
	b = appendInt(append(b, ','), v.Y)
	b = appendInt(append(b, ','), v.Z)
	return append(b, ']')
}

func appendVecs(b []byte, list []fixmath.Vec) []byte {
	b = append(b, '[')
	for _, v := range list {
		b = appendVec(appendComma(b), v)
	}
	return append(b, ']')
}

func appendHash(b []byte, hash uint64) []byte {
	for shift := 60; shift >= 0; shift -= 4 {
		b = append(b, "0123456789abcdef"[hash>>shift&15])
	}
	return b
}
