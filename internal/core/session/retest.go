package session

import (
	"context"

	"github.com/contactlens/contactlens/internal/core/check"
)

// retestKey is the key of the job that replays the findings of an outcome.
type retestKey struct {
	outcome *Outcome
	trial   Trial
}

// wantRetest replays the picked hero's findings on the level as it is now.
func (s Checker) wantRetest() {
	hero := s.checks.Picked()
	outcome, trial := hero.Outcome, s.trial(hero)
	if outcome != nil && (outcome.Trial == trial || hero.Problem != nil) {
		outcome.Mended, outcome.retested = nil, Trial{}
		return
	}
	if outcome == nil || outcome.retested == trial {
		return
	}
	j := s.jobs.want(retestKey{outcome, trial})
	if j == nil {
		return
	}
	fromOldSpawn := trial // or moving the spawn point would seem to mend all that the keys then miss
	fromOldSpawn.Player.Position = outcome.Player.Position
	findings := outcome.Findings
	j.run(func(ctx context.Context) func() {
		mended := make([]bool, len(findings))
		atOldSpawn, atNewSpawn := check.NewReplayer(fromOldSpawn.Level(), trial.Stage.World), check.NewReplayer(trial.Level(), trial.Stage.World)
		for i := 0; i < len(findings) && ctx.Err() == nil; i++ {
			replayer := atOldSpawn
			if len(findings[i].Input) == 0 || findings[i].Kind == check.Spawn { // it is about the spawn point
				replayer = atNewSpawn
			}
			mended[i] = !replayer.Reproduces(findings[i])
		}
		return func() { outcome.Mended, outcome.retested = mended, trial }
	})
}
