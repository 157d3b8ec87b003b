package window_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/picture"
	"github.com/contactlens/contactlens/internal/screen/window"
	"github.com/contactlens/contactlens/viewer"
)

// The tests that use this harness open real windows, one at a time. They need the tools that .ci/run
// installs and a display of their own, and are skipped unless asked for:
//
//	CONTACTLENS_WINDOW=1 xvfb-run -a -s '-screen 0 2600x1700x24' go test -count=1 ./internal/screen/window

// timeout is how long a condition may take to come true on a busy machine.
const timeout = 60 * time.Second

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

// desktop is a temporary folder, and at most one window that was started in it.
type desktop struct {
	t      testing.TB
	dir    string   // the working folder
	env    []string // of every process; the user's own folders are out of its reach
	id     string   // of the window
	pid    int
	log    string // the file that takes the window's stdout and stderr
	exited chan struct{}
	status int // valid once exited is closed
}

func newDesktop(t testing.TB) *desktop {
	t.Helper()
	if os.Getenv("CONTACTLENS_WINDOW") != "1" {
		t.Skip("set CONTACTLENS_WINDOW=1 under xvfb-run to open real windows")
	}
	home := t.TempDir()
	d := &desktop{t: t, dir: t.TempDir(), log: filepath.Join(home, "output")}
	d.must(keepDisplay())
	d.env = append(os.Environ(), "LANG=C", "LC_ALL=C", "LANGUAGE=")
	for _, name := range []string{"CONFIG", "CACHE", "DATA", "STATE"} {
		d.env = append(d.env, "XDG_"+name+"_HOME="+filepath.Join(home, name))
	}
	return d
}

// path returns the full name of a file in the working folder.
func (d *desktop) path(name string) string { return filepath.Join(d.dir, name) }

// write puts a file in the working folder.
func (d *desktop) write(name, content string) {
	d.t.Helper()
	d.must(os.WriteFile(d.path(name), []byte(content), 0o666))
}

// run runs a command of the program that opens no window, and returns its output.
func (d *desktop) run(args ...string) string {
	d.t.Helper()
	path, err := program()
	d.must(err)
	return string(d.tool(path, args...))
}

// open starts the program, and returns when its window shows a picture and has the keyboard.
func (d *desktop) open(args ...string) {
	d.t.Helper()
	path, err := program()
	d.must(err)
	d.start(path, args...)
}

