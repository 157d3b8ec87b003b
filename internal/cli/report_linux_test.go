package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestAnInterruptedCheckReportsWhatItSkipped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.html")
	command, screen := onTerminal(t, io.Discard, "check", "arena", "tour", "--report", path)
	if _, err := screen.ReadString('%'); err != nil { // the bar shows that the check has begun
		t.Fatal(err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_, _ = io.ReadAll(screen)
	_ = command.Wait()
	page := string(testkit.Read(t, path))
	for _, want := range []string{"Unknown</span> not proved", ">The check was stopped before it ended.<", "Not checked</span> The check was stopped", ">tour</a>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}
