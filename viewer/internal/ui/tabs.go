package ui

import (
	"math"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Tabs divides r into tabs. It sets *chosen to the one that is clicked, and reports a change.
func (u *UI) Tabs(id ID, r draw.Rect, labels []string, chosen *int) bool {
	tabs := tabPlaces(r, labels)
	changed := u.choose(id, r, tabs, chosen)
	u.List.Rect(draw.XYWH(r.Min.X, r.Max.Y-1, r.W(), 1), 0, theme.Border)
	for i, label := range labels {
		tab := tabs[i]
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
	segments := equalParts(r, len(labels))
	changed := u.choose(id, r, segments, chosen)
	u.List.Rect(r, 5, theme.Control)
	for i, label := range labels {
		segment := segments[i]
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

// choose makes a widget of each part of r.
func (u *UI) choose(id ID, r draw.Rect, parts []draw.Rect, chosen *int) (changed bool) {
	u.place(id, r.Intersect(u.clip))
	for i, part := range parts {
		if u.Clicked(id.part(i), part) && i != *chosen {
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

// equalParts divides r into parts side by side.
func equalParts(r draw.Rect, count int) (parts []draw.Rect) {
	width := r.W() / float64(count)
	for i := range count {
		parts = append(parts, draw.XYWH(r.Min.X+float64(i)*width, r.Min.Y, width, r.H()))
	}
	return parts
}

// tabPlaces divides r equally, unless a label would be cut that sharing out the spare room saves.
func tabPlaces(r draw.Rect, labels []string) []draw.Rect {
	const margin = 6
	tabs, spare := equalParts(r, len(labels)), r.W()
	for _, label := range labels {
		spare -= theme.Plain.Width(label)
	}
	spare /= float64(len(labels))
	if widest(labels)+margin <= tabs[0].W() || spare < margin {
		return tabs
	}
	for i, label := range labels {
		tabs[i] = draw.XYWH(r.Min.X, r.Min.Y, theme.Plain.Width(label)+spare, r.H())
		r.Min.X = tabs[i].Max.X
	}
	return tabs
}

func widest(labels []string) (width float64) {
	for _, label := range labels {
		width = max(width, theme.Plain.Width(label))
	}
	return width
}
