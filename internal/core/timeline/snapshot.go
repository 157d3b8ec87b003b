package timeline

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Snapshot is one tick, as seen with one unit selected. At the start it has the units that spawn on the first.
type Snapshot struct {
	key   snapshotKey
	match *replay.Match // after the tick

	Units    []Unit   // in the order of spawning, and then those that died on this tick
	Teams    []string // in the order of their first spawns
	Off      []int    // the colliders that are switched off, in rising order
	State    Values   // the match's own
	Tests    []Test
	Switches []Switch
	Events   []replay.Event // the game's own, and its checksum

	// ManyUnits says that there is more than one unit to list, on this tick or any other.
	ManyUnits bool
	// FromSpawnPoint says that a unit began at the level's spawn point, since its log gives no other place.
	FromSpawnPoint bool

	Name     string // of the selected unit
	Selected *Unit  // nil if it is not there
	// Body is the selected unit's, at its shown position. If it is not there, it is its ghost's, or else
	// at its nearest place in time.
	Body physics.Body
	// Move is the selected unit's move on this tick. If it stands still, it is its last contact. It may be nil.
	Move *Move

	Ghosts []Ghost
	Pair   *Pair // the selected unit's move beside another that differs from it, or nil
}

// snapshotKey is all that a snapshot follows from.
type snapshotKey struct {
	recording, ghost *Recording
	kind             GhostKind
	tick             int
	unit             string
}

// Unit is a unit at the end of a tick.
type Unit struct {
	replay.Unit
	Path  []fixmath.Vec // from where it was shown before the tick to where it is shown now
	State Values
	Mark  Mark // of the tick
	// Logged is the unit in the raw values of Scale, if its game has its own solver.
	Logged replay.Unit
	Scale  replay.Scale
	Gone   bool
	// Differences are between it, A, and the unit of the ghost's recording, which may not have it at all.
	Differences []replay.Difference
}

// Values are the game's own, of a unit or of the match.
type Values struct {
	Now, Earlier replay.State      // after the tick and before it
	Theirs       replay.State      // in the ghost's recording; equal to Now if there is none
	At           map[string]string // the place in the game's code that set a key on this tick
}

func (v *Values) noteAt(line *replay.Event) {
	if v.At == nil && len(line.State) > 0 {
		v.At = map[string]string{}
	}
	for _, value := range line.State {
		v.At[value.Key] = line.At
	}
}

// Ghost is a unit as something else has it, where that differs.
type Ghost struct {
	Unit
	Kind   GhostKind
	Course Course // with the ticks of its own recording
	Tick   int
}

// Test is a hit test.
type Test struct {
	Name  string
	Shape physics.Collider
	Unit  replay.Unit // as it stood then
	Hit   bool        // as the solver has it
	Wrong bool        // the log has it otherwise
}

// Switch is a collider that went off or on.
type Switch struct {
	Collider int
	Active   bool
}

// Move is one move of a unit, with as much of the level as it takes to explain it.
type Move struct {
	physics.Report
	Tick   int
	Before physics.Body
	// Stage holds the active colliders near the move, and its Level also the units that were touched.
	// The report's contacts name those.
	Stage *Stage
	// Colliders has the index in the whole level of each collider of Stage. The units come after them.
	Colliders []int
	Wrong     bool

	amiss bool
	// Line is the move as its file states it, if the unit went by that, and else as the solver made it. If it
	// has a Scale, the game has its own solver, and the report holds only what that logged.
	Line, solved Side
}

// Side is a move as one line has it, with the level whose colliders its contacts name.
type Side struct {
	replay.Event
	Level *levels.Level
}

// Pair is two accounts of one move.
type Pair struct {
	Kind         GhostKind
	Mine, Theirs Side
	// Differences leave out the hash, and colliders, whose indices an edit may have shifted.
	Differences []replay.Difference
	// Unplaced says that the move is the first of a unit whose start the log does not give.
	Unplaced bool
}

// Ghost returns the ghost of a unit, or nil.
func (s *Snapshot) Ghost(name string) *Ghost {
	if at := slices.IndexFunc(s.Ghosts, func(g Ghost) bool { return g.Name == name }); at >= 0 {
		return &s.Ghosts[at]
	}
	return nil
}

