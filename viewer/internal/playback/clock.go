// Package playback turns the time between frames, and the keys that are held, into ticks.
package playback

import (
	"time"

	"github.com/contactlens/contactlens/fixmath"
)

// Rates are the speeds at which the level's time may pass.
var Rates = []float64{1.0 / 16, 0.25, 0.5, 1, 2, 4, 16}

// The indices in Rates of slow motion and of the level's own speed.
const (
	SlowRate   = 1
	NormalRate = 3
)

// Clock says when the next tick is due, and what it is. Time stands still while nothing happens, so
// a walk does not fill with idle ticks and an idle window does not redraw.
type Clock struct {
	Rate int // an index into Rates

	wait    float64 // seconds of the level's time until the next tick; the body glides meanwhile
	paused  bool    // keys walk only by single steps
	playing bool    // recorded ticks are being played
	walking bool    // keys moved the last tick, so an idle one follows when they are let go
}

// Ticker is what a clock drives.
type Ticker interface {
	// Input returns the direction that is asked for now.
	Input() fixmath.Vec
	// Walk adds a tick, and reports whether that worked.
	Walk(input fixmath.Vec) bool
	// Replay shows the next tick, and reports whether there was one.
	Replay() bool
	// DT returns how long the tick on show lasts.
	DT() fixmath.Num
}

// Advance lets time pass and runs the ticks that are due. It reports whether anything moved.
func (c *Clock) Advance(elapsed time.Duration, t Ticker) (moved bool) {
	moved = c.wait > 0 || c.playing && !c.paused
	if c.wait > 0 {
		c.wait -= min(elapsed, time.Second).Seconds() * Rates[c.Rate] // no rush after a long freeze
	}
	for c.wait <= 0 {
		if c.paused || !c.tick(t) {
			c.wait = 0
			return moved
		}
		c.wait += t.DT().Float64()
		moved = true
	}
	return moved
}

// tick runs one tick if there is a reason to, and reports whether time goes on.
func (c *Clock) tick(t Ticker) bool {
	switch input := t.Input(); {
	case !input.IsZero():
		c.playing = false
		c.walking = t.Walk(input)
		return c.walking
	case c.playing && t.Replay():
		return true
	case c.walking:
		t.Walk(input)
	}
	c.playing, c.walking = false, false
	return false
}

// Paused reports that keys walk only by single steps.
func (c *Clock) Paused() bool { return c.paused }

// Running reports whether there is anything to pause, given whether the last tick is on show.
func (c *Clock) Running(atEnd bool) bool { return !c.paused && (c.playing || atEnd) }

// Glide returns how far the body has got through a tick that lasts dt, from 0 to 1.
func (c *Clock) Glide(dt fixmath.Num) float64 { return max(1-c.wait/dt.Float64(), 0) }

// Halt ends playing and gliding.
func (c *Clock) Halt() { c.playing, c.walking, c.wait = false, false, 0 }

// Pause halts, and lets keys walk only by single steps.
func (c *Clock) Pause() { *c = Clock{Rate: c.Rate, paused: true} }

// Play plays the ticks after the one on show, and lets keys walk.
func (c *Clock) Play() { *c = Clock{Rate: c.Rate, playing: true} }

// Reset halts, and lets keys walk.
func (c *Clock) Reset() { *c = Clock{Rate: c.Rate} }