func (d *desktop) start(path string, args ...string) {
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
func (d *desktop) output() string {
	data, _ := os.ReadFile(d.log)
	return string(data)
}

// untilPrints waits for the window's process to print some text.
func (d *desktop) untilPrints(text string) {
	d.t.Helper()
	d.until(fmt.Sprintf("the program prints %q", text), func() bool { return strings.Contains(d.output(), text) })
}

// untilExits waits for the window's process to end, and returns its exit status.
func (d *desktop) untilExits() int {
	d.t.Helper()
	d.until("the program ends", d.ended)
	return d.status
}

// until waits for a condition. It fails the test if that takes too long or the program ends first.
func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(timeout); ; time.Sleep(30 * time.Millisecond) {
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

func (d *desktop) ended() bool {
	select {
	case <-d.exited:
		return true
	default:
		return false
	}
}

// keep saves a picture as an artifact, which outlives the test under go test -artifacts.
func (d *desktop) keep(name string, img image.Image) {
	d.must(testkit.WritePNG(filepath.Join(d.t.ArtifactDir(), name+".png"), img))
}

func (d *desktop) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = d.dir, d.env
	return cmd
}

func (d *desktop) tool(path string, args ...string) []byte {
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

func (d *desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// The harness's hands and eyes.

// press taps keys in turn, named as xdotool names them: "w", "space", "ctrl+s".
func (d *desktop) press(keys ...string) { d.xdotool(append([]string{"key"}, keys...)...) }

// hold presses a key until the returned function is called, or else the test ends.
func (d *desktop) hold(key string) (release func()) {
	d.xdotool("keydown", key)
	release = sync.OnceFunc(func() { d.xdotool("keyup", key) })
	d.t.Cleanup(release)
	return release
}

// move puts the pointer at a place in the window, in device pixels.
func (d *desktop) move(x, y int) {
	d.xdotool("mousemove", "--window", d.id, "--", fmt.Sprint(x), fmt.Sprint(y))
}

// click clicks the left button at a place in the window.
func (d *desktop) click(x, y int) {
	d.move(x, y)
	d.xdotool("click", "1")
}

func (d *desktop) title() string { return d.xdotool("getwindowname", d.id) }

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	return strings.TrimSpace(string(d.tool("xdotool", args...)))
}

// grab returns the window's pixels.
func (d *desktop) grab() *image.RGBA {
	d.t.Helper()
	dump := d.tool("xwd", "-silent", "-nobdrs", "-id", d.id)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	header, width, height, bigEndian, size, stride, colours := field(0), field(4), field(5), field(7), field(11)/8, field(12), field(19)
	if bigEndian != 0 || size < 3 {
		d.t.Fatal("the display must be 24 bits deep, and little-endian")
	}
	img, rows := image.NewRGBA(image.Rect(0, 0, width, height)), dump[header+12*colours:]
	for i := range width * height {
		bgr := rows[i/width*stride+i%width*size:]
		copy(img.Pix[4*i:], []byte{bgr[2], bgr[1], bgr[0], 255})
	}
	return img
}

// The back ends antialias differently, so one pixel in a thousand, at corners and along thin shapes,
// may differ by more than nearTolerance out of 255.
const nearTolerance = 48

func nearPixels(img image.Image) int { return img.Bounds().Dx() * img.Bounds().Dy() / 1000 }

// untilShows waits for the window to be close to a picture.
func (d *desktop) untilShows(want image.Image) {
	d.t.Helper()
	var last picture.Difference
	defer func() {
		d.t.Logf("%d pixels differ by more than %d, and the worst by %d", last.Pixels, nearTolerance, last.Largest)
		if d.t.Failed() && last.Image != nil {
			d.keep("difference", last.Image)
		}
	}()
	d.until("the window is close to the picture", func() bool {
		last = picture.Compare(d.grab(), want, nearTolerance)
		return last.Pixels <= nearPixels(want)
	})
}

// setScale makes the display a HiDPI one for the windows that this test opens afterwards.
func (d *desktop) setScale(scale float64) {
	d.t.Helper()
	d.tool("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %v", 96*scale))
	d.t.Cleanup(func() { d.tool("xprop", "-root", "-remove", "RESOURCE_MANAGER") })
}

// probeVariable makes the test binary open a window in place of running tests, since a process can
// open only one. Its value names the app.
const probeVariable = "CONTACTLENS_PROBE"

// plain makes a probe look the same whatever fonts the system has.
var plain = window.Options{BitmapFont: true}

var probes = map[string]func() error{
	"echo":     func() error { return window.Run(&echo{title: "echo"}, plain) },
	"overflow": func() error { return window.Run(&overflow{}, plain) },
	"typist":   runTypist,
	"still":    runStill,
	"empty":    runEmpty,
	"crowd":    runCrowd,
}

func runProbe(name string) int {
	if err := probes[name](); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
	return 0
}

// self returns the path of the test binary.
func self(t testing.TB) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// openProbe is open for one of the probes.
func (d *desktop) openProbe(name string) {
	d.t.Helper()
	d.start("env", probeVariable+"="+name, self(d.t))
}

// echo shows the test sheet, and prints each event and each frame. Typing sets its title, and it
// closes at the second request.
type echo struct {
	size  draw.Point
	scale float64
	title string
	quits int
	pulse
}

func (e *echo) Handle(event host.Event) {
	switch event.Kind {
	case host.Resize:
		e.size, e.scale = event.Size, event.Scale
	case host.Typed:
		e.title = "typed " + event.Text
	case host.Quit:
		e.quits++
	}
	fmt.Println(window.Describe(event))
}

func (e *echo) Advance(time.Duration) bool {
	e.beat()
	return false
}

func (e *echo) Frame() *draw.List {
	fmt.Println("frame")
	list := drawtest.Sheet(e.scale)
	list.Size = e.size
	return list
}

func (e *echo) Picture() *image.RGBA     { return nil }
func (e *echo) Title() string            { return e.title }
func (e *echo) Wake() <-chan struct{}    { return nil }
func (e *echo) Caret() (draw.Rect, bool) { return draw.Rect{}, false }
func (e *echo) Done() bool               { return e.quits > 1 }
func (e *echo) Close()                   {}

// pulse shows a test that updates go on.
type pulse int

func (p *pulse) beat() {
	if *p++; *p%10 == 0 {
		fmt.Println("10 advances")
	}
}

// overflow is echo with more huge letters than the atlas holds, before and after the sheet and beside it.
type overflow struct{ echo }

func (o *overflow) Frame() *draw.List {
	var letters draw.List
	letters.Clip(draw.XYWH(700, 0, 500, 500))
	for r := '一'; r < '一'+60; r++ {
		letters.Text(draw.Pt(700, 300), string(r), draw.Font{Size: 255}, draw.Color{R: 255, A: 255})
	}
	list := o.echo.Frame()
	letters.Clip(draw.Rect{Max: list.Size})
	list.Ops = slices.Concat(letters.Ops, list.Ops, letters.Ops)
	return list
}

// still is the viewer, and prints each frame.
type still struct {
	host.App
	pulse
}

func runStill() error {
	app, err := viewer.Start(host.Config{File: "tour", Interactive: true})
	if err != nil {
		return err
	}
	defer app.Close()
	return window.Run(&still{App: app}, plain)
}

func (s *still) Advance(elapsed time.Duration) bool {
	s.beat()
	return s.App.Advance(elapsed)
}

func (s *still) Frame() *draw.List {
	fmt.Println("frame")
	return s.App.Frame()
}
