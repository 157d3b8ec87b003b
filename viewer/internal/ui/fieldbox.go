package ui

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// fieldBox is where a field is, and what it shows while it is empty.
type fieldBox struct {
	frame, text draw.Rect
	placeholder string
}

// typedWidth returns the width of a text as a field shows it.
func typedWidth(s string) float64 { return theme.Plain.Width(text.Escape(s)) }

// runeAt returns the index of the character at x, and whether x is in its right half. Beyond the
// text, the index is its length.
func (f *field) runeAt(x float64, box fieldBox) (index int, rightHalf bool) {
	x -= box.text.Min.X - f.scrolled
	for i, r := range f.runes {
		width := typedWidth(string(r))
		if x < width {
			return i, x > width/2
		}
		x -= width
	}
	return len(f.runes), false
}

// placeAt returns the place between two characters that is nearest to x.
func (f *field) placeAt(x float64, box fieldBox) int {
	index, rightHalf := f.runeAt(x, box)
	if rightHalf {
		index++
	}
	return index
}

func (u *UI) drawField(id ID, box fieldBox, value string) {
	border := theme.Hover
	if u.field.id == id {
		border, value = theme.Accent, u.field.String()+u.field.composed
	}
	u.List.Rect(box.frame, 4, theme.Ground)
	u.List.Frame(box.frame, 4, 1, border)
	if value == "" {
		u.Label(box.text, box.placeholder, theme.Plain, theme.Faint)
	}
	if u.field.id != id {
		u.Label(box.text, value, theme.Plain, theme.Text)
		return
	}
	f := u.field
	f.follow(box.text)
	if !u.painting {
		u.field = f
	}
	u.List.Clip(draw.Rect{Min: box.frame.Inset(3).Min, Max: box.text.Max.Add(draw.Pt(4, 1))}.Intersect(u.clip))
	f.draw(u.List, box.text)
	u.List.Clip(u.clip)
}

// follow scrolls the text as little as keeps the caret inside r, and notes where the caret then is.
func (f *field) follow(r draw.Rect) {
	caret := typedWidth(string(f.runes[:f.caret]) + f.composed[:f.cursor])
	overhang := typedWidth(f.String()+f.composed) - r.W()
	f.scrolled = max(min(f.scrolled, caret, overhang), caret-r.W(), 0)
	f.caretBox = draw.XYWH(r.Min.X-f.scrolled+caret, r.Min.Y, 1, r.H())
}

func (f *field) draw(l *draw.List, r draw.Rect) {
	x := func(index int) float64 { return r.Min.X - f.scrolled + typedWidth(string(f.runes[:index])) }
	from, to := f.selection()
	l.Rect(draw.XYWH(x(from), r.Min.Y, x(to)-x(from), r.H()), 0, theme.Chosen)
	shown := text.Escape(string(f.runes[:f.caret]) + f.composed + string(f.runes[f.caret:]))
	l.Text(draw.Pt(x(0), r.Center().Y+float64(theme.Plain.Size)*0.36), shown, theme.Plain, theme.Text)
	if f.composed != "" {
		l.Rect(draw.XYWH(x(f.caret), r.Max.Y-1, typedWidth(f.composed), 1), 0, theme.Accent)
	}
	l.Rect(f.caretBox, 0, theme.Text)
}
