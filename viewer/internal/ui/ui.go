// Package ui is a small set of immediate-mode widgets.
//
// One function declares the whole interface. It runs once for each event, in which widgets change
// the values that they point to, and once more to paint. Each widget has an explicit id.
package ui

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// ID names a widget from one pass to the next.
type ID string

// UI holds what lasts between passes.
type UI struct {
	// List is what the present pass draws into.
	List *draw.List
	// Inert makes the widgets that follow ignore the user, as those behind a dialog must.
	Inert bool
	// Rejected is why a field refused what was typed in this pass, or nil.
	Rejected error

	event   *host.Event // nil in a pass that only paints
	used    bool
	pointer draw.Point
	held    ID // the widget on which the button went down
	clip    draw.Rect
	places  map[ID]draw.Rect

	column  column
	scrolls map[ID]scroll
	field   field
	menu    menu
	tip     tip
}

// New returns an interface with the pointer outside it.
func New() *UI {
	return &UI{pointer: draw.Pt(-1, -1), places: map[ID]draw.Rect{}, scrolls: map[ID]scroll{}}
}

// Begin starts a pass. The event is nil for a pass that only paints.
func (u *UI) Begin(list *draw.List, event *host.Event) {
	u.List, u.event, u.used, u.Inert, u.Rejected, u.tip = list, event, false, false, nil, tip{}
	clear(u.places)
	u.setClip(draw.Rect{Max: list.Size})
	if u.is(host.PointerMove) || u.is(host.PointerDown) || u.is(host.PointerUp) || u.is(host.Wheel) {
		u.pointer = event.At
	}
}

// End finishes a pass, and reports whether its event belonged to a widget.
func (u *UI) End() bool {
	if _, declared := u.places[u.field.id]; !declared {
		u.field = field{}
	}
	u.endMenu()
	u.drawTip()
	if u.is(host.PointerUp) || u.is(host.Blur) {
		u.held = ""
	}
	return u.used
}

// Place returns the visible part of a widget in the last pass.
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
	u.places[id] = r.Intersect(u.clip)
	if u.is(host.PointerDown) && u.event.Button == host.Left && u.Hovered(r) {
		u.held = id
	}
	if u.held == id && (u.is(host.PointerDown) || u.is(host.PointerMove) || u.is(host.PointerUp)) {
		u.used = true
	}
}

func (u *UI) is(kind host.Kind) bool { return u.event != nil && u.event.Kind == kind }

func (u *UI) setClip(r draw.Rect) {
	u.clip = r
	u.List.Clip(r)
}

type tip struct {
	about draw.Rect
	text  string
}

// Tip explains r while the pointer rests on it.
func (u *UI) Tip(r draw.Rect, text string) {
	if text != "" && u.held == "" && u.Hovered(r) {
		u.tip = tip{r, text}
	}
}

func (u *UI) drawTip() {
	if u.tip.text == "" {
		return
	}
	box := u.beside(u.tip.about, theme.Small.Width(u.tip.text)+16, 24)
	pen.Card(u.List, box, theme.Edge)
	pen.Center(u.List, box, u.tip.text, theme.Small, theme.Text)
}

// beside places a box under r, or over it if there is no room, and inside the frame.
func (u *UI) beside(r draw.Rect, width, height float64) draw.Rect {
	y := r.Max.Y + 4
	if y+height > u.List.Size.Y-4 {
		y = r.Min.Y - 4 - height
	}
	return draw.XYWH(max(min(r.Min.X, u.List.Size.X-width-4), 4), y, width, height)
}
