package physics

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// maxBurying bounds the colliders that the search for a free place takes into account.
const maxBurying = 48

// free returns the nearest place to origin at which a body overlaps nothing, or origin and false if
// it reaches its bound first.
//
// It finds the nearest place that is free of the colliders met so far, adds those that cover that
// place, and repeats. Each answer is the best possible for a part of the level, so the first that
// nothing covers is the best for all of it.
func (w *World) free(origin fixmath.Vec, radius int64) (fixmath.Vec, bool) {
	e := escape{origin: origin, radius: radius}
	var met [maxBurying]int32
	for {
		known, looked := e.count, 0
		within := w.broad.visit(around(origin.Add(e.best.rounded()), fixmath.Num(radius/raw)+1), func(n entry) bool {
			if c := &w.solids[n.index]; e.covers(c, e.best) && !slices.Contains(met[:known], n.index) {
				if e.count == maxBurying {
					return false
				}
				met[e.count], e.solids[e.count] = n.index, *c
				e.count++
			}
			looked++
			return looked <= maxNearby
		})
		if !within {
			return origin, false
		}
		if e.count == known {
			// Rounding sinks the body by √½ raw at most, which even the smallest is allowed.
			return origin.Add(e.best.rounded()), true
		}
		e.search()
	}
}

// escape is the search for the nearest place that is free of some solids.
type escape struct {
	origin fixmath.Vec
	radius int64
	solids [maxBurying]solid
	count  int

	best     vec
	distance int64 // to best
	floor    int64 // earlier rounds have shown that nothing nearer is free
}

func (e *escape) covers(c *solid, p vec) bool {
	return c.outward(c.locate(e.origin, p)).shorter(c.radius + e.radius - hair)
}

// search tries every place where the nearest can be: the nearest point of a curve that bounds a
// solid, or a crossing of the curves of two solids.
func (e *escape) search() {
	var storage [maxBurying][8]curve
	var outlines [maxBurying][]curve
	e.floor, e.distance = e.distance-raw, math.MaxInt64
	for i := range e.count {
		outlines[i] = e.solids[i].outline(storage[i][:0], e.origin, e.radius)
		for _, c := range outlines[i] {
			e.try(c.nearest)
		}
	}
	for i := range e.count {
		for j := range i {
			if e.mayMeet(&e.solids[i], &e.solids[j]) {
				e.tryCrossings(outlines[i], outlines[j])
			}
		}
	}
}

// mayMeet reports whether a body could touch both solids at once, and the place be worth a try.
func (e *escape) mayMeet(a, b *solid) bool {
	reachA, reachB := a.half.length()+a.radius+e.radius+raw, b.half.length()+b.radius+e.radius+raw
	fromA, fromB := a.center(e.origin), b.center(e.origin)
	return fromA.sub(fromB).shorter(reachA+reachB) && !fromA.shorter(e.floor-reachA) && !fromB.shorter(e.floor-reachB)
}

func (e *escape) tryCrossings(these, those []curve) {
	for i := range these {
		for j := range those {
			if a, b := &these[i], &those[j]; max(a.distance, b.distance) <= e.distance {
				points, count := crossings(a, b)
				for _, p := range points[:count] {
					e.try(p)
				}
			}
		}
	}
}

// try keeps p if it is free and the nearest so far. Ties go to the north and then the east, whatever
// the order of the colliders.
func (e *escape) try(p vec) {
	if p.span() > e.distance || p.shorter(e.floor) {
		return
	}
	for i := range e.count {
		if e.covers(&e.solids[i], p) {
			return
		}
	}
	d := p.length()
	if d < e.distance || d == e.distance && (p.z > e.best.z || p.z == e.best.z && p.x > e.best.x) {
		e.best, e.distance = p, d
	}
}
