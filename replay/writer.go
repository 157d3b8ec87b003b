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

// version is the format's number in a header.
const version = 1

// Writer writes a replay, one tick to a line. Call Flush at the end.
type Writer struct {
	out *bufio.Writer
}

// NewWriter starts a replay with level as its header. With a nil level it writes a game log.
func NewWriter(w io.Writer, level *levels.Level) (*Writer, error) {
	out := bufio.NewWriterSize(w, 1<<16)
	if level != nil {
		encoded, err := json.Marshal(level)
		if err != nil {
			return nil, err
		}
		header := fmt.Appendf(nil, `{"contactlens":%d,"level":%s}`+"\n", version, encoded)
		if len(header) > limits.LineBytes {
			return nil, text.ReplayHeaderTooLong.With(errLongLine)
		}
		if _, err := out.Write(header); err != nil {
			return nil, err
		}
	}
	return &Writer{out}, nil
}

// Write adds t's number, change and input, and the results that it has.
func (w *Writer) Write(t *Tick) error {
	_, err := w.out.Write(t.appendLine(w.out.AvailableBuffer()))
	return err
}

// Flush passes on all that has been written.
func (w *Writer) Flush() error { return w.out.Flush() }
