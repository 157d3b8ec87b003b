package desync

import (
	"errors"
	"io"
	"math"
	"sync/atomic"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// batchLines is how many lines a feed reads between two updates, unless the file has no more.
const batchLines = 4096

// update is a feed's log after some more lines.
type update struct {
	view
	redo     int64 // the earliest tick that those lines may have changed
	stopped  bool  // the reading was ended from outside
	damage   error // what ended the log, if not the end of the file
	damageAt int64 // the tick of that line, if it could be read
	warnings []*text.Message
}

// feed reads the log of a match on a goroutine of its own, so that the wait for one growing log does not hold up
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
		f.next.ended, f.next.cut = true, f.in.Warning() != nil
	default:
		f.next.ended, f.next.cut, f.next.damage, f.next.damageAt = true, true, err, e.Number
	}
	f.send()
}

// send waits until an update is wanted, and reports whether more may be.
func (f *feed) send() bool {
	f.builder.Forget(f.needs.Load())
	f.next.Log, f.next.warnings = f.builder.Log(), f.in.fileWarnings()
	select {
	case f.updates <- f.next:
		f.lines, f.next.redo = 0, math.MaxInt64
		return true
	case <-f.quit:
		return false
	}
}
