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

// curve is a whole line or circle, part of which bounds the places where a body overlaps a solid.
type curve struct {
	normal   direction // a line's; zero for a circle
	center   vec       // a circle's
	radius   length    // likewise
	nearest  vec       // its nearest point to the origin
	distance length    // from the origin to nearest
}

// line returns the line that lies offset from the origin along its normal.
func line(normal direction, offset length) curve {
	return curve{normal: normal, nearest: normal.times(offset), distance: offset.abs()}
}

func circle(center vec, radius length) curve {
	gap := radius - center.length()
	return curve{center: center, radius: radius, nearest: center.neg().direction().times(gap), distance: gap.abs()}
}

// outline appends the curves of s for a body of some radius: one circle, or four and four lines.
func (s *solid) outline(curves []curve, origin fixmath.Vec, radius length) []curve {
	center, reach := s.center(origin), s.radius+radius
	if s.half == (vec{}) {
		return append(curves, circle(center, reach))
	}
	normal, half := s.axis, s.half
	for range 4 {
		corner := center.add(normal.times(half.x)).add(normal.left().times(half.z))
		curves = append(curves, line(normal, center.along(normal)+half.x+reach), circle(corner, reach))
		normal, half = normal.left(), vec{half.z, half.x}
	}
	return curves
}

// crossings returns the points that two curves share. To get the same bits in whichever order they
// come, it works from the one that is nearer to the origin.
func crossings(a, b *curve) (points [2]vec, count int) {
	if b.distance < a.distance {
		a, b = b, a
	}
	aRound, bRound := a.normal == (direction{}), b.normal == (direction{})
	switch {
	case aRound && bRound:
		way := b.center.sub(a.center)
		apart := way.length()
		if apart == 0 || apart > a.radius+b.radius || apart < (a.radius-b.radius).abs() {
			return points, 0
		}
		// The common chord lies (apart + (a² - b²) ÷ apart) ÷ 2 from the centre of a, for radii a and b.
		shift := length(mulDiv(int64(a.radius-b.radius), int64(a.radius+b.radius), int64(apart)))
		return a.chord(way.direction(), (apart+shift)/2)
	case aRound:
		return a.chord(b.normal, b.nearest.sub(a.center).along(b.normal))
	case bRound:
		return b.chord(a.normal, a.nearest.sub(b.center).along(a.normal))
	}
	// Two lines. If they are so nearly parallel that they cross outside any level, the division could overflow.
	const beyond = 1 << 30 * gridStep // farther than any level reaches
	gap, rate := b.nearest.sub(a.nearest).along(b.normal), a.normal.left().along(b.normal)
	if gap.abs() >= beyond.times(rate.abs()) {
		return points, 0
	}
	return [2]vec{a.nearest.add(a.normal.left().times(gap.over(rate)))}, 1
}

// chord returns the ends of the chord of a circle that lies some way from its centre along normal.
func (c *curve) chord(normal direction, way length) (points [2]vec, count int) {
	if way.abs() > c.radius {
		return points, 0
	}
	middle, half := c.center.add(normal.times(way)), normal.left().times(halfChord(c.radius, way))
	return [2]vec{middle.add(half), middle.sub(half)}, 2
}
