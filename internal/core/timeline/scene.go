package timeline

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Scene is one tick of a match, as seen with one unit selected.
type Scene struct {
	match, other *Match
	tick         int

	Units []Unit // in the order of spawning, and then those that went on this tick
	Teams []string
	Off   []int // the colliders that are switched off, in rising order
	State Values
	Tests []Test
	// Switches are those of this tick.
	Switches []Switch

	Name     string // of the selected unit
	Selected *Unit  // nil if it is not there
	// Body is the selected unit's, at its shown position. If it is not there, it is its ghost's, or else
	// at its nearest place in time.
	Body physics.Body
	// Move is the selected unit's move on this tick. If it stands still, it is the contact that stopped it. It may be nil.
	Move *Move

	// Ghosts are the units that the other log has elsewhere or with another state, or that only it has.
	Ghosts []Unit
}

// Unit is a unit at the end of a tick.
type Unit struct {
	replay.Unit
	From    fixmath.Vec // where it was shown before the tick
	Facing  fixmath.Vec
	State   Values
	Mark    Mark // of the tick
	Gone    bool
	Differs bool // from the other log, which may not have it at all
}

// Values are the game's own, of a unit or of the match.
type Values struct {
	Now, Earlier match.State // after the tick and before it
	Theirs       match.State // in the other log
}

// Differ reports whether a key that both logs have has two values.
func (v *Values) Differ() bool {
	return slices.ContainsFunc(v.Theirs, func(theirs replay.Value) bool {
		return cmp.Or(v.Now.Get(theirs.Key), theirs.JSON) != theirs.JSON
	})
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

// Unit returns the unit of a name, or nil.
func (s *Scene) Unit(name string) *Unit { return unitNamed(s.Units, name) }

// Ghost returns the ghost of a name, or nil.
func (s *Scene) Ghost(name string) *Unit { return unitNamed(s.Ghosts, name) }

func unitNamed(units []Unit, name string) *Unit {
	if at := slices.IndexFunc(units, func(u Unit) bool { return u.Name == name }); at >= 0 {
		return &units[at]
	}
	return nil
}

// IsOff reports whether a collider is switched off.
func (s *Scene) IsOff(collider int) bool {
	_, off := slices.BinarySearch(s.Off, collider)
	return off
}

// scene returns tick t, with a unit selected, and with the ghosts of another match, which may be nil.
func (m *Match) scene(t int, unit string, other *Match) *Scene {
	s, course := m.play(t, unit), m.Course(unit)
	s.other, s.Body = other, m.stage.Level.Player
	shown := s.Selected
	if near, known := course.Nearest(t); shown == nil && known && unit != "" {
		shown = m.play(near, unit).Selected
	}
	if shown != nil {
		s.Body, s.Body.Position = shown.Body, shown.Shown
	}
	if still := s.Move == nil || s.Move.Outcome == physics.Idle && !s.Move.Freed && !s.Move.Bounded; still && s.Selected != nil {
		last, _ := course.Find(t+1, -1, Free|Contact|Jumped|Spawned)
		if last < t && course.Marks(last, last)&(Contact|Jumped) == Contact && course.Marks(t, t)&(Hit|Missed) == 0 {
			s.Move = m.play(last, unit).Move
		}
	}
	if other != nil && t > 0 {
		if theirs, spans := other.Course("").Count(course.Number(t)); spans && theirs > 0 {
			s.compare(other.play(theirs, ""))
		}
	}
	if ghost := s.Ghost(unit); ghost != nil && s.Selected == nil {
		s.Body, s.Body.Position = ghost.Body, ghost.Shown
	}
	return s
}

// play plays up to tick t from the start of its chapter.
func (m *Match) play(t int, selected string) *Scene {
	s := &Scene{match: m, tick: t, Name: selected}
	if t == 0 {
		return s
	}
	c := m.chapters[m.chapterOf(t)]
	p := m.playerFrom(c.start)
	for before := c.first; before < t; before++ {
		_ = p.tick(before, func(*deed) {}) // it passed when the chapter was made
	}
	earlier := p.cast.clone()
	marks := map[string]Mark{}
	var gone []replay.Unit
	troubled := false // of several moves on a tick, the first with trouble is shown, or else the last
	_ = p.tick(t, func(d *deed) {
		marks[d.line.Unit] |= d.mark
		switch line := d.line; line.Kind {
		case replay.KindMove:
			if line.Unit == selected && !troubled && (s.Move == nil || !line.Input.IsZero() || d.mark&Trouble != 0) {
				s.Move, troubled = p.move(), d.mark&Trouble != 0
				s.Move.Tick = t
			}
		case replay.KindTest:
			s.Tests = append(s.Tests, Test{line.Name, line.Shape, d.before, d.solved.Hit, d.mark&Wrong != 0})
		case replay.KindSwitch:
			s.Switches = append(s.Switches, Switch{line.Collider, line.Active})
		case replay.KindGone:
			gone = append(gone, d.before)
		}
	})
	add := func(u replay.Unit, now role, gone bool) {
		unit := Unit{Unit: u, From: u.Shown, Facing: now.facing, State: Values{Now: now.state}, Mark: marks[u.Name], Gone: gone}
		if was, there := earlier.match.Unit(u.Name); there && (gone || unit.Mark&Spawned == 0) {
			unit.From, unit.State.Earlier = was.Shown, earlier.roles[u.Name].state
		}
		s.Units = append(s.Units, unit)
	}
	for _, u := range p.cast.match.Units() {
		add(u, p.cast.roles[u.Name], false)
	}
	for _, u := range gone {
		add(u, p.lastRoles[u.Name], true)
	}
	s.Teams, s.Off, s.State = p.cast.teams, p.cast.off, Values{Now: p.cast.state, Earlier: earlier.state}
	s.Selected = s.Unit(selected)
	return s
}

// compare finds the units that differ from those of the same tick in another log.
func (s *Scene) compare(other *Scene) {
	s.State.Theirs = other.State.Now
	theirs := map[string]*Unit{}
	for i := range other.Units {
		if u := &other.Units[i]; !u.Gone {
			theirs[u.Name] = u
		}
	}
	for i := range s.Units {
		mine := &s.Units[i]
		twin := theirs[mine.Name]
		if mine.Gone {
			continue
		}
		if mine.Differs = twin == nil; twin != nil {
			mine.State.Theirs = twin.State.Now
			mine.Differs = twin.Shown != mine.Shown || twin.Body != mine.Body || mine.State.Differ()
		}
		if !mine.Differs {
			delete(theirs, mine.Name)
		}
	}
	for _, u := range other.Units {
		if !u.Gone && theirs[u.Name] != nil {
			s.Ghosts = append(s.Ghosts, u)
		}
	}
}
