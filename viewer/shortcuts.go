package viewer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// shortcut is what a key does, and its line in the help.
type shortcut struct {
	key     host.Key // the physical key; with Ctrl, the letter that is printed on it
	mods    host.Mods
	repeats bool
	help    text.Phrase // empty where the line before covers this key too
	do      func()
}

func (a *app) walkShortcuts() []shortcut {
	return []shortcut{
		{key: "Space", help: text.HelpPause, do: a.togglePause},
		{key: "Comma", repeats: true, help: text.HelpStep, do: func() { a.seek(a.history.Cursor() - 1) }},
		{key: "Period", repeats: true, do: a.stepOn},
		{key: "BracketLeft", repeats: true, help: text.HelpJump, do: func() { a.jump(-1) }},
		{key: "BracketRight", repeats: true, do: func() { a.jump(1) }},
		{key: "Home", help: text.HelpEnds, do: func() { a.seek(0) }},
		{key: "End", do: func() { a.seek(a.history.Walk().Len()) }},
		{key: "T", help: text.HelpSlow, do: a.toggleSlow},
		{key: "R", help: text.HelpReset, do: a.reset},
		{key: "B", help: text.HelpBranch, do: func() { a.bringBack(len(a.history.Branches()) - 1) }},
		{key: "V", help: text.HelpSolver, do: func() { a.setSolver(history.OtherThan(a.history.Body().Solver)) }},
		{key: "G", help: text.HelpBoth, do: a.toggleBoth},
		{key: "K", help: text.HelpCheck, do: a.toggleCheck},
	}
}

func (a *app) viewShortcuts() []shortcut {
	return []shortcut{
		{key: "Minus", repeats: true, help: text.HelpZoom, do: func() { a.zoom(a.layout.view.Center(), -1) }},
		{key: "Equal", repeats: true, do: func() { a.zoom(a.layout.view.Center(), 1) }},
		{key: "F", help: text.HelpFit, do: a.fit},
		{key: "C", help: text.HelpFollow, do: a.lookAtBody},
		{key: "L", help: text.HelpLens, do: func() { a.layers[scene.Lens] = !a.layers[scene.Lens] }},
		{key: "N", help: text.HelpRaw, do: func() { a.panels.raw = !a.panels.raw }},
		{key: "H", help: text.HelpHelp, do: a.showHelp},
		{key: "F1", do: a.showHelp},
	}
}

func (a *app) fileShortcuts() []shortcut {
	return []shortcut{
		{key: "O", mods: host.Ctrl, help: text.HelpOpen, do: a.showChooser},
		{key: "S", mods: host.Ctrl, help: text.HelpSave, do: func() { a.saveLevel(func() {}) }},
		{key: "S", mods: host.Ctrl | host.Shift, help: text.HelpSaveAs, do: func() { a.saveLevelAs(func() {}) }},
		{key: "J", help: text.HelpReplay, do: a.saveReplay},
		{key: "I", help: text.HelpScript, do: a.saveScript},
		{key: "P", help: text.HelpPicture, do: a.savePicture},
	}
}

func (a *app) editShortcuts() []shortcut {
	return []shortcut{
		{key: "E", help: text.HelpEdit, do: func() { a.setEditing(!a.editing) }},
		{key: "Z", mods: host.Ctrl, repeats: true, help: text.HelpUndo, do: a.undo},
		{key: "Y", mods: host.Ctrl, repeats: true, do: a.redo},
		{key: "D", mods: host.Ctrl, help: text.HelpDuplicate, do: a.duplicate},
		{key: "Delete", help: text.HelpDelete, do: a.remove},
		{key: "F2", help: text.HelpRename, do: a.rename},
	}
}

// unlistedShortcuts are second keys for the same things, and the overlays' digits.
func (a *app) unlistedShortcuts() []shortcut {
	all := []shortcut{
		{key: "Z", mods: host.Ctrl | host.Shift, repeats: true, do: a.redo},
		{key: "Backspace", do: a.remove},
		{key: "Slash", do: a.showHelp},
		{key: "F12", do: a.savePicture},
		{key: "Escape", do: a.escape},
	}
	for layer := range scene.Trail {
		toggle := func() { a.layers[layer] = !a.layers[layer] }
		all = append(all, shortcut{key: host.Key("Digit" + strconv.Itoa(int(layer)+1)), do: toggle})
	}
	return all
}

func (a *app) keyDown(e host.Event) {
	key, mods := e.Key, e.Mods
	a.keys.repeating = e.Repeat
	if mods&host.Ctrl == 0 {
		mods &^= host.Shift
	} else if len(e.Label) == 1 && unicode.IsLetter(rune(e.Label[0])) { // a layout without Latin letters goes by position
		key = host.Key(e.Label)
	}
	if keyBit(key) != 0 && mods == 0 {
		if a.hasSelection() && strings.HasPrefix(string(key), "Arrow") {
			a.nudge(e)
		} else if !e.Repeat {
			a.keys.press(key)
		}
		return
	}
	if mods != 0 {
		a.keys.clear()
	}
	for _, s := range slices.Concat(a.walkShortcuts(), a.viewShortcuts(), a.fileShortcuts(), a.editShortcuts(), a.unlistedShortcuts()) {
		if s.key == key && s.mods == mods && (s.repeats || !e.Repeat) {
			a.endDrag(key != "Escape")
			s.do()
			return
		}
	}
}

// escape backs out by one step.
func (a *app) escape() {
	hadError := a.messages.hasError()
	switch a.messages.shown = nil; {
	case hadError:
	case len(a.tool.Selected) > 0:
		a.tool.Selected = nil
	case a.editing:
		a.setEditing(false)
	case a.ghost != nil:
		a.ghost = nil
	case a.compared != nil && a.compared.Kind == history.Other:
		a.compared = nil
	}
}

// keyName returns a shortcut as it is written.
func (a *app) keyName(s shortcut) string {
	switch s.mods {
	case host.Ctrl:
		return "Ctrl+" + string(s.key)
	case host.Ctrl | host.Shift:
		return "Ctrl+Shift+" + string(s.key)
	}
	return a.keys.label(s.key)
}

// tip returns a button's explanation with its key.
func (a *app) tip(help text.Phrase, key host.Key) string {
	return a.say(text.WithKey, a.say(help), a.keys.label(key))
}
