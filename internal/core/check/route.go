package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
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

// then appends holds to r, dropping empty ones and joining equal moves.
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
	parent    *node
	last      hold
	ticks     int  // the ticks from the spawn point
	usesStick bool // the way here needs more than keys at full speed
	escaped   bool // it leaves the level
	landed    bool // a skill put the body here, so there is no way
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

const keyCount = 8

// keyInputs holds the eight keys, clockwise from W. The key opposite k is (k+4)%8.
var keyInputs = [keyCount]fixmath.Vec{
	geom.Compass(0, 1), geom.Compass(1, 1), geom.Compass(1, 0), geom.Compass(1, -1),
	geom.Compass(0, -1), geom.Compass(-1, -1), geom.Compass(-1, 0), geom.Compass(-1, 1),
}

// longInput is the longest that a direction can be made and, once rounded, stay within 1.01.
const longInput = 1033

// headings is how many directions a stick is tried in. One step between them moves the end of a
// usual tick by about a raw unit.
const headings = 2048

// stickInputs holds those directions, clockwise from W: 1 long, and as long as a stick gives them.
var stickInputs = func() (table [2][headings]fixmath.Vec) {
	const side = headings / 4 // the points on each side of a square
	for i := range headings {
		toward := fixmath.Vec{X: fixmath.Num(i%side - side/2), Z: side / 2}
		for range i / side {
			toward.X, toward.Z = toward.Z, -toward.X
		}
		at := (i + headings - side/2) % headings
		table[0][at], table[1][at] = scaled(toward, fixmath.One), scaled(toward, longInput)
	}
	return table
}()

// scaled returns the vector of a length, to the nearest, that points the way of one that is not zero.
func scaled(v fixmath.Vec, length fixmath.Num) fixmath.Vec {
	for max(v.X.Abs(), v.Z.Abs()) < 1<<20 {
		v.X, v.Z = 2*v.X, 2*v.Z
	}
	own := fixmath.Num(geom.Root(int64(v.X*v.X + v.Z*v.Z)))
	part := func(a fixmath.Num) fixmath.Num { return (2*a*length + min(max(a, -1), 1)*own) / (2 * own) }
	return fixmath.Vec{X: part(v.X), Z: part(v.Z)}
}

// press returns a key's move at full speed.
func (t *model) press(key int) move { return moveOf(keyInputs[key%keyCount], t.speed) }

// isKey reports whether m is a key at full speed.
func (t *model) isKey(m move) bool { return m.speed == t.speed && m.key() != none }

// slowed returns a part of the full speed, or 0 if that would not move the body.
func (t *model) slowed(part, whole int) fixmath.Num {
	speed := t.speed * fixmath.Num(part) / fixmath.Num(whole)
	if speed.Mul(t.level.Player.DT) == 0 {
		return 0
	}
	return speed
}

// shift returns how far a move takes the body on open floor.
func (t *model) shift(m move) fixmath.Vec {
	return physics.Body{Speed: m.speed, DT: t.level.Player.DT}.Predict(m.input())
}

// aim returns a move that shifts the body by exactly d on open floor, if it finds one.
func (t *model) aim(d fixmath.Vec) (move, bool) {
	if d.X == 0 && d.Z == 0 || d.Y != 0 || !within(d, fixmath.Vec{}, t.stepLength) {
		return move{}, false
	}
	// Each part of a step is truncated, so aim half a raw unit past it.
	past := func(a fixmath.Num) fixmath.Num { return 16*a + 8*min(max(a, -1), 1) }
	target := fixmath.Vec{X: past(d.X), Z: past(d.Z)}
	speed := distanceBetween(target, fixmath.Vec{}).Div(16 * t.level.Player.DT)
	m := moveOf(scaled(target, fixmath.One), min(speed, t.speed))
	return m, t.shift(m) == d && m.speed.Mul(t.level.Player.DT) > 0
}
