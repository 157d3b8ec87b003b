package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Match plays the lines of a recording: it keeps the units that are there, the colliders that are off, and
// the game's own values. A move or a test allocates nothing. To go back, keep a Clone.
type Match struct {
	world     *physics.World // nil if no solver is run
	level     *levels.Level  // may be nil
	colliders int
	defaults  Unit // of a spawn

	slots   []slot
	vacant  []int // slots that hold no unit
	spawns  int64 // units so far
	spawned bool  // there has been a spawn line
	solids  int   // units that are there and block others
	off     []int // colliders, in rising order
	state   State
	scale   Scale  // of the lines of a game with its own solver
	logged  []Unit // by slot, in that scale, if there is a world; zero for a unit that our solvers move

	// These follow from the rest. They are built at the first need, so that a Clone costs little.
	stage    *physics.Stage
	named    map[string]int // each unit's slot
	recent   int            // the slot that was looked up last
	played   *Played
	rescaled *Event
}

type slot struct {
	Unit
	state State
	spawn int64 // its place in the order of spawning, from 1; 0 in a vacant slot
	hash  uint64
	moved bool // it has made a move
	// unhashed says that it made moves before its log began, so the first hash there is taken as given.
	unhashed bool
}

// Played is a line that a match has played.
type Played struct {
	// Logged is the line that was given. Line is the same or, if that has a Scale and the match has a world, a
	// copy in 1/1024ths.
	Line, Logged *Event
	// Solved is the line with the results that the solver gives to a move or a test, and with the place of a
	// spawn. It is nil in a match that has no solver. If the game has its own, it holds what the game logged, with
	// no result marked as known.
	Solved *Event
	// Before and After are the line's unit. Of a spawn and of a removal, both are the unit.
	Before, After Unit
	Slot          int   // a small number that the unit has for as long as it is there, or −1 for no unit
	State         State // of the unit or of the match, after the line
	Counted       bool  // a move put the unit at its own result, and not back at the shown position
}

// Given returns the body that a move was given.
func (p *Played) Given() physics.Body { return p.Line.Change.Apply(p.Before.Body) }

// Report returns a move as the solver made it, before the collider was put at the shown position.
func (p *Played) Report() physics.Report {
	report := p.Solved.Report
	if !p.Counted {
		report.Position = report.Start
	}
	return report
}

// NewMatch returns a match with no units. Those that spawn have the level's player as their defaults.
func NewMatch(level *levels.Level) *Match { return NewMatchIn(level, level.World()) }

// NewMatchIn is [NewMatch] for a level whose world is already built. With a nil world, the match runs no solver
// and knows only what its lines tell. The level may then be nil too, and until the first spawn a state line
// brings its unit along.
func NewMatchIn(level *levels.Level, world *physics.World) *Match {
	if level == nil {
		return &Match{colliders: limits.Colliders, defaults: Unit{Unknown: unknownBody}}
	}
	return &Match{world: world, level: level, colliders: len(level.Colliders), defaults: Unit{Body: level.Player, Shown: level.Player.Position}}
}

// Clone returns a match that goes on from here by itself. It only reads m.
func (m *Match) Clone() *Match {
	c := *m
	c.slots, c.vacant, c.off = slices.Clone(m.slots), slices.Clone(m.vacant), slices.Clone(m.off)
	c.logged, c.stage, c.named, c.played, c.rescaled = slices.Clone(m.logged), nil, nil, nil, nil
	return &c
}

// Unit returns the unit of a name, if it is there.
func (m *Match) Unit(name string) (Unit, bool) {
	if at := m.find(name); at >= 0 {
		return m.slots[at].Unit, true
	}
	return Unit{}, false
}

// Units returns the units that are there, in the order of their spawning.
func (m *Match) Units() (units []Unit) {
	for _, at := range m.inOrder() {
		units = append(units, m.slots[at].Unit)
	}
	return units
}

// State returns the game's own values of a unit or, for "", of the match.
func (m *Match) State(unit string) State {
	if unit == "" {
		return m.state
	}
	if at := m.find(unit); at >= 0 {
		return m.slots[at].state
	}
	return nil
}

// Off returns the colliders that are switched off, in rising order.
func (m *Match) Off() []int { return slices.Clone(m.off) }

// IsOff reports whether a collider is switched off.
func (m *Match) IsOff(collider int) bool {
	_, off := slices.BinarySearch(m.off, collider)
	return off
}

// find returns a unit's slot, or −1.
func (m *Match) find(name string) int {
	if m.recent < len(m.slots) && m.slots[m.recent].Name == name && m.slots[m.recent].spawn != 0 {
		return m.recent
	}
	if m.named == nil {
		m.named = make(map[string]int, len(m.slots))
		for at := range m.slots {
			if m.slots[at].spawn != 0 {
				m.named[m.slots[at].Name] = at
			}
		}
	}
	at, there := m.named[name]
	if !there {
		return -1
	}
	m.recent = at
	return at
}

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

