package viewer

import (
	"context"
	"strconv"
	"sync/atomic"

	"github.com/contactlens/contactlens/internal/check"
	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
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

// showResult marks the findings of a search made elsewhere, and shows the end of one, if any.
func (a *app) showResult(result *check.Result, number int) {
	a.checker = checker{result: result, on: a.plan(), player: a.history.Body()}
	if a.panels.drawer = checkDrawer; number > 0 {
		a.playFinding(number)
		a.seek(a.history.Walk().Len())
	}
}

// playFinding puts a finding's keys on the timeline, and plays their last seconds.
func (a *app) playFinding(number int) {
	const runUp = 45 // ticks
	c, walk := &a.checker, history.NewWalk(a.plan())
	_, err := walk.Play(c.tuning(), c.result.Findings[number-1].Input)
	a.fail(err)
	a.history.Switch(walk)
	if a.ghost = nil; c.on != a.plan() {
		a.ghost = history.EarlierGhost(c.on)
	}
	a.seek(walk.Len() - runUp)
	a.clock.paused, a.clock.playing = false, true
	a.panels.drawer = checkDrawer
	c.chosen, c.script, c.line = number, walk.Len(), a.history.Line()
}

// findingOnTimeline returns the finding that the present walk plays, and the tick where it breaks.
func (a *app) findingOnTimeline() (number, tick int, ok bool) {
	c := &a.checker
	return c.chosen, c.script, c.chosen > 0 && c.line == a.history.Line()
}

func (a *app) findingColor(index int) draw.Color {
	switch c := &a.checker; {
	case c.mended != nil && c.mended[index]:
		return theme.Good
	case c.result.Findings[index].Kind.IsError():
		return theme.Bad
	}
	return theme.Warning
}

// mostFindings is how many findings are listed and marked.
const mostFindings = 200

// checkMarks returns the reachable floor, as long as the level is the one searched, and the pins.
func (a *app) checkMarks() (floor *check.Floor, pins []scene.Pin) {
	c := &a.checker
	if c.result == nil {
		return nil, nil
	}
	if c.on == a.plan() {
		floor = &c.result.Floor
	}
	chosen, _, playing := a.findingOnTimeline()
	for i, f := range c.result.Findings[:min(len(c.result.Findings), mostFindings)] {
		pins = append(pins, scene.Pin{At: plan.Point(f.Position), Number: strconv.Itoa(i + 1), Color: a.findingColor(i), Chosen: playing && chosen == i+1})
	}
	return floor, pins
}

// retestVerdict says how the findings fare since the level changed, or "" if it has not.
func (a *app) retestVerdict() (string, draw.Color) {
	c, broken := &a.checker, 0
	for _, mended := range c.mended {
		if !mended {
			broken++
		}
	}
	switch {
	case len(c.mended) == 0:
		return "", draw.Color{}
	case broken == 0:
		return a.say(text.AllMended, a.keys.label("K")), theme.Good
	}
	return a.say(text.SomeBreak, strconv.Itoa(broken), strconv.Itoa(len(c.mended))), theme.Warning
}
