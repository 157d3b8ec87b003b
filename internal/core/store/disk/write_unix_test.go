//go:build unix && !aix && !solaris

package disk_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// TestWriter is the other process of startWriter. It stays in the middle of a write until its input ends.
func TestWriter(t *testing.T) {
	path := os.Getenv("CONTACTLENS_TEST_TARGET")
	if path == "" {
		t.Skip("only as a child of another test")
	}
	options := os.Getenv("CONTACTLENS_TEST_OPTIONS")
	spareFirst := strings.Contains(options, "spare")
	defer disk.CleanUpOnSignal(spareFirst)()
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	must(t, disk.Files{}.Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<17))
		fmt.Println("writing")
		if spareFirst {
			<-interrupted
			fmt.Println("interrupted")
		}
		_, _ = io.ReadAll(os.Stdin)
		return err
	}))
}

type writer struct {
	*exec.Cmd
	in   io.Closer
	out  *bufio.Reader
	path string // of a file that holds "old", alone in its folder
}

func startWriter(t *testing.T, options string) writer {
	if signal.Ignored(os.Interrupt) || signal.Ignored(syscall.SIGHUP) {
		// A child would ignore them too, unless this process handles them.
		signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGHUP)
	}
	path := filepath.Join(t.TempDir(), "walk.jsonl")
	write(t, path, "old")
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestWriter$")
	cmd.Env = append(os.Environ(), "CONTACTLENS_TEST_TARGET="+path, "CONTACTLENS_TEST_OPTIONS="+options)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Skip("no other process can be started here:", err)
	}
	w := writer{cmd, in, bufio.NewReader(out), path}
	w.hear(t, "writing\n")
	return w
}

func (w writer) hear(t *testing.T, want string) {
	t.Helper()
	if line, err := w.out.ReadString('\n'); line != want {
		t.Fatalf("the other process said %q, %v", line, err)
	}
}

func (w writer) diesOf(t *testing.T, sig syscall.Signal) {
	t.Helper()
	must(t, w.Process.Signal(sig))
	_ = w.Wait()
	if status := w.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != sig {
		t.Errorf("after %v: %v", sig, w.ProcessState)
	}
	if got := string(testkit.Read(t, w.path)); got != "old" {
		t.Errorf("after %v the file holds %.20q", sig, got)
	}
}

func (w writer) hidden() []string {
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(w.path), ".*"))
	return paths
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		w := startWriter(t, "")
		before := w.hidden()
		w.diesOf(t, sig)
		if len(before) != 1 || w.hidden() != nil {
			t.Errorf("%v: %v before, %v after", sig, before, w.hidden())
		}
	}
}

func TestTheFirstInterruptCanBeTheCallers(t *testing.T) {
	for _, again := range []bool{false, true} {
		w := startWriter(t, "spare")
		must(t, w.Process.Signal(os.Interrupt))
		time.Sleep(time.Millisecond)            // or the system would merge the two
		must(t, w.Process.Signal(os.Interrupt)) // as timeout -s INT does
		w.hear(t, "interrupted\n")
		if again {
			time.Sleep(3 * disk.Echo)
			w.diesOf(t, syscall.SIGINT)
		} else if err := errors.Join(w.in.Close(), w.Wait()); err != nil || len(testkit.Read(t, w.path)) != 1<<17 {
			t.Errorf("the write did not finish: %v", err)
		}
		if left := w.hidden(); left != nil {
			t.Errorf("left behind: %v", left)
		}
	}
}

func TestALaterWriteSweepsUpAfterAKill(t *testing.T) {
	for _, c := range []struct{ killed, rested bool }{{true, true}, {true, false}, {false, false}} {
		w := startWriter(t, "")
		temporary, usersOwn := w.hidden()[0], filepath.Join(filepath.Dir(w.path), ".contactlens-notes.tmp")
		write(t, usersOwn, "mine")
		if c.killed {
			w.diesOf(t, syscall.SIGKILL)
		}
		if c.rested {
			then := time.Now().Add(-2 * time.Hour)
			must(t, errors.Join(os.Chtimes(temporary, then, then), os.Chtimes(usersOwn, then, then)))
		}
		must(t, writeBytes(w.path+".other", nil))
		want := []string{temporary, usersOwn}
		if c.killed && c.rested {
			want = want[1:]
		}
		if got := w.hidden(); !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", c, got, want)
		}
	}
}
