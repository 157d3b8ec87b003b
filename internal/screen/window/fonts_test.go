package window

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

func TestFilesThatDrawNoChineseArePassedOver(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string][]byte{"MSYH.TTC": []byte("ttcf broken"), "PingFang.ttc": goregular.TTF, "simhei.ttf": nil} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if fonts := findChineseFonts([]string{filepath.Join(folder, "missing"), folder}); fonts != (draw.ChineseFonts{}) {
		t.Errorf("got %v", fonts)
	}
}

func TestAFontWithMisplacedTablesIsRead(t *testing.T) {
	// A collection of one font, whose tables all lie one byte off.
	const start = 17
	file := append([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x11\x00"), goregular.TTF...)
	for table := range int(binary.BigEndian.Uint16(file[start+4:])) {
		offset := file[start+12+16*table+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+start)
	}
	fonts := slices.Collect(readFonts(bytes.NewReader(file)))
	if len(fonts) != 1 {
		t.Fatalf("got %d fonts", len(fonts))
	}
	if name, err := fonts[0].Name(nil, sfnt.NameIDPostScript); name != "GoRegular" {
		t.Errorf("got %q, %v", name, err)
	}
	for size := 0; size < len(file)-4; size = size*2 + 1 {
		if slices.Collect(readFonts(bytes.NewReader(file[:size]))) != nil {
			t.Errorf("the first %d bytes were taken for a font", size)
		}
	}
}

// glyphs is a back end that collects glyphs and their places.
type glyphs struct {
	draw.Backend
	masks []*image.Alpha
	areas []image.Rectangle
}

func (g *glyphs) Clip(image.Rectangle) {}

func (g *glyphs) Glyph(mask *image.Alpha, pen image.Point, _ draw.Color) {
	g.masks, g.areas = append(g.masks, mask), append(g.areas, mask.Rect.Add(pen))
}

func render(text string, font draw.Font, scale float64) (g glyphs) {
	var list draw.List
	list.Reset(draw.Pt(900, 200), scale, draw.Color{})
	list.Text(draw.Pt(0, 150), text, font, draw.Color{A: 255})
	list.Render(&g)
	return g
}

// The first has quadratic curves. The second has cubic ones, and is not the first of its collection.
func TestDebiansFontsAreDrawnAsTheyAreMeasured(t *testing.T) {
	if os.Getenv("CONTACTLENS_WINDOW") != "1" {
		t.Skip("set CONTACTLENS_WINDOW=1, with fonts-wqy-microhei and fonts-noto-cjk installed")
	}
	for folder, want := range map[string]string{"truetype/wqy": "WenQuanYiMicroHei", "opentype/noto": "NotoSansCJKsc-Regular"} {
		fonts := findChineseFonts([]string{"/usr/share/fonts/" + folder})
		if fonts.Regular == nil {
			t.Fatalf("%s was not found", want)
		}
		if got, _ := fonts.Regular.Name(nil, sfnt.NameIDPostScript); got != want {
			t.Errorf("found %s, want %s", got, want)
		}
		plain, others := draw.Font{Size: 13}, "a①한"
		othersWidth := plain.Width(others)
		draw.SetChineseFonts(func() draw.ChineseFonts { return fonts })
		if chinese, rest := plain.Width("北墙，"), plain.Width(others); chinese != 39 || rest != othersWidth {
			t.Errorf("with %s Chinese is %v wide, and the rest %v in place of %v", want, chinese, rest, othersWidth)
		}
		text := []rune("北墙a，（碰撞）。")
		for _, scale := range []float64{1, 1.5, 2} {
			for face := range draw.Mono + 1 {
				font := draw.Font{Face: face, Size: 13}
				areas := render(string(text), font, scale).areas
				for i := range text {
					left, right := font.Width(string(text[:i]))*scale, font.Width(string(text[:i+1]))*scale
					if float64(areas[i].Min.X) < left-1.5 || float64(areas[i].Max.X) > right+1.5 {
						t.Errorf("%c in %s at scale %v covers %v, outside %v to %v", text[i], want, scale, areas[i], left, right)
					}
				}
			}
		}
		ring := render("。", draw.Font{Size: 120}, 1).masks[0]
		middle := ring.Rect.Min.Add(ring.Rect.Size().Div(2))
		if ring.AlphaAt(middle.X, middle.Y).A != 0 || ring.AlphaAt(middle.X, ring.Rect.Min.Y+3).A != 255 || ring.Pix[0] != 0 {
			t.Errorf("the full stop of %s is no ring", want)
		}
		draw.SetChineseFonts(nil)
		if got := plain.Width("北墙，"); got != 36 {
			t.Errorf("back in the bitmap font Chinese is %v wide", got)
		}
	}
}

func BenchmarkFindChineseFonts(b *testing.B) {
	for name, folders := range map[string][]string{"system": fontFolders(), "realigned": {"/usr/share/fonts/truetype/wqy"}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				findChineseFonts(folders)
			}
		})
	}
}
