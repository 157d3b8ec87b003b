package mend

import (
	"iter"
	"slices"

	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
)

// The sizes to try, in eighths of the body's radius.
var (
	discRadii   = []length{10, 13, 16, 21, 27, 36}
	bridgeSizes = []length{2, 4, 8, 12, 16, 24} // half the depth
	postRadii   = []length{2, 4, 8, 12}
	domeRadii   = []length{8, 12}
	plateRises  = []length{2, 4}
)

// proposal is a change that geometry suggests.
type proposal struct {
	Change
	gone        solids // those that it removes or replaces
	slight      bool   // it is a cover that stands out so little that it tends to leave a snag
	seamsHidden int    // how many throws at other seams it hides too
}

// site is the geometry round a problem.
type site struct {
	place  point
	radius length // of the body
	near   solids // the few that the body may meet there, the nearest first
	all    solids // those of a wider area
}

func (s *site) eighths(n length) length { return s.radius * n / 8 }

// pairs yields each two of the solids that are near.
func (s *site) pairs() iter.Seq2[*solid, *solid] {
	return func(yield func(a, b *solid) bool) {
		for i, b := range s.near {
			for _, a := range s.near[:i] {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

func adding(action Action, c levels.Collider, a, b *solid) proposal {
	return proposal{Change: Change{Action: action, Collider: c, Colliders: solids{a, b}.originals()}}
}

// chords proposes boxes across corners. A disc that is larger than the body rolls into each corner, and
// a box is laid between the two points that it touches. That leaves two corners of more than 90°.
func (s *site) chords() (list []proposal) {
	for _, size := range discRadii {
		for _, rest := range s.restingDiscs(s.eighths(size)) {
			for _, shift := range []length{0, s.eighths(1), -s.eighths(4)} {
				box, embedded := s.chord(rest, shift)
				list = append(list, adding(Fill, box, rest.a, rest.b))
				if embedded && shift == 0 { // only an end that lies at another's corner may need to move
					break
				}
			}
		}
	}
	return list
}

// restingDisc is a disc that touches two solids, and overlaps none.
type restingDisc struct {
	centre point
	a, b   *solid
}

// restingDiscs finds the places round the site at which a disc comes to rest in a corner of less than 120°.
func (s *site) restingDiscs(radius length) (found []restingDisc) {
	spacing, reach := max(radius/4, 1), 5*s.radius+radius
	for z := -reach; z <= reach; z += spacing {
		for x := -reach; x <= reach; x += spacing {
			start := s.place.plus(point{x, z})
			if s.all.anyWithin(start, radius-spacing) {
				continue
			}
			touched := s.all.within(start, radius+spacing)
			touched = touched[:min(len(touched), 6)]
			for i, b := range touched {
				for _, a := range touched[:i] {
					centre, ok := settle(a, b, start, radius)
					same := func(r restingDisc) bool { return r.a == a && r.b == b && r.centre.distance(centre) < spacing }
					if ok && !slices.ContainsFunc(found, same) && !s.all.anyWithin(centre, radius-2*tolerance) {
						found = append(found, restingDisc{centre, a, b})
					}
				}
			}
		}
	}
	return found
}

// settle moves the centre of a disc until it touches both a and b, by Newton's method.
func settle(a, b *solid, centre point, radius length) (point, bool) {
	for range 8 {
		fromA, fromB := headingOf(centre.minus(a.nearest(centre))), headingOf(centre.minus(b.nearest(centre)))
		shortA, shortB, sine := radius-a.distance(centre), radius-b.distance(centre), fromA.sine(fromB)
		if max(shortA.Abs(), shortB.Abs()) <= tolerance {
			return centre, fromA.cosine(fromB) < unit/2
		}
		if sine.Abs() < unit/32 || max(shortA.Abs(), shortB.Abs()) > radius {
			break
		}
		centre = centre.plus(point{(shortA*fromB.z - shortB*fromA.z) / sine, (shortB*fromA.x - shortA*fromB.x) / sine})
	}
	return centre, false
}

// chord returns the box whose face lies between the points that a disc touches, shifted toward the
// disc, and reports whether both ends of that face are inside other solids.
func (s *site) chord(r restingDisc, shift length) (box levels.Collider, embedded bool) {
	from, to := r.a.nearest(r.centre), r.b.nearest(r.centre)
	f := frame{origin: from.halfway(to)}
	_, f.right = nearestYaw(headingOf(to.minus(from)))
	if f.local(r.centre).z < 0 {
		f.right = f.right.reversed()
	}
	half, embedded := from.distance(to)/2, true
	end := func(sign length) length {
		if inside, ok := s.firstInside(f.at(0, shift), heading{sign * f.right.x, sign * f.right.z}, half+s.eighths(4)); ok {
			return sign * inside
		}
		embedded = false
		return sign * (half + shift.Abs())
	}
	left, right := end(-1), end(1)
	// A thick box looks like a part of the wall, but must not come out at the back.
	depth := s.eighths(16)
	for depth >= s.eighths(8) && !(s.all.anyWithin(f.at(left, shift-depth), 0) && s.all.anyWithin(f.at(right, shift-depth), 0)) {
		depth /= 2
	}
	return newBox(f, geom.RectOf(left, shift-depth, right, shift)), embedded
}

// firstInside returns how far a ray has to go, up to a limit, to be well inside a solid.
func (s *site) firstInside(from point, h heading, limit length) (length, bool) {
	stride := max(s.radius/16, 1)
	for distance := length(0); distance <= limit; distance += stride {
		if s.all.anyWithin(from.plus(h.times(distance)), -stride) {
			return distance, true
		}
	}
	return 0, false
}

// bridges proposes boxes straight across the gaps between solids, which fill both sides at once.
func (s *site) bridges(widest length) (list []proposal) {
	for a, b := range s.pairs() {
		opening := gapBetween(a, b, s.place)
		f := frame{opening.from.halfway(opening.to), headingOf(opening.to.minus(opening.from))}
		if opening.width <= tolerance && (a.isRound() || b.isRound()) {
			f.right = headingOf(b.nearest(a.origin).minus(a.origin))
			if !a.isRound() {
				f.right = headingOf(a.nearest(b.origin).minus(b.origin))
			}
		}
		if opening.width > widest || f.right == (heading{}) {
			continue
		}
		_, f.right = nearestYaw(f.right)
		for _, size := range bridgeSizes {
			half := s.eighths(size)
			left, right := -(opening.width/2 + s.eighths(1)), opening.width/2+s.eighths(1)
			for _, side := range []length{-half, half} {
				back, _ := s.firstInside(f.at(0, side), f.right.reversed(), opening.width/2+half)
				on, _ := s.firstInside(f.at(0, side), f.right, opening.width/2+half)
				left, right = min(left, -back), max(right, on)
			}
			list = append(list, adding(Fill, newBox(f, geom.RectOf(left, -half, right, half)), a, b))
		}
	}
	return list
}

// covers proposes posts and plates over a joint at which two solids show the body the same face.
func (s *site) covers() (list []proposal) {
	for a, b := range s.pairs() {
		onA, onB := a.nearest(s.place), b.nearest(s.place)
		joint, half := onA.halfway(onB), onA.distance(onB)/2
		if half > s.eighths(6) {
			continue
		}
		post := func(radius, sunk length, slight bool) {
			p := adding(Cover, newPost(joint.plus(headingOf(joint.minus(s.place)).times(sunk)), radius), a, b)
			p.slight = slight
			list = append(list, p)
		}
		// A large post that is mostly in the wall is easier to slide past than a small one.
		for _, size := range domeRadii {
			radius := s.eighths(size)
			flush := length(geom.Root(int64(radius*radius - half*half)))
			post(radius, flush-s.eighths(2), false)
			post(radius, flush-s.eighths(1), true)
		}
		for i, size := range postRadii {
			post(s.eighths(size), 0, i == 0)
		}
		if a.isRound() || !parallel(a, b) {
			continue
		}
		shared := b.extent(a.frame).Clamped(a.extent(a.frame))
		for _, size := range plateRises {
			plate := shared.Grown(s.eighths(size))
			list = append(list, adding(Cover, newBox(a.frame, plate), a, b))
		}
	}
	return list
}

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
		if !a.isInterchangeable(b) || !parallel(a, b) || gapBetween(a, b, s.place).width > widest {
			continue
		}
		if b.HalfX*b.HalfZ > a.HalfX*a.HalfZ { // the larger one keeps its name and its axes
			a, b = b, a
		}
		if row := s.row(solids{a, b}); len(row) > 2 {
			list = append(list, merging(row))
		}
		// A box that reaches far beyond the two is another wall, even if no hero can get to that side.
		if p := merging(solids{a, b}); p.keepsNear(widest/2, s.radius/2) {
			list = append(list, p)
		}
	}
	return list
}

// keepsNear reports whether the outline of the new collider, tried at some spacing, is within a distance of those that it replaces.
func (p *proposal) keepsNear(distance, spacing length) bool {
	return !slices.ContainsFunc(solidOf(p.Collider).outline(spacing), func(at point) bool { return !p.gone.anyWithin(at, distance) })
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
			if !other.isInterchangeable(group[0]) || slices.Contains(group, other) || !parallel(group[0], other) {
				return false
			}
			own := other.extent(group[0].frame)
			sameWidth := max((own.X0-whole.X0).Abs(), (own.X1-whole.X1).Abs()) <= tolerance || max((own.Z0-whole.Z0).Abs(), (own.Z1-whole.Z1).Abs()) <= tolerance
			return own.Clamped(whole.Grown(tolerance)) == own || sameWidth && own.Overlaps(whole.Grown(tolerance))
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
		if !spare.isBare() {
			continue
		}
		group, covered := solids{spare}, true
		for _, p := range spare.outline(s.radius / 16) {
			over := slices.IndexFunc(s.all, func(other *solid) bool {
				return other != spare && other.isInterchangeable(spare) && other.distance(p) <= tolerance
			})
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
		if !own.isBare() || own.isRound() {
			return
		}
		whole, toward, by := own.extent(own.frame), own.local(s.place), hundredths(s.eighths(1))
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

// widenings proposes to take each passage at the site to each of some widths, from either side. A
// passage is a gap of at least narrowest.
func (s *site) widenings(narrowest length, widths []length) (list []proposal) {
	for _, width := range widths {
		for a, b := range s.pairs() {
			opening := gapBetween(a, b, s.place)
			middle := opening.from.halfway(opening.to)
			if a.added || b.added || opening.width < narrowest || opening.width > width-s.eighths(1) || s.all.anyWithin(middle, narrowest/4) {
				continue
			}
			if b.longestHalf() < a.longestHalf() { // a crate is easier to part with than a wall
				a, b, opening = b, a, gap{opening.to, opening.from, opening.width}
			}
			away := headingOf(opening.from.minus(opening.to))
			list = append(list, s.setbacks(a, b, away, width)...)
			list = append(list, s.setbacks(b, a, away.reversed(), width)...)
		}
	}
	return list
}

// setbacks proposes the least by which own can shrink, or move away, to be a width from other. It
// stays in touch with all that it touches, so that no wall opens.
func (s *site) setbacks(own, other *solid, away heading, width length) (list []proposal) {
	try := func(action Action, most length, form func(by length) levels.Collider) {
		stride := max(hundredths(s.radius/10), 1)
		for by := stride; by <= min(most, width); by += stride {
			changed := solidOf(form(by))
			now := gapBetween(changed, other, s.place).width
			if now < width {
				continue
			}
			parts := func(third *solid) bool {
				return third != own && gapBetween(own, third, s.place).width <= tolerance && gapBetween(changed, third, s.place).width > tolerance
			}
			if !slices.ContainsFunc(s.all, parts) {
				change := Change{Action: action, Colliders: solids{own, other}.originals(), Collider: changed.Collider, Width: now}
				if !own.isBare() {
					change.Object = &own.object
				}
				list = append(list, proposal{Change: change, gone: solids{own}})
			}
			return
		}
	}
	moved := func(by length) levels.Collider {
		c, offset := own.Collider, away.times(by)
		c.Center.X, c.Center.Z = hundredths(c.Center.X+offset.x), hundredths(c.Center.Z+offset.z)
		return c
	}
	switch { // at least a third of it stays
	case !own.isBare():
	case own.isRound():
		try(Shrink, own.Radius*4/3, func(by length) levels.Collider {
			c := moved(by / 2)
			c.Radius = max(hundredths(c.Radius-by/2), 1)
			return c
		})
	default:
		whole, toward := own.ownRect(), own.local(own.origin.minus(point(away)))
		try(Shrink, own.HalfX*4/3, func(by length) levels.Collider { return resized(own, insets(whole, toward, by)[0]) })
		try(Shrink, own.HalfZ*4/3, func(by length) levels.Collider { return resized(own, insets(whole, toward, by)[1]) })
	}
	try(Move, width, moved)
	return list
}
