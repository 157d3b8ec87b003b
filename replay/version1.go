package replay

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// Version 1 of the format is the walk of one body, with a tick on each line. This file turns it into the
// events of a match, and writes it.

// WalkUnit is the name that a [Reader] gives to the one unit of a version 1 file.
const WalkUnit = "player"

var (
	walkKeys         = newKeyList(eventKeys.names[:keyUnit]...)
	errIsMatch       = text.Msg("this is the log of a match, not the walk of one body")
	errNeedsVersion2 = text.Msg(`the log of a match begins with the header {"contactlens":2}`)
	errNoInput       = text.Msg(`the line has no "input"`)
)

// walkReader is the part of a Reader that only version 1 needs.
type walkReader struct {
	count int   // of the ticks read
	last  int64 // the number of the last of them
	queue []Event

	missing, firstMissing int64 // how many numbers were skipped, and the first of them
	tick                  Event // for Next
}

// Next reads one tick of a version 1 file into t, or returns io.EOF. Numbers must rise, and may leave gaps.
// The collider of a contact is as recorded, and need not exist in any level.
func (r *Reader) Next(t *Tick) error {
	if r.version != walkVersion {
		return text.Named(r.name, errIsMatch)
	}
	e := &r.walk.tick
	e.Contacts, e.Via = t.Contacts, t.Via
	err := r.NextEvent(e)
	for err == nil && e.Kind != KindMove {
		err = r.NextEvent(e)
	}
	if err == nil && e.Has&NoInput != 0 {
		r.err = text.AtColumn(r.name, e.Line, 1, errNoInput)
		return r.err
	}
	*t = e.Tick
	return err
}

// nextOfWalk gives a tick as a move. Before the first comes a spawn, and before one that does not follow the
// last comes a gap.
func (r *Reader) nextOfWalk(e *Event) error {
	w := &r.walk
	if len(w.queue) == 0 {
		if err := r.readTick(e); err != nil {
			return err
		}
		w.enqueue(e)
	}
	if len(w.queue) > 0 {
		*e = w.queue[0]
		w.queue = slices.Delete(w.queue, 0, 1)
	}
	return nil
}

// enqueue counts a move, and queues it if other events must come before it.
func (w *walkReader) enqueue(move *Event) {
	add := func(kind Kind, number int64) {
		e := Event{Kind: kind, Line: move.Line, Unit: WalkUnit, Walk: true}
		e.Number, e.Corrector = number, -1
		w.queue = append(w.queue, e)
	}
	switch skipped := move.Number - w.last - 1; {
	case w.count == 0:
		add(KindSpawn, move.Number)
		if skipped > 0 { // the log begins in mid-match; a game may count from 0 or from 1
			add(KindGap, move.Number)
		}
	case skipped > 0:
		add(KindGap, w.last)
		if w.missing == 0 {
			w.firstMissing = w.last + 1
		}
		w.missing += skipped
	}
	w.count, w.last = w.count+1, move.Number
	if len(w.queue) > 0 {
		w.queue = append(w.queue, *move)
	}
}

func (r *Reader) readTick(e *Event) error {
	s, err := r.begin()
	if err != nil {
		return err
	}
	w := &r.walk
	e.Reset()
	e.Line, e.Unit, e.Walk, e.Number, e.Has = r.lines.number, WalkUnit, true, w.last+1, NoInput
	for key := range s.members("", walkKeys, allKeys) {
		s.member(e, key)
	}
	s.end()
	e.complete()
	switch {
	case e.Has != NoInput:
	case r.passedOver.has("spawn") || w.count == 0 && slices.ContainsFunc([]string{"state", "event", "checksum"}, r.passedOver.has):
		s.failLine(text.Msg(text.Labelled, errNoInput, errNeedsVersion2))
	default:
		s.failLine(errNoInput)
	}
	if err := r.finish(&s.scanner); err != nil {
		return err
	}
	switch {
	case w.count > 0 && e.Number <= w.last:
		return r.describe(goesBack{text.Msg("tick {1} follows tick {2}, and numbers must rise: log one body to a file, and each tick once, when it is final", e.Number, w.last)})
	case w.count == limits.Ticks:
		return r.describe(errTooManyTicks)
	}
	return nil
}

// Write adds a tick to a version 1 file: its number, change and input, and the results that it has.
func (w *Writer) Write(t *Tick) error {
	if w.version != walkVersion {
		return errIsMatch
	}
	b := appendInt(append(w.out.AvailableBuffer(), `{"tick":`...), t.Number)
	_, err := w.out.Write(append(appendMove(b, move{t, nil}), "}\n"...))
	return err
}

func (w *Writer) writeOfWalk(e *Event) error {
	switch {
	case e.Walk && e.Kind == KindMove:
		t := e.Tick
		t.Change, w.spawned = w.spawned.then(t.Change), Change{}
		return w.Write(&t)
	case e.Walk && e.Kind == KindSpawn:
		if w.spawned = e.Change; e.Change.Start != nil && w.header.Level != nil && *e.Change.Start == w.header.Level.Player.Position {
			w.spawned.Start = nil
		}
		return nil
	}
	return errNeedsVersion2
}

// CountsInHash reports whether a move goes into its unit's hash. An idle one does so only in version 1.
func (e *Event) CountsInHash() bool { return e.Walk || !e.Input.IsZero() }
