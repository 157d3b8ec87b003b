package desync

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/replay"
)

// compareStates compares the values that either log has set on this tick, as they stand at its end.
func (d *matchDiff) compareStates() {
	for _, lines := range d.lines {
		for i := range lines {
			if ln := &lines[i]; len(ln.State) > 0 {
				d.compareKeys(ln, ln.State, d.ledgers[0].stateOf(ln.Unit), d.ledgers[1].stateOf(ln.Unit))
			}
		}
	}
}

// compareLastStates compares the values of a unit that goes.
func (d *matchDiff) compareLastStates(a, b *line) {
	d.compareKeys(a, a.given.state, a.given.state, b.given.state)
	d.lonely.note(a.Unit, a.given.state, b.given.state)
}

// compareKeys compares some keys of a line's unit, of those that both logs have had.
func (d *matchDiff) compareKeys(ln *line, keys []replay.Value, a, b match.State) {
	subject := Subject{Unit: ln.Unit}
	if d.done || d.settled(subject) {
		return
	}
	var found differences
	for _, key := range keys {
		switch x, y := a.Get(key.Key), b.Get(key.Key); {
		case x == "" || y == "":
		case x != y:
			found.add("state."+key.Key, x, y)
		case d.Mismatch == nil:
			d.Kinds.add(replay.KindState)
		}
	}
	if found == nil {
		return
	}
	m := &Mismatch{Cause: State, Differences: found}
	m.Divergence = Divergence{Tick: d.number, Subject: subject, Numbered: ln.Numbered, Field: found[0].Field, A: found[0].A, B: found[0].B}
	for side, lines := range d.lines {
		for i := range lines {
			if lines[i].Unit == ln.Unit && slices.ContainsFunc(lines[i].State, func(v replay.Value) bool { return "state."+v.Key == m.Field }) {
				m.Lines[side] = lines[i].Line
			}
		}
	}
	d.differ(m)
}

// lonelyKeys holds, for each log, the state keys that the other never had for the same unit.
type lonelyKeys [2]map[string]holders

// holders counts the units that have had a key.
type holders struct {
	first string // the unit, or "" for the match
	count int
}

// mostLonely is how many keys are named for one log.
const mostLonely = 40

func (l lonelyKeys) clone() lonelyKeys { return lonelyKeys{maps.Clone(l[0]), maps.Clone(l[1])} }

func (l *lonelyKeys) note(unit string, states ...match.State) {
	for side, state := range states {
		for _, value := range state {
			h, listed := l[side][value.Key]
			if states[1-side].Get(value.Key) != "" || !listed && len(l[side]) > mostLonely {
				continue
			}
			if l[side] == nil {
				l[side] = map[string]holders{}
			}
			if !listed {
				h.first = unit
			}
			l[side][value.Key] = holders{h.first, h.count + 1}
		}
	}
}

func (d *matchDiff) lonelyWarnings() (warnings []*text.Message) {
	lonely, a, b := d.lonely.clone(), &d.ledgers[0], &d.ledgers[1]
	names := slices.AppendSeq(slices.AppendSeq([]string{""}, maps.Keys(a.units)), maps.Keys(b.units))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		// A unit that only one log has is a difference, or a result of one, unless it never spawned.
		if x, y := a.units[name], b.units[name]; (x == nil) == (y == nil) || cmp.Or(x, y).implied {
			lonely.note(name, a.stateOf(name), b.stateOf(name))
		}
	}
	for side, keys := range lonely {
		var list []text.Arg
		for i, key := range slices.Sorted(maps.Keys(keys)) {
			switch h := keys[key]; {
			case i == mostLonely:
				list = append(list, text.Verbatim("…"))
			case h.count == 1:
				list = append(list, text.Msg("{1} of {2}", text.QuoteUpTo(key, 100), Subject{Unit: h.first}.Name()))
			default:
				list = append(list, text.Msg("{1} of {2} and {3} more", text.QuoteUpTo(key, 100), Subject{Unit: h.first}.Name(), h.count-1))
			}
		}
		if list != nil {
			warnings = append(warnings, text.Msg("state that only {1} has was never compared: {2}", d.name(side), text.Join(text.ListComma, list)))
		}
	}
	return warnings
}
