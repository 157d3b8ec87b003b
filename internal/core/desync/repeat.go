package desync

import (
	"math"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// repeats compares the two runs of the ticks that one log takes back with "repeat".
type repeats struct {
	runner *runner // plays the log by itself, to know how things stand before those ticks

	waiting  bool      // for the end of a second run
	first    match.Log // as it was before the rollback
	from, to int64

	agreed   bool      // something was compared
	mismatch *Mismatch // the first
}

func newRepeats(ignore Ignore, l log) *repeats {
	return &repeats{runner: newRunner(newPeers(newComparer(mostReached, ignore, l)))}
}

// before takes the next line, which the log does not have yet.
func (r *repeats) before(e *replay.Event, log *match.Builder) {
	if r.mismatch != nil {
		return
	}
	switch {
	case !r.waiting:
	case e.Kind == replay.KindRollback:
		r.end(log.Log(), false)
	case e.Number > r.to || e.Kind == replay.KindConfirmed && e.Number == r.to:
		if second := (view{Log: log.Log()}); e.Kind != replay.KindConfirmed || second.last() >= r.to {
			r.compare(second.Log, r.to)
		}
	}
	if e.Kind != replay.KindConfirmed {
		r.runner.rewind(e.Number)
	}
	if e.Repeat {
		first := view{Log: log.Log()}
		r.first, r.from, r.to, r.waiting = first.Log, e.Number, first.last(), e.Number <= first.last()
	}
}

// end compares a second run as far as it has come. A last tick that is cut off is left out.
func (r *repeats) end(log match.Log, cut bool) {
	last := (&view{Log: log}).last()
	if cut && log.Len() > 0 {
		last--
	}
	if r.waiting {
		r.compare(log, min(last, r.to))
	}
}

func (r *repeats) compare(second match.Log, to int64) {
	r.waiting = false
	r.runner.rewind(r.from)
	before, _ := r.runner.advance([]view{{Log: second.Before(r.from)}})
	if before.done() { // a line cannot stand, and is reported as such
		return
	}
	first := before.lead().fork()
	first.Result, first.logs[0].path = Result{}, "the first run"
	again := first.logs[0]
	again.path = "the second run"
	runs, views := newPeers(first, again), []view{{Log: r.first}, {Log: second}}
	for t := newTick(views, r.from); t.gather(views) && t.number <= to && !runs.done(); {
		clear(t.reach)
		runs.play(t)
	}
	result := runs.result()
	if r.mismatch, r.agreed = result.Mismatch, r.agreed || result.Checked(); r.mismatch != nil {
		r.mismatch.Repeat = true
	}
}

// needs plays on, and returns the earliest tick that a later repeat may need.
func (r *repeats) needs(log match.Log) int64 {
	if r.mismatch != nil {
		return math.MaxInt64
	}
	if !r.waiting {
		r.runner.advance([]view{{Log: log}})
	}
	return r.runner.needs()
}

// Collector gathers the lines of a log for a caller that keeps them all, and compares its repeats as [Verify] and [Diff] do.
type Collector struct {
	lines   match.Builder
	repeats *repeats
	recent  *match.Builder // the ticks that a repeat may need, since each one copies them; nil until the first
	added   int
}

// NewCollector returns one for a recording that is at its first line.
func NewCollector(r *store.Recording) *Collector {
	return &Collector{repeats: newRepeats(Ignore{}, log{path: r.Path, level: r.Level})}
}

// Add takes the next line.
func (c *Collector) Add(e *replay.Event) {
	if e.Repeat && c.recent == nil {
		lines := c.lines.Log()
		c.recent = match.Continue(lines, lines.Len())
	}
	if c.lines.Add(e); c.recent == nil {
		return
	}
	c.repeats.before(e, c.recent)
	c.recent.Add(e)
	if c.added++; c.added%batchLines == 0 {
		forget(c.recent, c.repeats.needs(c.recent.Log()))
	}
}

// Log returns the lines that stand, and the first difference between two runs of a tick if the log ended here, or nil.
// Cut says that its last tick is not whole.
func (c *Collector) Log(cut bool) (match.Log, *Divergence) {
	lines, ending := c.lines.Log(), *c.repeats
	if ending.end(lines, cut); ending.mismatch == nil {
		return lines, nil
	}
	return lines, new(ending.mismatch.Divergence)
}
