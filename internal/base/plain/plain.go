// Package plain keeps users' text from acting as anything but text.
package plain

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s as one harmless line: control characters, line breaks and the marks that reorder
// text are spelt out as escapes, and broken UTF-8 is replaced.
func Line(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, active) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if active(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Lines is [Line] for each line of s.
func Lines(s string) string {
	lines := strings.Split(s, "\n")
	for i := range lines {
		lines[i] = Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

// JSON returns a line of JSON with the same meaning and nothing that [Line] would spell out. Of
// those characters encoding/json leaves DEL, the C1 controls and the marks that reorder text.
func JSON(line string) string {
	var out strings.Builder
	for _, r := range line {
		if r > '~' && active(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func active(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
