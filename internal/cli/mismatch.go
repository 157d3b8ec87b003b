package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// mostListed is how many differences or contacts a report gives.
const mostListed = 20

// printAgreement says how much was compared, so that an empty comparison cannot pass for a proof.
func (e *env) printAgreement(r *desync.Result, files int) {
	holder := "the file holds"
	if files == 2 {
		holder = "the two files share"
	} else if files > 2 {
		holder = "the files share"
	}
	switch {
	case r.Doubt != nil:
		e.printf("Unchecked: %s.", r.Doubt)
	case r.Agreed == 0:
		e.printf("Nothing was compared: %s no ticks.", holder)
	case files == 1 && r.Scale != 0 && !r.Checked():
		e.printf("Nothing was judged: the game has its own solver, and the file holds no moves.")
	case files == 1 && r.Scale != 0:
		e.printf("The game has its own solver, so its moves were only judged against the level: %s.", countTicks(r))
		if len(r.Trouble) == 0 {
			e.printf("There was no trouble.")
		}
	case !r.Checked():
		e.printf("Nothing was compared: %s %s, and no field to compare, such as pos, dir or hash.", holder, countTicks(r))
	default:
		e.printf("OK: %s with no difference in %s.", countTicks(r), strings.Join(comparedFields(r), ", "))
	}
}

// status fails unless something was compared, and all of it agrees. Trouble counts only where it is all that was looked for.
func status(r *desync.Result) error {
	if r.Differs() || !r.Checked() || r.Scale != 0 && hasFault(r) {
		return errMismatch
	}
	return nil
}

// hasFault reports whether there was trouble beyond notes.
func hasFault(r *desync.Result) bool {
	return slices.ContainsFunc(r.Trouble, func(t desync.TroubleCount) bool { return !t.Kind.IsNote() })
}

// comparedFields names the fields that were compared, with one for each kind of line.
func comparedFields(r *desync.Result) (fields []string) {
	for kind := replay.KindMove; kind <= replay.KindChecksum; kind++ {
		if kind == replay.KindRollback && r.Kinds.Has(kind) {
			fields = append(fields, "repeat")
		} else if r.Kinds.Has(kind) {
			fields = append(fields, kind.String())
		}
		if kind == replay.KindMove && r.Compared.String() != "" {
			fields = append(fields, r.Compared.String())
		}
	}
	return fields
}

// inSubject says what a difference is about, as the end of a sentence that has named the tick.
func inSubject(m *desync.Mismatch) string {
	if !m.Walk && m.Cause != desync.Length {
		return ", in " + m.Name().In(text.English)
	}
	return ""
}

func countTicks(r *desync.Result) string {
	if r.Agreed == 1 {
		return fmt.Sprintf("1 tick (number %d)", r.First)
	}
	return fmt.Sprintf("%d ticks (%d to %d)", r.Agreed, r.First, r.Last)
}

// printMismatch lists each field with both values, and then what the solver saw on that tick.
func (e *env) printMismatch(r *desync.Result, level *levels.Level, names [2]string) {
	m, table := r.Mismatch, tabwriter.NewWriter(e.stdout, 0, 0, 3, ' ', 0)
	if len(m.Differences) > 0 {
		var inUnits replay.Scale
		fmt.Fprintf(table, "\n  field\t%s\t%s\n", text.Escape(names[0]), text.Escape(names[1]))
		for _, d := range m.Differences[:min(len(m.Differences), mostListed)] {
			if d.Scale != 0 && (r.Scale != 0 || m.Cause == desync.State || d.Field == "event") {
				d.A, d.B, inUnits = d.Scale.InUnits(d.A), d.Scale.InUnits(d.B), d.Scale
			}
			fmt.Fprintf(table, "  %s\t%s\t%s\n", text.Escape(d.Field), text.Escape(d.A), text.Escape(d.B))
		}
		if m.Lines != [2]int{} {
			fmt.Fprintf(table, "  (line)\t%s\t%s\n", lineNumber(m.Lines[0]), lineNumber(m.Lines[1]))
		}
		printRest(table, len(m.Differences))
		if inUnits != 0 {
			fmt.Fprintf(table, "  (numbers are in units: the log has %d to one)\n", inUnits)
		} else if r.Scale == 0 && m.Cause != desync.State && m.Cause != desync.Order && m.Cause != desync.Checksum && m.Field != "event" {
			fmt.Fprintln(table, "  (numbers are raw: 1024 is one unit)")
		}
	}
	if len(m.Hints) > 0 {
		fmt.Fprintln(table)
	}
	for _, hint := range m.Hints {
		fmt.Fprintln(table, text.Escape(hint.In(text.English)))
	}
	if m.Solved != nil {
		printSolved(table, m.Solved, level)
	}
	printSpread(table, m)
	table.Flush()
}

func lineNumber(line int) string {
	if line == 0 {
		return "-"
	}
	return strconv.Itoa(line)
}

