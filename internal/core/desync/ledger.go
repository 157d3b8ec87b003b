package desync

import (
	"maps"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// ledger is what one log has told so far about its match. Unlike a replay.Match it runs no solver, and so
// needs no level.
type ledger struct {
	path  string
	level *levels.Level // may be nil
	units map[string]*unit
	state match.State // of the match itself
	off   map[int]bool

	begun   bool
	first   int64 // the first tick, once begun
	spawned bool  // there has been a spawn; until then a state line brings its unit along
	crowded bool  // there has been a solid unit or a switch, so a move depends on more than the level
}

// unit is what a ledger knows of one unit.
type unit struct {
	body       body // its position is the collider's
	shown      fixmath.Vec
	shownKnown bool
	displaced  bool // the game has moved it since its last move
	team       string
	solid      bool
	joined     bool // the other log has known it for longer, so their hashes cover different moves
	implied    bool // it has had no spawn
	state      match.State
}

// line is a line of a log, with what its ledger knew.
type line struct {
	replay.Event
	given    unit  // as the line found it, with the values that the line sets beforehand
	optional bool  // the other log need not have it
	err      error // why it cannot stand here
	partner  int   // its place in the other log's tick, or unpaired
}

func newLedger(path string, level *levels.Level) ledger {
	return ledger{path: path, level: level, units: map[string]*unit{}, off: map[int]bool{}}
}

func (l ledger) clone() ledger {
	units := make(map[string]*unit, len(l.units))
	for name, u := range l.units {
		units[name] = new(*u)
	}
	l.units, l.off = units, maps.Clone(l.off)
	return l
}

// stateOf returns the values of a unit, or of the match for "".
func (l *ledger) stateOf(name string) match.State {
	if name == "" {
		return l.state
	}
	if u := l.units[name]; u != nil {
		return u.state
	}
	return nil
}

// enter takes a line into account, and fills in all of it but its partner.
func (l *ledger) enter(ln *line) {
	if !l.begun {
		l.begun, l.first = true, ln.Number
	}
	ln.given, ln.optional, ln.err = unit{}, ln.Kind == replay.KindState, nil
	switch {
	case ln.Kind == replay.KindSwitch:
		ln.err = l.switchCollider(ln.Collider, ln.Active)
	case ln.Unit == "":
		l.state, ln.err = l.state.With(ln.State)
	default:
		ln.err = l.enterUnit(ln)
	}
	if ln.err != nil {
		ln.err = text.AtLine(l.path, ln.Line, ln.err)
	}
}

func (l *ledger) switchCollider(collider int, active bool) error {
	count := limits.Colliders
	if l.level != nil {
		count = len(l.level.Colliders)
	}
	if collider < 0 || collider >= count {
		return text.Msg("there is no collider {1}: the level has {2}, counted from 0", collider, count)
	}
	l.off[collider], l.crowded = !active, true
	return nil
}

func (l *ledger) enterUnit(ln *line) (err error) {
	u := l.units[ln.Unit]
	if isSpawn := ln.Kind == replay.KindSpawn; isSpawn || u == nil && ln.Kind == replay.KindState && !l.spawned {
		if u == nil && len(l.units) == limits.Units {
			return text.Msg("the match is over the limit of {1} units at one time", limits.Units)
		}
		if u != nil && !u.implied {
			err = text.Msg(`unit {1} spawns, and is there already: write its "gone" first`, text.Quote(ln.Unit))
		}
		u = &unit{implied: !isSpawn}
		l.units[strings.Clone(ln.Unit)] = u
	}
	if u == nil {
		return text.NoUnit(ln.Unit, maps.Keys(l.units))
	}
	switch ln.Kind {
	case replay.KindSpawn:
		l.spawn(u, ln)
	case replay.KindMove:
		u.move(ln)
	case replay.KindMoved:
		u.shown, u.shownKnown, u.displaced = ln.Position, true, true
	case replay.KindTest:
		ln.given = *u
	case replay.KindGone:
		ln.given = *u
		delete(l.units, ln.Unit)
	}
	if len(ln.State) > 0 && err == nil {
		u.state, err = u.state.With(ln.State)
	}
	return err
}

func (l *ledger) spawn(u *unit, ln *line) {
	if l.level != nil {
		u.body = body{l.level.Player, allKnown}
	}
	u.body.apply(&ln.Change)
	u.shown, u.shownKnown, u.team, u.solid = u.body.Position, true, strings.Clone(ln.Team), ln.Solid
	ln.given, l.spawned, l.crowded = *u, true, l.crowded || ln.Solid
}

// move follows replay.Match as far as that can be done without a solver.
func (u *unit) move(ln *line) {
	before := u.body
	apart := u.displaced && (!before.known.position || before.Position != u.shown)
	u.body.apply(&ln.Change)
	if ln.Change.Start != nil {
		u.shown, u.shownKnown = *ln.Change.Start, true
	}
	ln.given = *u
	if u.joined {
		ln.Has &^= replay.FieldHash
	}
	idle, hasPos := ln.Input.IsZero(), ln.Has&replay.FieldPos != 0
	ln.optional = idle && !apart && ln.Dir.IsZero() && ln.Adjust.IsZero() &&
		!(hasPos && u.shownKnown && ln.Position != u.shown) && compareBodies(&before, &u.body) == nil
	if hasPos {
		u.shown = ln.Position
	}
	u.shownKnown, u.displaced = hasPos || idle && u.shownKnown, false
	u.body.Position, u.body.known.position = u.shown, u.shownKnown
}

// solve plays a move or a test by itself, or returns nil if too little is known for that.
func (l *ledger) solve(ln *line) *Solved {
	given := &ln.given
	if l.level == nil || given.body.known != allKnown || !given.shownKnown || ln.Kind == replay.KindMove && l.crowded {
		return nil
	}
	b, solved := given.body.Body, &Solved{Before: given.body.Body}
	spawn, moved := replay.Event{Kind: replay.KindSpawn, Unit: ln.Unit}, replay.Event{Kind: replay.KindMoved, Unit: ln.Unit}
	spawn.Change = replay.Change{Start: &b.Position, Speed: &b.Speed, Radius: &b.Radius, DT: &b.DT, Solver: &b.Solver}
	moved.Position = given.shown
	alone := replay.NewMatch(l.level)
	for _, e := range []*replay.Event{&spawn, &moved, &ln.Event} {
		if alone.Step(e, &solved.Event) != nil {
			return nil
		}
	}
	solved.Has &^= replay.FieldHash
	return solved
}
