package check

import (
	"context"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

const (
	// maxNodes bounds the memory of a search to some 500 MB.
	maxNodes = 3_000_000
	// batchSize is how many nodes are expanded against one state of the search. It must not depend
	// on the number of workers, or the result would.
	batchSize = 2048
	// chunkSize is how many of them a worker takes at a time.
	chunkSize = 64
)

// node is a position that the search reached, and the hold that led to it from its parent.
type node struct {
	x, y, z int32 // raw
	parent  int32
	key     key
	ticks   uint8
}

func nodeAt(p fixmath.Vec, parent int32, h hold) node {
	return node{int32(p.X), int32(p.Y), int32(p.Z), parent, h.key, uint8(h.ticks)}
}

func (n *node) position() fixmath.Vec {
	return fixmath.Vec{X: fixmath.Num(n.x), Y: fixmath.Num(n.y), Z: fixmath.Num(n.z)}
}

// search goes breadth first over the cells of a grid, in passes. A position whose cell is taken
// waits for the next pass if it would have a cell to itself there, so no pass repeats another's work.
//
// Workers only read the search. What they bring back is merged in the order of the queue.
type search struct {
	grid
	opts    Options
	allowed faults
	area    rect // the search goes no farther
	result  *Result
	walkers []*walker

	nodes          []node
	pass           int
	queue, waiting []int32 // the nodes to expand in this pass, and in the next
	taken, claimed cells   // the cells that have a node in this pass, and in the next
	probed         cells   // where each key has been tried for a jitter or a snag
	leads          leads
}

func newSearch(t *terrain, opts Options, result *Result) *search {
	s := &search{grid: newGrid(t), opts: opts, result: result}
	for _, kind := range opts.Allow {
		s.allowed.add(kind.fault())
	}
	s.area = t.bounds.with(t.level.Player.Position).grown(2 * t.reach)
	for range opts.Workers {
		s.walkers = append(s.walkers, newWalker(t))
	}
	return s
}

func (s *search) run(ctx context.Context) {
	w := s.walkers[0]
	if w.overlapping() && !s.allowed.has(spawn) {
		s.leads.add(w.lead(spawn, 0, hold{}))
	}
	if w.buried(w.position) && s.level.Player.Solver != physics.Swept {
		s.result.Buried = true
		return
	}
	s.admit(s.arrive(&w.spot, none, hold{}))
	if !s.bounds.holds(w.position) && !s.allowed.has(escape) {
		s.startOutside(w)
	}
	var harvests [batchSize / chunkSize]harvest
	for s.pass < Passes {
		if len(s.queue) == 0 {
			s.nextPass()
		} else if !s.advance(ctx, harvests[:]) {
			return
		}
	}
	s.result.Exhausted = true
}

// startOutside notes one escape for a body that starts outside the bounds, and then allows them, or
// the search would end on its first tick.
func (s *search) startOutside(w *walker) {
	start := w.trail
	for k := range key(keyCount) {
		if w.trail = start; w.step(inputs[k]).has(escape) {
			s.leads.add(w.lead(escape, 0, hold{k, 1}))
			s.allowed.add(escape)
			return
		}
	}
}

// advance expands one batch from the queue, and reports whether the search may go on.
func (s *search) advance(ctx context.Context, harvests []harvest) bool {
	batch := s.queue[:min(len(s.queue), batchSize)]
	s.queue = s.queue[len(batch):]
	harvests = harvests[:(len(batch)+chunkSize-1)/chunkSize]
	s.share(len(harvests), func(w *walker, i int) {
		harvests[i].reset()
		for _, index := range batch[i*chunkSize : min((i+1)*chunkSize, len(batch))] {
			if ctx.Err() == nil {
				s.expand(w, index, &harvests[i])
			}
		}
	})
	if ctx.Err() != nil {
		s.result.Cancelled = true
		return false
	}
	for i := range harvests {
		if !s.merge(&harvests[i]) {
			return false
		}
	}
	if s.opts.Progress != nil {
		s.opts.Progress(s.result.Ticks, s.opts.Budget)
	}
	return true
}

// merge takes in a harvest, node by node, and reports whether the budget and the memory sufficed.
func (s *search) merge(h *harvest) bool {
	var done mark
	for _, next := range h.marks {
		s.result.OutOfBudget = s.result.Ticks+next.ticks > s.opts.Budget
		s.result.OutOfRoom = !s.result.OutOfBudget && max(len(s.nodes), s.probed.count) >= maxNodes
		if s.result.OutOfBudget || s.result.OutOfRoom {
			return false
		}
		s.result.Ticks += next.ticks
		for _, a := range h.arrivals[done.arrivals:next.arrivals] {
			s.admit(a)
		}
		for _, l := range h.leads[done.leads:next.leads] {
			s.leads.add(l)
		}
		for _, c := range h.probes[done.probes:next.probes] {
			s.probed.add(c)
		}
		done = next
	}
	return true
}

// admit keeps a position if its cell is free in this pass or the next.
func (s *search) admit(a arrival) {
	if !s.claimed.add(a.next) {
		return
	}
	if index := int32(len(s.nodes)); s.taken.add(a.now) {
		s.queue = append(s.queue, index)
	} else if s.pass+1 < Passes {
		s.waiting = append(s.waiting, index)
	} else {
		return
	}
	s.nodes = append(s.nodes, a.node)
}

func (s *search) nextPass() {
	s.pass++
	s.result.Passes = s.pass
	if s.pass == Passes {
		return
	}
	s.queue, s.waiting = s.waiting, nil
	s.taken, s.claimed = s.claimed, s.taken
	s.claimed.reset()
	next := make([]cell, len(s.nodes))
	s.surveyNodes(func(i int, at spot) { next[i] = s.cellOf(&at, s.pass+1) })
	for _, c := range next {
		s.claimed.add(c)
	}
}
