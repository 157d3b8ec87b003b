package window_test

import (
	"bytes"
	"errors"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/picture"
	"github.com/contactlens/contactlens/replay"
)

func TestHoldingWStopsAtTheWallAndLooksLikeShot(t *testing.T) {
	d := newDesk(t)
	d.open(testkit.Testdata("walks", "wall.yaml"))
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
	d.press("Escape") // dismisses the notice of the saved file

	// The wall's face is at z = 2.5 and the radius is 0.5. In wall.jsonl, the C# library stops here.
	if want := (fixmath.Vec{Z: 2043}); last.Position != want {
		t.Errorf("the body stopped at %v, want %v", last.Position, want)
	}
	d.run("verify", file)
	d.untilShows(d.shot(file))
	if start := d.shot(file, "--tick", "1"); picture.Compare(d.grab(), start, nearTolerance).Pixels < 3*nearPixels(start) {
		t.Error("the window is nearly as close to the first tick, so the comparison proves nothing")
	}
}

// saveWalk presses J, and returns the replay's file and its ticks.
func (d *desk) saveWalk() (file string, ticks []replay.Tick) {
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
func (d *desk) shot(args ...string) image.Image {
	d.t.Helper()
	d.run(append([]string{"shot", "-o", "shot.png"}, args...)...)
	img, err := testkit.ReadPNG(d.path("shot.png"))
	d.must(err)
	return img
}
