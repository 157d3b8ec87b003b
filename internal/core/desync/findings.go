package desync

import (
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// mostReached is how many other subjects a difference is followed to.
const mostReached = 1000

// findings is what a pass has found so far.
type findings struct {
	Result
	err   error // a line that cannot stand, if that came before any difference
	at    int64 // the tick of the mismatch or the error
	done  bool  // no later tick can add anything
	limit int   // on the spread

	spread  []Divergence
	reached map[Subject]bool // those of the mismatch and the spread
}

func (f *findings) found() *findings { return f }

func (f findings) clone() findings {
	f.spread, f.reached, f.Warnings = slices.Clip(f.spread), maps.Clone(f.reached), slices.Clip(f.Warnings)
	return f
}

// settled reports whether a subject's lines can add nothing.
func (f *findings) settled(s Subject) bool { return f.Mismatch != nil && f.reached[s] }

// differ takes the first difference of a subject, and reports whether it is the first of all.
func (f *findings) differ(m *Mismatch) bool {
	first := f.Mismatch == nil
	if first {
		f.Mismatch, f.at, f.reached = m, m.Tick, map[Subject]bool{}
	} else {
		f.spread = append(f.spread, m.Divergence)
	}
	f.reached[m.Subject] = true
	f.done = len(f.spread) >= f.limit
	return first
}

// fail takes an error, which after a difference is only its consequence.
func (f *findings) fail(tick int64, err error) {
	if f.Mismatch == nil {
		f.err, f.at, f.done = err, tick, true
	}
}

// summary returns the result, which shares nothing that a later tick would change.
func (f *findings) summary() *Result {
	r := f.Result
	r.Match, r.Warnings = true, slices.Clip(r.Warnings)
	if r.Mismatch != nil {
		r.Mismatch = new(*r.Mismatch)
		r.Mismatch.Spread, r.Mismatch.SpreadCut = slices.Clip(f.spread), f.limit > 0 && len(f.spread) >= f.limit
	}
	return &r
}

// tally counts lines of some sort, and remembers the first.
type tally struct {
	count int
	tick  int64
	unit  string
}

func (t *tally) add(e *replay.Event) {
	if t.count == 0 {
		t.tick, t.unit = e.Number, e.Unit
	}
	t.count++
}

// place returns where the first line is.
func (t tally) place() text.Arg {
	if t.unit == "" {
		return text.Msg("tick {1}", t.tick)
	}
	return text.Msg("tick {1}, for {2}", t.tick, text.QuoteUpTo(t.unit, 100))
}

func throwWarnings(path string, throws tally) []*text.Message {
	switch throws.count {
	case 0:
		return nil
	case 1:
		return []*text.Message{text.Msg("{1}: the C# library would throw on {2}", path, throws.place())}
	}
	return []*text.Message{text.Msg("{1}: the C# library would throw {3} times, first on {2}", path, throws.place(), throws.count)}
}

// Name returns a subject of a match in words.
func (s Subject) Name() text.Arg {
	switch {
	case s.IsCollider:
		return text.Msg("collider {1}", s.Collider)
	case s.Unit == "":
		return text.Phrase("the match")
	}
	return text.Sanitized(text.Verbatim(s.Unit))
}
