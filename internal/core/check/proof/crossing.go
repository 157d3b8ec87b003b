package proof

import (
	"cmp"
	"slices"
)

// cluster is a node of a tree over sources: their bounds, and the least of their clearances.
type cluster struct {
	source
	halves *[2]cluster
}

func clusterOf(sources []source) cluster {
	all := cluster{source: sources[0]}
	if len(sources) == 1 {
		return all
	}
	for _, s := range sources[1:] {
		all.source = source{all.Union(s.rect), min(all.clear, s.clear)}
	}
	// Part them at the middle of the longer side, or by their number if that leaves one side empty.
	middle, wide, low := all.Middle(), all.X1-all.X0 >= all.Z1-all.Z0, 0
	for i, s := range sources {
		if wide && s.X0 <= middle.X || !wide && s.Z0 <= middle.Z {
			sources[i], sources[low] = sources[low], s
			low++
		}
	}
	if low == len(sources) {
		slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(widthOf(a.rect), widthOf(b.rect)) })
		low /= 2
	}
	all.halves = &[2]cluster{clusterOf(sources[:low]), clusterOf(sources[low:])}
	return all
}

// checkCrossings doubts the closure unless no tick passes through a collider on its way.
func (c *closure) checkCrossings() {
	if len(c.entries) == 0 {
		return
	}
	all := clusterOf(c.sources)
	for i := 0; i < len(c.entries) && c.goesOn(); i++ {
		c.checkEntry(&all, c.entries[i])
	}
}

// checkEntry looks closer at an entry, down to its raw points, for as long as it may cross.
func (c *closure) checkEntry(all *cluster, e *entry) {
	if !c.goesOn() || !c.mayCross(all, e) {
		return
	}
	if widthOf(e.area) == 1 {
		c.doubted, c.doubt = true, e.area.Middle()
		return
	}
	for i := range 4 {
		part := entry{area: quarterOf(e.area, i), outcome: e.outcome}
		if widthOf(part.area) <= c.cell {
			part.outcome = c.sample(part.area)
		} else if out, ok := c.bounded(part.area); ok {
			part.outcome = out
		}
		c.checkEntry(all, &part)
	}
}

// mayCross reports false only if no tick from a cluster by way of an entry meets a collider.
func (c *closure) mayCross(from *cluster, e *entry) bool {
	if !c.spend(2) || !within(from.rect, e.area, c.step) || e.cone.blocks(from.rect, e.area, c.body.DT) {
		return false
	}
	// To meet a collider, a tick must be as long as the clearances of its two ends together.
	if room := from.clear + e.clear; c.step+e.push < room || allNearer(from.rect, e.ends, room) {
		return false
	}
	if widthOf(from.rect) <= max(2*from.clear, c.cell) && c.passes(from.rect, e.ends) {
		return false
	}
	switch {
	case from.halves != nil:
		return c.mayCross(&from.halves[0], e) || c.mayCross(&from.halves[1], e)
	case widthOf(from.rect) <= max(c.cell, widthOf(e.area)):
		return true
	}
	for i := range 4 {
		if c.mayCross(&cluster{source: source{quarterOf(from.rect, i), from.clear}}, e) {
			return true
		}
	}
	return false
}

// passes reports whether every segment from one box to another surely misses every collider.
func (c *closure) passes(from, to rect) bool {
	area, margin := from.Union(to), max(radiusOf(from), radiusOf(to))
	c.met = c.world.Near(c.met[:0], area.Low(), area.High())
	c.spend(squareCost * int64(1+len(c.met)))
	return !slices.ContainsFunc(c.met, func(i int) bool {
		grown := c.obstacles[i].shape.Grown(margin)
		return grown.Crosses(from.Middle(), to.Middle())
	})
}
