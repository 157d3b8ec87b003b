package ui

import (
	"math"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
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
	fill, ink := controlColor(u, r), theme.Text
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
		u.List.TextCenter(r.Inset(3), b.Label, theme.Plain, ink)
	} else {
		b.Icon.draw(u.List, r.Center(), ink)
	}
	u.Tip(r, b.Tip)
	return u.Clicked(id, r) && !b.Disabled
}

func controlColor(u *UI, r draw.Rect) draw.Color {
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
		u.List.Rect(box, 3, controlColor(u, r))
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
	u.List.Triangle(CutLeft(&row, 9).Center(), toward, 3.5, theme.Muted)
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

// Tabs divides r into tabs. It sets *chosen to the one that is clicked, and reports a change.
func (u *UI) Tabs(id ID, r draw.Rect, labels []string, chosen *int) bool {
	tabs := tabPlaces(r, labels)
	changed := choose(u, id, r, tabs, chosen)
	u.List.Rect(draw.XYWH(r.Min.X, r.Max.Y-1, r.W(), 1), 0, theme.Border)
	for i, label := range labels {
		tab := tabs[i]
		if i == *chosen {
			u.List.Rect(draw.XYWH(tab.Min.X+4, tab.Max.Y-2, tab.W()-8, 2), 1, theme.Accent)
		}
		choiceLabel(u, tab, label, i == *chosen)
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
	changed := choose(u, id, r, segments, chosen)
	u.List.Rect(r, 5, theme.Control)
	for i, label := range labels {
		segment := segments[i]
		if i == *chosen {
			u.List.Rect(segment, 5, theme.Chosen)
			u.List.Frame(segment, 5, 1, theme.Fade(theme.Accent, 0.7))
		} else if u.Hovered(segment) {
			u.List.Rect(segment, 5, theme.Hover)
		}
		choiceLabel(u, segment, label, i == *chosen)
	}
	return changed
}

// choose makes a widget of each part of r.
func choose(u *UI, id ID, r draw.Rect, parts []draw.Rect, chosen *int) (changed bool) {
	u.place(id, r.Intersect(u.clip))
	for i, part := range parts {
		if u.Clicked(id.part(i), part) && i != *chosen {
			*chosen, changed = i, true
		}
	}
	return changed
}

func choiceLabel(u *UI, r draw.Rect, label string, chosen bool) {
	ink := theme.Muted
	if chosen || u.Hovered(r) {
		ink = theme.Text
	}
	u.List.TextCenter(r.Inset(3), label, theme.Plain, ink)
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
	index, picked := u.menu.offer(u, id, r, u.Clicked(id, r), options, *chosen)
	if picked {
		*chosen = index
	}
	u.List.Rect(r, 5, controlColor(u, r))
	if 0 <= *chosen && *chosen < len(options) {
		u.dropLabel(r, options[*chosen])
	}
	return picked
}

// Menu is a button that drops a list of actions, and returns the one that is picked. With no items
// it is disabled. What follows a tab in an item is its key.
func (u *UI) Menu(id ID, r draw.Rect, b Button, items []string) (picked int, ok bool) {
	b.On = b.On || u.menu.id == id
	b.Disabled = b.Disabled || len(items) == 0
	if b.Disabled {
		items = nil
	}
	label := b.Label
	b.Label = ""
	clicked := u.Button(id, r, b)
	u.dropLabel(r, label)
	return u.menu.offer(u, id, r, clicked, items, -1)
}

// MenuArrow is how much wider than a button a [UI.Menu] must be.
const MenuArrow = 14

func (u *UI) dropLabel(r draw.Rect, label string) {
	u.Label(draw.XYWH(r.Min.X+10, r.Min.Y, r.W()-30, r.H()), label, theme.Plain, theme.Text)
	u.List.Triangle(draw.Pt(r.Max.X-12, r.Center().Y+1), draw.Pt(0, 1), 3.5, theme.Muted)
}

// offer opens the list of the widget at r if that was clicked, keeps an open list up to date, and
// returns the item on which the button is released.
func (m *menu) offer(u *UI, id ID, r draw.Rect, clicked bool, items []string, chosen int) (picked int, ok bool) {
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
	m.box = beside(u.List.Size, r, min(max(r.W(), DropdownWidth(items)), room.X), float64(rows)*RowHeight+2*menuPadding)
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

// end paints the open menu, which takes all that the pointer does. Any key or release closes
// it, but the release that opened it.
func (m *menu) end(u *UI) {
	if m.id == "" {
		return
	}
	if u.isPointer() || u.is(host.Wheel) || u.is(host.KeyDown) && u.event.Key == "Escape" {
		u.used = true
	}
	_, declared := u.places[m.id]
	if !u.painting && !declared || u.is(host.KeyDown) || u.is(host.Resize) || u.is(host.PointerUp) && u.held != m.id {
		*m = menu{}
		return
	}
	theme.Card(u.List, m.box, theme.Edge)
	for i, item := range m.shown {
		u.place(m.id.part(i), item)
		if item.Has(u.pointer) {
			u.List.Rect(item, 4, theme.Hover)
		} else if i == m.chosen {
			u.List.Rect(item, 4, theme.Chosen)
		}
		label, key, _ := strings.Cut(m.items[i], "\t")
		u.List.TextRight(item.Inset(6), key, theme.Small, theme.Muted)
		u.Label(item.Inset(6), label, theme.Plain, theme.Text)
	}
	scroll{offset: math.Floor(m.first) * RowHeight, content: float64(len(m.items)) * RowHeight}.drawBar(u.List, m.box.Inset(menuPadding))
}

// Icon is a picture on a button.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	Play
	Pause
	StepBack
	StepOn
	Previous
	Next
	FoldLeft
	FoldRight
	Close
	Plus
)

func (icon Icon) draw(l *draw.List, at draw.Point, ink draw.Color) {
	toward := draw.Pt(1, 0)
	if icon == StepBack || icon == Previous || icon == FoldLeft {
		toward.X = -1
	}
	bar := func(x, width float64) { l.Rect(draw.XYWH(at.X+x-width/2, at.Y-5, width, 10), 0, ink) }
	stroke := func(x0, y0, x1, y1 float64) {
		l.Line(at.Add(draw.Pt(x0*toward.X, y0)), at.Add(draw.Pt(x1*toward.X, y1)), 1.5, ink)
	}
	switch icon {
	case Play:
		l.Triangle(at.Add(toward), toward, 6, ink)
	case Pause:
		bar(-2.5, 3)
		bar(2.5, 3)
	case StepBack, StepOn:
		l.Triangle(at.Sub(toward), toward, 5, ink)
		bar(4*toward.X, 2)
	case Previous, Next:
		l.Triangle(at.Sub(toward.Mul(3)), toward, 4, ink)
		l.Triangle(at.Add(toward.Mul(4)), toward, 4, ink)
	case FoldLeft, FoldRight:
		stroke(-2.5, -4.5, 2.5, 0.5)
		stroke(-2.5, 4.5, 2.5, -0.5)
	case Close:
		stroke(-4, -4, 4, 4)
		stroke(-4, 4, 4, -4)
	case Plus:
		bar(0, 2)
		l.Rect(draw.XYWH(at.X-5, at.Y-1, 10, 2), 0, ink)
	}
}