// Unit returns the unit of a name, or nil.
func (s *Snapshot) Unit(name string) *Unit {
	if at := slices.IndexFunc(s.Units, func(u Unit) bool { return u.Name == name }); at >= 0 {
		return &s.Units[at]
	}
	return nil
}

// IsOff reports whether a collider is switched off.
func (s *Snapshot) IsOff(collider int) bool { return s.match.IsOff(collider) }

func newSnapshot(key snapshotKey) *Snapshot {
	r, t, unit := key.recording, key.tick, key.unit
	s, course := r.snapshotAt(t, unit), r.Course(unit)
	s.key, s.Body = key, r.stage.Level.Player
	s.ManyUnits = r.hasOtherThan(unit) || key.ghost != nil && key.ghost.hasOtherThan(unit)
	s.FromSpawnPoint = slices.ContainsFunc(r.firstSpawns(), func(e replay.Event) bool { return e.Change.Start == nil })
	if still := s.Move == nil || s.Move.Outcome == physics.Idle && !s.Move.Freed && !s.Move.Bounded; still && s.Selected != nil {
		last, _ := course.Find(t+1, -1, Free|Contact|Skill|Teleport|Spawned)
		if last < t && course.Marks(last, last)&(Contact|Skill) == Contact && course.Marks(t, t)&(Hit|Missed|Wrong) == 0 {
			s.Move = r.snapshotAt(last, unit).Move
		}
	}
	if key.ghost != nil && t > 0 {
		s.addGhosts()
	}
	if move := s.Move; move != nil && move.Wrong && move.Tick == t {
		s.addSolversResult()
	}
	shown := s.Selected
	if ghost := s.Ghost(unit); shown == nil && ghost != nil {
		shown = &ghost.Unit
	} else if near, known := course.Nearest(t); shown == nil && known && unit != "" {
		shown = r.snapshotAt(near, unit).Selected
	}
	if shown != nil {
		s.Body, s.Body.Position = shown.Body, shown.Shown
	}
	return s
}

func (r *Recording) hasOtherThan(unit string) bool {
	for spawn := range r.Spawns {
		if spawn.Unit != unit {
			return true
		}
	}
	return false
}

// snapshotAt plays up to tick t from the checkpoint before it.
func (r *Recording) snapshotAt(t int, selected string) *Snapshot {
	s := &Snapshot{Name: selected}
	var p *player
	if t == 0 {
		p = r.playerAt(nil)
		for _, spawn := range r.firstSpawns() {
			_ = p.play(1, &spawn, nil) // a bad one is left out, and is the recording's error
		}
	} else {
		segment := r.segments[r.segmentOf(t)]
		p = r.playerAt(&segment.start)
		for before := segment.first; before < t; before++ {
			_ = p.playTick(before, nil) // it passed when the segment was made
		}
	}
	earlier, changed := p.match.State(""), map[string]*Unit{}
	var gone []Unit
	if t > 0 {
		states := p.match.Clone()
		_ = p.playTick(t, func(step *step) {
			s.note(p, t, step)
			if name := step.Line.Unit; step.Slot >= 0 {
				changed[name] = noteUnit(changed[name], step, states.State(name))
			} else {
				s.State.noteAt(step.Line)
			}
			if step.Line.Kind == replay.KindGone {
				gone = append(gone, *changed[step.Line.Unit])
			}
		})
	}
	for _, u := range p.match.Units() {
		state := p.match.State(u.Name)
		s.Units = append(s.Units, *cmp.Or(changed[u.Name], &Unit{Unit: u, Path: []fixmath.Vec{u.Shown}, State: Values{Now: state, Earlier: state, Theirs: state}}))
	}
	for i := range s.Units {
		s.Units[i].Logged, s.Units[i].Scale = p.match.Logged(s.Units[i].Name)
	}
	s.Units = append(s.Units, gone...)
	for _, trouble := range r.Troubles(t, t) {
		if u := s.Unit(trouble.Unit); u != nil && r.Course(u.Name).flags(trouble) {
			u.Mark |= Flagged
		}
	}
	s.match, s.Teams, s.Off, s.Selected = p.match, p.teams, p.match.Off(), s.Unit(selected)
	s.State.Now, s.State.Earlier, s.State.Theirs = p.match.State(""), earlier, p.match.State("")
	return s
}

