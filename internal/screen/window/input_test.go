package window

import (
	"errors"
	"image"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

func TestSnapshotsBecomeEvents(t *testing.T) {
	press, release := control{pressed: true, down: true}, control{released: true}
	tap, again := control{pressed: true, released: true}, control{pressed: true, released: true, down: true}
	const w, enter = ebiten.KeyW, ebiten.KeyEnter
	layout := "w"
	s := snapshot{focused: true, inside: true, keyName: func(key ebiten.Key) string {
		if key == ebiten.KeyIntlBackslash {
			t.Error("asked for the name of a key that a keyboard may lack")
		}
		return map[ebiten.Key]string{w: layout}[key]
	}}
	var in input
	now := time.Unix(0, 0)
	for _, frame := range []struct {
		name   string
		change func()
		want   string
	}{
		{"the first frame", func() {}, "layout W=W"},
		{"a tap", func() { s.keys[w] = tap }, `down W "W"; up W`},
		{"a press", func() { s.keys[w] = press }, `down W "W"`},
		{"too soon to repeat", func() { now = now.Add(repeatDelay / 2) }, ""},
		{"one repeat however late", func() { now = now.Add(time.Hour) }, `down W "W" again`},
		{"up and down again", func() { s.keys[w] = again }, `up W; down W "W"`},
		{"up, down and up", func() { s.keys[w] = tap }, `up W; down W "W"; up W`},
		{"no repeat once up", func() { now = now.Add(time.Hour) }, ""},
		{"click, type, confirm", func() { s.buttons[host.Left], s.keys[enter], s.text = tap, tap, "墙" },
			`press 0 {0 0}; release 0 {0 0}; typed "墙"; down Enter ""; up Enter`},
		{"a key and a click", func() { s.buttons[host.Left], s.keys[w] = tap, tap }, `down W "W"; up W; press 0 {0 0}; release 0 {0 0}`},
		{"another layout", func() { layout, s.keys[w], s.mods = "z", press, host.Ctrl }, `layout W=Z +ctrl; down W "Z" +ctrl`},
		{"a flick of the wheel", func() { s.notches = -300 }, "wheel -4"},
		{"leaving", func() { s.pointer, s.inside = draw.Pt(-1, 0), false }, "move {-1 0}"},
		{"moving outside", func() { s.pointer = draw.Pt(-9, 0) }, ""},
		{"starting a drag", func() { s.pointer, s.buttons[host.Right] = draw.Pt(5, 0), press; s.inside = true }, "move {5 0}; press 2 {5 0}"},
		{"made-up releases", func() { s.focused, s.keys[w], s.buttons[host.Right] = false, release, release }, "blur"},
		{"late made-up releases", func() { s.keys[w] = release; now = now.Add(time.Hour) }, ""},
		{"a drop", func() { s.dropped = dropped{} }, `drop ["/a.yaml" "/b" "/c.jsonl"]`},
		{"closing", func() { s.closing = true }, "quit"},
	} {
		frame.change()
		var got []string
		for _, event := range in.events(&s, now) {
			got = append(got, Describe(event))
		}
		if diff := cmp.Diff(frame.want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%s:\n%s", frame.name, diff)
		}
		for key := range s.keys {
			s.keys[key] = control{down: s.keys[key].down}
		}
		for button := range s.buttons {
			s.buttons[button] = control{down: s.buttons[button].down}
		}
		s.mods, s.text, s.notches, s.dropped = 0, "", 0, nil
	}
}

// dropped is laid out as Ebitengine lays out a file, a folder, and a file from somewhere else.
type dropped struct{}

var droppedFiles = fstest.MapFS{
	"a.yaml":            {},
	"b":                 {Mode: fs.ModeDir, ModTime: time.Unix(1, 0)},
	"b/inside.yaml":     {},
	"elsewhere/c.jsonl": {},
}

func (dropped) Open(name string) (fs.File, error) { return droppedFiles.Open(name) }

func (dropped) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := droppedFiles.ReadDir(name)
	for i := range entries {
		entries[i] = droppedEntry{entries[i]}
	}
	return entries, err
}

type droppedEntry struct{ fs.DirEntry }

func (e droppedEntry) AbsPath() string { return "/" + e.Name() }

// quiet is the snapshot of a frame in which nothing happens.
func quiet() *snapshot {
	return &snapshot{focused: true, inside: true, keyName: func(ebiten.Key) string { return "" }}
}

// started returns an input that is past the events of its first frame.
func started() *input {
	in := &input{}
	in.events(quiet(), time.Time{})
	return in
}

func describeAll(events []host.Event) string {
	var lines []string
	for _, event := range events {
		lines = append(lines, Describe(event))
	}
	return strings.Join(lines, "; ")
}

