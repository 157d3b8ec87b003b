package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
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
		if run.coverage != nil {
			advice = run.coverage.EscapeAdvice(text.English, advice)
		}
		advice += " " + openLevelHint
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
	if run.Omitted > 0 {
		e.printf("Left out: %s, beyond the first %d of a kind.", counted(run.Omitted, "place"), check.MaxFindings)
	}
	if run.Verdict != check.NoVerdict {
		e.printf("Verdict: %s (%s).", run.Verdict, explain.Verdict(text.English, run.Result))
		e.printf("It is about breaches, and covers walking, and skills once the game lands them (Land or SweptMove), but not units that block or colliders that switch.")
		if run.coverage != nil {
			e.printf("%s", run.coverage.Scope().In(text.English))
		}
	}
	e.printf("%s", run.extent())
}

// subject names the level and the body.
func (run checkRun) subject() string {
	subject := run.name
	if run.rostered {
		subject += " for " + run.hero
	}
	return fmt.Sprintf("%s at speed %v, radius %v", subject, run.level.Player.Speed, run.level.Player.Radius)
}

// headline counts the findings. Only breaches can be proved absent, so it never says a plain "no errors".
func (run checkRun) headline() string {
	errors := counted(run.Errors(), "error")
	switch {
	case run.Errors() > 0:
	case run.Verdict == check.Breaks:
		errors = "breaks, but that is allowed or accepted; no other error found"
	case run.Verdict == check.Safe && run.WholeFloor:
		errors = "no errors found (proved for breaches)"
	default:
		errors = "no errors found (no proof)"
	}
	headline := fmt.Sprintf("%s: %s, %s", run.subject(), errors, counted(len(run.Findings)-run.Errors(), "warning"))
	if run.accepted > 0 {
		headline += fmt.Sprintf(", %d accepted", run.accepted)
	}
	for i, kind := range run.allowed {
		if i == 0 {
			headline += "; not looked for:"
		}
		headline += " " + string(kind)
	}
	return headline
}

// extent says how much was searched, and why no more.
func (run checkRun) extent() string {
	if run.Buried {
		return "Nothing was explored: the body starts inside a collider."
	}
	when := ""
	if !run.WholeFloor {
		when = " BEFORE THE WHOLE FLOOR WAS SEEN"
	}
	ending := "It finished within the budget."
	if run.Cancelled {
		ending = "It was interrupted" + when + "."
	} else if run.OutOfBudget {
		ending = "The budget ran out" + when + ": raise --budget to go on."
	}
	if run.Verdict == check.NoVerdict {
		ending += " A search is no proof."
	}
	return message.NewPrinter(language.English).Sprintf("The search took %d ticks on %d square units of floor. %s", run.Ticks, int64(run.Floor.Area()/fixmath.One), ending)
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
	MuchLeftOut     bool `json:"much_left_out"`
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
	if c := run.coverage; c != nil {
		line.Import = &importCounts{c.Imported, c.Lost, c.Unread, c.MuchLeftOut()}
	}
	return line
}
