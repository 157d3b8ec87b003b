package draw_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/draw/drawtest"
	"github.com/contactlens/contactlens/internal/screen/picture"
)

var update = flag.Bool("update", false, "rewrite the golden pictures")

var black, white = draw.Color{A: 255}, draw.Color{R: 255, G: 255, B: 255, A: 255}

func blank(size float64) *draw.List {
	list := new(draw.List)
	list.Reset(draw.Pt(size, size), 1, black)
	return list
}

func TestSheetIsTheSameToTheByte(t *testing.T) {
	for _, scale := range []float64{1, 1.5, 2} {
		path := fmt.Sprintf("drawtest/testdata/sheet-%v.png", scale)
		var painted [3]*image.RGBA
		var group sync.WaitGroup
		for i := range painted {
			group.Go(func() { painted[i] = drawtest.Sheet(scale).Rasterize(nil) })
		}
		group.Wait()
		if *update {
			if err := testkit.WritePNG(path, painted[0]); err != nil {
				t.Fatal(err)
			}
		}
		want, err := testkit.ReadPNG(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range painted {
			if !bytes.Equal(got.Pix, want.(*image.RGBA).Pix) {
				d := picture.Compare(got, want, 0)
				t.Errorf("at scale %v, %d pixels differ, the worst by %d", scale, d.Pixels, d.Largest)
			}
		}
	}
}

// TestShapesMatchSampling compares each pixel with the share of a grid of points in it that lie in the shape.
func TestShapesMatchSampling(t *testing.T) {
	const size, grid = 12, 16
	testkit.Check(t, func(t *rapid.T) {
		between := func(low, high float64) float64 {
			return low + (high-low)*float64(rapid.IntRange(0, 1000).Draw(t, "thousandths"))/1000
		}
		// The shape's edge passes through near, however large the shape is.
		near, out := draw.Pt(between(-1, size+1), between(-1, size+1)), draw.Polar(1, between(0, 2*math.Pi))
		reach, width := math.Pow(10, between(-2, rapid.SampledFrom([]float64{1, 9}).Draw(t, "digits"))), between(0.1, 5)
		center, list := near.Add(out.Mul(reach)), blank(size)
		across := between(0, 6)
		inBox := func(p draw.Point, long, wide float64) bool {
			return math.Abs(p.Sub(center).Dot(out)) < long && math.Abs(p.Sub(center).Dot(out.Perp())) < wide
		}
		far, side := center.Add(out.Mul(reach)), out.Perp().Mul(across*rapid.SampledFrom([]float64{1, -1}).Draw(t, "winding"))
		box := []draw.Point{near.Add(side), far.Add(side), far.Sub(side), near.Sub(side)}
		var inside func(p draw.Point) bool
		switch rapid.IntRange(0, 4).Draw(t, "kind") {
		case 0:
			list.Disc(center, reach, white)
			inside = func(p draw.Point) bool { return p.Sub(center).Len() < reach }
		case 1:
			list.Ring(center, reach, width, white)
			inside = func(p draw.Point) bool { return math.Abs(p.Sub(center).Len()-reach) < width/2 }
		case 2:
			list.Line(near, far, width, white)
			inside = func(p draw.Point) bool { return inBox(p, reach, width/2) }
		case 3:
			list.Polygon(white, box...)
			inside = func(p draw.Point) bool { return inBox(p, reach, across) }
		case 4:
			list.Outline(width, white, box...)
			inside = func(p draw.Point) bool {
				return inBox(p, reach+width/2, across+width/2) && !inBox(p, reach-width/2, across-width/2)
			}
		}
		img := list.Rasterize(nil)
		for i := range size * size {
			hits := 0
			for j := range grid * grid {
				if inside(draw.Pt(float64(i%size)+(float64(j%grid)+0.5)/grid, float64(i/size)+(float64(j/grid)+0.5)/grid)) {
					hits++
				}
			}
			// The grid is good to a sixteenth, and a circle's polygon to about as much.
			if got, want := int(img.Pix[4*i]), hits*255/(grid*grid); max(got-want, want-got) > 28 {
				t.Fatalf("pixel (%d, %d) is %d, want %d, for %+v", i%size, i/size, got, want, list.Ops[0])
			}
		}
	})
}

func TestBlendingRoundsToTheNearest(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		v := rapid.SliceOfN(rapid.Byte(), 7, 7).Draw(t, "channels")
		list := blank(1)
		list.Background = draw.Color{R: v[0], G: v[1], B: v[2], A: 255}
		list.Rect(draw.XYWH(0, 0, 1, 1), 0, draw.Color{R: v[3], G: v[4], B: v[5], A: v[6]})
		want := []byte{3: 255}
		for i := range 3 {
			want[i] = byte((int(v[i])*(255-int(v[6])) + int(v[3+i])*int(v[6]) + 127) / 255)
		}
		if got := list.Rasterize(nil).Pix; !bytes.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestWildNumbersStayInsideTheClip(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		list := blank(16)
		list.Clip(draw.XYWH(4, 4, 8, 8))
		list.Ops = append(list.Ops, rapid.SliceOfN(drawtest.WildOp(), 20, 20).Draw(t, "ops")...)
		// What went before must leave nothing behind in the painter.
		list.Clip(draw.XYWH(0, 0, 16, 16))
		list.Polygon(white, draw.Pt(0, 0), draw.Pt(1, 0), draw.Pt(1, 16), draw.Pt(0, 16))
		img := list.Rasterize(nil)
		for i := range 16 * 16 {
			at := image.Pt(i%16, i/16)
			if red := img.Pix[4*i]; !at.In(image.Rect(4, 4, 12, 12)) && (red == 255) != (at.X == 0) || img.Pix[4*i+3] != 255 {
				t.Fatalf("pixel %v is %v", at, img.At(at.X, at.Y))
			}
		}
	})
}

func TestRectsSnapToDevicePixels(t *testing.T) {
	list := blank(8)
	list.Scale = 1.5
	list.Rect(draw.XYWH(1.1, 1.1, 4, 0.01), 0, white)
	list.Frame(draw.XYWH(2, 4, 4, 2.7), 0, 0.5, white)
	img := list.Rasterize(nil)
	for y, want := range []string{"", "", "  ######", "", "", "", "   ######", "   #    #", "   #    #", "   ######", "", ""} {
		var row []byte
		for x := range 12 {
			row = append(row, map[uint8]byte{0: ' ', 255: '#'}[img.RGBAAt(x, y).R])
		}
		if got := string(bytes.TrimRight(row, " ")); got != want {
			t.Errorf("row %d is %q, want %q", y, got, want)
		}
	}
}

func BenchmarkSheet(b *testing.B) {
	list := drawtest.Sheet(2)
	for b.Loop() {
		list.Rasterize(nil)
	}
}

func TestRepaintLeavesNothingOfTheEarlierPicture(t *testing.T) {
	seeThrough := drawtest.Sheet(1)
	seeThrough.Background.A = 100
	var img *image.RGBA
	for i, list := range []*draw.List{blank(8), drawtest.Sheet(1), seeThrough, drawtest.Sheet(1)} {
		img = list.Rasterize(img)
		if !bytes.Equal(img.Pix, list.Rasterize(nil).Pix) {
			t.Errorf("picture %d differs from a fresh one", i)
		}
	}
}
