package session

import (
	"context"

	"github.com/contactlens/contactlens/internal/core/check"
)

// retest says whose findings are being replayed, and on what.
type retest struct {
	outcome *Outcome
	trial   Trial
}

// retestFindings replays the picked hero's findings on the level as it is now.
func (s *Session) retestFindings() {
	hero := s.checks.Picked()
	outcome, trial := hero.Outcome, s.trial(hero)
	switch {
	case outcome == nil:
		return
	case outcome.Trial == trial || hero.Problem != nil:
		s.inbox.cancel(retesting)
		outcome.Mended, outcome.retested = nil, Trial{}
		return
	case outcome.retested == trial:
		s.inbox.cancel(retesting)
		return
	case s.checks.retest == retest{outcome, trial} && s.inbox.running(retesting):
		return
	}
	s.checks.retest = retest{outcome, trial}
	fromOldSpawn := trial // or moving the spawn point would seem to mend all that the keys then miss
	fromOldSpawn.Player.Position = outcome.Player.Position
	findings := outcome.Findings
	s.inbox.start(retesting, func(ctx context.Context, _ func(delivery)) delivery {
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
