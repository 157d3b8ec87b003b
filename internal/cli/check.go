package cli

import (
	"errors"
	"fmt"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/physics"
)

type checkCommand struct {
	Levels   []string     `arg:"" name:"level" help:"Level files, Unity scenes, or built-in levels: ${levels}."`
	Verdicts bool         `help:"Bracket the speed limit, and print one JSON object for each level and hero in place of the findings."`
	Strict   bool         `help:"Also fail unless every verdict is safe and the whole floor was seen."`
	Project  string       `placeholder:"FILE" help:"The heroes and the accepted findings. The default is the nearest contactlens.yaml."`
	JSON     bool         `name:"json" help:"Print one JSON object for each finding, and the summary to standard error."`
	Out      string       `placeholder:"DIR" help:"Write a replay and a picture of each finding, and a map of the level."`
	Allow    []check.Kind `placeholder:"KIND" help:"Do not report this kind. Give escape for a level without walls."`
	Keys     bool         `help:"Search with the eight keys at one speed only, and give no verdict."`
	Budget   *int64       `placeholder:"TICKS" help:"The most ticks that one search may take (twenty million if not given). It bounds the proof too."`
	Speeds   *speedRange  `placeholder:"LOW..HIGH" help:"Check at each speed, in steps of 0.25, up to the first with an error."`
	reportFlags
	levelFlags
}

func (*checkCommand) Help() string {
	return `Each hero gets a verdict: safe (proved, for any direction and any speed up to its own), breaks or
unknown. Errors are spawn, breach, escape, trap and throw; any of them gives exit status 1. Warnings
are sink, jitter and snag. Each finding comes with the input that leads to it.

Examples:

	contactlens check tour --out findings
	contactlens check maps/*.yaml --strict --report report.html
	contactlens check map.unity --verdicts`
}

var errInterrupted = errors.New("interrupted: the check is not complete")

func (*checkCommand) finishesOnInterrupt() bool { return true }

func (c *checkCommand) Run(e *env) error {
	if err := c.prepare(e); err != nil {
		return err
	}
	ctx, stop := untilInterrupt()
	defer stop()

	// One bad level does not keep the others from being checked.
	var errs []error
	job := checkJob{checkCommand: c, ctx: ctx, env: e, projects: projects{}, folder: findingsFolder{dir: c.Out, inputs: c.Levels}}
	for i := 0; i < len(c.Levels) && ctx.Err() == nil; i++ {
		errs = append(errs, job.checkAndReport(c.Levels[i]))
	}
	errs = append(errs, job.writeReport())
	if ctx.Err() != nil && !job.failed { // or it would pass for a clean result
		errs = append(errs, errInterrupted)
	}
	if err := errors.Join(errs...); err != nil || !job.failed {
		return err
	}
	return errMismatch
}

// prepare refuses bad flags before any time is spent.
func (c *checkCommand) prepare(e *env) error {
	switch opts, err := c.options(); {
	case err != nil:
		return err
	case c.Budget != nil && *c.Budget <= 0:
		return fmt.Errorf("--budget: %d is not a positive number of ticks", *c.Budget)
	case c.Speeds != nil && c.Speed != nil:
		return errors.New("--speed and --speeds cannot be used together")
	case c.Speeds != nil && c.Verdicts:
		return errors.New("--verdicts and --speeds cannot be used together: --verdicts finds the speed limit by itself")
	case c.Keys && c.needsVerdict() != "":
		return fmt.Errorf("--keys gives no verdict, so it cannot be used with %s", c.needsVerdict())
	case opts.Overrides.Solver != nil && *opts.Overrides.Solver == physics.Swept && c.needsVerdict() != "":
		return fmt.Errorf("--solver swept gives no verdict, so it cannot be used with %s", c.needsVerdict())
	case c.Out != "":
		if err := e.store.MakeFolder(c.Out); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	return c.prepareReport(e)
}

// needsVerdict returns a flag that does, or "".
func (c *checkCommand) needsVerdict() string {
	switch {
	case c.Verdicts:
		return "--verdicts"
	case c.Strict:
		return "--strict"
	}
	return ""
}

// prose returns where sentences go: with --json or --verdicts, standard output is for JSON alone.
func (c *checkCommand) prose(e *env) *env {
	if c.JSON || c.Verdicts {
		return e.toStderr()
	}
	return e
}
