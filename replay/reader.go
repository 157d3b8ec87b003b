package replay

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Reader streams a recording of either version, in memory that does not grow with its length. Gzip, a byte-order
// mark, UTF-16, any line ends, blank lines and unknown fields are all accepted. An error begins with
// the file's name and the number of the line.
type Reader struct {
	name    string
	version int64
	header  Header

	lines      lines
	waiting    bool    // the present line is still to be decoded
	decoder    decoder // of the present line
	order      order
	walk       walkReader
	passedOver passedOver
	names      names
	cutLine    int   // the number of a last line that is cut off
	err        error // what ended the reading
}

// NewReader reads the header. Of a game log, which has none, it checks the first line. The name is for messages.
func NewReader(name string, in io.Reader) (*Reader, error) {
	r := &Reader{name: name, version: walkVersion, lines: newLines(in)}
	if err := r.lines.next(); err == io.EOF && r.lines.source.cut {
		return nil, r.describe(text.Msg("the header is cut off"))
	} else if err == io.EOF {
		return nil, text.Named(name, text.Msg("the file is empty"))
	} else if err != nil {
		return nil, r.describe(err)
	}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	if r.waiting {
		var first Event
		if r.err = r.readTick(&first); r.err == nil {
			r.walk.enqueue(&first)
		} else if r.err != io.EOF {
			return nil, r.err
		}
	}
	return r, nil
}

// Level returns the level in the header, or nil if there is none.
func (r *Reader) Level() *levels.Level { return r.header.Level }

// Header returns all that the header says.
func (r *Reader) Header() Header { return r.header }

// IsMatch reports whether the file is of version 2, which [Reader.Next] cannot read.
func (r *Reader) IsMatch() bool { return r.version == matchVersion }

// NextEvent reads one line into e, or returns io.EOF. It checks the order of the ticks and the reach of
// rollbacks, and leaves it to the caller to withdraw lines. Whether a unit is there is known only to a [Match].
//
// A version 1 file comes as a spawn of [WalkUnit] and then its moves, with a [KindGap] where ticks are missing.
// An excerpt begins with a state line that sets nothing, so that its first tick has a line.
func (r *Reader) NextEvent(e *Event) error {
	switch {
	case r.err != nil:
	case r.version == walkVersion:
		r.err = r.nextOfWalk(e)
	case r.header.Excerpt != nil && !r.order.begun:
		e.Reset()
		e.Kind, e.Line, e.Number, e.Scale, e.Restated = KindState, r.lines.number, *r.header.Excerpt, r.header.Scale, true
		r.order = order{begun: true, latest: e.Number, highest: e.Number, hasConfirmed: true, confirmed: e.Number}
	default:
		r.err = r.readEvent(e)
	}
	return r.err
}

func (r *Reader) readEvent(e *Event) error {
	s, err := r.begin()
	if err != nil {
		return err
	}
	s.event(e)
	e.Line, e.Scale = r.lines.number, r.header.Scale
	if first := r.header.Excerpt; first != nil && e.Number == *first && e.Kind != KindRollback && e.Kind != KindConfirmed {
		if e.Restated = true; !kinds[e.Kind].restates {
			s.failLine(text.Msg("{1} cannot stand on tick {2}, on which the excerpt only restates its units, switches and state", text.Quote(e.Kind.String()), *first))
		}
	}
	if err := r.finish(&s.scanner); err != nil {
		return err
	}
	if err := r.order.admit(e); err != nil {
		return r.describe(err)
	}
	return nil
}

// begin returns a decoder of the next line.
func (r *Reader) begin() (*decoder, error) {
	if !r.waiting {
		if err := r.lines.next(); err == io.EOF {
			return nil, err
		} else if err != nil {
			return nil, r.describe(err)
		}
	}
	r.waiting = false
	r.decoder = decoder{scanner{line: r.lines.text, passedOver: &r.passedOver, scale: r.header.Scale}, r.header.Excerpt != nil, &r.names}
	return &r.decoder, nil
}

// finish returns what was wrong with a line. One that is cut off is the end of the file, if it is the last.
func (r *Reader) finish(s *scanner) error {
	switch {
	case s.err == nil:
		return nil
	case s.err != errCutOff:
		return r.describeScan(s)
	}
	damaged, number := r.describe(errCutOff), r.lines.number
	if err := r.lines.next(); err == nil {
		return damaged
	} else if err != io.EOF {
		return r.describe(err)
	}
	r.cutLine = number
	return io.EOF
}

func (r *Reader) describe(err error) error {
	return text.AtLine(r.name, max(r.lines.number, 1), err)
}

func (r *Reader) describeScan(s *scanner) error {
	return text.AtColumn(r.name, r.lines.number, 1+utf8.RuneCount(s.line[:s.at]), s.err)
}

// ErrGoesBack is within the error about a line that goes back in time where it may not. The event then has the
// number that it goes back to.
var ErrGoesBack error = text.Msg("the line goes back in time")

type goesBack struct{ *text.Message }

func (goesBack) Is(target error) bool { return target == ErrGoesBack }

