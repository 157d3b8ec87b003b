package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/queue"
)

// The ticks that the search of one joint may take.
const (
	firstEffort = 12_000
	deepEffort  = 120_000
)

// jointBatch is how many joint searches start from one state of the search.
const jointBatch = 8

// joint is a place to search closely: where the body is within a step of two colliders, or a proof's doubt.
//
// Unless it is too fast, a body gets into one collider only when another pushes it, and then only
// from a position where it is already too deep.
type joint struct {
	colliders [2]int // none for a doubt
	entries   []*node
	promising bool // the body sinks here
}

// joints gathers the nodes of a search by joint.
type joints struct {
	list     []*joint
	index    map[jointKey]*joint
	searched int // how many of the list have been searched
}

// jointKey parts a long passage into stretches.
type jointKey struct {
	colliders [2]int
	stretch   cell
}

func (js *joints) add(t *model, n *node) {
	if n.nearest[1] == none || !t.inScope(n.position) {
		return
	}
	key := jointKey{ordered(n.nearest), cellAt(fixmath.Vec{X: n.position.X, Z: n.position.Z}, 32*t.reach, 0)}
	if js.index[key] == nil {
		if js.index == nil {
			js.index = map[jointKey]*joint{}
		}
		js.index[key] = &joint{colliders: key.colliders}
		js.list = append(js.list, js.index[key])
	}
	js.index[key].entries = append(js.index[key].entries, n)
}

// searchNewJoints searches each joint once, explores whatever floor that leads to, and reports whether it
// got to the end.
func (s *search) searchNewJoints() bool {
	for s.explore(); s.joints.searched < len(s.joints.list) && !s.stopped(); s.explore() {
		due := s.joints.list[s.joints.searched:]
		s.joints.searched += len(due)
		s.searchJoints(due, firstEffort)
	}
	return !s.stopped() && !s.tooFar
}

// searchDeeper searches for longer where the body sinks.
func (s *search) searchDeeper() {
	effort := int64(deepEffort)
	if s.keysOnly { // no proof will follow
		effort = 4 * deepEffort
	}
	due := slices.DeleteFunc(slices.Clone(s.joints.list), func(j *joint) bool { return !j.promising })
	// Most of what is left of the budget is kept for the places that the proof doubts.
	effort = min(effort, (s.budget-s.ticks)/3/int64(max(len(due), 1)))
	if effort > firstEffort {
		s.searchJoints(due, effort)
	}
	s.searchNewJoints()
}

// goOutside lets the search go on past its escapes.
func (s *search) goOutside() {
	if !s.goesOutside && len(s.outside) > 0 {
		s.goesOutside = true
		for _, a := range s.outside {
			s.admit(a)
		}
		s.searchNewJoints()
	}
}

// searchAround searches closely round some places.
func (s *search) searchAround(places []fixmath.Vec, effort int64) {
	var due []*joint
	for _, place := range places {
		if j := s.jointAt(place); j != nil {
			due = append(due, j)
		}
	}
	for batch := range slices.Chunk(due, jointBatch) {
		if !s.stopsAtBreach || s.candidates.counts[breach] == 0 {
			s.searchJoints(batch, effort)
		}
	}
	s.explore()
}

// jointAt gathers the nodes round a place, or else the nearest one.
func (s *search) jointAt(place fixmath.Vec) *joint {
	if len(s.nodes) == 0 || s.stopped() {
		return nil
	}
	j := &joint{colliders: [2]int{none, none}, entries: s.nodesNear(place)}
	if j.entries == nil {
		j.entries = []*node{slices.MinFunc(s.nodes, func(a, b *node) int {
			return cmp.Compare(squaredDistance(a.position, place), squaredDistance(b.position, place))
		})}
	}
	return j
}

