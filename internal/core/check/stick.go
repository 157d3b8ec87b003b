package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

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

// compass holds those directions, clockwise from W: 1 long, and as long as a stick gives them.
var compass = func() (table [2][headings]fixmath.Vec) {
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
func (t *terrain) press(key int) move { return moveOf(keyInputs[key%keyCount], t.speed) }

// isKey reports whether m is a key at full speed.
func (t *terrain) isKey(m move) bool { return m.speed == t.speed && m.key() != none }

// slowed returns a part of the full speed, or 0 if that would not move the body.
func (t *terrain) slowed(part, whole int) fixmath.Num {
	speed := t.speed * fixmath.Num(part) / fixmath.Num(whole)
	if speed.Mul(t.level.Player.DT) == 0 {
		return 0
	}
	return speed
}

// shift returns how far a move takes the body on open floor.
func (t *terrain) shift(m move) fixmath.Vec {
	return physics.Body{Speed: m.speed, DT: t.level.Player.DT}.Predict(m.input())
}

// aim returns a move that shifts the body by exactly d on open floor, if it finds one.
func (t *terrain) aim(d fixmath.Vec) (move, bool) {
	if d.X == 0 && d.Z == 0 || d.Y != 0 || !within(d, fixmath.Vec{}, t.stride) {
		return move{}, false
	}
	// Each part of a step is truncated, so aim half a raw unit past it.
	past := func(a fixmath.Num) fixmath.Num { return 16*a + 8*min(max(a, -1), 1) }
	target := fixmath.Vec{X: past(d.X), Z: past(d.Z)}
	speed := distanceBetween(target, fixmath.Vec{}).Div(16 * t.level.Player.DT)
	m := moveOf(scaled(target, fixmath.One), min(speed, t.speed))
	return m, t.shift(m) == d && m.speed.Mul(t.level.Player.DT) > 0
}
