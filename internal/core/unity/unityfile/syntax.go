// Package unityfile reads the text of a Unity scene or prefab: its documents, their fields and the
// references between them. It opens no other file, and expands no prefab.
package unityfile

import (
	"errors"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Unity's files only resemble YAML: a YAML parser refuses their headers, cuts the name "Button #1"
// short, and would spend gigabytes on embedded meshes. They are strictly one key to a line, so the
// fields that matter are found by indentation, in place, and the rest is skipped.

// Place is a line of a file.
type Place struct {
	file *string
	Line int32
}

// File returns the path of the file.
func (p Place) File() string { return *p.file }

// ErrorAt returns an error at p.
func (p Place) ErrorAt(what text.Arg) *text.Message {
	return text.AtLine(text.Escape(*p.file), int(p.Line), text.AsMessage(text.Sanitized(what)))
}

// Field is a key and all that belongs to it.
type Field struct {
	Place
	Key string
	// Text runs from after the colon to the end of the value's last line.
	Text string
}

// CutLine returns the first line without its line end, and what follows.
func CutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r"), rest
}

// CutIndent returns the width of a line's indentation, and what follows it.
func CutIndent(line string) (indent int, content string) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	return indent, line[indent:]
}

func isItem(content string) bool { return content == "-" || strings.HasPrefix(content, "- ") }

// Entries yields the keys of a mapping, or the items of a list, that begins on the line after f's
// key. An item has the key "-".
func (f Field) Entries() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		first, text := CutLine(f.Text)
		at, level := f.Place, -1
		at.Line++
		if f.Key == "-" && strings.TrimSpace(first) != "" { // a mapping that starts on the dash's line
			key, _, _ := strings.Cut(strings.TrimSpace(first), ":")
			_, value, _ := strings.Cut(f.Text, ":")
			size, lines := firstValueEnd(value)
			if !yield(Field{f.Place, key, value[:size]}) {
				return
			}
			text, at.Line = value[size:], f.Line+lines
		}
		var open Field // the entry whose end is not yet known
		for rest := text; rest != ""; at.Line++ {
			line, next := CutLine(rest)
			indent, content := CutIndent(line)
			if content != "" && content[0] != '#' && (level < 0 || indent <= level) {
				key, _, isKey := strings.Cut(content, ":")
				skip := len(key) + 1
				if isItem(content) {
					key, skip, isKey = "-", 1, level < 0 || open.Key == "-" // a key's list is not indented
				}
				if isKey {
					if level >= 0 && !yield(open.before(rest)) {
						return
					}
					level, open = indent, Field{at, key, rest[indent+skip:]}
				}
			}
			rest = next
		}
		if level >= 0 {
			yield(open)
		}
	}
}

// before cuts rest off the end of f's text.
func (f Field) before(rest string) Field {
	f.Text = f.Text[:len(f.Text)-len(rest)]
	return f
}

// firstValueEnd measures the value of a list item's first key, which in the lists that are read is
// a reference that may be wrapped.
func firstValueEnd(value string) (size int, lines int32) {
	if strings.HasPrefix(strings.TrimLeft(value, " "), "{") {
		size = max(strings.IndexByte(value, '}'), 0)
	}
	_, rest := CutLine(value[size:])
	size = len(value) - len(rest)
	return size, int32(strings.Count(value[:size], "\n"))
}

// Find returns the entry of a mapping that has one of the keys.
func (f Field) Find(keys ...string) (Field, bool) {
	for entry := range f.Entries() {
		if slices.Contains(keys, entry.Key) {
			return entry, true
		}
	}
	return Field{}, false
}

// FileID names an object inside one file. Zero is no object.
type FileID int64

// Reference points to an object: in another file if it has a GUID.
type Reference struct {
	Place
	ID   FileID
	GUID string
}

// Decoder reads values and keeps the first error.
type Decoder struct{ Err error }

// Fail records that a field does not hold what it should.
func (d *Decoder) Fail(f Field, want text.Arg) {
	if d.Err != nil {
		return
	}
	found := text.QuoteUpTo(strings.TrimSpace(f.Text), 60)
	if f.Key == "-" {
		d.Err = f.ErrorAt(text.Msg("this item should be {1}, not {2}: the file is cut off or damaged", want, found))
	} else {
		d.Err = f.ErrorAt(text.Msg("{1} should be {2}, not {3}: the file is cut off or damaged", text.Clip(f.Key, 60), want, found))
	}
}

// Pairs yields the keys and values of "{a: 1, b: 2}", and nothing for any other text.
func Pairs(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		text, opened := strings.CutPrefix(strings.TrimSpace(text), "{")
		text, _, closed := strings.Cut(text, "}")
		if !opened || !closed {
			return
		}
		for pair := range strings.SplitSeq(text, ",") {
			key, value, _ := strings.Cut(pair, ":")
			if !yield(strings.TrimSpace(key), strings.TrimSpace(value)) {
				return
			}
		}
	}
}

// AsReference reads "{fileID: 1, guid: 0a, type: 3}".
func (f Field) AsReference() (ref Reference, ok bool) {
	ref.Place = f.Place
	for key, value := range Pairs(f.Text) {
		switch key {
		case "fileID":
			id, err := strconv.ParseInt(value, 10, 64)
			ref.ID, ok = FileID(id), err == nil
		case "guid":
			ref.GUID = value
		}
	}
	return ref, ok
}

