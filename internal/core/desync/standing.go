package desync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// Lines are compared in pairs. What they come to is compared here, as it stands at the end of a tick: state on every
// tick, and all of it on the first tick of a log that begins later than the other.

// CompareUnit returns the differences between a unit as two matches have it now or, for "", between their own states.
func CompareUnit(a, b *replay.Match, unit string) []replay.Difference {
	x, y := a.State(unit), b.State(unit)
	return append(comparePlaces(a, b, unit), new(comparer).stateDifferences(unit, x, y, x, y)...)
}

// comparePlaces compares all of a unit but its state. One that is known only by its state has not spawned.
func comparePlaces(a, b *replay.Match, name string) []replay.Difference {
	var units [2]replay.Unit
	var scales [2]replay.Scale
	places := [2]string{null, null}
	for side, m := range [...]*replay.Match{a, b} {
		if u, scale := m.Logged(name); u.Unknown&replay.UnknownSpawn == 0 {
			units[side], scales[side] = u, scale
		}
	}
	if scales[0] != scales[1] && units[0].Name == units[1].Name { // one has been taken over
		units[0], _ = a.Unit(name)
		units[1], _ = b.Unit(name)
		scales = [2]replay.Scale{}
	}
	scale := max(scales[0], scales[1])
	x, y := &units[0], &units[1]
	if x.Name != y.Name {
		for side, u := range units {
			if u.Name != "" {
				places[side] = Raw(u.Shown)
			}
		}
		return scale.Mark([]replay.Difference{{Field: "spawn", A: places[0], B: places[1]}})
	}
	d := compareSpawns(x, y)
	if x.Shown != y.Shown && (x.Unknown|y.Unknown)&replay.UnknownShown == 0 && (x.Shown != x.Body.Position || y.Shown != y.Body.Position) {
		d = append(d, replay.Difference{Field: "moved", A: Raw(x.Shown), B: Raw(y.Shown)})
	}
	return scale.Mark(d)
}

// compareSpawns names the differences between two units as the fields of a spawn.
func compareSpawns(a, b *replay.Unit) []replay.Difference {
	d := replay.CompareUnits(a, b)
	if d != nil && d[0].Field == "start" {
		d[0].Field = "spawn"
	}
	return d
}

// Raw returns a vector as a log writes it.
func Raw(v fixmath.Vec) string { return fmt.Sprintf("[%d,%d,%d]", v.X, v.Y, v.Z) }

// inherited is the state that one log had before the other began. The later log cannot be expected to know those
// keys, so each is passed over until that log gives it.
type inherited struct {
	side   int                     // of the later log
	states map[string]replay.State // by unit, with "" for the match
}

// join begins the first tick of a log that begins later than the other. An excerpt restates all state, and so inherits none.
func (c *comparer) join(later int, excerpt bool) {
	earlier := c.logs[1-later].match
	c.later, c.inherited = later, inherited{later, map[string]replay.State{"": earlier.State("")}}
	for _, u := range earlier.Units() {
		c.inherited.states[u.Name], c.loose[u.Name] = earlier.State(u.Name), true
	}
	if excerpt {
		c.inherited.states = nil
	}
	if c.many {
		return
	}
	first := [2]int64{c.logs[0].first, c.logs[1].first}
	first[later] = c.number
	c.Warnings = append(c.Warnings, text.Msg("{1} begins at {2} and {3} at {4}, so only the ticks that both hold are compared", c.logs[0].path, first[0], c.logs[1].path, first[1]))
}

// compareStanding ends a tick that both logs have whole. Checksums come last, since any other difference tells more.
func (c *comparer) compareStanding() {
	a, b := c.logs[0].match, c.logs[1].match
	if c.later != none {
		c.compareAll(a, b)
	}
	for _, lines := range c.lines {
		for i := range lines {
			if ln := &lines[i]; len(ln.State) > 0 {
				c.compareState(&ln.Event, a.State(ln.Unit), b.State(ln.Unit), ln.State)
			}
		}
	}
	c.compareChecksums()
}

// compareUnfinished ends the last tick of an excerpt, which may have been saved in the middle of it. State is compared
// where the excerpt has set it as often as the other log. AllLines says that it lacks no other line.
func (c *comparer) compareUnfinished(allLines bool) {
	type unitKey struct{ unit, key string }
	ahead := map[unitKey]int{} // how much more often the first log sets it
	each := func(visit func(side int, ln *line, v replay.Value)) {
		for side, lines := range c.lines {
			for i := range lines {
				for _, v := range lines[i].State {
					visit(side, &lines[i], v)
				}
			}
		}
	}
	each(func(side int, ln *line, v replay.Value) { ahead[unitKey{ln.Unit, v.Key}] += 1 - 2*side })
	each(func(_ int, ln *line, v replay.Value) {
		if n := ahead[unitKey{ln.Unit, v.Key}]; n < 0 && c.open[0] || n > 0 && c.open[1] {
			allLines = false
		} else {
			c.compareState(&ln.Event, c.logs[0].match.State(ln.Unit), c.logs[1].match.State(ln.Unit), []replay.Value{v})
		}
	})
	if c.compareChecksums(); !allLines && c.Mismatch == nil {
		c.Warnings = append(c.Warnings, text.Msg("an excerpt ends on tick {1} with no \"confirmed\" line, so what it lacks of that tick is passed over", c.number))
	}
}

