package unity

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Values are spelled as Unity spells them.

const axisNames = "xyzw"

// spellFloat gives the fewest digits that Unity reads back as the same float.
func spellFloat(value float32) string {
	if value == 0 {
		return "0" // never −0
	}
	return strconv.FormatFloat(float64(value), 'f', -1, 32)
}

// spellVector keeps the spelling of each component in old, a vector's text, whose value stays.
func spellVector(values []float32, old string) string {
	parts := make([]string, len(values))
	for axis, value := range values {
		name, number := axisNames[axis:axis+1], spellFloat(value)
		for key, written := range pairs(old) {
			if was, ok := parseFloat(written); ok && key == name && was == value {
				number = written
			}
		}
		parts[axis] = name + ": " + number
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func spellReference(id fileID) string { return fmt.Sprintf("{fileID: %d}", id) }

var (
	plainName = regexp.MustCompile(`^[\w(]([\w ().+/-]*[\w().+/-])?$`)
	asciiName = regexp.MustCompile(`^[ -~]*$`)
)

func spellName(name string) string {
	switch {
	case plainName.MatchString(name):
		return name
	case asciiName.MatchString(name):
		return "'" + strings.ReplaceAll(name, "'", "''") + "'"
	}
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(name)) {
		switch {
		case unit == '"' || unit == '\\':
			out.WriteString(`\` + string(rune(unit)))
		case unit < ' ' || unit > '~':
			fmt.Fprintf(&out, `\u%04X`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return `"` + out.String() + `"`
}
