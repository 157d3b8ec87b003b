package yamlread

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
)

// synonyms are words from other tools for our keys and names.
var synonyms = map[string]string{
	"position": "center", "pos": "center", "centre": "center", "center": "position", "spawn": "position",
	"scale": "size", "width": "size", "depth": "size", "rotation": "yaw", "angle": "yaw", "shape": "type", "kind": "type",
	"cube": "box", "rect": "box", "rectangle": "box", "circle": "cylinder", "sphere": "cylinder", "capsule": "cylinder",
	"walls": "colliders", "obstacles": "colliders",
}

// suggest returns the end of a message about a word that is none of the known ones.
func suggest(word string, known []string) text.Arg {
	if best := nearest(word, known); best != "" {
		return text.Msg(": did you mean {1}?", text.Quote(best))
	}
	return text.Msg(": use {1}", text.OneOf(known))
}

// nearest returns the known word that was probably meant, or "".
func nearest(word string, known []string) string { return text.Nearest(word, known, synonyms) }

// strayHint names a character that looks like one of YAML's but is not, or returns nil. Such
// characters come from input methods, word processors and web pages.
func strayHint(typed string) text.Arg {
	switch indent := typed[:len(typed)-len(strings.TrimLeft(typed, " \t"))]; {
	case strings.Contains(indent, "\t"):
		return text.Phrase(" (the line is indented with a tab: use spaces)")
	case strings.HasPrefix(typed, "<<<<<<<"), strings.HasPrefix(typed, "======="), strings.HasPrefix(typed, ">>>>>>>"):
		return text.Phrase(" (the line marks a merge conflict)")
	case strings.HasPrefix(typed, "```"):
		return text.Phrase(" (the line is a Markdown code fence: remove it)")
	}
	for _, r := range typed {
		switch {
		case r <= unicode.MaxASCII:
		case 0xff01 <= r && r <= 0xff5e:
			return text.Msg(" ('{1}' is a full-width character: type {2})", text.Verbatim(r), strconv.QuoteRune(r-0xff01+'!'))
		case r == '−' || unicode.Is(unicode.Pd, r):
			return text.Msg(" ('{1}' is a typographic dash: type '-')", text.Verbatim(r))
		case unicode.In(r, unicode.Pi, unicode.Pf):
			return text.Msg(" ('{1}' is a typographic quote: type a straight one)", text.Verbatim(r))
		case unicode.In(r, unicode.Zs, unicode.Cf):
			return text.Msg(" ({1} is an invisible character: remove it, or type a plain space)", codePoint(r))
		}
	}
	return nil
}

func codePoint(r rune) text.Arg { return text.Verbatim(fmt.Sprintf("%U", r)) }

var (
	decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+$`)
	digitsOnly   = regexp.MustCompile(`^\d+$`)
)

// numberHint returns the end of a message about a text that is not a number.
func numberHint(typed string) text.Arg {
	if decimalComma.MatchString(typed) {
		return text.Phrase(": use a decimal point, not a comma, and no thousands separator")
	}
	if hint := slipHint(typed); hint != nil {
		return hint
	}
	return text.Phrase(": write a finite decimal such as -1.5, without a unit")
}

// keyHint returns the end of a message about an unknown key. In braces, "radius: 0,5" has a key 5.
func (r *Reader) keyHint(word string, s *Schema) text.Arg {
	switch hint := slipHint(word); {
	case hint != nil:
		return hint
	case digitsOnly.MatchString(word):
		return text.Phrase(": if the comma before it is a decimal comma, use a point")
	case strings.Contains(word, ":"):
		return text.Phrase(": put a space after the colon")
	}
	var known []string
	for _, k := range s.Keys {
		known = append(known, string(k))
	}
	for _, home := range r.schemas {
		if _, ok := home.find(word); ok && nearest(word, known) == "" {
			return text.Msg(": it belongs to {1}, so check the indentation", home.What)
		}
	}
	return suggest(word, known)
}
