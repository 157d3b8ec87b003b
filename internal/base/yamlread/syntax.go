package yamlread

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	slip := findSlip(line, e.Line)
	if says("mapping values are not allowed", "expected ',' or", "expected key", "expected '-'") || says("expected ':'") && slip == nil {
		for _, above := range slices.Backward(runOn(source, e.Line)) {
			slip = cmp.Or(findSlip(above.text, above.number), slip)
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
	case says("cannot start any token", "tab character") && strayHint(syntax) != nil:
		what, hintFrom = text.Concat(what, strayHint(syntax)), nil
	case says("cannot start any token"):
		what = text.Msg("{1}: put text that starts with @, ` or % in quotes", what)
	case slip != nil:
		e, what, hintFrom = slip, slip.What, nil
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
		hint = cmp.Or(hint, strayHint(strings.TrimLeft(typed, " \t"))) // between brackets, a tab may indent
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

// IsOrdinary reports whether YAML takes r for neither a control character nor a line break.
func IsOrdinary(r rune) bool {
	return ' ' <= r && r <= '~' || r >= 0xa0 && r != 0x2028 && r != 0x2029 && r != 0xfeff && r != 0xfffe && r != 0xffff
}
