package plan

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

// Gap returns the nearest points of a and b. It reports false if they touch or overlap.
func Gap(a, b Shape) (onA, onB draw.Point, apart bool) {
	// Two convex shapes are nearest at a corner of one of them; a circle's corners are its centre.
	const tie = 1e-9
	shortest, ties := math.Inf(1), 0.0
	try := func(p, q draw.Point) {
		switch length := q.Sub(p).Len(); {
		case length < shortest-tie:
			onA, onB, shortest, ties = p, q, length, 1
		case length < shortest+tie: // parallel faces: measure between their middles
			ties++
			onA, onB = onA.Lerp(p, 1/ties), onB.Lerp(q, 1/ties)
		}
	}
	for i := range 4 {
		q := b.Nearest(a.Corners()[i])
		try(a.Nearest(q), q)
		p := a.Nearest(b.Corners()[i])
		try(p, b.Nearest(p))
	}
	// They are apart only if that direction separates them: crossed boxes hold none of each other's corners.
	across := onB.Sub(onA).Unit()
	return onA, onB, shortest > tie && b.Center.Sub(a.Center).Dot(across) > a.Reach(across)+b.Reach(across)
}

// Overlap returns the convex polygon that a circle shares with s.
func Overlap(s Shape, center draw.Point, radius float64) []draw.Point {
	const sides = 64
	polygon := make([]draw.Point, sides)
	for i := range polygon {
		polygon[i] = center.Add(draw.Polar(radius, 2*math.Pi*float64(i)/sides))
	}
	first, spread, cuts := s.Right.Angle(), 2*math.Pi, 4
	if away := center.Sub(s.Center); s.Round() {
		cuts = sides / 2
		if away.Len() > radius { // only the arc that the circle can reach matters
			spread = 2 * math.Asin(radius/away.Len())
		}
		if s.Radius < 2*radius {
			spread = 2 * math.Pi
		}
		first = away.Angle() - spread/2
	}
	for i := range cuts {
		outward := draw.Polar(1, first+spread*float64(i)/float64(cuts))
		polygon = cut(polygon, outward, s.Center.Dot(outward)+s.Reach(outward))
	}
	return polygon
}

// cut keeps the part of a convex polygon that is at most limit along outward.
func cut(polygon []draw.Point, outward draw.Point, limit float64) (kept []draw.Point) {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		beyondP, beyondQ := p.Dot(outward)-limit, q.Dot(outward)-limit
		if beyondP <= 0 {
			kept = append(kept, p)
		}
		if beyondP*beyondQ < 0 {
			kept = append(kept, p.Lerp(q, beyondP/(beyondP-beyondQ)))
		}
	}
	return kept
}
