package cli_test

import (
	"io"
	"path/filepath"
	"regexp"
	"testing"
)

func TestAGIFShowsItsProgressOnlyOnATerminal(t *testing.T) {
	args := []string{"shot", "tour", "--input", "W*20", "--view-only", "--size", "320x240", "-o", filepath.Join(t.TempDir(), "walk.gif")}
	command, screen := onTerminal(t, io.Discard, args...)
	shown, _ := io.ReadAll(screen) // it ends with an error when the program closes the terminal
	bars := regexp.MustCompile(`^[^\n]*drawing walk.gif +\d+%[^\n]*packing walk.gif +\d+%[^\n]*\r +\r$`)
	if err := command.Wait(); err != nil || !bars.Match(shown) {
		t.Errorf("%v, and the terminal showed %q", err, shown)
	}
	if status, _, stderr := execute(args...); status != 0 || stderr != "" {
		t.Errorf("off a terminal: status %d, %q", status, stderr)
	}
}
