package model

import (
	"math"
	"slices"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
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

// controls knows which walking keys are down, and where a gamepad's stick is. A tap shorter than a
// tick is kept for the next one.
type controls struct {
	held, tapped uint16 // one bit for each of walkKeys
	stick        draw.Point
}

// SteerKey makes the pointer a stick for as long as it is held.
const SteerKey host.Key = "Q"

// walkKeys come in two sets of north, south, east and west, and then the one that steers.
var walkKeys = []host.Key{"W", "S", "D", "A", "ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft", SteerKey}

func keyBit(key host.Key) uint16 {
	if i := slices.Index(walkKeys, key); i >= 0 {
		return 1 << i
	}
	return 0
}

// heading returns the way that a key walks, as -1, 0 or 1 along x and z. It is zero for any other key.
func heading(key host.Key) (x, z int) { return axes(keyBit(key)) }

func axes(down uint16) (x, z int) {
	set := int(down&15 | down>>4&15)
	return set>>2&1 - set>>3&1, set&1 - set>>1&1
}

// Press notes that a key went down.
func (k *controls) Press(key host.Key) {
	k.held |= keyBit(key)
	k.tapped |= keyBit(key)
}

// Release notes that a key came up.
func (k *controls) Release(key host.Key) { k.held &^= keyBit(key) }

// ForgetTaps keeps only the keys that are still down.
func (k *controls) ForgetTaps() { k.tapped = 0 }

// Clear lets go of all keys.
func (k *controls) Clear() { k.held, k.tapped = 0, 0 }

// Push notes where the stick is, with X for x and Y for z.
func (k *controls) Push(stick draw.Point) { k.stick = stick }

// Take returns the direction for one tick: that of the keys, or else toward the pointer if the user
// steers, or else that of the stick. Like a game's, it is 1 long however far the stick is pushed.
func (k *controls) Take(toPointer draw.Point) fixmath.Vec {
	down, toward := k.held|k.tapped, k.stick
	k.ForgetTaps()
	if x, z := axes(down); x != 0 || z != 0 {
		return geom.Compass(fixmath.Num(x), fixmath.Num(z))
	}
	if down&keyBit(SteerKey) != 0 {
		toward = toPointer
	}
	toward = toward.Unit().Mul(float64(fixmath.One))
	return fixmath.Vec{X: fixmath.Num(math.Round(toward.X)), Z: fixmath.Num(math.Round(toward.Y))}
}
