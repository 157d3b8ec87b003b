package mend

import (
	"slices"

	"github.com/contactlens/contactlens/levels"
)

// widenings proposes to take each passage at the site to each of some widths, from either side. A
// passage is a gap of at least narrowest.
func (s *site) widenings(narrowest length, widths []length) (list []proposal) {
	for _, width := range widths {
		for a, b := range s.pairs() {
			opening := gapBetween(a, b, s.place)
			middle := opening.from.halfway(opening.to)
			if a.added || b.added || opening.width < narrowest || opening.width > width-s.eighths(1) || s.all.hold(middle, narrowest/4) {
				continue
			}
			if b.longestHalf() < a.longestHalf() { // a crate is easier to part with than a wall
				a, b, opening = b, a, gap{opening.to, opening.from, opening.width}
			}
			away := headingOf(opening.from.minus(opening.to))
			list = append(list, s.retreats(a, b, away, width)...)
			list = append(list, s.retreats(b, a, away.reversed(), width)...)
		}
	}
	return list
}

// retreats proposes the least by which own can shrink, or move away, to be a width from other. It
// stays in touch with all that it touches, so that no wall opens.
func (s *site) retreats(own, other *solid, away heading, width length) (list []proposal) {
	try := func(action Action, most length, form func(by length) levels.Collider) {
		stride := max(tidy(s.radius/10), 1)
		for by := stride; by <= min(most, width); by += stride {
			changed := solidOf(form(by))
			now := gapBetween(changed, other, s.place).width
			if now < width {
				continue
			}
			parts := func(third *solid) bool {
				return third != own && gapBetween(own, third, s.place).width <= hair && gapBetween(changed, third, s.place).width > hair
			}
			if !slices.ContainsFunc(s.all, parts) {
				change := Change{Action: action, Colliders: solids{own, other}.originals(), Collider: changed.Collider, Width: now}
				list = append(list, proposal{Change: change, gone: solids{own}})
			}
			return
		}
	}
	moved := func(by length) levels.Collider {
		c, offset := own.Collider, away.times(by)
		c.Center.X, c.Center.Z = tidy(c.Center.X+offset.x), tidy(c.Center.Z+offset.z)
		return c
	}
	// At least a third of it stays.
	if own.isRound() {
		try(Shrink, own.Radius*4/3, func(by length) levels.Collider {
			c := moved(by / 2)
			c.Radius = max(tidy(c.Radius-by/2), 1)
			return c
		})
	} else {
		whole, toward := own.ownRect(), own.local(own.origin.minus(point(away)))
		try(Shrink, own.HalfX*4/3, func(by length) levels.Collider { return resized(own, insets(whole, toward, by)[0]) })
		try(Shrink, own.HalfZ*4/3, func(by length) levels.Collider { return resized(own, insets(whole, toward, by)[1]) })
	}
	try(Move, width, moved)
	return list
}
