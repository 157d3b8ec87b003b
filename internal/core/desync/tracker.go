package desync

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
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

// reach is how much a log has of a tick.
type reach uint8

const (
	whole   reach = iota
	open          // some of its lines, and more may come
	awaited       // nothing yet
	past          // the log ended before it
	pastCut       // likewise, in the middle of a line
)

// view is a log of a match as far as it has been read.
type view struct {
	match.Log
	ended bool // no more lines will come
	cut   bool // it ended in a line that could not be read
	idle  bool // it holds all that has been written so far
}

// last returns the number of the latest tick that stands.
func (v *view) last() int64 {
	if v.Len() == 0 {
		return math.MinInt64
	}
	return v.At(v.Len() - 1).Number
}

func (v *view) reach(number int64) reach {
	switch last := v.last(); {
	case number < last || number == last && (v.Sealed || v.ended && !v.cut):
		return whole
	case number == last:
		return open
	case v.cut:
		return pastCut
	case v.ended:
		return past
	}
	return awaited
}

// final reports whether no rollback can reach a tick.
func (v *view) final(number int64) bool {
	return v.ended || v.HasConfirmed && number <= v.Confirmed || v.Len() > 0 && number < v.last()-limits.Rollback
}

// fixed reports whether no line to come can change a tick.
func (v *view) fixed(number int64) bool {
	return v.ended || v.reach(number) == whole && v.final(number)
}

// certain reports whether a difference on a tick counts. In a log that never confirms, it does so at once.
func certain(views []view, number int64) bool {
	return !slices.ContainsFunc(views, func(v view) bool { return !v.final(number) && (v.HasConfirmed || !v.idle) })
}

// checkpointTicks is the most that is played twice for one rollback, beside the ticks that it withdraws.
const checkpointTicks = 128

// tracker keeps a pass up to date with logs that grow and roll back.
type tracker struct {
	checkpoint              // the present
	start      pass         // before any tick
	saved      []checkpoint // in order; the first is early enough for any rollback
	unsaved    int          // ticks played since the last of them
}

type checkpoint struct {
	pass pass
	next int64 // the pass has played the ticks before this
}

func newTracker(start pass) *tracker {
	return &tracker{checkpoint: checkpoint{start.fork(), math.MinInt64}, start: start, saved: []checkpoint{{start, math.MinInt64}}}
}

// rewind forgets the ticks from a number on.
func (t *tracker) rewind(number int64) {
	if number >= t.next {
		return
	}
	t.saved = slices.DeleteFunc(t.saved, func(c checkpoint) bool { return c.next > number })
	if len(t.saved) == 0 { // another game has begun
		t.saved = append(t.saved, checkpoint{t.start, math.MinInt64})
	}
	latest := t.saved[len(t.saved)-1]
	t.checkpoint, t.unsaved = checkpoint{latest.pass.fork(), latest.next}, 0
}

// needs returns the earliest tick that may have to be played again.
func (t *tracker) needs() int64 { return t.saved[0].next }

// advance plays the ticks that it can. It returns a pass that has also played all that is written of the next, and the
// tick that the logs must settle before anything more is known.
func (t *tracker) advance(views []view) (_ pass, waitsFor int64) {
	var places [2]int
	for i := range views {
		places[i] = views[i].Search(t.next)
	}
	for now := new(tick); !t.pass.found().done; {
		if !now.gather(views, &places) {
			return t.pass, math.MaxInt64
		}
		growing := false
		for i := range views {
			grows := now.reach[i] == open && !views[i].ended
			if now.reach[i] == awaited || grows && !views[i].idle {
				return t.pass, now.number
			}
			growing = growing || grows
		}
		if growing {
			ahead := t.pass.fork()
			ahead.play(now)
			return ahead, now.number
		}
		t.pass.play(now)
		t.next = now.number + 1
		if t.unsaved++; t.unsaved == checkpointTicks {
			t.save(views)
		}
	}
	return t.pass, t.next - 1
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

func (t *tracker) save(views []view) {
	t.saved, t.unsaved = append(t.saved, checkpoint{t.pass.fork(), t.next}), 0
	// A log's latest tick can get more lines even after it is confirmed.
	for len(t.saved) > 1 && !slices.ContainsFunc(views, func(v view) bool {
		played := t.saved[1].next - 1
		return !v.ended && (played >= v.last() || !v.final(played))
	}) {
		t.saved = slices.Delete(t.saved, 0, 1)
	}
}