func printSolved(table *tabwriter.Writer, s *desync.Solved, level *levels.Level) {
	// The explanation names what was touched by its place in a level, so each unit is given one.
	named, report := *level, s.Report
	named.Colliders, report.Contacts = slices.Clip(level.Colliders), slices.Clone(s.Contacts)
	for i, unit := range s.Touched {
		if unit != "" {
			report.Contacts[i].Collider, named.Colliders = len(named.Colliders), append(named.Colliders, levels.Collider{Name: unit})
		}
	}
	fmt.Fprintf(table, "\nThe solver, from %v with input %v: %v\n", s.Before.Position, s.Input, s.Outcome)
	fmt.Fprintf(table, "  %s\n", text.Escape(explain.Tick(text.English, &named, s.Before, &report)))
	for _, c := range report.Contacts[:min(len(s.Contacts), mostListed)] {
		what := fmt.Sprint("collider ", c.Collider)
		if c.Collider >= len(level.Colliders) {
			what = "a unit"
		}
		fmt.Fprintf(table, "  contact with %s\tnormal %s\tadjust %s\t%s\n", what,
			desync.Raw(c.Normal), desync.Raw(c.BorderAdjust), text.Escape(explain.Collider(text.English, &named, c.Collider)))
	}
	printRest(table, len(s.Contacts))
}

// printSpread lists what else came to differ, and when.
func printSpread(table *tabwriter.Writer, m *desync.Mismatch) {
	if len(m.Spread) == 0 {
		return
	}
	count := strconv.Itoa(len(m.Spread))
	if m.SpreadCut {
		count = "at least " + count
	}
	fmt.Fprintf(table, "\nAfter that, %s more came to differ:\n", count)
	for _, d := range m.Spread[:min(len(m.Spread), mostListed)] {
		fmt.Fprintf(table, "  tick %d\t%s\t%s\n", d.Tick, d.Name().In(text.English), text.Escape(d.Field))
	}
	printRest(table, len(m.Spread))
}

func printRest(out io.Writer, count int) {
	if count > mostListed {
		fmt.Fprintf(out, "  and %d more\n", count-mostListed)
	}
}

// resultLine is what verify and diff print with --json.
type resultLine struct {
	Result   string          `json:"result"`
	Tick     *int64          `json:"tick,omitempty"`
	Unit     json.RawMessage `json:"unit,omitempty"`
	Collider *int            `json:"collider,omitempty"`
	Field    string          `json:"field,omitempty"`
	A        json.RawMessage `json:"a,omitempty"`
	B        json.RawMessage `json:"b,omitempty"`
	At       []*string       `json:"at,omitempty"`
	Repeat   string          `json:"repeat,omitempty"`
	Groups   [][]string      `json:"groups,omitempty"`
	Absent   []string        `json:"absent,omitempty"`
	Trouble  []troubleEntry  `json:"trouble,omitempty"`
}

type troubleEntry struct {
	Kind  string          `json:"kind"`
	Unit  json.RawMessage `json:"unit,omitempty"`
	Tick  int64           `json:"tick"`
	Count int             `json:"count"`
}

func (e *env) printResult(r *desync.Result, paths []string) error {
	var d desync.Divergence
	line := resultLine{Result: "same"}
	switch {
	case r.Differs():
		line.Result = "differs"
	case !r.Checked():
		line.Result = "unchecked"
		e.toStderr().printAgreement(r, len(paths))
	case r.Scale != 0 && len(paths) == 1:
		line.Result = "own-solver"
	}
	if r.Mismatch != nil {
		d, line.Tick = r.Mismatch.Divergence, &r.Mismatch.Tick
		if r.Mismatch.Repeat {
			line.Repeat = paths[r.Pair[0]]
		}
	}
	if len(paths) > 2 {
		for _, group := range r.Groups {
			line.Groups = append(line.Groups, pick(paths, group))
		}
		line.Absent = pick(paths, r.Absent)
	}
	if r.Levels != nil {
		d = desync.Divergence{Subject: r.Levels.Subject, Field: "level", A: r.Levels.A, B: r.Levels.B}
	}
	line.Unit, line.Field, line.A, line.B = unitJSON(d.Unit, d.Numbered, d.Walk), d.Field, json.RawMessage(d.A), json.RawMessage(d.B)
	if d.IsCollider {
		line.Collider = &d.Collider
	}
	if d.At != [2]string{} {
		line.At = []*string{textOrNull(d.At[0]), textOrNull(d.At[1])}
	}
	for _, t := range countBy(r.Trouble, func(t desync.TroubleCount) string { return t.Kind.String() + " " + t.Unit }) {
		line.Trouble = append(line.Trouble, troubleEntry{t.Kind.String(), unitJSON(t.Unit, t.Numbered, t.Walk), t.Tick, t.Count})
	}
	return cmp.Or(printJSON(e, line), status(r))
}

func textOrNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// unitJSON returns a unit as its log writes it, or nil if that does not.
func unitJSON(name string, numbered, walk bool) json.RawMessage {
	if name == "" || walk {
		return nil
	}
	return json.RawMessage((&replay.Event{Kind: replay.KindGone, Unit: name, Numbered: numbered}).JSON("unit"))
}
