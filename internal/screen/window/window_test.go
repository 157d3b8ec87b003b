package window_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
	"github.com/contactlens/contactlens/internal/screen/picture"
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
func (d *desk) untilEvents(lines ...string) {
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
func (d *desk) settle() {
	d.t.Helper()
	count := func() int { return strings.Count(d.output(), "10 advances") }
	goal := count() + 2
	d.until("time passes", func() bool { return count() >= goal })
}

func TestKeysAndMouseReachTheApp(t *testing.T) {
	d := newDesk(t)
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
	d := newDesk(t)
	d.openProbe("echo")
	d.hold("d")
	d.untilEvents(`down D "D"`)
	newDesk(t).openProbe("echo")
	d.untilEvents("blur")
	d.settle()
	if _, after, _ := strings.Cut(d.output(), "blur"); strings.Contains(d.output(), "up D") || strings.Contains(after, "down D") {
		t.Errorf("the key made events at or after the blur:\n%s", d.output())
	}
}

func TestAnIdleWindowDoesNotRedraw(t *testing.T) {
	d := newDesk(t)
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
			d := newDesk(t)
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
