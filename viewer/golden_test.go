package viewer_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/picture"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer"
)

var update = flag.Bool("update", false, "write the golden pictures again")

func shot(t testing.TB, config host.Config, keys string) *image.RGBA {
	t.Helper()
	var err error
	if config.Script, err = replay.ParseScript("keys", keys); err != nil {
		t.Fatal(err)
	}
	config.File = cmp.Or(config.File, "testdata/yard.yaml")
	v, err := viewer.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	return v.Picture()
}

func golden(t *testing.T, name string) image.Image {
	t.Helper()
	img, err := testkit.ReadPNG(filepath.Join("testdata", name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

var closeUp = host.Config{ViewOnly: true, Size: draw.Pt(900, 620), Zoom: 44}

const slidingCone = "speed:8 SD*2 S*5 SD"

func TestGolden(t *testing.T) {
	for _, c := range []struct {
		name, keys string
		config     host.Config
	}{
		{"no-contact", "D*6 WD*4", closeUp},
		{"one-contact", "W*3 A*6", closeUp},
		{"sliding-cone", slidingCone, closeUp},
		{"blocking-cone", "at:4.6,1.6 WD*9 0.5,0.86", closeUp},
		{"chinese-view", slidingCone, host.Config{ViewOnly: true, Size: draw.Pt(900, 620), Both: true, Lang: text.Chinese}},
		{"window", "SD*4 S*8 SD*3", host.Config{}},
		{"timeline", "W*14 WD*30 S*24 .*6 SA*14 A*30 speed:20 S*2 W*4 speed:5 WD*20", host.Config{Tick: new(int64(66)), Size: draw.Pt(1024, 640)}},
		{"divergence", "", host.Config{File: "testdata/desync.jsonl", Level: "testdata/yard.yaml", Tick: new(int64(1206))}},
		{"two-solvers", "speed:9 S*6 D*13", host.Config{Both: true}},
		{"swept", "solver:swept speed:12 at:5.1,3.3 WD", host.Config{}},
		{"chinese", "SD*4 S*8 SD*3", host.Config{Lang: text.Chinese, Size: draw.Pt(1024, 640)}},
		{"match", "", host.Config{File: "match", Tick: new(int64(140))}},
		{"match-lost", "", host.Config{File: "match", Tick: new(int64(21)), Unit: "Luna", Zoom: 40}},
		{"match-miss", "", host.Config{File: "match", Tick: new(int64(14)), Unit: "Moss", Zoom: 44, ViewOnly: true, Size: draw.Pt(900, 620)}},
		{"skill-landed", "", host.Config{File: testkit.Testdata("logs", "skills-landed.jsonl"), Tick: new(int64(48)), Unit: "blue-2", Size: draw.Pt(1024, 640)}},
		{"match-chinese", "", host.Config{File: "match", Tick: new(int64(36)), Unit: "Vex", Zoom: 36, Lang: text.Chinese, Size: draw.Pt(1024, 640)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, suffix := shot(t, c.config, c.keys), ".png"
			if !*update {
				difference := picture.Compare(got, golden(t, c.name), picture.DefaultTolerance)
				if difference.Pixels == 0 {
					return
				}
				got, suffix = difference.Image, ".diff.png"
				t.Errorf("%d pixels differ: see testdata/%s%s", difference.Pixels, c.name, suffix)
			}
			if err := testkit.WritePNG(filepath.Join("testdata", c.name+suffix), got); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestEveryLayerShowsInAComparison(t *testing.T) {
	want := golden(t, "sliding-cone")
	for _, layer := range strings.Fields("input predicted points normals adjusts sum direction cone trail names grid lens") {
		config := closeUp
		config.Layers = "-" + layer
		if d := picture.Compare(shot(t, config, slidingCone), want, picture.DefaultTolerance); d.Pixels < 20 {
			t.Errorf("without %s only %d pixels differ", layer, d.Pixels)
		}
	}
}

func TestAPictureHasTheSameBytesEveryTime(t *testing.T) {
	first := shot(t, host.Config{File: "arena", Both: true}, "WD*90")
	if !bytes.Equal(first.Pix, shot(t, host.Config{File: "arena", Both: true}, "WD*90").Pix) {
		t.Error("two shots differ")
	}
}
