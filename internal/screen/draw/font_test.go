package draw_test

import (
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
)

func TestWidthIsThatOfTheFont(t *testing.T) {
	outlines, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: 32, DPI: 72}) // one unit is then 1/64 pixel
	if err != nil {
		t.Fatal(err)
	}
	const text = "Blocked at 45° → (0, −0.233), Ωé"
	if got, want := (draw.Font{Size: 32}).Width(text), float64(font.MeasureString(face, text))/64; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWidthOfOtherCharacters(t *testing.T) {
	f := draw.Font{Size: 13}
	for text, want := range map[string]float64{
		"":               0,
		"北墙，\u3000":      48,
		"\u200b\ufe0f":   0,
		"e\u0301":        f.Width("e"),
		"\t\n":           f.Width("  "),
		"\xff":           f.Width("\ufffd"),
		"\U0001F600\xff": f.Width("\U0010FFFF\ufffd"),
	} {
		if got := f.Width(text); got != want {
			t.Errorf("%q is %v wide, want %v", text, got, want)
		}
	}
}

func TestWidthsAddUp(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		f := draw.Font{Face: draw.Face(rapid.IntRange(0, 2).Draw(t, "face")), Size: rapid.Uint8().Draw(t, "size")}
		if a, b := rapid.String().Draw(t, "a"), rapid.String().Draw(t, "b"); f.Width(a)+f.Width(b) != f.Width(a+b) {
			t.Fatalf("%v + %v is not %v", f.Width(a), f.Width(b), f.Width(a+b))
		}
	})
}

// glyphs is a back end that collects where glyphs go.
type glyphs struct {
	draw.Backend
	areas []image.Rectangle
	masks map[string]bool
}

func (g *glyphs) Clip(image.Rectangle) {}

func (g *glyphs) Glyph(mask *image.Alpha, pen image.Point, _ draw.Color) {
	g.areas = append(g.areas, mask.Rect.Add(pen))
	g.masks[string(mask.Pix)] = true
}

func TestEachCharacterHasItsOwnPictureInItsPlace(t *testing.T) {
	text := []rune("aW°北墙御碰撞①あ한😀")
	for _, scale := range []float64{1, 1.25, 1.5, 2, 3} {
		for face := range draw.Mono + 1 {
			var list draw.List
			f := draw.Font{Face: face, Size: 13}
			list.Reset(draw.Pt(400, 40), scale, draw.Color{})
			list.Text(draw.Pt(4, 20), string(text), f, draw.Color{A: 255})
			g := glyphs{masks: map[string]bool{}}
			list.Render(&g)
			if len(g.masks) != len(text) {
				t.Fatalf("face %d at scale %v has %d pictures for %d characters", face, scale, len(g.masks), len(text))
			}
			for i, area := range g.areas {
				left, right := (4+f.Width(string(text[:i])))*scale, (4+f.Width(string(text[:i+1])))*scale
				if float64(area.Min.X) < left-2 || float64(area.Max.X) > right+2 {
					t.Errorf("%c in face %d at scale %v covers %v, outside %v to %v", text[i], face, scale, area, left, right)
				}
			}
		}
	}
}

func BenchmarkWidth(b *testing.B) {
	for b.Loop() {
		draw.Font{Size: 13}.Width("The reversed input is 12° off the centre normal")
	}
}
