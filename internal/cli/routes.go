package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
)

type routesCommand struct {
	Level string `arg:"" help:"A level file, a Unity scene, or a built-in level: ${levels}."`
	JSON  bool   `name:"json" help:"Print one JSON object for each hero and route, with the input that walks it."`
	levelFlags
}

func (*routesCommand) Help() string {
	return `The places come from the project file, where the window's Routes page puts them. Each route is walked
with the level's solver. A place that a hero cannot get to does not fail this command, but it fails check.

Examples:

	contactlens routes map.unity
	contactlens routes map.yaml --radius 0.8 --json`
}

func (c *routesCommand) Run(e *env) error {
	source, err := c.openLevel(e, c.Level)
	if err != nil {
		return err
	}
	project := source.Project
	places := project.Entry().Places
	if len(places) < 2 {
		file := "a project file that you name with --project"
		if project.Path != "" {
			file = e.store.FromHere(project.Path)
		}
		return fmt.Errorf("%s: routes need two places, and it has %s. Add them in the window under Routes, or to %s:\n"+
			"levels:\n  - level: %s\n    places: {base: [-27, 0], dragon: [10, 3]}", text.Escape(c.Level), counted(len(places), "place"), text.Escape(file), text.Escape(project.Name))
	}
	heroes := []roster.Hero{roster.Player(source.Level)}
	rostered := c.Speed == nil && c.Radius == nil && project.Project != nil && len(project.Heroes) > 0
	if rostered {
		heroes = project.Heroes
	}
	var errs []error
	for i, hero := range heroes {
		level, err := hero.In(source.Level)
		var table routes.Table
		if err == nil {
			table, err = routes.Between(context.Background(), level, places)
		}
		run := checkRun{name: c.Level, level: level, given: source.Level.Player, hero: hero.Name, rostered: rostered}
		switch {
		case err != nil:
			errs = append(errs, fmt.Errorf("%s: %w", text.Escape(c.Level), err))
		case c.JSON:
			errs = append(errs, printJSON(e, run.routeLines(places, table)...))
		default:
			if i > 0 {
				e.printf("")
			}
			e.printf("%s: seconds of walking", run.subject())
			e.printRoutes(places, table)
		}
	}
	return errors.Join(errs...)
}

// printRoutes puts the names last, since no terminal agrees on how wide they are.
func (e *env) printRoutes(places []routes.Place, table routes.Table) {
	var head strings.Builder
	for to := range places {
		fmt.Fprintf(&head, "%8s", fmt.Sprint("to ", to+1))
	}
	e.printf("%s", &head)
	for from, row := range table {
		var line strings.Builder
		for to, route := range row {
			cell := "no way"
			if from == to {
				cell = "-"
			} else if route != nil {
				cell = explain.Seconds(route.Seconds)
			}
			fmt.Fprintf(&line, " %7s", cell)
		}
		e.printf("%s   from %d %s", &line, from+1, places[from].Name)
	}
}

// routeLine is a line of --json.
type routeLine struct {
	Level   string       `json:"level"`
	Hero    string       `json:"hero"`
	From    string       `json:"from"`
	To      string       `json:"to"`
	Seconds *json.Number `json:"seconds"`
	Input   *string      `json:"input"`
}

func (run checkRun) routeLines(places []routes.Place, table routes.Table) (lines []routeLine) {
	for from, row := range table {
		for to, route := range row {
			line := routeLine{Level: run.name, Hero: run.hero, From: places[from].Name, To: places[to].Name}
			if route != nil {
				line.Seconds, line.Input = new(jsonNumber(route.Seconds)), new(run.script(route.Input))
			}
			if from != to {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
