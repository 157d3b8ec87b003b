package replay

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Field is a set of a move's results.
type Field uint32

// The results that a line can hold.
const (
	FieldPos Field = 1 << iota
	FieldDir
	FieldAdjust
	FieldOutcome
	FieldContacts
	FieldCone
	FieldVia
	FieldStalled
	FieldThrows
	FieldFreed
	FieldBounded
	FieldHash

	resultCount       = iota
	allFields   Field = 1<<resultCount - 1

	// A line with all of these is complete: it leaves out a result only when it is empty or false.
	// What any other line leaves out is unknown.
	completeFields = FieldPos | FieldDir | FieldAdjust | FieldOutcome | FieldHash
)

// A game may log only some parts of a move. These bits of a Field mark the parts that are left out.
const (
	NoCollider Field = 1 << (24 + iota) // of the contacts
	NoNormal
	NoBorderAdjust
	NoCenter // of the cone
	NoHalfAngle
	NoAngle
	NoInput // a line of version 1 may have results alone, as in a log of hashes
)

// results says how each result is read, written and compared. They are in the order of their bits, and of a line.
var results = [resultCount]result{
	single("pos", func(t *Tick) *fixmath.Vec { return &t.Position }, (*decoder).vec, appendVec),
	single("dir", func(t *Tick) *fixmath.Vec { return &t.Dir }, (*decoder).vec, appendVec),
	single("adjust", func(t *Tick) *fixmath.Vec { return &t.Adjust }, (*decoder).vec, appendVec),
	single("outcome", func(t *Tick) *physics.Outcome { return &t.Outcome }, (*decoder).outcome, appendOutcome),
	{"contacts", readContacts, appendContacts, bothLackContacts, compareContacts, lacksContacts},
	{"cone", readCone, appendCone, func(a, b *Tick) bool { return a.Cone == b.Cone }, compareCones, lacksCone},
	{"via", readVia, appendVia, func(a, b *Tick) bool { return slices.Equal(a.Via, b.Via) }, compareVia, func(t *Tick) bool { return len(t.Via) == 0 }},
	single("stalled", func(t *Tick) *bool { return &t.Stalled }, (*decoder).flag, strconv.AppendBool),
	single("throws", func(t *Tick) *bool { return &t.Throws }, (*decoder).flag, strconv.AppendBool),
	single("freed", func(t *Tick) *bool { return &t.Freed }, (*decoder).flag, strconv.AppendBool),
	single("bounded", func(t *Tick) *bool { return &t.Bounded }, (*decoder).flag, strconv.AppendBool),
	single("hash", func(t *Tick) *uint64 { return &t.Hash }, (*decoder).hash, appendHash),
}

type result struct {
	key     string
	read    func(*decoder, *Event)
	append  func([]byte, move) []byte
	equal   func(a, b *Tick) bool // a quick test, which may fail for values that compare finds no difference in
	compare func(d differences, a, b move) differences
	empty   func(*Tick) bool
}

// move is a tick, with the unit of each of its contacts if it has met any.
type move struct {
	*Tick
	touched []string
}

// unit returns the unit of a contact, or "" for a collider of the level.
func (m move) unit(contact int) string {
	if contact < len(m.touched) {
		return m.touched[contact]
	}
	return ""
}

// single returns a result that is one value.
func single[T comparable](key string, in func(*Tick) *T, read func(*decoder) T, write func([]byte, T) []byte) result {
	var zero T
	return result{
		key:    key,
		read:   func(s *decoder, e *Event) { *in(&e.Tick) = read(s) },
		append: func(b []byte, m move) []byte { return write(b, *in(m.Tick)) },
		equal:  func(a, b *Tick) bool { return *in(a) == *in(b) },
		empty:  func(t *Tick) bool { return *in(t) == zero },
		compare: func(d differences, a, b move) differences {
			return differ(d, key, *in(a.Tick), *in(b.Tick), write)
		},
	}
}

func resultKeys() (keys []string) {
	for i := range results {
		keys = append(keys, results[i].key)
	}
	return keys
}

// results yields the results in the set, with their bits.
func (f Field) results(yield func(Field, *result) bool) {
	for rest := f & allFields; rest != 0 && yield(rest&-rest, &results[bits.TrailingZeros32(uint32(rest))]); rest &= rest - 1 {
	}
}

// String returns the names that the results have in a replay, separated by commas.
func (f Field) String() string {
	var names []string
	for _, result := range f.results {
		names = append(names, result.key)
	}
	return strings.Join(names, ", ")
}

