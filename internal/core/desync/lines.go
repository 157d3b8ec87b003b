package desync

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/omitted"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

type differences []replay.Difference

func (d *differences) add(field, a, b string) {
	if a != b {
		*d = append(*d, replay.Difference{Field: field, A: a, B: b})
	}
}

func (d *differences) flag(field string, a, b bool) {
	d.add(field, strconv.FormatBool(a), strconv.FormatBool(b))
}

// label compares a name that a log may leave out.
func (d *differences) label(field, a, b string) {
	if a != b && a != "" && b != "" {
		d.add(field, quoted(a), quoted(b))
	}
}

// compareLines returns the differences between two lines of one kind and subject, causes before results.
// Their state is compared at the end of the tick.
func compareLines(a, b *line) (d differences) {
	switch a.Kind {
	case replay.KindMove:
		return compareMoves(&a.given.body, &b.given.body, &a.Event, &b.Event)
	case replay.KindSpawn:
		return compareSpawns(&a.given, &b.given)
	case replay.KindMoved:
		if a.Position != b.Position {
			d.add("moved", Raw(a.Position), Raw(b.Position))
		}
		d.label("why", a.Name, b.Name)
	case replay.KindTest:
		if what, _, _ := compareShapes(&a.Shape, &b.Shape); what != nil {
			other := null
			if a.Shape.Shape == b.Shape.Shape {
				other = shapeJSON(&b.Shape)
			}
			d.add(a.Shape.Shape.String(), shapeJSON(&a.Shape), other)
		}
		d.flag("hit", a.Hit, b.Hit)
	case replay.KindSwitch:
		d.flag("active", a.Active, b.Active)
	}
	return d
}

func compareSpawns(a, b *unit) differences {
	d := differences(compareBodies(&a.body, &b.body))
	if len(d) > 0 && d[0].Field == "start" {
		d[0].Field = "spawn"
	}
	at := slices.IndexFunc(d, func(d replay.Difference) bool { return d.Field == "solver" })
	if at < 0 {
		at = len(d)
	}
	var own differences
	own.label("team", a.team, b.team)
	own.flag("solid", a.solid, b.solid)
	return slices.Insert(d, at, own...)
}

// compareMoves compares the bodies that two moves were given, their inputs and their results.
func compareMoves(x, y *body, a, b *replay.Event) differences {
	return append(compareBodies(x, y), compareResults(a, b)...)
}

// compareResults is replay.Compare, which knows nothing of contacts with units.
func compareResults(a, b *replay.Event) differences {
	d := replay.Compare(&a.Tick, &b.Tick)
	if a.Has&b.Has&replay.FieldContacts == 0 || (a.Has|b.Has)&omitted.Collider != 0 || len(a.Touched)+len(b.Touched) == 0 {
		return d
	}
	if len(a.Contacts) != len(b.Contacts) {
		at := slices.IndexFunc(d, func(d replay.Difference) bool { return d.Field == "contacts" })
		d[at].A, d[at].B = describeContacts(a, d[at].A), describeContacts(b, d[at].B)
		return d
	}
	var units differences
	for i := range a.Contacts {
		if x, y := touched(a, i), touched(b, i); x != y {
			units.add(fmt.Sprintf("contacts[%d].unit", i), nameOrNull(x), nameOrNull(y))
		}
	}
	at := slices.IndexFunc(d, func(d replay.Difference) bool {
		return !slices.Contains([]string{"input", "pos", "dir", "adjust", "outcome"}, d.Field)
	})
	if at < 0 {
		at = len(d)
	}
	return slices.Insert(d, at, units...)
}

func nameOrNull(name string) string {
	if name == "" {
		return null
	}
	return quoted(name)
}

// describeContacts returns plain, unless some of the contacts are with units, which have no numbers.
func describeContacts(e *replay.Event, plain string) string {
	if !slices.ContainsFunc(e.Contacts, func(c physics.Contact) bool { return c.Collider < 0 }) {
		return plain
	}
	return fmt.Sprintf("%d in all", len(e.Contacts))
}

var causeFields = []string{"start", "speed", "radius", "dt", "solver", "input", "box", "cylinder"}

// newMismatch returns nil if two lines have no differences.
func newMismatch(d differences, a, b *replay.Event) *Mismatch {
	if len(d) == 0 {
		return nil
	}
	m := &Mismatch{Divergence: diverge(d[0], a, b), Differences: d, Cause: Inputs}
	if solvable := a.Kind == replay.KindMove || a.Kind == replay.KindTest; solvable && !slices.Contains(causeFields, m.Field) {
		m.Cause = Results
	}
	if a.Kind == replay.KindTest && m.Field != "test" {
		m.Hints = append(m.Hints, text.Msg("The test is {1}.", text.QuoteUpTo(a.Name, 100)))
	}
	return m
}

// CompareSolved compares a line with what the solver made of it.
func CompareSolved(recorded, solved *replay.Event) []replay.Difference {
	var d differences
	switch recorded.Kind {
	case replay.KindMove:
		return compareResults(recorded, solved)
	case replay.KindTest:
		d.flag("hit", recorded.Hit, solved.Hit)
	}
	return d
}

// judge adds whether the solver agrees with one side's line, if it could be played.
func (m *Mismatch) judge(path string, recorded *replay.Event, solved *Solved) {
	if solved == nil {
		return
	}
	verdict := text.Phrase("Apart from the hash, {1} agrees with the solver on this tick.")
	if len(CompareSolved(recorded, &solved.Event)) > 0 {
		verdict = "Apart from the hash, {1} does not agree with the solver on this tick."
	}
	m.Hints = append(m.Hints, text.Msg(verdict, path))
}
