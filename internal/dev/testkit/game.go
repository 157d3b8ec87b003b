package testkit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Files are where a [Game] writes.
type Files interface {
	Put(path, text string)
	Append(path, text string)
	Remove(path string)
}

// Game writes a log at random, as a game under development might: it rolls back, stops in the middle of a
// line, makes mistakes, and restarts on another level or as the walk of one body.
type Game struct {
	Files Files
	Path  string
	Rand  *rand.Rand

	begun, isWalk bool
	ticks         []map[string]bool // the units that are there after each
	unwritten     string
}

// Write adds to the log, or begins it anew.
func (g *Game) Write() {
	switch chance := g.Rand.IntN(100); {
	case !g.begun || chance < 6:
		g.restart()
	case chance < 7:
		g.Files.Remove(g.Path)
		g.begun = false
		return
	case chance < 8:
		g.unwritten += "nonsense\n"
	case chance < 10:
		g.unwritten += fmt.Sprintf(`{"tick":%d,"unit":"nobody","gone":true}`+"\n", len(g.ticks)-1)
	case chance < 25 && !g.isWalk && len(g.ticks) > 1:
		g.ticks = g.ticks[:1+g.Rand.IntN(len(g.ticks)-1)]
		g.unwritten += fmt.Sprintf(`{"rollback":%d}`+"\n", len(g.ticks))
	}
	for range g.Rand.IntN(12) {
		g.tick()
	}
	end := len(g.unwritten)
	if g.Rand.IntN(4) == 0 {
		end = g.Rand.IntN(end + 1)
	}
	g.Files.Append(g.Path, g.unwritten[:end])
	g.unwritten = g.unwritten[end:]
}

func (g *Game) restart() {
	version := 2
	g.begun, g.isWalk, g.ticks = true, g.Rand.IntN(8) == 0, []map[string]bool{{}}
	if g.isWalk {
		version = 1
	}
	g.unwritten = fmt.Sprintf(`{"contactlens":%d,"level":{"colliders":[{"type":"box","center":[0,3],"size":[9,1]},`+
		`{"type":"cylinder","center":[%d,0],"radius":1}]}}`+"\n", version, 3+g.Rand.IntN(5)/4)
	g.Files.Put(g.Path, "")
}

func (g *Game) tick() {
	var lines strings.Builder
	there := maps.Clone(g.ticks[len(g.ticks)-1])
	write := func(format string, values ...any) {
		fmt.Fprintf(&lines, `{"tick":%d,`+format+"}\n", slices.Insert(values, 0, any(len(g.ticks)))...)
	}
	point := func(size int) string {
		return fmt.Sprintf("[%d,0,%d]", g.Rand.IntN(2*size)-size, g.Rand.IntN(2*size)-size)
	}
	for _, unit := range []string{`"hero"`, `"后羿"`, `7`} {
		switch chance := g.Rand.IntN(20); {
		case g.isWalk && unit == "7":
			write(`"input":%s`, point(700))
		case g.isWalk || chance > 16:
		case !there[unit]:
			write(`"unit":%s,"spawn":%s,"solid":true,"team":"t%d"`, unit, point(2500), chance%2)
			there[unit] = true
		case chance == 0:
			write(`"unit":%s,"gone":true`, unit)
			there[unit] = false
		case chance == 1:
			write(`"unit":%s,"moved":%s`, unit, point(3500))
		case chance == 2:
			write(`"unit":%s,"test":"stomp","cylinder":{"center":%s,"radius":900},"hit":true`, unit, point(2000))
		case chance == 3:
			write(`"collider":%d,"active":%v`, g.Rand.IntN(2), g.Rand.IntN(2) == 0)
		case chance == 4:
			write(`"unit":%s,"input":%s,"pos":%s`, unit, point(700), point(2500))
		default:
			write(`"unit":%s,"input":%s,"state":{"hp":%d}`, unit, point(700), chance)
		}
	}
	g.unwritten, g.ticks = g.unwritten+lines.String(), append(g.ticks, there)
}
