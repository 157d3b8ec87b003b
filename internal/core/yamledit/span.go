package yamledit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// The parser counts lines by the breaks of YAML 1.1.
const (
	breaks = "\r\n\u0085\u2028\u2029"
	blanks = " \t"
	space  = blanks + breaks
)

// start returns the offset of a node, at its anchor or tag if it has one. Columns count characters,
// so it goes on from the last place asked for: a whole level may stand on one line.
func (e *Editor) start(n *yaml.Node) int {
	c := &e.cursor
	if c.line != n.Line {
		c.line, c.column, c.offset = n.Line, 1, e.lines[min(n.Line, len(e.lines))-1]
	}
	for ; c.column < n.Column; c.column++ {
		_, size := utf8.DecodeRuneInString(e.Text[c.offset:])
		c.offset += size
	}
	for ; c.column > n.Column; c.column-- {
		_, size := utf8.DecodeLastRuneInString(e.Text[:c.offset])
		c.offset -= size
	}
	return c.offset
}

// afterProperties returns the offset after a node's anchor and tag, or its start if it has neither.
func (e *Editor) afterProperties(n *yaml.Node) int {
	at := e.start(n)
	anchor, tag := n.Anchor != "", n.Style&yaml.TaggedStyle != 0
	for {
		switch next := e.nextToken(at); {
		case anchor && e.is(next, '&'):
			at, anchor = next+1+len(n.Anchor), false
		case e.is(next, '!') && (tag || n.Kind == yaml.ScalarNode):
			at, tag = e.find(next, space), false
		default:
			return at
		}
	}
}

// content returns the offset of a node's own first character.
func (e *Editor) content(n *yaml.Node) int { return e.nextToken(e.afterProperties(n)) }

// beforeValue returns the offset after the colon of a pair, or after its value's anchor and tag.
func (e *Editor) beforeValue(key, value *yaml.Node) int {
	if at := e.afterProperties(value); at != e.start(value) {
		return at
	}
	return min(e.nextToken(e.end(key))+1, len(e.Text))
}

// end returns the offset after a node's last character, which the parser does not tell.
func (e *Editor) end(n *yaml.Node) int {
	at := e.content(n)
	switch {
	case n.Kind == yaml.AliasNode:
		at += 1 + len(n.Value)
	case n.Style&yaml.DoubleQuotedStyle != 0:
		for at = e.find(at+1, `"\`); e.is(at, '\\'); {
			at = e.find(at+2, `"\`)
		}
		at++
	case n.Style&yaml.SingleQuotedStyle != 0:
		for e.is(at, '\'') { // a doubled quote is as good as two strings
			at = e.find(at+1, "'") + 1
		}
	case n.Kind == yaml.ScalarNode:
		if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			at = e.find(at, breaks)
		}
		// Without quotes there are no escapes: only white space differs between value and text.
		for word := range strings.FieldsFuncSeq(n.Value, func(r rune) bool { return strings.ContainsRune(space, r) }) {
			at = e.skip(at, space) + len(word)
		}
	case len(n.Content) == 0:
		at = e.nextToken(at+1) + 1
	default:
		at = e.end(n.Content[len(n.Content)-1])
		if IsFlow(n) {
			at = e.nextToken(max(at, e.comma(at)+1)) + 1
		}
	}
	return min(at, len(e.Text))
}

// comma returns the offset of the comma that is the next token, or -1.
func (e *Editor) comma(at int) int {
	if at = e.nextToken(at); e.is(at, ',') {
		return at
	}
	return -1
}

// nextToken skips white space and comments.
func (e *Editor) nextToken(at int) int {
	for at = e.skip(at, space); e.is(at, '#'); {
		at = e.skip(e.find(at, breaks), space)
	}
	return at
}

func (e *Editor) is(at int, c byte) bool { return at < len(e.Text) && e.Text[at] == c }

func (e *Editor) skip(at int, set string) int {
	return len(e.Text) - len(strings.TrimLeft(e.Text[min(at, len(e.Text)):], set))
}

func (e *Editor) skipBack(at int) int { return len(strings.TrimRight(e.Text[:at], blanks)) }

// find returns the offset of the next character of a set, or the end of the text.
func (e *Editor) find(at int, set string) int {
	if i := strings.IndexAny(e.Text[min(at, len(e.Text)):], set); i >= 0 {
		return at + i
	}
	return len(e.Text)
}

func (e *Editor) nextLine(at int) int {
	if at = e.find(at, breaks); strings.HasPrefix(e.Text[at:], "\r\n") {
		return at + 2
	}
	_, size := utf8.DecodeRuneInString(e.Text[at:])
	return at + size
}

func (e *Editor) lineStart(at int) int {
	next, _ := slices.BinarySearch(e.lines, at+1)
	return e.lines[next-1]
}

// startsLine reports whether only indentation stands before an offset.
func (e *Editor) startsLine(at int) bool { return e.skipBack(at) == e.lineStart(at) }

// endsLine reports whether at most a comment stands after an offset.
func (e *Editor) endsLine(at int) bool { return e.lineStart(e.nextToken(at)) > at }

// indent returns white space that reaches the column of an offset.
func (e *Editor) indent(at int) string {
	before := e.Text[e.lineStart(at):at]
	if e.startsLine(at) {
		return before
	}
	return strings.Repeat(" ", utf8.RuneCountInString(before))
}