// searchJoints searches some joints in parallel, and merges the results in order.
func (s *search) searchJoints(due []*joint, effort int64) {
	done := 0
	for batch := range slices.Chunk(due, jointBatch) {
		if s.stopped() {
			return
		}
		// A joint search may overrun its effort by one expansion.
		share := min(effort, (s.budget-s.ticks)/int64(len(batch))-maxExpansion)
		searches := make([]*jointSearch, len(batch))
		s.inParallel(len(batch), func(w *walker, i int) { searches[i] = s.searchJoint(w, batch[i], share) })
		before, short := len(s.nodes), false
		for i, d := range searches {
			if !s.merge(&d.expansion) {
				return
			}
			batch[i].promising = 16*d.deepest > s.radius
			short = short || share < effort && d.ticks >= share
		}
		s.outOfBudget = short
		s.foundMoreFloor = s.foundMoreFloor || slices.ContainsFunc(s.nodes[before:], func(n *node) bool { return s.contactOf(&n.spot) == free })
		done += len(batch)
		s.progress.show(done, len(due))
	}
}

const (
	// maxRounds is how often a joint search may halve its cells. Where the body does not sink, it stops after
	// shallowRounds.
	maxRounds, shallowRounds = 9, 3
	// maxExpansion is more ticks than it takes to try all the moves from one node.
	maxExpansion = 2000
)

// jointSearch searches one joint, the deepest position first. It keeps the deepest position of each cell, and
// when no deeper one turns up, it goes on with smaller cells.
type jointSearch struct {
	expander
	joint   *joint
	area    geom.Rect
	round   int
	nodes   []*node        // each that was the deepest of its cell
	best    map[cell]*node // in this round
	queue   queue.Queue[*node]
	deepest fixmath.Num
}

// searchJoint tries the keys, which give a script that a person can repeat, and then the stick.
func (s *search) searchJoint(w *walker, j *joint, effort int64) *jointSearch {
	d := &jointSearch{expander: expander{search: s, w: w, probed: map[cell]bool{}}, joint: j, nodes: slices.Clone(j.entries)}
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
	d.collectNewNodes()
	d.nodes, d.best, d.probed, d.queue = nil, nil, nil, queue.Queue[*node]{}
	return d
}

