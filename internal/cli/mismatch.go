package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
)

// listed is how many differences or contacts a report gives.
const listed = 20

// printAgreement says how much was compared, so that an empty comparison cannot pass for a proof.
func (e *env) printAgreement(r *desync.Result, holder string) {
	switch {
	case r.Agreed == 0:
		e.printf("Nothing was compared: %s no ticks.", holder)
	case r.Compared.String() == "":
		e.printf("No results were compared: %s only the input of %s, and no field such as pos, dir or hash.", holder, countTicks(r))
	default:
		e.printf("OK: %s with no difference in %v.", countTicks(r), r.Compared)
	}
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
		fmt.Fprintf(table, "\n  field\t%s\t%s\n", plain.Line(nameA), plain.Line(nameB))
		for _, d := range m.Differences[:min(len(m.Differences), listed)] {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", d.Field, d.A, d.B)
		}
		printRest(table, len(m.Differences))
		fmt.Fprintln(table, "  (numbers are raw: 1024 is one unit)")
	}
	if len(m.Hints) > 0 {
		fmt.Fprintln(table)
	}
	for _, hint := range m.Hints {
		fmt.Fprintln(table, plain.Line(hint.In(text.English)))
	}
	if s := m.Solved; s != nil {
		fmt.Fprintf(table, "\nThe solver, from %v with input %v: %v\n", s.Before.Position, s.Input, s.Outcome)
		fmt.Fprintf(table, "  %s\n", plain.Line(explain.Tick(text.English, level, s.Before, &s.Report)))
		for _, c := range s.Contacts[:min(len(s.Contacts), listed)] {
			fmt.Fprintf(table, "  contact with collider %d\tnormal %s\tadjust %s\t%s\n", c.Collider,
				desync.Raw(c.Normal), desync.Raw(c.BorderAdjust), plain.Line(explain.Collider(level, c.Collider)))
		}
		printRest(table, len(s.Contacts))
	}
	table.Flush()
}

func printRest(table *tabwriter.Writer, count int) {
	if count > listed {
		fmt.Fprintf(table, "  and %d more\n", count-listed)
	}
}

func (e *env) printCommand(args []string) {
	e.printf("")
	e.printf("To see it in the window:")
	e.printf("  contactlens %s", plain.Command(args))
}
