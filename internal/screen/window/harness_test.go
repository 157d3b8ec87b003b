package window_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// The tests that use this harness open real windows, one at a time. They need the tools that .ci/run
// installs and a display of their own, and are skipped unless asked for:
//
//	CONTACTLENS_WINDOW=1 xvfb-run -a -s '-screen 0 2600x1700x24' go test -count=1 ./internal/screen/window

// patience is how long a condition may take to come true on a busy machine.
const patience = 60 * time.Second

var cleanups []func() // run when all tests have ended

func TestMain(m *testing.M) {
	if name := os.Getenv(probeVariable); name != "" {
		os.Exit(runProbe(name))
	}
	m.Run()
	for _, cleanup := range cleanups {
		cleanup()
	}
}

// keepDisplay stays connected, because an X server restarts whenever its last client leaves.
var keepDisplay = sync.OnceValue(func() error {
	spy := exec.Command("xprop", "-root", "-spy")
	out, err := spy.StdoutPipe()
	if err == nil {
		err = spy.Start()
	}
	if err != nil {
		return err
	}
	cleanups = append(cleanups, func() { _ = spy.Process.Kill() })
	if _, err := out.Read(make([]byte, 1)); err != nil {
		return fmt.Errorf("xprop cannot reach the display: %w", err)
	}
	return nil
})

var program = sync.OnceValues(func() (string, error) {
	dir, err := os.MkdirTemp("", "contactlens-test")
	if err != nil {
		return "", err
	}
	cleanups = append(cleanups, func() { os.RemoveAll(dir) })
	path := filepath.Join(dir, "contactlens")
	if out, err := exec.Command("go", "build", "-o", path, "../../..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// desk is a temporary folder, and at most one window that was started in it.
type desk struct {
	t      testing.TB
	dir    string   // the working folder
	env    []string // of every process; the user's own folders are out of its reach
	id     string   // of the window
	pid    int
	log    string // the file that takes the window's stdout and stderr
	exited chan struct{}
	status int // valid once exited is closed
}

func newDesk(t testing.TB) *desk {
	t.Helper()
	if os.Getenv("CONTACTLENS_WINDOW") != "1" {
		t.Skip("set CONTACTLENS_WINDOW=1 under xvfb-run to open real windows")
	}
	home := t.TempDir()
	d := &desk{t: t, dir: t.TempDir(), log: filepath.Join(home, "output")}
	d.must(keepDisplay())
	d.env = append(os.Environ(), "LANG=C", "LC_ALL=C", "LANGUAGE=")
	for _, name := range []string{"CONFIG", "CACHE", "DATA", "STATE"} {
		d.env = append(d.env, "XDG_"+name+"_HOME="+filepath.Join(home, name))
	}
	return d
}

// path returns the full name of a file in the working folder.
func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

// write puts a file in the working folder.
func (d *desk) write(name, content string) {
	d.t.Helper()
	d.must(os.WriteFile(d.path(name), []byte(content), 0o666))
}

// run runs a command of the program that opens no window, and returns its output.
func (d *desk) run(args ...string) string {
	d.t.Helper()
	path, err := program()
	d.must(err)
	return string(d.tool(path, args...))
}

// open starts the program, and returns when its window shows a picture and has the keyboard.
func (d *desk) open(args ...string) {
	d.t.Helper()
	path, err := program()
	d.must(err)
	d.start(path, args...)
}

func (d *desk) start(path string, args ...string) {
	d.t.Helper()
	log, err := os.Create(d.log)
	d.must(err)
	defer log.Close()
	cmd, exited := d.command(path, args...), make(chan struct{})
	cmd.Stdout, cmd.Stderr = log, log
	d.must(cmd.Start())
	d.id, d.pid, d.exited = "", cmd.Process.Pid, exited
	go func() {
		_ = cmd.Wait()
		d.status = cmd.ProcessState.ExitCode()
		close(exited)
	}()
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-exited
	})
	d.until("the window opens", func() bool {
		out, _ := d.command("xdotool", "search", "--onlyvisible", "--pid", fmt.Sprint(d.pid)).Output()
		d.id = strings.TrimSpace(string(out))
		return d.id != ""
	})
	d.xdotool("windowfocus", "--sync", d.id)
	d.move(2, 2)
	d.until("the window shows a picture", func() bool {
		pixels := d.grab().Pix
		return !bytes.Equal(pixels[4:], pixels[:len(pixels)-4])
	})
}

// output returns what the window's process has printed so far.
func (d *desk) output() string {
	data, _ := os.ReadFile(d.log)
	return string(data)
}

// untilPrints waits for the window's process to print some text.
func (d *desk) untilPrints(text string) {
	d.t.Helper()
	d.until(fmt.Sprintf("the program prints %q", text), func() bool { return strings.Contains(d.output(), text) })
}

// untilExits waits for the window's process to end, and returns its exit status.
func (d *desk) untilExits() int {
	d.t.Helper()
	d.until("the program ends", d.ended)
	return d.status
}

// until waits for a condition. It fails the test if that takes too long or the program ends first.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		ended := d.ended()
		switch {
		case holds():
			return
		case ended:
			d.t.Fatalf("the program ended with status %d before %s:\n%s", d.status, what, d.output())
		case time.Now().After(deadline):
			if d.id != "" {
				d.keep("window", d.grab())
			}
			d.t.Fatalf("gave up waiting until %s:\n%s", what, d.output())
		}
	}
}

func (d *desk) ended() bool {
	select {
	case <-d.exited:
		return true
	default:
		return false
	}
}

// keep saves a picture as an artifact, which outlives the test under go test -artifacts.
func (d *desk) keep(name string, img image.Image) {
	d.must(testkit.WritePNG(filepath.Join(d.t.ArtifactDir(), name+".png"), img))
}

func (d *desk) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = d.dir, d.env
	return cmd
}

func (d *desk) tool(path string, args ...string) []byte {
	d.t.Helper()
	var stderr bytes.Buffer
	cmd := d.command(path, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s%s\nThe window's output:\n%s", filepath.Base(path), args, err, out, &stderr, d.output())
	}
	return out
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}