// run expands nodes in rounds, until the walker has made some number of ticks.
func (d *jointSearch) run(expand func(*node), limit int64) {
	rounds := shallowRounds
	if d.search.noBreach {
		rounds = 1
	}
	for d.round = 0; d.round < maxRounds && (d.round < rounds || d.deepest > slideTolerance); d.round++ {
		earlier := d.nodes
		d.nodes, d.best, d.queue = nil, map[cell]*node{}, queue.Queue[*node]{}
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
func (d *jointSearch) score(at *spot) fixmath.Num {
	radius := d.search.radius
	return 4*(radius-at.distance[0]) + max(radius-at.distance[1], 0)
}

// cellOf uses small cells where the body is sunk, and large ones where it only takes a run-up.
func (d *jointSearch) cellOf(at *spot) cell {
	s := d.search
	contact := s.contactOf(at)
	width := s.cellWidth / 4 >> d.round
	switch {
	case contact == sunk:
	case at.nearest[1] == none && d.joint.colliders[0] != none:
		width = s.cellWidth >> (d.round / 3)
	case contact == touches:
		width = s.cellWidth / 2 >> min(d.round, 2+d.round/3)
	default:
		width = s.cellWidth >> min(d.round, 1+d.round/3)
	}
	return cellAt(at.position, width, int(contact))
}

// improves reports whether a spot is the first of its cell, or deeper than the one that has it.
func (d *jointSearch) improves(at *spot) (cell, bool) {
	c := d.cellOf(at)
	rival := d.best[c]
	return c, rival == nil || d.search.contactOf(at) == sunk && d.score(at) > d.score(&rival.spot)
}

func (d *jointSearch) keep(c cell, n *node) {
	d.best[c], d.nodes = n, append(d.nodes, n)
	d.queue.Push(n, -int64(d.score(&n.spot)))
	d.deepest = max(d.deepest, d.search.depth(&n.spot))
}

// try makes one move from a node, keeps where it leads if that is worth it, and returns its score.
// That is lowest if the move led nowhere.
func (d *jointSearch) try(from *node, m move) (score fixmath.Num, moved bool) {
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

// belongs reports whether a spot is part of the joint.
func (d *jointSearch) belongs(at *spot) bool {
	pair := d.joint.colliders
	return d.area.Contains(at.position) && (pair[0] == none || at.nearest[0] == none ||
		slices.Contains(pair[:], at.nearest[0]) || slices.Contains(pair[:], at.nearest[1]))
}

func (d *jointSearch) tryKeys(from *node) {
	moves := false
	for key := range keyCount {
		_, moved := d.try(from, d.search.press(key))
		moves = moves || moved
	}
	if !moves {
		d.noteTrap(from)
	}
}

// collectNewNodes hands the search the positions that are in regions it has not been to, such as the far
// side of a gap that only a stick gets through.
func (d *jointSearch) collectNewNodes() {
	s, seen := d.search, map[cell]bool{}
	for _, n := range d.nodes {
		coarse := cellAt(n.position, s.cellWidth, 0)
		if seen[coarse] || s.contactOf(&n.spot) == sunk || s.ctx.Err() != nil {
			continue
		}
		seen[coarse] = true
		if region, _ := d.w.regionOf(&n.spot); !s.regions[region] {
			d.newNodes = append(d.newNodes, newNode{n, region})
		}
	}
}

const (
	// fan is how many directions are tried from a node, evenly spread.
	fan = 16
	// slowTries is how many more are tried at lower speeds.
	slowTries = 4
)

// tryStick tries a fan of directions from a node, and closes in on those that lead deepest. The best
// is often the last that the cone lets in, which no fixed set of directions would hit.
func (d *jointSearch) tryStick(from *node) {
	const apart = headings / fan
	// Each node turns its fan by a different amount, so that between them they try every direction.
	turn := int(cellAt(from.position, 1, d.round) >> 40)
	length := min(d.round/2, 1)
	full := func(heading int) fixmath.Num {
		score, _ := d.try(from, moveOf(stickInputs[length][heading%headings], d.search.speed))
		return score
	}
	var scores [fan]fixmath.Num
	for i := range scores {
		scores[i] = full(headings + turn + i*apart)
	}
	for i, score := range scores {
		if score <= slideTolerance*4 || score <= scores[(i+1)%fan] || score < scores[(i+fan-1)%fan] {
			continue
		}
		heading := headings + turn + i*apart
		for by := apart / 2; by > 1; by /= 2 {
			for _, next := range [...]int{heading - by, heading + by} {
				if better := full(next); better > score {
					heading, score = next, better
					break
				}
			}
		}
	}
	for i := range slowTries {
		d.try(from, moveOf(stickInputs[0][(turn>>3+i*headings/slowTries)%headings], d.search.slowed(1+(turn+3*i)%7, 8)))
	}
	d.tryAway(from)
}

// tryAway pushes the stick along the normals of a body that touches two colliders. If it still
// touches them and they agree, no normal opposes the input, and the C# library throws.
func (d *jointSearch) tryAway(from *node) {
	s, w := d.search, d.w
	if from.distance[1] > s.radius+slideTolerance {
		return
	}
	w.solve(s.level.Player.Solver, from.position, move{x: int16(fixmath.One)}, &w.spare)
	var sum fixmath.Vec
	for _, contact := range w.spare.Contacts {
		sum = sum.Add(contact.Normal)
	}
	if len(w.spare.Contacts) < 2 || sum.X == 0 && sum.Z == 0 {
		return
	}
	for _, speed := range [...]fixmath.Num{s.speed, s.slowed(1, 4), 0} {
		d.try(from, moveOf(scaled(sum, fixmath.One), speed))
	}
}
