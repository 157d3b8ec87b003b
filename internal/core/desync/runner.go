package desync

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
)

// Comparison is [Diff] for two logs that are in memory, and may grow, roll back and start afresh. Each
// call plays little more than the ticks that are new. One goroutine at a time may use it.
type Comparison struct {
	runner *runner
	views  [2]view
	err    error
}

// Standing is what is known of two logs in which no difference counts.
type Standing struct {
	Checked   bool             // something has been compared
	UpTo      int64            // the last tick that agrees, if Checked
	Unsettled *Divergence      // a difference that more lines or a rollback may still remove, or nil
	Levels    *LevelDifference // between the headers, or nil
}

// Side is one log of a [Comparison].
type Side struct {
	Name   string        // for messages
	Level  *levels.Level // that its spawns take their defaults from; may be nil
	Header *levels.Level // that it states; may be nil
}

// NewComparison returns one that has seen no lines.
func NewComparison(a, b Side) *Comparison {
	first := newComparer(0, Ignore{}, log{path: a.Name, level: a.Level, header: a.Header})
	return &Comparison{runner: newRunner(newPeers(first, log{path: b.Name, level: b.Level, header: b.Header}))}
}

// Update returns the first difference between two logs that are still being written, or nil if there is none so far.
// As with [Follower], one in a log that has confirmed lines counts only once its tick is confirmed.
func (c *Comparison) Update(a, b match.Log) *Divergence {
	return c.update([2]view{{Log: a, idle: true}, {Log: b, idle: true}})
}

// Finish is Update for logs that have ended. Their last ticks are whole, and their lengths count.
func (c *Comparison) Finish(a, b match.Log) *Divergence {
	return c.update([2]view{{Log: a, ended: true}, {Log: b, ended: true}})
}

// Err returns why the last call could not compare the logs to their ends, such as a line for a unit that is not there.
// Its nil then does not mean that they agree.
func (c *Comparison) Err() error { return c.err }

// Standing returns what the logs of the last call would give if they ended there, apart from their lengths.
func (c *Comparison) Standing() Standing {
	if c.views[0].Len() == 0 || c.views[1].Len() == 0 {
		return Standing{}
	}
	ending, views := c.runner.fork(), c.views
	views[0].ended, views[1].ended = true, true
	ended, _ := ending.advance(views[:])
	found := ended.lead()
	standing := Standing{Checked: found.Checked() && found.Agreed > 0, UpTo: found.Last, Levels: found.Levels}
	if found.Mismatch != nil && found.Mismatch.Cause != Length {
		standing.Unsettled = new(found.Mismatch.Divergence)
	}
	return standing
}

func (c *Comparison) update(views [2]view) *Divergence {
	for i, old := range c.views {
		shared := old.Shared(views[i].Log)
		if shared < old.Len() {
			c.runner.rewind(old.At(shared).Number)
		}
		if shared < views[i].Len() {
			c.runner.rewind(views[i].At(shared).Number)
		}
		if old.ended && !views[i].ended || shared < old.Len() {
			c.runner.rewind(views[i].last()) // what comes after it is no longer known
		}
	}
	c.views, c.err = views, nil
	played, _ := c.runner.advance(c.views[:])
	f := played.lead()
	if !certain(c.views[:], f.at) {
		return nil
	}
	c.err = f.err
	if f.Mismatch == nil {
		return nil
	}
	return new(f.Mismatch.Divergence)
}

// view is a log as far as it has been read.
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

// reach is how much a log has of a tick.
type reach uint8

const (
	whole   reach = iota
	open          // some of its lines, and more may come
	awaited       // nothing yet
	past          // the log ended before it
	pastCut       // likewise, in the middle of a line
)

