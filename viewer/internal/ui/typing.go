package ui

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// ending is how a field gave up the keyboard.
type ending uint8

const (
	notEnded  ending = iota
	movedOn          // by Tab, a shortcut or a click elsewhere
	confirmed        // by Enter
	cancelled        // by Escape
)

const (
	maxFieldLength = 4096 // characters: enough for any path, and it bounds the cost of a pass
	dragSlack      = 3    // how far the pointer may stray in a click
)

// edit makes a widget of a field that holds value, and applies the pass's event to it. It returns
// the text that the field then has.
func (u *UI) edit(id ID, box fieldBox, value string) (typed string, end ending) {
	f := &u.field
	u.press(id, box.frame)
	switch {
	case u.painting:
		return value, notEnded
	case f.id != id:
		u.takeKeyboard(id, box, value)
		return value, notEnded
	case u.Inert:
		*f = field{}
		return value, notEnded
	case u.held == id && u.isPointer():
		f.point(u.event, box)
	default:
		end = u.typeInto(f)
	}
	typed = f.String()
	if end != notEnded {
		*f = field{}
	}
	return typed, end
}

// takeKeyboard focuses a field on Tab, a click or a drag. A press alone is not enough: the field
// that has the keyboard may come later in the pass, and must first give up its text.
func (u *UI) takeKeyboard(id ID, box fieldBox, value string) {
	switch {
	case u.tabbed && !u.Inert, u.held == id && u.is(host.PointerUp):
		u.tabbed = false
		u.Focus(id, value)
	case u.held == id && u.is(host.PointerMove) && math.Abs(u.pointer.X-u.pressedAt.X) > dragSlack:
		u.Focus(id, value)
		f := &u.field
		f.anchor, f.caret, f.dragging = f.placeAt(u.pressedAt.X, box), f.placeAt(u.pointer.X, box), true
	}
}

// point selects with the pointer: a drag takes a range, a double click a word, and a third click all.
func (f *field) point(e *host.Event, box fieldBox) {
	switch {
	case e.Kind == host.PointerMove && f.dragging:
		f.moveTo(f.placeAt(e.At.X, box), true)
	case e.Kind != host.PointerDown:
	case e.Clicks == 2:
		index, _ := f.runeAt(e.At.X, box)
		f.selectWord(index)
	case e.Clicks > 2:
		f.selectAll()
	default:
		f.moveTo(f.placeAt(e.At.X, box), e.Mods&host.Shift != 0)
	}
	if e.Kind != host.PointerMove {
		f.dragging = e.Kind == host.PointerDown && e.Clicks < 2
	}
}

// typeInto applies any event but the pointer's in the field itself.
func (u *UI) typeInto(f *field) ending {
	switch e := u.event; e.Kind {
	case host.Typed:
		u.used, f.composed, f.cursor = true, "", 0
		u.insert(e.Text)
	case host.Compose:
		u.used, f.composed, f.cursor = true, e.Text, min(max(e.Cursor, 0), len(e.Text))
		if e.Text != "" {
			f.replace(nil)
		}
	case host.PointerDown, host.Quit, host.Drop:
		return movedOn
	case host.KeyDown:
		return u.pressKey(f, e)
	}
	return notEnded
}

func (u *UI) pressKey(f *field, e *host.Event) ending {
	shortcut := e.Mods&(host.Ctrl|host.Alt) == host.Ctrl // with Alt it is AltGr
	switch {
	case f.composed != "": // the keys belong to the input method
	case slices.Contains(editingKeys, e.Key):
		f.press(e.Key, e.Mods)
	case shortcut:
		if e.Mods != host.Ctrl || !u.fieldShortcut(latinLabel(e)) {
			return movedOn
		}
	default:
		u.used, u.tabbed = true, e.Key == "Tab"
		return endingKeys[e.Key]
	}
	u.used = true
	return notEnded
}

var (
	editingKeys = []host.Key{"ArrowLeft", "ArrowRight", "Home", "End", "Backspace", "Delete"}
	endingKeys  = map[host.Key]ending{"Enter": confirmed, "NumpadEnter": confirmed, "Tab": movedOn, "Escape": cancelled}
)

// latinLabel returns the letter on a key, or its place on a US keyboard if the layout is not Latin.
func latinLabel(e *host.Event) string {
	if len(e.Label) == 1 {
		return e.Label
	}
	return string(e.Key)
}

// fieldShortcut carries out Ctrl with a letter, and reports whether fields have such a shortcut.
func (u *UI) fieldShortcut(letter string) bool {
	f, clipboard := &u.field, u.Clipboard
	if clipboard == nil {
		clipboard = &u.copied
	}
	switch letter {
	case "A":
		f.selectAll()
	case "C", "X":
		if f.selected() == "" {
			break
		}
		if err := clipboard.Write(f.selected()); err != nil {
			u.Rejected = text.Msg("cannot copy: {1}", err)
		} else if letter == "X" {
			f.replace(nil)
		}
	case "V":
		if pasted, err := clipboard.Read(); err != nil {
			u.Rejected = text.Msg("cannot paste: {1}", err)
		} else {
			u.insert(asOneLine.Replace(strings.Trim(pasted, "\r\n")))
		}
	default:
		return false
	}
	return true
}

var asOneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// insert puts typed in place of the selection, less any control characters.
func (u *UI) insert(typed string) {
	f := &u.field
	from, to := f.selection()
	runes := slices.DeleteFunc([]rune(typed), unicode.IsControl)
	if len(f.runes)-(to-from)+len(runes) > maxFieldLength {
		u.Rejected = text.Msg("the text is too long: a field holds at most {1} characters", strconv.Itoa(maxFieldLength))
	} else if len(runes) > 0 {
		f.replace(runes)
	}
}
