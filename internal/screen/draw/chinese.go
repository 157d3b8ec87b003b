package draw

import (
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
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
