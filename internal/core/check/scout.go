package check

const (
	// maxHold is the most further ticks for which a key is held to get out of a region.
	maxHold = 16
	// maxShake is the most ticks for which a move is held to see whether the body settles.
	maxShake = 24
	// maxAge is the most ticks of a route, which has to be replayed one by one.
	maxAge = 2_000_000
)

// arrival is a position that may become a node of the search.
type arrival struct {
	*node
	region cell
}

// scouting is what a worker brings back.
type scouting struct {
	arrivals   []arrival
	candidates candidates
	probes     []cell
	ticks      int64
	tooFar     bool // a walk was given up at maxAge
}

// scout tries moves from nodes, and notes the faults that it meets.
type scout struct {
	scouting
	search *search // only to be read
	w      *walker
	probed map[cell]bool // by this scout; may be nil
}

// expand tries every key from one node, each for as long as it takes to get to another region.
func (s *search) expand(w *walker, from *node) scouting {
	sc := scout{search: s, w: w}
	w.ticks = 0
	home, width := w.regionOf(&from.spot)
	moves, straight := false, max(from.last.key(), 0)
	for turn := range keyCount { // straight on comes first, so that routes bend less
		w.resume(from)
		sc.walk(from, s.press(straight+turn), int(min((width+s.stride-1)/s.stride, maxAge)), home)
		moves = moves || w.position != from.position || w.hit != none || w.shakes > 0
	}
	if !moves {
		sc.noteTrap(from)
	}
	sc.ticks = w.ticks
	return sc.scouting
}

// walk holds a move for some ticks, and on until the body leaves its home region. It stops early
// where something changes: at a stall, at the end of a wall, or at the edge of the level.
func (sc *scout) walk(from *node, m move, ticks int, home cell) {
	s, w := sc.search, sc.w
	for held := (hold{m, 1}); ; held.ticks++ {
		held.ticks += w.coast(m, ticks-held.ticks)
		if from.age+held.ticks > maxAge {
			sc.tooFar = true
			return
		}
		if w.ticks > s.budget-s.ticks || w.ticks%1024 == 1023 && s.ctx.Err() != nil { // the result will not be merged
			return
		}
		touched := held.ticks > 1 && len(w.report.Contacts) > 0
		if !sc.tick(from, held) || !s.area.Grown(2*s.stride).Contains(w.position) {
			return
		}
		stops := w.report.Stalled || w.position == w.before || w.escaped != from.escaped || !s.area.Contains(w.position) ||
			touched && w.nearest[0] == none || w.shakes >= shakeTicks
		if !stops && held.ticks < ticks {
			continue
		}
		region, _ := w.regionOf(&w.spot)
		if !stops && region == home && held.ticks < ticks+maxHold {
			continue
		}
		if !s.regions[region] {
			sc.arrivals = append(sc.arrivals, arrival{w.node(from, held), region})
		}
		end := w.trail
		sc.probe(from, held)
		w.trail = end
		return
	}
}

// tick makes the last step of a hold, notes its faults, and reports whether the walk may go on.
func (sc *scout) tick(from *node, held hold) bool {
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
// wanted even if it is allowed, and even outside the level.
func (sc *scout) wanted(from *node) faults {
	if !sc.w.minds(sc.w.position) && !sc.w.minds(sc.w.before) {
		return 0
	}
	if from.escaped || sc.w.escaped {
		return 1 << breach
	}
	return ^sc.search.allowed | 1<<breach
}

// noteTrap looks at a node from which no key seems to lead.
func (sc *scout) noteTrap(at *node) {
	sc.w.resume(at)
	if sc.wanted(at).has(trap) && sc.w.trapped() {
		sc.candidates.add(sc.w.candidate(trap, at, hold{}))
	}
}

// probe looks for the faults that take further ticks to show, if the last step hints at one. It
// does so about once for each direction in a small cell, since they are no rare accidents.
func (sc *scout) probe(from *node, held hold) {
	s, w := sc.search, sc.w
	moved, input, wanted := w.position.Sub(w.before), held.input(), sc.wanted(from)
	// Of the two moves of a shake, one does not go the way of the input.
	recoils := !within(w.before, w.position, shakeMove) && moved.X*input.X+moved.Z*input.Z <= 0 && wanted.has(jitter)
	stalls := w.report.Stalled && wanted.has(snag)
	if !recoils && !stalls {
		return
	}
	layer := int(held.x>>8)<<6 + int(held.z>>8)<<1
	if recoils {
		layer++
	}
	c := cellAt(w.before, s.grain/4, layer)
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
	for limit := held.ticks + maxShake; recoils && held.ticks < limit; {
		held.ticks++
		recoils = sc.tick(from, held) && w.shakes < shakeTicks && !within(w.before, w.position, shakeMove) && len(w.report.Contacts) > 0
	}
}
