package mend

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// patchRadii is how far a patch reaches round a trouble, in radii of the body.
const patchRadii = 10

// weigher weighs the proposals for a trouble against the floors of a draft.
type weigher struct {
	*mender
	draft   *draft
	trouble trouble
	patches map[patchKey]*patch
}

type patchKey struct {
	area   geom.Rect
	radius length
}

// setHeight puts a new box as high as its neighbour, and a new cylinder as high as the body, since
// the classic solver takes it for a sphere.
func (w weigher) setHeight(p *proposal) {
	if !p.Action.Adds() {
		return
	}
	p.Collider.Center.Y = w.draft.level.Player.Position.Y
	if neighbour := w.draft.original.Colliders[p.Colliders[0]]; p.Collider.Shape == physics.Box {
		p.Collider.Center.Y = neighbour.Center.Y
	}
}

// areaOf returns a rectangle round a trouble that has room for the solids of a change.
func areaOf(t trouble, changed solids, radius length) geom.Rect {
	area := geom.Around(t.place.vec(), patchRadii*radius)
	for _, s := range changed {
		area = area.Union(s.shape.Bounds().Grown(4 * radius))
	}
	return area
}

// solids returns what a proposal puts in place, if anything, and then what it takes away.
func (p *proposal) solids() (added *solid, all solids) {
	if p.Action == Drop {
		return nil, p.gone
	}
	added = solidOf(p.Collider)
	return added, append(solids{added}, p.gone...)
}

// weigh fills in what a proposal costs. It reports false if the proposal is beside the point, crowds
// the spawn point or opens a wall.
func (w weigher) weigh(p *proposal) bool {
	d, t := w.draft, w.trouble
	added, changed := p.solids()
	if added != nil && (!d.admits(p.Change) || added.distance(d.spawn()) < w.largest+w.largest/8 && !p.gone.hold(d.spawn(), added.distance(d.spawn()))) {
		return false
	}
	for _, other := range w.waiting {
		if other.place.distance(t.place) > t.Hero.Radius && p.hides(other, added) {
			p.seamsHidden++
		}
	}
	if p.Action == Grow && !t.isHiddenBy(added) {
		return false
	}
	for _, hero := range w.bodies(t.Hero) {
		area := areaOf(t, changed, hero.Radius)
		if cellFor(area, hero.Radius) > hero.Radius/2 { // it would miss what a long, thin change does
			return p.keepsOutline(added, hero.Radius)
		}
		key := patchKey{area, hero.Radius}
		if w.patches[key] == nil {
			before := newPatch(d, hero.Radius, area, d.floorOf(w.ctx, hero))
			before.nearTrouble = before.nearestLive(t.place)
			w.patches[key] = before
		}
		before := w.patches[key]
		after := before.after(p.gone, added)
		e := before.effectOf(after)
		if p.Action.Adds() && hero.Radius == t.Hero.Radius && (before.nearTrouble < 0 || after.live[before.nearTrouble]) {
			return false
		}
		// A passage is widened to let the larger heroes through.
		if e.opens && (p.Width == 0 || hero.Radius == w.smallest) {
			return false
		}
		p.FloorLost, p.Closes = max(p.FloorLost, e.lost), p.Closes || e.closes
	}
	return true
}

// hides reports whether a proposal, which adds a solid or nil, does away with the seam of a throw.
func (p *proposal) hides(t trouble, added *solid) bool {
	touched := len(p.gone.within(t.place, t.Hero.Radius+2*hair))
	return t.isHiddenBy(added) || t.isAtSeam() && (p.Action == Merge && touched > 1 || p.Action == Drop && touched > 0)
}

// keepsOutline reports whether a proposal only takes away seams, which needs no grid to tell.
func (p *proposal) keepsOutline(added *solid, spacing length) bool {
	return p.Action == Drop || p.Action == Merge && !slices.ContainsFunc(added.outline(spacing), func(at point) bool { return !p.gone.hold(at, hair) })
}
