package draw

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/contactlens/contactlens/internal/base/text"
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

// TextLeft draws one line at the left of r, centred in height and cut to fit. It returns its width.
func (l *List) TextLeft(r Rect, s string, f Font, c Color) float64 {
	return l.aligned(r, 0, s, f, c)
}

// TextCenter is [List.TextLeft] for the middle of r.
func (l *List) TextCenter(r Rect, s string, f Font, c Color) {
	l.aligned(r, 0.5, s, f, c)
}

// TextRight is [List.TextLeft] for the right of r.
func (l *List) TextRight(r Rect, s string, f Font, c Color) float64 {
	return l.aligned(r, 1, s, f, c)
}

func (l *List) aligned(r Rect, share float64, s string, f Font, c Color) float64 {
	s = f.Fit(s, r.W())
	width := f.Width(s)
	l.Text(Pt(r.Min.X+(r.W()-width)*share, r.Center().Y+float64(f.Size)*0.36), s, f, c)
	return width
}

// Fit returns s as one harmless line, cut with an ellipsis if it is wider than width.
func (f Font) Fit(s string, width float64) string {
	const longest = 1000 // bytes: more than any place holds, and it bounds the cost of a huge name
	s = text.Escape(s[:min(len(s), longest)])
	if f.Width(s) <= width+0.01 {
		return s
	}
	runes := []rune(s)
	return string(runes[:f.fitting(runes, width-f.Width("…"))]) + "…"
}

// Wrap breaks s into lines no wider than width: at line breaks and spaces, between Chinese
// characters, and anywhere in a word that is too long.
func (f Font) Wrap(s string, width float64) (lines []string) {
	const longest = 8000 // bytes, as in Fit
	for paragraph := range strings.SplitSeq(s[:min(len(s), longest)], "\n") {
		for runes := []rune(text.Escape(paragraph)); len(runes) > 0; {
			end := max(f.fitting(runes, width), 1)
			for at := end; at > 0 && end < len(runes); at-- {
				if breaks(runes[at-1], runes[at]) {
					end = at
					break
				}
			}
			lines = append(lines, strings.TrimRight(string(runes[:end]), " "))
			for runes = runes[end:]; len(runes) > 0 && runes[0] == ' '; {
				runes = runes[1:]
			}
		}
	}
	return lines
}

// fitting returns how many of the runes fit into width.
func (f Font) fitting(runes []rune, width float64) int {
	face, total := f.typeface(), int64(0)
	most := min(len(runes), int(max(width, 0)/2)) // bounds a run of glyphs that have no width
	for n, r := range runes[:most] {
		if total += f.advance(face.char(r)); float64(total)/em > width {
			return n
		}
	}
	return most
}

func breaks(before, after rune) bool {
	if strings.ContainsRune("，。：；、）？！”", after) || strings.ContainsRune("（“", before) {
		return false
	}
	return before == ' ' || after == ' ' || before >= 0x3000 || unicode.Is(unicode.Han, after)
}

// FitEnd is [Font.Fit] for a path, whose end says the most: it cuts the start.
func (f Font) FitEnd(s string, width float64) string {
	runes := []rune(text.Escape(s[max(len(s)-1000, 0):]))
	if f.Width(string(runes)) <= width {
		return string(runes)
	}
	cut := sort.Search(len(runes), func(n int) bool { return f.Width("…"+string(runes[n:])) <= width })
	return "…" + string(runes[cut:])
}
