package picture_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/picture"
)

// play encodes an animation, and returns what a player would show of it and the decoded file.
func play(t rapid.TB, g *picture.GIF) (shown []*image.RGBA, file *gif.GIF) {
	t.Helper()
	var data bytes.Buffer
	if err := g.Encode(&data); err != nil {
		t.Fatal(err)
	}
	file, err := gif.DecodeAll(&data)
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, file.Config.Width, file.Config.Height))
	for i, frame := range file.Image {
		if file.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d does not stay under the next", i)
		}
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		shown = append(shown, clone(screen))
	}
	return shown, file
}

func clone(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
}

func TestGIFWithFewColoursIsExact(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		number := func(limit int) int { return rapid.IntRange(0, limit).Draw(t, "number") }
		whole := flat(60, 50, color.RGBA{20, 23, 28, 255})
		img := whole.SubImage(image.Rect(number(5), number(5), 6+number(54), 6+number(44))).(*image.RGBA)
		g := new(picture.GIF)
		var want []*image.RGBA
		for range 1 + number(8) {
			for range number(4) {
				fill(img, image.Rect(number(60), number(50), number(60), number(50)), color.RGBA{uint8(number(255)), uint8(number(3)), 7, 255})
			}
			g.Add(img, 50*time.Millisecond)
			want = append(want, clone(img))
		}
		shown, file := play(t, g)
		for i, frame := range shown {
			for range file.Delay[i] / 5 {
				if d := picture.Compare(frame, want[0], 0); d.Pixels > 0 {
					t.Fatalf("frame %d differs in %d pixels", i, d.Pixels)
				}
				want = want[1:]
			}
		}
		if len(want) > 0 {
			t.Fatalf("%d frames are missing", len(want))
		}
	})
}

func TestGIFKeepsFlatAndRareColoursAndWritesOnlyChanges(t *testing.T) {
	sheet, err := testkit.ReadPNG("../draw/drawtest/testdata/sheet-1.png")
	if err != nil {
		t.Fatal(err)
	}
	img, g := sheet.(*image.RGBA), new(picture.GIF)
	g.Add(img, time.Second)
	mark, red := image.Rect(630, 5, 633, 8), color.RGBA{255, 20, 60, 255}
	fill(img, mark, red)
	g.Add(img, time.Second)

	shown, file := play(t, g)
	if file.Image[1].Rect != mark || file.LoopCount != 0 {
		t.Errorf("the second frame covers %v and the loop count is %d, want %v and 0", file.Image[1].Rect, file.LoopCount, mark)
	}
	for _, p := range []image.Point{mark.Min, {0, 0}, {50, 380}, {600, 420}} {
		if got, want := shown[1].At(p.X, p.Y), img.At(p.X, p.Y); got != want {
			t.Errorf("the colour at %v is %v, want %v", p, got, want)
		}
	}
	if d := picture.Compare(shown[1], img, 12); d.Pixels > 0 {
		t.Errorf("%d pixels are off, the worst by %d", d.Pixels, d.Largest)
	}
}

func TestGIFOfMoreColoursThanAreCounted(t *testing.T) {
	img, g := flat(300, 256, color.RGBA{}), new(picture.GIF)
	for i := range 300 * 256 {
		img.SetRGBA(i%300, i/300, color.RGBA{uint8(i), uint8(i >> 8), uint8(i >> 16 * 200), 255})
	}
	g.Add(img, 0)
	shown, _ := play(t, g)
	if d := picture.Compare(shown[0], img, 32); d.Pixels > 0 {
		t.Errorf("%d pixels are off, the worst by %d", d.Pixels, d.Largest)
	}
}

func TestGIFKeepsTime(t *testing.T) {
	for _, rate := range []int{15, 60, 200} {
		g := new(picture.GIF)
		for i := range rate {
			g.Add(flat(2, 2, color.RGBA{uint8(i), 0, 0, 255}), time.Second/time.Duration(rate))
		}
		shown, file := play(t, g)
		total := 0
		for _, delay := range file.Delay {
			total += delay
		}
		if total < 100 || total > 102 || slices.Min(file.Delay) < 2 {
			t.Errorf("a second at %d frames has the delays %v", rate, file.Delay)
		}
		if last := shown[len(shown)-1].Pix[0]; int(last) != rate-1 {
			t.Errorf("it ends on frame %d of %d", last, rate)
		}
	}
}

func TestGIFErrors(t *testing.T) {
	for want, sizes := range map[string][]image.Point{
		"no frames":          nil,
		"cannot be 0×0":      {{0, 0}},
		"cannot be 70000×1":  {{70000, 1}},
		"follows one of 4×4": {{4, 4}, {4, 5}, {4, 4}},
	} {
		g := new(picture.GIF)
		for _, size := range sizes {
			g.Add(flat(size.X, size.Y, color.RGBA{A: 255}), time.Second)
		}
		if err := g.Encode(io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	g := new(picture.GIF)
	g.Add(flat(4, 4, color.RGBA{A: 255}), time.Second)
	reader, closed := io.Pipe()
	reader.Close()
	if err := g.Encode(closed); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed write gave %v", err)
	}
}
