package yamledit

import (
	"slices"
	"strings"
)

// Splicer collects replacements in a text, and leaves every other byte alone. It needs no parser, so it
// also serves for Unity's files, which only resemble YAML.
type Splicer struct {
	// Text is what the offsets count in. It ends with a line end, also if the source has none.
	Text string

	newline string // the source's first line end
	padded  bool   // Text has a line end more than the source
	splices []splice
}

type splice struct {
	from, to int
	text     string
}

// NewSplicer starts to edit source.
func NewSplicer(source string) *Splicer {
	s := &Splicer{Text: source, newline: "\n"}
	if at := strings.IndexAny(source, "\r\n"); at >= 0 && strings.HasPrefix(source[at:], "\r\n") {
		s.newline = "\r\n"
	} else if at >= 0 {
		s.newline = source[at : at+1]
	}
	if s.padded = !strings.HasSuffix(source, "\n") && !strings.HasSuffix(source, "\r"); s.padded {
		s.Text += s.newline
	}
	return s
}

// Splice puts text in the place of Text[from:to]. Each "\n" in it becomes the source's line end.
func (s *Splicer) Splice(from, to int, text string) {
	s.splices = append(s.splices, splice{from, to, text})
}

// Insert puts text before Text[at].
func (s *Splicer) Insert(at int, text string) { s.Splice(at, at, text) }

// Cut removes Text[from:to].
func (s *Splicer) Cut(from, to int) { s.Splice(from, to, "") }

// String returns the text with the changes. Those at one place come in the order in which they were made.
func (s *Splicer) String() string {
	slices.SortStableFunc(s.splices, func(a, b splice) int { return a.from - b.from })
	var out strings.Builder
	out.Grow(len(s.Text))
	at := 0
	for _, next := range s.splices {
		out.WriteString(s.Text[at:max(at, next.from)])
		out.WriteString(strings.ReplaceAll(next.text, "\n", s.newline))
		at = max(at, next.to)
	}
	out.WriteString(s.Text[at:])
	if s.padded {
		return strings.TrimSuffix(out.String(), s.newline)
	}
	return out.String()
}
