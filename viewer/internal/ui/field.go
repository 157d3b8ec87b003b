package ui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// field is the text being typed.
type field struct {
	id       ID
	runes    []rune
	caret    int
	selected bool // all of it, so that typing replaces it
	passOn   bool // Tab was pressed: the next field takes the keyboard
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.field.id != "" }

// Focus gives the keyboard to a text field that holds value.
func (u *UI) Focus(id ID, value string) {
	runes := []rune(value)
	u.field = field{id: id, runes: runes, caret: len(runes), selected: true}
}

// TextField edits *value. What was typed is taken on Enter, Tab, a Ctrl shortcut or a click
// elsewhere, and dropped on Escape. It reports whether it was taken, and whether by Enter.
func (u *UI) TextField(id ID, r draw.Rect, value *string) (taken, entered bool) {
	if u.Inert && u.field.id == id {
		u.field = field{}
	}
	u.press(id, r)
	pressed := u.is(host.PointerDown) && u.held == id
	switch {
	case u.field.id == id && pressed:
		u.field.selected = false
	case u.field.id == id:
		taken, entered = u.edit(value)
	case u.field.passOn && !u.Inert, u.held == id && u.is(host.PointerUp):
		u.Focus(id, *value)
	}
	u.drawField(id, r, *value)
	return taken, entered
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
	text := decimal.Format(int64(*value), bits)
	if taken, _ := u.TextField(id, r, &text); !taken {
		return false
	}
	raw, err := decimal.Parse(strings.TrimSpace(text), bits)
	if err != nil {
		u.Rejected = fmt.Errorf("%.40q is %w", text, err)
		return false
	}
	changed := *value != fixmath.Num(raw)
	*value = fixmath.Num(raw)
	return changed
}

// edit applies the pass's event to the focused field.
func (u *UI) edit(value *string) (taken, entered bool) {
	f := &u.field
	switch {
	case u.is(host.Typed):
		u.used = true
		f.insert(slices.DeleteFunc([]rune(u.event.Text), unicode.IsControl))
	case u.is(host.PointerDown), u.is(host.Quit), u.is(host.Drop):
		taken = true
	case u.is(host.KeyDown) && u.event.Mods == host.Ctrl && u.event.Label == "A":
		u.used, f.selected = true, true
	case u.is(host.KeyDown) && u.event.Mods&(host.Ctrl|host.Alt) == host.Ctrl: // with Alt it is AltGr
		taken = true
	case u.is(host.KeyDown):
		u.used = true
		entered = u.event.Key == "Enter" || u.event.Key == "NumpadEnter"
		taken = entered || u.event.Key == "Tab"
		f.key(u.event.Key)
	}
	if taken {
		*value = string(f.runes)
		*f = field{passOn: u.event.Key == "Tab"}
	}
	return taken, entered
}

func (f *field) insert(runes []rune) {
	if f.selected {
		f.runes, f.caret, f.selected = nil, 0, false
	}
	f.runes = slices.Insert(f.runes, f.caret, runes...)
	f.caret += len(runes)
}

func (f *field) key(key host.Key) {
	switch key {
	case "Escape":
		*f = field{}
	case "Backspace", "Delete":
		if f.insert(nil); key == "Backspace" && f.caret > 0 {
			f.runes = slices.Delete(f.runes, f.caret-1, f.caret)
			f.caret--
		} else if key == "Delete" && f.caret < len(f.runes) {
			f.runes = slices.Delete(f.runes, f.caret, f.caret+1)
		}
	case "ArrowLeft":
		f.caret, f.selected = max(f.caret-1, 0), false
	case "ArrowRight":
		f.caret, f.selected = min(f.caret+1, len(f.runes)), false
	case "Home":
		f.caret, f.selected = 0, false
	case "End":
		f.caret, f.selected = len(f.runes), false
	}
}

func (u *UI) drawField(id ID, r draw.Rect, value string) {
	font, inner := theme.Plain, draw.XYWH(r.Min.X+7, r.Min.Y+4, r.W()-14, r.H()-8)
	u.List.Rect(r, 4, theme.Ground)
	if u.field.id != id {
		u.List.Frame(r, 4, 1, theme.Hover)
		u.Label(inner, value, font, theme.Text)
		return
	}
	u.List.Frame(r, 4, 1, theme.Accent)
	text := plain.Line(string(u.field.runes))
	caret := font.Width(plain.Line(string(u.field.runes[:u.field.caret])))
	left := inner.Min.X - max(caret-inner.W(), 0)
	u.List.Clip(r.Inset(3).Intersect(u.clip))
	if u.field.selected {
		u.List.Rect(draw.XYWH(left, inner.Min.Y, font.Width(text), inner.H()), 0, theme.Chosen)
	}
	u.List.Text(draw.Pt(left, r.Center().Y+float64(font.Size)*0.36), text, font, theme.Text)
	u.List.Rect(draw.XYWH(left+caret, inner.Min.Y, 1, inner.H()), 0, theme.Text)
	u.List.Clip(u.clip)
}
