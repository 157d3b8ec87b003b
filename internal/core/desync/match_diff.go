package desync

import (
	"cmp"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// matchDiff is the pass that compares two logs of a match.
type matchDiff struct {
	findings
	ledgers [2]ledger
	lonely  lonelyKeys
	order   reordering
	spared  bool // a tick after a line that was cut off has been passed over

	*pairing // of the present tick; forks share it
	number   int64
	open     [2]bool
	earlier  *ledger // on the first tick of the log that begins later: the other, as that tick found it
	joiner   int     // which log that is
}

func newMatchDiff(pathA, pathB string, a, b *levels.Level, spread int) *matchDiff {
	return &matchDiff{findings: findings{limit: spread}, ledgers: [2]ledger{newLedger(pathA, a), newLedger(pathB, b)}, pairing: new(pairing)}
}

func (d *matchDiff) fork() pass {
	c := *d
	c.findings, c.ledgers, c.lonely = d.findings.clone(), [2]ledger{d.ledgers[0].clone(), d.ledgers[1].clone()}, d.lonely.clone()
	return &c
}

func (d *matchDiff) play(t *tick) {
	d.number, d.open, d.earlier = t.number, [2]bool{t.reach[0] == open, t.reach[1] == open}, nil
	for side := range d.ledgers {
		if t.reach[side] >= past {
			d.playPast(t, side)
			return
		}
		if !d.ledgers[side].begun && d.ledgers[1-side].begun && t.frames[side].Size() > 0 {
			d.earlier, d.joiner = new(d.ledgers[1-side].clone()), side
		}
	}
	for side := range d.ledgers {
		d.read(side, t.frames[side], &d.ledgers[side])
	}
	if !d.ledgers[0].begun || !d.ledgers[1].begun {
		d.visit(d.valid)
		return
	}
	d.pair(d.open)
	if d.Mismatch == nil {
		d.order.note(d.pairing, t.number)
	}
	if d.visit(d.compare) && d.open == [2]bool{} {
		d.compareStates()
	}
	if d.Mismatch == nil && d.err == nil {
		d.agree(t.number, 0)
	}
}

// valid takes the error of either line, and reports whether to go on.
func (d *matchDiff) valid(a, b *line) bool {
	for _, ln := range [...]*line{a, b} {
		if ln != nil && ln.err != nil && !d.done {
			d.fail(d.number, ln.err)
		}
	}
	return !d.done
}

// compare looks at two partners, or at a line that has none, and reports whether to go on.
func (d *matchDiff) compare(a, b *line) bool {
	side, present := 0, cmp.Or(a, b)
	if a == nil {
		side = 1
	}
	switch {
	case a != nil && b != nil:
		if d.valid(a, b) {
			d.comparePair(a, b)
		}
	case d.open[1-side] && (!present.optional || present.err != nil):
		return false // its partner may still come, and what follows may only be a consequence
	case d.valid(a, b) && !present.optional && !d.settled(subjectOf(&present.Event)):
		d.compareSingle(side, present)
	}
	return !d.done
}

func (d *matchDiff) comparePair(a, b *line) {
	if d.settled(subjectOf(&a.Event)) {
		return
	}
	if d.earlier != nil && d.earlier.units[a.Unit] != nil { // as for a unit that has joined
		a.Has &^= replay.FieldHash
	}
	if a.Kind == replay.KindGone {
		d.compareLastStates(a, b)
	}
	m := newMismatch(compareLines(a, b), &a.Event, &b.Event)
	if m == nil && d.Mismatch == nil {
		d.Kinds.add(a.Kind)
		d.Compared |= a.Has & b.Has
	}
	if m == nil || !d.differ(m) {
		return
	}
	m.Lines = [2]int{a.Line, b.Line}
	if a.Kind == replay.KindMove {
		m.Solved = d.ledgers[0].solve(a)
	}
	if m.Cause == Results {
		m.judge(d.ledgers[0].path, &a.Event, d.ledgers[0].solve(a))
		m.judge(d.ledgers[1].path, &b.Event, d.ledgers[1].solve(b))
	}
}

func (d *matchDiff) compareSingle(side int, ln *line) {
	if d.earlier != nil && side == d.joiner && d.restates(ln) {
		return
	}
	var values [2]string
	values[side], values[1-side] = markJSON(&ln.Event), null
	m := newMismatch(differences{{Field: ln.Kind.String(), A: values[0], B: values[1]}}, &ln.Event, &ln.Event)
	m.Cause, m.Lines[side] = Missing, ln.Line
	m.Hints = []*text.Message{text.Msg("{1} has no such line on this tick.", d.ledgers[1-side].path)}
	if !d.differ(m) {
		return
	}
	if meant := text.OtherCase(ln.Unit, d.unpairedUnits(1-side, ln.Kind)); meant != "" {
		m.Hints = append(m.Hints, text.Msg("It has one for {1}: letter case counts.", text.QuoteUpTo(meant, 100)))
	}
}

func (d *matchDiff) name(side int) text.Arg { return text.Verbatim(d.ledgers[side].path) }

func (d *matchDiff) result() *Result {
	r, a, b := d.summary(), &d.ledgers[0], &d.ledgers[1]
	if a.begun && b.begun && a.first != b.first {
		r.Warnings = append(r.Warnings, text.Msg("{1} begins at {2} and {3} at {4}, so only the ticks that both hold are compared", d.name(0), a.first, d.name(1), b.first))
	}
	d.order.report(r, d.name(0), d.name(1))
	r.Warnings = append(r.Warnings, d.lonelyWarnings()...)
	return r
}
