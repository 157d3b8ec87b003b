package check

import (
	"context"
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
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
// position for each region. Then it searches closely where colliders meet.
//
// Workers only read the search. Their results are merged in a fixed order.
type search struct {
	*model
	ctx      context.Context
	progress *progress
	walkers  []*walker
	keysOnly bool   // no stick
	allowed  faults // those that are not looked for

	noBreach      bool // that is proved, so no rare position need be looked for where the body does not sink
	stopsAtBreach bool // one is enough, in a search round some places

	ticks, budget int64
	outOfBudget   bool
	full          bool // the memory ran out
	tooFar        bool // some floor is too many ticks away

	nodes          []*node
	squares        map[[2]fixmath.Num][]*node // the first filed of the nodes, by squares as wide as twice the reach
	filed          int
	expanded       int           // how many of the nodes have been expanded
	regions        map[cell]bool // those that have a node
	probed         map[cell]bool // where each key has been tried for a jitter or a snag
	outside        []newNode     // positions past an escape, which wait until a proof has doubts
	goesOutside    bool          // they wait no longer
	overlaps       bool          // the body starts in a collider
	foundMoreFloor bool          // a node is on floor that the keys did not get to at first

	stage *physics.Stage // for landings; nil until one is needed

	joints     joints
	candidates candidates
}

func newSearch(ctx context.Context, t *model, opts Options, p *progress) *search {
	s := &search{model: t, ctx: ctx, progress: p, keysOnly: opts.Keys, budget: opts.Budget, regions: map[cell]bool{}, probed: map[cell]bool{}}
	for _, kind := range opts.Allow {
		s.allowed.add(kind.fault())
	}
	if opts.VerdictOnly {
		s.allowed |= ^errorFaults
	}
	for range opts.Workers {
		s.walkers = append(s.walkers, newWalker(t))
	}
	return s
}

// stopped reports whether the search must not go on.
func (s *search) stopped() bool { return s.outOfBudget || s.full || s.ctx.Err() != nil }

// inParallel runs job for each number below count, with whichever walker is free.
func (s *search) inParallel(count int, job func(w *walker, i int)) {
	proof.Parallel(len(s.walkers), count, func(worker, i int) { job(s.walkers[worker], i) })
}

// start puts the spawn point in the queue, and reports false if no walk from it means anything.
func (s *search) start() bool {
	w := s.walkers[0]
	w.placeAt(s.level.Player.Position)
	root := &node{spot: w.spot}
	s.overlaps = w.overlapping()
	if s.overlaps && !s.allowed.has(spawn) {
		s.candidates.add(w.candidate(spawn, root, hold{}))
	}
	if w.isInside(w.position) && s.level.Player.Solver != physics.Swept {
		return false
	}
	region, _ := w.regionOf(&root.spot)
	s.admit(newNode{root, region})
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
func (s *search) explore() { s.exploreUntil(func() bool { return false }) }

// exploreUntil also stops when it has got far enough.
func (s *search) exploreUntil(enough func() bool) {
	for s.expanded < len(s.nodes) && !s.stopped() && !enough() {
		batch := s.nodes[s.expanded:min(len(s.nodes), s.expanded+batchSize)]
		results := make([]expansion, len(batch))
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

// merge adds a worker's result, and reports whether the budget and the memory sufficed.
func (s *search) merge(found *expansion) bool {
	s.outOfBudget, s.full = s.outOfBudget || s.ticks+found.ticks > s.budget, len(s.nodes) >= maxNodes
	if s.outOfBudget || s.full {
		return false
	}
	s.ticks, s.tooFar = s.ticks+found.ticks, s.tooFar || found.tooFar
	for _, a := range found.newNodes {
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
func (s *search) admit(a newNode) {
	switch {
	case s.regions[a.region]:
	case a.escaped && !s.goesOutside:
		s.outside = append(s.outside, a)
	default:
		s.regions[a.region], s.nodes = true, append(s.nodes, a.node)
		s.joints.add(s.model, a.node)
	}
}

// nodesNear returns a new list of the nodes within twice the reach of a place.
func (s *search) nodesNear(place fixmath.Vec) (near []*node) {
	size := 2 * s.reach
	if s.squares == nil {
		s.squares = map[[2]fixmath.Num][]*node{}
	}
	for ; s.filed < len(s.nodes); s.filed++ {
		n := s.nodes[s.filed]
		key := [2]fixmath.Num{n.position.X / size, n.position.Z / size}
		s.squares[key] = append(s.squares[key], n)
	}
	for i := range fixmath.Num(9) {
		for _, n := range s.squares[[2]fixmath.Num{place.X/size + i%3 - 1, place.Z/size + i/3 - 1}] {
			if within(n.position, place, size) {
				near = append(near, n)
			}
		}
	}
	return near
}

// adopt makes a candidate of a breach that another search found.
func (s *search) adopt(way route) {
	w := s.walkers[0]
	w.placeAt(s.level.Player.Position)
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

const (
	// maxHold is the most further ticks for which a key is held to get out of a region.
	maxHold = 16
	// maxJitterWait is the most ticks for which a move is held to see whether the body settles.
	maxJitterWait = 24
	// maxRouteTicks is the most ticks of a route, which has to be replayed one by one.
	maxRouteTicks = 2_000_000
)

// newNode is a position that may become a node of the search.
type newNode struct {
	*node
	region cell
}

// expansion is a worker's result.
type expansion struct {
	newNodes   []newNode
	candidates candidates
	probes     []cell
	ticks      int64
	tooFar     bool // a walk was given up at maxAge
}

// expander tries moves from nodes, and notes the faults that it meets.
type expander struct {
	expansion
	search *search // only to be read
	w      *walker
	probed map[cell]bool // by this expander; may be nil
}

// expand tries every key from one node, each for as long as it takes to get to another region.
func (s *search) expand(w *walker, from *node) expansion {
	sc := expander{search: s, w: w}
	w.ticks = 0
	home, width := w.regionOf(&from.spot)
	moves, straight := false, max(from.last.key(), 0)
	for turn := range keyCount { // straight on comes first, so that routes bend less
		w.resume(from)
		sc.walk(from, s.press(straight+turn), int(min((width+s.stepLength-1)/s.stepLength, maxRouteTicks)), home)
		moves = moves || w.position != from.position || w.hit != none || w.jitterRun > 0
	}
	if !moves {
		sc.noteTrap(from)
	}
	sc.ticks = w.ticks
	return sc.expansion
}

// walk holds a move for some ticks, and on until the body leaves its home region. It stops early
// where something changes: at a stall, at the end of a wall, or at the edge of the level.
func (sc *expander) walk(from *node, m move, ticks int, home cell) {
	s, w := sc.search, sc.w
	for held := (hold{m, 1}); ; held.ticks++ {
		held.ticks += w.skipFreeTicks(m, ticks-held.ticks)
		if from.ticks+held.ticks > maxRouteTicks {
			sc.tooFar = true
			return
		}
		if w.ticks > s.budget-s.ticks || w.ticks%1024 == 1023 && s.ctx.Err() != nil { // the result will not be merged
			return
		}
		touched := held.ticks > 1 && len(w.report.Contacts) > 0
		if !sc.tick(from, held) || !s.area.Grown(2*s.stepLength).Contains(w.position) {
			return
		}
		stops := w.report.Stalled || w.position == w.before || w.escaped != from.escaped || !s.area.Contains(w.position) ||
			touched && w.nearest[0] == none || w.jitterRun >= jitterTicks
		if !stops && held.ticks < ticks {
			continue
		}
		region, _ := w.regionOf(&w.spot)
		if !stops && region == home && held.ticks < ticks+maxHold {
			continue
		}
		if !s.regions[region] {
			sc.newNodes = append(sc.newNodes, newNode{w.node(from, held), region})
		}
		end := w.walkState
		sc.probe(from, held)
		w.walkState = end
		return
	}
}

// tick makes the last step of a hold, notes its faults, and reports whether the walk may go on.
func (sc *expander) tick(from *node, held hold) bool {
	w := sc.w
	found := w.step(held.move)
	if found != 0 {
		wanted := sc.wanted(from)
		for f := range fault(len(kinds)) {
			if (found & wanted).has(f) {
				sc.candidates.add(w.candidate(f, from, held))
			}
		}
	}
	if found.has(escape) && !sc.search.allowed.has(escape) {
		w.escaped = true
	}
	return !w.ends(found)
}

// wanted returns the faults to note on the way from a node. A breach decides the verdict, so it is
// wanted even if it is allowed, and even outside the level. A throw that is allowed is counted.
func (sc *expander) wanted(from *node) faults {
	if !sc.w.inScope(sc.w.position) && !sc.w.inScope(sc.w.before) {
		return 0
	}
	if from.escaped || sc.w.escaped {
		return 1 << breach
	}
	return ^sc.search.allowed | 1<<breach | 1<<throw
}

// noteTrap looks at a node from which no key seems to lead.
func (sc *expander) noteTrap(at *node) {
	sc.w.resume(at)
	if sc.wanted(at).has(trap) && sc.w.trapped() {
		sc.candidates.add(sc.w.candidate(trap, at, hold{}))
	}
}

// probe looks for the faults that take further ticks to show, if the last step hints at one. It
// does so about once for each direction in a small cell, since they are no rare accidents.
func (sc *expander) probe(from *node, held hold) {
	s, w := sc.search, sc.w
	moved, input, wanted := w.position.Sub(w.before), held.input(), sc.wanted(from)
	// Of the two moves of a jitter, one does not go the way of the input.
	bounces := !within(w.before, w.position, jitterMove) && moved.X*input.X+moved.Z*input.Z <= 0 && wanted.has(jitter)
	stalls := w.report.Stalled && wanted.has(snag)
	if !bounces && !stalls {
		return
	}
	layer := int(held.x>>8)<<6 + int(held.z>>8)<<1
	if bounces {
		layer++
	}
	c := cellAt(w.before, s.cellWidth/4, layer)
	if s.probed[c] || sc.probed[c] {
		return
	}
	if sc.probed != nil {
		sc.probed[c] = true
	} else {
		sc.probes = append(sc.probes, c)
	}
	if stalls && w.snagged() {
		sc.candidates.add(w.candidate(snag, from, held))
	}
	for limit := held.ticks + maxJitterWait; bounces && held.ticks < limit; {
		held.ticks++
		bounces = sc.tick(from, held) && w.jitterRun < jitterTicks && !within(w.before, w.position, jitterMove) && len(w.report.Contacts) > 0
	}
}

// cell names a square of a grid, in one of several layers that have nothing to do with each other. It
// is a hash: two of a search's cells have the same one less than once in a million searches, and then
// one position goes unexplored.
type cell uint64

// cellAt returns p's cell in a grid whose squares are about width wide.
func cellAt(p fixmath.Vec, width fixmath.Num, layer int) cell {
	shift := max(bits.Len64(uint64(width))-1, 0)
	// Height changes only against a cylinder that is off the body's plane, and matters less.
	var hash uint64
	for _, part := range [...]fixmath.Num{fixmath.Num(layer)<<6 + fixmath.Num(shift), p.X >> shift, p.Z >> shift, p.Y >> (shift + 1)} {
		hash = (hash + uint64(part)) * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>32) * 0xD6E8FEB86659FD93
		hash ^= hash >> 32
	}
	return cell(hash)
}

// slideTolerance is how far off a surface, in raw units, rounding may leave a body that slides along it.
const slideTolerance = 8

// contact says whether a body touches or overlaps the nearest collider.
type contact int

const (
	free contact = iota
	touches
	sunk // deeper than rounding leaves it
)

func (t *model) contactOf(at *spot) contact {
	switch depth := t.depth(at); {
	case depth > slideTolerance/2:
		return sunk
	case depth >= -slideTolerance:
		return touches
	}
	return free
}

// regionOf returns the region of a spot, and its width. A search keeps one position for each.
//
// Regions are small only where colliders meet. They grow with the distance from the nearest collider,
// and along a collider that is large and has no other near it, so their number follows the corners
// of a level and not its area.
func (s *locator) regionOf(at *spot) (cell, fixmath.Num) {
	contact := s.contactOf(at)
	if at.nearest[1] != none {
		width := max(s.cellWidth>>min(contact, 1), 1)
		return cellAt(at.position, width, int(contact)), width
	}
	far := s.locateFar(at.position)
	width := max(s.cellWidth, (far.distance[0]-s.radius)/2)
	layer := int(contact)
	if first := far.nearest[0]; first != none {
		c := &s.level.Colliders[first]
		if along := min((far.distance[1]-s.radius)/3, max(c.Radius, c.HalfX, c.HalfZ)/4); along > width {
			// Such a region may span the collider, whose sides must be told apart.
			away := s.awayFrom(first, at.position)
			side := int(away.X+2*fixmath.One+fixmath.One/4)>>9<<3 + int(away.Z+2*fixmath.One+fixmath.One/4)>>9
			width, layer = along, layer+(1+side+first<<7)<<2
		}
	}
	width = 1 << (bits.Len64(uint64(width)) - 1)
	return cellAt(at.position, width, layer), width
}