// order holds the lines of a match to the order of time.
type order struct {
	begun        bool
	latest       int64 // no line may have an earlier tick
	highest      int64 // of all lines, also of those that were withdrawn
	lines        int   // of the latest tick
	hasConfirmed bool
	confirmed    int64
}

func (o *order) admit(e *Event) error {
	switch {
	case e.Kind == KindConfirmed:
		if !o.hasConfirmed || e.Number > o.confirmed {
			o.hasConfirmed, o.confirmed = true, e.Number
		}
	case e.Kind == KindRollback:
		if o.hasConfirmed && e.Number <= o.confirmed {
			return goesBack{text.Msg("the rollback to tick {1} reaches tick {2}, which was confirmed", e.Number, o.confirmed)}
		}
		if o.begun && e.Number < o.highest-limits.Rollback {
			return goesBack{text.Msg("the rollback to tick {1} reaches back more than {2} ticks from tick {3}", e.Number, limits.Rollback, o.highest)}
		}
		if e.Number <= o.latest {
			o.latest, o.lines = e.Number, 0
		}
	case !o.begun:
		o.begun, o.latest, o.highest, o.lines = true, e.Number, e.Number, 1
	case e.Number < o.latest:
		return goesBack{text.Msg(`tick {1} follows tick {2}: a game that goes back writes a "rollback" line first`, e.Number, o.latest)}
	case e.Number > o.latest:
		o.latest, o.highest, o.lines = e.Number, max(o.highest, e.Number), 1
	case o.lines == limits.TickLines:
		return text.Msg("tick {1} is over the limit of {2} lines: does the game count its ticks on?", e.Number, limits.TickLines)
	default:
		o.lines++
	}
	return nil
}

// Warning returns, once the reader has returned io.EOF, a message if the last line was cut off, or else "".
func (r *Reader) Warning() string {
	if cut := r.cutOff(); cut != nil {
		return cut.Error()
	}
	return ""
}

func (r *Reader) cutOff() error {
	if r.cutLine == 0 && !r.lines.source.cut {
		return nil
	}
	return text.AtLine(r.name, cmp.Or(r.cutLine, r.lines.number+1), text.Msg("the last line is cut off, and is left out"))
}

// Warnings returns all that was odd about the lines so far: gaps, fields that were passed over, and a last line
// that is cut off.
func (r *Reader) Warnings() (warnings []error) {
	if w := &r.walk; w.missing > 0 {
		warnings = append(warnings, text.Msg("{1} has gaps in its tick numbers: {2} missing, from number {3} on", r.name, w.missing, w.firstMissing))
	}
	var names []text.Arg
	for _, name := range r.passedOver {
		if meant := r.meantField(name); meant != "" {
			names = append(names, text.Msg("{1} (did you mean {2}?)", text.QuoteUpTo(name, 100), text.Quote(meant)))
		} else {
			names = append(names, text.QuoteUpTo(name, 100))
		}
	}
	if names != nil {
		warnings = append(warnings, text.Msg("{1}: passed over fields that are unknown, or on the wrong kind of line: {2}", r.name, text.Join(text.ListComma, names)))
	}
	if cut := r.cutOff(); cut != nil {
		warnings = append(warnings, cut)
	}
	return warnings
}

// PassedOver returns the first few dozen names of fields that the lines so far had and the reader
// had no use for, such as "note" or "cone.size".
func (r *Reader) PassedOver() []string { return slices.Clone(r.passedOver) }

// fieldSynonyms are the names that the games and their libraries have for our fields.
var fieldSynonyms = map[string]string{
	"logicpos": "pos", "mpos": "pos", "velocity": "dir", "logicdir": "dir", "frame": "tick", "frameid": "tick", "movespeed": "speed",
	"checksum": "hash", "crc": "checksum", "reason": "why", "skill": "why", "camp": "team", "index": "collider", "centre": "center",
}

// meantField returns the field that a name was probably meant for, or "".
func (r *Reader) meantField(name string) string {
	known := eventKeys
	if r.version == walkVersion {
		known = walkKeys
	}
	if whole, part, nested := strings.Cut(name, "."); nested {
		name, known = part, map[string]*keyList{"contacts": contactKeys, "cone": coneKeys, "box": boxKeys, "cylinder": cylinderKeys}[whole]
	}
	if known == nil || slices.Contains(known.names, name) { // it is on the wrong kind of line
		return ""
	}
	return text.Nearest(name, known.names, fieldSynonyms)
}

// passedOver holds the names of the fields that a reader had no use for, in the order of their first lines.
type passedOver []string

// add keeps a name, up to a few dozen of them. A nil list keeps none.
func (p *passedOver) add(prefix string, name []byte) {
	const mostNames, mostBytes = 40, 80
	if p == nil || len(*p) == mostNames {
		return
	}
	if len(name) > mostBytes {
		name = bytes.ToValidUTF8(name[:mostBytes], nil) // the cut may fall inside a character
	}
	for _, known := range *p {
		if rest, ok := strings.CutPrefix(known, prefix); ok && rest == string(name) {
			return
		}
	}
	*p = append(*p, prefix+string(name))
}

func (p passedOver) has(name string) bool {
	return slices.ContainsFunc(p, func(known string) bool { return strings.EqualFold(known, name) })
}
