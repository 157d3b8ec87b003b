package yamlread

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// RespellJSON replaces the two escapes of JSON that the YAML parser refuses: \/ and a surrogate pair.
// Spaces after the string make up the length, so that columns stay. Other text comes back as it is.
func RespellJSON(text string) string {
	if !strings.Contains(text, `\`) || !json.Valid([]byte(text)) {
		return text
	}
	var out strings.Builder
	owed := 0
	for i := 0; i < len(text); {
		rest := text[i:]
		spelling, length := rest[:1], 1
		switch {
		case rest[0] == '"' && owed > 0:
			spelling, owed = `"`+strings.Repeat(" ", owed), 0
		case strings.HasPrefix(rest, `\/`):
			spelling, length, owed = "/", 2, owed+1
		case rest[0] == '\\':
			spelling, length = rest[:2], 2
			if r := surrogatePair(rest); r != utf8.RuneError {
				spelling, length, owed = fmt.Sprintf(`\U%08X`, r), 12, owed+2
			}
		}
		out.WriteString(spelling)
		i += length
	}
	return out.String()
}

// surrogatePair reads a pair such as \ud83d\ude00 at the start of valid JSON, or returns RuneError.
func surrogatePair(text string) rune {
	if len(text) < 12 || text[1] != 'u' || text[6:8] != `\u` {
		return utf8.RuneError
	}
	high, _ := strconv.ParseUint(text[2:6], 16, 16)
	low, _ := strconv.ParseUint(text[8:12], 16, 16)
	return utf16.DecodeRune(rune(high), rune(low))
}
