package desync

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
)

// pass looks at the ticks of one or two logs of a match, in order.
type pass interface {
	play(*tick)
	// fork returns a pass that goes on from here by itself, on the same goroutine.
	fork() pass
	found() *findings
	result() *Result
}

// tick is one tick of each log. A log that has no lines on it has an empty frame.
type tick struct {
	number int64
	frames [2]match.Frame
	reach  [2]reach
}

// checkpointTicks is the most that is played twice for one rollback, beside the ticks that it withdraws.
const checkpointTicks = 128

// runner keeps a pass up to date with logs that grow and roll back.
type runner struct {
	checkpoint              // the present
	start      pass         // before any tick
	saved      []checkpoint // in order; the first is early enough for any rollback
	unsaved    int          // ticks played since the last of them
}

type checkpoint struct {
	pass pass
	next int64 // the pass has played the ticks before this
}

func newRunner(start pass) *runner {
	return &runner{checkpoint: checkpoint{start.fork(), math.MinInt64}, start: start, saved: []checkpoint{{start, math.MinInt64}}}
}

// rewind forgets the ticks from a number on.
func (r *runner) rewind(number int64) {
	if number >= r.next {
		return
	}
	r.saved = slices.DeleteFunc(r.saved, func(c checkpoint) bool { return c.next > number })
	if len(r.saved) == 0 { // another game has begun
		r.saved = append(r.saved, checkpoint{r.start, math.MinInt64})
	}
	latest := r.saved[len(r.saved)-1]
	r.checkpoint, r.unsaved = checkpoint{latest.pass.fork(), latest.next}, 0
}

// needs returns the earliest tick that may have to be played again.
func (r *runner) needs() int64 { return r.saved[0].next }

// advance plays the ticks that it can. It returns a pass that has also played all that is written of the next, and the
// tick that the logs must settle before anything more is known.
func (r *runner) advance(views []view) (_ pass, waitsFor int64) {
	var places [2]int
	for i := range views {
		places[i] = views[i].Search(r.next)
	}
	for now := new(tick); !r.pass.found().done; {
		if !now.gather(views, &places) {
			return r.pass, math.MaxInt64
		}
		growing := false
		for i := range views {
			grows := now.reach[i] == open && !views[i].ended
			if now.reach[i] == awaited || grows && !views[i].idle {
				return r.pass, now.number
			}
			growing = growing || grows
		}
		if growing {
			ahead := r.pass.fork()
			ahead.play(now)
			return ahead, now.number
		}
		r.pass.play(now)
		r.next = now.number + 1
		if r.unsaved++; r.unsaved == checkpointTicks {
			r.save(views)
		}
	}
	return r.pass, r.next - 1
}

// gather takes the earliest tick of any log from its place on, if there is one, and moves the places past it.
func (t *tick) gather(views []view, places *[2]int) bool {
	*t = tick{number: math.MaxInt64}
	for i := range views {
		if places[i] < views[i].Len() {
			t.number = min(t.number, views[i].At(places[i]).Number)
		}
	}
	for i := range views {
		t.reach[i] = views[i].reach(t.number)
		if places[i] < views[i].Len() && views[i].At(places[i]).Number == t.number {
			t.frames[i] = views[i].At(places[i])
			places[i]++
		}
	}
	return t.number != math.MaxInt64
}

func (r *runner) save(views []view) {
	r.saved, r.unsaved = append(r.saved, checkpoint{r.pass.fork(), r.next}), 0
	// A log's latest tick can get more lines even after it is confirmed.
	for len(r.saved) > 1 && !slices.ContainsFunc(views, func(v view) bool {
		played := r.saved[1].next - 1
		return !v.ended && (played >= v.last() || !v.final(played))
	}) {
		r.saved = slices.Delete(r.saved, 0, 1)
	}
}
