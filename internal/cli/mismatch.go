package cli

import (
	"fmt"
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
	}
	switch {
	case r.Agreed == 0:
		e.printf("Nothing was compared: %s no ticks.", holder)
	case r.Match && !r.Checked():
		e.printf("No results were compared: %s %s, and no result or state to compare.", holder, countTicks(r))
	case r.Match:
		e.printf("OK: %s with no difference in %s.", countTicks(r), strings.Join(comparedFields(r), ", "))
	case !r.Checked() && files == 2:
		e.printf("Nothing was compared: %s %s, and no field of them.", holder, countTicks(r))
	case r.Compared.String() == "":
		e.printf("No results were compared: %s only the input of %s, and no field such as pos, dir or hash.", holder, countTicks(r))
	default:
		e.printf("OK: %s with no difference in %v.", countTicks(r), r.Compared)
	}
}

// comparedFields names the fields of a match that were compared, with one for each kind of line.
func comparedFields(r *desync.Result) (fields []string) {
	for kind := replay.KindMove; kind <= replay.KindState; kind++ {
		if r.Kinds.Has(kind) {
			fields = append(fields, kind.String())
		}
		if kind == replay.KindMove && r.Compared.String() != "" {
			fields = append(fields, r.Compared.String())
		}
	}
	return fields
}

// inSubject says what a difference in a match is about, as the end of a sentence that has named the tick.
func inSubject(r *desync.Result) string {
	if m := r.Mismatch; r.Match && m.Cause != desync.Length {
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
func (e *env) printMismatch(m *desync.Mismatch, level *levels.Level, nameA, nameB string) {
	table := tabwriter.NewWriter(e.stdout, 0, 0, 3, ' ', 0)
	if len(m.Differences) > 0 {
		fmt.Fprintf(table, "\n  field\t%s\t%s\n", text.Escape(nameA), text.Escape(nameB))
		for _, d := range m.Differences[:min(len(m.Differences), mostListed)] {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", text.Escape(d.Field), text.Escape(d.A), text.Escape(d.B))
		}
		if m.Lines != [2]int{} {
			fmt.Fprintf(table, "  (line)\t%s\t%s\n", lineNumber(m.Lines[0]), lineNumber(m.Lines[1]))
		}
		printRest(table, len(m.Differences))
		if m.Cause != desync.State {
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

// printSpread lists what else came to differ in a match, and when.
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

func printRest(table *tabwriter.Writer, count int) {
	if count > mostListed {
		fmt.Fprintf(table, "  and %d more\n", count-mostListed)
	}
}
