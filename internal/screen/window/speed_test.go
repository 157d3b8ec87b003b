package window_test

import (
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/window"
	"github.com/contactlens/contactlens/viewer"
)

// BenchmarkFrameRate opens in turn an empty Ebitengine window and the viewer, walking with every
// overlay on among 1,000 colliders that are all in view. Use -benchtime 5x.
func BenchmarkFrameRate(b *testing.B) {
	d := newDesktop(b)
	d.write("crowd.yaml", crowd())
	rate := func(probe string) (fps float64) {
		_, err := fmt.Sscan(string(d.tool("env", probeVariable+"="+probe, self(b))), &fps)
		d.must(err)
		return fps
	}
	var empty, busy float64
	for b.Loop() {
		empty += rate("empty")
		busy += rate("crowd")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(empty/float64(b.N), "empty-fps")
	b.ReportMetric(busy/float64(b.N), "viewer-fps")
	b.ReportMetric(busy/empty, "viewer/empty")
}

// BenchmarkShot times the whole command, from the start of its process to the end, against encoding
// its picture. It needs no display.
func BenchmarkShot(b *testing.B) {
	level, out := testkit.Scenes(b, "moba", "lane.yaml"), filepath.Join(b.TempDir(), "shot.png")
	path, err := program()
	if err != nil {
		b.Fatal(err)
	}
	var shot, encode time.Duration
	for b.Loop() {
		start := time.Now()
		if text, err := exec.Command(path, "shot", level, "--input", "W*30 WD*20", "--size", "1280x800", "-o", out).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, text)
		}
		shot += time.Since(start)
		img, err := testkit.ReadPNG(out)
		if err != nil {
			b.Fatal(err)
		}
		start = time.Now()
		if err := png.Encode(io.Discard, img); err != nil {
			b.Fatal(err)
		}
		encode += time.Since(start)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(shot.Seconds()*1000/float64(b.N), "shot-ms")
	b.ReportMetric(encode.Seconds()*1000/float64(b.N), "encode-ms")
	b.ReportMetric(shot.Seconds()/encode.Seconds(), "shot/encode")
}

// crowd returns a level with 500 boxes and 500 cylinders, one to every 25 square units.
func crowd() string {
	var level strings.Builder
	level.WriteString("version: 1\nplayer: {position: [0, 0]}\ncolliders:\n")
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for range 500 {
		fmt.Fprintf(&level, "  - {type: box, center: [%.2f, %.2f], size: [%.2f, %.2f], yaw: %d}\n",
			between(-80, 80), between(-80, 80), between(0.5, 4), between(0.5, 4), random.IntN(360))
		fmt.Fprintf(&level, "  - {type: cylinder, center: [%.2f, %.2f], radius: %.2f}\n", between(-80, 80), between(-80, 80), between(0.3, 1.5))
	}
	return level.String()
}

// meter prints the frame rate over three seconds, after a warm-up.
type meter struct {
	frames int
	start  time.Time
	done   bool
}

func (m *meter) count() {
	const warmUp = 20
	if m.frames++; m.frames <= warmUp {
		m.start = time.Now()
	} else if elapsed := time.Since(m.start); elapsed > 3*time.Second && !m.done {
		m.done = true
		fmt.Println(float64(m.frames-warmUp) / elapsed.Seconds())
	}
}

// emptyGame only fills its window with one colour.
type emptyGame struct{ meter }

func runEmpty() error {
	ebiten.SetWindowSize(1280, 800)
	return ebiten.RunGame(&emptyGame{})
}

func (g *emptyGame) Layout(width, height int) (int, int) { return width, height }

func (g *emptyGame) Draw(screen *ebiten.Image) {
	g.count()
	screen.Fill(color.Gray{20})
}

func (g *emptyGame) Update() error {
	if g.done {
		return ebiten.Termination
	}
	return nil
}

// walker is the viewer with W and D held, and the whole level kept in view.
type walker struct {
	host.App
	meter
}

func runCrowd() error {
	app, err := viewer.Start(host.Config{File: "crowd.yaml", Layers: "all", Interactive: true})
	if err != nil {
		return err
	}
	defer app.Close()
	return window.Run(&walker{App: app}, plain)
}

func (w *walker) Advance(elapsed time.Duration) bool {
	if w.count(); w.frames == 1 {
		for _, key := range []host.Key{"F", "W", "D"} {
			w.Handle(host.Event{Kind: host.KeyDown, Key: key})
		}
	}
	w.App.Advance(elapsed)
	return true
}

func (w *walker) Done() bool { return w.done }
