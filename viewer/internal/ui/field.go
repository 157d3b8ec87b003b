package ui

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// field is the text being typed.
type field struct {
	id ID
	line
	composed string    // what an input method has so far; it is shown at the caret
	cursor   int       // the input method's place in composed, in bytes
	scrolled float64   // how far the text is moved to the left, to keep the caret in sight
	caretBox draw.Rect // as of the last event
	dragging bool      // the pointer moves the caret
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.field.id != "" }

// Caret returns the place of the caret, or false if no field has the keyboard.
func (u *UI) Caret() (draw.Rect, bool) { return u.field.caretBox, u.Typing() }

// Focus gives the keyboard to a field that holds value, and selects all of it. The field must be
// declared by the next pass. A pass that only paints ignores it.
func (u *UI) Focus(id ID, value string) {
	if !u.painting {
		u.field, u.focused = field{id: id, line: line{runes: []rune(value)}}, true
		u.field.selectAll()
	}
}

// endField takes the keyboard from a field that is no longer declared.
func (u *UI) endField() {
	_, declared := u.places[u.field.id]
	mayYetCome := u.focused && !u.is(host.Refresh)
	if !declared && !mayYetCome && !u.painting {
		u.field = field{}
	}
}

// TextField edits *value. What was typed is taken on Enter, Tab, a click elsewhere or a Ctrl
// shortcut that is not the field's own, and dropped on Escape. It reports whether it was taken,
// and whether by Enter.
func (u *UI) TextField(id ID, r draw.Rect, value *string) (taken, entered bool) {
	box := fieldBox{frame: r, text: draw.XYWH(r.Min.X+7, r.Min.Y+4, r.W()-14, r.H()-8)}
	typed, end := u.edit(id, box, *value)
	taken = end == movedOn || end == confirmed
	if taken {
		*value = typed
	}
	u.drawField(id, box, *value)
	return taken, end == confirmed
}

// SearchField edits *value, and reports each change at once. Escape and the button at its right,
// whose id ends in ".clear", empty it.
func (u *UI) SearchField(id ID, r draw.Rect, value *string, placeholder string) (changed bool) {
	button := draw.XYWH(r.Max.X-r.H(), r.Min.Y, r.H(), r.H())
	box := fieldBox{frame: r, text: draw.XYWH(r.Min.X+7, r.Min.Y+4, r.W()-7-button.W(), r.H()-8), placeholder: placeholder}
	if u.field.id == id && u.field.String() != string([]rune(*value)) { // the caller has changed it
		u.Focus(id, *value)
	}
	typed, end := u.edit(id, box, *value)
	if end == cancelled {
		typed = ""
	}
	if typed != "" && u.Clicked(id+".clear", button) {
		typed = ""
		u.Focus(id, "")
	}
	changed = !u.painting && !u.is(host.Refresh) && typed != *value
	if changed {
		*value = typed
	}
	u.drawField(id, box, *value)
	if *value != "" {
		ink := theme.Muted
		if u.Hovered(button) {
			ink = theme.Text
		}
		Close.draw(u.List, button.Center(), ink)
	}
	return changed
}

// NumberField edits *value as a decimal, and reports a change.
func (u *UI) NumberField(id ID, r draw.Rect, value *fixmath.Num) bool {
	return u.numberField(id, r, value, 10)
}

// SizeField edits the half size *half as a full size, and reports a change.
func (u *UI) SizeField(id ID, r draw.Rect, half *fixmath.Num) bool {
	return u.numberField(id, r, half, leveltext.SizeBits)
}

func (u *UI) numberField(id ID, r draw.Rect, value *fixmath.Num, bits uint) bool {
	typed := decimal.Format(int64(*value), bits)
	if taken, _ := u.TextField(id, r, &typed); !taken {
		return false
	}
	// An input method for Chinese types full-width digits, and its own full stop for the point.
	raw, err := decimal.Parse(strings.TrimSpace(width.Narrow.String(strings.ReplaceAll(typed, "。", "."))), bits)
	if err != nil {
		reason := text.Phrase("{1} is not a number")
		if errors.Is(err, decimal.ErrRange) {
			reason = "{1} is too large"
		}
		u.Rejected = text.Msg(reason, fmt.Sprintf("%.40q", typed))
		return false
	}
	changed := *value != fixmath.Num(raw)
	*value = fixmath.Num(raw)
	return changed
}
