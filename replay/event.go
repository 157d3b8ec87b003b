package replay

import "github.com/contactlens/contactlens/physics"

// Event is one line of the log of a match. Its Kind says which fields count. Whatever fills an
// Event reuses its slices, so copy what must outlive the next line.
type Event struct {
	Kind Kind
	Line int // in the file, from 1

	Unit     string // empty for a line that is about no unit
	Numbered bool   // the unit is written as an integer; 7 and "7" are the same unit

	// Tick is all of a move, and has the Number of any line: for a rollback or a confirmation, the tick
	// that it names. A spawn's place and values are in its Change. Where the game moved a unit to is
	// its Position.
	Tick
	// Touched has the unit of each of a move's Contacts, or "" for a collider of the level. A contact
	// with a unit has the Collider −1.
	Touched []string

	Team  string // of a spawn
	Solid bool   // of a spawn: the unit blocks the moves of others

	Name  string           // of a test, or why the game moved a unit
	Shape physics.Collider // of a test
	Hit   bool             // of a test

	Collider int  // of a switch
	Active   bool // of a switch

	State []Value // of a state line, a spawn or a move
}

// Value is one of the game's own values, such as a unit's hit points.
type Value struct {
	Key string
	// JSON is a number, a string, a boolean or a list of numbers. A [Reader] spells equal values
	// alike: 1.50 and 15e-1 are both 1.5.
	JSON string
}

// Kind is the kind of a line of a match.
type Kind uint8

// The kinds of lines.
const (
	KindMove      Kind = iota // a unit makes one tick of its solver
	KindSpawn                 // a unit appears
	KindMoved                 // the game sets a unit's shown position, as for a dash or a blink
	KindTest                  // a shape is tested against a unit's collider
	KindGone                  // a unit is removed
	KindSwitch                // a collider of the level goes off or on
	KindState                 // values of a unit, or of the match, change
	KindRollback              // all lines from a tick on are withdrawn
	KindConfirmed             // no rollback will reach a tick, or any before it
)

// String returns the field that marks a line of this kind, such as "input" for a move.
func (k Kind) String() string {
	if int(k) >= len(kinds) {
		return ""
	}
	return eventKeys[kinds[k].mark]
}

// keySet is a set of eventKeys, by their places.
type keySet uint64

const (
	ofUnit     keySet = 1<<keyTick | 1<<keyUnit
	bodyValues keySet = 1<<keySpeed | 1<<keyRadius | 1<<keyDT | 1<<keySolver
)

// kinds gives the key that marks each kind of line, the keys that it needs, and those that it may have.
var kinds = [...]struct {
	mark       int
	needs, may keySet
}{
	KindMove:      {keyInput, ofUnit, keySet(allFields) | 1<<keyStart | bodyValues | 1<<keyState},
	KindSpawn:     {keySpawn, ofUnit, bodyValues | 1<<keyTeam | 1<<keySolid | 1<<keyState},
	KindMoved:     {keyMoved, ofUnit, 1 << keyWhy},
	KindTest:      {keyTest, ofUnit | 1<<keyHit, 1<<keyBox | 1<<keyCylinder},
	KindGone:      {keyGone, ofUnit, 0},
	KindSwitch:    {keyActive, 1<<keyTick | 1<<keyCollider, 0},
	KindState:     {keyState, 1 << keyTick, 1 << keyUnit},
	KindRollback:  {keyRollback, 0, 0},
	KindConfirmed: {keyConfirmed, 0, 0},
}

// reset clears e and keeps its storage.
func (e *Event) reset() {
	contacts, via := e.Contacts[:0], e.Via[:0]
	*e = Event{Touched: e.Touched[:0], State: e.State[:0]}
	e.Contacts, e.Via, e.Corrector = contacts, via, -1
}
