package mend

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
)

// The most floor that a change may take, in squares of the largest hero's radius. One that takes more
// counts as closing a way.
const errorLoss, warningLoss = 16, 2

// changeCost is the floor that is worth giving up to save a change, in quarters of the radius's square.
const changeCost = 16

// maxSolids bounds how many colliders round one place are taken into account.
const maxSolids = 200

// shortlist is the proposals for one trouble that keep to the rules, each list with the least costly first.
type shortlist struct{ plain, closing, widening []proposal }

// shortlist proposes changes for a trouble, and weighs them.
func (m *mender) shortlist(d *draft, t trouble, mostLost fixmath.Num) (list shortlist) {
	w := weigher{m, d, t, map[patchKey]*patch{}}
	radius, reach := t.Hero.Radius, t.Hero.Radius+d.stride(t.Hero)
	widest := 2 * reach
	if t.Cause == check.Gap {
		widest = max(widest, t.finding.Size+radius)
	}
	s := &site{place: t.place, radius: radius, all: d.solidsNear(t.place, patchRadii*m.largest+widest, maxSolids)}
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
		case !w.weigh(&p):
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
	cost := func(p proposal) fixmath.Num { return p.FloorLost/grain - fixmath.Num(p.seamsHidden)*changeCost }
	for _, proposals := range [][]proposal{list.plain, list.closing} {
		slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(cost(a), cost(b)) })
	}
	return list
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
