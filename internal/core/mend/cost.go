package mend

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/physics"
)

// The most floor that a change may take, in squares of the largest hero's radius. One that takes more
// counts as closing a way.
const errorLoss, warningLoss = 16, 2

// The floor that is worth giving up to save a change, and to avoid a likely snag, in quarters of the radius's square.
const changeCost, snagCost = 16, 4

// maxSolids bounds how many colliders round one place are taken into account.
const maxSolids = 200

// shortlist is the proposals for one problem that keep to the rules, each list with the least costly first.
type shortlist struct{ plain, closing, widening []proposal }

// shortlist proposes changes for a problem, and estimates what each costs.
func (m *mender) shortlist(d *draft, t problem, mostLost fixmath.Num) (list shortlist) {
	w := m.newEstimator(d, t)
	radius, reach := t.Hero.Radius, t.Hero.Radius+d.stepLength(t.Hero)
	widest := 2 * reach
	if t.Kind == check.Escape {
		widest = max(widest, t.finding.Size+radius)
	}
	s := &site{place: t.place, radius: radius, all: d.solidsNear(t.place, patchRadii*m.largest+widest, maxSolids)}
	for _, solid := range s.all {
		m.withObject(solid)
	}
	s.near = s.all.within(t.place, widest)
	s.near = s.near[:min(len(s.near), 6)]

	passage := 2 * m.largest
	widths := []length{passage + passage/8, passage + passage/4, passage + passage/2, passage + passage}
	var seen []proposal
	for _, p := range slices.Concat(s.merges(widest), s.drops(), s.chords(), s.bridges(widest), s.covers(), s.growths(), s.widenings(m.smallest*7/4, widths)) {
		if m.ctx.Err() != nil || slices.ContainsFunc(seen, func(other proposal) bool { return p.resembles(&other, radius/10) }) {
			continue
		}
		seen = append(seen, p)
		w.setHeight(&p)
		p.Flaw = t.Flaw
		switch {
		case !w.estimate(&p):
		case p.Width > 0 && !p.Closes:
			list.widening = append(list.widening, p)
		case p.Width > 0:
		case !p.Closes && p.FloorLost <= mostLost:
			list.plain = append(list.plain, p)
		case p.Closes || !t.IsWarning():
			p.Closes = true
			list.closing = append(list.closing, p)
		}
	}
	// Differences of less than a quarter of the body's square are noise, and the order of proposing decides.
	grain := max(radius.Mul(radius)/4, 1)
	cost := func(p proposal) fixmath.Num {
		sum := p.FloorLost/grain - fixmath.Num(p.seamsHidden)*changeCost
		if p.slight {
			sum += snagCost
		}
		return sum
	}
	for _, proposals := range [][]proposal{list.plain, list.closing} {
		slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(cost(a), cost(b)) })
	}
	return list
}

// resembles reports whether two proposals remove the same solids, and add the same to within a distance.
func (p *proposal) resembles(other *proposal, distance length) bool {
	return len(p.gone) == len(other.gone) && alike(p.Collider, other.Collider, distance) &&
		!slices.ContainsFunc(p.gone, func(s *solid) bool { return !slices.Contains(other.gone, s) })
}

// patchRadii is how far a patch reaches round a problem, in radii of the body.
const patchRadii = 10

// estimator works out how much floor each proposal for a problem takes from a draft.
type estimator struct {
	*mender
	draft   *draft
	problem problem
	patches map[patchKey]*patch
}

func (m *mender) newEstimator(d *draft, t problem) estimator {
	return estimator{m, d, t, map[patchKey]*patch{}}
}

type patchKey struct {
	area   geom.Rect
	radius length
}

// setHeight puts a new box as high as its neighbour, and a new cylinder as high as the body, since
// the classic solver takes it for a sphere.
func (w estimator) setHeight(p *proposal) {
	if !p.Action.Adds() {
		return
	}
	p.Collider.Center.Y = w.draft.level.Player.Position.Y
	if neighbour := w.draft.original.Colliders[p.Colliders[0]]; p.Collider.Shape == physics.Box {
		p.Collider.Center.Y = neighbour.Center.Y
	}
}

// areaOf returns a rectangle round a problem that has room for the solids of a change.
func areaOf(t problem, changed solids, radius length) geom.Rect {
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

// estimate fills in what a proposal costs. It reports false if the proposal is beside the point, crowds
// the spawn point or opens a wall.
func (w estimator) estimate(p *proposal) bool {
	d, t := w.draft, w.problem
	added, changed := p.solids()
	if added != nil && (!d.staysInLimits(p.Change) || added.distance(d.spawn()) < w.largest+w.largest/8 && !p.gone.anyWithin(d.spawn(), added.distance(d.spawn()))) {
		return false
	}
	for _, other := range w.pending {
		if other.place.distance(t.place) > t.Hero.Radius && p.hides(other, added) {
			p.seamsHidden++
		}
	}
	if p.Action == Grow && !p.Twin && !t.isHiddenBy(added) {
		return false
	}
	for _, hero := range w.distinctRadii(t.Hero) {
		area := areaOf(t, changed, hero.Radius)
		if cellFor(area, hero.Radius) > hero.Radius/2 { // it would miss what a long, thin change does
			return p.Action == Drop || p.Action == Merge && p.keepsNear(tolerance, hero.Radius)
		}
		key := patchKey{area, hero.Radius}
		if w.patches[key] == nil {
			before := newPatch(d, hero.Radius, area, d.floorOf(w.ctx, hero))
			before.nearProblem = before.nearestLive(t.place)
			w.patches[key] = before
		}
		before := w.patches[key]
		after := before.after(p.gone, added)
		e := before.effectOf(after)
		if p.Action.Adds() && !p.Twin && hero.Radius == t.Hero.Radius && (before.nearProblem < 0 || after.live[before.nearProblem]) {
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
func (p *proposal) hides(t problem, added *solid) bool {
	touched := len(p.gone.within(t.place, t.Hero.Radius+2*tolerance))
	return t.isHiddenBy(added) || t.isAtSeam() && (p.Action == Merge && touched > 1 || p.Action == Drop && touched > 0)
}
