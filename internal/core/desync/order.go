package desync

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
)

// reordering counts the ticks whose lines come in another order.
type reordering struct {
	count         int
	first, latest swap
}

type swap struct {
	tick         int64
	early, later text.Arg // in the first log
}

func (o *reordering) note(p *pairing, tick int64) {
	x, y := p.swapped()
	if x == nil {
		return
	}
	describe := func(ln *line) text.Arg {
		return text.Msg("{1} of {2}", text.Quote(ln.Kind.String()), subjectOf(&ln.Event).Name())
	}
	o.count, o.latest = o.count+1, swap{tick, describe(x), describe(y)}
	if o.count == 1 {
		o.first = o.latest
	}
}

func (o *reordering) report(r *Result, a, b text.Arg) {
	if o.count == 0 {
		return
	}
	say := func(s swap) text.Arg {
		return text.Msg("on tick {1}, {2} has {3} before {4}, and {5} has it after", s.tick, a, s.early, s.later, b)
	}
	r.Warnings = append(r.Warnings, text.Msg("the lines of {1} come in another order: {2}", text.Counted(o.count, "{1} tick", "{1} ticks"), say(o.first)))
	if m := r.Mismatch; m != nil && m.Cause != Length {
		m.Hints = append(slices.Clip(m.Hints), text.Msg("The order is a suspect: {1}.", say(o.latest)))
	}
}
