package desync

import (
	"context"
	"errors"
	"io"
	"math"
	"reflect"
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

// compareFiles verifies one recording or compares several, to their ends. If they are growing, it returns as soon as
// something has been found and is certain, with the spread as far as it has been written.
func compareFiles(ignore Ignore, inputs ...*input) (*Result, error) {
	var logs []log
	for _, in := range inputs {
		logs = append(logs, log{path: in.Path, level: in.Level, header: in.Reader.Level()})
	}
	first, scale := newComparer(mostReached, ignore, logs[0]), inputs[0].Reader.Header().Scale
	switch {
	case len(logs) > MostLogs:
		return nil, text.Msg("at most {1} logs can be compared, and there are {2}", MostLogs, len(logs))
	case len(logs) > 1:
	case logs[0].level != nil:
		first = newVerifier(logs[0])
	case scale == 0:
		return nil, text.Msg("{1} is a game log, which holds no level: name one with --level", logs[0].path)
	default:
		first.Doubt = text.Msg("the game has its own solver, and without a level its moves cannot be judged: name one with --level")
	}
	var (
		r      = newRunner(newPeers(first, logs[1:]...))
		needs  atomic.Int64
		quit   = make(chan struct{})
		feeds  = make([]<-chan update, len(inputs))
		latest = make([]update, len(inputs))
		views  = make([]view, len(inputs))
		// Among more than two logs, an excerpt's guesses must not hide a desync of the others. So r plays it only as far as it
		// is confirmed, and guesses plays all that is written.
		guesses *runner
		written = make([]view, len(inputs))
	)
	defer close(quit)
	needs.Store(r.needs())
	for i, in := range inputs {
		feeds[i] = startFeed(in, ignore, logs[i], &needs, quit)
	}
	for {
		played, waitsFor := r.advance(views)
		found, earliest := played.lead(), r.needs()
		counts := (found.Mismatch != nil || found.err != nil) && certain(views, found.at)
		var guessed *Mismatch
		if guesses != nil && !counts {
			all, alsoWaitsFor := guesses.advance(written)
			guessed, waitsFor, earliest = all.lead().Mismatch, max(waitsFor, alsoWaitsFor), min(earliest, guesses.needs())
		}
		needs.Store(earliest)
		wanted, busy := chooseFeeds(latest, waitsFor)
		over := slices.ContainsFunc(latest, func(u update) bool { return u.stopped || u.damage != nil || u.repeat != nil })
		if !busy && (counts || over || found.Levels != nil || wanted == nil) {
			result, err := conclude(played, counts, latest)
			if err == nil {
				if result.Scale = scale; guessed != nil && !result.Differs() {
					result.Doubt = unconfirmed(guessed.Tick)
				}
			}
			return result, err
		}
		i, u := receive(feeds, wanted)
		endsInGuesses := len(inputs) > 2 && u.ended && u.Excerpt && u.HasConfirmed && u.last() > u.Confirmed
		if endsInGuesses && guesses == nil {
			guesses = r.fork()
		}
		if written[i] = u.view; guesses != nil {
			guesses.rewind(u.redo)
		}
		if endsInGuesses {
			u.Log, u.redo = u.Before(u.Confirmed+1), min(u.redo, u.Confirmed+1)
		}
		latest[i], views[i] = u, u.view
		r.rewind(u.redo)
	}
}

// chooseFeeds returns the feeds to listen to, and whether one has lines at hand. Of those, only the one that is behind is
// read, so that finished files are always read in the same steps, and none runs far ahead.
func chooseFeeds(latest []update, waitsFor int64) (wanted []int, busy bool) {
	behind := -1
	for i, u := range latest {
		if u.stopped || u.fixed(waitsFor) {
			continue
		}
		wanted = append(wanted, i)
		if !u.idle && (behind < 0 || u.last() < latest[behind].last()) {
			behind = i
		}
	}
	if behind >= 0 {
		return []int{behind}, true
	}
	return wanted, false
}

// receive waits for an update from any of the wanted feeds.
func receive(feeds []<-chan update, wanted []int) (int, update) {
	var cases []reflect.SelectCase
	for _, i := range wanted {
		cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(feeds[i])})
	}
	chosen, value, _ := reflect.Select(cases)
	return wanted[chosen], value.Interface().(update)
}

