// Package textfile reads text as editors save it, and writes it back the same way.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Encoding is the way a text is stored. The zero value is UTF-8 without a byte-order mark.
type Encoding struct {
	wide, bigEndian, marked bool
}

const byteOrderMark = "\ufeff"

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

// Decode reads UTF-8 or UTF-16, with or without a byte-order mark. Line ends stay as they are, so
// that enc.Encode(decoded) gives data again. Any other encoding is an [*Error]: a guess between GBK,
// Shift JIS and Windows-1252 would garble names silently.
func Decode(data []byte) (decoded string, enc Encoding, err error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "", enc, ErrorAfter("", text.Phrase("the file is in UTF-32: save it as UTF-8"))
	case starts("\xff\xfe"), len(data) >= 2 && data[0] != 0 && data[1] == 0:
		enc.wide = true
	case starts("\xfe\xff"), len(data) >= 2 && data[0] == 0 && data[1] != 0:
		enc.wide, enc.bigEndian = true, true
	}
	decode := decodeUTF8
	if enc.wide {
		decode = enc.decodeUTF16
	}
	decoded, fault := decode(data)
	decoded, enc.marked = strings.CutPrefix(decoded, byteOrderMark)
	if zero := strings.IndexByte(decoded, 0); zero >= 0 {
		decoded, fault = decoded[:zero], text.Phrase("a zero byte: the file is damaged, or is not UTF-8 or UTF-16 text")
	}
	if fault != nil {
		return "", enc, ErrorAfter(decoded, fault)
	}
	return decoded, enc, nil
}

// Encode returns the bytes of text, which must be valid UTF-8.
func (e Encoding) Encode(text string) []byte {
	if e.marked {
		text = byteOrderMark + text
	}
	if !e.wide {
		return []byte(text)
	}
	data := make([]byte, 0, 2*len(text))
	var units [2]uint16
	for _, r := range text {
		for _, unit := range utf16.AppendRune(units[:0], r) {
			if e.bigEndian {
				data = binary.BigEndian.AppendUint16(data, unit)
			} else {
				data = binary.LittleEndian.AppendUint16(data, unit)
			}
		}
	}
	return data
}

// decodeUTF8 returns the text as far as the first fault, and that fault.
func decodeUTF8(data []byte) (decoded string, fault text.Arg) {
	if utf8.Valid(data) {
		return string(data), nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return string(data[:at]), text.Msg("byte {1} is not UTF-8: the file may be in another encoding, such as GBK or Windows-1252 (ANSI); save it as UTF-8", fmt.Sprintf("0x%02X", data[at]))
		}
		at += size
	}
}

// decodeUTF16 returns the text as far as the first fault, and that fault.
func (e Encoding) decodeUTF16(data []byte) (decoded string, fault text.Arg) {
	var order binary.ByteOrder = binary.LittleEndian
	if e.bigEndian {
		order = binary.BigEndian
	}
	var out strings.Builder
	out.Grow(len(data) / 2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			data = data[2:]
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				break
			}
		}
		out.WriteRune(r)
	}
	if len(data) > 0 {
		fault = text.Phrase("half of a UTF-16 character: the file is cut off or damaged")
	}
	return out.String(), fault
}
