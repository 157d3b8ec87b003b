package window_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
	"github.com/contactlens/contactlens/internal/screen/picture"
	"github.com/contactlens/contactlens/replay"
)

func TestNoDisplayPointsToOtherCommands(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 can lack a display")
	}
	for display, cause := range map[string]string{"": "DISPLAY is not set", "not a display": `"not a display" does not answer`} {
		cmd := exec.Command(self(t))
		cmd.Env = append(os.Environ(), probeVariable+"=echo", "DISPLAY="+display)
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Skipf("the test binary cannot start itself, as under an emulator: %v", err)
		}
		for _, want := range []string{cause, "contactlens shot", "contactlens run"} {
			if !strings.Contains(string(out), want) {
				t.Errorf("with DISPLAY=%q the output lacks %q:\n%s", display, want, out)
			}
		}
	}
}

// untilEvents waits for lines to be printed in order, with any others between them.
func (d *desktop) untilEvents(lines ...string) {
	d.t.Helper()
	d.until(fmt.Sprintf("the app has seen %q", lines), func() bool {
		left := lines
		for line := range strings.Lines(d.output()) {
			if len(left) > 0 && line == left[0]+"\n" {
				left = left[1:]
			}
		}
		return len(left) == 0
	})
}

// settle waits for ten updates or more.
func (d *desktop) settle() {
	d.t.Helper()
	count := func() int { return strings.Count(d.output(), "10 advances") }
	goal := count() + 2
	d.until("time passes", func() bool { return count() >= goal })
}

func TestKeysAndMouseReachTheApp(t *testing.T) {
	d := newDesktop(t)
	d.openProbe("echo")
	d.untilEvents("resize {1280 800} ×1", "layout W=W")

	d.xdotool("key", "--delay", "0", "w")
	d.untilEvents(`down W "W"`, "up W")
	d.until("the title follows the app", func() bool { return d.title() == "typed w" })
	d.xdotool("key", "--delay", "0", "ctrl+s")
	d.untilEvents(`down S "S" +ctrl`)
	d.settle()
	release := d.hold("Left")
	d.untilEvents(`down ArrowLeft ""`, `down ArrowLeft "" again`, `down ArrowLeft "" again`)
	release()
	d.untilEvents("up ArrowLeft")

	d.click(300, 200)
	d.untilEvents("move {300 200}", "press 0 {300 200}", "release 0 {300 200}")
	d.xdotool("click", "4")
	d.untilEvents("wheel 1")
	d.xdotool("mousedown", "3")
	d.untilEvents("press 2 {300 200}")
	d.move(1300, 200)
	d.xdotool("mouseup", "3")
	d.untilEvents("move {1300 200}", "release 2 {1300 200}")

	d.xdotool("windowsize", d.id, "900", "600")
	d.untilEvents("resize {900 600} ×1", "frame")
	if strings.Contains(d.output(), `typed "s"`) {
		t.Errorf("Ctrl+S typed a letter:\n%s", d.output())
	}
}

func TestLosingFocusIsABlurAndNoRelease(t *testing.T) {
	d := newDesktop(t)
	d.openProbe("echo")
	d.hold("d")
	d.untilEvents(`down D "D"`)
	newDesktop(t).openProbe("echo")
	d.untilEvents("blur")
	d.settle()
	if _, after, _ := strings.Cut(d.output(), "blur"); strings.Contains(d.output(), "up D") || strings.Contains(after, "down D") {
		t.Errorf("the key made events at or after the blur:\n%s", d.output())
	}
}

func TestAnIdleWindowDoesNotRedraw(t *testing.T) {
	d := newDesktop(t)
	d.openProbe("still")
	frames := func() int { return strings.Count(d.output(), "frame") }
	d.settle()
	before := frames()
	d.settle()
	d.settle()
	if drawn := frames() - before; drawn != 0 {
		t.Errorf("%d frames were drawn with nothing going on", drawn)
	}
	d.press("w")
	d.until("a tap wakes the window", func() bool { return frames() > before })
}

