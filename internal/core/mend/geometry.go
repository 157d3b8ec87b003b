package mend

import (
	"slices"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/unity"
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

// hundredths rounds a length to hundredths, so that a person can read and type it.
func hundredths(l length) length {
	if l < 0 {
		return -hundredths(-l)
	}
	return ((l*100+fixmath.One/2)/fixmath.One*fixmath.One + 50) / 100
}

// newBox returns a box with numbers in hundredths that takes up an area of f.
func newBox(f frame, area geom.Rect) (c levels.Collider) {
	degrees, _ := nearestYaw(f.right)
	centre := f.at(middleOf(area).x, middleOf(area).z)
	c.Center = point{hundredths(centre.x), hundredths(centre.z)}.vec()
	c.HalfX, c.HalfZ = max(hundredths(area.Size().X/2), 10), max(hundredths(area.Size().Z/2), 10)
	c.Yaw = fixmath.Num((degrees+90)%180-90) * fixmath.One // half a turn changes nothing
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	return c
}

// newPost returns a cylinder with numbers in hundredths.
func newPost(centre point, radius length) (c levels.Collider) {
	c.Shape, c.Center, c.Radius = physics.Cylinder, point{hundredths(centre.x), hundredths(centre.z)}.vec(), max(hundredths(radius), 10)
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

// tolerance is the distance below which two surfaces count as one: the rounding of a few numbers.
const tolerance length = 4

// solid is a collider made ready for geometry.
type solid struct {
	levels.Collider
	frame
	shape geom.Shape
	// originals holds the colliders of the unchanged level that it stands for: itself, or those that it
	// joins if it was added.
	originals []int
	added     bool
	// object is what else a change to it would touch. It is set only in a site, and is not bare if it was added.
	object unity.Object
}

func solidOf(c levels.Collider) *solid {
	s := &solid{Collider: c, shape: geom.ShapeOf(&c.Collider), frame: frame{pointOf(c.Center), headingOf(pointOf(c.Right))}}
	if s.right == (heading{}) {
		s.right = headingOf(point{c.Forward.Z, -c.Forward.X})
	}
	if s.right == (heading{}) || s.isRound() {
		s.right = heading{unit, 0}
	}
	return s
}

func (s *solid) isBare() bool { return s.object.Group != 0 }

// isInterchangeable reports whether one of two solids may take over the other's ground.
func (s *solid) isInterchangeable(other *solid) bool {
	return s.isBare() && s.object.Group == other.object.Group
}

// longestHalf is a cylinder's radius, or the greater half size of a box.
func (s *solid) longestHalf() length {
	if s.isRound() {
		return s.Radius
	}
	return max(s.HalfX, s.HalfZ)
}

func (s *solid) isRound() bool { return s.Shape == physics.Cylinder }

// distance is negative inside.
func (s *solid) distance(p point) length { return s.shape.Distance(p.vec()) }

// nearest returns the point of s that is nearest to p, which is p itself if that is inside.
func (s *solid) nearest(p point) point {
	switch {
	case s.distance(p) <= 0:
		return p
	case s.isRound():
		return s.origin.plus(headingOf(p.minus(s.origin)).times(s.Radius))
	}
	own := s.local(p)
	return s.at(min(max(own.x, -s.HalfX), s.HalfX), min(max(own.z, -s.HalfZ), s.HalfZ))
}

// corners returns a box's corners in order, and for a cylinder its centre.
func (s *solid) corners() []point {
	if s.isRound() {
		return []point{s.origin}
	}
	return []point{s.at(-s.HalfX, -s.HalfZ), s.at(s.HalfX, -s.HalfZ), s.at(s.HalfX, s.HalfZ), s.at(-s.HalfX, s.HalfZ)}
}

// extent returns what s takes up along the axes of f.
func (s *solid) extent(f frame) geom.Rect {
	area := geom.RectAt(f.local(s.origin).vec())
	for _, corner := range s.corners() {
		area = area.With(f.local(corner).vec())
	}
	if s.isRound() {
		return area.Grown(s.Radius)
	}
	return area
}

// outline returns points all round s, about spacing apart, or farther if s is very large.
func (s *solid) outline(spacing length) (points []point) {
	if s.isRound() {
		for _, h := range wholeDegrees() {
			points = append(points, s.origin.plus(h.times(s.Radius)))
		}
		return points
	}
	corners := s.corners()
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].minus(from)
		count := min(side.distance(point{})/max(spacing, 1), 1024) + 1
		for n := range count {
			points = append(points, from.plus(point{side.x * n / count, side.z * n / count}))
		}
	}
	return points
}

// alike reports whether two colliders take up the same ground, to within a distance.
func alike(a, b levels.Collider, distance length) bool {
	if a.Shape != b.Shape || (a.Radius-b.Radius).Abs() > distance || pointOf(a.Center).distance(pointOf(b.Center)) > distance {
		return false
	}
	corners := solidOf(b).corners()
	return !slices.ContainsFunc(solidOf(a).corners(), func(corner point) bool {
		return !slices.ContainsFunc(corners, func(q point) bool { return q.distance(corner) <= distance })
	})
}

// gap is the shortest way between two solids.
type gap struct {
	from, to point
	width    length // 0 if they meet
}

// gapBetween returns the gap from a to b. Where several are as short, it is the one nearest to a place.
func gapBetween(a, b *solid, place point) gap {
	var best gap
	for i, start := range slices.Concat([]point{place}, a.corners(), b.corners()) {
		// Between convex shapes, going to and fro only ever shortens the way.
		to := b.nearest(a.nearest(start))
		from := a.nearest(to)
		if width := from.distance(to); i == 0 || width < best.width-tolerance {
			best = gap{from, to, width}
		}
	}
	if !apart(a, b) {
		best.width = 0
	}
	return best
}

// apart reports false for two boxes that overlap, as they may with no corner in each other.
func apart(a, b *solid) bool {
	beside := func(a, b *solid) bool {
		return !b.extent(a.frame).Overlaps(a.ownRect())
	}
	return a.isRound() || b.isRound() || beside(a, b) || beside(b, a)
}

// solids are some of a level's.
type solids []*solid

// within returns those that are no farther than distance from p.
func (list solids) within(p point, distance length) solids {
	return slices.DeleteFunc(slices.Clone(list), func(s *solid) bool { return s.distance(p) > distance })
}

// anyWithin reports whether one of them is no farther than distance from p, which is negative for a depth.
func (list solids) anyWithin(p point, distance length) bool {
	return slices.ContainsFunc(list, func(s *solid) bool { return s.distance(p) <= distance })
}

// originals lists the colliders of the unchanged level that they stand for, each once.
func (list solids) originals() (indices []int) {
	for _, s := range list {
		for _, i := range s.originals {
			if !slices.Contains(indices, i) {
				indices = append(indices, i)
			}
		}
	}
	return indices
}

// ownRect returns a box's rectangle in its own frame.
func (s *solid) ownRect() geom.Rect { return geom.RectOf(-s.HalfX, -s.HalfZ, s.HalfX, s.HalfZ) }
