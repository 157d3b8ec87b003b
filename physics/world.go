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
