package desync

import (
	"slices"
	"sync/atomic"

	"github.com/contactlens/contactlens/internal/base/text"
)

// runPass plays one or two logs of a match through a pass, to their ends. If they are growing, it returns as soon as
// something has been found and is certain, with the spread as far as it has been written.
func runPass(start pass, levels *LevelDifference, inputs ...*input) (*Result, error) {
	var (
		r      = newRunner(start)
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
		present, waitsFor := r.advance(views)
		needs.Store(r.needs())
		f := present.found()
		counts := (f.Mismatch != nil || f.err != nil) && certain(views, f.at)
		wanted, busy := chooseFeeds(feeds, latest, waitsFor)
		over := slices.ContainsFunc(latest, func(u update) bool { return u.stopped || u.damage != nil })
		if !busy && (counts || over || levels != nil || wanted == [2]<-chan update{}) {
			return conclude(present, counts, levels, latest)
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

// conclude turns what a pass has found into a result. Counts says that no rollback can withdraw it.
func conclude(p pass, counts bool, levels *LevelDifference, latest []update) (*Result, error) {
	f, r := p.found(), p.result()
	r.Levels = levels
	switch {
	case counts && f.err != nil:
		return nil, f.err
	case f.err != nil:
		r.Warnings = append(r.Warnings, text.AsMessage(text.Cause(f.err)))
	case !counts && r.Mismatch != nil:
		r.Warnings, r.Mismatch = append(r.Warnings, text.Msg("tick {1} differs, and does not count, since a rollback could still withdraw it", f.at)), nil
	}
	for _, u := range latest {
		if u.damage != nil {
			if m := r.Mismatch; m == nil || m.Cause == Length || goesBack(u.damage) && u.damageAt <= m.Tick {
				return nil, u.damage
			}
			r.Mismatch.SpreadCut = true
			r.Warnings = append(r.Warnings, text.Msg("the logs were compared only up to a later fault: {1}", u.damage))
		}
		r.Warnings, r.stopped = append(r.Warnings, u.warnings...), r.stopped || u.stopped
	}
	return r, nil
}
