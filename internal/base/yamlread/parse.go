package yamlread

import (
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

// Parse returns the root of the one document in source, or nil if that is empty. second is the
// complaint about a further document. Its errors start with "line:column: ".
func Parse(source string, second text.Phrase) (*yaml.Node, error) {
	if at := strings.IndexFunc(source, forbidden); at >= 0 {
		r, _ := utf8.DecodeRuneInString(source[at:])
		return nil, textfile.ErrorAfter(source[:at], text.Msg("the control character {1} is not allowed in YAML", codePoint(r)))
	}
	if err := checkCost(source); err != nil {
		return nil, err
	}
	var root *yaml.Node
	hidden, restore := HideEscapes(source)
	for decoder := yaml.NewDecoder(strings.NewReader(hidden)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && (root == nil || root.Tag == NullTag):
			return nil, nil
		case err == io.EOF:
			return root, nil
		case err != nil:
			return nil, syntaxError(decoder, err, source)
		case root != nil:
			return nil, &textfile.Error{Line: document.Line, Column: document.Column, What: second}
		}
		root = document.Content[0]
		restore(root)
	}
}

func forbidden(r rune) bool {
	return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\u0085", r) || r == 0xfffe || r == 0xffff
}

// isOrdinary reports whether YAML takes r for neither a control character nor a line break.
func isOrdinary(r rune) bool {
	return ' ' <= r && r <= '~' || r >= 0xa0 && r != 0x2028 && r != 0x2029 && r != 0xfeff && r != 0xfffe && r != 0xffff
}

// MaxValues bounds the nodes that the YAML parser may make. Each costs it about 200 bytes, so the
// worst file stays under 1 GB. A named and turned box is 15 values.
const MaxValues = 4_000_000

// maxDepth bounds the nesting of merge keys.
const maxDepth = 100

// maxUnwinding bounds indentation × comments, in a file that has much of both: at the end of each
// nested block, the parser looks back over all the comments that stand there.
const maxUnwinding = 200_000_000

// checkCost refuses a text on which the YAML parser could spend 10 s or 1 GB.
func checkCost(source string) error {
	if _, at := CountValues(source, MaxValues); at >= 0 {
		return textfile.ErrorAfter(source[:at], text.Msg("the level is over the limit of {1} keys and values", MaxValues))
	}
	comments := int64(strings.Count(source, "#"))
	var indent int64 // of this line so far, with its dashes; -1 once its content has begun
	for at, r := range source {
		switch {
		case r != '\t' && !isOrdinary(r): // a line break
			indent = 0
		case indent == 0 && strings.HasPrefix(source[at:], "%TAG"): // its text would be copied into each tag
			return textfile.ErrorAfter(source[:at], text.Phrase("a level cannot have a %TAG directive"))
		case indent >= 0 && strings.ContainsRune(" \t-?:", r):
			indent++
		case r != '#' && indent*comments > maxUnwinding:
			return textfile.ErrorAfter(source[:at], text.Phrase("the level is nested too deeply for a file with so many comments"))
		default:
			indent = -1
		}
	}
	return nil
}

// CountValues returns an upper bound on the nodes of a YAML text, and the offset at which it passed
// limit or else -1. It does not parse: every node but the root is brought in by an indicator, so
// each is charged the most that it can bring, even inside a comment or a string.
func CountValues(text string, limit int) (count, at int) {
	// open holds the brackets that are known to be open. A quote, a tag or a line end may hide or
	// fake a bracket, so each of them empties it.
	var open []byte
	inside := func(bracket byte) bool { return len(open) > 0 && open[len(open)-1] == bracket }
	paired := false // the key and the value of this entry have been charged
	entry := func() {
		if paired = !inside('['); paired {
			count++
		}
		count++
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '[', '{':
			open = append(open, c)
			entry()
		case ',':
			entry()
		case ']', '}':
			open, paired = open[:max(len(open)-1, 0)], false
		case ':', '?':
			switch {
			case !paired:
				count += 2
			case !inside('{'):
				count++ // in a list, the pair is a mapping of its own
			}
			paired = false
		case '-':
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~' {
				count++
			}
		case '#', '&':
			count += 4 // to the parser, a comment or an anchor costs as much as several nodes
		case '"', '\'', '!':
			open = open[:0]
		case '\n', '\r', 0x85, 0xa8, 0xa9: // the last three end the other line breaks of YAML 1.1
			open, paired = open[:0], false
		}
		if count > limit {
			return count, i
		}
	}
	return count, -1
}

// The YAML parser refuses two escapes of JSON: \/ and a surrogate pair. Only it can tell whether one stands
// between double quotes, where it counts. So their backslashes pass through it as a mask, which keeps
// columns as they are, and are read afterwards.
const mask = "\ufdd0" // Unicode keeps this for a program's own use

// HideEscapes returns source as the YAML parser can read it, and a function that puts its nodes right.
func HideEscapes(source string) (hidden string, restore func(*yaml.Node)) {
	var out strings.Builder
	copied := 0
	for at := 0; at+1 < len(source); at++ {
		if source[at] != '\\' {
			continue
		}
		length := len(`\/`)
		_, isPair := surrogatePair(source[at:], `\`)
		if isPair {
			length = len(`\ud83d\ude00`)
		}
		if isPair || source[at+1] == '/' {
			out.WriteString(source[copied:at] + strings.ReplaceAll(source[at:at+length], `\`, mask))
			copied = at + length
		}
		at += length - 1
	}
	if copied == 0 || strings.Contains(source, mask) || spellsMask.MatchString(source) {
		return source, func(*yaml.Node) {}
	}
	return out.String() + source[copied:], restoreEscapes
}

var spellsMask = regexp.MustCompile(`\\(u|U0000)(?i:fdd0)`)

func restoreEscapes(n *yaml.Node) {
	for _, child := range n.Content {
		restoreEscapes(child)
	}
	if n.Style&yaml.DoubleQuotedStyle == 0 {
		n.Value = strings.ReplaceAll(n.Value, mask, `\`)
		return
	}
	var out strings.Builder
	rest := n.Value
	for at := strings.Index(rest, mask); at >= 0; at = strings.Index(rest, mask) {
		out.WriteString(rest[:at])
		r, isPair := surrogatePair(rest[at:], mask)
		rest = rest[at+len(mask):] // of \/, that leaves the slash
		if isPair {
			out.WriteRune(r)
			rest = rest[len("ud83d"+mask+"ude00"):]
		}
	}
	n.Value = out.String() + rest
}

// surrogatePair reads a pair such as \ud83d\ude00 at the start of a text.
func surrogatePair(text, backslash string) (r rune, ok bool) {
	var halves [2]rune
	for i := range halves {
		digits, ok := strings.CutPrefix(text, backslash+"u")
		if !ok || len(digits) < 4 {
			return 0, false
		}
		half, _ := strconv.ParseUint(digits[:4], 16, 16)
		halves[i], text = rune(half), digits[4:]
	}
	r = utf16.DecodeRune(halves[0], halves[1])
	return r, r != utf8.RuneError
}
