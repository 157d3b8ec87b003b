package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// end takes the keyboard from a field that is no longer declared.
func (f *field) end(u *UI) {
	_, declared := u.places[f.id]
	mayYetCome := u.focused && !u.is(host.Refresh)
	if !declared && !mayYetCome && !u.painting {
		*f = field{}
	}
}

// TextField edits *value. What was typed is taken on Enter, Tab, a click elsewhere or a Ctrl
// shortcut that is not the field's own, and dropped on Escape. It reports whether it was taken,
// and whether by Enter.
func (u *UI) TextField(id ID, r draw.Rect, value *string) (taken, entered bool) {
	box := fieldBox{frame: r, text: draw.XYWH(r.Min.X+7, r.Min.Y+4, r.W()-14, r.H()-8)}
	typed, end := u.field.edit(u, id, box, *value)
	taken = end == movedOn || end == confirmed
	if taken {
		*value = typed
	}
	box.draw(u, id, *value)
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
	typed, end := u.field.edit(u, id, box, *value)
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
	box.draw(u, id, *value)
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
	return numberField(u, id, r, value, 10)
}

// SizeField edits the half size *half as a full size, and reports a change.
func (u *UI) SizeField(id ID, r draw.Rect, half *fixmath.Num) bool {
	return numberField(u, id, r, half, leveltext.SizeBits)
}

