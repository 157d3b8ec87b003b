package draw

import (
	"image"
	"math"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// ChineseFonts are outline fonts that stand in for the bitmap font. Either may be nil.
type ChineseFonts struct{ Regular, Bold *sfnt.Font }

// SetChineseFonts makes the whole process measure and draw Chinese with the fonts that find
// returns, or with the bitmap font again if find is nil. Find is called once, when the first such
// character is met. A character that the fonts lack still comes from the bitmap font.
func SetChineseFonts(find func() ChineseFonts) {
	if find == nil {
		chinese.Store(nil)
		return
	}
	chinese.Store(&chineseFaces{fonts: sync.OnceValue(find)})
}

var chinese atomic.Pointer[chineseFaces]

type chineseFaces struct {
	fonts         func() ChineseFonts
	regular, bold sync.Map // rune to char
}

// isChinese covers the characters, their punctuation, kana and the full-width forms. Other symbols
// are left out, so that an English window looks the same on every system.
func isChinese(r rune) bool {
	return 0x3000 <= r && r <= 0x30ff || 0xff01 <= r && r <= 0xff60 || unicode.Is(unicode.Han, r)
}

// char returns a character without outlines if the fonts lack it.
func (f *chineseFaces) char(r rune, bold bool) char {
	known := &f.regular
	if bold {
		known = &f.bold
	}
	if c, ok := known.Load(r); ok {
		return c.(char)
	}
	var c char
	if bold {
		c = chineseChar(f.fonts().Bold, r)
	}
	if c.chinese == nil {
		c = chineseChar(f.fonts().Regular, r)
	}
	known.Store(r, c)
	return c
}

// chineseChar also loads the outline, so that a damaged one is never measured and then left blank.
func chineseChar(outlines *sfnt.Font, r rune) char {
	if outlines == nil {
		return char{}
	}
	var buffer sfnt.Buffer
	index, _ := outlines.GlyphIndex(&buffer, r) // 0 on any failure
	advance, advanceErr := outlines.GlyphAdvance(&buffer, index, em, font.HintingNone)
	segments, loadErr := outlines.LoadGlyph(&buffer, index, em, nil)
	if index == 0 || advanceErr != nil || loadErr != nil || len(segments) == 0 && !unicode.IsSpace(r) {
		return char{}
	}
	return char{chinese: outlines, index: index, advance: int32(advance)}
}

// bitmapEm is the size of the fallback font in its own pixels. The font is unpacked on first use.
const bitmapEm = 12

// bitmapSize is the size in logical pixels at which the fallback font goes with f. It is sharp only
// at multiples of half its own size, and unreadable below that size.
func (f Font) bitmapSize() int {
	const half = bitmapEm / 2
	return max(bitmapEm, (int(f.Size)+1)/half*half)
}

// bitmapDots returns the lit pixels of a character, relative to the pen, and its advance.
func bitmapDots(r rune) (dots *image.Alpha, advance int32, lit bool) {
	area, source, origin, width, ok := bitmapfont.FaceSCEA.Glyph(fixed.Point26_6{}, r)
	if !ok || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return &image.Alpha{}, 0, false
	}
	if unicode.Is(unicode.Mn, r) { // an accent goes over the character before it
		area, width = area.Sub(image.Pt(width.Round(), 0)), 0
	}
	dots = image.NewAlpha(area)
	for i := range dots.Pix {
		if _, _, _, a := source.At(origin.X+i%dots.Stride, origin.Y+i/dots.Stride).RGBA(); a != 0 {
			dots.Pix[i], lit = 255, true
		}
	}
	return dots, int32(width.Round()), lit
}

// bitmapAdvance reports false for a character that the font lacks, unless it may as well be blank.
func bitmapAdvance(r rune) (int32, bool) {
	_, advance, lit := bitmapDots(r)
	return advance, lit || unicode.In(r, unicode.Zs, unicode.Cf, unicode.Mn)
}

// bitmapMask enlarges a character by drawing strokes between its neighbouring dots, so that slopes
// come out smooth while upright and level strokes keep to the pixel grid.
func bitmapMask(r rune, zoom float64) *image.Alpha {
	dots, _, lit := bitmapDots(r)
	if !lit || zoom == 1 {
		return dots
	}
	radius := 0.5 + float64(0.4*(zoom-1))
	place := func(x, y int) Point {
		return Point{math.Floor(float64(x)*zoom) + radius, math.Floor(float64(y)*zoom) + radius}
	}
	on := func(x, y int) bool { return dots.AlphaAt(x, y).A != 0 }
	area := dots.Rect
	mask := image.NewAlpha(Rect{place(area.Min.X, area.Min.Y), place(area.Max.X-1, area.Max.Y-1)}.Inset(-radius).pixels())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			for _, d := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				cutsCorner := d.X != 0 && d.Y != 0 && (on(x+d.X, y) || on(x, y+d.Y))
				if on(x, y) && on(x+d.X, y+d.Y) && !cutsCorner {
					penStroke(mask, place(x, y), place(x+d.X, y+d.Y), radius)
				}
			}
		}
	}
	return mask
}

// penStroke draws a line with round ends.
func penStroke(mask *image.Alpha, from, to Point, radius float64) {
	area := boundsOf(from, to).Inset(-radius - 1).pixels().Intersect(mask.Rect)
	line := to.Sub(from)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := Point{float64(x) + 0.5, float64(y) + 0.5}
			nearest := from.Lerp(to, min(1, max(0, p.Sub(from).Dot(line)/max(line.Dot(line), 1e-9))))
			cover := min(1, max(0, radius+0.5-p.Sub(nearest).Len()))
			pixel := &mask.Pix[mask.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(math.Round(cover*255)))
		}
	}
}
