package physics

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// nearestFree returns the nearest place to origin at which a body overlaps nothing, or origin and false
// if it reaches maxBurying first, or more colliders are near a place than storage holds.
//
// It finds the nearest place that is free of the colliders met so far, adds those that cover that
// place, and repeats. Each answer is the best possible for a part of the level, so the first that
// nothing covers is the best for all of it.
func (sc *scene) nearestFree(storage []neighbour, origin fixmath.Vec, radius length) (fixmath.Vec, bool) {
	f := freeSearch{origin: origin, radius: radius}
	var met [maxBurying]int32
	for {
		near, fits := sc.gather(storage, around(origin.Add(f.best.rounded()), radius.truncated()+1))
		if !fits {
			return origin, false
		}
		known := f.count
		for _, n := range near {
			if !f.covers(n.solid, f.best) || slices.Contains(met[:known], n.index) {
				continue
			}
			if f.count == maxBurying {
				return origin, false
			}
			met[f.count], f.solids[f.count] = n.index, *n.solid
			f.count++
		}
		if f.count == known {
			// Rounding sinks the body by √½ of a grid step at most, which even the smallest is allowed.
			return origin.Add(f.best.rounded()), true
		}
		f.findNearest()
	}
}

// freeSearch is the search for the nearest place that is free of some solids.
type freeSearch struct {
	origin fixmath.Vec
	radius length
	solids [maxBurying]solid
	count  int

	best     vec    // the nearest free place so far, counted from origin
	distance length // to best
	floor    length // earlier rounds have shown that nothing nearer is free
}

// covers reports whether a body at p overlaps c. One that only touches it is free, whatever the rounding.
func (f *freeSearch) covers(c *solid, p vec) bool {
	return c.outward(c.locate(f.origin, p)).shorter(c.radius + f.radius - epsilon)
}

// findNearest tries every place where the nearest can be: the nearest point of a curve that bounds a
// solid, or a crossing of the curves of two solids.
func (f *freeSearch) findNearest() {
	var storage [maxBurying][8]curve
	var outlines [maxBurying][]curve
	f.floor, f.distance = f.distance-gridStep, math.MaxInt64
	for i := range f.count {
		outlines[i] = f.solids[i].outline(storage[i][:0], f.origin, f.radius)
		for _, c := range outlines[i] {
			f.try(c.nearest)
		}
	}
	for i := range f.count {
		for j := range i {
			if f.mayMeet(&f.solids[i], &f.solids[j]) {
				f.tryCrossings(outlines[i], outlines[j])
			}
		}
	}
}

// mayMeet reports whether a body could touch both solids at once, and the place be worth a try.
func (f *freeSearch) mayMeet(a, b *solid) bool {
	reachA, reachB := a.half.length()+a.radius+f.radius+gridStep, b.half.length()+b.radius+f.radius+gridStep
	fromA, fromB := a.center(f.origin), b.center(f.origin)
	return fromA.sub(fromB).shorter(reachA+reachB) && !fromA.shorter(f.floor-reachA) && !fromB.shorter(f.floor-reachB)
}

// tryCrossings skips the curves that lie wholly beyond the best place so far.
func (f *freeSearch) tryCrossings(these, those []curve) {
	for i := range these {
		for j := range those {
			a, b := &these[i], &those[j]
			if max(a.distance, b.distance) <= f.distance {
				points, count := crossings(a, b)
				for _, p := range points[:count] {
					f.try(p)
				}
			}
		}
	}
}

// try keeps p if it is free and the nearest so far. Ties go to the north and then the east, whatever
// the order of the colliders.
func (f *freeSearch) try(p vec) {
	if p.span() > f.distance || p.shorter(f.floor) {
		return
	}
	for i := range f.count {
		if f.covers(&f.solids[i], p) {
			return
		}
	}
	d := p.length()
	if d < f.distance || d == f.distance && (p.z > f.best.z || p.z == f.best.z && p.x > f.best.x) {
		f.best, f.distance = p, d
	}
}
