package unity

import (
	"errors"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
)

// fileID names an object inside one file. Zero is no object.
type fileID int64

// reference points to an object: in another file if it has a GUID.
type reference struct {
	place
	id   fileID
	guid string
}

// decoder reads values and keeps the first error.
type decoder struct{ err error }

func (d *decoder) fail(f field, want text.Arg) {
	if d.err != nil {
		return
	}
	found := text.QuoteUpTo(strings.TrimSpace(f.text), 60)
	if f.key == "-" {
		d.err = f.fault(text.Msg("this item should be {1}, not {2}: the file is cut off or damaged", want, found))
	} else {
		d.err = f.fault(text.Msg("{1} should be {2}, not {3}: the file is cut off or damaged", text.Clip(f.key, 60), want, found))
	}
}

// pairs yields the keys and values of "{a: 1, b: 2}", and nothing for any other text.
func pairs(text string) iter.Seq2[string, string] {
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

// asReference reads "{fileID: 1, guid: 0a, type: 3}".
func (f field) asReference() (ref reference, ok bool) {
	ref.place = f.place
	for key, value := range pairs(f.text) {
		switch key {
		case "fileID":
			id, err := strconv.ParseInt(value, 10, 64)
			ref.id, ok = fileID(id), err == nil
		case "guid":
			ref.guid = value
		}
	}
	return ref, ok
}

func (d *decoder) reference(f field) reference {
	ref, ok := f.asReference()
	if !ok {
		d.fail(f, text.Msg("a reference such as {1}", "{fileID: 12}"))
	}
	return ref
}

// references reads a list of references. Each may have a key before it, as components do.
func (d *decoder) references(f field) (refs []reference) {
	if first, _ := cutLine(f.text); strings.TrimSpace(first) != "" && !strings.HasPrefix(strings.TrimSpace(first), "[]") {
		d.fail(f, text.Phrase("a list with one item to a line"))
	}
	for item := range f.entries() {
		item.text = item.text[max(strings.IndexByte(item.text, '{'), 0):]
		if ref := d.reference(item); ref.id != 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}

// parseFloat lets NaN and infinities pass: they matter only where they place a collider.
func parseFloat(text string) (float32, bool) {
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

func (d *decoder) number(f field) float32 {
	value, ok := parseFloat(f.text)
	if !ok {
		d.fail(f, text.Phrase("a number"))
	}
	return value
}

func (d *decoder) integer(f field) int32 {
	value, err := strconv.ParseInt(strings.TrimSpace(f.text), 10, 32)
	if err != nil {
		d.fail(f, text.Phrase("a whole number"))
	}
	return int32(value)
}

// vector reads "{x: 1, y: 2, z: 3}", with w if there is room for it, or one component if the key
// ends in ".x" or the like, as in an override.
func (d *decoder) vector(f field, into []float32) {
	axes := axisNames[:len(into)]
	if _, axis, ok := strings.Cut(f.key, "."); ok {
		if i := strings.Index(axes, axis); i >= 0 && len(axis) == 1 {
			into[i] = d.number(f)
		}
		return
	}
	seen := 0
	for key, text := range pairs(f.text) {
		i := strings.Index(axes, key)
		value, ok := parseFloat(text)
		if i < 0 || len(key) != 1 || !ok || seen&(1<<i) != 0 {
			seen = 0
			break
		}
		into[i], seen = value, seen|1<<i
	}
	if seen != 1<<len(into)-1 {
		d.fail(f, text.Msg("a number for each of {1}", text.JoinWords(text.ListComma, strings.Split(axes, ""))))
	}
}

var surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

// text reads a name. Without quotes it is taken whole, "#" and all. The result is a copy, so that
// it does not keep the file in memory.
func (d *decoder) text(f field) string {
	const longest = 1 << 16 // bounds what the YAML parser can be made to build
	written := strings.TrimSpace(f.text)
	if len(written) > longest {
		d.fail(f, text.Phrase("a name of at most 64 KB"))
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
	if written[0] == '"' { // Unity escapes UTF-16 units, where YAML wants code points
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
		d.fail(f, text.Phrase("a name in matching quotes"))
		return ""
	}
	return node.Content[0].Value
}