func (v *view) reach(number int64) reach {
	switch last := v.last(); {
	case number < last || number == last && (v.Sealed || v.ended && !v.cut && !v.Excerpt): // that may be saved in mid-tick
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

// confirmed reports whether no rollback could reach a tick, even if the log went on.
func (v *view) confirmed(number int64) bool {
	return v.HasConfirmed && number <= v.Confirmed || v.Len() > 0 && number < v.last()-limits.Rollback
}

// final reports whether no rollback can reach a tick.
func (v *view) final(number int64) bool { return v.ended || v.confirmed(number) }

// fixed reports whether no line to come can change a tick.
func (v *view) fixed(number int64) bool {
	return v.ended || v.reach(number) == whole && v.final(number)
}

// certain reports whether a difference on a tick counts. In a log that never confirms, it does so at once.
func certain(views []view, number int64) bool {
	return !slices.ContainsFunc(views, func(v view) bool { return !v.final(number) && (v.HasConfirmed || !v.idle) })
}

// tick is one tick of each log. A log that has no lines on it has an empty frame.
type tick struct {
	number int64
	frames []match.Frame
	reach  []reach
	logs   []match.Log // that the frames are from
	places []int       // of the next frames
}

// newTick returns one that will gather the ticks from a number on.
func newTick(views []view, from int64) *tick {
	t := &tick{frames: make([]match.Frame, len(views)), reach: make([]reach, len(views))}
	for _, v := range views {
		t.logs, t.places = append(t.logs, v.Log), append(t.places, v.Search(from))
	}
	return t
}

// same reports whether two logs have the very same of the tick.
func (t *tick) same(i, j int) bool {
	return t.reach[i] == t.reach[j] && t.frames[i].SameLines(t.frames[j])
}

// checkpointTicks is the most that is played twice for one rollback, beside the ticks that it withdraws.
const checkpointTicks = 128

// runner keeps a comparison up to date with logs that grow and roll back.
type runner struct {
	checkpoint              // the present
	start      *peers       // before any tick
	saved      []checkpoint // in order; the first is early enough for any rollback
	unsaved    int          // ticks played since the last of them
}

type checkpoint struct {
	peers *peers
	next  int64 // they have played the ticks before this
}

func newRunner(start *peers) *runner {
	return &runner{checkpoint: checkpoint{start.fork(), math.MinInt64}, start: start, saved: []checkpoint{{start, math.MinInt64}}}
}

// fork returns a runner that goes on from here by itself, on the same goroutine.
func (r *runner) fork() *runner {
	f := *r
	f.peers, f.saved = r.peers.fork(), slices.Clone(r.saved)
	return &f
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
	r.checkpoint, r.unsaved = checkpoint{latest.peers.fork(), latest.next}, 0
}

// needs returns the earliest tick that may have to be played again.
func (r *runner) needs() int64 { return r.saved[0].next }

// advance plays the ticks that it can. It returns peers that have also played all that is written of the next, and the
// tick that the logs must settle before anything more is known.
func (r *runner) advance(views []view) (_ *peers, waitsFor int64) {
	for now := newTick(views, r.next); !r.peers.done(); {
		if !now.gather(views) {
			return r.peers, math.MaxInt64
		}
		growing := false
		for i := range views {
			grows := now.reach[i] == open && !views[i].ended
			if now.reach[i] == awaited || grows && (!views[i].idle || len(views) > 2) { // only whole ticks tell the groups
				return r.peers, now.number
			}
			growing = growing || grows
		}
		if growing {
			ahead := r.peers.fork()
			ahead.play(now)
			return ahead, now.number
		}
		r.peers.play(now)
		r.next = now.number + 1
		if r.unsaved++; r.unsaved == checkpointTicks {
			r.save(views)
		}
	}
	return r.peers, r.next - 1
}

// gather takes the earliest tick of any log from its place on, if there is one, and moves the places past it.
func (t *tick) gather(views []view) bool {
	t.number = math.MaxInt64
	for i := range views {
		if t.places[i] < views[i].Len() {
			t.number = min(t.number, views[i].At(t.places[i]).Number)
		}
	}
	for i := range views {
		t.frames[i], t.reach[i] = match.Frame{}, views[i].reach(t.number)
		if t.places[i] < views[i].Len() && views[i].At(t.places[i]).Number == t.number {
			t.frames[i] = views[i].At(t.places[i])
			t.places[i]++
		}
	}
	return t.number != math.MaxInt64
}

func (r *runner) save(views []view) {
	r.saved, r.unsaved = append(r.saved, checkpoint{r.peers.fork(), r.next}), 0
	// A log's latest tick can get more lines even after it is confirmed.
	for len(r.saved) > 1 && !slices.ContainsFunc(views, func(v view) bool {
		played := r.saved[1].next - 1
		return !v.ended && (played >= v.last() || !v.final(played))
	}) {
		r.saved = slices.Delete(r.saved, 0, 1)
	}
}
