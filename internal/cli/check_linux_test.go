package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// onTerminal starts the program with a terminal as its standard error, and returns what that shows.
func onTerminal(t *testing.T, stdout io.Writer, args ...string) (*exec.Cmd, *bufio.Reader) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no terminals here:", err)
	}
	t.Cleanup(func() { screen.Close() })
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	command := exec.CommandContext(t.Context(), "contactlens", args...)
	command.Stdout, command.Stderr = stdout, terminal
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return command, bufio.NewReader(screen)
}

func TestATerminalShowsABarThatIsClearedAtTheEnd(t *testing.T) {
	var stdout strings.Builder
	command, screen := onTerminal(t, &stdout, "check", testkit.Testdata("check", "sound.yaml"))
	shown, _ := io.ReadAll(screen) // it ends with an error when the program closes the terminal
	if err := command.Wait(); err != nil || !strings.Contains(stdout.String(), "Verdict: safe") || strings.Contains(stdout.String(), "%") {
		t.Errorf("%v:\n%s", err, &stdout)
	}
	frames := strings.Split(strings.TrimSuffix(string(shown), "\r"), "\r")
	if !strings.Contains(string(shown), "at speed 3, radius 0.5") || !strings.Contains(string(shown), "%") ||
		strings.Contains(string(shown), "\n") || strings.TrimSpace(frames[len(frames)-1]) != "" {
		t.Errorf("the terminal showed %q", shown)
	}
}

func TestCtrlCEndsACheckWithoutAVerdictOrSuccess(t *testing.T) {
	var stdout strings.Builder
	command, screen := onTerminal(t, &stdout, "check", "arena", "tour")
	if _, err := screen.ReadString('%'); err != nil { // the bar shows that the check has begun
		t.Fatal(err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	shown, _ := io.ReadAll(screen)
	_ = command.Wait()
	out := stdout.String()
	if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(shown), "interrupted: the check is not complete") ||
		!strings.Contains(out, "Verdict: unknown (not proved).\n  The check was stopped") || strings.Contains(out, "tour") {
		t.Errorf("%v, with %q and:\n%s", command.ProcessState, shown, out)
	}
}
