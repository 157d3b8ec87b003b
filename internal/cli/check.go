package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type checkCommand struct {
	Levels   []string     `arg:"" optional:"" name:"level" help:"Level files, Unity scenes, or built-in levels: ${levels}. The default is all that the project file lists."`
	Verdicts bool         `help:"Bracket the speed limit, and print one JSON object for each level and hero in place of the findings."`
	Strict   bool         `help:"Refuse --keys and the swept solver, which only search and give no verdict."`
	JSON     bool         `name:"json" help:"Print one JSON object for each finding, and the summary to standard error."`
	Out      string       `placeholder:"DIR" help:"Write a replay and a picture of each finding, and a map of the level."`
	Allow    []check.Kind `placeholder:"KIND" help:"Do not report this kind, and leave a throw or an escape out of the verdict. Give escape for a level without walls, or import to trust a scene as it was imported."`
	Keys     bool         `help:"Search with the eight keys at one speed only, and give no verdict."`
	Budget   *int64       `placeholder:"TICKS" help:"The most ticks that one search may take. It bounds the proof too. The default grows with the level."`
	Speeds   *speedRange  `placeholder:"LOW..HIGH" help:"Check at each speed, in steps of 0.25, up to the first with an error."`
	reportFlags
	levelFlags
}

func (*checkCommand) Help() string {
	return `Each hero gets a verdict: safe (proved: no walk gives a breach, a throw or an escape), breaks or
unknown. The exit status is 1 unless every verdict is safe and no error was found. Sinks, jitters and
snags are warnings. Each finding comes with the input that leads to it.

Examples:

	contactlens check tour --out findings
	contactlens check maps/*.yaml --strict --report report.html
	contactlens check map.unity --verdicts`
}

var errInterrupted = errors.New("interrupted: the check is not complete")

func (*checkCommand) finishesOnInterrupt() bool { return true }

