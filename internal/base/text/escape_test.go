package text

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// portable holds arguments with the spelling that every shell reads.
var portable = map[string]string{
	`a.jsonl`:         `a.jsonl`,
	`防御塔/一.yaml`:      `防御塔/一.yaml`,
	`--tick`:          `--tick`,
	`-3`:              `-3`,
	`-0.5`:            `"-0.5"`,
	`-27,0`:           `"-27,0"`,
	`W*30 WD*12`:      `"W*30 WD*12"`,
	`@walk.keys`:      `"@walk.keys"`,
	`C:\logs\a.jsonl`: `"C:\logs\a.jsonl"`,
	`it's (1) & ^2;`:  `"it's (1) & ^2;"`,
	`100% {a,b}#`:     `"100% {a,b}#"`,
}

// odd holds arguments that have no such spelling, with that for Windows.
var odd = map[string]string{
	`\\server\maps$\a b`: `"\\server\maps$\a b"`,
	`go!.yaml`:           `"go!.yaml"`,
	`C:\my maps\$a.yaml`: `C:\my" "maps"\$"a.yaml`,
	`a%OS%.yaml`:         `a"%"OS"%".yaml`,
	`1$x`:                `1"$"x`,
	`$it's`:              `'$it''s'`,
	`a$(b)`:              `'a$(b)'`,
	"a`b":                "'a`b'",
	`“墙”‘a’`:             `'“墙”‘‘a’’'`,
}

func TestOneSpellingServesEveryShell(t *testing.T) {
	for arg, want := range portable {
		if got := ShellWord(arg); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestQuotesForWindows(t *testing.T) {
	for arg, want := range odd {
		if _, ok := quoteForAll(arg); ok || quoteWindows(arg) != want {
			t.Errorf("got %s, want %s", quoteWindows(arg), want)
		}
	}
	if got := quoteWindows(`my maps\`); got != `"my maps/"` {
		t.Errorf("a folder is spelt %s", got)
	}
}

// readBack has a shell print the portable arguments, the odd ones and more, and compares them.
func readBack(t *testing.T, shell string, quoteOdd func(string) string, more ...string) {
	printf, err := exec.LookPath("printf")
	if _, noShell := exec.LookPath(shell); noShell != nil || err != nil {
		t.Skip("no", shell, "or no printf")
	}
	for _, table := range []map[string]string{portable, odd} {
		for arg := range table {
			more = append(more, arg)
		}
	}
	line := printf + ` '%s\0'`
	for _, arg := range more {
		quoted, ok := quoteForAll(arg)
		if !ok {
			quoted = quoteOdd(arg)
		}
		line += " " + quoted
	}
	script := filepath.Join(t.TempDir(), "line.ps1")
	if err := os.WriteFile(script, []byte(line), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(shell, script).Output()
	if want := strings.Join(more, "\x00") + "\x00"; err != nil || string(out) != want || Escape(line) != line {
		t.Errorf("%s gives %q, %v", line, out, err)
	}
}

func TestBashReadsTheArgumentsBack(t *testing.T) {
	readBack(t, "bash", quotePOSIX, "", `$HOME\"`, "~", "*", `a\`, "a\x1b[2J\n'\\1", "\xff\u202e")
}

func TestPowerShellReadsTheArgumentsBack(t *testing.T) {
	readBack(t, "pwsh", quoteWindows, "--", "-a.yaml", "-a:b", "007", "1kb", "6..8", "6.50", "./a", "--a.b")
}
