package replay

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Event is one line of a recording. Its Kind says which fields count. Whatever fills an Event reuses
// its slices, so copy what must outlive the next line.
type Event struct {
	Kind Kind
	Line int // in the file, from 1

	Unit     string // empty for a line that is about no unit
	Numbered bool   // the unit is written as an integer; 7 and "7" are the same unit
	Walk     bool   // the line is of version 1: it does not name its unit, and its hash covers idle moves too
	Restated bool   // the line is of an excerpt's first tick, and tells how things stood and not what happened
	Scale    Scale  // not zero if the game has its own solver; the line's lengths are then raw values of this scale
	At       string // the place in the game's code that wrote the line, or ""

	// Tick is all of a move, and has the Number of any line: for a rollback or a confirmation, the tick
	// that it names. A spawn's place and values are in its Change. Where a skill takes a unit is its Position.
	Tick
	// Touched has the unit of each of a move's Contacts, or "" for a collider of the level. A contact
	// with a unit has the Collider −1.
	Touched []string

	Team  string // of a spawn
	Solid bool   // of a spawn: the unit blocks the moves of others

	Name  string           // of a test, a skill or an event
	Shape physics.Collider // of a test
	Hit   bool             // of a test

	Collider int  // of a switch
	Active   bool // of a switch

	Repeat bool // of a rollback: the game runs the withdrawn ticks again with the same commands

	Data  Value   // of an event, or the value of a checksum; its Key is empty, and so is its JSON if there is none
	State []Value // of a state line, a spawn, a move, an event or a checksum
}

// Landing is the Name of a skill line that tells where the skills since the unit's last move came down. The lines
// of those then tell only what was asked for.
const Landing = "land"

// Reset clears e and keeps its storage.
func (e *Event) Reset() {
	contacts, via, touched, state := e.Contacts[:0], e.Via[:0], e.Touched[:0], e.State[:0]
	*e = Event{}
	e.Contacts, e.Via, e.Touched, e.State, e.Corrector = contacts, via, touched, state, -1
}

// Tick is one move. The solver fills all of it. A [Reader] fills Number, Change, Input and the results
// that Has names; of a contact, a line holds Collider, Normal and BorderAdjust. Both reuse the
// report's slices, so copy what must outlive the next tick.
type Tick struct {
	Number int64
	Change Change // what happened to the body just before the tick
	Has    Field  // the results that are known
	Hash   uint64 // of the position and direction on this tick and on all before it
	physics.Report
}

// Kind is the kind of a line.
type Kind uint8

// The kinds of lines.
const (
	KindMove      Kind = iota // a unit makes one tick of its solver
	KindSpawn                 // a unit appears
	KindSkill                 // the game sets a unit's shown position, as for a dash or a blink
	KindTest                  // a shape is tested against a unit's collider
	KindGone                  // a unit is removed
	KindSwitch                // a collider of the level goes off or on
	KindState                 // values of a unit, or of the match, change
	KindRollback              // all lines from a tick on are withdrawn
	KindConfirmed             // no rollback will reach a tick, or any before it
	KindGap                   // the file lacks the unit's ticks from here to its next move; no line spells this
	KindEvent                 // something happens in the game, such as damage or a random draw
	KindChecksum              // a sample of the game's own checksum

	KindMoved = KindSkill // after its key in a log
)

// String returns the field that marks a line of this kind, such as "input" for a move.
func (k Kind) String() string {
	if int(k) >= len(kinds) || k == KindGap {
		return ""
	}
	return eventKeys.names[kinds[k].mark]
}

// The keys of a line. They follow those of the results, each of which has the place of its bit in a Field.
const (
	keyTick = iota + resultCount
	keyInput
	keyStart
	keySpeed
	keyRadius
	keyDT
	keySolver
	keyVersion

	// Version 1 lacks the rest.
	keyUnit
	keyState
	keySpawn
	keyTeam
	keySolid
	keyMoved
	keyWhy
	keyTest
	keyHit
	keyBox
	keyCylinder
	keyGone
	keyCollider
	keyActive
	keyRollback
	keyConfirmed
	keyRepeat
	keyEvent
	keyData
	keyChecksum
	keyFixed
	keyAt
)

var eventKeys = newKeyList(append(resultKeys(),
	"tick", "input", "start", "speed", "radius", "dt", "solver", "contactlens",
	"unit", "state", "spawn", "team", "solid", "moved", "why", "test", "hit", "box", "cylinder", "gone",
	"collider", "active", "rollback", "confirmed", "repeat", "event", "data", "checksum", "fixed", "at",
)...)

// keySet is a set of keys, by their places in a list.
type keySet uint64

const (
	allKeys           = ^keySet(0)
	ofUnit     keySet = 1<<keyTick | 1<<keyUnit
	bodyValues keySet = 1<<keySpeed | 1<<keyRadius | 1<<keyDT | 1<<keySolver
	stateKeys  keySet = 1<<keyState | 1<<keyFixed
	hashKey           = keySet(FieldHash)
	posKey            = keySet(FieldPos)
)