// Play plays a line. The result is valid until the next.
//
// If the line has a pos or a hash, the unit goes on from that, whatever the solver says: a match follows its
// log. No solver is run for a line that has a Scale. A rollback is not played; go back to a Clone. After an error the match is as it was.
func (m *Match) Play(line *Event) (*Played, error) {
	if m.played == nil {
		m.played = new(Played)
		if m.world != nil {
			m.played.Solved = new(Event)
		}
	}
	if err := m.play(line, m.played); err != nil {
		return nil, err
	}
	return m.played, nil
}

// Step is [Match.Play] for a caller that wants only the solved line. The two must be different events.
func (m *Match) Step(line, solved *Event) error { return m.play(line, &Played{Solved: solved}) }

func (m *Match) play(line *Event, p *Played) error {
	p.Line, p.Logged, p.Counted = line, line, false
	if line.Scale != 0 && m.world != nil {
		if m.rescaled == nil {
			m.rescaled = new(Event)
		}
		p.Line = m.rescaled
		p.Line.rescale(line)
	}
	if p.Solved != nil {
		p.Solved.copyCauses(p.Line)
	}
	if err := m.apply(p); err != nil {
		return err
	}
	m.scale = max(m.scale, line.Scale)
	if m.scale != 0 && m.world != nil && p.Slot >= 0 && line.Kind <= KindSkill {
		m.keepLogged(p)
	}
	return nil
}

func (m *Match) apply(p *Played) (err error) {
	line := p.Line
	tells := line.Kind == KindState || line.Kind == KindEvent || line.Kind == KindChecksum // of a unit or of the match
	if line.Kind == KindSwitch || line.Kind == KindRollback || line.Kind == KindConfirmed || tells && line.Unit == "" {
		p.Before, p.After, p.Slot = Unit{}, Unit{}, -1
		if line.Kind == KindSwitch {
			err = m.switchCollider(line.Collider, line.Active)
		} else {
			m.state, err = m.state.with(line.State)
		}
		p.State = m.state
		return err
	}
	p.Slot = m.find(line.Unit)
	switch {
	case p.Slot < 0 && tells && line.Kind != KindState && len(line.State) == 0: // such as the death of a unit that has gone
		p.Before, p.After, p.State = Unit{}, Unit{}, nil
		return nil
	case line.Kind == KindSpawn || p.Slot < 0 && tells && m.world == nil && !m.spawned:
		return m.spawn(p)
	case p.Slot < 0:
		return text.NoUnit(line.Unit, m.names)
	}
	u := &m.slots[p.Slot]
	if p.State, err = u.state.with(line.State); err != nil {
		return err
	}
	p.Before, p.After = u.Unit, u.Unit
	switch line.Kind {
	case KindMove:
		err = m.move(u, p)
	case KindSkill:
		err = checkVec("moved", line.Scale.Vec(line.Position), limits.Roam)
		p.After.Shown, p.After.Unknown = line.Position, u.Unknown&^UnknownShown
		if line.Scale != 0 { // a game's own solver has one position
			p.After.Apply(&Change{Start: &line.Position})
		}
	case KindTest:
		if err = checkShape(new(line.Scale.shape(line.Shape))); err == nil && m.world != nil && p.Logged.Scale != 0 {
			p.Solved.Hit = line.Hit
		} else if err == nil && m.world != nil {
			_, p.Solved.Hit = line.Shape.DetectContact(u.Body.Position, u.Body.Radius)
		}
	case KindGap:
		p.After.Unknown, u.unhashed = u.Unknown|unknownBody|UnknownMoves, u.unhashed || !u.moved
	case KindGone:
		m.remove(p.Slot)
		return nil
	}
	if err == nil {
		u.Unit, u.state = p.After, p.State
		m.place(p.Slot)
	}
	return err
}

// copyCauses makes e all of a line but its results.
func (e *Event) copyCauses(line *Event) {
	e.Reset()
	e.Kind, e.Line, e.Unit, e.Numbered, e.Walk = line.Kind, line.Line, line.Unit, line.Numbered, line.Walk
	e.Number, e.Change, e.State, e.At = line.Number, line.Change, append(e.State, line.State...), line.At
	if line.Kind != KindMove {
		e.Team, e.Solid, e.Name, e.Shape, e.Collider, e.Active = line.Team, line.Solid, line.Name, line.Shape, line.Collider, line.Active
		e.Restated, e.Repeat, e.Data = line.Restated, line.Repeat, line.Data
	}
	if line.Kind == KindSkill {
		e.Position = line.Position
	}
}

