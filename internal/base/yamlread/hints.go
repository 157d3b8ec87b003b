package yamlread

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/spelling"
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
		return text.TipDidYouMean.With(text.Quote(best))
	}
	return text.TipUseOneOf.With(text.OneOf(known))
}

// nearest returns the known word that was probably meant, or "".
func nearest(word string, known []string) string { return spelling.Nearest(word, known, synonyms) }

// strayHint names a character that looks like one of YAML's but is not, or returns nil. Such
// characters come from input methods, word processors and web pages.
func strayHint(typed string) text.Arg {
	switch indent := typed[:len(typed)-len(strings.TrimLeft(typed, " \t"))]; {
	case strings.Contains(indent, "\t"):
		return text.TipTab
	case strings.HasPrefix(typed, "<<<<<<<"), strings.HasPrefix(typed, "======="), strings.HasPrefix(typed, ">>>>>>>"):
		return text.TipMergeConflict
	case strings.HasPrefix(typed, "```"):
		return text.TipCodeFence
	}
	for _, r := range typed {
		switch {
		case r <= unicode.MaxASCII:
		case 0xff01 <= r && r <= 0xff5e:
			return text.TipFullWidth.With(text.Verbatim(r), text.Verbatim(strconv.QuoteRune(r-0xff01+'!')))
		case r == '−' || unicode.Is(unicode.Pd, r):
			return text.TipDash.With(text.Verbatim(r))
		case unicode.In(r, unicode.Pi, unicode.Pf):
			return text.TipCurlyQuote.With(text.Verbatim(r))
		case unicode.In(r, unicode.Zs, unicode.Cf):
			return text.TipInvisible.With(codePoint(r))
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
		return text.TipDecimalPoint
	}
	if hint := slipHint(typed); hint != nil {
		return hint
	}
	return text.TipPlainNumber
}

// keyHint returns the end of a message about an unknown key. In braces, "radius: 0,5" has a key 5.
func (r *Reader) keyHint(word string, s *Schema) text.Arg {
	switch hint := slipHint(word); {
	case hint != nil:
		return hint
	case digitsOnly.MatchString(word):
		return text.TipCommaBefore
	case strings.Contains(word, ":"):
		return text.TipSpaceAfterColon
	}
	var known []string
	for _, k := range s.Keys {
		known = append(known, string(k))
	}
	for _, home := range r.schemas {
		if _, ok := home.find(word); ok && nearest(word, known) == "" {
			return text.TipBelongsTo.With(home.What)
		}
	}
	return suggest(word, known)
}
