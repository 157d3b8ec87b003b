// Package demo computes the built-in match: a minute from the middle of a 5v5 on the level arena. It is
// a small game that decides only what its units try. The solver gives every position and every hit.
package demo

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Name is what the user types to open the match.
const Name = "match"

const lastTick = 909 // 60 seconds

// Log plays the match and returns its log, which is the same on every processor.
func Log() ([]byte, error) {
	yaml, _ := assets.Level("arena")
	level, err := levels.Parse("arena", yaml)
	if err != nil {
		return nil, err
	}
	log := bytes.NewBuffer(make([]byte, 0, 4<<20))
	out, err := replay.NewMatchWriter(log, level)
	if err != nil {
		return nil, err
	}
	g := &game{match: replay.NewMatch(level), out: out, rng: 2026, tick: 1}
	for g.setUp(level); g.tick <= lastTick && g.err == nil; g.tick++ {
		g.playTick()
	}
	err = cmp.Or(g.err, out.Flush())
	return log.Bytes(), err
}

type game struct {
	match        *replay.Match
	out          *replay.Writer
	line, solved replay.Event
	err          error // the first

	tick    int
	due     [lastTick + 1][]func() // what happens at the start of each tick
	rng     uint32
	score   [2]int // kills of heroes, by team
	units   []*unit
	minions [2]int // spawned so far, by team
	skills  int    // cast so far
}

// playTick runs the skills, and then each unit in turn.
func (g *game) playTick() {
	rng := g.rng
	for _, act := range g.due[g.tick] {
		act()
	}
	for _, u := range g.units {
		if !u.gone {
			g.act(u)
		}
	}
	g.units = slices.DeleteFunc(g.units, func(u *unit) bool { return u.gone })
	if g.rng != rng {
		g.state("", replay.Value{Key: "rng", JSON: strconv.FormatUint(uint64(g.rng), 10)})
	}
}

// after plans something for a later tick.
func (g *game) after(ticks int, act func()) {
	if tick := g.tick + ticks; tick <= lastTick {
		g.due[tick] = append(g.due[tick], act)
	}
}

// emit steps a line, and logs it with the results that a game would know. They stay in g.solved.
func (g *game) emit(line replay.Event) {
	g.line = line
	g.line.Number = int64(g.tick)
	err := g.match.Step(&g.line, &g.solved)
	g.solved.Has &= replay.FieldPos | replay.FieldDir | replay.FieldAdjust
	g.err = cmp.Or(g.err, err, g.out.WriteEvent(&g.solved))
}

func (g *game) state(unit string, values ...replay.Value) {
	g.emit(replay.Event{Kind: replay.KindState, Unit: unit, State: values})
}

func value(key string, n int) replay.Value { return replay.Value{Key: key, JSON: strconv.Itoa(n)} }

// random returns a number from 0 to n−1, by xorshift.
func (g *game) random(n int) int {
	g.rng ^= g.rng << 13
	g.rng ^= g.rng >> 17
	g.rng ^= g.rng << 5
	return int(g.rng % uint32(n))
}

// scatter returns a point that is up to reach from p along each axis.
func (g *game) scatter(p fixmath.Vec, reach fixmath.Num) fixmath.Vec {
	p.X += fixmath.Num(g.random(int(2*reach))) - reach
	p.Z += fixmath.Num(g.random(int(2*reach))) - reach
	return p
}

const one = fixmath.One

// at returns a point of the ground, from tenths of a unit.
func at(x, z fixmath.Num) fixmath.Vec { return fixmath.Vec{X: x * one / 10, Z: z * one / 10} }

// distanceSquared is as seen from above, in raw units.
func distanceSquared(a, b fixmath.Vec) fixmath.Num { return (a.X-b.X)*(a.X-b.X) + (a.Z-b.Z)*(a.Z-b.Z) }

func within(a, b fixmath.Vec, reach fixmath.Num) bool { return distanceSquared(a, b) <= reach*reach }

// toward returns the direction from a to b. Normalize is exact only near a length of 1, so it scales first.
func toward(a, b fixmath.Vec) fixmath.Vec {
	d := fixmath.Vec{X: b.X - a.X, Z: b.Z - a.Z}
	return d.Div(max(d.X.Abs(), d.Z.Abs(), 1)).Normalize()
}

func leftOf(d fixmath.Vec) fixmath.Vec { return fixmath.Vec{X: -d.Z, Z: d.X} }
