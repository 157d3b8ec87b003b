package replay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// The formats' numbers in a header.
const (
	walkVersion  = 1
	matchVersion = 2
)

// Writer writes a replay, one tick to a line, or the log of a match. Call Flush at the end.
type Writer struct {
	out     *bufio.Writer
	isMatch bool
}

// NewWriter starts a replay with level as its header. With a nil level it writes a game log.
func NewWriter(w io.Writer, level *levels.Level) (*Writer, error) {
	return newWriter(w, walkVersion, level)
}

// NewMatchWriter starts the log of a match, whose lines are written with WriteEvent. With a nil
// level, the header holds none.
func NewMatchWriter(w io.Writer, level *levels.Level) (*Writer, error) {
	return newWriter(w, matchVersion, level)
}

func newWriter(w io.Writer, version int, level *levels.Level) (*Writer, error) {
	writer := &Writer{out: bufio.NewWriterSize(w, 1<<16), isMatch: version == matchVersion}
	if level == nil && !writer.isMatch {
		return writer, nil
	}
	header := fmt.Appendf(nil, `{"contactlens":%d`, version)
	if level != nil {
		encoded, err := json.Marshal(level)
		if err != nil {
			return nil, err
		}
		header = append(appendKey(header, "level"), encoded...)
	}
	header = append(header, "}\n"...)
	if len(header) > limits.LineBytes {
		return nil, text.Msg("the level does not fit a replay's header: {1}", errLongLine)
	}
	if _, err := writer.out.Write(header); err != nil {
		return nil, err
	}
	return writer, nil
}

// Write adds t's number, change and input, and the results that it has.
func (w *Writer) Write(t *Tick) error {
	if w.isMatch {
		return errIsMatch
	}
	_, err := w.out.Write(t.appendLine(w.out.AvailableBuffer()))
	return err
}

// WriteEvent adds a line to the log of a match. It refuses one that lacks its unit or its place of
// spawning, or whose state is not JSON.
func (w *Writer) WriteEvent(e *Event) error {
	if !w.isMatch {
		return text.Msg(`the log of a match begins with the header {"contactlens":2}`)
	}
	if err := e.checkForm(); err != nil {
		return err
	}
	_, err := w.out.Write(e.appendLine(w.out.AvailableBuffer()))
	return err
}

// Flush passes on all that has been written.
func (w *Writer) Flush() error { return w.out.Flush() }
