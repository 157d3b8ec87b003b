package replay

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

var errLongLine = text.Msg("the line is over the limit of {1} MB", limits.LineBytes>>20)

// lines streams the lines of a text that are not blank.
type lines struct {
	source *source
	in     *bufio.Scanner
	number int    // of the last line, from 1
	text   []byte // the last line, valid until the next
}

// newLines takes UTF-8, or UTF-16 with a byte-order mark, which is what > writes in Windows PowerShell.
func newLines(r io.Reader) lines {
	source := &source{file: counter{Reader: r}}
	in := bufio.NewScanner(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	in.Buffer(make([]byte, 1<<16), limits.LineBytes)
	in.Split(splitLines())
	return lines{source: source, in: in}
}

// next moves to the next line, or returns io.EOF.
func (l *lines) next() error {
	for l.in.Scan() {
		if l.number++; l.source.overLimit() {
			return errGzipBomb
		}
		// A crash can leave zeros where the file had grown but was not yet written.
		if l.text = l.in.Bytes(); !bytes.HasSuffix(l.text, []byte("}")) {
			l.text = bytes.TrimRight(l.text, " \t\r\x00")
		}
		if len(l.text) > 0 {
			return nil
		}
	}
	switch err := l.in.Err(); {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		l.number++
		return errLongLine
	default:
		return err
	}
}

// splitLines returns a function that ends a line at LF, CRLF or CR. It searches each byte once, however
// many reads a long line takes, and does not wait for what follows a CR, since the file may be growing.
func splitLines() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		searched = max(searched, start)
		end := searched + lineLength(data[searched:])
		switch {
		case end < len(data):
			searched, afterCR = 0, data[end] == '\r'
			return end + 1, data[start:end], nil
		case atEOF && end > start: // the decoder gives U+FFFD for a last character that is cut off
			searched = 0
			return end, bytes.TrimSuffix(data[start:], []byte("\uFFFD")), nil
		}
		searched = end
		return 0, nil, nil
	}
}

// lineLength returns the place of the first LF or CR, or len(data). It searches a stretch at a time, or a text with
// only one of the two would be searched to its end for the other, for each line.
func lineLength(data []byte) int {
	const stretch = 256
	for start := 0; start < len(data); start += stretch {
		part := data[start:min(start+stretch, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		}
		if end >= 0 {
			return start + end
		}
	}
	return len(data)
}

// IsGzip reports whether a file that begins with these bytes is gzipped.
func IsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1f, 0x8b}) }

// source is the bytes of a file, unpacked if it is gzipped.
type source struct {
	file     counter
	in       io.Reader // nil before the first read
	gzipped  bool
	unpacked int64
	cut      bool // the gzip stops short of its end
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.in == nil {
		err = s.open()
	}
	if err == nil {
		n, err = s.in.Read(p)
	}
	if !s.gzipped {
		return n, err
	}
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch s.unpacked += int64(n); {
	case s.overLimit():
		return 0, errGzipBomb
	case err == io.ErrUnexpectedEOF:
		s.cut = true
		return n, io.EOF
	case corrupt || err == gzip.ErrChecksum || err == gzip.ErrHeader:
		return n, errDamagedGzip
	}
	return n, err
}

var (
	errDamagedGzip = text.Msg("the gzip is damaged")
	errGzipBomb    = text.Msg("the gzip unpacks to over {1} times its size, which is the limit", limits.GzipRatio)
)

func (s *source) overLimit() bool { return s.unpacked > limits.GzipBytes+limits.GzipRatio*s.file.bytes }

func (s *source) open() (err error) {
	file := bufio.NewReader(&s.file)
	head, err := file.Peek(2)
	if s.in, s.gzipped = file, IsGzip(head); s.gzipped {
		s.in, err = gzip.NewReader(file)
	} else if err == io.EOF {
		return nil
	}
	return err
}
