package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check/proof"
)

const (
	// maxRounds is how often a dig may halve its cells. Where the body does not sink, it stops after
	// shallowRounds.
	maxRounds, shallowRounds = 9, 3
	// maxExpansion is more ticks than it takes to try all the moves from one node.
	maxExpansion = 2000
)

// dig searches one joint, the deepest position first. It keeps the deepest position of each cell, and
// when no deeper one turns up, it goes on with smaller cells.
type dig struct {
	scout
	joint   *joint
	area    geom.Rect
	round   int
	nodes   []*node        // each that was the deepest of its cell
	best    map[cell]*node // in this round
	queue   proof.Queue[*node]
	deepest fixmath.Num
}

// dig tries the keys, which give a script that a person can repeat, and then the stick.
func (s *search) dig(w *walker, j *joint, effort int64) *dig {
	d := &dig{scout: scout{search: s, w: w, probed: map[cell]bool{}}, joint: j, nodes: slices.Clone(j.entries)}
	d.area = geom.RectAt(j.entries[0].position)
	for _, n := range j.entries {
		d.area = d.area.With(n.position)
	}
	d.area = d.area.Grown(2 * s.reach)

	w.ticks = 0
	if s.keysOnly {
		d.run(d.tryKeys, effort)
	} else {
		d.run(d.tryKeys, min(effort/2, deepEffort/2))
		d.run(d.tryStick, effort)
	}
	d.ticks = w.ticks
	d.leave()
	d.nodes, d.best, d.probed, d.queue = nil, nil, nil, proof.Queue[*node]{}
	return d
}

// run expands nodes in rounds, until the walker has made some number of ticks.
func (d *dig) run(expand func(*node), limit int64) {
	for d.round = 0; d.round < maxRounds && (d.round < shallowRounds || d.deepest > grazing); d.round++ {
		earlier := d.nodes
		d.nodes, d.best, d.queue = nil, map[cell]*node{}, proof.Queue[*node]{}
		for _, n := range earlier {
			if c, ok := d.improves(&n.spot); ok {
				d.keep(c, n)
			} else {
				d.nodes = append(d.nodes, n) // it may get a cell of its own later
			}
		}
		for d.queue.Len() > 0 {
			if d.w.ticks >= limit || d.search.ctx.Err() != nil {
				return
			}
			if n := d.queue.Pop(); d.best[d.cellOf(&n.spot)] == n {
				expand(n)
			}
		}
	}
}

// score says how promising a spot is: how deep it is in the nearest collider, and a little in the next.
func (d *dig) score(at *spot) fixmath.Num {
	radius := d.search.radius
	return 4*(radius-at.distance[0]) + max(radius-at.distance[1], 0)
}

// cellOf uses small cells where the body is sunk, and large ones where it only takes a run-up.
func (d *dig) cellOf(at *spot) cell {
	s := d.search
	footing := s.footingOf(at)
	width := s.grain / 4 >> d.round
	switch {
	case footing == sunk:
	case at.nearest[1] == none && d.joint.colliders[0] != none:
		width = s.grain >> (d.round / 3)
	case footing == touches:
		width = s.grain / 2 >> min(d.round, 2+d.round/3)
	default:
		width = s.grain >> min(d.round, 1+d.round/3)
	}
	return cellAt(at.position, width, int(footing))
}

// improves reports whether a spot is the first of its cell, or deeper than the one that has it.
func (d *dig) improves(at *spot) (cell, bool) {
	c := d.cellOf(at)
	rival := d.best[c]
	return c, rival == nil || d.search.footingOf(at) == sunk && d.score(at) > d.score(&rival.spot)
}

func (d *dig) keep(c cell, n *node) {
	d.best[c], d.nodes = n, append(d.nodes, n)
	d.queue.Push(n, -int64(d.score(&n.spot)))
	d.deepest = max(d.deepest, d.search.depth(&n.spot))
}

// try makes one move from a node, keeps where it leads if that is worth it, and returns its score.
// That is lowest if the move led nowhere.
func (d *dig) try(from *node, m move) (score fixmath.Num, moved bool) {
	w, held := d.w, hold{m, 1}
	w.resume(from)
	goesOn := d.tick(from, held)
	score, moved = -4*d.search.reach, w.position != from.position
	if goesOn && moved && d.belongs(&w.spot) {
		score = d.score(&w.spot)
		if c, ok := d.improves(&w.spot); ok {
			d.keep(c, w.node(from, held))
		}
	}
	if goesOn && m.speed == d.search.speed {
		d.probe(from, held)
	}
	return score, moved
}

// belongs reports whether a spot is part of this dig's joint.
func (d *dig) belongs(at *spot) bool {
	pair := d.joint.colliders
	return d.area.Contains(at.position) && (pair[0] == none || at.nearest[0] == none ||
		slices.Contains(pair[:], at.nearest[0]) || slices.Contains(pair[:], at.nearest[1]))
}

func (d *dig) tryKeys(from *node) {
	moves := false
	for key := range keyCount {
		_, moved := d.try(from, d.search.press(key))
		moves = moves || moved
	}
	if !moves {
		d.noteTrap(from)
	}
}

// leave hands the search the positions that are in regions it has not been to, such as the far
// side of a gap that only a stick gets through.
func (d *dig) leave() {
	s, seen := d.search, map[cell]bool{}
	for _, n := range d.nodes {
		coarse := cellAt(n.position, s.grain, 0)
		if seen[coarse] || s.footingOf(&n.spot) == sunk || s.ctx.Err() != nil {
			continue
		}
		seen[coarse] = true
		if region, _ := d.w.regionOf(&n.spot); !s.regions[region] {
			d.arrivals = append(d.arrivals, arrival{n, region})
		}
	}
}
