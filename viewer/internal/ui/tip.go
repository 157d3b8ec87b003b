package ui

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

const (
	tipWidth = 340 // of the text, beyond which it wraps
	margin   = 4   // between the frame and what floats in it
)

type tip struct {
	about draw.Rect
	text  string
}

// Tip explains r while the pointer rests on it. A long text is wrapped.
func (u *UI) Tip(r draw.Rect, text string) {
	if text != "" && u.held == "" && u.Hovered(r) {
		u.tip = tip{r, text}
	}
}

func (u *UI) drawTip() {
	if u.tip.text == "" {
		return
	}
	const padX, padY = 8, 3.5
	font, room := theme.Small, u.List.Size.Sub(draw.Pt(margin+padX, margin+padY).Mul(2))
	height := lineHeight(font)
	lines := pen.Wrap(u.tip.text, font, min(tipWidth, room.X))
	if most := max(int(room.Y/height), 1); len(lines) > most {
		lines = append(lines[:most-1], "…")
	}
	width := 0.0
	for _, line := range lines {
		width = max(width, font.Width(line))
	}
	box := u.beside(u.tip.about, width+2*padX, float64(len(lines))*height+2*padY)
	pen.Card(u.List, box, theme.Edge)
	for i, line := range lines {
		u.Label(draw.XYWH(box.Min.X+padX, box.Min.Y+padY+float64(i)*height, width, height), line, font, theme.Text)
	}
}

// beside places a box under r, or over it if there is no room, and inside the frame.
func (u *UI) beside(r draw.Rect, width, height float64) draw.Rect {
	last := u.List.Size.Sub(draw.Pt(width+margin, height+margin))
	y := r.Max.Y + margin
	if y > last.Y {
		y = r.Min.Y - margin - height
	}
	return draw.XYWH(max(min(r.Min.X, last.X), margin), max(min(y, last.Y), margin), width, height)
}