func TestTrianglesLookLikeSoftware(t *testing.T) {
	for _, c := range []struct {
		probe string
		scale float64
	}{{"echo", 1}, {"echo", 1.5}, {"echo", 2}, {"overflow", 1}} {
		scale := c.scale
		t.Run(fmt.Sprint(c.probe, scale), func(t *testing.T) {
			d := newDesktop(t)
			d.setScale(scale)
			d.openProbe(c.probe)
			d.untilEvents(fmt.Sprintf("resize {1280 800} ×%v", scale))
			d.click(int(300*scale), int(200*scale))
			d.untilEvents("press 0 {300 200}")

			want, err := testkit.ReadPNG(fmt.Sprintf("../draw/drawtest/testdata/sheet-%v.png", scale))
			d.must(err)
			area := drawtest.Sheet(scale).Pixels()
			got := d.grab()
			if size := draw.Pt(1280, 800).Mul(scale); got.Rect.Dx() != int(size.X) || got.Rect.Dy() != int(size.Y) {
				t.Errorf("the window has %v pixels, want %v", got.Rect.Size(), size)
			}
			d.keep("window", got)
			difference := picture.Compare(got.SubImage(area), want, nearTolerance)
			t.Logf("%d pixels differ, the worst by %d", difference.Pixels, difference.Largest)
			if difference.Pixels > nearPixels(want) {
				d.keep("difference", difference.Image)
				t.Error("too many pixels differ")
			}
			area.Max.Y = int(150 * scale)
			text := picture.Compare(got.SubImage(area), want.(subImager).SubImage(area), 2)
			if text.Pixels > 0 {
				t.Errorf("text should be the same in both, but %d pixels differ, the worst by %d", text.Pixels, text.Largest)
			}
		})
	}
}

type subImager interface {
	SubImage(image.Rectangle) image.Image
}

func TestHoldingWStopsAtTheWallAndLooksLikeShot(t *testing.T) {
	d := newDesktop(t)
	level := testkit.Testdata("walks", "wall.yaml")
	d.open(level)
	release := d.hold("w")
	d.until("the body has stood still for five ticks of W", func() bool {
		_, ticks := d.saveWalk()
		return len(ticks) > 5 && ticks[len(ticks)-1].Position == ticks[len(ticks)-6].Position
	})
	release()
	var file string
	var last replay.Tick
	d.until("an idle tick ends the walk", func() bool {
		var ticks []replay.Tick
		file, ticks = d.saveWalk()
		last = ticks[len(ticks)-1]
		return last.Input.IsZero()
	})
	d.press("i")
	d.untilPrints("wall.keys")
	keys := strings.TrimSpace(string(testkit.Read(t, d.path("wall.keys"))))
	d.press("Escape") // dismisses the notice of the saved file

	// The wall's face is at z = 2.5 and the radius is 0.5. In wall.jsonl, the C# library stops here.
	if want := (fixmath.Vec{Z: 2043}); last.Position != want {
		t.Errorf("the body stopped at %v, want %v", last.Position, want)
	}
	d.run("verify", file)
	d.untilShows(d.shot(level, "--input", keys))
	if start := d.shot(level, "--input", keys, "--tick", "1"); picture.Compare(d.grab(), start, nearTolerance).Pixels < 3*nearPixels(start) {
		t.Error("the window is nearly as close to the first tick, so the comparison proves nothing")
	}
}

// saveWalk presses J, and returns the replay's file and its ticks.
func (d *desktop) saveWalk() (file string, ticks []replay.Tick) {
	d.t.Helper()
	before := len(d.output())
	d.press("j")
	d.until("the walk is saved", func() bool { return strings.HasSuffix(d.output()[before:], ".jsonl\n") })
	_, file, _ = strings.Cut(strings.TrimSpace(d.output()[before:]), "saved ")
	reader, err := replay.NewReader(file, bytes.NewReader(testkit.Read(d.t, file)))
	d.must(err)
	for {
		var tick replay.Tick
		err := reader.Next(&tick)
		if errors.Is(err, io.EOF) {
			return file, ticks
		}
		d.must(err)
		ticks = append(ticks, tick)
	}
}

// shot returns what the shot command draws.
func (d *desktop) shot(args ...string) image.Image {
	d.t.Helper()
	d.run(append([]string{"shot", "-o", "shot.png"}, args...)...)
	img, err := testkit.ReadPNG(d.path("shot.png"))
	d.must(err)
	return img
}

// room fills the view with one wall, 8 by 1, whose pixels give the scale.
const room = `# a room
player: {position: [0, 0], radius: 0.5, speed: 5}
colliders:
  - {name: wall, type: box, center: [0, 3], size: [8, 1]}   # the one to move
`

