package yamlread

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

// The parser stops where it can go on no longer, which is often well after the slip, and blames what it
// was reading there. These patterns find the slip itself. The group marks its place.
var (
	crampedKey     = regexp.MustCompile(`(?:^\s*(?:-\s+)?|[{,]\s*)([A-Za-z]+:)[^\s\pZ\p{Cf}/\\]`)
	crampedDash    = regexp.MustCompile(`^\s*(-)(?:[{\[]|[A-Za-z]+:)`)
	foreignComment = regexp.MustCompile(`(?:^|[\s,{}\[\]"])(//|/\*)`)
)

// longestLine bounds the part of a line that is searched, since a whole level may stand on one.
const longestLine = 1 << 20

// findSlip returns the first known slip on a line, or nil.
func findSlip(line string, number int) *textfile.Error {
	line, _ = syntaxOf(line[:min(len(line), longestLine)])
	var found *textfile.Error
	for _, pattern := range []*regexp.Regexp{crampedKey, crampedDash, foreignComment} {
		match := pattern.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		slip := &textfile.Error{Line: number, Column: utf8.RuneCountInString(line[:match[2]]) + 1, What: text.Phrase("a comment begins with #, and not with // or /*")}
		switch pattern {
		case crampedKey:
			slip.What = text.Msg("{1} needs a space after the colon", text.Quote(line[match[2]:match[3]]))
		case crampedDash:
			slip.What = text.Phrase("an entry of a list needs a space after the dash")
		}
		if found == nil || slip.Column < found.Column {
			found = slip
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

// runOn returns the lines above another from which a value may have run on into it: back to the last
// that has a key, or a few at most.
func runOn(source string, below int) (lines []numberedLine) {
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

// slipHint returns the end of a message about a word or a value in which the parser saw nothing wrong
// although it holds a slip, or nil.
func slipHint(typed string) text.Arg {
	typed = typed[:min(len(typed), 200)]
	switch hint := strayHint(typed); {
	case hint != nil:
		return hint
	case foreignComment.MatchString(typed), strings.Contains(typed, "#"):
		return text.Phrase(": a comment begins with a space and #")
	case crampedDash.MatchString(typed):
		return text.Phrase(": put a space after the dash")
	case crampedKey.MatchString(typed):
		return text.Phrase(": put a space after the colon")
	case strings.HasPrefix(typed, "("), strings.HasSuffix(typed, ")") && !strings.Contains(typed, "("):
		return text.Phrase(": a point stands in square brackets")
	case strings.HasSuffix(typed, ","):
		return text.Phrase(": remove the comma at its end")
	}
	return nil
}