func TestGamepadsBecomeOneStick(t *testing.T) {
	push := func(x, y float64) []gamepad { return []gamepad{{stick: draw.Pt(x, y)}} }
	in := started()
	for _, frame := range []struct {
		name    string
		pads    []gamepad
		blurred bool
		want    string
	}{
		{name: "in the dead zone", pads: push(0.1, -0.15)},
		{name: "not a number", pads: push(math.NaN(), 0)},
		{name: "half way right", pads: push(0.6, 0), want: "stick {0.50 0.00}"},
		{name: "trembling", pads: push(0.604, 0.002)},
		{name: "a square gate's upper left corner", pads: push(-1, -1), want: "stick {-0.71 0.71}"},
		{name: "the d-pad first", pads: []gamepad{{stick: draw.Pt(-1, 0), down: true, right: true}}, want: "stick {0.71 -0.71}"},
		{name: "the second pad", pads: []gamepad{{}, {up: true}}, want: "stick {0.00 1.00}"},
		{name: "losing focus", pads: push(1, 0), blurred: true, want: "stick {0.00 0.00}; blur"},
		{name: "without focus", pads: push(0, 1), blurred: true},
		{name: "focus again", pads: push(0, 1), want: "stick {0.00 -1.00}"},
		{name: "barely pushed", pads: push(0.201, 0), want: "stick {0.00 0.00}"},
		{name: "unplugged", want: "stick {0.00 0.00}"},
		{name: "still unplugged"},
	} {
		s := quiet()
		s.gamepads, s.focused = frame.pads, !frame.blurred
		if got := describeAll(in.events(s, time.Time{})); got != frame.want {
			t.Errorf("%s: got %q, want %q", frame.name, got, frame.want)
		}
	}
}

func TestAStickKeepsItsAngleAndIsAtMostOneLong(t *testing.T) {
	for angle := -3.14; angle < 3.14; angle += 0.001 {
		got := gamepad{stick: draw.Polar(1.2, angle)}.direction()
		if got.Len() > 1 || got.Len() < 0.999999 || math.Abs(got.Angle()+angle) > 1e-9 {
			t.Fatalf("at %v the stick is %v", angle, got)
		}
	}
}

func TestQuickPressesInOnePlaceAreCounted(t *testing.T) {
	in, now := started(), time.Unix(0, 0)
	for i, press := range []struct {
		after  time.Duration
		x      float64
		button host.Button
		want   int
	}{
		{0, 0, host.Left, 1}, {200, 2, host.Left, 2}, {200, 2, host.Left, 3},
		{900, 2, host.Left, 1}, {200, 20, host.Left, 1}, {200, 20, host.Right, 1},
	} {
		s := quiet()
		s.pointer.X, s.buttons[press.button] = press.x, control{pressed: true, released: true}
		now = now.Add(press.after * time.Millisecond)
		events := in.events(s, now)
		if got := events[len(events)-2].Clicks; got != press.want {
			t.Errorf("press %d is click %d, want %d", i, got, press.want)
		}
	}
}

func TestTheFirstSizeFitsTheScreen(t *testing.T) {
	for _, c := range []struct {
		wanted       draw.Point
		screen, want image.Point
	}{
		{draw.Point{}, image.Pt(1920, 1080), image.Pt(1280, 800)},
		{draw.Point{}, image.Pt(1366, 768), image.Pt(1280, 678)},
		{draw.Pt(1500.4, 900), image.Pt(1920, 1080), image.Pt(1500, 900)},
		{draw.Pt(3840, 2100), image.Pt(1920, 1080), image.Pt(1920, 990)},
		{draw.Pt(1, 1), image.Pt(1920, 1080), image.Pt(800, 500)},
		{draw.Pt(math.NaN(), -1), image.Point{}, image.Pt(1280, 800)},
		{draw.Pt(math.Inf(1), 600), image.Point{}, image.Pt(8192, 600)},
	} {
		if got := image.Pt(firstSize(c.wanted, c.screen)); got != c.want {
			t.Errorf("%v on %v: got %v, want %v", c.wanted, c.screen, got, c.want)
		}
	}
}

// faultyClipboard fails each call, once its channel lets it.
type faultyClipboard chan struct{}

func (c faultyClipboard) Read() (string, error) { return "", c.Write("") }

func (c faultyClipboard) Write(string) error {
	<-c
	return errors.New("refused")
}

func TestAStuckClipboardDoesNotStopTheWindow(t *testing.T) {
	system := make(faultyClipboard)
	c := &timeoutClipboard{system: system, timeout: time.Millisecond}
	if _, err := c.Read(); err == nil {
		t.Error("a read that got no answer has no error")
	}
	close(system)
	c.timeout, c.retryAt = time.Hour, time.Time{}
	if content, err := c.Read(); content != "" || err != nil {
		t.Errorf("a clipboard without text gives %q, %v", content, err)
	}
	if err := c.Write("x"); err == nil {
		t.Error("a refused write has no error")
	}
}
