// Package match keeps a recording in memory: the lines that stand after rollbacks, packed by tick.
package match

import (
	"slices"
	"sort"
	"strings"

	"github.com/contactlens/contactlens/replay"
)

// Log is the lines that stand at one moment. It never changes, so goroutines may share it. The zero
// value has no lines.
type Log struct {
	closed []Frame
	open   Frame // the latest tick, which may get more lines; empty if there is none

	// Confirmed is the highest tick that a confirmed line has named, if HasConfirmed is set.
	Confirmed    int64
	HasConfirmed bool
	// Sealed says that the latest tick was confirmed after its last line, and so may be taken as whole.
	Sealed bool
	// Excerpt says that the log began by restating how things stood.
	Excerpt bool
}

// Len returns the number of ticks that have lines.
func (l Log) Len() int {
	if l.open.packed == "" {
		return len(l.closed)
	}
	return len(l.closed) + 1
}

// At returns a tick that has lines, counted from 0. Their numbers rise.
func (l Log) At(i int) Frame {
	if i == len(l.closed) {
		return l.open
	}
	return l.closed[i]
}

// Search returns the place of the first frame whose number is at least tick, or Len.
func (l Log) Search(tick int64) int {
	return sort.Search(l.Len(), func(i int) bool { return l.At(i).Number >= tick })
}

// Before returns the log without a tick and those after it. Its latest tick is whole.
func (l Log) Before(tick int64) Log {
	if n := l.Search(tick); n < l.Len() {
		l.closed, l.open = l.closed[:n], Frame{}
	}
	l.Sealed = true
	return l
}

// Shared returns how many frames, from the first, are the same in both logs. Work that was done on an
// earlier snapshot still holds for so many. It is quick, since equal frames mostly share their memory.
func (l Log) Shared(other Log) (count int) {
	if len(l.closed) > 0 && len(other.closed) > 0 && &l.closed[0] == &other.closed[0] { // one has only grown from the other
		count = min(len(l.closed), len(other.closed))
	}
	for count < min(l.Len(), other.Len()) && l.At(count) == other.At(count) {
		count++
	}
	return count
}

// Builder collects lines as a replay.Reader gives them. The zero value is ready.
type Builder struct {
	log         Log              // without its open frame
	lent        bool             // a snapshot shares log.closed, so a rollback must not write into it
	open        []byte           // the lines of the latest tick
	number      int64            // of that tick
	first, last int              // the numbers of its first and its last line
	block       *strings.Builder // holds the latest closed frames, since an allocation for each would cost more than its lines
}

// Continue returns a builder that goes on from the first frames of a log.
func Continue(log Log, frames int) *Builder {
	b := new(Builder)
	for i := range frames {
		b.log.closed = append(b.log.closed, log.At(i))
		b.number = log.At(i).Number
	}
	return b
}

// Add takes the next line. Rollbacks and confirmations act, and are not kept.
func (b *Builder) Add(e *replay.Event) {
	switch e.Kind {
	case replay.KindConfirmed:
		if !b.log.HasConfirmed || e.Number > b.log.Confirmed {
			b.log.Confirmed, b.log.HasConfirmed = e.Number, true
		}
		b.log.Sealed = b.log.Sealed || b.log.Confirmed >= b.latest()
	case replay.KindRollback:
		b.withdraw(e.Number)
	default:
		if e.Number != b.number {
			b.close()
		}
		b.log.Excerpt = b.log.Excerpt || e.Restated
		if len(b.open) == 0 {
			b.first, b.last = e.Line, e.Line
		}
		b.open, b.number, b.last, b.log.Sealed = pack(b.open, e, b.last), e.Number, e.Line, false
	}
}

// latest returns the number of the latest tick that stands, which after a rollback is a closed one.
func (b *Builder) latest() int64 {
	if len(b.open) == 0 && len(b.log.closed) > 0 {
		return b.log.closed[len(b.log.closed)-1].Number
	}
	return b.number
}

func (b *Builder) close() {
	if len(b.open) > 0 {
		if b.block == nil || b.block.Cap()-b.block.Len() < len(b.open) {
			b.block = new(strings.Builder)
			b.block.Grow(max(len(b.open), 8<<10))
		}
		b.block.Write(b.open)
		b.log.closed = append(b.log.closed, Frame{b.number, b.block.String()[b.block.Len()-len(b.open):], b.first})
		b.open = b.open[:0]
	}
}

func (b *Builder) withdraw(from int64) {
	if len(b.open) > 0 && b.number < from {
		return
	}
	b.open = b.open[:0]
	kept := b.log.Search(from)
	if kept == len(b.log.closed) {
		return
	}
	b.log.closed = b.log.closed[:kept]
	if b.lent {
		b.log.closed, b.lent = slices.Grow(slices.Clip(b.log.closed), 64), false
	}
}

// Log returns the lines that stand now, apart from those that were forgotten.
func (b *Builder) Log() Log {
	b.lent = true
	log := b.log
	log.open = Frame{b.number, string(b.open), b.first}
	return log
}

// Forget drops the frames before a tick, so that a long log takes little memory. The open frame stays, since it may
// get more lines.
func (b *Builder) Forget(before int64) {
	// As many are likely to come as go. Left to append, the rest would be copied several times for each call.
	dropped := b.log.Search(before)
	b.log.closed = slices.Grow(b.log.closed[dropped:], dropped)
}
