package viewer

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// driver works a viewer as a window would, in a folder of its own. The tests are inside the package
// so that they can find widgets by id, and read the state that the pictures are made from.
type driver struct {
	*app
	t     testing.TB
	out   bytes.Buffer
	blind bool // no frame is built after an event
}

var yard = filepath.Join(testkit.Root(), "viewer", "testdata", "yard.yaml")

const oneTick = 66407 * time.Microsecond

// drive opens a copy of the yard as yard.yaml, unless config names another file.
func drive(t testing.TB, config host.Config) *driver {
	t.Helper()
	text := testkit.Read(t, yard)
	t.Chdir(t.TempDir())
	d := &driver{t: t}
	d.write("yard.yaml", string(text))
	config.File, config.Interactive, config.Drafts = cmp.Or(config.File, "yard.yaml"), true, "drafts"
	d.restart(config)
	return d
}

func (d *driver) restart(config host.Config) {
	d.t.Helper()
	config.Out, config.Budget = &d.out, cmp.Or(config.Budget, 300_000)
	v, err := Start(config)
	d.must(err)
	d.t.Cleanup(v.Close)
	d.app = v.(*app)
	d.Advance(0)
	d.Frame()
}

func (d *driver) state() *model.State { return d.model.State() }

func (d *driver) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *driver) write(name, content string) { d.must(os.WriteFile(name, []byte(content), 0o644)) }
func (d *driver) read(name string) string    { return string(testkit.Read(d.t, name)) }

func (d *driver) send(events ...host.Event) {
	for _, e := range events {
		d.Handle(e)
		d.Advance(0)
		if !d.blind {
			d.Frame()
		}
	}
}

// press taps keys, each within one frame. "Ctrl+S" and "Shift+ArrowUp" carry their modifiers.
func (d *driver) press(keys ...string) {
	for _, key := range keys {
		var mods host.Mods
		for prefix, mod := range map[string]host.Mods{"Ctrl+": host.Ctrl, "Shift+": host.Shift} {
			if strings.Contains(key, prefix) {
				key, mods = strings.Replace(key, prefix, "", 1), mods|mod
			}
		}
		d.Handle(host.Event{Kind: host.KeyDown, Key: host.Key(key), Label: key, Mods: mods})
		d.send(host.Event{Kind: host.KeyUp, Key: host.Key(key), Mods: mods})
	}
}

// hold walks with keys for some ticks, and lets the body come to rest.
func (d *driver) hold(keys string, ticks int) {
	for _, key := range keys {
		d.Handle(host.Event{Kind: host.KeyDown, Key: host.Key(key)})
	}
	for range ticks {
		d.Advance(oneTick)
	}
	for _, key := range keys {
		d.Handle(host.Event{Kind: host.KeyUp, Key: host.Key(key)})
	}
	d.Advance(time.Second)
	d.Frame()
}

func (d *driver) dragAcross(from, to draw.Point, mods host.Mods) {
	d.send(host.Event{Kind: host.PointerMove, At: from}, host.Event{Kind: host.PointerDown, At: from, Mods: mods},
		host.Event{Kind: host.PointerMove, At: from.Lerp(to, 0.5), Mods: mods}, host.Event{Kind: host.PointerMove, At: to, Mods: mods},
		host.Event{Kind: host.PointerUp, At: to, Mods: mods})
}

// at returns where a point of the level is on the screen.
func (d *driver) at(x, z float64) draw.Point { return d.state().Viewport.ToScreen(draw.Pt(x, z)) }

func (d *driver) clickAt(at draw.Point) { d.dragAcross(at, at, 0) }

func (d *driver) place(id ui.ID) draw.Rect {
	d.t.Helper()
	r, ok := d.panels.Place(id)
	if !ok {
		d.t.Fatalf("there is no %q in sight of:\n%s", id, d.words())
	}
	return r
}

func (d *driver) clickOn(ids ...ui.ID) {
	d.t.Helper()
	for _, id := range ids {
		d.clickAt(d.place(id).Center())
	}
}

// choose picks the item of a menu that has some words in it.
func (d *driver) choose(menu ui.ID, words string) {
	d.t.Helper()
	d.clickOn(menu)
	for _, op := range slices.Backward(d.Frame().Ops) {
		if op.Kind == draw.KindText && strings.Contains(op.Text, words) {
			d.clickAt(op.At)
			return
		}
	}
	d.t.Fatalf("%s has no %q", menu, words)
}

// enter types into the focused field, as a keyboard does, and presses Enter.
func (d *driver) enter(typed string) {
	for _, r := range typed {
		key := host.Key(strings.ToUpper(string(r)))
		d.send(host.Event{Kind: host.KeyDown, Key: key}, host.Event{Kind: host.Typed, Text: string(r)}, host.Event{Kind: host.KeyUp, Key: key})
	}
	d.press("Enter")
}

// words returns all the text in the frame.
func (d *driver) words() string {
	var all []string
	for _, op := range d.Frame().Ops {
		if op.Kind == draw.KindText {
			all = append(all, op.Text)
		}
	}
	return strings.Join(all, " ")
}

func (d *driver) shows(want ...string) {
	d.t.Helper()
	for _, s := range want {
		if !strings.Contains(d.words(), s) {
			d.t.Fatalf("%q is not in:\n%s", s, d.words())
		}
	}
}

// untilShows lets background work arrive.
func (d *driver) untilShows(want string) {
	d.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(d.words(), want) && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
		d.Advance(0)
	}
	d.shows(want)
}

func (d *driver) walked(want string) {
	d.t.Helper()
	if got, _ := d.state().Timeline().Recording().Script(); got.String() != want {
		d.t.Fatalf("the walk is %q, want %q", got, want)
	}
}

func (d *driver) atTick(want int) {
	d.t.Helper()
	if got := d.state().Timeline().Cursor(); got != want {
		d.t.Fatalf("tick %d is on show, want %d", got, want)
	}
}

func script(t testing.TB, keys string) replay.Script {
	t.Helper()
	s, err := replay.ParseScript("keys", keys)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wait is the command that lets all background work end.
func wait(d *model.Model) { d.Session.Wait() }
