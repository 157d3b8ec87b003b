package replay

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

var (
	contactKeys  = []string{"collider", "normal", "adjust"}
	coneKeys     = []string{"center", "half_angle", "angle"}
	outcomeNames = []string{physics.Idle: "idle", physics.Free: "free", physics.Slide: "slide", physics.Blocked: "blocked"}
)

// tick reads a line into t. Number is the tick's number unless the line gives one.
func (s *scanner) tick(t *Tick, number int64) {
	*t = Tick{Number: number, Report: physics.Report{Contacts: t.Contacts[:0], Via: t.Via[:0], Corrector: -1}}
	hasInput := false
	for key := range s.members(lineKeys) {
		switch {
		case key <= keyHash:
			s.result(t, key)
		case key == keyTick:
			t.Number = s.integer(63) // one bit is spare, so that counting on cannot overflow
		case key == keyInput:
			t.Input, hasInput = s.vec(), true
			s.check(checkInput(t.Input))
		case key == keyVersion:
			s.fail(text.ReplayHeaderLate.With())
		default:
			s.change(&t.Change, key)
		}
	}
	if s.end(); !hasInput && s.err == nil {
		s.at = 0
		s.fail(text.ReplayNoInput.With())
	}
	if t.Has&completeFields == completeFields {
		t.Has |= allFields
	}
}

func (s *scanner) check(err error) {
	if err != nil {
		s.fail(err)
	}
}

func (s *scanner) change(c *Change, key int) {
	switch key {
	case keyStart:
		c.Start = new(s.vec())
	case keySpeed:
		c.Speed = new(s.num())
	case keyRadius:
		c.Radius = new(s.num())
	case keyDT:
		c.DT = new(s.num())
	case keySolver:
		c.Solver = new(physics.Solver)
		s.check(c.Solver.UnmarshalText(s.text()))
	}
	s.check(c.check())
}

func (s *scanner) result(t *Tick, key int) {
	t.Has |= 1 << key
	switch key {
	case keyPos:
		t.Position = s.vec()
	case keyDir:
		t.Dir = s.vec()
	case keyAdjust:
		t.Adjust = s.vec()
	case keyOutcome:
		t.Outcome = s.outcome()
	case keyContacts:
		for range s.elements {
			t.Contacts = append(t.Contacts, s.contact(&t.Has))
			s.limitList("contacts", len(t.Contacts))
		}
		t.forgetUnevenParts()
	case keyCone:
		t.Cone = s.cone(&t.Has)
	case keyVia:
		for range s.elements {
			t.Via = append(t.Via, s.vec())
			s.limitList("via", len(t.Via))
		}
	case keyHash:
		t.Hash = s.hash()
	default:
		*t.flags()[key-keyStalled] = s.flag()
	}
}

func (s *scanner) limitList(name string, length int) {
	if length > limits.Colliders {
		s.fail(text.ReplayLongList.With(text.Verbatim(name), text.Int(limits.Colliders)))
	}
}

func (s *scanner) outcome() physics.Outcome {
	name := s.text()
	outcome := index(outcomeNames, name)
	if outcome < 0 {
		s.fail(text.ReplayBadOutcome.With(text.QuoteUpTo(name, 20)))
	}
	return physics.Outcome(outcome)
}

func (s *scanner) hash() uint64 {
	digits := s.text()
	hash, err := strconv.ParseUint(string(digits), 16, 64)
	if err != nil || len(digits) != 16 {
		s.fail(text.ReplayBadHash.With(text.QuoteUpTo(digits, 30)))
	}
	return hash
}

// forgetUnevenParts clears in every contact the parts that any of them left out, so that a tick holds
// no more than it compares and writes. An unknown collider is −1.
func (t *Tick) forgetUnevenParts() {
	for i := range t.Contacts {
		contact := &t.Contacts[i]
		if t.Has&noCollider != 0 {
			contact.Collider = -1
		}
		if t.Has&noNormal != 0 {
			contact.Normal = fixmath.Vec{}
		}
		if t.Has&noBorderAdjust != 0 {
			contact.BorderAdjust = fixmath.Vec{}
		}
	}
}

// contact marks in has the parts that are left out.
func (s *scanner) contact(has *Field) (contact physics.Contact) {
	missing := noCollider | noNormal | noBorderAdjust
	for key := range s.members(contactKeys) {
		part := noCollider << key
		switch missing &^= part; part {
		case noCollider:
			contact.Collider = int(s.integer(32))
		case noNormal:
			contact.Normal = s.vec()
		case noBorderAdjust:
			contact.BorderAdjust = s.vec()
		}
	}
	*has |= missing
	return contact
}

func (s *scanner) cone(has *Field) (cone physics.Cone) {
	missing := noCenter | noHalfAngle | noAngle
	for key := range s.members(coneKeys) {
		part := noCenter << key
		switch missing &^= part; part {
		case noCenter:
			cone.Center = s.vec()
		case noHalfAngle:
			cone.HalfAngle = fixmath.Angle(s.integer(32))
		case noAngle:
			cone.Angle = fixmath.Angle(s.integer(32))
		}
	}
	*has |= missing
	return cone
}
