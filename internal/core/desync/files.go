package desync

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// input is a recording that is being read, and may still be growing.
type input struct {
	*store.Recording
	onIdle    func()          // if set, it is called when a growing file has no more lines for now
	interrupt context.Context // if set, it ends when the user has had enough
}

// isStop reports whether a reading was ended from outside, and not by the file's own end or by damage.
func isStop(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, store.ErrRestarted)
}

// compareFiles verifies one recording or compares two, to their ends. If they are growing, it returns as soon as
// something has been found and is certain, with the spread as far as it has been written.
func compareFiles(ignore Ignore, inputs ...*input) (*Result, error) {
	var logs []log
	for _, in := range inputs {
		logs = append(logs, log{path: in.Path, level: in.Level, header: in.Reader.Level()})
	}
	if len(logs) == 1 && logs[0].level == nil {
		return nil, text.Msg("{1} is a game log, which holds no level: name one with --level", logs[0].path)
	}
	var (
		r      = newRunner(newComparer(mostReached, ignore, logs...))
		needs  atomic.Int64
		quit   = make(chan struct{})
		feeds  [2]<-chan update
		latest = make([]update, len(inputs))
		views  = make([]view, len(inputs))
	)
	defer close(quit)
	needs.Store(r.needs())
	for i, in := range inputs {
		feeds[i] = startFeed(in, &needs, quit)
	}
	for {
		found, waitsFor := r.advance(views)
		needs.Store(r.needs())
		counts := (found.Mismatch != nil || found.err != nil) && certain(views, found.at)
		wanted, busy := chooseFeeds(feeds, latest, waitsFor)
		over := slices.ContainsFunc(latest, func(u update) bool { return u.stopped || u.damage != nil })
		if !busy && (counts || over || found.Levels != nil || wanted == [2]<-chan update{}) {
			return conclude(found, counts, latest)
		}
		i := 0
		select {
		case latest[0] = <-wanted[0]:
		case u := <-wanted[1]:
			i, latest[1] = 1, u
		}
		views[i] = latest[i].view
		r.rewind(latest[i].redo)
	}
}

// chooseFeeds returns the feeds to listen to, and whether one has lines at hand. Of those, only the one that is behind is
// read, so that finished files are always read in the same steps, and neither runs far ahead.
func chooseFeeds(feeds [2]<-chan update, latest []update, waitsFor int64) (wanted [2]<-chan update, busy bool) {
	behind := -1
	for i, u := range latest {
		if u.stopped || u.fixed(waitsFor) {
			continue
		}
		wanted[i] = feeds[i]
		if !u.idle && (behind < 0 || u.last() < latest[behind].last()) {
			behind = i
		}
	}
	if behind >= 0 {
		wanted[1-behind] = nil
	}
	return wanted, behind >= 0
}

// conclude turns what a comparer has found into a result. Counts says that no rollback can withdraw it.
func conclude(found *comparer, counts bool, latest []update) (*Result, error) {
	r := found.result()
	for _, u := range latest { // the game goes on after Ctrl-C, and so may still roll back
		counts = counts && !(u.interrupted && u.HasConfirmed && !u.confirmed(found.at))
	}
	switch {
	case counts && found.err != nil:
		return nil, found.err
	case found.err != nil:
		r.Doubt = text.AsMessage(text.Cause(found.err))
	case !counts && r.Mismatch != nil:
		r.Doubt, r.Mismatch = text.Msg("tick {1} differs, but it is not confirmed, so a rollback could still withdraw it", found.at), nil
	}
	for _, u := range latest {
		if u.damage != nil {
			// Ticks that a line going back in time would replace are no evidence of a desync.
			if m := r.Mismatch; m == nil || m.Cause == Length || errors.Is(u.damage, replay.ErrGoesBack) && u.damageAt <= m.Tick {
				return nil, u.damage
			}
			r.Mismatch.SpreadCut = true
			r.Warnings = append(r.Warnings, text.Msg("the logs were compared only up to a later fault: {1}", u.damage))
		}
		r.Warnings, r.stopped = append(r.Warnings, u.warnings...), r.stopped || u.stopped
	}
	return r, nil
}

// batchLines is how many lines a feed reads between two updates, unless the file has no more.
const batchLines = 4096

// update is a feed's log after some more lines.
type update struct {
	view
	redo        int64 // the earliest tick that those lines may have changed
	stopped     bool  // the reading was ended, since another game has begun
	interrupted bool  // the log has ended only because the user said so
	damage      error // what ended the log, if not the end of the file
	damageAt    int64 // the tick of that line, if it could be read
	warnings    []*text.Message
}

// feed reads a recording on a goroutine of its own, so that the wait for one growing log does not hold up
// the other. It stays at most one update ahead.
type feed struct {
	in      *input
	updates chan update
	needs   *atomic.Int64 // the ticks before this may be forgotten
	quit    <-chan struct{}

	builder match.Builder
	next    update
	lines   int // since the last update
}

func startFeed(in *input, needs *atomic.Int64, quit <-chan struct{}) <-chan update {
	f := &feed{in: in, updates: make(chan update), needs: needs, quit: quit, next: update{redo: math.MaxInt64}}
	in.onIdle = func() {
		f.next.idle = true
		f.send()
	}
	go f.run()
	return f.updates
}

func (f *feed) run() {
	var e replay.Event
	err := f.in.Reader.NextEvent(&e)
	for ; err == nil; err = f.in.Reader.NextEvent(&e) {
		f.builder.Add(&e)
		if e.Kind != replay.KindConfirmed {
			f.next.redo = min(f.next.redo, e.Number)
		}
		f.lines, f.next.idle = f.lines+1, false
		if f.lines == batchLines && !f.send() {
			return
		}
	}
	switch {
	case isStop(err):
		f.next.stopped, f.next.idle = true, f.next.idle || errors.Is(err, store.ErrRestarted)
	case err == io.EOF:
		f.next.ended, f.next.cut, f.next.interrupted = true, f.in.Reader.CutOff(), f.in.interrupt != nil && f.in.interrupt.Err() != nil
	default:
		f.next.ended, f.next.cut, f.next.damage, f.next.damageAt = true, true, err, e.Number
	}
	f.send()
}

// send waits until an update is wanted, and reports whether more may be.
func (f *feed) send() bool {
	f.builder.Forget(f.needs.Load())
	f.next.Log, f.next.warnings = f.builder.Log(), f.in.Warnings()
	select {
	case f.updates <- f.next:
		f.lines, f.next.redo = 0, math.MaxInt64
		return true
	case <-f.quit:
		return false
	}
}
