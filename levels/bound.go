package levels

import "fmt"

// maxValues bounds the nodes that the YAML parser may make. Each costs it about 180 bytes, so the
// worst file stays under 1 GB. A named and turned box is 15 values.
const maxValues = 4_200_000

// maxDepth bounds the nesting of merge keys.
const maxDepth = 100

var errTooManyValues = fmt.Errorf("the level is over the limit of %d keys and values", maxValues)

// overflow returns the offset at which text may pass maxValues, or -1.
func overflow(text string) int {
	_, at := countValues(text, maxValues)
	return at
}

// countValues returns an upper bound on the nodes of a YAML text, and the offset at which it passed
// limit or else -1. It does not parse: every node but the root is brought in by an indicator, so
// each is charged the most that it can bring, even inside a comment or a string.
func countValues(text string, limit int) (count, at int) {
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
				count += 3 // a key, a value, and the mapping if this is its first key
			case !inside('{'):
				count++
			}
			paired = false
		case '-':
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~' {
				count += 2 // an entry, and the list if this is its first
			}
		case '#', '&':
			count++ // a comment or an anchor costs about as much as a node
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
