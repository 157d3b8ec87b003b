package session

import (
	"context"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Findings is the search for places that break, and what it found.
type Findings struct {
	Running  bool
	Progress int // in hundredths, while it is running

	Result *check.Result   // nil until a search has ended
	Stage  *timeline.Stage // the revision of the level that was searched
	Player physics.Body    // as it was tuned then
	Mended []bool          // for each finding, once the level has changed since

	stop    func()
	playing Playing
}

// Playing is the finding that a branch of the timeline plays.
type Playing struct {
	Number int // from 1
	Tick   int // on which it breaks
	branch int
}

// Playing returns the finding that the present branch plays, if any.
func (v *View) Playing() (Playing, bool) {
	p := v.findings.playing
	return p, p.Number > 0 && p.branch == v.timeline.BranchID()
}

// tuning is how the searched body differed from its level's.
func (f *Findings) tuning() replay.Change { return timeline.Tuning(f.Stage.Level.Player, f.Player) }

func tuned(level *levels.Level, tuning replay.Change) *levels.Level {
	changed := *level
	changed.Player = tuning.Apply(level.Player)
	return &changed
}

// Check searches the level, with the body as it is tuned.
type Check struct{ Allow []check.Kind }

func (c Check) run(s *Session) error {
	stage, player := s.timeline.Stage(), s.timeline.Body()
	early, stop := context.WithCancel(context.Background())
	s.findings.Running, s.findings.Progress, s.findings.stop = true, 0, stop
	s.inbox.start(searching, func(ctx context.Context, send func(delivery)) delivery {
		context.AfterFunc(ctx, stop)
		sent := 0
		result := check.Run(early, tuned(stage.Level, timeline.Tuning(stage.Level.Player, player)), check.Options{
			Allow: c.Allow,
			Progress: func(done, total int64) {
				if now := int(100 * done / total); now != sent {
					sent = now
					send(func() { s.findings.Progress = now })
				}
			},
		})
		return func() {
			s.findings = Findings{Result: result, Stage: stage, Player: player}
			s.retestFindings()
		}
	})
	return nil
}

// StopCheck ends the search early. What it has found by then still arrives.
type StopCheck struct{}

func (StopCheck) run(s *Session) error {
	if s.findings.Running {
		s.findings.stop()
	}
	return nil
}

// ShowResult takes over the result of a search of this level that was made elsewhere.
type ShowResult struct{ Result *check.Result }

func (c ShowResult) run(s *Session) error {
	s.findings = Findings{Result: c.Result, Stage: s.timeline.Stage(), Player: s.timeline.Body()}
	return nil
}

// PlayFinding puts a finding's keys on the timeline, as a new branch.
type PlayFinding struct{ Number int }

func (c PlayFinding) run(s *Session) error {
	f := &s.findings
	if f.Result == nil || c.Number < 1 || c.Number > len(f.Result.Findings) {
		return nil
	}
	s.timeline.CompareSolvers(false)
	s.timeline.Reset(f.tuning())
	err := s.timeline.Play(f.Result.Findings[c.Number-1].Input)
	if f.Stage != s.timeline.Stage() {
		s.timeline.CompareWithEarlier(f.Stage)
	}
	f.playing = Playing{c.Number, s.timeline.Len(), s.timeline.BranchID()}
	return err
}

// retestFindings replays the findings on the level as it is now.
func (s *Session) retestFindings() {
	f, stage := &s.findings, s.timeline.Stage()
	if f.Result == nil || f.Stage == stage {
		s.inbox.cancel(retesting)
		return
	}
	level, findings := tuned(stage.Level, f.tuning()), f.Result.Findings
	s.inbox.start(retesting, func(ctx context.Context, _ func(delivery)) delivery {
		mended := make([]bool, len(findings))
		for i := 0; i < len(findings) && ctx.Err() == nil; i++ {
			mended[i] = !check.Reproduces(level, stage.World, findings[i])
		}
		return func() { f.Mended = mended }
	})
}
