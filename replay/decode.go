package replay

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// decoder reads the fields of a line, where the scanner knows only JSON.
type decoder struct {
	scanner
	excerpt bool // a spawn may have a hash
	names   *names
}

// event reads a line of a match into e. A field that is known, and does not belong to this kind of
// line, is passed over like one that is unknown.
func (s *decoder) event(e *Event) {
	seen := s.eventMembers(e, allKeys)
	faulty := s.err != nil
	if faulty { // perhaps only in such a field
		keysOnly := decoder{scanner: scanner{line: s.line, scale: s.scale}}
		seen = keysOnly.eventMembers(e, 1<<keyVersion)
		keysOnly.kindOf(seen)
		if keysOnly.err != nil {
			return
		}
		s.err = nil
	}
	kind := s.kindOf(seen)
	needs, wanted := s.keysOf(kind)
	if missing := needs &^ seen; missing != 0 {
		s.failLine(text.Msg("{1} needs {2} beside it", text.Quote(s.markOf(kind, seen)), text.Quote(eventKeys.names[bits.TrailingZeros64(uint64(missing))])))
	}
	if s.err == nil && (faulty || seen&^wanted != 0) {
		s.at = 0
		s.eventMembers(e, wanted)
	}
	if s.err != nil && (kind == KindEvent || kind == KindChecksum) && seen&(1<<keyState) != 0 { // a game's own field of that name
		kind, s.at, s.err = KindState, 0, nil
		needs, wanted = s.keysOf(kind)
		if missing := needs &^ s.eventMembers(e, wanted); missing != 0 {
			s.failLine(text.Msg("{1} needs {2} beside it", text.Quote("state"), text.Quote("tick")))
		}
	}
	if e.Kind = kind; kind == KindMove && seen&(1<<keyInput) == 0 {
		e.Has |= NoInput
	}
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

// keysOf returns the keys that a kind of line needs in this log, and all that it may have.
func (s *decoder) keysOf(kind Kind) (needs, wanted keySet) {
	rules := &kinds[kind]
	needs, wanted = rules.needs, 1<<rules.mark|rules.needs|rules.may|1<<keyAt
	if s.excerpt && kind == KindSpawn {
		wanted |= hashKey
	}
	if s.scale != 0 && kind == KindMove {
		needs |= posKey
	}
	if s.scale != 0 && kind == KindState {
		wanted |= posKey // it would have made the line a move, so only its long form is met, and refused
	}
	if s.scale != 0 {
		wanted &^= 1 << keySolver
	}
	return needs, wanted
}

// markOf returns the key that has marked a line as of a kind.
func (s *decoder) markOf(kind Kind, seen keySet) string {
	if kind == KindMove && seen&(1<<keyInput) == 0 {
		return "pos"
	}
	return kind.String()
}

var errNoKind = text.Msg("the line has none of input, spawn, moved, test, gone, active, state, event, checksum, rollback and confirmed")

// kindOf returns the kind of a line that has these keys. The later marks count only if no earlier one is there.
func (s *decoder) kindOf(seen keySet) Kind {
	found, marked := KindState, false
	for _, kind := range [...]Kind{KindMove, KindSpawn, KindSkill, KindTest, KindGone, KindSwitch, KindRollback, KindConfirmed} {
		if seen&(1<<kinds[kind].mark) == 0 {
			continue
		}
		if marked {
			s.failLine(text.Msg("{1} and {2} cannot stand together", text.Quote(found.String()), text.Quote(kind.String())))
		}
		found, marked = kind, true
	}
	switch {
	case marked:
	case s.scale != 0 && seen&posKey != 0:
		return KindMove
	case seen&(1<<keyEvent) != 0:
		return KindEvent
	case seen&(1<<keyChecksum) != 0:
		return KindChecksum
	case seen&(1<<keyState) != 0:
	case seen&posKey != 0:
		s.failLine(text.Msg(`a move needs "input", unless the header has "solver":"own"`))
	default:
		s.failLine(errNoKind)
	}
	return found
}

// eventMembers reads the members that are wanted, and returns the keys of all.
func (s *decoder) eventMembers(e *Event, wanted keySet) (seen keySet) {
	e.Reset()
	fixed := false
	for key := range s.members("", eventKeys, wanted) {
		seen |= 1 << key
		switch {
		case wanted&(1<<key) == 0 || key >= keyRepeat && !s.suits(key):
			s.passedOver.add("", []byte(eventKeys.names[key]))
			s.skip()
		case key == keyFixed:
			fixed = s.flag()
		default:
			s.member(e, key)
		}
	}
	s.end()
	if fixed {
		e.markFixed(s.scale.PerUnit())
	}
	if s.scale != 0 && seen&wanted&posKey != 0 {
		if err := checkVec("pos", s.scale.Vec(e.Position), limits.Roam); err != nil {
			s.failLine(err)
		}
	}
	return seen
}

// suits reports whether the next value is of a key's type. Logs have fields of their own by these common names.
func (s *decoder) suits(key int) bool {
	switch c := s.peek(); key {
	case keyAt:
		return c == '"' || c == 0
	case keyFixed, keyRepeat:
		return c == 't' || c == 'f' || c == 0
	}
	return true
}

func (e *Event) markFixed(scale Scale) {
	for i := range e.State {
		e.State[i].Scale = scale
	}
	if e.Data.JSON != "" {
		e.Data.Scale = scale
	}
}

// member reads the value of one of eventKeys.
func (s *decoder) member(e *Event, key int) {
	switch key {
	default:
		e.Has |= 1 << key
		results[key].read(s, e)
	case keyTick, keyRollback, keyConfirmed:
		e.Number = s.integer(63) // one bit is spare, so that counting on cannot overflow
	case keyInput:
		e.Input = s.vec()
		e.Has &^= NoInput
		if s.scale == 0 {
			s.check(checkInput(e.Input, limits.LogInput))
		}
	case keyStart, keySpeed, keyRadius, keyDT, keySolver:
		s.change(&e.Change, key)
	case keyVersion:
		s.fail(text.Msg("a header can only be the first line: give each recording a file of its own"))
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
	case keyRepeat:
		e.Repeat = s.flag()
	case keyEvent:
		if e.Name, _ = s.nameOrNumber(); e.Name == "" {
			s.fail(text.Msg("{1} is empty", s.key))
		}
	case keyData:
		e.Data.JSON = string(s.data(nil, 0))
	case keyChecksum:
		e.Data.JSON = s.checksum()
	case keyAt:
		e.At = s.place()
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
	s.check(s.scale.change(*c).check())
}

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
	return s.names.of(name)
}

// names holds the texts that a reader has lately seen, since most lines repeat a unit, a key or a place in the code.
type names [512]string

func (n *names) of(name []byte) string {
	if n == nil {
		return string(name)
	}
	known := &n[maphash.Bytes(namesSeed, name)%uint64(len(n))]
	if *known != string(name) {
		*known = string(name)
	}
	return *known
}

var namesSeed = maphash.MakeSeed()

// place reads an "at". It is only shown, so a long one is cut to its end, and bytes that are not UTF-8 are replaced.
func (s *decoder) place() string {
	place := s.text()
	if len(place) > limits.NameBytes || !utf8.Valid(place) {
		place = bytes.ToValidUTF8(place, []byte("?"))
		place = bytes.ToValidUTF8(place[max(len(place)-limits.NameBytes, 0):], nil)
	}
	return s.names.of(place)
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
	s.check(checkVec(s.key, s.scale.Vec(v), limit))
	return v
}

var (
	boxKeys      = newKeyList("center", "half", "right", "forward")
	cylinderKeys = newKeyList("center", "radius")
)

// shape reads the shape of a test.
func (s *decoder) shape(shape physics.Shape, prefix string, keys *keyList) physics.Collider {
	c, missing := physics.Collider{Shape: shape}, 1<<len(keys.names)-1
	for key := range s.members(prefix, keys, allKeys) {
		missing &^= 1 << key
		switch keys.names[key] {
		case "center":
			c.Center = s.vec()
		case "radius":
			c.Radius = s.num()
		case "half":
			c.HalfX, c.HalfZ = s.halfSize()
		case "right":
			c.Right = s.vec()
		case "forward":
			c.Forward = s.vec()
		}
		s.check(checkShape(new(s.scale.shape(c))))
	}
	if missing != 0 {
		s.fail(text.Msg("the {1} lacks {2}", text.Quote(shape.String()), text.Quote(keys.names[bits.TrailingZeros(uint(missing))])))
	}
	return c
}

func (s *decoder) halfSize() (x, z fixmath.Num) {
	count := 0
	for range s.elements {
		x, z = z, s.num()
		count++
	}
	if count != 2 {
		s.fail(text.Msg("half needs two numbers, [x, z], and has {1}", count))
	}
	return x, z
}
