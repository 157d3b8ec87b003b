package plain

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"
)

// Command returns arguments as one harmless line that can be pasted into this system's shell.
func Command(args []string) string {
	quote := quotePOSIX
	if runtime.GOOS == "windows" {
		quote = quoteWindows
	}
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
	}
	return strings.Join(quoted, " ")
}

// bare reports whether arg holds only letters, digits and the given marks.
func bare(arg, marks string) bool {
	return arg != "" && !strings.ContainsFunc(arg, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(marks, r)
	})
}

func quotePOSIX(arg string) string {
	switch {
	case bare(arg, "-_./:,+"):
		return arg
	case Line(arg) == arg:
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

// quoteWindows uses double quotes, which cmd and PowerShell share, unless one of them would expand
// something inside. Then it uses PowerShell's single quotes, of which the curly ones are some.
func quoteWindows(arg string) string {
	switch {
	case bare(arg, `-_./:\`):
		return arg
	case !strings.ContainsAny(arg, "$`%\"“”„") && !strings.HasSuffix(arg, `\`):
		return `"` + Line(arg) + `"`
	}
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(Line(arg)) + "'"
}