func (c *checkCommand) Run(e *env) error {
	if err := c.listLevels(e); err != nil {
		return err
	}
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
	switch opts, err := c.options(e); {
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

// checkJob is the command at work.
type checkJob struct {
	*checkCommand
	ctx      context.Context
	env      *env
	folder   findingsFolder
	projects projects
	reported []report.Level // the levels so far
	printed  bool
	failed   bool
	mendable bool // the present level has an error that mend may help with
}

// checkRun is one check of a level for one hero. Its result holds no accepted finding.
type checkRun struct {
	*check.Result
	name     string        // the level's, as given on the command line
	level    *levels.Level // with the hero as its player
	given    physics.Body  // the player that run starts with, given the same flags
	hero     string
	rostered bool // the hero is from a project file
	allowed  []check.Kind
	source   *store.Source
}

// checkLevel checks one level for each hero, and prints the results.
func (j *checkJob) checkLevel(name string) error {
	source, err := j.openLevel(j.env, name)
	if err != nil {
		return err
	}
	j.reportLevel(source)
	accepted := j.projects.open(j.env, source)
	swept := source.Level.Player.Solver == physics.Swept
	if flag := j.needsVerdict(); swept && flag != "" {
		return fmt.Errorf("%s: its solver is swept, which gives no verdict: add --solver classic to %s", name, flag)
	}
	rostered := accepted.Project.Project != nil && len(accepted.Heroes) > 0 && j.Speed == nil && j.Radius == nil && j.Speeds == nil
	heroes := []roster.Hero{roster.Player(source.Level)}
	if rostered {
		heroes = accepted.Heroes
	}
	var errs []error
	for i := 0; i < len(heroes) && j.ctx.Err() == nil; i++ {
		level, err := heroes[i].In(source.Level)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
			continue
		}
		run := checkRun{name: name, level: level, given: source.Level.Player, hero: heroes[i].Name, rostered: rostered, allowed: j.Allow, source: source}
		errs = append(errs, j.checkHero(run, accepted))
	}
	j.prose(j.env).printProject(source.Project)
	if j.ctx.Err() == nil {
		accepted.warnOfUnused(j.env, j.Allow)
		j.suggestMend(name)
	}
	return errors.Join(errs...)
}

func (j *checkJob) checkHero(run checkRun, accepted *acceptance) (err error) {
	prose := j.prose(j.env)
	if j.printed && prose == j.env {
		prose.printf("")
	}
	j.printed = true
	if run.level.Player.Solver == physics.Swept {
		prose.printf("%s: the SWEPT solver is in use. A PEPhysx game runs the classic one, for which this check says nothing.", run.name)
	}
	if j.Speeds == nil {
		run = j.check(run, accepted)
	} else if run, err = j.sweepSpeeds(run, accepted); err != nil {
		return err
	}
	j.reportRun(run)
	switch {
	case j.Verdicts:
		err = printJSON(j.env, run.verdictLine())
	case j.JSON:
		err = printJSON(j.env, run.findingLines()...)
	default:
		j.env.printFindings(run)
	}
	prose.printSummary(run)
	if j.Speeds != nil {
		prose.printf("%s", j.Speeds.conclusion(run))
	}
	j.mendable = j.mendable || run.Verdict != check.NoVerdict && (slices.ContainsFunc(run.Findings, isMendableError) || len(run.Places()) > 0)
	j.failed = j.failed || run.Errors() > 0 || !run.Passes() && !run.Cancelled
	if run.Buried && run.Errors() == 0 {
		return fmt.Errorf("%s: nothing was checked, since the body starts inside a collider: move it with --spawn", run.name)
	}
	return errors.Join(err, j.folder.write(prose, run))
}

// check fills in a run's result.
func (j *checkJob) check(run checkRun, accepted *acceptance) checkRun {
	progress := newProgress(j.env.stderr, run.subject())
	defer progress.close()
	opts := check.Options{Allow: j.Allow, Places: accepted.Entry().Places, Spawn: run.source.Trust(), Keys: j.Keys, Limit: j.Verdicts, Progress: progress.show}
	if j.Budget != nil {
		opts.Budget = *j.Budget
	}
	run.Result = check.Run(j.ctx, run.level, opts).Judged(check.Terms{Accepts: accepted.accepts, Doubts: run.source.Doubts(j.Allow)})
	return run
}

const speedStep = fixmath.One / 4

// speedRange is the value of --speeds.
type speedRange struct{ low, high fixmath.Num }

// UnmarshalText reads "LOW..HIGH".
func (r *speedRange) UnmarshalText(text []byte) (err error) {
	low, high, ok := strings.Cut(string(text), "..")
	if !ok || strings.HasPrefix(high, ".") { // 5...7 is not 5 to 0.7
		return fmt.Errorf("%.40q is not two speeds LOW..HIGH, such as 5..10", text)
	}
	if r.low, err = fixmath.Parse(strings.TrimSpace(low)); err != nil {
		return err
	}
	if r.high, err = fixmath.Parse(strings.TrimSpace(high)); err != nil {
		return err
	}
	if r.low > r.high {
		return fmt.Errorf("%v is above %v: give the lower speed first", r.low, r.high)
	}
	return nil
}

// conclusion answers how much speed a level survives, given the last run of the sweep.
func (r *speedRange) conclusion(last checkRun) string {
	switch speed := last.level.Player.Speed; {
	case last.Errors() > 0 && speed == r.low:
		return fmt.Sprintf("The lowest speed with an error is %v, the first that was tried.", speed)
	case last.Errors() > 0:
		return fmt.Sprintf("The lowest speed with an error is %v. None was found from %v to %v.", speed, r.low, r.low+(speed-r.low-1)/speedStep*speedStep)
	case last.Cancelled || last.Buried:
		return fmt.Sprintf("No error was found before the check stopped at speed %v.", speed)
	default:
		return fmt.Sprintf("No error was found at any speed from %v to %v. At %v: %s.", r.low, speed, speed, explain.Verdict(text.English, last.Result))
	}
}

// sweepSpeeds checks at rising speeds, and returns the first run with an error, or else the last.
func (j *checkJob) sweepSpeeds(run checkRun, accepted *acceptance) (checkRun, error) {
	level := run.level
	for _, end := range []store.Overrides{{Speed: &j.Speeds.low}, {Speed: &j.Speeds.high}} {
		if _, err := end.Apply(level.Player); err != nil {
			return run, fmt.Errorf("%s: --speeds: %w", run.name, err)
		}
	}
	last := j.Speeds.high
	for speed := j.Speeds.low; ; speed = min(speed+speedStep, last) {
		faster := *level
		faster.Player.Speed, run.level = speed, &faster
		run = j.check(run, accepted)
		if run.Errors() > 0 || run.Buried || j.ctx.Err() != nil || speed == last {
			return run, nil
		}
		j.prose(j.env).printf("%s", run.headline())
		if !run.WholeFloor {
			j.env.warn(run.shortfall())
		}
	}
}
