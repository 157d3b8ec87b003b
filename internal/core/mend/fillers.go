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
	plateRises  = []length{2, 4}
)

// proposal is a change that geometry suggests.
type proposal struct {
	Change
	gone        solids // those that it removes or replaces
	seamsHidden int    // how many throws at other seams it hides too
}

// site is the geometry round a trouble.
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
		for _, rest := range s.rests(s.eighths(size)) {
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

// rest is a disc that touches two solids, and overlaps none.
type rest struct {
	centre point
	a, b   *solid
}

// rests finds the places round the site at which a disc comes to rest in a corner of less than 120°.
func (s *site) rests(radius length) (found []rest) {
	spacing, reach := max(radius/4, 1), 5*s.radius+radius
	for z := -reach; z <= reach; z += spacing {
		for x := -reach; x <= reach; x += spacing {
			start := s.place.plus(point{x, z})
			if s.all.hold(start, radius-spacing) {
				continue
			}
			touched := s.all.within(start, radius+spacing)
			touched = touched[:min(len(touched), 6)]
			for i, b := range touched {
				for _, a := range touched[:i] {
					centre, ok := settle(a, b, start, radius)
					same := func(r rest) bool { return r.a == a && r.b == b && r.centre.distance(centre) < spacing }
					if ok && !slices.ContainsFunc(found, same) && !s.all.hold(centre, radius-2*hair) {
						found = append(found, rest{centre, a, b})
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
		if max(shortA.Abs(), shortB.Abs()) <= hair {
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
func (s *site) chord(r rest, shift length) (box levels.Collider, embedded bool) {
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
	for depth >= s.eighths(8) && !(s.all.hold(f.at(left, shift-depth), 0) && s.all.hold(f.at(right, shift-depth), 0)) {
		depth /= 2
	}
	return newBox(f, geom.RectOf(left, shift-depth, right, shift)), embedded
}

// firstInside returns how far a ray has to go, up to a limit, to be well inside a solid.
func (s *site) firstInside(from point, h heading, limit length) (length, bool) {
	stride := max(s.radius/16, 1)
	for distance := length(0); distance <= limit; distance += stride {
		if s.all.hold(from.plus(h.times(distance)), -stride) {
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
		if opening.width <= hair && (a.isRound() || b.isRound()) {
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
		if onA.distance(onB) > s.radius {
			continue
		}
		for _, size := range postRadii {
			list = append(list, adding(Cover, newPost(onA.halfway(onB), s.eighths(size)), a, b))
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
