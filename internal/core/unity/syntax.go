package unity

import (
	"iter"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Unity's files only resemble YAML: a YAML parser refuses their headers, cuts the name "Button #1"
// short, and would spend gigabytes on embedded meshes. They are strictly one key to a line, so the
// fields that matter are found by indentation, in place, and the rest is skipped.

// place is a line of a file.
type place struct {
	file *string
	line int32
}

// fault returns an error at p.
func (p place) fault(what text.Arg) *text.Message {
	return text.AtLine(text.Escape(*p.file), int(p.line), text.AsMessage(text.Sanitized(what)))
}

// field is a key and all that belongs to it.
type field struct {
	place
	key string
	// text runs from after the colon to the end of the value's last line.
	text string
}

// cutLine returns the first line without its line end, and what follows.
func cutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r"), rest
}

func cutIndent(line string) (indent int, content string) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	return indent, line[indent:]
}

func isItem(content string) bool { return content == "-" || strings.HasPrefix(content, "- ") }

// entries yields the keys of a mapping, or the items of a list, that begins on the line after f's
// key. An item has the key "-".
func (f field) entries() iter.Seq[field] {
	return func(yield func(field) bool) {
		first, text := cutLine(f.text)
		at, level := f.place, -1
		at.line++
		if f.key == "-" && strings.TrimSpace(first) != "" { // a mapping that starts on the dash's line
			key, _, _ := strings.Cut(strings.TrimSpace(first), ":")
			_, value, _ := strings.Cut(f.text, ":")
			size, lines := firstValueEnd(value)
			if !yield(field{f.place, key, value[:size]}) {
				return
			}
			text, at.line = value[size:], f.line+lines
		}
		var open field // the entry whose end is not yet known
		for rest := text; rest != ""; at.line++ {
			line, next := cutLine(rest)
			indent, content := cutIndent(line)
			if content != "" && content[0] != '#' && (level < 0 || indent <= level) {
				key, _, isKey := strings.Cut(content, ":")
				skip := len(key) + 1
				if isItem(content) {
					key, skip, isKey = "-", 1, level < 0 || open.key == "-" // a key's list is not indented
				}
				if isKey {
					if level >= 0 && !yield(open.before(rest)) {
						return
					}
					level, open = indent, field{at, key, rest[indent+skip:]}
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
func (f field) before(rest string) field {
	f.text = f.text[:len(f.text)-len(rest)]
	return f
}

// firstValueEnd measures the value of a list item's first key, which in the lists that are read is
// a reference that may be wrapped.
func firstValueEnd(value string) (size int, lines int32) {
	if strings.HasPrefix(strings.TrimLeft(value, " "), "{") {
		size = max(strings.IndexByte(value, '}'), 0)
	}
	_, rest := cutLine(value[size:])
	size = len(value) - len(rest)
	return size, int32(strings.Count(value[:size], "\n"))
}
