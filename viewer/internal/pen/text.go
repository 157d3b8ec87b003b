package pen

import (
	"sort"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
)

// Left draws one line at the left of r, centred in height and cut to fit. It returns its width.
func Left(l *draw.List, r draw.Rect, s string, font draw.Font, c draw.Color) float64 {
	return aligned(l, r, 0, s, font, c)
}

// Center is [Left] for the middle of r.
func Center(l *draw.List, r draw.Rect, s string, font draw.Font, c draw.Color) {
	aligned(l, r, 0.5, s, font, c)
}

// Right is [Left] for the right of r.
func Right(l *draw.List, r draw.Rect, s string, font draw.Font, c draw.Color) float64 {
	return aligned(l, r, 1, s, font, c)
}

func aligned(l *draw.List, r draw.Rect, share float64, s string, font draw.Font, c draw.Color) float64 {
	s = Fit(s, font, r.W())
	width := font.Width(s)
	l.Text(draw.Pt(r.Min.X+(r.W()-width)*share, r.Center().Y+float64(font.Size)*0.36), s, font, c)
	return width
}

// Fit returns s as one harmless line, cut with an ellipsis if it is wider than width.
func Fit(s string, font draw.Font, width float64) string {
	const longest = 1000 // bytes: more than any place holds, and it bounds the cost of a huge name
	s = text.Escape(s[:min(len(s), longest)])
	if font.Width(s) <= width+0.01 {
		return s
	}
	runes := []rune(s)
	return string(runes[:fitting(runes, font, width-font.Width("…"))]) + "…"
}

// Wrap breaks s into lines no wider than width: at line breaks and spaces, between Chinese
// characters, and anywhere in a word that is too long.
func Wrap(s string, font draw.Font, width float64) (lines []string) {
	const longest = 8000 // bytes, as in Fit
	for paragraph := range strings.SplitSeq(s[:min(len(s), longest)], "\n") {
		for runes := []rune(text.Escape(paragraph)); len(runes) > 0; {
			end := max(fitting(runes, font, width), 1)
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
func fitting(runes []rune, font draw.Font, width float64) int {
	most := min(len(runes), int(max(width, 0)/2)) // no glyph is narrower than two pixels
	return sort.Search(most, func(n int) bool { return font.Width(string(runes[:n+1])) > width })
}

func breaks(before, after rune) bool {
	if strings.ContainsRune("，。：；、）？！”", after) || strings.ContainsRune("（“", before) {
		return false
	}
	return before == ' ' || after == ' ' || before >= 0x3000 || unicode.Is(unicode.Han, after)
}

// FitEnd is [Fit] for a path, whose end says the most: it cuts the start.
func FitEnd(s string, font draw.Font, width float64) string {
	runes := []rune(text.Escape(s[max(len(s)-1000, 0):]))
	if font.Width(string(runes)) <= width {
		return string(runes)
	}
	cut := sort.Search(len(runes), func(n int) bool { return font.Width("…"+string(runes[n:])) <= width })
	return "…" + string(runes[cut:])
}
