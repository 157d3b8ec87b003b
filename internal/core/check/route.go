package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/replay"
)

// move is what a player does on one tick.
type move struct {
	x, z  int16 // the input, raw
	speed fixmath.Num
}

func moveOf(input fixmath.Vec, speed fixmath.Num) move {
	return move{int16(input.X), int16(input.Z), speed}
}

func (m move) input() fixmath.Vec { return fixmath.Vec{X: fixmath.Num(m.x), Z: fixmath.Num(m.z)} }

// key returns which of the eight keys the move's input is, or none.
func (m move) key() int { return slices.Index(keyInputs[:], m.input()) }

// hold is one move for some ticks.
type hold struct {
	move
	ticks int
}

// route is a walk. No hold is empty, and no two in a row have the same move.
type route []hold

// then appends holds to r, and keeps it tidy.
func (r route) then(holds ...hold) route {
	for _, h := range holds {
		switch last := len(r) - 1; {
		case h.ticks <= 0:
		case last >= 0 && r[last].move == h.move:
			r[last].ticks += h.ticks
		default:
			r = append(r, h)
		}
	}
	return r
}

func (r route) ticks() (sum int) {
	for _, h := range r {
		sum += h.ticks
	}
	return sum
}

func (r route) topSpeed() (top fixmath.Num) {
	for _, h := range r {
		top = max(top, h.speed)
	}
	return top
}

// cost is how hard a route is to read and to play at a full speed. A change of key weighs as much as
// 20 ticks, and a direction that needs a stick, or another speed, as much again.
func (r route) cost(full fixmath.Num) int {
	cost := 20*len(r) + r.ticks()
	for _, h := range r {
		if h.key() == none {
			cost += 20
		}
		if h.speed != full {
			cost += 20
		}
	}
	return cost
}

// noSpeed makes a script begin by setting the speed.
const noSpeed = -1

// script spells a route for a body that starts with some speed.
func (r route) script(speed fixmath.Num) (script replay.Script) {
	for _, h := range r {
		next := replay.Hold{Input: h.input(), Ticks: h.ticks}
		if h.speed != speed {
			next.Change.Speed, speed = &h.speed, h.speed
		}
		script = append(script, next)
	}
	return script
}

// node is a position that a search reached, and the hold that led to it from its parent.
type node struct {
	spot
	parent  *node
	last    hold
	age     int  // the ticks from the spawn point
	steered bool // the way here needs more than keys at full speed
	escaped bool // it leaves the level
}

// route returns the way from the spawn point to n.
func (n *node) route() route {
	var holds []hold
	for ; n != nil; n = n.parent {
		holds = append(holds, n.last)
	}
	slices.Reverse(holds)
	return route(nil).then(holds...)
}
