package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type mendCommand struct {
	Level    string       `arg:"" help:"A level file, a Unity scene, or a built-in level: ${levels}."`
	Output   string       `short:"o" required:"" placeholder:"OUT" help:"The level file to write, or - for standard output."`
	Passages *string      `placeholder:"close|widen" help:"What to do with each passage that must be closed or widened. Without it, both are described."`
	Warnings bool         `help:"Also mend warnings, where the hero then gets past."`
	Allow    []check.Kind `placeholder:"KIND" help:"Leave this kind alone. Give escape for a level without walls, or import to trust a scene as it was imported."`
	Force    bool         `help:"Replace OUT if it holds another level."`
	levelFlags
}

func (*mendCommand) Help() string {
	return `It fills sharp corners, covers joints, and merges or drops colliders that others cover. In a Unity scene
it leaves alone every object that has more than its collider. The exit status is 0 if OUT is proved safe
for every hero, with no error found. Otherwise it is 1: OUT has the changes that did help, and the rest is
listed. Warnings are mended only with --warnings. LEVEL itself is never changed.

Examples:

	contactlens mend tour -o mended.yaml
	contactlens mend Assets/Scenes/map.unity --speed 6.5 -o map.yaml
	contactlens mend cave.yaml --passages widen -o wider.yaml`
}

func (*mendCommand) finishesOnInterrupt() bool { return true }

func (c *mendCommand) Run(e *env) error {
	source, err := c.openLevel(e, c.Level)
	if err != nil {
		return err
	}
	opts, err := c.prepare(e, source)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupt()
	defer stop()

	progress := newProgress(e.stderr, c.Level)
	opts.Progress = progress.show
	opts.Hopeless = func(left mend.Remaining) {
		progress.close()
		e.toStderr().printf("Cannot be mended: %s%s", describeLeft(source.Level, left), whose(opts, left.Flaw))
	}
	result := mend.Run(ctx, source.Level, opts)
	progress.close()

	prose := e
	if c.Output == "-" || c.Output == "/dev/stdout" {
		prose = e.toStderr()
	}
	prose.printMend(source.Level, opts, result)
	if len(result.Outcomes) > 0 && result.Outcomes[0].After.Starts != nil {
		prose.printf("%s", explain.Starts(text.English, result.Outcomes[0].After))
	}
	prose.printProject(source.Project)
	data, err := e.store.LevelText(source, result.Edit, c.Output)
	if err != nil {
		return err
	}
	if err := e.writeLevel(c.Output, data); err != nil {
		return err
	}
	if source.Origin != nil && source.Origin.Scene != "" && len(result.Changes) > 0 && prose == e {
		scene := source.Origin.Scene
		if source.Kind == store.Scene {
			scene = c.Level
		}
		e.printf("To write the changes into the scene: %s", text.Command([]string{"contactlens", "apply", c.Output, scene}))
	}
	if !result.Proved {
		return errMismatch
	}
	return nil
}

// prepare refuses whatever is wrong before any time is spent, and returns what to mend for.
func (c *mendCommand) prepare(e *env, source *store.Source) (opts mend.Options, err error) {
	if source.Level.Player.Solver == physics.Swept {
		return opts, fmt.Errorf("%s: its solver is swept, which gives no verdict: use --solver classic", text.Escape(c.Level))
	}
	if c.Output != "-" {
		if err := e.mayWriteLevel(c.Output, c.Force, source.Watch...); err != nil {
			return opts, err
		}
	}
	accepted := projects{}.open(e, source)
	opts = mend.Options{Allow: c.Allow, Warnings: c.Warnings, Accepted: accepted.accepts, Scene: source.Origin != nil, Objects: c.objects(e, source)}
	opts.Doubts, opts.Spawn, opts.Places = source.Doubts(c.Allow), source.Trust(), source.Project.Entry().Places
	var errs []error
	if side := parseFlag(&errs, "passages", c.Passages, parsePassages); side != nil {
		opts.Passages = *side
	}
	opts.Heroes = []roster.Hero{roster.Player(source.Level)}
	if c.Speed == nil && c.Radius == nil {
		opts.Heroes = accepted.HeroesFor(source.Level)
	}
	for _, hero := range opts.Heroes {
		if _, err := hero.In(source.Level); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", text.Escape(c.Level), err))
		}
	}
	return opts, errors.Join(errs...)
}

// objects describes the Unity object of each collider, or is nil if the level has no scene that can be read.
func (c *mendCommand) objects(e *env, source *store.Source) []unity.Object {
	if source.Scene != nil {
		return source.Scene.Objects(source.Level, source.Origin)
	}
	if source.Origin == nil {
		return nil
	}
	if opts, _ := c.options(e); e.store.IsFile(source.Origin.Scene) {
		if target, err := e.store.OpenTarget(source.Origin.Scene, source.Origin, opts); err == nil {
			return target.Objects(source.Level, source.Origin)
		}
	}
	e.warn("the level's scene cannot be read, so none of its colliders is merged, resized or removed")
	return nil
}

func parsePassages(word string) (mend.Passages, error) {
	switch strings.ToLower(word) {
	case "close":
		return mend.Close, nil
	case "widen":
		return mend.Widen, nil
	}
	return mend.Ask, fmt.Errorf("unknown choice %.40q: use close or widen", word)
}

// whose names the hero of a flaw, if there are several.
func whose(opts mend.Options, f mend.Flaw) string {
	if len(opts.Heroes) < 2 || f.Hero.Name == "" {
		return ""
	}
	return fmt.Sprintf(" (%s)", f.Hero.Name)
}

func describeLeft(level *levels.Level, left mend.Remaining) string {
	message := explain.Remaining(text.English, level, left)
	if left.Kind == check.Escape {
		message += " " + openLevelHint
	}
	return message
}

// printMend lists the changes, the choices and what is left, and sums them up.
func (e *env) printMend(level *levels.Level, opts mend.Options, r *mend.Result) {
	for i, c := range r.Changes {
		e.printf("%d. %s%s", i+1, explain.Change(text.English, level, c), whose(opts, c.Flaw))
	}
	if len(r.Changes) > 0 {
		e.printf("")
	}
	for _, c := range r.Choices {
		parts := explain.Choice(text.English, level, c)
		e.printf("Choice: %s%s", parts[0], whose(opts, c.Flaw))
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
		e.printf("Left (%s): %s%s", severity, describeLeft(r.Level, left), whose(opts, left.Flaw))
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
	hasWarnings := func(o mend.Outcome) bool { return len(o.After.Findings) > o.After.Errors() }
	if !opts.Warnings && slices.ContainsFunc(r.Outcomes, hasWarnings) {
		e.printf("Warnings were left alone: add --warnings to try them too.")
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
