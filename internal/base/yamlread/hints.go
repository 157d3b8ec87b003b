package yamlread

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError places and explains an error of the YAML parser.
func syntaxError(decoder *yaml.Decoder, err error, source string) error {
	said := errorPrefix.ReplaceAllString(err.Error(), "")
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(said, word) })
	}
	e, opened := parserMark(decoder, "parser", "problem_mark"), parserMark(decoder, "parser", "context_mark")
	switch {
	case says("unknown anchor"):
		e = parserMark(decoder, "event", "start_mark")
	case says("unexpected end of stream", "expected ':'"):
		e = opened
	}
	line := lineOf(source, e.Line)
	syntax, quoteIsOpen := syntaxOf(line)
	hintFrom := []string{syntax}
	typo := findTypo(line, e.Line)
	if says("mapping values are not allowed", "expected ',' or", "expected key", "expected '-'") || says("expected ':'") && typo == nil {
		for _, above := range slices.Backward(linesAbove(source, e.Line)) {
			typo = cmp.Or(findTypo(above.text, above.number), typo)
			syntax, _ := syntaxOf(above.text)
			hintFrom = append(hintFrom, syntax)
		}
	}

	what := parserProblem(said)
	switch {
	case says("escape", "hexdecimal"):
		what, hintFrom = text.Msg("{1}: between double quotes \\ begins an escape, so write \\\\, or / in a path", what), nil
	case says("unknown anchor"):
		what = text.Msg("{1}: put text that starts with * in quotes", text.Reworded(text.Escape(fmt.Sprintf("%.80s", said)), text.Phrase("unknown anchor")))
	case says("unexpected end of stream"):
		what = text.Phrase("the quote here is not closed")
	case says("cannot start any token", "tab character") && lookalikeHint(syntax) != nil:
		what, hintFrom = text.Concat(what, lookalikeHint(syntax)), nil
	case says("cannot start any token"):
		what = text.Msg("{1}: put text that starts with @, ` or % in quotes", what)
	case typo != nil:
		e, what, hintFrom = typo, typo.What, nil
	case says("expected ':'"):
		what = text.Phrase("could not find expected ':': write key: value, with a space after the colon")
	case says("mapping values are not allowed"):
		what = text.Phrase(`mapping values are not allowed in this context: check the indentation and the colon on the line above, or put text that holds ": " in quotes`)
	case characterAt(line, e.Column) == ',':
		what, hintFrom = text.Phrase("this comma is one too many: remove it"), nil
	case says("expected ',' or") && quoteIsOpen:
		what = text.Phrase("a quote on this line is not closed")
	case says("expected ',' or"):
		switch square, curly := openBrackets(source); {
		case square > 0 || curly > 0:
			e, what = opened, text.Msg("{1} by line {2}, column {3}: the bracket here may not be closed", what, e.Line, e.Column)
		case square < 0 || curly < 0:
			what = text.Phrase("a closing bracket has no opening one, here or nearby")
		case strings.ContainsRune("]}", characterAt(line, e.Column)):
			what = text.Phrase("this bracket is not of the kind that was opened last")
		default:
			what = text.Phrase("a comma or a colon is missing, here or just before")
		}
	case says("expected key", "expected '-'"):
		what = text.Msg("{1}: check the indentation", what)
	}
	var hint text.Arg
	for _, typed := range hintFrom {
		hint = cmp.Or(hint, lookalikeHint(strings.TrimLeft(typed, " \t"))) // between brackets, a tab may indent
	}
	e.What = text.Msg("bad YAML: {1}{2}", what, text.Concat(hint))
	return e
}

// characterAt returns the character in a column, or 0.
func characterAt(line string, column int) rune {
	for _, r := range line {
		if column--; column == 0 {
			return r
		}
	}
	return 0
}

// parserProblem translates the common errors of yaml.v3, which has no types for them. The others
// stay in its English.
func parserProblem(said string) text.Arg {
	for _, known := range []text.Arg{
		text.Msg("did not find expected ',' or '{1}'", "]"), text.Msg("did not find expected ',' or '{1}'", "}"),
		text.Phrase("found character that cannot start any token"), text.Phrase("did not find expected key"), text.Phrase("did not find expected '-' indicator"), text.Phrase("did not find expected node content"), text.Phrase("did not find expected <document start>"), text.Phrase("did not find expected alphabetic or numeric character"),
		text.Phrase("did not find expected comment or line break"), text.Phrase("block sequence entries are not allowed in this context"), text.Phrase("mapping keys are not allowed in this context"), text.Phrase("found unknown escape character"), text.Phrase("found a tab character that violates indentation"), text.Phrase("exceeded max depth of 10000"),
		text.Phrase("did not find expected hexdecimal number"), text.Phrase("found invalid Unicode character escape code"),
	} {
		if known.In(text.English) == said {
			return known
		}
	}
	return text.Verbatim(text.Escape(said))
}

