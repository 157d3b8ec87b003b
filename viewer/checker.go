package viewer

import (
	"context"
	"sync/atomic"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// checker owns the search for places that break, and what it found.
type checker struct {
	job *checkJob // nil unless one is running

	result *check.Result
	on     *plan.Map    // the revision of the level that was searched
	player physics.Body // as it was tuned then
	mended []bool       // for each finding, once the level has changed since

	chosen int // the number of the finding on the timeline, from 1
	script int // how many ticks it has
	line   int // the history's line that plays it
}

type checkJob struct {
	on       *plan.Map
	player   physics.Body
	cancel   context.CancelFunc
	permille atomic.Int64
	shown    int64
	done     chan *check.Result
}

func (c *checker) running() bool { return c.job != nil }

// stop asks the search to end. What it has found by then still arrives.
func (c *checker) stop() {
	if c.job != nil {
		c.job.cancel()
	}
}

// tuned returns the level of m with a player tuned like body.
func tuned(m *plan.Map, body physics.Body) *levels.Level {
	level := *m.Level
	body.Position = level.Player.Position
	level.Player = body
	return &level
}

// retest replays the findings on another revision of the level.
func (c *checker) retest(m *plan.Map) {
	if c.mended = nil; c.result == nil || c.on == m {
		return
	}
	level := tuned(m, c.tuning().Apply(m.Level.Player))
	for _, finding := range c.result.Findings {
		c.mended = append(c.mended, !check.Reproduces(level, m.World, finding))
	}
}

// tuning is how the searched body differed from its level's.
func (c *checker) tuning() replay.Change { return history.Tuning(c.on.Level.Player, c.player) }

func (a *app) toggleCheck() {
	if a.panels.drawer = checkDrawer; a.checker.running() {
		a.checker.stop()
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &checkJob{on: a.plan(), player: a.history.Body(), cancel: cancel, done: make(chan *check.Result, 1)}
	options := check.Options{Progress: func(ticks, budget int64) { job.permille.Store(1000 * ticks / budget) }}
	if a.panels.openEdges {
		options.Allow = []check.Kind{check.Escape}
	}
	a.checker.job = job
	go func() {
		defer cancel()
		job.done <- check.Run(ctx, tuned(job.on, job.player), options)
	}()
}

func (a *app) pollCheck() {
	job := a.checker.job
	if job == nil {
		return
	}
	select {
	case result := <-job.done:
		a.checker, a.dirty = checker{result: result, on: job.on, player: job.player}, true
		a.checker.retest(a.plan())
	default:
		if permille := job.permille.Load(); permille/10 != job.shown/10 {
			job.shown, a.dirty = permille, true
		}
	}
}
