package plain

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAShellReadsTheArgumentsBack(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("no bash")
	}
	args := []string{"a.jsonl", "-27,0", "", "two words", "it's", `$HOME\"`, "~", "*", "{a,b}", "防御塔", "a\x1b[2J\n'\\1", "\xff\u202e"}
	line := `printf '%s\0'`
	for _, arg := range args {
		line += " " + quotePOSIX(arg)
	}
	out, err := exec.Command("bash", "-c", line).Output()
	if want := strings.Join(args, "\x00") + "\x00"; err != nil || string(out) != want || Line(line) != line {
		t.Errorf("%s gives %q, %v", line, out, err)
	}
}

func TestQuotesForWindows(t *testing.T) {
	for arg, want := range map[string]string{
		`C:\logs\a.jsonl`: `C:\logs\a.jsonl`,
		`my logs\a.jsonl`: `"my logs\a.jsonl"`,
		`-27,0`:           `"-27,0"`,
		`$it's`:           `'$it''s'`,
	} {
		if got := quoteWindows(arg); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
