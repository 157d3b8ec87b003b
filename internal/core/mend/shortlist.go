package mend

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/physics"
)

// The most floor that a change may take, in squares of the largest hero's radius. One that takes more
// counts as closing a way.
const errorLoss, warningLoss = 16, 2

// patchRadii is how far a patch reaches round a trouble, in the largest hero's radii.
const patchRadii = 10

// shortlist is the proposals for one trouble that keep to the rules, each list with the least costly first.
type shortlist struct{ plain, closing, widening []proposal }

// surveyor weighs the proposals for a trouble against the floors of a draft.
type surveyor struct {
	*mender
	draft   *draft
	trouble trouble
	patches map[patchKey]*patch
}

type patchKey struct {
	area   rect
	radius length
}

// shortlist proposes changes for a trouble, and weighs them.
func (m *mender) shortlist(d *draft, t trouble, mostLost fixmath.Num) (list shortlist) {
	v := surveyor{m, d, t, map[patchKey]*patch{}}
	radius, reach := t.Hero.Radius, t.Hero.Radius+d.stride(t.Hero)
	widest := 2 * reach
	if t.Cause == check.Gap {
		widest = max(widest, t.finding.Size+radius)
	}
	s := &site{place: t.place, radius: radius, all: d.solidsNear(t.place, patchRadii*m.largest+widest, 200)}
	s.near = s.all.within(t.place, widest)
	s.near = s.near[:min(len(s.near), 6)]

	passage := 2 * m.largest
	widths := []length{passage + passage/8, passage + passage/4, passage + passage/2, passage + passage}
	var seen []proposal
	for _, p := range slices.Concat(s.merges(widest), s.drops(), s.chords(), s.bridges(widest), s.covers(), s.widenings(m.smallest*7/4, widths)) {
		if m.ctx.Err() != nil || slices.ContainsFunc(seen, func(other proposal) bool { return p.resembles(&other, radius/8) }) {
			continue
		}
		seen = append(seen, p)
		v.setHeight(&p)
		switch p.Flaw = t.Flaw; {
		case !v.weigh(&p):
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
	for _, proposals := range [][]proposal{list.plain, list.closing} {
		slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(a.FloorLost/grain, b.FloorLost/grain) })
	}
	return list
}

// setHeight puts a new box as high as its neighbour, and a new cylinder as high as the body, since
// the classic solver takes it for a sphere.
func (v surveyor) setHeight(p *proposal) {
	if !p.Action.Adds() {
		return
	}
	p.Collider.Center.Y = v.draft.level.Player.Position.Y
	if neighbour := v.draft.original.Colliders[p.Colliders[0]]; p.Collider.Shape == physics.Box {
		p.Collider.Center.Y = neighbour.Center.Y
	}
}

// areaOf returns a rectangle round a trouble that has room for the solids of a change.
func (m *mender) areaOf(t trouble, changed solids) rect {
	area := rectAt(t.place).grown(patchRadii * m.largest)
	for _, s := range changed {
		area = area.with(s.bounds().grown(4 * m.largest))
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
func (v surveyor) weigh(p *proposal) bool {
	d, t := v.draft, v.trouble
	added, changed := p.solids()
	if added != nil && (!d.admits(p.Change) || added.distance(d.spawn()) < v.largest+v.largest/8 && !p.gone.hold(d.spawn(), added.distance(d.spawn()))) {
		return false
	}
	area := v.areaOf(t, changed)
	for _, hero := range v.bodies(t.Hero) {
		key := patchKey{area, hero.Radius}
		if v.patches[key] == nil {
			before := newPatch(d, hero.Radius, area, d.floorOf(v.ctx, hero))
			before.foot = before.nearestLive(t.place)
			v.patches[key] = before
		}
		before := v.patches[key]
		after := before.after(p.gone, added)
		e := before.effectOf(after)
		if p.Action.Adds() && hero.Radius == t.Hero.Radius && (before.foot < 0 || after.live[before.foot]) {
			return false
		}
		// A passage is widened to let the larger heroes through.
		if e.opens && (p.Width == 0 || hero.Radius == v.smallest) {
			return false
		}
		p.FloorLost, p.Closes = max(p.FloorLost, e.lost), p.Closes || e.closes
	}
	return true
}

// resembles reports whether two proposals remove the same solids, and add the same to within a distance.
func (p *proposal) resembles(other *proposal, distance length) bool {
	own, others := p.Collider, other.Collider
	if len(p.gone) != len(other.gone) || own.Shape != others.Shape || (own.Radius-others.Radius).Abs() > distance ||
		pointOf(own.Center).distance(pointOf(others.Center)) > distance {
		return false
	}
	corners := solidOf(others).corners()
	return !slices.ContainsFunc(p.gone, func(s *solid) bool { return !slices.Contains(other.gone, s) }) &&
		!slices.ContainsFunc(solidOf(own).corners(), func(corner point) bool {
			return !slices.ContainsFunc(corners, func(q point) bool { return q.distance(corner) <= distance })
		})
}
