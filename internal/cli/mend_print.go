package cli

import (
	"fmt"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/levels"
)

// printMend lists the changes, the choices and what is left, and sums them up.
func (e *env) printMend(level *levels.Level, r *mend.Result) {
	whose := func(f mend.Flaw) string {
		if len(r.Outcomes) < 2 {
			return ""
		}
		return fmt.Sprintf(" (%s)", f.Hero.Name)
	}
	for i, c := range r.Changes {
		e.printf("%d. %s%s", i+1, explain.Change(text.English, level, c), whose(c.Flaw))
	}
	if len(r.Changes) > 0 {
		e.printf("")
	}
	for _, c := range r.Choices {
		parts := explain.Choice(text.English, level, c)
		e.printf("Choice: %s%s", parts[0], whose(c.Flaw))
		e.printf("   %s", parts[1])
		e.printf("   %s", parts[2])
		e.printf("")
	}
	for _, left := range r.Remaining {
		severity := "error"
		if left.IsWarning() {
			severity = "warning"
		} else if left.Kind == "" {
			severity = "unproved"
		}
		message := explain.Remaining(text.English, r.Level, left)
		if left.Kind == check.Escape {
			message += " " + openLevelHint
		}
		e.printf("Left (%s): %s%s", severity, message, whose(left.Flaw))
	}
	if len(r.Remaining) > 0 {
		e.printf("")
	}
	for _, o := range r.Outcomes {
		if !r.Cancelled {
			e.printf("%s at speed %v, radius %v: before, %s; now, %s", o.Hero.Name, o.Hero.Speed, o.Hero.Radius, verdictAndCounts(o.Before), verdictAndCounts(o.After))
		}
	}
	e.printf("%s", explain.Mended(text.English, r))
	if len(r.Choices) > 0 {
		e.printf("Add --passages close or --passages widen to make the choice.")
	}
}

// verdictAndCounts reads "safe (no errors found, 2 warnings)".
func verdictAndCounts(r *check.Result) string {
	errors := counted(r.Errors(), "error")
	if r.Errors() == 0 {
		errors += " found"
	}
	return fmt.Sprintf("%s (%s, %s)", r.Verdict, errors, counted(len(r.Findings)-r.Errors(), "warning"))
}

func isMendableError(f check.Finding) bool { return f.Kind.IsError() && mend.Attempts(f) }

// suggestMend ends the check of a level with the command that would mend it for the same heroes.
func (j *checkJob) suggestMend(name string) {
	if !j.mendable || j.Speeds != nil {
		return
	}
	j.mendable = false
	args := append([]string{"contactlens", "mend", name}, j.args()...)
	if j.Project != "" {
		args = append(args, "--project", j.Project)
	}
	for _, kind := range j.Allow {
		args = append(args, "--allow", string(kind))
	}
	out := "mended.yaml"
	if filepath.Base(name) == out {
		out = "mended-again.yaml"
	}
	j.prose(j.env).printf("To mend it: %s", text.Command(append(args, "-o", out)))
}
