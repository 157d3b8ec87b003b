package mend

import (
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// length is a distance or a coordinate.
type length = fixmath.Num

// point is a position or an offset, as seen from above.
type point struct{ x, z length }

func pointOf(v fixmath.Vec) point { return point{v.X, v.Z} }

func (p point) vec() fixmath.Vec      { return fixmath.Vec{X: p.x, Z: p.z} }
func (p point) plus(q point) point    { return point{p.x + q.x, p.z + q.z} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.z - q.z} }
func (p point) halfway(q point) point { return point{(p.x + q.x) / 2, (p.z + q.z) / 2} }

func (p point) distance(q point) length {
	d := p.minus(q)
	return length(geom.Root(int64(d.x*d.x + d.z*d.z)))
}

// unit is the length of a heading.
const unit = 1 << 16

// heading is a direction, or zero for none.
type heading struct{ x, z length }

func headingOf(offset point) heading {
	for offset != (point{}) && max(offset.x.Abs(), offset.z.Abs()) < unit { // or the root would be too coarse
		offset = offset.plus(offset)
	}
	size := max(offset.distance(point{}), 1)
	return heading{offset.x * unit / size, offset.z * unit / size}
}

func (h heading) times(l length) point { return point{h.x * l / unit, h.z * l / unit} }
func (h heading) along(p point) length { return (h.x*p.x + h.z*p.z) / unit }
func (h heading) left() heading        { return heading{-h.z, h.x} }
func (h heading) reversed() heading    { return heading{-h.x, -h.z} }

// cosine and sine are those of the angle from h to other, where unit stands for 1.
func (h heading) cosine(other heading) length { return h.along(point(other)) }
func (h heading) sine(other heading) length   { return h.left().cosine(other) }

// interval is a stretch of a line.
type interval struct{ low, high length }

func (i interval) clipped(to interval) interval {
	return interval{min(max(i.low, to.low), to.high), max(min(i.high, to.high), to.low)}
}

func (i interval) size() length { return i.high - i.low }

// frame is an origin and the direction of a box's right axis. Its forward axis is to the left of that.
type frame struct {
	origin point
	right  heading
}

func (f frame) at(x, z length) point {
	return f.origin.plus(f.right.times(x)).plus(f.right.left().times(z))
}

func (f frame) local(p point) point {
	offset := p.minus(f.origin)
	return point{f.right.along(offset), f.right.left().along(offset)}
}

// wholeDegrees holds the right axis of each yaw from 0° to 359°.
var wholeDegrees = sync.OnceValue(func() (axes [360]heading) {
	for degrees := range axes {
		right, _ := physics.YawAxes(fixmath.Num(degrees) * fixmath.One)
		axes[degrees] = headingOf(pointOf(right))
	}
	return axes
})

// nearestYaw returns the whole number of degrees that turns a right axis nearest to h, and that axis.
func nearestYaw(h heading) (degrees int, right heading) {
	axes := wholeDegrees()
	for i, axis := range axes {
		if h.cosine(axes[degrees]) <= 0 || h.cosine(axis) > 0 && h.sine(axis).Abs() < h.sine(axes[degrees]).Abs() {
			degrees = i
		}
	}
	return degrees, axes[degrees]
}

// tidy rounds a length to hundredths, so that a person can read and type it.
func tidy(l length) length {
	if l < 0 {
		return -tidy(-l)
	}
	return ((l*100+fixmath.One/2)/fixmath.One*fixmath.One + 50) / 100
}

// newBox returns a box with tidy numbers that takes up an area of f.
func newBox(f frame, area geom.Rect) (c levels.Collider) {
	degrees, _ := nearestYaw(f.right)
	centre := f.at(middleOf(area).x, middleOf(area).z)
	c.Center = point{tidy(centre.x), tidy(centre.z)}.vec()
	c.HalfX, c.HalfZ = max(tidy(area.Size().X/2), 10), max(tidy(area.Size().Z/2), 10)
	c.Yaw = fixmath.Num((degrees+90)%180-90) * fixmath.One // half a turn changes nothing
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	return c
}

// newPost returns a cylinder with tidy numbers.
func newPost(centre point, radius length) (c levels.Collider) {
	c.Shape, c.Center, c.Radius = physics.Cylinder, point{tidy(centre.x), tidy(centre.z)}.vec(), max(tidy(radius), 10)
	return c
}

// middleOf returns the centre of a rectangle, rounded toward 0.
func middleOf(r geom.Rect) point { return pointOf(r.Low()).halfway(pointOf(r.High())) }

// insets returns r with one side moved inward: the side along x that faces toward, and the one along z.
func insets(r geom.Rect, toward point, by length) [2]geom.Rect {
	x, z := r, r
	if toward.x < 0 {
		x.X0 += by
	} else {
		x.X1 -= by
	}
	if toward.z < 0 {
		z.Z0 += by
	} else {
		z.Z1 -= by
	}
	return [2]geom.Rect{x, z}
}
