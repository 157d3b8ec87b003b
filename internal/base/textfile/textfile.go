// Package textfile turns the bytes of a file into text, and names the place of a fault in it.
package textfile

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Read returns the bytes of the file at path. It stops after limit+1 of them, so that the caller can
// refuse a file that is too long, or endless, at little cost.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFile(file, limit)
}

// ReadFile is [Read] for a file that is open.
func ReadFile(file fs.File, limit int64) ([]byte, error) {
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)) + 2*bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(file, limit+1))
	return data.Bytes(), err
}

// Error is a fault at a place in a text. It reads "line:column: what", ready for [Locate].
type Error struct {
	Line, Column int // from 1; the column counts characters
	What         text.Arg
}

// In returns e in a language.
func (e *Error) In(l text.Lang) string {
	return text.Msg(text.LineAndColumn, e.Line, e.Column, e.What).In(l)
}

func (e *Error) Error() string { return e.In(text.English) }

// Unwrap returns What, if that is an error.
func (e *Error) Unwrap() error {
	err, _ := e.What.(error)
	return err
}

// Locate puts the name of a file before an [*Error].
func Locate(name string, err error) error {
	return text.Msg(text.PlaceInFile, name, err)
}

// ErrorAfter returns the Error for the place that follows the text before.
func ErrorAfter(before string, what text.Arg) *Error {
	breaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return &Error{Line: breaks + 1, Column: utf8.RuneCountInString(line) + 1, What: what}
}

// Decode reads UTF-8, or UTF-16 with a byte-order mark. Line ends stay as they are. Any other encoding is an
// [*Error]: a guess between GBK, Shift JIS and Windows-1252 would garble names silently.
func Decode(data []byte) (string, error) {
	// The validator comes second, since BOMOverride would skip it after the byte-order mark of UTF-8.
	out, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	decoded := string(out)
	if before, _, found := strings.Cut(decoded, "\x00"); found {
		return "", ErrorAfter(before, text.Phrase("a zero byte: the file is damaged, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8"))
	}
	if err != nil {
		return "", ErrorAfter(decoded, text.Phrase("this is not UTF-8: the file may be in another encoding, such as GBK or Windows-1252 (ANSI); save it as UTF-8"))
	}
	if before, _, found := strings.Cut(decoded, "\uFFFD"); found && !utf8.Valid(data) { // the decoder's mark for damage
		return "", ErrorAfter(before, text.Phrase("half of a UTF-16 character: the file is cut off or damaged"))
	}
	return decoded, nil
}
