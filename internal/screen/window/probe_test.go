package window_test

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/window"
	"github.com/contactlens/contactlens/viewer"
)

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
func (d *desk) openProbe(name string) {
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

func (e *echo) Picture() *image.RGBA { return nil }
func (e *echo) Title() string        { return e.title }
func (e *echo) Done() bool           { return e.quits > 1 }
func (e *echo) Close()               {}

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