// conclude turns what a comparer has found into a result. Counts says that no rollback can withdraw it.
func conclude(played *peers, counts bool, latest []update) (*Result, error) {
	found, r := played.lead(), played.result()
	for _, i := range r.Pair { // the game goes on after Ctrl-C, or after it saves an excerpt, and so may still roll back
		u := &latest[i]
		counts = counts && !((u.interrupted || u.Excerpt && len(latest) > 1) && u.HasConfirmed && !u.confirmed(found.at))
	}
	switch {
	case counts && found.err != nil:
		return nil, found.err
	case found.err != nil:
		r.Doubt = text.AsMessage(text.Cause(found.err))
	case !counts && r.Mismatch != nil:
		r.Doubt, r.Mismatch = unconfirmed(found.at), nil
	}
	if !r.Differs() {
		r.Groups, r.Absent = nil, nil
	}
	for i, u := range latest {
		// A log that differs from itself accounts for a difference from the others on that tick.
		if m := u.repeat; m != nil && r.Levels == nil && (r.Mismatch == nil || m.Tick < r.Mismatch.Tick || m.Tick == r.Mismatch.Tick && !r.Mismatch.Repeat) {
			r.Mismatch, r.Groups, r.Absent, r.Pair = m, nil, nil, [2]int{i, i}
		}
		if u.repeated && (r.Checked() || len(latest) == 1 && found.logs[0].scale == 0) {
			r.Kinds.add(replay.KindRollback)
		}
	}
	for i, u := range latest {
		if u.damage != nil {
			// An end that the damage has made, and ticks that a line going back in time would replace, are no evidence of a desync.
			if m := r.Mismatch; m == nil || m.Cause == Length && [...]string{m.A, m.B}[i] == null || errors.Is(u.damage, replay.ErrGoesBack) && u.damageAt <= m.Tick {
				return nil, u.damage
			}
			r.Mismatch.SpreadCut = true
			r.Warnings = append(r.Warnings, text.Msg("the logs were compared only up to a later fault: {1}", u.damage))
		}
		r.Warnings, r.stopped = append(r.Warnings, u.warnings...), r.stopped || u.stopped
	}
	return r, nil
}

func unconfirmed(tick int64) *text.Message {
	return text.Msg("tick {1} differs, but it is not confirmed, so a rollback could still withdraw it", tick)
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
	repeated    bool      // two runs of some ticks have been compared
	repeat      *Mismatch // the first between two such runs
}

// feed reads a recording on a goroutine of its own, so that the wait for one growing log does not hold up
// the others. It stays at most one update ahead.
type feed struct {
	in      *input
	ignore  Ignore
	updates chan update
	needs   *atomic.Int64 // the ticks before this may be forgotten
	quit    <-chan struct{}

	builder match.Builder
	repeats *repeats // nil for version 1, which has no rollbacks
	next    update
	lines   int // since the last update
}

func startFeed(in *input, ignore Ignore, l log, needs *atomic.Int64, quit <-chan struct{}) <-chan update {
	f := &feed{in: in, ignore: ignore, updates: make(chan update), needs: needs, quit: quit, next: update{redo: math.MaxInt64}}
	if in.Reader.IsMatch() {
		f.repeats = newRepeats(ignore, l)
	}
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
		if f.ignore.strip(&e); f.repeats != nil {
			f.repeats.before(&e, &f.builder)
		}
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
		f.next.ended, f.next.cut, f.next.interrupted = true, f.in.Reader.Warning() != "", f.in.interrupt != nil && f.in.interrupt.Err() != nil
	default:
		f.next.ended, f.next.cut, f.next.damage, f.next.damageAt = true, true, err, e.Number
	}
	if f.repeats != nil && f.next.ended {
		f.repeats.end(f.builder.Log(), f.next.cut)
	}
	f.send()
}

// send waits until an update is wanted, and reports whether more may be.
func (f *feed) send() bool {
	needs := f.needs.Load()
	if r := f.repeats; r != nil {
		needs, f.next.repeat, f.next.repeated = min(needs, r.needs(f.builder.Log())), r.mismatch, r.agreed
	}
	forget(&f.builder, needs)
	f.next.Log, f.next.warnings = f.builder.Log(), f.in.Warnings()
	select {
	case f.updates <- f.next:
		f.lines, f.next.redo = 0, math.MaxInt64
		return true
	case <-f.quit:
		return false
	}
}