func numberField(u *UI, id ID, r draw.Rect, value *fixmath.Num, bits uint) bool {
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

// fieldBox is where a field is, and what it shows while it is empty.
type fieldBox struct {
	frame, text draw.Rect
	placeholder string
}

// typedWidth returns the width of a text as a field shows it.
func typedWidth(s string) float64 { return theme.Plain.Width(text.Escape(s)) }

// runeAt returns the index of the character at x, and whether x is in its right half. Beyond the
// text, the index is its length.
func (f *field) runeAt(x float64, box fieldBox) (index int, rightHalf bool) {
	x -= box.text.Min.X - f.scrolled
	for i, r := range f.runes {
		width := typedWidth(string(r))
		if x < width {
			return i, x > width/2
		}
		x -= width
	}
	return len(f.runes), false
}

// placeAt returns the place between two characters that is nearest to x.
func (f *field) placeAt(x float64, box fieldBox) int {
	index, rightHalf := f.runeAt(x, box)
	if rightHalf {
		index++
	}
	return index
}

func (box fieldBox) draw(u *UI, id ID, value string) {
	border := theme.Hover
	if u.field.id == id {
		border, value = theme.Accent, u.field.String()+u.field.composed
	}
	u.List.Rect(box.frame, 4, theme.Ground)
	u.List.Frame(box.frame, 4, 1, border)
	if value == "" {
		u.Label(box.text, box.placeholder, theme.Plain, theme.Faint)
	}
	if u.field.id != id {
		u.Label(box.text, value, theme.Plain, theme.Text)
		return
	}
	f := u.field
	f.follow(box.text)
	if !u.painting {
		u.field = f
	}
	u.List.Clip(draw.Rect{Min: box.frame.Inset(3).Min, Max: box.text.Max.Add(draw.Pt(4, 1))}.Intersect(u.clip))
	f.draw(u.List, box.text)
	u.List.Clip(u.clip)
}

// follow scrolls the text as little as keeps the caret inside r, and notes where the caret then is.
func (f *field) follow(r draw.Rect) {
	caret := typedWidth(string(f.runes[:f.caret]) + f.composed[:f.cursor])
	overhang := typedWidth(f.String()+f.composed) - r.W()
	f.scrolled = max(min(f.scrolled, caret, overhang), caret-r.W(), 0)
	f.caretBox = draw.XYWH(r.Min.X-f.scrolled+caret, r.Min.Y, 1, r.H())
}

func (f *field) draw(l *draw.List, r draw.Rect) {
	x := func(index int) float64 { return r.Min.X - f.scrolled + typedWidth(string(f.runes[:index])) }
	from, to := f.selection()
	l.Rect(draw.XYWH(x(from), r.Min.Y, x(to)-x(from), r.H()), 0, theme.Chosen)
	shown := text.Escape(string(f.runes[:f.caret]) + f.composed + string(f.runes[f.caret:]))
	l.Text(draw.Pt(x(0), r.Center().Y+float64(theme.Plain.Size)*0.36), shown, theme.Plain, theme.Text)
	if f.composed != "" {
		l.Rect(draw.XYWH(x(f.caret), r.Max.Y-1, typedWidth(f.composed), 1), 0, theme.Accent)
	}
	l.Rect(f.caretBox, 0, theme.Text)
}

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
func (f *field) edit(u *UI, id ID, box fieldBox, value string) (typed string, end ending) {
	u.press(id, box.frame)
	switch {
	case u.painting:
		return value, notEnded
	case f.id != id:
		f.takeKeyboard(u, id, box, value)
		return value, notEnded
	case u.Inert:
		*f = field{}
		return value, notEnded
	case u.held == id && u.isPointer():
		f.point(u.event, box)
	default:
		end = f.typeInto(u)
	}
	typed = f.String()
	if end != notEnded {
		*f = field{}
	}
	return typed, end
}

// takeKeyboard focuses a field on Tab, a click or a drag. A press alone is not enough: the field
// that has the keyboard may come later in the pass, and must first give up its text.
func (f *field) takeKeyboard(u *UI, id ID, box fieldBox, value string) {
	switch {
	case u.tabbed && !u.Inert, u.held == id && u.is(host.PointerUp):
		u.tabbed = false
		u.Focus(id, value)
	case u.held == id && u.is(host.PointerMove) && math.Abs(u.pointer.X-u.pressedAt.X) > dragSlack:
		u.Focus(id, value)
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
func (f *field) typeInto(u *UI) ending {
	switch e := u.event; e.Kind {
	case host.Typed:
		u.used, f.composed, f.cursor = true, "", 0
		f.insert(u, e.Text)
	case host.Compose:
		u.used, f.composed, f.cursor = true, e.Text, min(max(e.Cursor, 0), len(e.Text))
		if e.Text != "" {
			f.replace(nil)
		}
	case host.PointerDown, host.Quit, host.Drop:
		return movedOn
	case host.KeyDown:
		return f.pressKey(u, e)
	}
	return notEnded
}

func (f *field) pressKey(u *UI, e *host.Event) ending {
	shortcut := e.Mods&(host.Ctrl|host.Alt) == host.Ctrl // with Alt it is AltGr
	switch {
	case f.composed != "": // the keys belong to the input method
	case slices.Contains(editingKeys, e.Key):
		f.press(e.Key, e.Mods)
	case shortcut:
		if e.Mods != host.Ctrl || !f.shortcut(u, latinLabel(e)) {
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

// shortcut carries out Ctrl with a letter, and reports whether fields have such a shortcut.
func (f *field) shortcut(u *UI, letter string) bool {
	clipboard := u.Clipboard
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
			f.insert(u, asOneLine.Replace(strings.Trim(pasted, "\r\n")))
		}
	default:
		return false
	}
	return true
}

var asOneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// insert puts typed in place of the selection, less any control characters.
func (f *field) insert(u *UI, typed string) {
	from, to := f.selection()
	runes := slices.DeleteFunc([]rune(typed), unicode.IsControl)
	if len(f.runes)-(to-from)+len(runes) > maxFieldLength {
		u.Rejected = text.Msg("the text is too long: a field holds at most {1} characters", strconv.Itoa(maxFieldLength))
	} else if len(runes) > 0 {
		f.replace(runes)
	}
}

// line is a line of text with a selection, which runs from anchor to caret.
type line struct {
	runes         []rune
	anchor, caret int
}

func (l *line) String() string { return string(l.runes) }

func (l *line) selection() (from, to int) { return min(l.anchor, l.caret), max(l.anchor, l.caret) }

func (l *line) selected() string {
	from, to := l.selection()
	return string(l.runes[from:to])
}

func (l *line) selectAll() { l.anchor, l.caret = 0, len(l.runes) }

// selectWord selects the run of like characters that holds the one at index.
func (l *line) selectWord(index int) {
	if index = min(index, len(l.runes)-1); index >= 0 {
		l.anchor, l.caret = l.skip(index+1, -1, l.class(index)), l.skip(index, 1, l.class(index))
	}
}

// moveTo puts the caret at index, and either extends the selection or drops it.
func (l *line) moveTo(index int, extend bool) {
	l.caret = index
	if !extend {
		l.anchor = index
	}
}

// replace puts runes in place of the selection.
func (l *line) replace(runes []rune) {
	from, to := l.selection()
	l.runes = slices.Replace(l.runes, from, to, runes...)
	l.moveTo(from+len(runes), false)
}

// press applies a key that moves the caret or deletes. Ctrl and Alt make it act on words.
func (l *line) press(key host.Key, mods host.Mods) {
	extend, byWord := mods&host.Shift != 0, mods&(host.Ctrl|host.Alt) != 0
	from, to := l.selection()
	way, end := 1, to
	if key == "ArrowLeft" || key == "Backspace" {
		way, end = -1, from
	}
	switch key {
	case "Backspace", "Delete":
		if from == to {
			l.caret = l.next(way, byWord)
		}
		l.replace(nil)
	case "ArrowLeft", "ArrowRight":
		if from == to || extend || byWord {
			end = l.next(way, byWord)
		}
		l.moveTo(end, extend)
	case "Home":
		l.moveTo(0, extend)
	case "End":
		l.moveTo(len(l.runes), extend)
	}
}

// next returns the place one character or one word from the caret. The way is 1 or -1.
func (l *line) next(way int, byWord bool) int {
	if !byWord {
		return min(max(l.caret+way, 0), len(l.runes))
	}
	at := l.skip(l.caret, way, space)
	return l.skip(at, way, l.class(at+min(way, 0)))
}

// skip returns the place beyond the characters of a class that lie next to a place.
func (l *line) skip(at, way int, class runeClass) int {
	for class != outside && l.class(at+min(way, 0)) == class {
		at += way
	}
	return at
}

// runeClass tells words apart: a word is a run of characters of one class.
type runeClass uint8

const (
	outside runeClass = iota // of the line
	space
	letter // digits too, and the point between two of them
	han
	punctuation
)

func (l *line) class(index int) runeClass {
	if index < 0 || index >= len(l.runes) {
		return outside
	}
	isDigit := func(i int) bool { return 0 <= i && i < len(l.runes) && unicode.IsDigit(l.runes[i]) }
	switch r := l.runes[index]; {
	case unicode.IsSpace(r):
		return space
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark), r == '_', r == '.' && isDigit(index-1) && isDigit(index+1):
		return letter
	}
	return punctuation
}