// findWall returns the pixels that the fill of a collider covers.
func (d *desktop) findWall() (wall image.Rectangle) {
	img, fill := d.grab(), color.RGBA{0x2a, 0x33, 0x42, 0xff}
	for y := range img.Rect.Dy() {
		for x := 0; x+8 < img.Rect.Dx(); x++ {
			if img.RGBAAt(x, y) == fill && img.RGBAAt(x+4, y) == fill && img.RGBAAt(x+8, y) == fill {
				wall = wall.Union(image.Rect(x, y, x+9, y+1))
			}
		}
	}
	return wall
}

func (d *desktop) unsaved() bool { return strings.Contains(d.title(), "unsaved") }

// editWall starts editing, and returns where the wall is then.
func (d *desktop) editWall() image.Rectangle {
	before := d.findWall()
	d.press("e")
	d.until("the level is fitted beside the list", func() bool { return d.findWall() != before })
	return d.findWall()
}

// nudgeWall moves the wall of room one unit up, in Edit mode.
func (d *desktop) nudgeWall() {
	wall := d.editWall()
	d.click(wall.Min.X+wall.Dx()/4, wall.Min.Y+wall.Dy()/2)
	d.until("the wall is selected", func() bool { return d.findWall().Empty() })
	d.press("shift+Up")
	d.until("the title shows unsaved work", d.unsaved)
}

func TestDragAWallAndSave(t *testing.T) {
	d := newDesktop(t)
	d.write("room.yaml", room)
	d.open("room.yaml")
	wall := d.editWall()
	unit := float64(wall.Dx()+1) / 8
	from := wall.Min.Add(image.Pt(wall.Dx()/4, wall.Dy()/2))
	d.move(from.X, from.Y)
	d.xdotool("mousedown", "1")
	d.until("the wall is selected", func() bool { return d.findWall().Empty() })
	d.move(from.X+int(unit/2), from.Y+int(unit))
	d.until("the title shows unsaved work", d.unsaved)
	d.xdotool("mouseup", "1")
	d.press("ctrl+s")
	d.untilPrints("saved " + d.path("room.yaml"))
	got, err := os.ReadFile(d.path("room.yaml"))
	if want := strings.Replace(room, "[0, 3]", "[0.5, 2]", 1); err != nil || string(got) != want {
		t.Errorf("saved:\n%s\nwant:\n%s", got, want)
	}
}

func TestEditsOutliveAKill(t *testing.T) {
	d := newDesktop(t)
	d.write("room.yaml", room)
	d.open("room.yaml")
	d.nudgeWall()
	d.press("i") // once this is answered, the key before it has been dealt with in full
	d.untilPrints("room.keys")
	process, err := os.FindProcess(d.pid)
	d.must(err)
	d.must(process.Kill())
	d.untilExits()

	d.open()
	d.press("Return")
	d.until("the edits are back", d.unsaved)
	d.press("ctrl+s")
	d.untilPrints("saved " + d.path("room.yaml"))
	if got, _ := os.ReadFile(d.path("room.yaml")); !strings.Contains(string(got), "[0, 4]") {
		t.Errorf("recovered:\n%s", got)
	}
}

func TestScrubBackBranchAndCompare(t *testing.T) {
	d := newDesktop(t)
	d.write("room.yaml", room)
	d.open("room.yaml", "--input", "W*40")
	d.press("j")
	d.untilPrints("room.jsonl")
	const timeline = 772 // where tick 40 is at the right end
	before := d.grab().RGBAAt(640, timeline)
	d.click(14+1252*95/400, timeline)
	d.until("later ticks are dimmed", func() bool { return d.grab().RGBAAt(640, timeline) != before })
	dimmed := d.grab().RGBAAt(640, timeline)
	d.press("d")
	d.until("a new branch has begun", func() bool { return d.grab().RGBAAt(640, timeline) != dimmed })
	d.press("j")
	d.untilPrints("room-2.jsonl")
	d.run("verify", "room-2.jsonl")

	path, err := program()
	d.must(err)
	if out, _ := d.command(path, "diff", "room.jsonl", "room-2.jsonl").Output(); !strings.Contains(string(out), "tick 11") {
		t.Errorf("diff says:\n%s", out)
	}
}
