package yamlread

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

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
		case r != '\t' && !IsOrdinary(r): // a line break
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
