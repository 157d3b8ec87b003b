package levels

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// flowScanner reads one value in braces, in the small part of YAML that programs write: words,
// numbers and double quotes, on one line. It leaves all else to the YAML parser.
type flowScanner struct {
	rest         string // what is left to read
	line, column int
	nodes        [48]yaml.Node // the fullest collider has 39
	used         int
}

// scan returns the value that text starts with, or nil. The nodes last until the next call.
func (s *flowScanner) scan(text string, line, column int) *yaml.Node {
	s.rest, s.line, s.column, s.used = text, line, column, 0
	return s.value()
}

func (s *flowScanner) value() *yaml.Node {
	s.skipSpaces()
	if s.used == len(s.nodes) {
		return nil
	}
	n := &s.nodes[s.used]
	s.used++
	*n = yaml.Node{Kind: yaml.ScalarNode, Line: s.line, Column: s.column, Content: n.Content[:0]}
	var ok bool
	switch {
	case s.take('{'):
		n.Kind, ok = yaml.MappingNode, s.items(n, '}')
	case s.take('['):
		n.Kind, ok = yaml.SequenceNode, s.items(n, ']')
	case strings.HasPrefix(s.rest, `"`):
		n.Style = yaml.DoubleQuotedStyle
		n.Value, ok = s.quoted()
	default:
		n.Value, ok = s.word()
	}
	if !ok {
		return nil
	}
	return n
}

func (s *flowScanner) items(n *yaml.Node, closer byte) bool {
	const longestKey = 100 // YAML allows 1024 characters up to the colon
	for {
		item := s.value()
		if item == nil {
			return false
		}
		n.Content = append(n.Content, item)
		s.skipSpaces()
		if closer == '}' && len(n.Content)%2 == 1 {
			if s.column-item.Column > longestKey || !s.take(':') || !s.take(' ') && item.Style != yaml.DoubleQuotedStyle {
				return false
			}
		} else if !s.take(',') {
			return s.take(closer)
		}
	}
}

// word reads a scalar without quotes that starts like a name or a number.
func (s *flowScanner) word() (string, bool) {
	end := strings.IndexFunc(s.rest, func(r rune) bool {
		letter := r | 0x20
		return !('a' <= letter && letter <= 'z' || '-' <= r && r <= '9' || r == ' ' || r == '_' || '\'' <= r && r <= '+' && r != '*' ||
			r >= utf8.RuneSelf && yamlread.IsOrdinary(r))
	})
	word := strings.TrimRight(s.rest[:max(end, 0)], " ")
	if word == "" || word[0] == '\'' || word == "-" || strings.HasPrefix(word, "- ") || strings.EqualFold(word, "null") {
		return "", false
	}
	s.advance(len(word))
	return word, true
}

// commonQuoted matches a string whose escapes mean the same in Go, JSON and YAML.
var commonQuoted = regexp.MustCompile(`^"(?:[^"\\]|\\["\\u])*"`)

func (s *flowScanner) quoted() (string, bool) {
	literal := s.rest[:strings.IndexByte(s.rest[1:], '"')+2]
	if strings.Contains(literal, `\`) {
		literal = commonQuoted.FindString(s.rest)
	}
	s.advance(len(literal))
	text, err := strconv.Unquote(literal)
	return text, err == nil && strings.TrimLeftFunc(literal, yamlread.IsOrdinary) == ""
}

func (s *flowScanner) take(c byte) bool {
	if s.rest == "" || s.rest[0] != c {
		return false
	}
	s.rest, s.column = s.rest[1:], s.column+1
	return true
}

func (s *flowScanner) skipSpaces() {
	for s.take(' ') {
	}
}

func (s *flowScanner) advance(bytes int) {
	s.rest, s.column = s.rest[bytes:], s.column+utf8.RuneCountInString(s.rest[:bytes])
}
