package ui

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// menu is the open dropdown. It is painted last, over everything else.
type menu struct {
	id      ID
	box     draw.Rect
	options []string
	chosen  int
}

func (m menu) item(i int) draw.Rect {
	return draw.XYWH(m.box.Min.X+4, m.box.Min.Y+4+float64(i)*RowHeight, m.box.W()-8, RowHeight)
}

// DropdownWidth returns the width that a dropdown needs for any of its options.
func DropdownWidth(options []string) (width float64) {
	for _, option := range options {
		width = max(width, theme.Plain.Width(option))
	}
	return width + 34
}

// Dropdown sets *chosen to the index of an option, and reports a choice.
func (u *UI) Dropdown(id ID, r draw.Rect, options []string, chosen *int) (picked bool) {
	if u.menu.id == id && u.is(host.PointerUp) {
		for i := range options {
			if u.menu.item(i).Has(u.pointer) {
				*chosen, picked = i, true
			}
		}
	}
	if u.Clicked(id, r) {
		box := u.beside(r, max(r.W(), DropdownWidth(options)), float64(len(options))*RowHeight+8)
		u.menu = menu{id, box, options, *chosen}
	}
	u.List.Rect(r, 5, u.controlColor(r))
	u.Label(draw.XYWH(r.Min.X+10, r.Min.Y, r.W()-30, r.H()), options[*chosen], theme.Plain, theme.Text)
	pen.Triangle(u.List, draw.Pt(r.Max.X-12, r.Center().Y+1), draw.Pt(0, 1), 3.5, theme.Muted)
	return picked
}

// endMenu paints the open menu. Any key or release closes it, but the release that opened it.
func (u *UI) endMenu() {
	m := u.menu
	if m.id == "" {
		return
	}
	_, declared := u.places[m.id]
	if !declared || u.is(host.KeyDown) || u.is(host.Resize) || u.is(host.PointerUp) && u.held != m.id {
		u.menu = menu{}
	}
	u.used = u.used || !u.is(host.KeyDown) || u.event.Key == "Escape"
	pen.Card(u.List, m.box, theme.Edge)
	for i, option := range m.options {
		item := m.item(i)
		if u.places[m.id+"."+ID(strconv.Itoa(i))] = item; item.Has(u.pointer) {
			u.List.Rect(item, 4, theme.Hover)
		} else if i == m.chosen {
			u.List.Rect(item, 4, theme.Chosen)
		}
		u.Label(item.Inset(6), option, theme.Plain, theme.Text)
	}
}
