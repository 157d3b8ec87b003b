package levels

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
	"github.com/contactlens/contactlens/internal/base/textfile"
)

// parseYAML returns the root of the one document in text. Its errors start with "line:column: ".
func parseYAML(text string) (*yaml.Node, error) {
	if at := strings.IndexFunc(text, forbidden); at >= 0 {
		r, _ := utf8.DecodeRuneInString(text[at:])
		return nil, textfile.ErrorAfter(text[:at], fmt.Sprintf("the control character %U is not allowed in YAML", r))
	}
	if err := checkCost(text); err != nil {
		return nil, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && (root == nil || root.Tag == nullTag):
			return nil, textfile.ErrorAfter("", `the file is empty: a level needs at least "colliders: []"`)
		case err == io.EOF:
			return root, nil
		case err != nil:
			return nil, syntaxError(decoder, err, text)
		case root != nil:
			return nil, &textfile.Error{Line: document.Line, Column: document.Column, What: "a second document starts here, but a file holds one level"}
		}
		root = document.Content[0]
	}
}

func forbidden(r rune) bool {
	return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\u0085", r) || r == 0xfffe || r == 0xffff
}

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError places and explains an error of the YAML parser.
func syntaxError(decoder *yaml.Decoder, err error, text string) error {
	what := errorPrefix.ReplaceAllString(err.Error(), "")
	e := parserMark(decoder, "parser", "problem_mark")
	var above string // a hint about the line above, where the fault may lie
	switch opened := parserMark(decoder, "parser", "context_mark"); {
	case strings.HasPrefix(what, "unknown anchor"):
		e = parserMark(decoder, "event", "start_mark")
		what = fmt.Sprintf("%.80s: put text that starts with * in quotes", what)
	case strings.Contains(what, "expected ',' or"):
		what += fmt.Sprintf(" by line %d, column %d: the bracket here may not be closed", e.Line, e.Column)
		e = opened
	case strings.Contains(what, "unexpected end of stream"):
		e, what = opened, "the quote here is not closed"
	case strings.Contains(what, "expected ':'"):
		e, what = opened, what+": write key: value, with a space after the colon"
	case strings.Contains(what, "cannot start any token") && strayHint(lineOf(text, e.Line)) == "":
		what += ": put text that starts with @, ` or % in quotes"
	case strings.Contains(what, "mapping values are not allowed"):
		above = strayHint(lineOf(text, e.Line-1))
		what += `: check the indentation and the colon on the line above, or put text that holds ": " in quotes`
	case strings.Contains(what, "expected key"), strings.Contains(what, "expected '-'"):
		what += ": check the indentation"
	}
	e.What = "bad YAML: " + plain.Line(what) + cmp.Or(strayHint(lineOf(text, e.Line)), above)
	return e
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
