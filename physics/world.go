// Package physics moves a cylindrical body among static boxes and cylinders, in fixed point.
//
// A [World] holds the colliders and never changes. [World.Step] takes a [Body] and an input, returns
// the body one tick later, and fills a [Report] with all that it saw and decided. A [Stage] adds
// what changes in a match: colliders that go off and on, units that block each other, and skills,
// which [Stage.Land] keeps on the [Floor].
//
// The [Classic] solver is the algorithm of the C# library PEPhysx, bit for bit, flaws included. The
// [Swept] solver works on the same numbers and never enters a collider. Both use integers alone, so
// every processor gives the same result.
//
// Nothing overflows while colliders lie within ±100,000 and are no larger than that, and the body
// stays within ±1,000,000, has a radius of at most 100 and moves at most 200 in a tick: a speed × dt of
// up to 100 either way, with an input up to 2 long. Packages levels and replay enforce these limits.
package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// World is an environment of static colliders, EnvColliders in C#. It never changes, and is safe to
// share between goroutines.
type World struct {
	colliders []Collider
	solids    []solid // one for each collider
	entries   []entry // likewise
	broad     broadPhase
}

// NewWorld builds a world from a copy of colliders. Their order matters to the classic solver.
func NewWorld(colliders []Collider) *World {
	w := &World{colliders: slices.Clone(colliders), solids: make([]solid, len(colliders)), entries: make([]entry, len(colliders))}
	for i := range colliders {
		w.solids[i] = solidOf(&colliders[i])
		w.entries[i] = entry{colliders[i].bounds(&w.solids[i]), int32(i)}
	}
	w.broad = newBroadPhase(w.entries)
	return w
}

// Step advances body by one tick with its own solver, and describes the tick in r. The input is a
// direction, at most 2 long, used as given.
func (w *World) Step(body Body, input fixmath.Vec, r *Report) (next Body) {
	// The body is taken apart and put together by its numbers, because to copy a whole struct
	// that was just written field by field stalls the processor.
	start := fixmath.Vec{X: body.Position.X, Y: body.Position.Y, Z: body.Position.Z}
	r.begin(input, start, start.Add(input.Mul(body.Speed).Mul(body.DT)))
	sc := scene{world: w}
	if body.Solver == Swept {
		sc.stepSwept(body.Radius, r)
	} else {
		sc.stepClassic(body.Radius, r)
	}
	next.Position.X, next.Position.Y, next.Position.Z = r.Position.X, r.Position.Y, r.Position.Z
	next.Radius, next.Speed, next.DT, next.Solver = body.Radius, body.Speed, body.DT, body.Solver
	return next
}

// Near appends to indices, in rising order, every collider that comes within the rectangle from low
// to high as seen from above, and perhaps some that only come close to it.
func (w *World) Near(indices []int, low, high fixmath.Vec) []int {
	if low.X > high.X || low.Z > high.Z {
		return indices
	}
	area, kept := rectOf(low.X, low.Z, high.X, high.Z), len(indices)
	// Sorting a large share of the level would cost more than reading all of it in order.
	few := w.broad.visit(area, func(e entry) bool {
		indices = append(indices, int(e.index))
		return len(indices)-kept <= 16+len(w.entries)/64
	})
	if few {
		slices.Sort(indices[kept:])
		return indices
	}
	indices = indices[:kept]
	for i := range w.entries {
		if w.entries[i].bounds.overlaps(area) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Stage is a [World] during a match: its colliders go off and on, and solid units stand in it. A
// stage is for one goroutine. Any number of stages may share a world.
//
// A unit is known by its slot, a small number from 0 up that the caller chooses. Memory grows with
// the greatest slot, so use one again after [Stage.Remove].
type Stage struct {
	world *World
	off   []bool // for each collider
	crowd crowd

	switches int64    // how many times off has changed
	floors   []*Floor // the oldest first
}

// NewStage returns a stage on which every collider of w is active, and no unit stands.
func NewStage(w *World) *Stage {
	return &Stage{world: w, off: make([]bool, len(w.colliders))}
}

// Switch turns a collider on or off. It panics if the world has none of that index.
func (s *Stage) Switch(collider int, active bool) {
	if s.off[collider] == active {
		s.off[collider] = !active
		s.switches++
	}
}

// Place adds a solid unit, or moves it. Only adding one may allocate. It panics if unit is negative.
func (s *Stage) Place(unit int, center fixmath.Vec, radius fixmath.Num) {
	s.crowd.place(unit, center, radius)
}

// Remove takes a unit away, if it is there.
func (s *Stage) Remove(unit int) { s.crowd.remove(unit) }

// Step is [World.Step] for the body of a unit, which need not be placed. The body meets the active
// colliders in order, and then every other placed unit as a cylinder, in the order in which they were
// added. Step does not move the unit's own cylinder: call [Stage.Place] for that.
//
// The report's contacts are in that order too. In a contact with a unit, Collider is the number of
// the world's colliders plus the unit's slot.
func (s *Stage) Step(unit int, body Body, input fixmath.Vec, r *Report) Body {
	sc := scene{s.world, s, unit}
	r.begin(input, body.Position, body.Predict(input))
	if body.Solver == Swept {
		sc.stepSwept(body.Radius, r)
	} else {
		sc.stepClassic(body.Radius, r)
	}
	body.Position = r.Position
	return body
}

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
