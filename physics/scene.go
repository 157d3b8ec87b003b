package physics

import "slices"

// scene is what a tick can meet: a world, as it is or as a stage has changed it.
//
// Whatever the broad phases do, the solvers get what they meet in one order: colliders by index,
// and then units by the time of their placing. So no tie depends on how a broad phase is built.
type scene struct {
	world *World
	stage *Stage // nil for the world as it is
	mover int    // the slot of the unit that moves, which does not meet itself
}

// active reports whether a collider of the world is switched on.
func (sc *scene) active(index int32) bool { return sc.stage == nil || !sc.stage.off[index] }

// unitsIn returns the slots of the other units whose bounds overlap area, in order. They are good
// until the next call.
func (sc *scene) unitsIn(area rect) []int32 {
	if sc.stage == nil {
		return nil
	}
	return sc.stage.crowd.find(area, sc.mover)
}

// surelyEmpty is the fast path for a move that comes near nothing. It reads one cell of the world's
// broad phase, and answers false if that cannot tell.
func (sc *scene) surelyEmpty(area rect) bool {
	list, ok := sc.world.broad.list(area)
	if !ok {
		return false
	}
	for i := range list {
		if list[i].bounds.overlaps(area) && sc.active(list[i].index) {
			return false
		}
	}
	return len(sc.unitsIn(area)) == 0
}

// gather fills storage with all that has bounds which overlap area, in order. It fails if storage
// cannot hold them.
func (sc *scene) gather(storage []neighbour, area rect) (found []neighbour, ok bool) {
	w, count := sc.world, 0
	keep := func(index int32, s *solid) {
		if count < len(storage) {
			n := &storage[count]
			n.solid, n.index, n.contact = s, index, 0
		}
		count++
	}
	list, ok := w.broad.list(area)
	if ok {
		for i := range list {
			if e := &list[i]; e.bounds.overlaps(area) && sc.active(e.index) {
				keep(e.index, &w.solids[e.index])
			}
		}
	} else {
		fits := w.broad.visit(area, func(e entry) bool {
			if sc.active(e.index) {
				keep(e.index, &w.solids[e.index])
			}
			return count <= len(storage)
		})
		if !fits {
			return nil, false
		}
		slices.SortFunc(storage[:count], func(a, b neighbour) int { return int(a.index - b.index) })
	}
	for _, slot := range sc.unitsIn(area) {
		keep(int32(len(w.solids))+slot, &sc.stage.crowd.units[slot].solid)
	}
	if count > len(storage) {
		return nil, false
	}
	return storage[:count], true
}

// inOrder compares two contacts by the order in which the scene holds what they touch.
func (sc *scene) inOrder(a, b Contact) int {
	first := len(sc.world.colliders)
	if min(a.Collider, b.Collider) < first {
		return byCollider(a, b)
	}
	return sc.stage.crowd.inOrder(int32(a.Collider-first), int32(b.Collider-first))
}
