package desync_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func yard() *levels.Level {
	return must(levels.Parse("yard", []byte(`colliders:
  - {name: north, type: box, center: [0, 4], size: [10, 1]}
  - {name: south, type: box, center: [0, -4], size: [10, 1]}
  - {name: east, type: box, center: [4, 0], size: [1, 10]}
  - {name: west, type: box, center: [-4, 0], size: [1, 10]}
  - {name: tower, type: cylinder, center: [2, -2], radius: 1}`)))
}

// game plays a random match in the yard, and writes its log.
type game struct {
	*rand.Rand
	plain bool // it logs as a real game does, with no rare fields and few lines but moves
	match *replay.Match
	out   *replay.Writer
	tick  int64
	input map[string]fixmath.Vec
}

func playGame(w io.Writer, seed uint64, units, ticks int, plain bool) {
	g := &game{Rand: rand.New(rand.NewPCG(seed, 0)), plain: plain, match: replay.NewMatch(yard()), input: map[string]fixmath.Vec{}}
	g.out = must(replay.NewMatchWriter(w, yard()))
	for g.tick = 1; g.tick <= int64(ticks); g.tick++ {
		for n := range units {
			g.act(n)
		}
		if g.oneIn(8) {
			g.emit(replay.Event{Kind: replay.KindSwitch, Collider: 4, Active: g.IntN(2) == 0})
		}
		g.emit(replay.Event{Kind: replay.KindState, State: []replay.Value{{Key: "rng", JSON: strconv.FormatUint(g.Uint64(), 10)}}})
	}
	must(0, g.out.Flush())
}

func generate(seed uint64, units, ticks int) []string {
	var log strings.Builder
	playGame(&log, seed, units, ticks, false)
	return splitLines(log.String())
}

func splitLines(log string) []string { return strings.Split(strings.TrimSpace(log), "\n") }

func (g *game) oneIn(n int) bool {
	if g.plain {
		n *= 10
	}
	return g.IntN(n) == 0
}

func (g *game) place() fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(g.IntN(5000) - 2500), Z: fixmath.Num(g.IntN(5000) - 2500)}
}

func (g *game) hp() []replay.Value {
	return []replay.Value{{Key: "hp", JSON: strconv.Itoa(g.IntN(4) * 100)}}
}

func (g *game) act(n int) {
	name := fmt.Sprint("blue-minion-", n)
	if n == 1 {
		name = "7"
	}
	of := func(kind replay.Kind) replay.Event { return replay.Event{Kind: kind, Unit: name, Numbered: n == 1} }
	if g.tick > 1 && g.oneIn(25) {
		g.emit(of(replay.KindGone))
	}
	if _, there := g.match.Unit(name); !there {
		e := of(replay.KindSpawn)
		e.Change, e.Team, e.Solid = replay.Change{Start: new(g.place()), Radius: new(fixmath.Num(300 + n))}, "blue", g.oneIn(2)
		e.State = append(g.hp(), replay.Value{Key: "mood", JSON: `"calm"`}, replay.Value{Key: "buffs", JSON: "[1,2.5]"}, replay.Value{Key: "alive", JSON: "true"})
		if g.oneIn(3) {
			e.Change.Solver = new(physics.Swept)
		}
		g.emit(e)
	}
	if g.oneIn(6) {
		e := of(replay.KindSkill)
		e.Position, e.Name = g.place(), "flash"
		g.emit(e)
	}
	g.move(of(replay.KindMove))
	if g.oneIn(4) {
		e := of(replay.KindTest)
		e.Name, e.Shape = "arrow", physics.Collider{Shape: physics.Cylinder, Center: g.place(), Radius: 2000}
		if g.IntN(2) == 0 {
			e.Shape = physics.Collider{Center: g.place(), HalfX: 2000, HalfZ: 900, Right: fixmath.Vec{X: 724, Z: 724}, Forward: fixmath.Vec{X: -724, Z: 724}}
		}
		g.emit(e)
	}
	for g.oneIn(4) {
		e := of(replay.KindState)
		e.State = g.hp()
		g.emit(e)
	}
}

func (g *game) move(e replay.Event) {
	if g.oneIn(2) || g.input[e.Unit].IsZero() {
		g.input[e.Unit], _ = physics.YawAxes(fixmath.Num(g.IntN(360)) * fixmath.One)
	}
	if !g.oneIn(3) {
		e.Input = g.input[e.Unit]
	}
	if g.oneIn(10) {
		e.Change.Speed = new(fixmath.Num(g.IntN(8000) - 500))
	}
	if g.oneIn(20) {
		e.Change.Start = new(g.place())
	}
	if g.oneIn(10) {
		e.State = g.hp()
	}
	g.emit(e)
}

func (g *game) emit(e replay.Event) {
	var solved replay.Event
	e.Number = g.tick
	must(0, g.match.Step(&e, &solved))
	if e.Kind == replay.KindMove && (g.plain || g.IntN(2) == 0) {
		solved.Has = replay.FieldPos | replay.FieldDir | replay.FieldAdjust
	}
	must(0, g.out.WriteEvent(&solved))
}

// tickOf returns the tick of a line that begins with it, or 0.
func tickOf(line string) int64 {
	digits, _, _ := strings.Cut(strings.TrimPrefix(line, `{"tick":`), ",")
	tick, _ := strconv.ParseInt(digits, 10, 64)
	return tick
}

// between returns the lines of some ticks, of a log that has no rollbacks. The header has tick 0.
func between(log []string, first, last int64) []string {
	at := func(tick int64) int {
		i, _ := slices.BinarySearchFunc(log, tick, func(line string, tick int64) int { return int(tickOf(line) - tick) })
		return i
	}
	return slices.Clip(log[at(first):at(last+1)])
}

// rolledBack returns a log that runs as guess up to the tick last, takes the ticks from first on back, and goes on as final.
func rolledBack(guess, final []string, first, last int64) []string {
	return slices.Concat(between(final, 0, first-1), between(guess, first, last),
		[]string{fmt.Sprintf(`{"rollback":%d}`, first)}, between(final, first, 1<<30))
}