// complete marks all results as known if the line is a complete one.
func (t *Tick) complete() {
	if t.Has&completeFields == completeFields {
		t.Has |= allFields
	}
}

// appendResults appends those that a line must spell out for a reader to know them.
func appendResults(b []byte, m move) []byte {
	complete := m.Has&completeFields == completeFields
	for field, result := range m.Has.results {
		if !complete || field&completeFields != 0 || !result.empty(m.Tick) {
			b = result.append(append(append(b, ','), eventKeys.spelt[bits.TrailingZeros32(uint32(field))]...), m)
		}
	}
	return b
}

var outcomeNames = []string{physics.Idle: "idle", physics.Free: "free", physics.Slide: "slide", physics.Blocked: "blocked"}

func (s *decoder) outcome() physics.Outcome {
	name := s.text()
	outcome := index(outcomeNames, name)
	if outcome < 0 {
		s.fail(text.Msg("unknown outcome {1}: use idle, free, slide or blocked", text.QuoteUpTo(name, 20)))
	}
	return physics.Outcome(outcome)
}

func appendOutcome(b []byte, outcome physics.Outcome) []byte { return appendName(b, outcome.String()) }

func (s *decoder) hash() uint64 {
	digits := s.text()
	var hash [8]byte
	if _, err := hex.Decode(hash[:], digits[:min(len(digits), 16)]); err != nil || len(digits) != 16 {
		s.fail(text.Msg("hash {1} is not 16 hex digits", text.QuoteUpTo(digits, 30)))
	}
	return binary.BigEndian.Uint64(hash[:])
}

func appendHash(b []byte, hash uint64) []byte {
	var bytes [8]byte
	binary.BigEndian.PutUint64(bytes[:], hash)
	return append(hex.AppendEncode(append(b, '"'), bytes[:]), '"')
}

var (
	contactKeys     = newKeyList("collider", "normal", "adjust", "unit")
	walkContactKeys = newKeyList("collider", "normal", "adjust")
)

// readContacts clears in every contact the parts that any of them left out, so that a move holds no more
// than it compares and writes. An unknown collider is −1.
func readContacts(s *decoder, e *Event) {
	for range s.elements {
		s.contact(e)
		s.limitList("contacts", len(e.Contacts))
	}
	for i := range e.Contacts {
		contact := &e.Contacts[i]
		if e.Has&NoCollider != 0 {
			contact.Collider, e.Touched[i] = -1, ""
		}
		if e.Has&NoNormal != 0 {
			contact.Normal = fixmath.Vec{}
		}
		if e.Has&NoBorderAdjust != 0 {
			contact.BorderAdjust = fixmath.Vec{}
		}
	}
}

func (s *decoder) contact(e *Event) {
	var contact physics.Contact
	missing, keys, unit := NoCollider|NoNormal|NoBorderAdjust, contactKeys, ""
	if e.Walk {
		keys = walkContactKeys
	}
	for key := range s.members("contacts.", keys, allKeys) {
		part := NoCollider << key
		missing &^= part
		switch part {
		case NoCollider:
			contact.Collider = int(s.integer(32))
		case NoNormal:
			contact.Normal = s.vec()
		case NoBorderAdjust:
			contact.BorderAdjust = s.vec()
		default:
			unit, _ = s.unit()
		}
	}
	if unit != "" {
		if missing&NoCollider == 0 {
			s.fail(text.Msg("{1} and {2} cannot stand together", text.Quote("collider"), text.Quote("unit")))
		}
		contact.Collider, missing = -1, missing&^NoCollider
	}
	e.Contacts, e.Touched, e.Has = append(e.Contacts, contact), append(e.Touched, unit), e.Has|missing
}

func (s *decoder) limitList(name string, length int) {
	if length > limits.Colliders {
		s.fail(text.Msg("{1} is over the limit of {2} entries", name, limits.Colliders))
	}
}

func lacksContacts(t *Tick) bool       { return len(t.Contacts) == 0 }
func bothLackContacts(a, b *Tick) bool { return lacksContacts(a) && lacksContacts(b) }

func appendContacts(b []byte, m move) []byte {
	b = append(b, '[')
	for i := range m.Contacts {
		contact := &m.Contacts[i]
		b = append(appendComma(b), '{')
		if unit := m.unit(i); unit != "" {
			b = appendText(appendKey(b, "unit"), unit)
		} else if m.Has&NoCollider == 0 {
			b = appendInt(appendKey(b, "collider"), contact.Collider)
		}
		if m.Has&NoNormal == 0 {
			b = appendVec(appendKey(b, "normal"), contact.Normal)
		}
		if m.Has&NoBorderAdjust == 0 {
			b = appendVec(appendKey(b, "adjust"), contact.BorderAdjust)
		}
		b = append(b, '}')
	}
	return append(b, ']')
}

