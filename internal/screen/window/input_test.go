package window

import (
	"io/fs"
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
