package routes

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// point is a place or a direction in raw units. Floats only plan a walk, and the solver makes it. The plan
// is the same on every processor too: there is no trigonometry, and each product that feeds a sum is
// wrapped in float64(), which forbids a fused multiply-add.
type point struct{ x, z float64 }

func pointOf(v fixmath.Vec) point { return point{float64(v.X), float64(v.Z)} }

func (p point) vec() fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(math.Round(p.x)), Z: fixmath.Num(math.Round(p.z))}
}

func (p point) add(q point) point        { return point{p.x + q.x, p.z + q.z} }
func (p point) sub(q point) point        { return point{p.x - q.x, p.z - q.z} }
func (p point) times(k float64) point    { return point{float64(p.x * k), float64(p.z * k)} }
func (p point) dot(q point) float64      { return float64(p.x*q.x) + float64(p.z*q.z) }
func (p point) cross(q point) float64    { return float64(p.x*q.z) - float64(p.z*q.x) }
func (p point) left() point              { return point{-p.z, p.x} }
func (p point) length() float64          { return math.Sqrt(p.dot(p)) }
func (p point) distance(q point) float64 { return p.sub(q).length() }

// unit returns p scaled to length 1, or zero for zero.
func (p point) unit() point {
	if length := p.length(); length > 0 {
		return p.times(1 / length)
	}
	return point{}
}

// segment is a straight line between two points.
type segment struct{ from, to point }

func (s segment) at(share float64) point { return s.from.add(s.to.sub(s.from).times(share)) }

// nearest returns the point of s that is nearest to p.
func (s segment) nearest(p point) point {
	way := s.to.sub(s.from)
	return s.at(min(max(p.sub(s.from).dot(way)/max(way.dot(way), 1e-9), 0), 1))
}

// meets returns where two segments cross, if they do.
func (s segment) meets(t segment) (point, bool) {
	a, b, apart := s.to.sub(s.from), t.to.sub(t.from), t.from.sub(s.from)
	u, v := apart.cross(b)/a.cross(b), apart.cross(a)/a.cross(b)
	return s.at(u), u >= 0 && u <= 1 && v >= 0 && v <= 1
}

// shape is a collider from above, as all points within a radius of a rectangle. A box has no radius, and a
// cylinder's rectangle is a point.
type shape struct {
	center, axis         point
	halfX, halfZ, radius float64
}

func shapeOf(c *physics.Collider) shape {
	s := shape{center: pointOf(c.Center), axis: point{1, 0}}
	if c.Shape == physics.Cylinder {
		s.radius = float64(c.Radius)
		return s
	}
	s.halfX, s.halfZ = float64(c.HalfX), float64(c.HalfZ)
	if right, forward := pointOf(c.Right), pointOf(c.Forward); right != (point{}) {
		s.axis = right.unit()
	} else if forward != (point{}) {
		s.axis = forward.left().unit()
	}
	return s
}

func (s *shape) place(u, v float64) point {
	return s.center.add(s.axis.times(u)).add(s.axis.left().times(v))
}

// corners returns the rectangle's corners, anticlockwise. The side before the first faces along the axis.
func (s *shape) corners() [4]point {
	return [4]point{s.place(s.halfX, s.halfZ), s.place(-s.halfX, s.halfZ), s.place(-s.halfX, -s.halfZ), s.place(s.halfX, -s.halfZ)}
}

// nearest returns the point of the rectangle that is nearest to p.
func (s *shape) nearest(p point) point {
	d := p.sub(s.center)
	return s.place(min(max(d.dot(s.axis), -s.halfX), s.halfX), min(max(s.axis.cross(d), -s.halfZ), s.halfZ))
}

// onEdge returns the point of the shape that is nearest to p, which lies outside it.
func (s *shape) onEdge(p point) point {
	return s.nearest(p).add(p.sub(s.nearest(p)).unit().times(s.radius))
}

// gap is the shortest line between two colliders.
type gap struct {
	segment
	width     float64 // negative if they overlap
	colliders [2]int
}

// gapTo returns the gap between two shapes. Boxes that cross with no corner inside each other seem to have one.
func (s *shape) gapTo(t *shape) gap {
	const tie = 1e-6
	var first, last segment // of the shortest lines, which between parallel sides are the two ends
	shortest := math.Inf(1)
	for i, own := range s.corners() {
		other := t.corners()[i]
		for _, line := range [...]segment{{own, t.nearest(own)}, {s.nearest(other), other}} {
			if length := line.from.distance(line.to); length < shortest-tie {
				first, last, shortest = line, line, length
			} else if length < shortest+tie && line.from.distance(first.from) > last.from.distance(first.from) {
				last = line
			}
		}
	}
	best := segment{first.from.add(last.from).times(0.5), first.to.add(last.to).times(0.5)}
	toward := best.to.sub(best.from).unit()
	return gap{segment: segment{best.from.add(toward.times(s.radius)), best.to.sub(toward.times(t.radius))}, width: shortest - s.radius - t.radius}
}

// corner is a corner of an outline, with the outward normals of the sides before and after it.
type corner struct{ at, before, after point }

// touches reports whether a line through the corner stays out of its outline.
func (c *corner) touches(way point) bool {
	const slack = 1e-5 // so that rounding does not part corners that are in line
	return float64(way.dot(c.before)*way.dot(c.after)) <= slack*way.dot(way)
}

// outline returns a convex polygon, anticlockwise, around all points within reach of s. It has a side that
// faces each of some directions.
//
// No corner turns by more than 22.5°, so the way round it is at most 1.3% longer than the arc. Corners stand
// out by no more than a fortieth of the reach, unless a quarter turn would need over 256 of them.
func (s *shape) outline(reach float64, facing []point) (corners []corner) {
	radius := s.radius + reach
	var turn func(about, before, after point, depth int)
	turn = func(about, before, after point, depth int) {
		out := before.add(after).times(radius / (1 + before.dot(after)))
		between, split := out.unit(), depth < 2 || depth < 8 && out.length()-radius > reach/40
		for i := 0; i < len(facing) && !split; i++ {
			const distinct = 1e-3
			between, split = facing[i], before.cross(facing[i]) > distinct && facing[i].cross(after) > distinct
		}
		if split {
			turn(about, before, between, depth+1)
			turn(about, between, after, depth+1)
		} else {
			corners = append(corners, corner{about.add(out), before, after})
		}
	}
	normal := s.axis
	for _, about := range s.corners() {
		turn(about, normal, normal.left(), 0)
		normal = normal.left()
	}
	return corners
}

// side returns the side of an outline that begins at a corner.
func side(outline []corner, i int) segment {
	return segment{outline[i].at, outline[(i+1)%len(outline)].at}
}
