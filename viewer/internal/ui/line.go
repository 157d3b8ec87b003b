package ui

import (
	"slices"
	"unicode"

	"github.com/contactlens/contactlens/internal/screen/host"
)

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
