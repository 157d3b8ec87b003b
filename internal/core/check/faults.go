package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// overlapping reports whether the body is in a collider by more than rounding.
func (w *walker) overlapping() bool { return w.depth(&w.spot) > touching }

// ends reports whether whatever follows the last step, which found these faults, is only its
// consequence. A body that glides could turn into the wall anywhere, but the flaw is where it began.
func (w *walker) ends(found faults) bool { return found.has(breach) || w.glides }

// trapped reports whether no key moves the body. If it took a stick to get here, a stick must not
// move it either, in any of 64 directions at four speeds.
func (w *walker) trapped() bool {
	moves := func(m move) bool { return w.solve(w.level.Player.Solver, w.position, m, &w.spare) != w.position }
	for key := range keyCount {
		if moves(w.press(key)) {
			return false
		}
	}
	for i := 0; w.steered && i < 4*64; i++ {
		if moves(moveOf(compass[0][i%64*headings/64], w.slowed(4-i/64, 4))) {
			return false
		}
	}
	return true
}

// snagged reports whether the last step stalled where the swept solver would keep going. Under the
// swept solver itself, that is at a ledge between long tiles.
func (w *walker) snagged() bool {
	if !w.report.Stalled || w.hit != none {
		return false
	}
	if w.level.Player.Solver == physics.Swept {
		_, held := w.heldByLedge()
		return held
	}
	from := w.report.Start
	for range snagTicks {
		to := w.solve(physics.Swept, from, w.held, &w.spare)
		if w.spare.Freed && len(w.spare.Via) > 0 {
			from = w.spare.Via[0]
		}
		if 4*squaredDistance(from, to) < squaredDistance(w.report.Start, w.report.Predicted) {
			return false
		}
		from = to
	}
	return true
}

// shows reports whether f happened on the last step, which found these faults.
func (w *walker) shows(f fault, found faults) bool {
	switch f {
	case trap:
		return !found.has(breach) && w.nearest[0] != none && w.trapped()
	case snag:
		return w.snagged()
	}
	return found.has(f)
}

// size measures how bad f was on the last step. It is 0 for the faults that have no degrees.
func (w *walker) size(f fault) fixmath.Num {
	switch f {
	case spawn, sink:
		return w.depth(&w.spot)
	case jitter:
		return distanceBetween(w.before, w.position)
	}
	return 0
}
