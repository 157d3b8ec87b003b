package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// gapRadii is half the width, in body radii, of the widest opening that counts as a gap in a wall.
const gapRadii = 6

// escapeGap is the last gap between two colliders that a walk went through, which is what let an
// escaping body out. The bounds of the level may lie far beyond it.
type escapeGap struct {
	found     bool
	colliders [2]int
	position  fixmath.Vec
	width     fixmath.Num
}

// follow notes whether the walker stands between two colliders, the nearest one and one opposite.
func (g *escapeGap) follow(w *walker) {
	limit := gapRadii*w.radius + w.stride
	area := geom.Around(w.position, 2*limit)
	near := w.world.Near(nil, area.Low(), area.High())
	closest := func(accept func(i int) bool) (best int, distance fixmath.Num) {
		best, distance = none, 2*limit
		for _, i := range near {
			if d := w.shapes[i].Distance(w.position); d < distance && accept(i) {
				best, distance = i, d
			}
		}
		return best, distance
	}
	first, toFirst := closest(func(int) bool { return true })
	if first == none {
		return
	}
	away := w.awayFrom(first, w.position)
	second, toSecond := closest(func(i int) bool { return away.Dot(w.awayFrom(i, w.position)) < -fixmath.One/2 }) // over 120° apart
	if second == none || toFirst+toSecond > 2*limit {
		return
	}
	// Two colliders that a third one joins, as along a wall of several, leave no gap.
	middle := w.position.Sub(away.Mul(toFirst / 2)).Sub(w.awayFrom(second, w.position).Mul(toSecond / 2))
	if slices.ContainsFunc(near, func(i int) bool { return w.shapes[i].Distance(middle) < (toFirst+toSecond)/4 }) {
		return
	}
	next := escapeGap{true, ordered([2]int{first, second}), w.position, toFirst + toSecond}
	if !g.found || next.colliders != g.colliders || next.width < g.width {
		*g = next
	}
}

// place makes all escapes through one gap the same, and all those through none.
func (g *escapeGap) place(w *walker) place {
	if !g.found {
		return place{flaw{escape, [2]int{none, none}}, w.position}
	}
	return place{flaw{escape, g.colliders}, g.position}
}

// awayFrom returns roughly the unit direction from a collider to p.
func (t *terrain) awayFrom(index int, p fixmath.Vec) fixmath.Vec {
	c := &t.level.Colliders[index].Collider
	point := c.Center
	if c.Shape == physics.Box {
		contact, _ := c.DetectContact(p, 1<<24) // a radius that reaches it from anywhere near
		point = contact.Point
	}
	return fixmath.Vec{X: p.X - point.X, Z: p.Z - point.Z}.Div(max(distanceBetween(point, p), 1))
}