// kinds gives the key that marks each kind of line, the keys that it needs, those that it may have beside "at", and
// whether an excerpt may begin with it.
var kinds = [...]struct {
	mark       int
	needs, may keySet
	restates   bool
}{
	KindMove:      {keyInput, ofUnit, keySet(allFields) | 1<<keyStart | bodyValues | stateKeys, false},
	KindSpawn:     {keySpawn, ofUnit, bodyValues | 1<<keyTeam | 1<<keySolid | stateKeys, true},
	KindSkill:     {keyMoved, ofUnit, 1 << keyWhy, true},
	KindTest:      {keyTest, ofUnit | 1<<keyHit, 1<<keyBox | 1<<keyCylinder, false},
	KindGone:      {keyGone, ofUnit, 0, false},
	KindSwitch:    {keyActive, 1<<keyTick | 1<<keyCollider, 0, true},
	KindState:     {keyState, 1 << keyTick, 1<<keyUnit | stateKeys, true},
	KindRollback:  {keyRollback, 0, 1 << keyRepeat, false},
	KindConfirmed: {keyConfirmed, 0, 0, false},
	KindEvent:     {keyEvent, 1 << keyTick, 1<<keyUnit | 1<<keyData | stateKeys, false},
	KindChecksum:  {keyChecksum, 1 << keyTick, 1<<keyUnit | stateKeys, false},
}

// Change is what happens to a body between two ticks, such as a blink or a buff. A nil field leaves
// that value as it is.
type Change struct {
	Start             *fixmath.Vec // the position jumped to
	Speed, Radius, DT *fixmath.Num
	Solver            *physics.Solver
}

// IsZero reports whether c sets nothing.
func (c Change) IsZero() bool { return c == Change{} }

// Apply returns b with the values that c sets.
func (c Change) Apply(b physics.Body) physics.Body {
	return physics.Body{
		Position: *cmp.Or(c.Start, &b.Position),
		Speed:    *cmp.Or(c.Speed, &b.Speed),
		Radius:   *cmp.Or(c.Radius, &b.Radius),
		DT:       *cmp.Or(c.DT, &b.DT),
		Solver:   *cmp.Or(c.Solver, &b.Solver),
	}
}

// then returns the one change that does c and then next.
func (c Change) then(next Change) Change {
	return Change{
		Start:  cmp.Or(next.Start, c.Start),
		Speed:  cmp.Or(next.Speed, c.Speed),
		Radius: cmp.Or(next.Radius, c.Radius),
		DT:     cmp.Or(next.DT, c.DT),
		Solver: cmp.Or(next.Solver, c.Solver),
	}
}

// check refuses the values that no body may have. Whether speed and dt suit each other is known
// only when the change is played.
func (c Change) check() error {
	switch {
	case c.Start != nil && !limits.Within(*c.Start, limits.Roam):
		return text.Msg("position {1} is past the limit of ±{2}", *c.Start, limits.Roam)
	case c.DT != nil && *c.DT <= 0:
		return text.Msg("dt {1} is not positive once rounded to 1/1024", *c.DT)
	case c.Radius != nil && *c.Radius <= 0:
		return text.Msg("radius {1} is not positive once rounded to 1/1024", *c.Radius)
	case c.Radius != nil && *c.Radius > limits.Radius:
		return text.Msg("radius {1} is over the limit of {2} for a body", *c.Radius, limits.Radius)
	}
	return nil
}

// checkInput refuses a direction that is too long. It allows less than one raw unit over the limit,
// which is what rounding the components of a direction of exactly that length can add.
func checkInput(v fixmath.Vec, limit fixmath.Num) error {
	tooLong := limit + 1
	if !limits.Within(v, limit) || v.X*v.X+v.Y*v.Y+v.Z*v.Z >= tooLong*tooLong {
		return text.Msg("the direction {1} is longer than the limit of {2}", v, limit)
	}
	return nil
}

// checkShape refuses a shape with which DetectContact could overflow.
func checkShape(c *physics.Collider) error {
	return cmp.Or(
		checkVec("center", c.Center, limits.Roam),
		checkSize("radius", c.Radius), checkSize("half", c.HalfX), checkSize("half", c.HalfZ),
		checkVec("right", c.Right, limits.LogInput), checkVec("forward", c.Forward, limits.LogInput),
	)
}

func checkSize(key text.Verbatim, size fixmath.Num) error {
	if size < -limits.Coordinate || size > limits.Coordinate {
		return text.Msg("{1}: {2} is past the limit of ±{3}", key, size, limits.Coordinate)
	}
	return nil
}

func checkVec(key text.Verbatim, v fixmath.Vec, limit fixmath.Num) error {
	if !limits.Within(v, limit) {
		return text.Msg("{1}: {2} is past the limit of ±{3}", key, v, limit)
	}
	return nil
}
