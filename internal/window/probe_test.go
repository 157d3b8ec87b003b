package window_test

import (
	"fmt"
	"image"
	"os"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/draw"
	"github.com/contactlens/contactlens/internal/draw/drawtest"
	"github.com/contactlens/contactlens/internal/host"
	"github.com/contactlens/contactlens/internal/window"
)

// probeVariable makes the test binary open a window in place of running tests, since a process can
// open only one. Its value names the app.
const probeVariable = "CONTACTLENS_PROBE"

var probes = map[string]func() error{
	"echo":  func() error { return window.Run(&echo{title: "echo"}) },
	"empty": runEmpty,
	"crowd": runCrowd,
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
func (d *desk) openProbe(name string) {
	d.t.Helper()
	d.start("env", probeVariable+"="+name, self(d.t))
}

// echo shows the test sheet, and prints each event and each frame. Typing sets its title, and it
// closes at the second request.
type echo struct {
	size     draw.Point
	scale    float64
	title    string
	quits    int
	advances int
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
	if e.advances++; e.advances%10 == 0 {
		fmt.Println("10 advances")
	}
	return false
}

func (e *echo) Frame() *draw.List {
	fmt.Println("frame")
	list := drawtest.Sheet(e.scale)
	list.Size = e.size
	return list
}

func (e *echo) Picture() *image.RGBA { return nil }
func (e *echo) Title() string        { return e.title }
func (e *echo) Done() bool           { return e.quits > 1 }
func (e *echo) Close()               {}
