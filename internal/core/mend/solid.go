package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// hair is the distance below which two surfaces count as one: the rounding of a few numbers.
const hair length = 4

// solid is a collider made ready for geometry.
type solid struct {
	levels.Collider
	frame
	shape geom.Shape
	// originals holds the colliders of the unchanged level that it stands for: itself, or those that it
	// joins if it was added.
	originals []int
	added     bool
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
		if width := from.distance(to); i == 0 || width < best.width-hair {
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

// hold reports whether one of them is no farther than distance from p, which is negative for a depth.
func (list solids) hold(p point, distance length) bool {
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
