package cli_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/cli"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"contactlens": func() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs testdata/*.txtar. In them $TESTDATA is the module's testdata folder, and
// "status N contactlens ..." runs a command that must exit with N.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testkit.Testdata())
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command takes a second under -race
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace},
	})
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N command [argument...]")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// replace is "replace FILE OLD NEW", for the first OLD in the file. In NEW, \n is a line end.
func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 || !strings.Contains(ts.ReadFile(args[0]), args[1]) {
		ts.Fatalf("usage: replace FILE OLD NEW, with OLD in FILE")
	}
	changed := strings.Replace(ts.ReadFile(args[0]), args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(changed), 0o666))
}

// execute runs a command in this process.
func execute(args ...string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = cli.Main(args, &out, &errOut)
	return status, out.String(), errOut.String()
}

func TestEveryCommandHasAnExample(t *testing.T) {
	_, help, _ := execute("--help")
	_, list, _ := strings.Cut(help, "Commands:\n")
	count := 0
	for line := range strings.Lines(list) {
		if !strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "   ") {
			continue
		}
		count++
		name := strings.Fields(line)[0]
		if status, text, _ := execute(name, "--help"); status != 0 || !strings.Contains(text, "\n    contactlens ") {
			t.Errorf("%s --help gives status %d and no example:\n%s", name, status, text)
		}
	}
	if count < 3 {
		t.Errorf("found %d commands in:\n%s", count, help)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestALostResultIsAnError(t *testing.T) {
	for _, args := range [][]string{{"run", "tour", "--input", "W"}, {"run", "tour", "--input", "W", "--record", "-"}} {
		var stderr strings.Builder
		if status := cli.Main(args, fullDisk{}, &stderr); status != 2 || stderr.String() != "no space left\n" {
			t.Errorf("%v: status %d, error %q", args, status, &stderr)
		}
	}
}

func TestAFileNameStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "a\x1b\x7f\u009b\u202e\nb.yaml"
	for _, args := range [][]string{
		{"run", name, "--input", "W"}, {"run", "tour", "--input=@" + name}, {"run", "tour", "--input", "W", "--record", name + "/walk"},
		{"verify", name}, {"shot", "tour", "-o", name},
	} {
		status, _, stderr := execute(args...)
		if line := strings.TrimSuffix(stderr, "\n"); status != 2 || text.Escape(line) != line || !strings.Contains(line, text.Escape(name)) {
			t.Errorf("%q: status %d, error %q", args, status, stderr)
		}
	}

	if err := os.WriteFile(name, []byte("colliders: [{type: cylinder, center: [5, 5], radius: 1}]"), 0o666); err != nil {
		t.Skip("no such names here:", err)
	}
	_, stdout, _ := execute("check", name, "--json", "--budget", "100")
	line, _, _ := strings.Cut(stdout, "\n")
	var finding struct{ Level string }
	if err := json.Unmarshal([]byte(line), &finding); err != nil || finding.Level != name || text.Escape(line) != line {
		t.Errorf("%v in %q", err, line)
	}
}