// parserMark reads a place from the parser's state. The text of yaml.v3's errors has no column,
// and its line is often one short, or that of the enclosing list. Should the fields change, the
// place is the start of the file, and a test fails.
func parserMark(decoder *yaml.Decoder, part, mark string) *textfile.Error {
	read := func(coordinate string) int {
		v := reflect.ValueOf(decoder)
		for _, name := range []string{"parser", part, mark, coordinate} {
			if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
				return 1
			}
			v = v.FieldByName(name)
		}
		if !v.CanInt() {
			return 1
		}
		return int(v.Int()) + 1
	}
	return &textfile.Error{Line: read("line"), Column: read("column")}
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

// The parser stops where it can go on no longer, which is often well after the typo, and blames what it
// was reading there. These patterns find the typo itself. The group marks its place.
var (
	unspacedKey    = regexp.MustCompile(`(?:^\s*(?:-\s+)?|[{,]\s*)([A-Za-z]+:)[^\s\pZ\p{Cf}/\\]`)
	unspacedDash   = regexp.MustCompile(`^\s*(-)(?:[{\[]|[A-Za-z]+:)`)
	foreignComment = regexp.MustCompile(`(?:^|[\s,{}\[\]"])(//|/\*)`)
)

// longestLine bounds the part of a line that is searched, since a whole level may stand on one.
const longestLine = 1 << 20

// findTypo returns the first known typo on a line, or nil.
func findTypo(line string, number int) *textfile.Error {
	line, _ = syntaxOf(line[:min(len(line), longestLine)])
	var found *textfile.Error
	for _, pattern := range []*regexp.Regexp{unspacedKey, unspacedDash, foreignComment} {
		match := pattern.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		typo := &textfile.Error{Line: number, Column: utf8.RuneCountInString(line[:match[2]]) + 1, What: text.Phrase("a comment begins with #, and not with // or /*")}
		switch pattern {
		case unspacedKey:
			typo.What = text.Msg("{1} needs a space after the colon", text.Quote(line[match[2]:match[3]]))
		case unspacedDash:
			typo.What = text.Phrase("an entry of a list needs a space after the dash")
		}
		if found == nil || typo.Column < found.Column {
			found = typo
		}
	}
	return found
}

// syntaxOf returns a line without its comment, and with a space for each character between quotes. It
// also reports whether the last of those quotes is still open.
func syntaxOf(line string) (syntax string, open bool) {
	var out strings.Builder
	var quote rune
	escaped, last := false, ' '
	for _, r := range line {
		shown := r
		switch {
		case quote != 0 && (escaped || r != quote):
			escaped, shown = !escaped && r == '\\' && quote == '"', ' '
		case quote != 0:
			quote = 0
		case r == '#' && unicode.IsSpace(last):
			return out.String(), false
		case r == '"', r == '\'' && !unicode.IsLetter(last): // not the apostrophe of a word
			quote = r
		}
		out.WriteRune(shown)
		last = r
	}
	return out.String(), quote != 0
}

// openBrackets returns how many more square brackets and braces source opens than it closes.
func openBrackets(source string) (square, curly int) {
	for line := range strings.Lines(source) {
		syntax, _ := syntaxOf(line)
		square += strings.Count(syntax, "[") - strings.Count(syntax, "]")
		curly += strings.Count(syntax, "{") - strings.Count(syntax, "}")
	}
	return square, curly
}

type numberedLine struct {
	text   string
	number int
}

// linesAbove returns the lines above another from which a value may have run on into it: back to the last
// that has a key, or a few at most.
func linesAbove(source string, below int) (lines []numberedLine) {
	const most = 8
	number := 0
	for line := range strings.Lines(source) {
		if number++; number >= below {
			break
		}
		content := strings.TrimSpace(line)
		switch {
		case content == "" || content[0] == '#':
			continue
		case (strings.Contains(content, ": ") || strings.HasSuffix(content, ":")) && content[0] != '/':
			lines = lines[:0]
		case len(lines) == most:
			lines = lines[1:]
		}
		lines = append(lines, numberedLine{line, number})
	}
	return lines
}

// typoHint returns the end of a message about a word or a value in which the parser saw nothing wrong
// although it holds a typo, or nil.
func typoHint(typed string) text.Arg {
	typed = typed[:min(len(typed), 200)]
	switch hint := lookalikeHint(typed); {
	case hint != nil:
		return hint
	case foreignComment.MatchString(typed), strings.Contains(typed, "#"):
		return text.Phrase(": a comment begins with a space and #")
	case unspacedDash.MatchString(typed):
		return text.Phrase(": put a space after the dash")
	case unspacedKey.MatchString(typed):
		return text.Phrase(": put a space after the colon")
	case strings.HasPrefix(typed, "("), strings.HasSuffix(typed, ")") && !strings.Contains(typed, "("):
		return text.Phrase(": a point stands in square brackets")
	case strings.HasSuffix(typed, ","):
		return text.Phrase(": remove the comma at its end")
	}
	return nil
}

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

// lookalikeHint names a character that looks like one of YAML's but is not, or returns nil. Such
// characters come from input methods, word processors and web pages.
func lookalikeHint(typed string) text.Arg {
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
	if hint := typoHint(typed); hint != nil {
		return hint
	}
	return text.Phrase(": write a finite decimal such as -1.5, without a unit")
}

// keyHint returns the end of a message about an unknown key. In braces, "radius: 0,5" has a key 5.
func (r *Reader) keyHint(word string, s *Schema) text.Arg {
	switch hint := typoHint(word); {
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
