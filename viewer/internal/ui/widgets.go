package ui

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Button describes a button. It has a label or an icon.
type Button struct {
	Label, Tip   string
	Icon         Icon
	On, Disabled bool
}

// Width returns the width that the button needs.
func (b Button) Width() float64 { return max(theme.Plain.Width(b.Label)+20, 30) }

// Button reports a click.
func (u *UI) Button(id ID, r draw.Rect, b Button) bool {
	fill, ink := u.controlColor(r), theme.Text
	switch {
	case b.Disabled:
		fill, ink = theme.Fade(theme.Control, 0.5), theme.Faint
	case b.On:
		fill = theme.Chosen
	}
	u.List.Rect(r, 5, fill)
	if b.On && !b.Disabled {
		u.List.Frame(r, 5, 1, theme.Fade(theme.Accent, 0.7))
	}
	if b.Icon == NoIcon {
		pen.Center(u.List, r.Inset(3), b.Label, theme.Plain, ink)
	} else {
		b.Icon.draw(u.List, r.Center(), ink)
	}
	u.Tip(r, b.Tip)
	return u.Clicked(id, r) && !b.Disabled
}

func (u *UI) controlColor(r draw.Rect) draw.Color {
	if u.Hovered(r) {
		return theme.Hover
	}
	return theme.Control
}

// Checkbox toggles *on, and reports that it did.
func (u *UI) Checkbox(id ID, r draw.Rect, label string, on *bool) bool {
	clicked := u.Clicked(id, r)
	*on = *on != clicked
	rest := r
	mid := CutLeft(&rest, 16).Center()
	box := draw.Rect{Min: mid, Max: mid}.Inset(-7)
	if *on {
		u.List.Rect(box, 3, theme.Accent)
		u.List.Line(mid.Add(draw.Pt(-4, 0)), mid.Add(draw.Pt(-0.6, 3.4)), 2, theme.Ground)
		u.List.Line(mid.Add(draw.Pt(-1.6, 3.2)), mid.Add(draw.Pt(4, -3.4)), 2, theme.Ground)
	} else {
		u.List.Rect(box, 3, u.controlColor(r))
		u.List.Frame(box, 3, 1, theme.Faint)
	}
	u.Label(rest, label, theme.Plain, theme.Text)
	return clicked
}

// Slider drags *value between low and high, and reports a change.
func (u *UI) Slider(id ID, r draw.Rect, value *float64, low, high float64) bool {
	const knob = 6
	track := draw.XYWH(r.Min.X+knob, r.Center().Y-2, r.W()-2*knob, 4)
	at, dragged := u.Dragged(id, r)
	if dragged {
		*value = low + (high-low)*min(max((at.X-track.Min.X)/track.W(), 0), 1)
	}
	share := min(max((*value-low)/(high-low), 0), 1)
	u.Progress(track, share)
	u.List.Disc(draw.Pt(track.Min.X+track.W()*share, r.Center().Y), knob, theme.Text)
	return dragged
}

// Progress draws a bar that is filled to share.
func (u *UI) Progress(r draw.Rect, share float64) {
	u.List.Rect(r, 2, theme.Hover)
	r.Max.X = r.Min.X + r.W()*min(share, 1)
	u.List.Rect(r, 2, theme.Accent)
}

// Section takes a row for a heading that folds what follows, and reports whether it is open.
func (u *UI) Section(id ID, title string, folded *bool) bool {
	row := u.Row(RowHeight)
	*folded = *folded != u.Clicked(id, row)
	toward := draw.Pt(0, 1)
	if *folded {
		toward = draw.Pt(1, 0)
	}
	pen.Triangle(u.List, CutLeft(&row, 9).Center(), toward, 3.5, theme.Muted)
	u.Label(row, title, theme.Strong, theme.Text)
	return !*folded
}

// Splitter is an upright edge that can be dragged sideways. It returns the x that the middle of r
// should have, and reports whether the user is moving it. Declare it after what it overlaps.
func (u *UI) Splitter(id ID, r draw.Rect) (x float64, dragged bool) {
	x = r.Center().X
	at, held := u.Dragged(id, r)
	if held && u.is(host.PointerDown) {
		u.grip = at.X - x
	}
	if u.held == id || u.held == "" && u.Hovered(r) {
		u.List.Rect(draw.XYWH(x-1, r.Min.Y, 2, r.H()), 0, theme.Fade(theme.Accent, 0.7))
	}
	if held && u.is(host.PointerMove) {
		return at.X - u.grip, true
	}
	return x, false
}
