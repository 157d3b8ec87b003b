package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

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
	accepted int
	allowed  []check.Kind
	coverage *unity.Coverage // nil unless the level is a scene
}

// checkLevel checks one level for each hero, and prints the results.
func (j *checkJob) checkLevel(name string) error {
	source, err := j.openLevel(j.env, name)
	if err != nil {
		return err
	}
	j.reportLevel(source)
	accepted, err := j.projects.open(j.env, j.Project, source)
	if err != nil {
		return err
	}
	swept := source.Level.Player.Solver == physics.Swept
	if flag := j.needsVerdict(); swept && flag != "" {
		return fmt.Errorf("%s: its solver is swept, which gives no verdict: add --solver classic to %s", name, flag)
	}
	rostered := accepted.project != nil && len(accepted.project.Heroes) > 0 && j.Speed == nil && j.Radius == nil && j.Speeds == nil
	heroes := []roster.Hero{roster.Player(source.Level)}
	if rostered {
		heroes = accepted.project.Heroes
	}
	var errs []error
	for i := 0; i < len(heroes) && j.ctx.Err() == nil; i++ {
		level, err := heroes[i].In(source.Level)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
			continue
		}
		run := checkRun{name: name, level: level, given: source.Level.Player, hero: heroes[i].Name, rostered: rostered, allowed: j.Allow}
		if source.Scene != nil {
			run.coverage = &source.Scene.Coverage
		}
		errs = append(errs, j.checkHero(run, accepted))
	}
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
	unproved := j.Strict && (run.Verdict != check.Safe || !run.WholeFloor) && !run.Cancelled
	if unproved && run.Errors() == 0 {
		prose.printf("This fails --strict, which needs the verdict safe and the whole floor seen.")
	}
	j.mendable = j.mendable || run.Verdict != check.NoVerdict && slices.ContainsFunc(run.Findings, isMendableError)
	j.failed = j.failed || unproved || run.Errors() > 0
	if run.Buried && run.Errors() == 0 {
		return fmt.Errorf("%s: nothing was checked, since the body starts inside a collider: move it with --spawn", run.name)
	}
	return errors.Join(err, j.folder.write(prose, run))
}

// check fills in a run's result.
func (j *checkJob) check(run checkRun, accepted *acceptance) checkRun {
	progress := newProgress(j.env.stderr, run.subject())
	defer progress.close()
	opts := check.Options{Allow: j.Allow, Keys: j.Keys, Limit: j.Verdicts, Progress: progress.show}
	if j.Budget != nil {
		opts.Budget = *j.Budget
	}
	run.Result = check.Run(j.ctx, run.level, opts)
	all := len(run.Findings)
	run.Findings = slices.DeleteFunc(run.Findings, accepted.accepts)
	run.accepted = all - len(run.Findings)
	return run
}
