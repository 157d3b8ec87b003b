package plain

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// Command returns arguments as one harmless line that can be pasted into cmd, PowerShell and a POSIX
// shell. An argument that they cannot all be made to read alike is quoted for the system at hand.
func Command(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = Argument(arg)
	}
	return strings.Join(quoted, " ")
}

// Argument is [Command] for one argument, as in advice that names a flag and its value.
func Argument(arg string) string {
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
	case Line(arg) != arg, strings.ContainsAny(arg, "$`!"+doubleQuotes), strings.Count(arg, "%") > 1,
		strings.Contains(arg, `\\`), strings.HasSuffix(arg, `\`):
		return "", false
	}
	return `"` + arg + `"`, true
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:", r)
}

func quotePOSIX(arg string) string {
	if Line(arg) == arg {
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
	arg = Line(arg)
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