func (m *Match) move(u *slot, p *Played) error {
	line, solved, next := p.Line, p.Solved, &p.After
	next.Apply(&line.Change)
	if m.world == nil {
		next.follow(&line.Tick)
		return nil
	}
	if p.Logged.Scale != 0 {
		return m.followOwn(p)
	}
	if line.Has&NoInput != 0 {
		return errNoInput
	}
	takenOver := m.isLogged(p.Slot)
	if takenOver {
		next.Body.Position = next.Shown
	}
	if takenOver || !line.Change.IsZero() {
		if err := limits.CheckStep(next.Body); err != nil {
			return err
		}
	}
	if err := checkInput(line.Input, limits.LogInput); err != nil {
		return err
	}
	m.prepareStage()
	p.Counted = next.move(m.world, m.stage, p.Slot, &line.Input, &solved.Report)
	next.moved(&solved.Dir)
	if line.Has&FieldPos != 0 && line.Position != solved.Position && limits.Within(line.Position, limits.Roam) {
		next.Body.Position, next.Shown = line.Position, line.Position
	}
	if !limits.Within(next.Shown, limits.Roam) {
		return limits.CheckStep(next.Body)
	}
	if line.CountsInHash() {
		u.hash = hashMove(u.hash, &solved.Report)
	}
	solved.Has, solved.Hash, u.moved = allFields, u.hash, true
	if line.Has&FieldHash != 0 {
		if u.unhashed && line.Hash != u.hash {
			solved.Has &^= FieldHash
		}
		u.hash, u.unhashed = line.Hash, false
	}
	for i := range solved.Contacts {
		contact, unit := &solved.Contacts[i], ""
		if contact.Collider >= m.colliders {
			unit, contact.Collider = m.slots[contact.Collider-m.colliders].Name, -1
		}
		solved.Touched = append(solved.Touched, unit)
	}
	return nil
}

// spawn adds the unit of a spawn, or that of a state line which brings its unit along.
func (m *Match) spawn(p *Played) (err error) {
	line, u := p.Line, m.defaults
	if line.Kind != KindSpawn {
		u = Unit{Unknown: unknownBody | UnknownSpawn}
	} else if line.Scale != 0 { // the level's values are in another scale
		u = Unit{Unknown: unknownBody}
	}
	u.Name, u.Team, u.Numbered, u.Solid = strings.Clone(line.Unit), strings.Clone(line.Team), line.Numbered, line.Solid
	u.Apply(&line.Change)
	switch {
	case p.Slot >= 0 && m.slots[p.Slot].Unknown&UnknownSpawn == 0:
		return text.Msg(`unit {1} spawns, and is there already: write its "gone" first`, text.Quote(line.Unit))
	case p.Slot < 0 && len(m.slots)-len(m.vacant) == limits.Units:
		return text.Msg("the match is over the limit of {1} units at one time", limits.Units)
	case m.world != nil:
		if p.Logged.Scale != 0 {
			err = line.Change.check()
		} else {
			err = limits.CheckStep(u.Body)
		}
		if err != nil {
			return err
		}
		p.Solved.Change.Start = cmp.Or(line.Change.Start, new(u.Shown))
	}
	if p.State, err = m.State(u.Name).with(line.State); err != nil {
		return err
	}
	if last := len(m.vacant) - 1; p.Slot < 0 && last >= 0 {
		p.Slot, m.vacant = m.vacant[last], m.vacant[:last]
	} else if p.Slot < 0 {
		p.Slot, m.slots = len(m.slots), append(m.slots, slot{})
	}
	m.spawns, m.spawned = m.spawns+1, m.spawned || line.Kind == KindSpawn
	m.slots[p.Slot], p.Before, p.After = slot{Unit: u, state: p.State, spawn: m.spawns, hash: hashStart}, u, u
	if line.Has&FieldHash != 0 {
		m.slots[p.Slot].hash = line.Hash
	}
	if m.named != nil {
		m.named[u.Name] = p.Slot
	}
	if u.Solid {
		m.solids++
	}
	m.place(p.Slot)
	return nil
}

func (m *Match) remove(at int) {
	if m.slots[at].Solid {
		m.solids--
	}
	if m.stage != nil {
		m.stage.Remove(at)
	}
	delete(m.named, m.slots[at].Name)
	m.slots[at], m.vacant = slot{}, append(m.vacant, at)
}

func (m *Match) checkCollider(collider int) error {
	if collider < 0 || collider >= m.colliders {
		return text.Msg("there is no collider {1}: the level has {2}, counted from 0", collider, m.colliders)
	}
	return nil
}

func (m *Match) switchCollider(collider int, active bool) error {
	if err := m.checkCollider(collider); err != nil {
		return err
	}
	switch at, off := slices.BinarySearch(m.off, collider); {
	case off && active:
		m.off = slices.Delete(m.off, at, at+1)
	case !off && !active:
		m.off = slices.Insert(m.off, at, collider)
	}
	if m.stage != nil {
		m.stage.Switch(collider, active)
	}
	return nil
}

// prepareStage builds the stage once a move can meet something other than the world as it is.
func (m *Match) prepareStage() {
	if m.stage != nil || len(m.off) == 0 && m.solids == 0 {
		return
	}
	m.stage = physics.NewStage(m.world)
	for _, collider := range m.off {
		m.stage.Switch(collider, false)
	}
	for _, at := range m.inOrder() {
		m.place(at)
	}
}

// place shows a unit's collider to the moves of others, if it is solid.
func (m *Match) place(at int) {
	if u := &m.slots[at]; u.Solid && m.stage != nil {
		m.stage.Place(at, u.Body.Position, u.Body.Radius)
	}
}
