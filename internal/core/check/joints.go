package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// The ticks that one dig may take.
const (
	firstEffort = 12_000
	deepEffort  = 120_000
)

// digBatch is how many digs start from one state of the search.
const digBatch = 8

// joint is a place to dig: one where the body is within a step of two colliders, or a proof's doubt.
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
	list  []*joint
	index map[jointKey]*joint
	dug   int // how many of the list have been dug at
}

// jointKey parts a long passage into stretches.
type jointKey struct {
	colliders [2]int
	stretch   cell
}

func (js *joints) add(t *terrain, n *node) {
	if n.nearest[1] == none || !t.minds(n.position) {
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

// digJoints digs once at each joint, explores whatever floor that leads to, and reports whether it
// got to the end.
func (s *search) digJoints() bool {
	for s.explore(); s.joints.dug < len(s.joints.list) && !s.stopped(); s.explore() {
		due := s.joints.list[s.joints.dug:]
		s.joints.dug += len(due)
		s.digAll(due, firstEffort)
	}
	return !s.stopped() && !s.tooFar
}

// deepenJoints digs for longer where the body sinks.
func (s *search) deepenJoints() {
	effort := int64(deepEffort)
	if s.keysOnly { // no proof will follow
		effort = 4 * deepEffort
	}
	due := slices.DeleteFunc(slices.Clone(s.joints.list), func(j *joint) bool { return !j.promising })
	// Most of what is left of the budget is kept for the places that the proof doubts.
	effort = min(effort, (s.budget-s.ticks)/3/int64(max(len(due), 1)))
	if effort > firstEffort {
		s.digAll(due, effort)
	}
	s.digJoints()
}

// hunt looks for a breach round some places, inside the level or out.
func (s *search) hunt(places []fixmath.Vec, effort int64) {
	if len(places) > 0 && !s.roams && len(s.outside) > 0 {
		s.roams = true
		for _, a := range s.outside {
			s.admit(a)
		}
		s.digJoints()
	}
	var due []*joint
	for _, place := range places {
		if j := s.jointAt(place); j != nil {
			due = append(due, j)
		}
	}
	for batch := range slices.Chunk(due, digBatch) {
		if s.candidates.counts[breach] == 0 {
			s.digAll(batch, effort)
		}
	}
	s.explore()
}

// jointAt gathers the nodes round a place, or else the nearest one.
func (s *search) jointAt(place fixmath.Vec) *joint {
	if len(s.nodes) == 0 || s.stopped() {
		return nil
	}
	j, nearest := &joint{colliders: [2]int{none, none}}, s.nodes[0]
	for _, n := range s.nodes {
		if within(n.position, place, 2*s.reach) {
			j.entries = append(j.entries, n)
		}
		if squaredDistance(n.position, place) < squaredDistance(nearest.position, place) {
			nearest = n
		}
	}
	if j.entries == nil {
		j.entries = []*node{nearest}
	}
	return j
}

// digAll digs at some joints side by side, and merges the results in order.
func (s *search) digAll(due []*joint, effort int64) {
	done := 0
	for batch := range slices.Chunk(due, digBatch) {
		if s.stopped() {
			return
		}
		// A dig may overrun its effort by one expansion.
		share := min(effort, (s.budget-s.ticks)/int64(len(batch))-maxExpansion)
		digs := make([]*dig, len(batch))
		s.inParallel(len(batch), func(w *walker, i int) { digs[i] = s.dig(w, batch[i], share) })
		before, short := len(s.nodes), false
		for i, d := range digs {
			if !s.merge(&d.scouting) {
				return
			}
			batch[i].promising = 16*d.deepest > s.radius
			short = short || share < effort && d.ticks >= share
		}
		s.spent = short
		s.squeezed = s.squeezed || slices.ContainsFunc(s.nodes[before:], func(n *node) bool { return s.footingOf(&n.spot) == free })
		done += len(batch)
		s.progress.show(done, len(due))
	}
}
