package physics

import "github.com/contactlens/contactlens/fixmath"

// curve is a whole line or circle, part of which bounds the places where a body overlaps a solid.
type curve struct {
	normal   vec // a line's; zero for a circle
	center   vec // a circle's
	radius   int64
	nearest  vec // its nearest point to the origin
	distance int64
}

func line(normal vec, offset int64) curve {
	return curve{normal: normal, nearest: normal.times(offset), distance: abs(offset)}
}

func circle(center vec, radius int64) curve {
	gap := radius - center.length()
	return curve{center: center, radius: radius, nearest: center.neg().direction().times(gap), distance: abs(gap)}
}

// outline appends the curves of s for a body of some radius: one circle, or four and four lines.
func (s *solid) outline(curves []curve, origin fixmath.Vec, radius int64) []curve {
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
	switch aRound, bRound := a.normal == (vec{}), b.normal == (vec{}); {
	case aRound && bRound:
		way := b.center.sub(a.center)
		apart := way.length()
		if apart == 0 || apart > a.radius+b.radius || apart < abs(a.radius-b.radius) {
			return points, 0
		}
		return a.chord(way.direction(), (apart+mulDiv(a.radius-b.radius, a.radius+b.radius, apart))/2)
	case aRound:
		return a.chord(b.normal, b.nearest.sub(a.center).along(b.normal))
	case bRound:
		return b.chord(a.normal, a.nearest.sub(b.center).along(a.normal))
	}
	const beyond = 1 << 30 * raw // farther than any level reaches
	gap, rate := b.nearest.sub(a.nearest).along(b.normal), a.normal.left().along(b.normal)
	if abs(gap) >= scale(beyond, abs(rate)) {
		return points, 0
	}
	return [2]vec{a.nearest.add(a.normal.left().times(mulDiv(gap, unit, rate)))}, 1
}

// chord returns the ends of the chord of a circle that lies some way from its centre along normal.
func (c *curve) chord(normal vec, way int64) (points [2]vec, count int) {
	if abs(way) > c.radius {
		return points, 0
	}
	middle, half := c.center.add(normal.times(way)), normal.left().times(leg(c.radius, way))
	return [2]vec{middle.add(half), middle.sub(half)}, 2
}