// firstSpawns returns the spawns of the first tick. Without a tick, it is that of the unit which the user would walk.
func (r *Recording) firstSpawns() (spawns []replay.Event) {
	if r.source.log.Len() == 0 {
		return []replay.Event{walkSpawn}
	}
	for line := range r.source.log.At(0).Lines(new(replay.Event)) {
		if line.Kind == replay.KindSpawn {
			spawns = append(spawns, copyLine(line))
		}
	}
	return spawns
}

// copyLine returns a line that outlives the next.
func copyLine(line *replay.Event) replay.Event {
	e := *line
	e.Contacts, e.Via, e.Touched, e.State = slices.Clone(e.Contacts), slices.Clone(e.Via), slices.Clone(e.Touched), slices.Clone(e.State)
	return e
}

// noteUnit returns a unit after one of its lines. It is nil before its first line of the tick.
func noteUnit(u *Unit, step *step, earlier replay.State) *Unit {
	switch {
	case step.Line.Kind == replay.KindSpawn && u != nil:
		u = &Unit{Path: []fixmath.Vec{step.Before.Shown}, Mark: u.Mark}
	case u == nil:
		u = &Unit{Path: []fixmath.Vec{step.Before.Shown}, State: Values{Earlier: earlier}}
	}
	u.Unit, u.Mark, u.Gone = step.After, u.Mark|step.mark, step.Line.Kind == replay.KindGone
	u.State.Now, u.State.Theirs = step.State, step.State
	u.State.noteAt(step.Line)
	switch {
	case step.mark&Teleport != 0:
		u.Path = []fixmath.Vec{*step.Line.Change.Start}
	case u.Mark&Skill != 0: // not by way of a place that was asked for and refused
		u.Path = u.Path[:1]
	}
	if step.Line.Kind == replay.KindMove && step.mark&Wrong == 0 {
		u.Path = append(u.Path, step.Solved.Via...)
	}
	u.Path = append(u.Path, u.Shown)
	return u
}

// note adds a line of the snapshot's tick. Of several moves, the first with something amiss is shown, or else the last.
func (s *Snapshot) note(p *player, t int, step *step) {
	switch line := step.Line; line.Kind {
	case replay.KindMove:
		amiss := step.mark&(Flagged|Wrong) != 0 || len(step.troubles) > 0
		if line.Unit == s.Name && (s.Move == nil || !s.Move.amiss && (amiss || !line.Input.IsZero())) {
			s.Move = p.describe(t, step)
			s.Move.amiss = amiss
		}
	case replay.KindTest:
		s.Tests = append(s.Tests, Test{line.Name, line.Shape, step.Before, step.Solved.Hit, step.mark&Wrong != 0})
	case replay.KindSwitch:
		s.Switches = append(s.Switches, Switch{line.Collider, line.Active})
	case replay.KindEvent, replay.KindChecksum:
		s.Events = append(s.Events, copyLine(line))
	}
}

// describe returns the move that was played last.
func (p *player) describe(t int, step *step) *Move {
	level := p.stage.Level
	move := &Move{Report: step.Report(), Tick: t, Before: step.Given(), Wrong: step.mark&Wrong != 0}
	move.Contacts, move.Via = slices.Clone(move.Contacts), slices.Clone(move.Via)
	move.solved = Side{copyLine(step.Solved), level}
	if move.Line = move.solved; step.asLogged {
		move.Line.Event = copyLine(step.Logged)
	}
	area := geom.RectAt(move.Start).With(move.Position)
	for _, corner := range move.Via {
		area = area.With(corner)
	}
	move.Colliders = slices.DeleteFunc(p.stage.World.Near(nil, area.Low(), area.High()), p.match.IsOff)
	for _, contact := range move.Contacts {
		if contact.Collider >= 0 {
			move.Colliders = append(move.Colliders, contact.Collider)
		}
	}
	slices.Sort(move.Colliders)
	move.Colliders = slices.Compact(move.Colliders)
	near := &levels.Level{Name: level.Name}
	for _, index := range move.Colliders {
		collider := level.Colliders[index]
		collider.Name = cmp.Or(collider.Name, "#"+strconv.Itoa(index))
		near.Colliders = append(near.Colliders, collider)
	}
	move.Stage = NewStage(near)
	for i, name := range step.Solved.Touched {
		contact := &move.Contacts[i]
		if name == "" && contact.Collider >= 0 {
			contact.Collider, _ = slices.BinarySearch(move.Colliders, contact.Collider)
			continue
		}
		unit, there := p.match.Unit(name)
		if !there { // a game with its own solver need not say what it touched
			unit.Body.Position, name = contact.Point, cmp.Or(name, "?")
		}
		shape := physics.Collider{Shape: physics.Cylinder, Center: unit.Body.Position, Radius: unit.Body.Radius}
		contact.Collider, near.Colliders = len(near.Colliders), append(near.Colliders, levels.Collider{Collider: shape, Name: name})
	}
	return move
}

