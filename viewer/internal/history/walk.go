// Package history keeps walks: every tick of each branch, and the ghost that they are compared with.
//
// A walk stores only each tick's input, position and mark. Any tick's whole report comes from
// stepping once from the position before it, so seeking costs the same everywhere.
package history

import (
	"fmt"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// MaxTicks bounds a walk, at 20 bytes a tick.
const MaxTicks = 10_000_000

// Walk is one branch. Its ticks are counted from 1, and 0 is the moment before the first.
type Walk struct {
	Map *plan.Map
	numbering

	readFrom *Recording // the file that its first ticks came from, if any
	ticks    int
	chunks   []*chunk // the full ones never change, and are shared between branches
	changes  []changeAt
	scratch  physics.Report
}

const chunkTicks = 256

type chunk struct {
	entries [chunkTicks]entry
	marks   Mark // of all its entries together
}

// entry is narrow because positions stay within limits.Roam and inputs within limits.Input.
type entry struct {
	position [3]int32
	input    [3]int16
	mark     Mark
}

// changeAt is a change before a tick, with the body that resulted.
type changeAt struct {
	tick   int
	change replay.Change
	body   physics.Body
}

// NewWalk returns an empty walk from the level's spawn point.
func NewWalk(m *plan.Map) *Walk { return &Walk{Map: m} }

// Len returns the number of ticks.
func (w *Walk) Len() int { return w.ticks }

// Count returns the tick that has a number, if the walk holds it.
func (w *Walk) Count(number int64) (int, bool) { return w.find(number, w.ticks) }

// Append changes the body and runs one more tick. After an error the walk is as it was.
func (w *Walk) Append(change replay.Change, input fixmath.Vec) error {
	if w.ticks == MaxTicks {
		return fmt.Errorf("the walk is at the viewer's limit of %d ticks", MaxTicks)
	}
	before := change.Apply(w.Body(w.ticks))
	err := limits.CheckStep(before)
	if err == nil {
		err = limits.CheckStep(w.Map.World.Step(before, input, &w.scratch))
	}
	if err != nil {
		return fmt.Errorf("tick %d: %w", w.Number(w.ticks+1), err)
	}
	if w.ticks%chunkTicks == 0 {
		w.chunks = append(w.chunks, new(chunk))
	}
	w.ticks++
	mark, p := markOf(w.Map, &w.scratch), w.scratch.Position
	if !change.IsZero() {
		w.changes = append(w.changes, changeAt{w.ticks, change, before})
	}
	if change.Start != nil {
		mark |= Jumped
	}
	*w.entry(w.ticks) = entry{
		position: [3]int32{int32(p.X), int32(p.Y), int32(p.Z)},
		input:    [3]int16{int16(input.X), int16(input.Y), int16(input.Z)},
		mark:     mark,
	}
	w.chunks[len(w.chunks)-1].marks |= mark
	return nil
}

func (w *Walk) entry(t int) *entry { return &w.chunks[(t-1)/chunkTicks].entries[(t-1)%chunkTicks] }

// Position returns where the body is after tick t.
func (w *Walk) Position(t int) fixmath.Vec {
	if t == 0 {
		return w.Map.Level.Player.Position
	}
	p := w.entry(t).position
	return fixmath.Vec{X: fixmath.Num(p[0]), Y: fixmath.Num(p[1]), Z: fixmath.Num(p[2])}
}

// Body returns the body after tick t.
func (w *Walk) Body(t int) physics.Body {
	body := w.Map.Level.Player
	if n := w.changesUpTo(t); n > 0 {
		body = w.changes[n-1].body
	}
	body.Position = w.Position(t)
	return body
}

func (w *Walk) changesUpTo(t int) int {
	return sort.Search(len(w.changes), func(i int) bool { return w.changes[i].tick > t })
}

// Move returns what was asked of tick t.
func (w *Walk) Move(t int) (change replay.Change, input fixmath.Vec) {
	if n := w.changesUpTo(t); n > 0 && w.changes[n-1].tick == t {
		change = w.changes[n-1].change
	}
	in := w.entry(t).input
	return change, fixmath.Vec{X: fixmath.Num(in[0]), Y: fixmath.Num(in[1]), Z: fixmath.Num(in[2])}
}

// Report fills r with tick t, and returns the body that the tick began with.
func (w *Walk) Report(t int, r *physics.Report) physics.Body {
	change, input := w.Move(t)
	before := change.Apply(w.Body(t - 1))
	w.Map.World.Step(before, input, r)
	return before
}

// Fork returns a new walk of the first t ticks.
func (w *Walk) Fork(t int) *Walk {
	fork := &Walk{Map: w.Map, numbering: w.upTo(t), readFrom: w.readFrom, ticks: t}
	fork.chunks = slices.Clone(w.chunks[:t/chunkTicks])
	fork.changes = slices.Clone(w.changes[:w.changesUpTo(t)])
	if rest := t % chunkTicks; rest > 0 {
		last := new(chunk)
		copy(last.entries[:], w.chunks[t/chunkTicks].entries[:rest])
		for _, e := range last.entries {
			last.marks |= e.mark
		}
		fork.chunks = append(fork.chunks, last)
	}
	return fork
}

// Rerun returns the walk that the same keys give on another map. After an error it ends early.
func (w *Walk) Rerun(m *plan.Map) (*Walk, error) {
	again := &Walk{Map: m, numbering: w.numbering, readFrom: w.readFrom}
	for t := 1; t <= w.ticks; t++ {
		if err := again.Append(w.Move(t)); err != nil {
			return again, err
		}
	}
	return again, nil
}
