package ui

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Tabs divides r into equal tabs. It sets *chosen to the one that is clicked, and reports a change.
func (u *UI) Tabs(id ID, r draw.Rect, labels []string, chosen *int) bool {
	changed := u.choose(id, r, len(labels), chosen)
	u.List.Rect(draw.XYWH(r.Min.X, r.Max.Y-1, r.W(), 1), 0, theme.Border)
	for i, label := range labels {
		tab := share(r, i, len(labels))
		if i == *chosen {
			u.List.Rect(draw.XYWH(tab.Min.X+4, tab.Max.Y-2, tab.W()-8, 2), 1, theme.Accent)
		}
		u.choiceLabel(tab, label, i == *chosen)
	}
	return changed
}

// SegmentsWidth returns the width that [UI.Segments] needs.
func SegmentsWidth(labels []string) float64 {
	return float64(len(labels)) * math.Ceil(widest(labels)+28)
}

// Segments is a switch with equal parts side by side. It sets *chosen to the one that is clicked,
// and reports a change.
func (u *UI) Segments(id ID, r draw.Rect, labels []string, chosen *int) bool {
	changed := u.choose(id, r, len(labels), chosen)
	u.List.Rect(r, 5, theme.Control)
	for i, label := range labels {
		segment := share(r, i, len(labels))
		if i == *chosen {
			u.List.Rect(segment, 5, theme.Chosen)
			u.List.Frame(segment, 5, 1, theme.Fade(theme.Accent, 0.7))
		} else if u.Hovered(segment) {
			u.List.Rect(segment, 5, theme.Hover)
		}
		u.choiceLabel(segment, label, i == *chosen)
	}
	return changed
}

// choose makes a widget of each of count equal parts of r.
func (u *UI) choose(id ID, r draw.Rect, count int, chosen *int) (changed bool) {
	u.place(id, r.Intersect(u.clip))
	for i := range count {
		if u.Clicked(id.part(i), share(r, i, count)) && i != *chosen {
			*chosen, changed = i, true
		}
	}
	return changed
}

func (u *UI) choiceLabel(r draw.Rect, label string, chosen bool) {
	ink := theme.Muted
	if chosen || u.Hovered(r) {
		ink = theme.Text
	}
	pen.Center(u.List, r.Inset(3), label, theme.Plain, ink)
	if theme.Plain.Width(label) > r.Inset(3).W() {
		u.Tip(r, label)
	}
}

// share returns part i of count equal parts of r, side by side.
func share(r draw.Rect, i, count int) draw.Rect {
	width := r.W() / float64(count)
	return draw.XYWH(r.Min.X+float64(i)*width, r.Min.Y, width, r.H())
}

func widest(labels []string) (width float64) {
	for _, label := range labels {
		width = max(width, theme.Plain.Width(label))
	}
	return width
}
