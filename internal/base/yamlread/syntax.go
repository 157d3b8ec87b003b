package yamlread

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

// Parse returns the root of the one document in source, or nil if that is empty. second is the
// complaint about a further document. Its errors start with "line:column: ".
func Parse(source string, second text.Phrase) (*yaml.Node, error) {
	if at := strings.IndexFunc(source, forbidden); at >= 0 {
		r, _ := utf8.DecodeRuneInString(source[at:])
		return nil, textfile.ErrorAfter(source[:at], text.YAMLControl.With(codePoint(r)))
	}
	if err := checkCost(source); err != nil {
		return nil, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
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
	}
}

func forbidden(r rune) bool {
	return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\u0085", r) || r == 0xfffe || r == 0xffff
}

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError places and explains an error of the YAML parser.
func syntaxError(decoder *yaml.Decoder, err error, source string) error {
	said := errorPrefix.ReplaceAllString(err.Error(), "")
	what := parserProblem(said)
	e := parserMark(decoder, "parser", "problem_mark")
	var above text.Arg // a hint about the line above, where the fault may lie
	switch opened := parserMark(decoder, "parser", "context_mark"); {
	case strings.HasPrefix(said, "unknown anchor"):
		e = parserMark(decoder, "event", "start_mark")
		what = text.YAMLAlias.With(text.Reworded(plain.Line(fmt.Sprintf("%.80s", said)), text.YAMLUnknownAnchor))
	case strings.Contains(said, "expected ',' or"):
		e, what = opened, text.YAMLOpenBracket.With(what, text.Int(e.Line), text.Int(e.Column))
	case strings.Contains(said, "unexpected end of stream"):
		e, what = opened, text.YAMLOpenQuote
	case strings.Contains(said, "expected ':'"):
		e, what = opened, text.YAMLNoColon
	case strings.Contains(said, "cannot start any token") && strayHint(lineOf(source, e.Line)) == nil:
		what = text.YAMLReserved.With(what)
	case strings.Contains(said, "mapping values are not allowed"):
		what, above = text.YAMLStrayColon, strayHint(lineOf(source, e.Line-1))
	case strings.Contains(said, "expected key"), strings.Contains(said, "expected '-'"):
		what = text.YAMLIndentation.With(what)
	}
	e.What = text.YAMLBad.With(what, text.Concat(cmp.Or(strayHint(lineOf(source, e.Line)), above)))
	return e
}

// parserProblem translates the common errors of yaml.v3, which has no types for them. The others
// stay in its English.
func parserProblem(said string) text.Arg {
	for _, known := range []text.Arg{
		text.YAMLNoCommaOr.With(text.Verbatim("]")), text.YAMLNoCommaOr.With(text.Verbatim("}")),
		text.YAMLBadStart, text.YAMLNoKey, text.YAMLNoDash, text.YAMLNoContent, text.YAMLNoDocument, text.YAMLNoName,
		text.YAMLNoLineEnd, text.YAMLStrayEntry, text.YAMLStrayKey, text.YAMLBadEscape, text.YAMLTabIndent, text.YAMLTooDeep,
	} {
		if known.In(text.English) == said {
			return known
		}
	}
	return text.Verbatim(plain.Line(said))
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
