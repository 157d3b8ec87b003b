package replay

import (
	"encoding/json"
	"io"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Reader streams a replay or a game log, in memory that does not grow with its length. A byte-order
// mark, UTF-16, any line ends, blank lines and unknown fields are all accepted. An error begins with
// the file's name and the number of the line.
type Reader struct {
	name    string
	lines   lines
	level   *levels.Level
	waiting bool  // the present line is a tick that is still to be returned
	count   int   // of the ticks returned
	last    int64 // the number of the last of them
	warning string
	err     error // what ended the reading
}

// NewReader reads the header, if there is one. The name is for messages.
func NewReader(name string, r io.Reader) (*Reader, error) {
	rd := &Reader{name: name, lines: newLines(r)}
	if err := rd.lines.next(); err == io.EOF {
		return nil, text.Named(name, text.EmptyFile.With())
	} else if err != nil {
		return nil, rd.describe(err)
	}
	if err := rd.readHeader(); err != nil {
		return nil, err
	}
	return rd, nil
}

// Level returns the level in the header, or nil for a game log.
func (r *Reader) Level() *levels.Level { return r.level }

// Warning returns, once Next has returned io.EOF, a message if the last line was cut off.
func (r *Reader) Warning() string { return r.warning }

// Next reads one tick into t, or returns io.EOF. Numbers must rise, and may leave gaps. The collider
// of a contact is as recorded, and need not exist in any level.
func (r *Reader) Next(t *Tick) error {
	if r.err == nil {
		r.err = r.next(t)
	}
	return r.err
}

func (r *Reader) next(t *Tick) error {
	if !r.waiting {
		if err := r.lines.next(); err == io.EOF {
			return err
		} else if err != nil {
			return r.describe(err)
		}
	}
	r.waiting = false
	s := scanner{line: r.lines.text}
	s.tick(t, r.last+1)
	switch {
	case s.err == errCutOff:
		damaged, number := r.describe(errCutOff), r.lines.number
		if err := r.lines.next(); err == nil {
			return damaged
		} else if err != io.EOF {
			return r.describe(err)
		}
		r.warning = text.AtLine(r.name, number, text.ReplayLastLineCut.With()).Error()
		return io.EOF
	case s.err != nil:
		return r.describeScan(&s)
	case r.count > 0 && t.Number <= r.last:
		return r.describe(text.ReplayTickOrder.With(text.Int(t.Number), text.Int(r.last)))
	case r.count == limits.Ticks:
		return r.describe(errTooManyTicks)
	}
	r.count, r.last = r.count+1, t.Number
	return nil
}

var headerKeys = []string{"contactlens", "level", "input"}

// readHeader reads the first line as a header, or leaves it waiting if it is a tick.
func (r *Reader) readHeader() error {
	var (
		s                = scanner{line: r.lines.text}
		isHeader, isTick bool
		level            json.RawMessage
	)
	for key := range s.members(headerKeys) {
		switch headerKeys[key] {
		case "contactlens":
			isHeader = true
			if found := s.integer(64); found != version {
				s.fail(text.ReplayVersion.With(text.Int(found), text.Int(version)))
			}
		case "level":
			level = s.skip()
		case "input":
			isTick = true
			s.skip()
		}
	}
	switch s.end(); {
	case s.err != nil && s.at == 0: // not an object at all
		return r.describeScan(&s)
	case !isHeader && (isTick || level == nil):
		r.waiting = true
		return nil
	case s.err == errCutOff:
		return r.describe(text.ReplayHeaderCut.With())
	case s.err != nil:
		return r.describeScan(&s)
	case !isHeader || level == nil:
		return r.describe(text.ReplayHeaderFields.With(text.Verbatim(`{"contactlens":1,"level":{…}}`)))
	}
	r.level = new(levels.Level)
	if err := json.Unmarshal(level, r.level); err != nil {
		return r.describe(text.ReplayHeaderLevel.With(text.Cause(err)))
	}
	return nil
}

func (r *Reader) describe(err error) error {
	return text.AtLine(r.name, max(r.lines.number, 1), err)
}

func (r *Reader) describeScan(s *scanner) error {
	return text.AtColumn(r.name, r.lines.number, 1+utf8.RuneCount(s.line[:s.at]), s.err)
}
