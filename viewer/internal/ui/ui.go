// Package ui is a small set of immediate-mode widgets.
//
// One function declares the whole interface, and each widget has an explicit id. A run of that
// function is a pass, of which there are three kinds:
//
//   - With a user's event, widgets change the values that they point to, and report it.
//   - With [host.Refresh], the interface catches up with what is declared now: it notes places and
//     heights, brings scrolling back into range, and drops a field or a menu that is gone. One such
//     pass must come between a change of state and the next painting.
//   - With no event, the pass only paints, and changes nothing that lasts.
package ui

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// ID names a widget from one pass to the next.
type ID string

func (id ID) part(index int) ID { return id + "." + ID(strconv.Itoa(index)) }

// UI holds what lasts between passes.
type UI struct {
	// List is what the present pass draws into.
	List *draw.List
	// Inert makes the widgets that follow ignore the user, as those behind a dialog must.
	Inert bool
	// Rejected is why a field refused what was typed or pasted in this pass, or nil. It is a
	// message that can be put into either language.
	Rejected error
	// Clipboard is what fields copy to and paste from. With nil they share one of their own.
	Clipboard host.Clipboard

	pass

	pointer   draw.Point
	held      ID         // the widget on which the button went down
	pressedAt draw.Point // where it went down
	grip      float64    // how far from its middle the held splitter or scroll bar was taken
	places    map[ID]draw.Rect
	scrolls   map[ID]scroll
	field     field
	menu      menu
	copied    host.LocalClipboard
}

// pass is what lasts only from Begin to End.
type pass struct {
	event    *host.Event
	painting bool // there is no event
	used     bool
	focused  bool // Focus was called
	tabbed   bool // Tab left a field, and the next one takes the keyboard
	clip     draw.Rect
	column   column
	tip      tip
}

// New returns an interface with the pointer outside it.
func New() *UI {
	return &UI{pointer: draw.Pt(-1, -1), pressedAt: draw.Pt(-99, -99), places: map[ID]draw.Rect{}, scrolls: map[ID]scroll{}}
}

// Begin starts a pass. The event is nil for a pass that only paints.
func (u *UI) Begin(list *draw.List, event *host.Event) {
	u.List, u.Inert, u.Rejected = list, false, nil
	if event != nil && event.Kind == host.PointerUp && event.Button != host.Left && u.held != "" {
		event = &host.Event{Kind: host.PointerMove, At: event.At, Mods: event.Mods} // the left button is still down
	}
	u.pass = pass{event: event, painting: event == nil}
	u.setClip(draw.Rect{Max: list.Size})
	if !u.painting {
		clear(u.places)
	}
	if u.isPointer() || u.is(host.Wheel) {
		u.pointer = event.At
	}
}

// End finishes a pass, and reports whether its event belonged to a widget.
func (u *UI) End() bool {
	u.field.end(u)
	u.menu.end(u)
	u.tip.draw(u)
	if u.is(host.PointerUp) || u.is(host.Blur) {
		u.held = ""
	}
	used := u.used
	u.pass = pass{}
	return used
}

// Place returns the visible part of a widget in the last pass that had an event. The parts of a
// widget, such as tabs and the items of a menu, have its id with ".0", ".1" and so on.
func (u *UI) Place(id ID) (draw.Rect, bool) {
	r, ok := u.places[id]
	return r, ok && r.W() > 0 && r.H() > 0
}

// Cover claims r, so that the pointer there means nothing to the view beneath.
func (u *UI) Cover(r draw.Rect) {
	if r.Has(u.pointer) && (u.is(host.PointerDown) || u.is(host.Wheel) || u.is(host.PointerMove)) {
		u.used = true
	}
}

// Hovered reports whether the pointer is over r and free to act on it.
func (u *UI) Hovered(r draw.Rect) bool {
	return !u.Inert && u.menu.id == "" && r.Has(u.pointer) && u.clip.Has(u.pointer)
}

// Clicked makes r a widget, and reports a click on it.
func (u *UI) Clicked(id ID, r draw.Rect) bool {
	u.press(id, r)
	return u.held == id && u.is(host.PointerUp) && u.Hovered(r)
}

// Dragged makes r a widget, and returns the pointer when it is pressed or dragged there.
func (u *UI) Dragged(id ID, r draw.Rect) (draw.Point, bool) {
	u.press(id, r)
	return u.pointer, u.held == id && (u.is(host.PointerDown) || u.is(host.PointerMove))
}

// Wheeled returns the notches by which the wheel was turned over r.
func (u *UI) Wheeled(r draw.Rect) float64 {
	if !u.is(host.Wheel) || !u.Hovered(r) {
		return 0
	}
	u.used = true
	return u.event.Notches
}

func (u *UI) press(id ID, r draw.Rect) {
	u.place(id, r.Intersect(u.clip))
	if u.is(host.PointerDown) && u.event.Button == host.Left && u.Hovered(r) {
		u.held, u.pressedAt = id, u.pointer
	}
	if u.held == id && u.isPointer() {
		u.used = true
	}
}

func (u *UI) place(id ID, r draw.Rect) {
	if !u.painting {
		u.places[id] = r
	}
}

func (p *pass) isPointer() bool {
	return p.is(host.PointerDown) || p.is(host.PointerMove) || p.is(host.PointerUp)
}

func (p *pass) is(kind host.Kind) bool { return p.event != nil && p.event.Kind == kind }

func (u *UI) setClip(r draw.Rect) {
	u.clip = r
	u.List.Clip(r)
}

const (
	tipWidth = 340 // of the text, beyond which it wraps
	margin   = 4   // between the frame and what floats in it
)

type tip struct {
	about draw.Rect
	text  string
}

// Tip explains r while the pointer rests on it, but not just after a click there. A long text is wrapped.
func (u *UI) Tip(r draw.Rect, text string) {
	if text != "" && u.held == "" && u.Hovered(r) && u.pointer.Sub(u.pressedAt).Len() > 2*margin {
		u.tip = tip{r, text}
	}
}

func (t tip) draw(u *UI) {
	if t.text == "" {
		return
	}
	const padX, padY = 8, 3.5
	font, room := theme.Small, u.List.Size.Sub(draw.Pt(margin+padX, margin+padY).Mul(2))
	height := LineHeight(font)
	lines := font.Wrap(t.text, min(tipWidth, room.X))
	if most := max(int(room.Y/height), 1); len(lines) > most {
		lines = append(lines[:most-1], "…")
	}
	width := 0.0
	for _, line := range lines {
		width = max(width, font.Width(line))
	}
	box := beside(u.List.Size, t.about, width+2*padX, float64(len(lines))*height+2*padY)
	theme.Card(u.List, box, theme.Edge)
	for i, line := range lines {
		u.Label(draw.XYWH(box.Min.X+padX, box.Min.Y+padY+float64(i)*height, width, height), line, font, theme.Text)
	}
}

// beside places a box under r, or over it if there is no room, and inside the frame.
func beside(frame draw.Point, r draw.Rect, width, height float64) draw.Rect {
	last := frame.Sub(draw.Pt(width+margin, height+margin))
	y := r.Max.Y + margin
	if y > last.Y {
		y = r.Min.Y - margin - height
	}
	return draw.XYWH(max(min(r.Min.X, last.X), margin), max(min(y, last.Y), margin), width, height)
}
