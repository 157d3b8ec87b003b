package draw

import "math"

// Convex is a convex polygon in device pixels, which may be as thin as a line or a point.
type Convex struct {
	sides []side // clockwise
}

type side struct {
	start, normal Point // the normal has length 1 and points outward
	next, prior   int   // during Offset: the neighbouring sides that still have any length
	gone          bool
}

// tiny is the distance in device pixels below which two corners are one.
const tiny = 1e-4

// Area returns the area of a polygon, which is negative if it runs anticlockwise.
func Area(points []Point) float64 {
	sum := 0.0
	for i := 2; i < len(points); i++ {
		sum += cross(points[i-1].Sub(points[0]), points[i].Sub(points[0]))
	}
	return sum / 2
}

// set takes one or more corners, clockwise.
func (c *Convex) set(points []Point) {
	c.sides = c.sides[:0]
	from := points[0]
	for i := range points {
		to := points[(i+1)%len(points)]
		if d := to.Sub(from); d.Dot(d) > tiny*tiny {
			normal := unit(Point{d.Y, -d.X})
			c.blunt(from, normal)
			c.sides = append(c.sides, side{start: from, normal: normal})
			from = to
		}
	}
	if len(c.sides) < 2 {
		c.sides = c.sides[:0]
		for _, normal := range compass {
			c.sides = append(c.sides, side{start: from, normal: normal})
		}
	}
	c.blunt(c.sides[0].start, c.sides[0].normal)
}

// compass holds the four directions, clockwise.
var compass = [4]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// blunt adds a side of no length at a corner sharper than 60°, which would otherwise grow a long
// spike when the polygon is enlarged.
func (c *Convex) blunt(corner, nextNormal Point) {
	if len(c.sides) == 0 {
		return
	}
	if normal := c.sides[len(c.sides)-1].normal; normal.Dot(nextNormal) < -0.5 {
		c.sides = append(c.sides, side{start: corner, normal: unit(normal.Sub(nextNormal).Perp())})
	}
}

// Offset returns the corners of the polygon with each side moved outward by d, in the storage of
// buffer, or none if a negative d leaves nothing. Their number is otherwise the same for every d:
// the corners of a side that has shrunk away coincide.
func (c *Convex) Offset(buffer []Point, d float64) []Point {
	corners, count := buffer[:0], len(c.sides)
	prior := count - 1
	for i := range c.sides {
		s := &c.sides[i]
		s.prior, s.gone, c.sides[prior].next = prior, false, i
		before := c.sides[prior].normal
		corners = append(corners, s.start.Add(s.normal.Add(before).Mul(d/(1+s.normal.Dot(before)))))
		prior = i
	}
	if d >= 0 {
		return corners
	}
	// A side that now runs backward has been cut off by its neighbours, which meet in its place.
	i := 0
	for sound, left := 0, count; sound < left; {
		s := &c.sides[i]
		if cross(s.normal, corners[s.next].Sub(corners[i])) >= 0 {
			i, sound = s.next, sound+1
			continue
		}
		before, after := &c.sides[s.prior], &c.sides[s.next]
		turn := cross(before.normal, after.normal)
		if left--; left < 3 || turn < 1e-9 && before.normal.Dot(after.normal) < 0 {
			return buffer[:0]
		}
		corners[s.next] = corners[i]
		if math.Abs(turn) >= 1e-9 {
			gap := d - corners[i].Sub(after.start).Dot(after.normal)
			corners[s.next] = corners[i].Add(before.normal.Perp().Mul(gap / turn))
		}
		s.gone, before.next, after.prior = true, s.next, s.prior
		i, sound = s.prior, 0
	}
	for back := count - 1; back > 0; back-- {
		if at := (i + back) % count; c.sides[at].gone {
			corners[at] = corners[(at+1)%count]
		}
	}
	return corners
}
