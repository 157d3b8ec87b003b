package replay

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/omitted"
	"github.com/contactlens/contactlens/physics"
)

// Tick is one line of a replay. A [Player] fills all of it. A [Reader] fills Number, Change, Input
// and the results that Has names; of a contact, a line holds Collider, Normal and BorderAdjust.
// Both reuse the report's slices, so copy what must outlive the next tick.
type Tick struct {
	Number int64
	Change Change // what happened to the body just before the tick
	Has    Field  // the results that are known
	Hash   uint64 // of the position and direction on this tick and on all before it
	physics.Report
}

// Field is a set of a tick's results.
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

	allFields = FieldHash<<1 - 1

	// A line with all of these is complete: it leaves out a result only when it is empty or false.
	// What any other line leaves out is unknown.
	completeFields = FieldPos | FieldDir | FieldAdjust | FieldOutcome | FieldHash
)

// A game may log only some parts of its contacts and cone. These bits mark the parts left out.
const (
	noCollider     Field = omitted.Collider
	noNormal       Field = omitted.Normal
	noBorderAdjust Field = omitted.BorderAdjust
	noCenter       Field = omitted.Center
	noHalfAngle    Field = omitted.HalfAngle
	noAngle        Field = omitted.Angle
	noInput        Field = omitted.Input
)

// String returns the names that the results have in a replay, separated by commas.
func (f Field) String() string {
	var names []string
	for i, name := range lineKeys[:keyHash+1] {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// The keys of a line. The results come first, in the order of their bits.
const (
	keyPos = iota
	keyDir
	keyAdjust
	keyOutcome
	keyContacts
	keyCone
	keyVia
	keyStalled
	keyThrows
	keyFreed
	keyBounded
	keyHash
	keyTick
	keyInput
	keyStart
	keySpeed
	keyRadius
	keyDT
	keySolver
	keyVersion

	// Only a match has the rest.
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
)

var lineKeys = eventKeys[:keyUnit]

var eventKeys = []string{
	"pos", "dir", "adjust", "outcome", "contacts", "cone", "via", "stalled", "throws", "freed", "bounded", "hash",
	"tick", "input", "start", "speed", "radius", "dt", "solver", "contactlens",
	"unit", "state", "spawn", "team", "solid", "moved", "why", "test", "hit", "box", "cylinder", "gone",
	"collider", "active", "rollback", "confirmed",
}

// flags returns the results that are true or false, from keyStalled on.
func (t *Tick) flags() [4]*bool { return [4]*bool{&t.Stalled, &t.Throws, &t.Freed, &t.Bounded} }
