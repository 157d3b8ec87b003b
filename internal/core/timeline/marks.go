package timeline

import (
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
)

// Mark is a set of things that happened on a tick, or on any of several.
type Mark uint16

// The marks. The first four are the outcomes, in their order.
const (
	Idle Mark = 1 << iota
	Free
	Slide
	Blocked
	Contact
	Cone
	Stalled
	Flagged // a breach, a zero normal, a throw, or a swept tick that was freed or bounded
	Jumped  // the body was teleported first, or the game moved it

	// Only a match has the rest.
	Spawned
	Died
	Hit
	Missed
	Switched
	Mishap // a skill was lost, or ended in a wall
	Wrong  // the log states another result than the solver's

	Trouble = Flagged | Mishap | Wrong
)

// Outcome returns the most eventful outcome in m.
func (m Mark) Outcome() physics.Outcome {
	outcome := physics.Blocked
	for outcome > physics.Idle && m&(1<<outcome) == 0 {
		outcome--
	}
	return outcome
}

func markOf(stage *Stage, r *physics.Report) Mark {
	mark := Mark(1) << r.Outcome
	if len(r.Contacts) > 0 {
		mark |= Contact
	}
	if len(r.Contacts) > 1 {
		mark |= Cone
	}
	if r.Stalled {
		mark |= Stalled
	}
	if explain.Flagged(stage.Level, stage.World, r) {
		mark |= Flagged
	}
	return mark
}

// Marks returns the marks of the ticks first to last together.
func (k *Track) Marks(first, last int) (marks Mark) {
	for t := first; t <= last; {
		if (t-1)%chunkTicks == 0 && t+chunkTicks-1 <= last {
			marks |= k.chunks[(t-1)/chunkTicks].marks
			t += chunkTicks
		} else {
			marks |= k.entry(t).mark
			t++
		}
	}
	return marks
}

// Find returns the nearest tick after from (or before it, if step is -1) that has any of the marks.
func (k *Track) Find(from, step int, marks Mark) (int, bool) {
	for t := from + step; 1 <= t && t <= k.ticks; t += step {
		if k.entry(t).mark&marks != 0 {
			return t, true
		}
	}
	return from, false
}
