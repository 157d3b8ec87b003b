package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// script returns a finding's keys. Under --speeds they begin with the speed, which no flag gives.
func (c *checkCommand) script(run checkRun, f check.Finding) string {
	if c.Speeds == nil || len(f.Input) == 0 {
		return f.Input.String()
	}
	script := slices.Clone(f.Input)
	script[0].Change = replay.Change{Speed: &run.level.Player.Speed}
	return script.String()
}

// message says what happens in a finding, and what would mend it.
func (run checkRun) message(f check.Finding) string {
	message := explain.Finding(text.English, run.level, f) + " " + explain.Advice(text.English, run.level, f)
	if f.Kind == check.Escape {
		message += " Use --allow escape if the level is meant to be open."
	}
	return message
}

func (c *checkCommand) printFindings(e *env, run checkRun) {
	for i, f := range run.Findings {
		e.printf("%d. %s: %s at %v", i+1, f.Kind.Severity(), f.Kind, f.Position)
		e.printf("   %s", run.message(f))
		if len(f.Input) > 0 {
			e.printf("   keys: %s", c.script(run, f))
		}
		e.printf("")
	}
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
}

func (c *checkCommand) printJSON(e *env, run checkRun) error {
	var lines strings.Builder
	out := json.NewEncoder(&lines)
	out.SetEscapeHTML(false)
	for _, f := range run.Findings {
		err := out.Encode(findingLine{
			Kind: f.Kind, Severity: f.Kind.Severity(), Level: run.name,
			Position:  [2]json.Number{json.Number(f.Position.X.String()), json.Number(f.Position.Z.String())},
			Colliders: append([]int{}, f.Colliders...), // never null
			Message:   run.message(f), Input: c.script(run, f),
			Speed: json.Number(run.level.Player.Speed.String()), Solver: run.level.Player.Solver,
		})
		if err != nil {
			return err
		}
	}
	fmt.Fprint(e.stdout, plain.JSON(lines.String()))
	return nil
}

func (e *env) printSummary(run checkRun) {
	e.printf("%s", run.headline())
	if run.Omitted > 0 {
		e.printf("Left out: %s, beyond the first %d of a kind.", counted(run.Omitted, "place"), check.MaxFindings)
	}
	e.printf("%s", run.extent())
}

func (run checkRun) headline() string {
	errors := run.Errors()
	return fmt.Sprintf("%s at speed %v: %s, %s", run.name, run.level.Player.Speed, counted(errors, "error"), counted(len(run.Findings)-errors, "warning"))
}

// extent says how much was explored, and why no more.
func (run checkRun) extent() string {
	if run.Buried {
		return "Nothing was explored: the body starts inside a collider."
	}
	ending := fmt.Sprintf("in pass %d of %d", run.Passes+1, check.Passes)
	if run.Passes == 0 {
		ending = "BEFORE THE WHOLE FLOOR WAS SEEN"
	}
	switch {
	case run.Cancelled:
		ending = "It was interrupted " + ending + "."
	case run.OutOfBudget:
		ending = "The budget ran out " + ending + ": raise --budget to go on."
	case run.OutOfRoom:
		ending = "It reached its bound on memory " + ending + "."
	default:
		ending = "It finished within the budget."
	}
	return message.NewPrinter(language.English).Sprintf("The search kept %d positions on %d square units of floor, in %d ticks. %s A search is no proof.",
		run.States, run.Floor.Area(), run.Ticks, ending)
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
