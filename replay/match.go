package replay

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Match steps the lines of a match: it keeps the units that are there and the colliders that are off.
// A move or a test allocates nothing. To roll back, keep a Clone.
type Match struct {
	world     *physics.World
	colliders int
	player    physics.Body // the defaults of a spawn

	slots  []slot
	vacant []int // slots that hold no unit
	off    []int // colliders, in rising order
	spawns int64 // so far

	// These follow from the rest. They are built at the first need, so that a Clone costs little.
	stage *physics.Stage
	named map[string]int // each unit's slot
}

// Unit is a unit of a match. It has two positions, as in the games: its collider's, which is the
// Body's, and the one that is shown, which skills change.
type Unit struct {
	Name, Team string
	Solid      bool
	Body       physics.Body
	Shown      fixmath.Vec
}

type slot struct {
	Unit
	spawn int64 // its place in the order of spawning, from 1; 0 in a vacant slot
	hash  uint64
}

// NewMatch returns a match with no units. Those that spawn have the level's player as their defaults.
func NewMatch(level *levels.Level) *Match {
	return &Match{world: level.World(), colliders: len(level.Colliders), player: level.Player}
}

// Clone returns a match that goes on from here by itself. It only reads m.
func (m *Match) Clone() *Match {
	c := *m
	c.slots, c.vacant, c.off = slices.Clone(m.slots), slices.Clone(m.vacant), slices.Clone(m.off)
	c.stage, c.named = nil, nil
	return &c
}

// Unit returns the unit of a name, if it is there.
func (m *Match) Unit(name string) (Unit, bool) {
	m.prepare()
	at, ok := m.named[name]
	if !ok {
		return Unit{}, false
	}
	return m.slots[at].Unit, true
}

// Units returns the units that are there, in the order of their spawning.
func (m *Match) Units() (units []Unit) {
	for _, at := range m.inOrder() {
		units = append(units, m.slots[at].Unit)
	}
	return units
}

// Off returns the colliders that are switched off, in rising order.
func (m *Match) Off() []int { return slices.Clone(m.off) }

// names yields the name in each slot, which is "" in a vacant one.
func (m *Match) names(yield func(string) bool) {
	for at := range m.slots {
		if !yield(m.slots[at].Name) {
			return
		}
	}
}

func (m *Match) inOrder() (filled []int) {
	for at := range m.slots {
		if m.slots[at].spawn != 0 {
			filled = append(filled, at)
		}
	}
	slices.SortFunc(filled, func(a, b int) int { return cmp.Compare(m.slots[a].spawn, m.slots[b].spawn) })
	return filled
}

func (m *Match) prepare() {
	if m.stage != nil {
		return
	}
	m.stage, m.named = physics.NewStage(m.world), make(map[string]int, len(m.slots))
	for _, collider := range m.off {
		m.stage.Switch(collider, false)
	}
	for _, at := range m.inOrder() {
		m.named[m.slots[at].Name] = at
		m.place(at)
	}
}

// place shows a unit's collider to the moves of others, if it is solid.
func (m *Match) place(at int) {
	if u := &m.slots[at]; u.Solid {
		m.stage.Place(at, u.Body.Position, u.Body.Radius)
	}
}

// Step plays a line, and makes solved the same line with the results that the solver gives to a move
// or a test. The two must be different events.
//
// If the line has a pos, the unit goes on from there, whatever the solver says: a match follows its
// log. A rollback is not stepped; go back to a Clone. After an error the match is as it was.
func (m *Match) Step(line, solved *Event) error {
	m.prepare()
	solved.copyCauses(line)
	switch {
	case line.Kind == KindSpawn:
		return m.spawn(line)
	case line.Kind == KindSwitch:
		return m.switchCollider(line.Collider, line.Active)
	case line.Kind >= KindRollback || line.Kind == KindState && line.Unit == "":
		return nil
	}
	at, ok := m.named[line.Unit]
	if !ok {
		return text.NoUnit(line.Unit, m.names)
	}
	u := &m.slots[at]
	switch line.Kind {
	case KindMove:
		return m.move(at, line, solved)
	case KindMoved:
		if err := checkVec("moved", line.Position, limits.Roam); err != nil {
			return err
		}
		u.Shown, solved.Position = line.Position, line.Position
	case KindTest:
		if err := checkShape(&line.Shape); err != nil {
			return err
		}
		_, solved.Hit = line.Shape.DetectContact(u.Body.Position, u.Body.Radius)
	case KindGone:
		m.stage.Remove(at)
		delete(m.named, u.Name)
		*u, m.vacant = slot{}, append(m.vacant, at)
	}
	return nil
}

// copyCauses makes e all of a line but its results.
func (e *Event) copyCauses(line *Event) {
	e.reset()
	e.Kind, e.Line, e.Unit, e.Numbered = line.Kind, line.Line, line.Unit, line.Numbered
	e.Number, e.Change, e.Team, e.Solid = line.Number, line.Change, line.Team, line.Solid
	e.Name, e.Shape, e.Collider, e.Active = line.Name, line.Shape, line.Collider, line.Active
	e.State = append(e.State, line.State...)
}

func (m *Match) spawn(line *Event) error {
	if _, there := m.named[line.Unit]; there {
		return text.Msg(`unit {1} spawns, and is there already: write its "gone" first`, text.Quote(line.Unit))
	}
	if len(m.named) == limits.Units {
		return text.Msg("the match is over the limit of {1} units at one time", limits.Units)
	}
	body := line.Change.Apply(m.player)
	if err := limits.CheckStep(body); err != nil {
		return err
	}
	at := len(m.slots)
	if last := len(m.vacant) - 1; last >= 0 {
		at, m.vacant = m.vacant[last], m.vacant[:last]
	} else {
		m.slots = append(m.slots, slot{})
	}
	m.spawns++
	m.slots[at] = slot{Unit{line.Unit, line.Team, line.Solid, body, body.Position}, m.spawns, hashStart}
	m.named[line.Unit] = at
	m.place(at)
	return nil
}

func (m *Match) switchCollider(collider int, active bool) error {
	if collider < 0 || collider >= m.colliders {
		return text.Msg("there is no collider {1}: the level has {2}, counted from 0", collider, m.colliders)
	}
	switch at, off := slices.BinarySearch(m.off, collider); {
	case off && active:
		m.off = slices.Delete(m.off, at, at+1)
	case !off && !active:
		m.off = slices.Insert(m.off, at, collider)
	}
	m.stage.Switch(collider, active)
	return nil
}
