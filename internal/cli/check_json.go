package cli

import (
	"encoding/json"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/physics"
)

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
