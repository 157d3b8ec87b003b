package replay

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

var (
	contactKeys  = []string{"collider", "normal", "adjust", "unit"} // the last only in a match
	coneKeys     = []string{"center", "half_angle", "angle"}
	outcomeNames = []string{physics.Idle: "idle", physics.Free: "free", physics.Slide: "slide", physics.Blocked: "blocked"}
)

// decoder reads the fields of a replay or a match from a line, where the scanner knows only JSON.
type decoder struct{ scanner }

// tick reads a line into t. Number is the tick's number unless the line gives one.
func (s *decoder) tick(t *Tick, number int64) {
	t.reset(number)
	t.Has = noInput
	for key := range s.members(lineKeys) {
		s.tickMember(t, key, nil)
	}
	s.end()
	t.complete()
}

// reset clears t and keeps its storage.
func (t *Tick) reset(number int64) {
	*t = Tick{Number: number, Report: physics.Report{Contacts: t.Contacts[:0], Via: t.Via[:0], Corrector: -1}}
}

// complete marks all results as known if the line is a complete one.
func (t *Tick) complete() {
	if t.Has&completeFields == completeFields {
		t.Has |= allFields
	}
}

// tickMember reads the value of one of lineKeys. In a match, touched takes the unit of each contact.
func (s *decoder) tickMember(t *Tick, key int, touched *[]string) {
	switch {
	case key <= keyHash:
		s.result(t, key, touched)
	case key == keyTick:
		t.Number = s.tickNumber()
	case key == keyInput:
		t.Input = s.vec()
		t.Has &^= noInput
		s.check(checkInput(t.Input, limits.LogInput))
	case key == keyVersion:
		s.fail(text.Msg("a header can only be the first line: give each recording a file of its own"))
	default:
		s.change(&t.Change, key)
	}
}

// tickNumber leaves one bit spare, so that counting on cannot overflow.
func (s *decoder) tickNumber() int64 { return s.integer(63) }

// failLine fails for a fault of the line as a whole.
func (s *decoder) failLine(err error) {
	if s.err == nil {
		s.at, s.err = 0, err
	}
}

func (s *decoder) check(err error) {
	if err != nil {
		s.fail(err)
	}
}

func (s *decoder) change(c *Change, key int) {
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
		s.check(readSolver(c.Solver, s.text()))
	}
	s.check(c.check())
}

func (s *decoder) result(t *Tick, key int, touched *[]string) {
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
			t.Contacts = append(t.Contacts, s.contact(&t.Has, touched))
			s.limitList("contacts", len(t.Contacts))
		}
		t.forgetUnevenParts()
		if touched != nil && t.Has&noCollider != 0 {
			clear(*touched)
		}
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

func (s *decoder) limitList(name string, length int) {
	if length > limits.Colliders {
		s.fail(text.Msg("{1} is over the limit of {2} entries", name, limits.Colliders))
	}
}

func (s *decoder) outcome() physics.Outcome {
	name := s.text()
	outcome := index(outcomeNames, name)
	if outcome < 0 {
		s.fail(text.Msg("unknown outcome {1}: use idle, free, slide or blocked", text.QuoteUpTo(name, 20)))
	}
	return physics.Outcome(outcome)
}

func (s *decoder) hash() uint64 {
	digits := s.text()
	hash, err := strconv.ParseUint(string(digits), 16, 64)
	if err != nil || len(digits) != 16 {
		s.fail(text.Msg("hash {1} is not 16 hex digits", text.QuoteUpTo(digits, 30)))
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
func (s *decoder) contact(has *Field, touched *[]string) (contact physics.Contact) {
	const keyUnit = 3
	missing, keys, unit := noCollider|noNormal|noBorderAdjust, contactKeys, ""
	if touched == nil {
		keys = keys[:keyUnit]
	}
	for key := range s.part("contacts.", keys) {
		if key == keyUnit {
			unit, _ = s.unit()
			continue
		}
		part := noCollider << key
		missing &^= part
		switch part {
		case noCollider:
			contact.Collider = int(s.integer(32))
		case noNormal:
			contact.Normal = s.vec()
		case noBorderAdjust:
			contact.BorderAdjust = s.vec()
		}
	}
	if unit != "" {
		if missing&noCollider == 0 {
			s.fail(text.Msg("{1} and {2} cannot stand together", text.Quote("collider"), text.Quote("unit")))
		}
		contact.Collider, missing = -1, missing&^noCollider
	}
	if touched != nil {
		*touched = append(*touched, unit)
	}
	*has |= missing
	return contact
}

func (s *decoder) cone(has *Field) (cone physics.Cone) {
	missing := noCenter | noHalfAngle | noAngle
	for key := range s.part("cone.", coneKeys) {
		part := noCenter << key
		missing &^= part
		switch part {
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
