package check

import (
	"context"

	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/physics"
)

const (
	// maxNodes bounds the memory of a search to some 300 MB.
	maxNodes = 1_500_000
	// batchSize is how many nodes are expanded against one state of the search. It must not depend
	// on the number of workers, or the result would.
	batchSize = 512
	// exploringGuess is how many more nodes the measure of progress always expects.
	exploringGuess = 20_000
)

// search walks a level at one speed. It explores the floor breadth first with the keys, and keeps one
// position for each region. Then it digs where colliders meet.
//
// Workers only read the search. What they bring back is merged in a fixed order.
type search struct {
	*terrain
	ctx      context.Context
	progress *progress
	walkers  []*walker
	keysOnly bool   // no stick
	allowed  faults // those that are not looked for

	ticks, budget int64
	spent         bool // the budget or the memory ran out
	tooFar        bool // some floor is too many ticks away

	nodes    []*node
	expanded int           // how many of the nodes have been expanded
	regions  map[cell]bool // those that have a node
	probed   map[cell]bool // where each key has been tried for a jitter or a snag
	outside  []arrival     // positions past an escape, which wait until a proof has doubts
	roams    bool          // they wait no longer
	overlaps bool          // the body starts in a collider
	squeezed bool          // a node is on floor that the keys did not get to at first

	joints     joints
	candidates candidates
}

func newSearch(ctx context.Context, t *terrain, opts Options, p *progress) *search {
	s := &search{terrain: t, ctx: ctx, progress: p, keysOnly: opts.Keys, budget: opts.Budget, regions: map[cell]bool{}, probed: map[cell]bool{}}
	for _, kind := range opts.Allow {
		s.allowed.add(kind.fault())
	}
	for range opts.Workers {
		s.walkers = append(s.walkers, newWalker(t))
	}
	return s
}

// stopped reports whether the search must not go on.
func (s *search) stopped() bool { return s.spent || s.ctx.Err() != nil }

// inParallel runs job for each number below count, with whichever walker is free.
func (s *search) inParallel(count int, job func(w *walker, i int)) {
	proof.Parallel(len(s.walkers), count, func(worker, i int) { job(s.walkers[worker], i) })
}

// start puts the spawn point in the queue, and reports false if no walk from it means anything.
func (s *search) start() bool {
	w := s.walkers[0]
	w.jump(s.level.Player.Position)
	root := &node{spot: w.spot}
	s.overlaps = w.overlapping()
	if s.overlaps && !s.allowed.has(spawn) {
		s.candidates.add(w.candidate(spawn, root, hold{}))
	}
	if w.buried(w.position) && s.level.Player.Solver != physics.Swept {
		return false
	}
	region, _ := w.regionOf(&root.spot)
	s.admit(arrival{root, region})
	if s.bounds.Contains(root.position) || s.allowed.has(escape) {
		return true
	}
	// A body that starts outside the bounds has one escape, or the search would end on its first tick.
	for key := range keyCount {
		w.resume(root)
		if w.step(s.press(key)).has(escape) {
			s.candidates.add(w.candidate(escape, root, hold{s.press(key), 1}))
			s.allowed.add(escape)
			break
		}
	}
	return true
}

// explore expands nodes until there is no new one.
func (s *search) explore() {
	for s.expanded < len(s.nodes) && !s.stopped() {
		batch := s.nodes[s.expanded:min(len(s.nodes), s.expanded+batchSize)]
		results := make([]scouting, len(batch))
		s.inParallel(len(batch), func(w *walker, i int) {
			if s.ctx.Err() == nil {
				results[i] = s.expand(w, batch[i])
			}
		})
		for i := 0; i < len(results) && s.ctx.Err() == nil && s.merge(&results[i]); i++ {
			s.expanded++
		}
		s.progress.show(s.expanded, s.expanded+exploringGuess) // the total is not known
	}
}

// merge takes in what a worker brought back, and reports whether the budget and the memory sufficed.
func (s *search) merge(found *scouting) bool {
	s.spent = s.ticks+found.ticks > s.budget || len(s.nodes) >= maxNodes
	if s.spent {
		return false
	}
	s.ticks, s.tooFar = s.ticks+found.ticks, s.tooFar || found.tooFar
	for _, a := range found.arrivals {
		s.admit(a)
	}
	for _, c := range found.candidates.list {
		s.candidates.add(c)
	}
	for _, c := range found.probes {
		s.probed[c] = true
	}
	return true
}

// admit keeps a position if its region has none.
func (s *search) admit(a arrival) {
	switch {
	case s.regions[a.region]:
	case a.escaped && !s.roams:
		s.outside = append(s.outside, a)
	default:
		s.regions[a.region], s.nodes = true, append(s.nodes, a.node)
		s.joints.add(s.terrain, a.node)
	}
}

// adopt makes a candidate of a breach that another search found.
func (s *search) adopt(way route) {
	w := s.walkers[0]
	w.jump(s.level.Player.Position)
	at := &node{spot: w.spot}
	for i, h := range way {
		for range h.ticks {
			w.step(h.move)
		}
		if i == len(way)-1 {
			s.candidates.add(w.candidate(breach, at, h))
		}
		at = w.node(at, h)
	}
}
