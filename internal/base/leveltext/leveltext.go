// Package leveltext spells the values of a level file. Writing a whole level and patching one value
// of a user's file share it, so that both spell alike.
package leveltext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/physics"
)

// SizeBits is the precision of a box's full size. One bit less than a length's makes the count of
// the size the raw value of its half.
const SizeBits = 9

// Field is a key with its value: a text, a number, or the two or three numbers of a point.
type Field struct {
	Key    string
	Text   string
	IsText bool
	// Numbers holds one number, or x and z, or x, y and z, each as its shortest decimal.
	Numbers []string
}

// Text returns a field that holds text.
func Text(key, text string) Field { return Field{Key: key, Text: text, IsText: true} }

// Number returns a field that holds a number.
func Number(key string, n fixmath.Num) Field { return Field{Key: key, Numbers: []string{n.String()}} }

// Point returns a field that holds a point, with a height only if it has one.
func Point(key string, v fixmath.Vec) Field {
	if v.Y == 0 {
		return Field{Key: key, Numbers: []string{v.X.String(), v.Z.String()}}
	}
	return Field{Key: key, Numbers: []string{v.X.String(), v.Y.String(), v.Z.String()}}
}

// Player returns the fields under the key "player".
func Player(b physics.Body) []Field {
	return []Field{Point("position", b.Position), Number("radius", b.Radius), Number("speed", b.Speed)}
}

// Collider returns the fields of a collider in their usual order, without those at their defaults.
func Collider(c *physics.Collider, name, path string, yaw fixmath.Num) []Field {
	fields := make([]Field, 0, 7)
	if name != "" {
		fields = append(fields, Text("name", name))
	}
	fields = append(fields, Text("type", c.Shape.String()), Point("center", c.Center))
	if c.Shape == physics.Cylinder {
		fields = append(fields, Number("radius", c.Radius))
	} else {
		size := []string{decimal.Format(int64(c.HalfX), SizeBits), decimal.Format(int64(c.HalfZ), SizeBits)}
		fields = append(fields, Field{Key: "size", Numbers: size})
		if right, forward := physics.YawAxes(yaw); right != c.Right || forward != c.Forward {
			fields = append(fields, Point("right", c.Right), Point("forward", c.Forward))
		} else if yaw != 0 {
			fields = append(fields, Number("yaw", yaw))
		}
	}
	if path != "" {
		fields = append(fields, Text("path", path))
	}
	return fields
}

// Value returns the field's value as YAML, on one line and safe inside braces.
func (f Field) Value() string {
	n := f.Numbers
	switch {
	case f.IsText && isPlain(f.Text):
		return f.Text
	case f.IsText:
		return Quote(f.Text)
	case len(n) == 1:
		return n[0]
	case len(n) == 2:
		return "[" + n[0] + ", " + n[1] + "]"
	}
	return "{x: " + n[0] + ", y: " + n[1] + ", z: " + n[2] + "}"
}

// String returns "key: value".
func (f Field) String() string { return f.Key + ": " + f.Value() }

// JSONValue returns the field's value as JSON.
func (f Field) JSONValue() string {
	switch n := f.Numbers; {
	case f.IsText:
		return Quote(f.Text)
	case len(n) == 3:
		return `{"x": ` + n[0] + `, "y": ` + n[1] + `, "z": ` + n[2] + "}"
	}
	return f.Value()
}

// JSON returns the field as a member of a JSON object, without spaces.
func (f Field) JSON() string {
	value := f.JSONValue()
	if !f.IsText {
		value = strings.ReplaceAll(value, " ", "")
	}
	return `"` + f.Key + `":` + value
}

// Join spells each field and puts separator between them.
func Join(fields []Field, spell func(Field) string, separator string) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = spell(f)
	}
	return strings.Join(parts, separator)
}

// Flow returns the fields as a YAML mapping in braces.
func Flow(fields []Field) string { return "{" + Join(fields, Field.String, ", ") + "}" }

// Quote returns text in double quotes, in a spelling that YAML and JSON read alike.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r): // beyond 0xffff their escapes differ, and neither needs one
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// reserved matches the words that some YAML reader takes for something other than text.
var reserved = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)

// isPlain reports whether every YAML reader takes text, without quotes, for that text.
func isPlain(text string) bool {
	for i, r := range text {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune(" _-./()'+", r)) {
			return false
		}
	}
	return text != "" && !strings.HasSuffix(text, " ") && (len(text) > len("false") || !reserved.MatchString(text))
}