// addGhosts adds the units that the ghost's recording has otherwise on the same tick.
func (s *Snapshot) addGhosts() {
	mine, ghost, kind := s.key.recording, s.key.ghost, s.key.kind
	t, spans := ghost.TickOf(mine.Number(s.key.tick))
	if !spans || t == 0 {
		return
	}
	theirs, own := ghost.snapshotAt(t, s.Name), map[string]*Unit{}
	s.State.Theirs = theirs.State.Now
	for i := range s.Units {
		if u := &s.Units[i]; !u.Gone {
			own[u.Name] = u
			if !ghost.playsSameLines() {
				u.Differences = desync.CompareUnit(s.match, theirs.match, u.Name)
			}
			if _, there := theirs.match.Unit(u.Name); there {
				u.State.Theirs = theirs.match.State(u.Name)
			}
		}
	}
	for _, twin := range theirs.Units {
		if u := own[twin.Name]; !twin.Gone && (u == nil || len(u.Differences) > 0 || noticeably(u.Shown.Sub(twin.Shown))) {
			s.Ghosts = append(s.Ghosts, Ghost{twin, kind, ghost.Course(twin.Name), t})
		}
	}
	if s.Move == nil {
		return
	}
	if s.Move.Tick != s.key.tick { // the contact that the rest of the snapshot shows
		t, _ = ghost.TickOf(mine.Number(s.Move.Tick))
		theirs = ghost.snapshotAt(t, s.Name)
	}
	if theirs.Move != nil && ghost.Number(t) == mine.Number(s.Move.Tick) {
		pair := newPair(kind, s.Move.Line, theirs.Move.Line)
		if len(pair.Differences) > 0 && (!ghost.playsSameLines() || s.Ghost(s.Name) != nil) {
			s.Pair = pair
		}
	}
}

// addSolversResult sets the selected unit's wrong move beside what the solver gives.
func (s *Snapshot) addSolversResult() {
	s.Pair = newPair(Computed, s.Move.Line, s.Move.solved)
	s.Pair.Unplaced = s.key.tick == 1 && s.FromSpawnPoint && s.Move.Line.Change.Start == nil
	if u, at := s.Selected, s.Move.solved.Position; u != nil && at != u.Shown && s.Ghost(s.Name) == nil {
		ghost := Ghost{Unit: *u, Kind: Computed, Course: s.key.recording.Course(u.Name)}
		ghost.Shown, ghost.Path = at, []fixmath.Vec{u.Path[0], at}
		s.Ghosts = append(s.Ghosts, ghost)
	}
}

func newPair(kind GhostKind, mine, theirs Side) *Pair {
	a, b := mine.Event, theirs.Event
	a.Has = a.Has&^replay.FieldHash | replay.NoCollider
	pair := &Pair{Kind: kind, Mine: mine, Theirs: theirs}
	if len(a.Contacts) != len(b.Contacts) { // the lists differ as a whole, so their common part is compared too
		pair.Differences = replay.CompareEvents(&a, &b)
		common := min(len(a.Contacts), len(b.Contacts))
		a.Contacts, b.Contacts = a.Contacts[:common], b.Contacts[:common]
	}
	pair.Differences = append(pair.Differences, replay.CompareEvents(&a, &b)...)
	return pair
}

// Differs reports whether the sides disagree on a field, named as in a [replay.Difference].
func (p *Pair) Differs(field string) bool {
	return slices.ContainsFunc(p.Differences, func(d replay.Difference) bool { return d.Field == field })
}
