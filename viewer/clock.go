package viewer

import (
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// clock turns the time between frames into ticks.
type clock struct {
	rate    int     // an index into rates
	wait    float64 // seconds of the level's time until the next tick; the body glides meanwhile
	paused  bool    // keys walk only by single steps
	playing bool    // recorded ticks are being played
	walking bool    // keys moved the last tick, so an idle one follows when they are let go
}

var rates = []float64{1.0 / 16, 0.25, 0.5, 1, 2, 4, 16}

const (
	slowRate   = 1
	normalRate = 3
)

// pace runs the ticks that are due. Time stands still while nothing happens, so a walk does not fill
// with idle ticks and an idle window does not redraw.
func (a *app) pace(elapsed time.Duration) {
	c := &a.clock
	if c.wait > 0 {
		c.wait -= min(elapsed, time.Second).Seconds() * rates[c.rate] // no rush after a long freeze
		a.dirty = true
	}
	for c.wait <= 0 {
		if !a.tick() {
			c.wait = 0
			return
		}
		c.wait += a.history.Walk().Body(a.history.Cursor()).DT.Float64()
		a.dirty = true
	}
}

// tick runs one tick if there is a reason to.
func (a *app) tick() bool {
	c := &a.clock
	if c.paused {
		return false
	}
	switch input := a.keys.take(); {
	case !input.IsZero():
		c.playing, c.walking = false, a.walk(input)
		return c.walking
	case c.playing && !a.history.AtEnd():
		a.history.Seek(a.history.Cursor() + 1)
		return true
	case c.walking && a.walk(input), c.playing:
		a.dirty = true
	}
	c.playing, c.walking = false, false
	return false
}

// walk adds a tick to the history, and reports whether that worked.
func (a *app) walk(input fixmath.Vec) bool {
	branched := !a.history.AtEnd()
	err := a.history.Step(input)
	a.eye.following = a.eye.following || !input.IsZero()
	return a.walked(branched, err)
}

func (a *app) teleport(to draw.Point) {
	position, branched := plan.Vec(draw.Pt(plan.Snap(to.X, 0.01), plan.Snap(to.Y, 0.01))), !a.history.AtEnd()
	position.Y = a.plan().Level.Player.Position.Y
	a.halt()
	a.eye.following = false
	a.walked(branched, a.history.Teleport(position))
}

func (a *app) walked(branched bool, err error) bool {
	a.dropEarlierGhost()
	if branched {
		a.tell(a.say(text.Branched, a.keys.label("B")))
	}
	if err != nil {
		a.keys.clear()
		a.fail(err)
	}
	return err == nil
}

// halt ends playing and gliding.
func (a *app) halt() { a.clock.playing, a.clock.walking, a.clock.wait = false, false, 0 }

func (a *app) seek(t int) {
	a.halt()
	a.history.Seek(t)
	a.eye.following = true
}

// running reports whether the play button should offer to pause.
func (a *app) running() bool { return !a.clock.paused && (a.clock.playing || a.history.AtEnd()) }

func (a *app) togglePause() {
	running := a.running()
	a.halt()
	a.keys.forgetTaps()
	a.clock.paused, a.clock.playing = running, !running
}

// stepOn shows the next tick. At the end of the walk it pauses, and walks one with the keys held.
func (a *app) stepOn() {
	if !a.history.AtEnd() {
		a.seek(a.history.Cursor() + 1)
		return
	}
	a.halt()
	// A held step key stops at the end of the walk, unless it has somewhere to go.
	if input := a.keys.take(); !input.IsZero() || !a.keys.repeating {
		a.clock.paused = true
		a.walk(input)
	}
}

func (a *app) toggleSlow() {
	if a.clock.rate < normalRate {
		a.clock.rate = normalRate
	} else {
		a.clock.rate = slowRate
	}
}

func (a *app) reset() {
	a.halt()
	a.dropEarlierGhost()
	a.history.Reset()
	a.eye.following = true
}

func (a *app) bringBack(index int) {
	if index >= 0 {
		a.halt()
		a.fail(a.history.BringBack(index))
		a.eye.following = true
	}
}

// glide returns how far the body has got through the tick on show, from 0 to 1.
func (a *app) glide(dt fixmath.Num) float64 { return max(1-a.clock.wait/dt.Float64(), 0) }

func (a *app) setSolver(solver physics.Solver) {
	body := a.history.Body()
	body.Solver = solver
	a.fail(a.history.Tune(body))
}