// compareContacts pairs the contacts in order. Lists of different lengths have no pairs, and differ as a whole.
func compareContacts(d differences, a, b move) differences {
	if len(a.Contacts) != len(b.Contacts) {
		return append(d, Difference{Field: "contacts", A: describeContacts(a), B: describeContacts(b)})
	}
	either := a.Has | b.Has
	for i := range a.Contacts {
		x, y, first := &a.Contacts[i], &b.Contacts[i], len(d)
		if x.Collider == y.Collider && x.Normal == y.Normal && x.BorderAdjust == y.BorderAdjust && a.unit(i) == b.unit(i) {
			continue
		}
		if either&NoCollider == 0 {
			d = differ(d, "unit", a.unit(i), b.unit(i), appendTextOrNull)
			d = differ(d, "collider", x.Collider, y.Collider, appendInt)
		}
		if either&NoNormal == 0 {
			d = differ(d, "normal", x.Normal, y.Normal, appendVec)
		}
		if either&NoBorderAdjust == 0 {
			d = differ(d, "adjust", x.BorderAdjust, y.BorderAdjust, appendVec)
		}
		for j := first; j < len(d); j++ {
			d[j].Field = fmt.Sprintf("contacts[%d].%s", i, d[j].Field)
		}
	}
	return d
}

func describeContacts(m move) string {
	const listed = 8
	switch {
	case len(m.Contacts) == 0:
		return "none"
	case len(m.Contacts) > listed || slices.ContainsFunc(m.Contacts, func(c physics.Contact) bool { return c.Collider < 0 }):
		return fmt.Sprintf("%d in all", len(m.Contacts))
	}
	var names []string
	for _, contact := range m.Contacts {
		names = append(names, fmt.Sprintf("#%d", contact.Collider))
	}
	return strings.Join(names, ", ")
}

var coneKeys = newKeyList("center", "half_angle", "angle")

const noCone = NoCenter | NoHalfAngle | NoAngle

func readCone(s *decoder, e *Event) {
	e.Has |= noCone
	for key := range s.members("cone.", coneKeys, allKeys) {
		part := NoCenter << key
		e.Has &^= part
		switch part {
		case NoCenter:
			e.Cone.Center = s.vec()
		case NoHalfAngle:
			e.Cone.HalfAngle = fixmath.Angle(s.integer(32))
		case NoAngle:
			e.Cone.Angle = fixmath.Angle(s.integer(32))
		}
	}
}

func lacksCone(t *Tick) bool {
	return len(t.Contacts) < 2 && t.Cone == physics.Cone{} && t.Has&noCone == 0
}

func appendCone(b []byte, m move) []byte {
	b = append(b, '{')
	if m.Has&NoCenter == 0 {
		b = appendVec(appendKey(b, "center"), m.Cone.Center)
	}
	if m.Has&NoHalfAngle == 0 {
		b = appendInt(appendKey(b, "half_angle"), m.Cone.HalfAngle)
	}
	if m.Has&NoAngle == 0 {
		b = appendInt(appendKey(b, "angle"), m.Cone.Angle)
	}
	return append(b, '}')
}

func compareCones(d differences, a, b move) differences {
	either := a.Has | b.Has
	if either&NoCenter == 0 {
		d = differ(d, "cone.center", a.Cone.Center, b.Cone.Center, appendVec)
	}
	if either&NoHalfAngle == 0 {
		d = differ(d, "cone.half_angle", a.Cone.HalfAngle, b.Cone.HalfAngle, appendInt)
	}
	if either&NoAngle == 0 {
		d = differ(d, "cone.angle", a.Cone.Angle, b.Cone.Angle, appendInt)
	}
	return d
}

func readVia(s *decoder, e *Event) {
	for range s.elements {
		e.Via = append(e.Via, s.vec())
		s.limitList("via", len(e.Via))
	}
}

func appendVia(b []byte, m move) []byte {
	b = append(b, '[')
	for _, v := range m.Via {
		b = appendVec(appendComma(b), v)
	}
	return append(b, ']')
}

func compareVia(d differences, a, b move) differences {
	return append(d, Difference{Field: "via", A: string(appendVia(nil, a)), B: string(appendVia(nil, b))})
}