func (d *Decoder) reference(f Field) Reference {
	ref, ok := f.AsReference()
	if !ok {
		d.Fail(f, text.Msg("a reference such as {1}", "{fileID: 12}"))
	}
	return ref
}

// references reads a list of references. Each may have a key before it, as components do.
func (d *Decoder) references(f Field) (refs []Reference) {
	if first, _ := CutLine(f.Text); strings.TrimSpace(first) != "" && !strings.HasPrefix(strings.TrimSpace(first), "[]") {
		d.Fail(f, text.Phrase("a list with one item to a line"))
	}
	for item := range f.Entries() {
		item.Text = item.Text[max(strings.IndexByte(item.Text, '{'), 0):]
		if ref := d.reference(item); ref.ID != 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}

// ParseFloat lets NaN and infinities pass: they matter only where they place a collider.
func ParseFloat(text string) (float32, bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 32)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return float32(value), true
	}
	parts := hexFloat.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	bits, _ := strconv.ParseUint(parts[1], 16, 32)
	return math.Float32frombits(uint32(bits)), true
}

// hexFloat matches a float's bits, as in 0x40400000. What may follow in brackets is only for the reader.
var hexFloat = regexp.MustCompile(`^0[xX]([[:xdigit:]]{8})\s*(\([^()]*\))?$`)

func (d *Decoder) Number(f Field) float32 {
	value, ok := ParseFloat(f.Text)
	if !ok {
		d.Fail(f, text.Phrase("a number"))
	}
	return value
}

func (d *Decoder) Integer(f Field) int32 {
	value, err := strconv.ParseInt(strings.TrimSpace(f.Text), 10, 32)
	if err != nil {
		d.Fail(f, text.Phrase("a whole number"))
	}
	return int32(value)
}

// Vector reads "{x: 1, y: 2, z: 3}", with w if there is room for it, or one component if the key
// ends in ".x" or the like, as in an override.
func (d *Decoder) Vector(f Field, into []float32) {
	axes := AxisNames[:len(into)]
	if _, axis, ok := strings.Cut(f.Key, "."); ok {
		if i := strings.Index(axes, axis); i >= 0 && len(axis) == 1 {
			into[i] = d.Number(f)
		}
		return
	}
	seen := 0
	for key, text := range Pairs(f.Text) {
		i := strings.Index(axes, key)
		value, ok := ParseFloat(text)
		if i < 0 || len(key) != 1 || !ok || seen&(1<<i) != 0 {
			seen = 0
			break
		}
		into[i], seen = value, seen|1<<i
	}
	if seen != 1<<len(into)-1 {
		d.Fail(f, text.Msg("a number for each of {1}", text.JoinWords(text.ListComma, strings.Split(axes, ""))))
	}
}

var surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

// Text reads a name. Without quotes it is taken whole, "#" and all. The result is a copy, so that
// it does not keep the file in memory.
func (d *Decoder) Text(f Field) string {
	const longest = 1 << 16 // bounds what the YAML parser can be made to build
	written := strings.TrimSpace(f.Text)
	if len(written) > longest {
		d.Fail(f, text.Phrase("a name of at most 64 KB"))
		return ""
	}
	written = strings.ToValidUTF8(written, "\uFFFD")
	if written == "" || written[0] != '"' && written[0] != '\'' {
		lines := strings.Split(written, "\n")
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		return strings.Clone(strings.Join(lines, " "))
	}
	if written[0] == '"' { // YAML has no surrogate pairs, but other tools write them
		written = surrogatePair.ReplaceAllStringFunc(written, func(escape string) string {
			if escape == `\\` {
				return escape
			}
			high, _ := strconv.ParseUint(escape[2:6], 16, 16)
			low, _ := strconv.ParseUint(escape[8:], 16, 16)
			return string(utf16.DecodeRune(rune(high), rune(low)))
		})
	}
	var node yaml.Node
	if yaml.Unmarshal([]byte(written), &node) != nil || len(node.Content) != 1 || node.Content[0].Kind != yaml.ScalarNode {
		d.Fail(f, text.Phrase("a name in matching quotes"))
		return ""
	}
	return node.Content[0].Value
}

// Values are spelled as Unity spells them.

// AxisNames names a vector's components in order.
const AxisNames = "xyzw"

// LocalReferences yields each "{fileID: N}" in a field that points to an object of the same file.
func (f Field) LocalReferences() iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		at, uncounted := f.Place, f.Text
		for rest := f.Text; ; {
			var found bool
			if _, rest, found = strings.Cut(rest, "{"); !found {
				return
			}
			number, isReference := strings.CutPrefix(rest, "fileID:")
			if !isReference || strings.HasPrefix(number, " 0}") {
				continue
			}
			end := strings.IndexAny(number, ",{}\n")
			if end < 0 || number[end] != '}' { // it has a GUID
				continue
			}
			if id, _ := strconv.ParseInt(strings.TrimSpace(number[:end]), 10, 64); id != 0 {
				at.Line, uncounted = at.Line+int32(strings.Count(uncounted[:len(uncounted)-len(rest)], "\n")), rest
				if !yield(Reference{Place: at, ID: FileID(id)}) {
					return
				}
			}
		}
	}
}
