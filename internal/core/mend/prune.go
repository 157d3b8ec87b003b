package mend

import "slices"

// pruned returns a draft without the new colliders that later ones have put out of every hero's reach.
func (m *mender) pruned(d *draft) *draft {
	for i := len(d.changes) - 2; i >= 0 && m.ctx.Err() == nil; i-- {
		if c := d.changes[i]; c.Action.Adds() && m.isHidden(d, solidOf(c.Collider)) {
			next := newDraft(d.original, d.boxesFirst, slices.Delete(slices.Clone(d.changes), i, i+1))
			next.floors = d.floors
			d = next
		}
	}
	return d
}

// isHidden reports whether every floor would be the same without a solid.
func (m *mender) isHidden(d *draft, s *solid) bool {
	for _, hero := range m.bodies(m.opts.Heroes[0]) {
		with := newPatch(d, hero.Radius, s.shape.Bounds().Grown(patchRadii*hero.Radius), d.floorOf(m.ctx, hero))
		if !slices.Equal(with.live, with.after(solids{s}, nil).live) {
			return false
		}
	}
	return true
}
