package replay

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// event reads a line of a match into e. A field that is known, and does not belong to this kind of
// line, is passed over like one that is unknown.
func (s *decoder) event(e *Event) {
	seen := s.eventMembers(e, ^keySet(0))
	faulty := s.err != nil
	if faulty { // perhaps only in such a field
		keysOnly := decoder{scanner{line: s.line}}
		seen = keysOnly.eventMembers(e, 1<<keyVersion)
		keysOnly.kindOf(seen)
		if keysOnly.err != nil {
			return
		}
		s.err = nil
	}
	kind := s.kindOf(seen)
	rules := kinds[kind]
	if missing := rules.needs &^ seen; missing != 0 {
		s.failLine(text.Msg("{1} needs {2} beside it", text.Quote(kind.String()), text.Quote(eventKeys[bits.TrailingZeros64(uint64(missing))])))
	}
	wanted := 1<<rules.mark | rules.needs | rules.may
	if s.err == nil && (faulty || seen&^wanted != 0) {
		s.at = 0
		s.eventMembers(e, wanted)
	}
	e.Kind = kind
	e.complete()
	if kind != KindTest {
		return
	}
	switch seen & (1<<keyBox | 1<<keyCylinder) {
	case 0:
		s.failLine(text.Msg(`a test needs a "box" or a "cylinder"`))
	case 1<<keyBox | 1<<keyCylinder:
		s.failLine(text.Msg("{1} and {2} cannot stand together", text.Quote("box"), text.Quote("cylinder")))
	}
}

// kindOf returns the kind of a line that has these keys. State marks a line only if nothing else does.
func (s *decoder) kindOf(seen keySet) Kind {
	found, marked := KindState, false
	for k := range kinds {
		kind := Kind(k)
		if kind == KindState || seen&(1<<kinds[kind].mark) == 0 {
			continue
		}
		if marked {
			s.failLine(text.Msg("{1} and {2} cannot stand together", text.Quote(found.String()), text.Quote(kind.String())))
		}
		found, marked = kind, true
	}
	if !marked && seen&(1<<keyState) == 0 {
		s.failLine(text.Msg("the line has none of input, spawn, moved, test, gone, active, state, rollback and confirmed"))
	}
	return found
}

// eventMembers reads the members that are wanted, and returns the keys of all.
func (s *decoder) eventMembers(e *Event, wanted keySet) (seen keySet) {
	e.reset()
	for key := range s.members(eventKeys) {
		seen |= 1 << key
		switch {
		case wanted&(1<<key) == 0:
			s.passedOver.add("", []byte(eventKeys[key]))
			s.skip()
		case key < keyUnit:
			s.tickMember(&e.Tick, key, &e.Touched)
		default:
			s.eventMember(e, key)
		}
	}
	s.end()
	return seen
}

func (s *decoder) eventMember(e *Event, key int) {
	switch key {
	case keyUnit:
		e.Unit, e.Numbered = s.unit()
	case keyState:
		e.State = s.state(e.State)
	case keySpawn:
		e.Change.Start = new(s.vecWithin(limits.Roam))
	case keyTeam:
		e.Team, _ = s.nameOrNumber()
	case keySolid:
		e.Solid = s.flag()
	case keyMoved:
		e.Position = s.vecWithin(limits.Roam)
	case keyWhy, keyTest:
		e.Name, _ = s.nameOrNumber()
	case keyHit:
		e.Hit = s.flag()
	case keyBox:
		e.Shape = s.shape(physics.Box, "box.", boxKeys)
	case keyCylinder:
		e.Shape = s.shape(physics.Cylinder, "cylinder.", cylinderKeys)
	case keyGone:
		if !s.flag() {
			s.fail(text.Msg(`"gone" can only be true`))
		}
	case keyCollider:
		e.Collider = int(s.integer(32))
	case keyActive:
		e.Active = s.flag()
	case keyRollback, keyConfirmed:
		e.Number = s.tickNumber()
	}
}

func (s *decoder) unit() (name string, numbered bool) {
	if name, numbered = s.nameOrNumber(); name == "" {
		s.fail(text.Msg("{1} is empty", s.key))
	}
	return name, numbered
}

// nameOrNumber reads text, or an integer of up to 40 digits as those digits.
func (s *decoder) nameOrNumber() (name string, numbered bool) {
	switch c := s.peek(); {
	case c == '"':
		return s.name(), false
	case c != '-' && (c < '0' || c > '9'):
		s.expected(text.Msg("a name in double quotes or a whole number for {1}", s.key))
		return "", false
	}
	start := s.at
	name = string(s.number(nil))
	if strings.ContainsAny(name, ".e") {
		s.at = start
		s.expected(text.Msg("a name in double quotes or a whole number for {1}", s.key))
	}
	return name, true
}

func (s *decoder) name() string {
	name := s.utf8Text()
	if len(name) > limits.NameBytes {
		s.fail(text.Msg("{1} is over the limit of {2} bytes", text.Quote(name), limits.NameBytes))
		return ""
	}
	return string(name)
}

// utf8Text checks the text as it is written, since undoing its escapes would make all bad bytes alike.
func (s *decoder) utf8Text() []byte {
	start := s.at
	content := s.text()
	if !utf8.Valid(s.line[start:s.at]) {
		s.fail(text.Msg("{1} is not UTF-8: write the log in that encoding", text.Quote(content)))
	}
	return content
}

func (s *decoder) vecWithin(limit fixmath.Num) fixmath.Vec {
	v := s.vec()
	s.check(checkVec(s.key, v, limit))
	return v
}
