package replay

import (
	"encoding/json"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Reader streams a replay, a game log or the log of a match, in memory that does not grow with its length. A byte-order
// mark, UTF-16, any line ends, blank lines and unknown fields are all accepted. An error begins with
// the file's name and the number of the line.
type Reader struct {
	name       string
	decoder    decoder // of the present line
	lines      lines
	level      *levels.Level
	waiting    bool  // the present line is a tick that is still to be returned
	count      int   // of the ticks returned
	last       int64 // the number of the last of them
	isMatch    bool
	order      order // of a match's ticks
	passedOver passedOver
	warning    string
	err        error // what ended the reading
}

// NewReader reads the header, if there is one. The name is for messages.
func NewReader(name string, r io.Reader) (*Reader, error) {
	rd := &Reader{name: name, lines: newLines(r)}
	if err := rd.lines.next(); err == io.EOF {
		return nil, text.Named(name, text.Msg("the file is empty"))
	} else if err != nil {
		return nil, rd.describe(err)
	}
	if err := rd.readHeader(); err != nil {
		return nil, err
	}
	return rd, nil
}

// Level returns the level in the header, or nil if there is none.
func (r *Reader) Level() *levels.Level { return r.level }

// Warning returns, once Next has returned io.EOF, a message if the last line was cut off.
func (r *Reader) Warning() string { return r.warning }

// IsMatch reports whether the file is the log of a match, which only NextEvent can read.
func (r *Reader) IsMatch() bool { return r.isMatch }

// PassedOver returns the first few dozen names of fields that the lines so far had and the reader
// had no use for, such as "position" or "cone.size".
func (r *Reader) PassedOver() []string { return slices.Clone(r.passedOver) }

var errIsMatch = text.Msg("this is the log of a match, not the walk of one body")

// Next reads one tick into t, or returns io.EOF. Numbers must rise, and may leave gaps. The collider
// of a contact is as recorded, and need not exist in any level.
func (r *Reader) Next(t *Tick) error {
	switch {
	case r.err != nil:
	case r.isMatch:
		return text.Named(r.name, errIsMatch)
	default:
		r.err = r.nextTick(t, true)
	}
	return r.err
}

// NextEvent reads one line of a match into e, or returns io.EOF. It checks the order of the ticks and
// the reach of rollbacks, and leaves it to the caller to withdraw lines. Whether a unit is there is
// known only to a [Match].
//
// The ticks of a replay or a game log come as moves of a unit with no name. They may lack their input
// if they have a result; [Compare] then leaves the input aside.
func (r *Reader) NextEvent(e *Event) error {
	switch {
	case r.err != nil:
		return r.err
	case r.isMatch:
		r.err = r.nextEvent(e)
	default:
		e.reset()
		r.err = r.nextTick(&e.Tick, false)
		e.Touched = append(e.Touched, make([]string, len(e.Contacts))...)
	}
	e.Line = r.lines.number
	return r.err
}

func (r *Reader) nextTick(t *Tick, needsInput bool) error {
	s, err := r.begin()
	if err != nil {
		return err
	}
	s.tick(t, r.last+1)
	if t.Has&noInput != 0 && (needsInput || t.Has == noInput) {
		s.failLine(r.noInput())
	}
	if err := r.finish(&s.scanner); err != nil {
		return err
	}
	switch {
	case r.count > 0 && t.Number <= r.last:
		return r.describe(text.Msg("tick {1} follows tick {2}, and numbers must rise: log one body to a file, and each tick once, when it is final", t.Number, r.last))
	case r.count == limits.Ticks:
		return r.describe(errTooManyTicks)
	}
	r.count, r.last = r.count+1, t.Number
	return nil
}

// noInput tells a match that lacks its header from a tick that lacks its input.
func (r *Reader) noInput() error {
	if r.passedOver.has("spawn") || r.passedOver.has("state") && r.count == 0 {
		return text.Msg(text.Labelled, text.Phrase(`the line has no "input"`), text.Msg(`the log of a match begins with the header {"contactlens":2}`))
	}
	return text.Msg(`the line has no "input"`)
}

func (r *Reader) nextEvent(e *Event) error {
	s, err := r.begin()
	if err != nil {
		return err
	}
	s.event(e)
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
	r.decoder = decoder{scanner{line: r.lines.text, passedOver: &r.passedOver}}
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
	r.warning = text.AtLine(r.name, number, text.Msg("the last line is cut off, and is left out")).Error()
	return io.EOF
}

var headerKeys = []string{"contactlens", "level", "input", "tick"}

// readHeader reads the first line as a header, or leaves it waiting if it is a tick.
func (r *Reader) readHeader() error {
	var (
		s                = scanner{line: r.lines.text, passedOver: &r.passedOver}
		isHeader, isTick bool
		level            json.RawMessage
	)
	for key := range s.members(headerKeys) {
		switch headerKeys[key] {
		case "contactlens":
			isHeader = true
			found := s.integer(64)
			if found != walkVersion && found != matchVersion {
				s.fail(text.Msg("the replay has format version {1}, and this program reads versions up to {2}", found, matchVersion))
			}
			r.isMatch = found == matchVersion
		case "level":
			level = s.skip()
		case "input", "tick":
			isTick = true
			s.skip()
		}
	}
	s.end()
	switch {
	case s.err != nil && s.at == 0: // not an object at all
		return r.describeScan(&s)
	case !isHeader && (isTick || level == nil):
		r.waiting, r.passedOver = true, nil
		return nil
	case s.err == errCutOff:
		return r.describe(text.Msg("the header is cut off"))
	case s.err != nil:
		return r.describeScan(&s)
	case r.isMatch && level == nil:
		return nil
	case !isHeader || level == nil:
		return r.describe(text.Msg("a header needs both of its fields: {1}", `{"contactlens":1,"level":{…}}`))
	}
	r.level = new(levels.Level)
	if err := json.Unmarshal(level, r.level); err != nil {
		return r.describe(text.Msg("in the header's level: {1}", err))
	}
	return nil
}

func (r *Reader) describe(err error) error {
	return text.AtLine(r.name, max(r.lines.number, 1), err)
}

func (r *Reader) describeScan(s *scanner) error {
	return text.AtColumn(r.name, r.lines.number, 1+utf8.RuneCount(s.line[:s.at]), s.err)
}
