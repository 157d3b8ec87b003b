package history

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// History is the present walk, the moment on show, and the branches that were left.
type History struct {
	walk    *Walk
	cursor  int
	pending replay.Change // goes into the next tick that is walked
	left    []Branch
	line    int
}

// Branch is a walk that was left, and the tick that was on show then.
type Branch struct {
	Walk *Walk
	At   int
}

// New returns a history that shows the end of walk.
func New(walk *Walk) *History { return &History{walk: walk, cursor: walk.Len()} }

// Walk returns the present branch.
func (h *History) Walk() *Walk { return h.walk }

// Cursor returns the tick on show.
func (h *History) Cursor() int { return h.cursor }

// AtEnd reports whether the last tick is on show.
func (h *History) AtEnd() bool { return h.cursor == h.walk.Len() }

// Seek shows the tick nearest to t. A change that no tick has used yet is kept.
func (h *History) Seek(t int) { h.cursor = min(max(t, 0), h.walk.Len()) }

// Body returns the body as the next tick would begin with it.
func (h *History) Body() physics.Body { return h.pending.Apply(h.walk.Body(h.cursor)) }

// Tune gives the body the radius, speed, dt and solver of want, from the next tick that is walked.
func (h *History) Tune(want physics.Body) error {
	if err := limits.CheckBody(want); err != nil {
		return err
	}
	h.pending = Tuning(h.walk.Body(h.cursor), want)
	return nil
}

// Tuning returns the change that gives from all of to but its position.
func Tuning(from, to physics.Body) (change replay.Change) {
	if to.Radius != from.Radius {
		change.Radius = &to.Radius
	}
	if to.Speed != from.Speed {
		change.Speed = &to.Speed
	}
	if to.DT != from.DT {
		change.DT = &to.DT
	}
	if to.Solver != from.Solver {
		change.Solver = &to.Solver
	}
	return change
}

// Step walks one tick on from the cursor. In the past that starts a new branch.
func (h *History) Step(input fixmath.Vec) error { return h.step(h.pending, input) }

// Teleport moves the body, as a tick without input.
func (h *History) Teleport(to fixmath.Vec) error {
	return h.step(Merge(h.pending, replay.Change{Start: &to}), fixmath.Vec{})
}

func (h *History) step(change replay.Change, input fixmath.Vec) error {
	if !h.AtEnd() {
		h.Switch(h.walk.Fork(h.cursor))
	}
	if err := h.walk.Append(change, input); err != nil {
		return err
	}
	h.cursor, h.pending = h.walk.Len(), replay.Change{}
	return nil
}

// Reset starts an empty branch at the spawn point. The body stays as it was tuned.
func (h *History) Reset() {
	tuned := h.Body()
	h.Switch(NewWalk(h.walk.Map))
	h.pending = Tuning(h.Body(), tuned)
}

// Switch leaves the present branch for the end of walk.
func (h *History) Switch(walk *Walk) {
	if h.walk.Len() > 0 {
		h.left = append(h.left, Branch{h.walk, h.cursor})
	}
	h.walk, h.cursor, h.pending = walk, walk.Len(), replay.Change{}
	h.line++
}

// Line changes whenever another branch becomes the present one, but not on a rerun.
func (h *History) Line() int { return h.line }

// Branches returns the branches that were left, the latest last.
func (h *History) Branches() []Branch { return h.left }

// BringBack swaps the present branch for one that was left, run again if the level has changed.
func (h *History) BringBack(index int) (err error) {
	branch := h.left[index]
	h.left = slices.Delete(h.left, index, index+1)
	if branch.Walk.Map != h.walk.Map {
		branch.Walk, err = branch.Walk.Rerun(h.walk.Map)
	}
	h.Switch(branch.Walk)
	h.Seek(branch.At)
	return err
}

// Rerun walks the same keys on another map, and stays on the same tick. If they cannot all be
// walked there, the whole walk is kept as a branch.
func (h *History) Rerun(m *plan.Map) error {
	again, err := h.walk.Rerun(m)
	if err != nil {
		h.left = append(h.left, Branch{h.walk, h.cursor})
	}
	h.walk = again
	h.Seek(h.cursor)
	return err
}
