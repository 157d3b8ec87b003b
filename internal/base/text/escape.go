package text

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file keeps users' text from acting as anything but text, on a terminal and in a shell.

// Escape returns s as one harmless line: control characters, line breaks and the marks that reorder
// text are spelt out as escapes, and broken UTF-8 is replaced.
func Escape(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, active) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if active(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// EscapeLines is [Escape] for each line of s.
func EscapeLines(s string) string {
	lines := strings.Split(s, "\n")
	for i := range lines {
		lines[i] = Escape(lines[i])
	}
	return strings.Join(lines, "\n")
}

// EscapeJSON returns a line of JSON with the same meaning and nothing that [Escape] would spell out. Of
// those characters encoding/json leaves DEL, the C1 controls and the marks that reorder text.
func EscapeJSON(line string) string {
	var out strings.Builder
	for _, r := range line {
		if r > '~' && active(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func active(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Command returns arguments as one harmless line that can be pasted into cmd, PowerShell and a POSIX
// shell. An argument that they cannot all be made to read alike is quoted for the system at hand.
func Command(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = ShellWord(arg)
	}
	return strings.Join(quoted, " ")
}

// ShellWord is [Command] for one argument, as in advice that names a flag and its value.
func ShellWord(arg string) string {
	switch quoted, ok := quoteForAll(arg); {
	case ok:
		return quoted
	case runtime.GOOS == "windows":
		return quoteWindows(arg)
	}
	return quotePOSIX(arg)
}

// doubleQuotes are the characters that PowerShell takes for one.
const doubleQuotes = `"“”„`

// splitByPowerShell matches what PowerShell would cut in two, or keep for itself.
var splitByPowerShell = regexp.MustCompile(`^-[^-]*[.:]|^--$`)

// quoteForAll returns arg as every shell reads it, if there is such a spelling. cmd knows only double quotes.
func quoteForAll(arg string) (quoted string, ok bool) {
	switch {
	case arg != "" && !strings.ContainsFunc(arg, needsQuotes) && !splitByPowerShell.MatchString(arg):
		return arg, true
	case Escape(arg) != arg, strings.ContainsAny(arg, "$`!"+doubleQuotes), strings.Count(arg, "%") > 1,
		strings.Contains(arg, `\\`), strings.HasSuffix(arg, `\`):
		return "", false
	}
	return `"` + arg + `"`, true
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:", r)
}

func quotePOSIX(arg string) string {
	if Escape(arg) == arg {
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	var escaped strings.Builder
	for _, b := range []byte(arg) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return "$'" + escaped.String() + "'"
}

var (
	// variable matches what PowerShell or cmd would expand between double quotes.
	variable = regexp.MustCompile(`\$[\pL\pN_:$?^({]|%.*%`)
	// marks matches a run of characters that need quotes. It does not end in a backslash, which would
	// escape the closing quote.
	marks = regexp.MustCompile(`[^\pL\p{Nd}_./:-]*[^\pL\p{Nd}_./:\\-]`)
	// wordStart matches the beginnings after which PowerShell joins quoted and bare parts into one word.
	wordStart    = regexp.MustCompile(`^[\pL\p{Nd}_]`)
	singleQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
)

// quoteWindows spells arg for both cmd and PowerShell. Where that cannot be done, it is for PowerShell.
func quoteWindows(arg string) string {
	arg = Escape(arg)
	if folder, ok := strings.CutSuffix(arg, `\`); ok { // it would escape the closing quote
		arg = folder + "/"
	}
	switch {
	case strings.ContainsAny(arg, "`"+doubleQuotes):
	case !variable.MatchString(arg):
		return `"` + arg + `"`
	case wordStart.MatchString(arg) && !slices.ContainsFunc(marks.FindAllString(arg, -1), variable.MatchString):
		return marks.ReplaceAllString(arg, `"$0"`) // a"$"b: the quote keeps the sign apart from the name
	}
	return "'" + singleQuotes.Replace(arg) + "'"
}
