package draw

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// Face is a typeface.
type Face uint8

// The typefaces. A character that one lacks comes from a bitmap font that covers Chinese,
// or from the fonts given to [SetChineseFonts].
const (
	Regular Face = iota
	Bold
	Mono
)

// Font is a typeface at a size in logical pixels. It is safe for concurrent use.
type Font struct {
	Face Face
	Size uint8
}

// Width returns the advance of one line of text in logical pixels, the same at every scale. The
// width of a text is exactly the sum of the widths of its parts.
func (f Font) Width(text string) float64 {
	face, total := f.typeface(), int64(0)
	for _, r := range text {
		total += f.advance(face.char(r))
	}
	return float64(total) / em
}

// em is the size of the Go fonts in their own units.
const em = 2048

// advance is in logical pixels × em.
func (f Font) advance(c char) int64 {
	if c.bitmap {
		return int64(c.advance) * int64(f.bitmapSize()) * em / bitmapEm
	}
	return int64(c.advance) * int64(f.Size)
}

func (f Font) typeface() *typeface { return typefaces[min(f.Face, Mono)]() }

// char says where a character's picture comes from.
type char struct {
	bitmap  bool
	chinese *sfnt.Font      // the font that has the outline, unless that is the typeface
	index   sfnt.GlyphIndex // of the outline; 0 is the mark for a missing character
	advance int32           // in units of 1/em, or in the bitmap's pixels
}

type typeface struct {
	outlines *sfnt.Font
	bold     bool
	ascii    [utf8.RuneSelf]char
	others   sync.Map // rune to char
}

var typefaces = [...]func() *typeface{
	Regular: sync.OnceValue(func() *typeface { return parseTypeface(goregular.TTF, false) }),
	Bold:    sync.OnceValue(func() *typeface { return parseTypeface(gomedium.TTF, true) }),
	Mono:    sync.OnceValue(func() *typeface { return parseTypeface(gomono.TTF, false) }),
}

func parseTypeface(ttf []byte, bold bool) *typeface {
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the font is compiled in
	}
	face := &typeface{outlines: outlines, bold: bold}
	var buffer sfnt.Buffer
	for r := range face.ascii {
		face.ascii[r] = face.find(&buffer, rune(r))
	}
	return face
}

func (t *typeface) char(r rune) char {
	if r < utf8.RuneSelf {
		return t.ascii[r]
	}
	return t.other(r)
}

func (t *typeface) other(r rune) char {
	if faces := chinese.Load(); faces != nil && isChinese(r) {
		if c := faces.char(r, t.bold); c.chinese != nil {
			return c
		}
	}
	if known, ok := t.others.Load(r); ok {
		return known.(char)
	}
	c := t.find(nil, r)
	t.others.Store(r, c)
	return c
}

func (t *typeface) find(buffer *sfnt.Buffer, r rune) char {
	if unicode.IsControl(r) {
		r = ' '
	}
	index, _ := t.outlines.GlyphIndex(buffer, r) // 0 on any failure
	if index == 0 {
		if advance, ok := bitmapAdvance(r); ok {
			return char{bitmap: true, advance: advance}
		}
	}
	advance, _ := t.outlines.GlyphAdvance(buffer, index, em, font.HintingNone)
	return char{index: index, advance: int32(advance)}
}
