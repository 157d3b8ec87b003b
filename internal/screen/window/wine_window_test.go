package window_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestWineWindowWalksAndSaves(t *testing.T) {
	d := newWineDesk(t)
	d.write("房间 一.yaml", room)
	d.openOnWindows("房间 一.yaml")
	d.untilShows(d.shot("房间 一.yaml"))
	d.nudgeWall()
	d.press("ctrl+s")
	d.untilPrints("saved " + d.windowsPath("房间 一.yaml"))
	if got, want := string(testkit.Read(t, d.path("房间 一.yaml"))), strings.Replace(room, "[0, 3]", "[0, 4]", 1); got != want {
		t.Errorf("saved:\n%s\nwant:\n%s", got, want)
	}

	d.press("e")
	d.hold("w")
	var file string
	d.until("the body stands at the wall", func() bool {
		before := len(d.output())
		d.press("j")
		d.until("the walk is saved", func() bool { return strings.HasSuffix(d.output()[before:], ".jsonl\n") })
		_, file, _ = strings.Cut(strings.TrimSpace(d.output()[before:]), d.windowsPath("")+`\`)
		return strings.Contains(string(testkit.Read(t, d.path(file))), `"pos":[0,0,30`) // the wall's face less the radius is 3072
	})
	if out := d.run("verify", file); !strings.HasPrefix(out, "OK") {
		t.Errorf("Linux says of the walk: %s", out)
	}
}

func TestWineOpenDialogTakesADrive(t *testing.T) {
	d := newWineDesk(t)
	d.must(os.WriteFile(d.home+"/prefix/drive_c/far.yaml", []byte("name: Far\ncolliders: []\n"), 0o666))
	d.openOnWindows()
	// A key and a text that come within one frame have no order, so each waits for the answer to the last.
	answered := func(args ...string) {
		before := d.grab().Pix
		d.xdotool(args...)
		d.until("the window answers", func() bool { return !bytes.Equal(d.grab().Pix, before) })
		time.Sleep(300 * time.Millisecond)
	}
	answered("key", "ctrl+o")
	for _, typed := range []string{"c:", "far.yaml"} {
		answered("type", "--delay", "60", typed)
		answered("key", "Return")
	}
	d.until("the level on the other drive is open", func() bool { return strings.Contains(strings.ToLower(d.title()), "far") })
}
