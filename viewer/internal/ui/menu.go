package ui

import (
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// menu is the open list of a dropdown or a menu button. It is painted last, over everything else.
type menu struct {
	id     ID
	box    draw.Rect
	items  []string
	chosen int     // the item that is marked, or -1
	first  float64 // the item at the top, when not all fit into the frame
}

const menuPadding = 4

func (m menu) rows() int { return int(math.Round((m.box.H() - 2*menuPadding) / RowHeight)) }

// shown yields the items that are in sight, with their places.
func (m menu) shown(yield func(int, draw.Rect) bool) {
	inner := m.box.Inset(menuPadding)
	for row := range m.rows() {
		if !yield(int(m.first)+row, draw.XYWH(inner.Min.X, inner.Min.Y+float64(row)*RowHeight, inner.W(), RowHeight)) {
			return
		}
	}
}

// DropdownWidth returns the width that a dropdown needs for any of its options.
func DropdownWidth(options []string) float64 { return widest(options) + 34 }

// Dropdown sets *chosen to the index of an option, and reports a choice.
func (u *UI) Dropdown(id ID, r draw.Rect, options []string, chosen *int) bool {
	index, picked := u.offer(id, r, u.Clicked(id, r), options, *chosen)
	if picked {
		*chosen = index
	}
	u.List.Rect(r, 5, u.controlColor(r))
	if 0 <= *chosen && *chosen < len(options) {
		u.Label(draw.XYWH(r.Min.X+10, r.Min.Y, r.W()-30, r.H()), options[*chosen], theme.Plain, theme.Text)
	}
	pen.Triangle(u.List, draw.Pt(r.Max.X-12, r.Center().Y+1), draw.Pt(0, 1), 3.5, theme.Muted)
	return picked
}

// Menu is a button that drops a list of actions, and returns the one that is picked. With no items
// it is disabled.
func (u *UI) Menu(id ID, r draw.Rect, b Button, items []string) (picked int, ok bool) {
	b.On = b.On || u.menu.id == id
	b.Disabled = b.Disabled || len(items) == 0
	if b.Disabled {
		items = nil
	}
	return u.offer(id, r, u.Button(id, r, b), items, -1)
}

// offer opens the list of the widget at r if that was clicked, keeps an open list up to date, and
// returns the item on which the button is released.
func (u *UI) offer(id ID, r draw.Rect, clicked bool, items []string, chosen int) (picked int, ok bool) {
	m := &u.menu
	switch {
	case clicked:
		*m = menu{id: id, first: float64(chosen)}
	case m.id != id || u.painting:
		return 0, false
	}
	if u.Inert || len(items) == 0 {
		*m = menu{}
		return 0, false
	}
	room := u.List.Size.Sub(draw.Pt(2*margin, 2*(margin+menuPadding)))
	rows := min(len(items), max(int(room.Y/RowHeight), 1))
	m.box = u.beside(r, min(max(r.W(), DropdownWidth(items)), room.X), float64(rows)*RowHeight+2*menuPadding)
	m.items, m.chosen = slices.Clone(items), chosen
	if u.is(host.Wheel) {
		m.first -= u.event.Notches
	}
	m.first = max(min(m.first, float64(len(items)-rows)), 0)
	for i, item := range m.shown {
		if !clicked && u.is(host.PointerUp) && item.Has(u.pointer) {
			return i, true
		}
	}
	return 0, false
}

// endMenu paints the open menu, which takes all that the pointer does. Any key or release closes
// it, but the release that opened it.
func (u *UI) endMenu() {
	m := u.menu
	if m.id == "" {
		return
	}
	if u.isPointer() || u.is(host.Wheel) || u.is(host.KeyDown) && u.event.Key == "Escape" {
		u.used = true
	}
	_, declared := u.places[m.id]
	if !u.painting && !declared || u.is(host.KeyDown) || u.is(host.Resize) || u.is(host.PointerUp) && u.held != m.id {
		u.menu = menu{}
		return
	}
	pen.Card(u.List, m.box, theme.Edge)
	for i, item := range m.shown {
		u.place(m.id.part(i), item)
		if item.Has(u.pointer) {
			u.List.Rect(item, 4, theme.Hover)
		} else if i == m.chosen {
			u.List.Rect(item, 4, theme.Chosen)
		}
		u.Label(item.Inset(6), m.items[i], theme.Plain, theme.Text)
	}
	u.drawScrollBar(m.box.Inset(menuPadding), scroll{offset: math.Floor(m.first) * RowHeight, content: float64(len(m.items)) * RowHeight})
}
