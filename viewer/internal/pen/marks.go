package pen

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Mark draws a small sign about a point, so that a verdict does not depend on its colour.
type Mark func(l *draw.List, at draw.Point, c draw.Color)

// Checkmark is the mark for what is proved.
func Checkmark(l *draw.List, at draw.Point, c draw.Color) {
	l.Line(at.Add(draw.Pt(-4.5, 0)), at.Add(draw.Pt(-1, 3.8)), 2, c)
	l.Line(at.Add(draw.Pt(-2, 3.6)), at.Add(draw.Pt(4.5, -4)), 2, c)
}

// Cross is the mark for what breaks.
func Cross(l *draw.List, at draw.Point, c draw.Color) {
	l.Line(at.Add(draw.Pt(-4, -4)), at.Add(draw.Pt(4, 4)), 2, c)
	l.Line(at.Add(draw.Pt(-4, 4)), at.Add(draw.Pt(4, -4)), 2, c)
}

// QuestionMark is the mark for what is in doubt.
func QuestionMark(l *draw.List, at draw.Point, c draw.Color) {
	Center(l, draw.Rect{Min: at, Max: at}.Inset(-8), "?", theme.Strong, c)
}

// Dots is the mark for what is not known yet.
func Dots(l *draw.List, at draw.Point, c draw.Color) {
	for x := -4.0; x <= 4; x += 4 {
		l.Disc(at.Add(draw.Pt(x, 0)), 1.2, c)
	}
}
