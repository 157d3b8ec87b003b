package check

const (
	// maxHold is the most ticks for which a key is held to get out of a cell.
	maxHold = 16
	// maxShake is the most ticks for which a key is held to see whether the body settles.
	maxShake = 24
)

// arrival is a position that may become a node, with its cells in this pass and the next.
type arrival struct {
	node
	now, next cell
}

func (s *search) arrive(at *spot, parent int32, h hold) arrival {
	return arrival{nodeAt(at.position, parent, h), s.cellOf(at, s.pass), s.cellOf(at, s.pass+1)}
}

// harvest is what a worker brings back from a chunk of nodes.
type harvest struct {
	arrivals []arrival
	leads    []lead
	probes   []cell
	marks    []mark // one for each node
}

// mark holds the ticks that a node took, and the lengths of the harvest's lists after it.
type mark struct {
	ticks                   int64
	arrivals, leads, probes int
}

func (h *harvest) reset() {
	*h = harvest{h.arrivals[:0], h.leads[:0], h.probes[:0], h.marks[:0]}
}

// expand tries every key from one node.
func (s *search) expand(w *walker, index int32, h *harvest) {
	w.ticks = 0
	w.jump(s.nodes[index].position())
	start, moves := w.trail, false
	home := s.cellOf(&w.spot, s.pass)
	for turn := range key(keyCount) {
		w.trail = start
		// Straight on comes first, so that routes bend less.
		moves = s.press(w, index, (s.nodes[index].key+turn)%keyCount, home, h) || moves
	}
	if !moves && !s.allowed.has(trap) {
		w.trail = start
		h.leads = append(h.leads, w.lead(trap, index, hold{}))
	}
	h.marks = append(h.marks, mark{w.ticks, len(h.arrivals), len(h.leads), len(h.probes)})
}

// press holds a key until the body leaves its home cell or stalls, and reports whether it moved.
func (s *search) press(w *walker, index int32, k key, home cell, h *harvest) (moved bool) {
	start := w.position
	for held := (hold{k, 1}); ; held.ticks++ {
		if !s.tick(w, index, held, h) {
			return true
		}
		if w.position != start {
			moved = true
			a := s.arrive(&w.spot, index, held)
			if a.now == home && !w.report.Stalled && held.ticks < maxHold {
				continue
			}
			if !s.claimed.has(a.next) {
				h.arrivals = append(h.arrivals, a)
			}
		}
		s.probe(w, index, held, h)
		return moved
	}
}

// tick makes the last step of a hold, notes its faults, and reports whether the walk may go on.
func (s *search) tick(w *walker, index int32, held hold, h *harvest) bool {
	found := w.step(inputs[held.key])
	if shown := found &^ s.allowed; shown != 0 {
		for f := range fault(len(kinds)) {
			if shown.has(f) {
				h.leads = append(h.leads, w.lead(f, index, held))
			}
		}
	}
	return !s.ends(w, found) && s.area.holds(w.position)
}

// ends reports whether whatever follows the last step, which found these faults, is only its
// consequence. A body that glides could turn into the wall anywhere, but the flaw is where it began.
func (s *search) ends(w *walker, found faults) bool {
	return found.has(breach) || w.glides || (found &^ s.allowed).has(escape)
}

// probe looks for the faults that take further ticks to show, if the last step hints at one. It
// does so about once for each key in a small cell, since they are no rare accidents.
func (s *search) probe(w *walker, index int32, held hold, h *harvest) {
	move, input := w.position.Sub(w.before), inputs[held.key]
	// Of the two moves of a shake, one does not go the way of the key.
	recoils := !within(w.before, w.position, shakeMove) && move.X*input.X+move.Z*input.Z <= 0 && !s.allowed.has(jitter)
	stalls := w.report.Stalled && !s.allowed.has(snag)
	if !recoils && !stalls {
		return
	}
	layer := int(held.key)
	if recoils {
		layer += keyCount
	}
	c := s.cellAt(w.before, s.pass/2, layer)
	if s.probed.has(c) {
		return
	}
	h.probes = append(h.probes, c)
	if stalls && w.snagged() {
		h.leads = append(h.leads, w.lead(snag, index, held))
	}
	for limit := held.ticks + maxShake; recoils && held.ticks < limit; {
		held.ticks++
		recoils = s.tick(w, index, held, h) && w.shakes < shakeTicks && !within(w.before, w.position, shakeMove) && len(w.report.Contacts) > 0
	}
}
