package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
)

// parallel reports whether two boxes lie along or across each other, to within 4°.
func parallel(a, b *solid) bool {
	return !a.isRound() && !b.isRound() && min(a.right.sine(b.right).Abs(), a.right.cosine(b.right).Abs()) < unit/14
}

// resized returns a box with the name and the axes of s, which takes up an area of its frame.
func resized(s *solid, area geom.Rect) levels.Collider {
	c, centre := s.Collider, s.at(middleOf(area).x, middleOf(area).z)
	c.Center.X, c.Center.Z = centre.x, centre.z
	c.HalfX, c.HalfZ = (area.Size().X+1)/2, (area.Size().Z+1)/2
	return c
}

// merges proposes one box in place of several that lie in a row or in each other, no more than
// widest apart. The longest row comes first.
func (s *site) merges(widest length) (list []proposal) {
	for a, b := range s.pairs() {
		if a.added || b.added || !parallel(a, b) || gapBetween(a, b, s.place).width > widest {
			continue
		}
		if b.HalfX*b.HalfZ > a.HalfX*a.HalfZ { // the larger one keeps its name and its axes
			a, b = b, a
		}
		if row := s.row(solids{a, b}); len(row) > 2 {
			list = append(list, merging(row))
		}
		list = append(list, merging(solids{a, b}))
	}
	return list
}

// hull returns what a group takes up in the frame of its first.
func hull(group solids) (area geom.Rect) {
	for _, s := range group {
		area = area.Union(s.extent(group[0].frame))
	}
	return area
}

func merging(group solids) proposal {
	return proposal{Change: Change{Action: Merge, Colliders: group.originals(), Collider: resized(group[0], hull(group))}, gone: group}
}

// row adds to a group each box that meets it, and either lies within it or carries it on at its full width.
func (s *site) row(group solids) solids {
	for {
		whole := hull(group)
		next := slices.IndexFunc(s.all, func(other *solid) bool {
			if other.added || slices.Contains(group, other) || !parallel(group[0], other) {
				return false
			}
			own := other.extent(group[0].frame)
			sameWidth := max((own.X0-whole.X0).Abs(), (own.X1-whole.X1).Abs()) <= hair || max((own.Z0-whole.Z0).Abs(), (own.Z1-whole.Z1).Abs()) <= hair
			return own.Clamped(whole.Grown(hair)) == own || sameWidth && own.Overlaps(whole.Grown(hair))
		})
		if next < 0 {
			return group
		}
		group = append(group, s.all[next])
	}
}

// drops proposes to remove each solid whose whole outline lies in others.
func (s *site) drops() (list []proposal) {
	for _, spare := range s.near {
		if spare.added {
			continue
		}
		group, covered := solids{spare}, true
		for _, p := range spare.outline(s.radius / 16) {
			over := slices.IndexFunc(s.all, func(other *solid) bool { return other != spare && !other.added && other.distance(p) <= hair })
			if covered = over >= 0; !covered {
				break
			}
			group = append(group, s.all[over])
		}
		if covered {
			list = append(list, proposal{Change: Change{Action: Drop, Colliders: group.originals()}, gone: solids{spare}})
		}
	}
	return list
}

// growths proposes to move the side of a box that is nearest to a joint out a little. That hides the
// joints at both ends of the side.
func (s *site) growths() (list []proposal) {
	grow := func(own, other *solid) {
		if own.added || own.isRound() {
			return
		}
		whole, toward, by := own.extent(own.frame), own.local(s.place), tidy(s.eighths(1))
		for _, area := range insets(whole, toward, -by) {
			list = append(list, proposal{Change: Change{Action: Grow, Colliders: solids{own, other}.originals(), Collider: resized(own, area)}, gone: solids{own}})
		}
	}
	for a, b := range s.pairs() {
		if a.nearest(s.place).distance(b.nearest(s.place)) <= s.eighths(2) {
			grow(a, b)
			grow(b, a)
		}
	}
	return list
}
