package trouble

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Entered returns the collider that the centre enters or crosses on a move's path, or −1. That is a breach.
// First gives the same for one straight leg.
func Entered(r *physics.Report, first func(from, to fixmath.Vec) int) int {
	from, via := r.Start, r.Via
	if r.Freed && len(via) > 0 { // the first leg is a lift, not a walk
		from, via = via[0], via[1:]
	}
	for _, to := range via {
		if wall := first(from, to); wall >= 0 {
			return wall
		}
		from = to
	}
	return first(from, r.Position)
}

// Breached is [Entered] among all the colliders of a level.
func Breached(level *levels.Level, world *physics.World, r *physics.Report) int {
	w := walls{level: level, world: world}
	return Entered(r, func(from, to fixmath.Vec) int {
		wall, _ := w.entered(from, to, 0, nil)
		return wall
	})
}

// walls answers questions about a level's colliders, apart from those that are off. A judge and all its clones
// share one, so that the floor is prepared once.
type walls struct {
	level *levels.Level
	world *physics.World

	mutex sync.Mutex
	stage *physics.Stage // for its floor
	off   []int          // on the stage
}

// near appends the active colliders that may come within a margin of a leg.
func (w *walls) near(indices []int, from, to fixmath.Vec, margin fixmath.Num, off []int) []int {
	low := fixmath.Vec{X: min(from.X, to.X) - margin, Z: min(from.Z, to.Z) - margin}
	high := fixmath.Vec{X: max(from.X, to.X) + margin, Z: max(from.Z, to.Z) + margin}
	return slices.DeleteFunc(w.world.Near(indices, low, high), func(index int) bool {
		_, isOff := slices.BinarySearch(off, index)
		return isOff
	})
}

// entered returns the first collider that a leg enters from outside, or −1, and how many may be within a margin of the leg.
func (w *walls) entered(from, to fixmath.Vec, margin fixmath.Num, off []int) (wall, near int) {
	var storage [16]int
	indices := w.near(storage[:0], from, to, margin, off)
	for _, index := range indices {
		if shape := geom.ShapeOf(&w.level.Colliders[index].Collider); shape.Enters(from, to) {
			return index, len(indices)
		}
	}
	return -1, len(indices)
}

// holding returns the first collider that has a point strictly inside it, or −1.
func (w *walls) holding(p fixmath.Vec, off []int) int {
	var storage [16]int
	for _, index := range w.near(storage[:0], p, p, 0, off) {
		if w.holds(index, p) {
			return index
		}
	}
	return -1
}

func (w *walls) holds(collider int, p fixmath.Vec) bool {
	shape := geom.ShapeOf(&w.level.Colliders[collider].Collider)
	return shape.Crosses(p, p)
}

// side is where a body stands.
type side uint8

const (
	inWall side = iota // or jammed, or in a level that is too crowded to tell
	walledIn
	outside
)

// side counts a passage as open if the body fits it at all, so that to walk through one is never an escape.
func (w *walls) side(p fixmath.Vec, radius fixmath.Num, off []int) side {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.stage == nil {
		w.stage = physics.NewStage(w.world)
	}
	if !slices.Equal(w.off, off) {
		for _, collider := range w.off {
			w.stage.Switch(collider, true)
		}
		for _, collider := range off {
			w.stage.Switch(collider, false)
		}
		w.off = off
	}
	// A stage keeps few floors, and a game may have many radii. What walls a thinner body in does so for this one.
	thinner := fixmath.Num(1) << (bits.Len64(uint64(radius)) - 1)
	if region, ok := w.stage.Floor(thinner, physics.MaybeOpen).Region(p); ok && region != physics.Outside {
		return walledIn
	}
	switch region, ok := w.stage.Floor(radius, physics.MaybeOpen).Region(p); {
	case !ok:
		return inWall
	case region == physics.Outside:
		return outside
	}
	return walledIn
}
