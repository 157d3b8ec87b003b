package yamlread

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// The YAML parser refuses two escapes of JSON: \/ and a surrogate pair. Only it can tell whether one stands
// between double quotes, where it counts. So their backslashes pass through it as a mask, which keeps
// columns as they are, and are read afterwards.
const mask = "\ufdd0" // Unicode keeps this for a program's own use

// HideEscapes returns source as the YAML parser can read it, and a function that puts its nodes right.
func HideEscapes(source string) (hidden string, restore func(*yaml.Node)) {
	var out strings.Builder
	copied := 0
	for at := 0; at+1 < len(source); at++ {
		if source[at] != '\\' {
			continue
		}
		length := len(`\/`)
		_, isPair := surrogatePair(source[at:], `\`)
		if isPair {
			length = len(`\ud83d\ude00`)
		}
		if isPair || source[at+1] == '/' {
			out.WriteString(source[copied:at] + strings.ReplaceAll(source[at:at+length], `\`, mask))
			copied = at + length
		}
		at += length - 1
	}
	if copied == 0 || strings.Contains(source, mask) || spellsMask.MatchString(source) {
		return source, func(*yaml.Node) {}
	}
	return out.String() + source[copied:], restoreEscapes
}

var spellsMask = regexp.MustCompile(`\\(u|U0000)(?i:fdd0)`)

func restoreEscapes(n *yaml.Node) {
	for _, child := range n.Content {
		restoreEscapes(child)
	}
	if n.Style&yaml.DoubleQuotedStyle == 0 {
		n.Value = strings.ReplaceAll(n.Value, mask, `\`)
		return
	}
	var out strings.Builder
	rest := n.Value
	for at := strings.Index(rest, mask); at >= 0; at = strings.Index(rest, mask) {
		out.WriteString(rest[:at])
		r, isPair := surrogatePair(rest[at:], mask)
		rest = rest[at+len(mask):] // of \/, that leaves the slash
		if isPair {
			out.WriteRune(r)
			rest = rest[len("ud83d"+mask+"ude00"):]
		}
	}
	n.Value = out.String() + rest
}

// surrogatePair reads a pair such as \ud83d\ude00 at the start of a text.
func surrogatePair(text, backslash string) (r rune, ok bool) {
	var halves [2]rune
	for i := range halves {
		digits, ok := strings.CutPrefix(text, backslash+"u")
		if !ok || len(digits) < 4 {
			return 0, false
		}
		half, _ := strconv.ParseUint(digits[:4], 16, 16)
		halves[i], text = rune(half), digits[4:]
	}
	r = utf16.DecodeRune(halves[0], halves[1])
	return r, r != utf8.RuneError
}
