package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// World is an environment of static colliders, EnvColliders in C#. It never changes, and is safe to
// share between goroutines.
type World struct {
	colliders []Collider
}

// NewWorld builds a world from a copy of colliders. Their order matters to the classic solver.
func NewWorld(colliders []Collider) *World {
	return &World{colliders: slices.Clone(colliders)}
}

// Step advances body by one tick with its own solver, and describes the tick in r. The input is a
// direction, at most about 1 long, used as given.
func (w *World) Step(body Body, input fixmath.Vec, r *Report) Body {
	return CalcCollidersInteraction(w.colliders, body, input, r)
}

// Near appends to indices, in rising order, every collider that comes within the rectangle from low
// to high as seen from above, and perhaps some that only come close to it.
func (w *World) Near(indices []int, low, high fixmath.Vec) []int {
	for i := range w.colliders {
		indices = append(indices, i)
	}
	return indices
}