func (c *comparer) compareChecksums() {
	for i := range c.lines[0] {
		if ln := &c.lines[0][i]; ln.Kind == replay.KindChecksum && ln.partner != none && c.Mismatch == nil {
			c.comparePair(ln, &c.lines[1][ln.partner])
		}
	}
}

// compareAll compares the switches, the units and all state, and names the keys that it has to pass over.
func (c *comparer) compareAll(a, b *replay.Match) {
	differ := func(about *replay.Event, d []replay.Difference) {
		if d == nil || c.done || c.settled(subjectOf(about)) {
			return
		}
		m := newMismatch(d, about, about)
		m.Hints = []*text.Message{text.Msg("This is the first tick of {1}, so the two are compared as they stand at its end.", c.logs[c.later].path)}
		if m.A == null || m.B == null {
			m.Cause = Missing
		}
		c.differ(m)
	}
	for _, collider := range slices.Sorted(slices.Values(append(a.Off(), b.Off()...))) {
		if a.IsOff(collider) != b.IsOff(collider) {
			values := map[bool]string{true: "false", false: null}
			about := replay.Event{Kind: replay.KindSwitch, Collider: collider, Tick: replay.Tick{Number: c.number}}
			differ(&about, []replay.Difference{{Field: "active", A: values[a.IsOff(collider)], B: values[b.IsOff(collider)]}})
		}
	}
	for _, u := range slices.Concat(a.Units(), b.Units(), []replay.Unit{{}}) {
		about := replay.Event{Kind: replay.KindSpawn, Unit: u.Name, Numbered: u.Numbered, Tick: replay.Tick{Number: c.number}}
		differ(&about, comparePlaces(a, b, u.Name))
		x, y := a.State(u.Name), b.State(u.Name)
		c.compareState(&about, x, y, x, y)
	}
	if c.Mismatch == nil && slices.ContainsFunc(c.lines[c.later], func(ln line) bool { return ln.Kind == replay.KindSpawn && !isBareSpawn(&ln.Event) }) {
		c.Kinds.add(replay.KindSpawn)
	}
	c.nameInherited()
}

// nameInherited warns of the keys that are passed over, each with the first unit that has it.
func (c *comparer) nameInherited() {
	const most = 40
	later, holders := &c.logs[c.later], map[string][]string{}
	for _, unit := range slices.Sorted(maps.Keys(c.inherited.states)) {
		for _, value := range c.inherited.states[unit] {
			if later.match.State(unit).Get(value.Key) == "" {
				holders[value.Key] = append(holders[value.Key], unit)
			}
		}
	}
	var list []text.Arg
	for i, key := range slices.Sorted(maps.Keys(holders)) {
		switch units := holders[key]; {
		case i > most:
		case i == most:
			list = append(list, text.Verbatim("…"))
		case len(units) == 1:
			list = append(list, text.Msg("{1} of {2}", text.QuoteUpTo(key, 100), Subject{Unit: units[0]}.Name()))
		default:
			list = append(list, text.Msg("{1} of {2} and {3} more", text.QuoteUpTo(key, 100), Subject{Unit: units[0]}.Name(), len(units)-1))
		}
	}
	if list != nil {
		c.Warnings = append(c.Warnings, text.Msg("state that was set before {1} begins is passed over until that log gives it: {2}", later.path, text.Join(text.ListComma, list)))
	}
}

// compareState compares some keys of the unit that a line is about.
func (c *comparer) compareState(about *replay.Event, a, b replay.State, keys ...[]replay.Value) {
	subject := Subject{Unit: about.Unit}
	if c.done || c.settled(subject) {
		return
	}
	d := c.stateDifferences(about.Unit, a, b, keys...)
	if d == nil {
		return
	}
	m := &Mismatch{Cause: State, Differences: d, Divergence: divergenceOf(c.number, about, d[0])}
	for side, lines := range c.lines {
		for i := range lines {
			if lines[i].Unit == about.Unit && slices.ContainsFunc(lines[i].State, func(v replay.Value) bool { return statePrefix+v.Key == m.Field }) {
				m.Lines[side] = lines[i].Line
			}
		}
	}
	if m.A == null || m.B == null {
		m.Hints = append(m.Hints, text.Msg("Only one log has this key so far. If the other is not meant to log it, add {1}.", text.Command([]string{"--ignore", m.Field})))
	}
	c.differ(m)
}

// stateDifferences compares the values of some keys, and counts state as compared if any agree.
func (c *comparer) stateDifferences(unit string, a, b replay.State, keys ...[]replay.Value) (d []replay.Difference) {
	for i, list := range keys {
		for _, key := range list {
			if key.JSON == null {
				d = append(d, c.stateDifferences(unit, a, b, within(a, key.Key), within(b, key.Key))...)
			}
			values := [2]string{a.Get(key.Key), b.Get(key.Key)}
			switch {
			case i > 0 && values[0] != "": // the first list had it
			case values[0] == values[1]:
				if values[0] != "" && c.Mismatch == nil {
					c.Kinds.add(replay.KindState)
				}
			case values[c.inherited.side] == "" && c.inherited.states[unit].Get(key.Key) != "":
			default:
				d = append(d, replay.Difference{Field: statePrefix + key.Key, A: cmp.Or(values[0], null), B: cmp.Or(values[1], null), Scale: max(a.Find(key.Key).Scale, b.Find(key.Key).Scale)})
			}
		}
	}
	return d
}

// within returns the values of the object at a key.
func within(s replay.State, key string) (values []replay.Value) {
	for _, v := range s {
		if strings.HasPrefix(v.Key, key+".") {
			values = append(values, v)
		}
	}
	return values
}
