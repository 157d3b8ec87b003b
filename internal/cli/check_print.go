package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// script spells an input for the run command. It begins with the hero's speed and radius, where no
// flag gives them.
func (run checkRun) script(input replay.Script) string {
	if len(input) == 0 {
		return ""
	}
	script, body := slices.Clone(input), run.level.Player
	if body.Speed != run.given.Speed && script[0].Change.Speed == nil {
		script[0].Change.Speed = &body.Speed
	}
	if body.Radius != run.given.Radius {
		script[0].Change.Radius = &body.Radius
	}
	return script.String()
}

const openLevelHint = "Use --allow escape if the level is meant to be open."

// message says what happens in a finding, and what would mend it.
func (run checkRun) message(f check.Finding) string {
	advice := explain.Advice(text.English, run.level, f)
	if f.Kind == check.Escape {
		advice = run.source.Origin.Coverage().EscapeAdvice(text.English, advice) + " " + openLevelHint
	}
	return explain.Finding(text.English, run.level, f) + " " + advice
}

func (e *env) printFindings(run checkRun) {
	for i, f := range run.Findings {
		e.printf("%d. %s: %s at %v", i+1, f.Kind.Severity(), f.Kind, f.Position)
		e.printf("   %s", run.message(f))
		if len(f.Input) > 0 {
			e.printf("   keys: %s", run.script(f.Input))
		}
		e.printf("")
	}
}

func (e *env) printSummary(run checkRun) {
	e.printf("%s", run.headline())
	if run.Verdict == check.NoVerdict {
		e.printf("No verdict: this was only a search, which proves nothing.")
	} else {
		e.printf("Verdict: %s (%s).", run.Verdict, explain.Verdict(text.English, run.Result))
	}
	for _, doubt := range explain.Doubts(text.English, run.Result) {
		e.printf("  %s", doubt)
	}
	if starts := explain.Starts(text.English, run.Result); starts != "" {
		e.printf("%s", starts)
	}
	if shortfall := run.shortfall(); shortfall != "" {
		e.printf("%s", shortfall)
	}
	if run.Verdict != check.NoVerdict {
		e.printf("%s", explain.Scope.In(text.English))
	}
}

// subject names the level and the body.
func (run checkRun) subject() string {
	subject := run.name
	if run.rostered {
		subject += " for " + run.hero
	}
	return fmt.Sprintf("%s at speed %v, radius %v", subject, run.level.Player.Speed, run.level.Player.Radius)
}

// headline counts the findings.
func (run checkRun) headline() string {
	errors := counted(run.Errors(), "error")
	if run.Errors() == 0 {
		errors += " found"
	}
	headline := fmt.Sprintf("%s: %s, %s", run.subject(), errors, counted(len(run.Findings)-run.Errors(), "warning"))
	if run.Omitted > 0 {
		headline += fmt.Sprintf(", %d more beyond the first %d of a kind", run.Omitted, check.MaxFindings)
	}
	if run.Accepted > 0 {
		headline += fmt.Sprintf(", %d accepted", run.Accepted)
	}
	for i, kind := range run.allowed {
		if i == 0 {
			headline += "; allowed:"
		}
		headline += " " + string(kind)
	}
	return headline
}

// shortfall says what the search left out and why, or returns "".
func (run checkRun) shortfall() string {
	said := func(d check.Doubt) bool { return d.Reason == check.Stopped || d.Reason == check.OverBudget }
	switch {
	case run.Verdict == check.Unknown && slices.ContainsFunc(run.Doubts, said):
		return ""
	case run.Buried:
		return "Nothing was searched: the body starts inside a collider."
	case run.Cancelled:
		return "It was interrupted, so the list may be incomplete."
	case run.OutOfBudget:
		return "The budget ran out, so the list may be incomplete: raise --budget to go on."
	case !run.WholeFloor:
		return "The floor is too large to search all of it, so the list may be incomplete."
	}
	return ""
}

func counted(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func isMendableError(f check.Finding) bool { return f.Kind.IsError() && mend.Attempts(f) }

// suggestMend ends the check of a level with the command that would mend it for the same heroes.
func (j *checkJob) suggestMend(name string) {
	if !j.mendable || j.Speeds != nil {
		return
	}
	j.mendable = false
	args := append([]string{"contactlens", "mend", name}, j.args()...)
	for _, kind := range j.Allow {
		args = append(args, "--allow", string(kind))
	}
	out := "mended.yaml"
	if filepath.Base(name) == out {
		out = "mended-again.yaml"
	}
	j.prose(j.env).printf("To mend it: %s", text.Command(append(args, "-o", out)))
}

// findingLine is a line of --json.
type findingLine struct {
	Kind      check.Kind     `json:"kind"`
	Severity  string         `json:"severity"`
	Level     string         `json:"level"`
	Position  [2]json.Number `json:"position"`
	Colliders []int          `json:"colliders"`
	Message   string         `json:"message"`
	Input     string         `json:"input"`
	Speed     json.Number    `json:"speed"`
	Solver    physics.Solver `json:"solver"`
	Hero      string         `json:"hero"`
	Radius    json.Number    `json:"radius"`
	Cause     check.Cause    `json:"cause"`
}

// verdictLine is a line of --verdicts.
type verdictLine struct {
	Level         string        `json:"level"`
	Hero          string        `json:"hero"`
	Radius        json.Number   `json:"radius"`
	Speed         json.Number   `json:"speed"`
	Verdict       check.Verdict `json:"verdict"`
	SafeSpeed     json.Number   `json:"safe_speed"`
	BreakingSpeed *json.Number  `json:"breaking_speed"`
	Input         *string       `json:"input"`
	Import        *importCounts `json:"import,omitempty"`
}

// importCounts says what part of a Unity scene a verdict is about.
type importCounts struct {
	Colliders       int  `json:"colliders"`
	LeftOut         int  `json:"left_out"`
	UnreadInstances int  `json:"unread_instances"`
	MuchLeftOut     bool `json:"much_left_out"` // over a fifth, or 20
}

func jsonNumber(n fixmath.Num) json.Number { return json.Number(n.String()) }

func (run checkRun) findingLines() (lines []findingLine) {
	body := run.level.Player
	for _, f := range run.Findings {
		lines = append(lines, findingLine{
			Kind: f.Kind, Severity: f.Kind.Severity(), Level: run.name,
			Position:  [2]json.Number{jsonNumber(f.Position.X), jsonNumber(f.Position.Z)},
			Colliders: append([]int{}, f.Colliders...), // never null
			Message:   run.message(f), Input: run.script(f.Input),
			Speed: jsonNumber(body.Speed), Solver: body.Solver, Hero: run.hero, Radius: jsonNumber(body.Radius), Cause: f.Cause,
		})
	}
	return lines
}

func (run checkRun) verdictLine() verdictLine {
	line := verdictLine{
		Level: run.name, Hero: run.hero, Radius: jsonNumber(run.level.Player.Radius), Speed: jsonNumber(run.level.Player.Speed),
		Verdict: run.Verdict, SafeSpeed: jsonNumber(run.SafeSpeed),
	}
	if run.BreakingInput != nil {
		line.BreakingSpeed, line.Input = new(jsonNumber(run.BreakingSpeed)), new(run.script(run.BreakingInput))
	}
	if origin := run.source.Origin; origin != nil {
		c := origin.Coverage()
		lost, unread := c.Count(unity.NotImported), c.Count(unity.Unread)
		line.Import = &importCounts{c.Imported, lost, unread, 4*(lost+unread) > c.Imported || lost+unread >= 20}
	}
	return line
}
