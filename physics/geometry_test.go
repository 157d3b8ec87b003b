package physics_test

import (
	"math"

	"github.com/contactlens/contactlens/physics"
)

// The tests' own geometry shares nothing with the solver's. It uses floats, in raw units, where the
// error stays below a millionth even at the limits.

const tolerance = 2.048 // 0.002

type point struct{ x, z float64 }

func flat(v vec) point { return point{float64(v.X), float64(v.Z)} }

func (p point) minus(q point) point { return point{p.x - q.x, p.z - q.z} }
func (p point) dot(q point) float64 { return p.x*q.x + p.z*q.z }
func (p point) length() float64     { return math.Sqrt(p.dot(p)) }

func apart(a, b vec) float64 { return flat(a.Sub(b)).length() }

// inFrame returns p along and across a box.
func inFrame(c *physics.Collider, p point) point {
	right := flat(c.Right)
	if right == (point{}) {
		right = point{float64(c.Forward.Z), -float64(c.Forward.X)}
	}
	o := p.minus(flat(c.Center))
	return point{o.dot(right) / right.length(), o.dot(point{-right.z, right.x}) / right.length()}
}

// distance is negative inside c.
func distance(c *physics.Collider, p point) float64 {
	if c.Shape == physics.Cylinder {
		return p.minus(flat(c.Center)).length() - float64(c.Radius)
	}
	o := inFrame(c, p)
	x, z := math.Abs(o.x)-float64(c.HalfX), math.Abs(o.z)-float64(c.HalfZ)
	return point{max(x, 0), max(z, 0)}.length() + min(max(x, z), 0)
}

// crosses reports whether a segment has a point inside c.
func crosses(c *physics.Collider, from, to point) bool {
	if c.Shape == physics.Cylinder {
		way := to.minus(from)
		t := min(max(flat(c.Center).minus(from).dot(way)/max(way.dot(way), 1), 0), 1)
		return distance(c, point{from.x + t*way.x, from.z + t*way.z}) < 0
	}
	a, b := inFrame(c, from), inFrame(c, to)
	enter, leave := 0.0, 1.0
	for _, slab := range [][3]float64{{a.x, b.x, float64(c.HalfX)}, {a.z, b.z, float64(c.HalfZ)}} {
		start, way, half := slab[0], slab[1]-slab[0], slab[2]
		if way == 0 {
			if math.Abs(start) >= half {
				return false
			}
			continue
		}
		t0, t1 := (-half-start)/way, (half-start)/way
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	return enter < leave
}

// depth is the body's deepest overlap, and negative if it is clear of everything.
func depth(colliders []physics.Collider, p point, radius num) float64 {
	deepest := math.Inf(-1)
	for i := range colliders {
		deepest = max(deepest, float64(radius)-distance(&colliders[i], p))
	}
	return deepest
}

// breaches reports whether a tick's path enters a collider. A lift is not part of the path.
func breaches(colliders []physics.Collider, r *physics.Report) bool {
	from := r.Start
	for i := range len(r.Via) + 1 {
		to := r.Position
		if i < len(r.Via) {
			to = r.Via[i]
		}
		for j := range colliders {
			if (i > 0 || !r.Freed) && crosses(&colliders[j], flat(from), flat(to)) {
				return true
			}
		}
		from = to
	}
	return false
}
