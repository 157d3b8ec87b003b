package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type checkCommand struct {
	Levels []string     `arg:"" name:"level" help:"Level files, Unity scenes, or built-in levels: ${levels}."`
	JSON   bool         `name:"json" help:"Print one JSON object for each finding, and the summary to standard error."`
	Out    string       `placeholder:"DIR" help:"Write a replay and a picture of each finding, and a map of the level."`
	Budget *int64       `placeholder:"TICKS" help:"The most ticks that one search may take (five million if not given)."`
	Allow  []check.Kind `placeholder:"KIND" help:"Do not report this kind. Give escape for a level without walls."`
	Speeds *speedRange  `placeholder:"LOW..HIGH" help:"Search at each speed, in steps of 0.25, up to the first with an error."`
	levelFlags
}

func (*checkCommand) Help() string {
	return `Errors are spawn, breach, escape, trap and throw; any of them gives exit status 1. Warnings are sink,
jitter and snag. Each finding comes with the keys that lead to it. Finding none is no proof.

Examples:

	contactlens check tour --out findings
	contactlens check maps/*.yaml --json --allow escape
	contactlens check map.unity --speeds 5..10`
}

var errInterrupted = errors.New("interrupted: the check is not complete")

func (c *checkCommand) Run(e *env) error {
	if err := c.prepare(e); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	// One bad level does not keep the others from being checked.
	var errs []error
	failed, folder := false, findingsFolder{dir: c.Out, inputs: c.Levels}
	for i, name := range c.Levels {
		if i > 0 && !c.JSON {
			e.printf("")
		}
		run, err := c.checkLevel(ctx, e, name)
		if err == nil {
			failed = failed || run.Errors() > 0
			err = folder.write(c.prose(e), run)
		}
		errs = append(errs, err)
		if ctx.Err() != nil {
			if !failed { // or it would pass for a clean result
				errs = append(errs, errInterrupted)
			}
			break
		}
	}
	if err := errors.Join(errs...); err != nil || !failed {
		return err
	}
	return errMismatch
}

// prepare refuses bad flags before any time is spent.
func (c *checkCommand) prepare(e *env) error {
	switch _, err := c.options(); {
	case err != nil:
		return err
	case c.Budget != nil && *c.Budget <= 0:
		return fmt.Errorf("--budget: %d is not a positive number of ticks", *c.Budget)
	case c.Speeds != nil && c.Speed != nil:
		return errors.New("--speed and --speeds cannot be used together")
	case c.Out != "":
		if err := e.store.MakeFolder(c.Out); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	return nil
}

// prose returns where sentences go: with --json, standard output is for the findings alone.
func (c *checkCommand) prose(e *env) *env {
	if c.JSON {
		return &env{e.stderr, e.stderr, e.store}
	}
	return e
}

// checkRun is one search of a level.
type checkRun struct {
	*check.Result
	name  string // as given on the command line
	level *levels.Level
}

// checkLevel searches one level and prints the result.
func (c *checkCommand) checkLevel(ctx context.Context, e *env, name string) (run checkRun, err error) {
	s, err := c.openLevel(e, name)
	if err != nil {
		return run, err
	}
	prose := c.prose(e)
	if s.Level.Player.Solver == physics.Swept {
		prose.printf("%s: the SWEPT solver is in use. A PEPhysx game runs the classic one, for which this check says nothing.", name)
	}
	if c.Speeds == nil {
		run = c.search(ctx, e, name, s.Level)
	} else if run, err = c.sweepSpeeds(ctx, e, name, s.Level); err != nil {
		return run, err
	}
	if c.JSON {
		err = c.printJSON(e, run)
	} else {
		c.printFindings(e, run)
	}
	prose.printSummary(run)
	if c.Speeds != nil {
		prose.printf("%s", c.Speeds.verdict(run))
	}
	if run.Buried && run.Errors() == 0 {
		return run, fmt.Errorf("%s: nothing was checked, since the body starts inside a collider: move it with --spawn", name)
	}
	return run, err
}

func (c *checkCommand) search(ctx context.Context, e *env, name string, level *levels.Level) checkRun {
	opts := check.Options{Allow: c.Allow}
	if c.Budget != nil {
		opts.Budget = *c.Budget
	}
	progress := newProgress(e.stderr, fmt.Sprintf("%s at speed %v", name, level.Player.Speed))
	defer progress.close()
	opts.Progress = progress.show
	return checkRun{check.Run(ctx, level, opts), name, level}
}

// sweepSpeeds searches at rising speeds, and returns the first run with an error, or else the last.
func (c *checkCommand) sweepSpeeds(ctx context.Context, e *env, name string, level *levels.Level) (run checkRun, err error) {
	for _, end := range []store.Overrides{{Speed: &c.Speeds.low}, {Speed: &c.Speeds.high}} {
		if _, err := end.Apply(level.Player); err != nil {
			return run, fmt.Errorf("%s: --speeds: %w", name, err)
		}
	}
	for speed := c.Speeds.low; ; speed += speedStep {
		faster := *level
		faster.Player.Speed = speed
		run = c.search(ctx, e, name, &faster)
		if run.Errors() > 0 || run.Buried || ctx.Err() != nil || speed+speedStep > c.Speeds.high {
			return run, nil
		}
		c.prose(e).printf("%s", run.headline())
		if run.Passes == 0 {
			e.warn(run.extent())
		}
	}
}
