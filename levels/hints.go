package levels

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// synonyms are words from other tools for our keys and names.
var synonyms = map[string]string{
	"position": "center", "pos": "center", "centre": "center", "center": "position", "spawn": "position",
	"scale": "size", "width": "size", "depth": "size", "rotation": "yaw", "angle": "yaw", "shape": "type", "kind": "type",
	"cube": "box", "rect": "box", "rectangle": "box", "circle": "cylinder", "sphere": "cylinder", "capsule": "cylinder",
	"walls": "colliders", "obstacles": "colliders",
}

// suggest returns the end of a message about a word that is none of the known ones.
func suggest(word string, known []string) string {
	best, least := "", 3
	if len(word) <= 40 { // no longer word is near, and the cost stays bounded
		word = strings.ToLower(word)
		for _, candidate := range known {
			if synonyms[word] == candidate {
				best = candidate
				break
			}
			if d := editDistance(word, candidate); d < least && 2*d <= len(candidate) {
				best, least = candidate, d
			}
		}
	}
	if best != "" {
		return fmt.Sprintf(": did you mean %q?", best)
	}
	return ": use " + strings.Join(known[:len(known)-1], ", ") + " or " + known[len(known)-1]
}

// editDistance counts the bytes to insert, delete or replace that turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// strayHint names a character that looks like one of YAML's but is not, or returns "". Such
// characters come from input methods, word processors and web pages.
func strayHint(text string) string {
	switch indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]; {
	case strings.Contains(indent, "\t"):
		return " (the line is indented with a tab: use spaces)"
	case strings.HasPrefix(text, "<<<<<<<"), strings.HasPrefix(text, "======="), strings.HasPrefix(text, ">>>>>>>"):
		return " (the line marks a merge conflict)"
	case strings.HasPrefix(text, "```"):
		return " (the line is a Markdown code fence: remove it)"
	}
	for _, r := range text {
		switch {
		case r <= unicode.MaxASCII:
		case 0xff01 <= r && r <= 0xff5e:
			return fmt.Sprintf(" (%q is a full-width character: type %q)", r, r-0xff01+'!')
		case r == '−' || unicode.Is(unicode.Pd, r):
			return fmt.Sprintf(" (%q is a typographic dash: type '-')", r)
		case unicode.In(r, unicode.Pi, unicode.Pf):
			return fmt.Sprintf(" (%q is a typographic quote: type a straight one)", r)
		case unicode.In(r, unicode.Zs, unicode.Cf):
			return fmt.Sprintf(" (%U is an invisible character: remove it, or type a plain space)", r)
		}
	}
	return ""
}

var (
	decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+$`)
	digitsOnly   = regexp.MustCompile(`^\d+$`)
)

// numberHint returns the end of a message about a text that is not a number.
func numberHint(text string) string {
	if decimalComma.MatchString(text) {
		return ": use a decimal point, not a comma, and no thousands separator"
	}
	if hint := strayHint(text); hint != "" {
		return hint
	}
	return ": write a finite decimal such as -1.5, without a unit"
}

// keyHint returns the end of a message about an unknown key. In braces, "radius: 0,5" has a key 5.
func keyHint(word string, known []string) string {
	switch hint := strayHint(word); {
	case hint != "":
		return hint
	case digitsOnly.MatchString(word):
		return ": if the comma before it is a decimal comma, use a point"
	case strings.Contains(word, ":"):
		return ": put a space after the colon"
	}
	return suggest(word, known)
}
