package physics

import "github.com/contactlens/contactlens/fixmath"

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
