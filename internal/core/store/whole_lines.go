package store

import (
	"bytes"
	"encoding/json"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contactlens/contactlens/internal/base/limits"
)

// wholeLines turns the bytes of a log, which come in pieces of any size, into whole lines of UTF-8 that
// each end in LF.
type wholeLines struct {
	decoder   transform.Transformer
	undecoded []byte // the start of a character, or of a byte-order mark
	afterCR   bool   // the last character was a CR, so an LF belongs to it
	buffer    []byte // decoded: lines that were taken, whole lines, and the start of one
	taken     int    // where the lines that were taken end
	whole     int    // where the whole lines end
}

// padding may follow a line's object. A crash can leave zeros.
const padding = " \t\x00"

func newWholeLines() *wholeLines { return &wholeLines{decoder: unicode.BOMOverride(transform.Nop)} }

// add takes more bytes. The lines that were taken before are no longer valid.
func (w *wholeLines) add(data []byte) {
	w.buffer = w.buffer[:copy(w.buffer, w.buffer[w.taken:])]
	w.taken, w.whole = 0, w.whole-w.taken
	start := len(w.buffer)
	w.decode(data)
	w.buffer = w.buffer[:start+w.unifyLineEnds(w.buffer[start:])]
	if end := bytes.LastIndexByte(w.buffer[start:], '\n'); end >= 0 {
		w.whole = start + end + 1
	}
	if len(w.buffer)-w.whole > limits.LineBytes {
		w.whole = len(w.buffer) // for the reader to refuse
	}
}

func (w *wholeLines) decode(data []byte) {
	if len(w.undecoded) > 0 {
		data = append(w.undecoded, data...)
	}
	start := len(w.buffer)
	w.buffer = append(w.buffer, make([]byte, 3*len(data))...) // a damaged byte becomes three
	written, read, _ := w.decoder.Transform(w.buffer[start:], data, false)
	w.buffer, w.undecoded = w.buffer[:start+written], bytes.Clone(data[read:])
}

// unifyLineEnds rewrites CRLF and CR as LF, and returns the new length.
func (w *wholeLines) unifyLineEnds(data []byte) (length int) {
	if !w.afterCR && bytes.IndexByte(data, '\r') < 0 {
		return len(data)
	}
	for _, c := range data {
		switch {
		case c == '\r':
			data[length] = '\n'
			length++
		case c != '\n' || !w.afterCR:
			data[length] = c
			length++
		}
		w.afterCR = c == '\r'
	}
	return length
}

// take returns the whole lines that have not been taken yet.
func (w *wholeLines) take() []byte {
	lines := w.buffer[w.taken:w.whole]
	w.taken = w.whole
	return lines
}

// half returns what has come of the next line.
func (w *wholeLines) half() []byte { return w.buffer[w.whole:] }

func onlyPadding(lines []byte) bool { return len(bytes.TrimLeft(lines, padding+"\n")) == 0 }

func isObject(line []byte) bool {
	line = bytes.Trim(line, padding)
	return bytes.HasPrefix(line, []byte("{")) && bytes.HasSuffix(line, []byte("}")) && json.Valid(line)
}

var headerStart = regexp.MustCompile(`(?i)\{\s*"contactlens"\s*:`)

// findHeader returns where the first header in whole lines begins, or −1. It may begin within a line, after
// what a game that crashed had written of it.
func findHeader(lines []byte) int {
	if !mentionsFormat(lines) {
		return -1
	}
	offset := 0
	for line := range bytes.Lines(lines) {
		if mentionsFormat(line) {
			if isHeader(line) {
				return offset
			}
			if found := headerStart.FindAllIndex(line, -1); found != nil && isHeader(line[found[len(found)-1][0]:]) {
				return offset + found[len(found)-1][0]
			}
		}
		offset += len(line)
	}
	return -1
}

// mentionsFormat is a quick test that nearly all lines but a header fail.
func mentionsFormat(lines []byte) bool {
	return bytes.Contains(lines, []byte(`lens"`)) || bytes.Contains(lines, []byte(`Lens"`)) || bytes.Contains(lines, []byte(`LENS"`))
}

func isHeader(line []byte) bool {
	var header struct{ Contactlens *int }
	return json.Unmarshal(bytes.TrimRight(line, padding+"\n"), &header) == nil && header.Contactlens != nil
}
