package desk

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/playback"
)

// Notice takes what matters of an event whoever gets it: a new size, keys that are let go, and
// whatever ends a gesture.
func Notice(e host.Event) Command {
	return func(d *Desk) {
		switch e.Kind {
		case host.Resize:
			Resize(e.Size, e.Scale)(d)
		case host.Layout:
			d.state.keyLabels = e.Labels
		case host.PointerMove:
			d.pointer = e.At
		case host.Stick:
			d.controls.Push(e.At)
		case host.KeyUp, host.PointerDown:
			d.controls.Release(e.Key)
			if d.state.Tool.Nudging() {
				d.endGesture(true)
			}
		case host.Blur, host.Drop, host.Quit:
			d.controls.Clear()
			d.endGesture(true)
		}
	}
}

// LetGo lets go of the walking keys, for when a field or a dialog has the keyboard.
func LetGo(d *Desk) { d.controls.Clear() }

// Drop opens files that were dropped on the window.
func Drop(paths []string) Command {
	return func(d *Desk) {
		d.state.Help = false
		d.Try(d.Session.Files.Drop(paths))
	}
}

// Quit closes the window, once no edits stand in the way.
func Quit(d *Desk) {
	d.state.Help = false
	d.Try(d.Session.Files.Quit())
}

// KeyDown walks, nudges the selection, or runs a shortcut.
func KeyDown(e host.Event) Command {
	return func(d *Desk) {
		key, mods := e.Key, e.Mods
		if mods&host.Ctrl == 0 {
			mods &^= host.Shift
		} else if len(e.Label) == 1 && unicode.IsLetter(rune(e.Label[0])) { // a layout without Latin letters goes by position
			key = host.Key(e.Label)
		}
		switch x, z := playback.Heading(key); {
		case mods != 0:
			d.controls.Clear()
			fallthrough
		case x == 0 && z == 0 && key != playback.SteerKey:
			d.shortcut(key, mods, e.Repeat)
		case d.state.EditsSelection() && strings.HasPrefix(string(key), "Arrow"):
			steps := draw.Pt(float64(x), float64(z))
			if e.Mods&host.Shift != 0 {
				steps = steps.Mul(10)
			}
			d.nudge(steps)
		case !e.Repeat:
			d.controls.Press(key)
		}
	}
}

func (d *Desk) shortcut(key host.Key, mods host.Mods, repeat bool) {
	for _, s := range slices.Concat(WalkShortcuts, ViewShortcuts, FileShortcuts, EditShortcuts, unlistedShortcuts) {
		do := s.do
		if repeat {
			do = s.held
		}
		if s.Key == key && s.Mods == mods && do != nil {
			d.endGesture(key != "Escape")
			do(d)
			return
		}
	}
}

// escape backs out by one step.
func escape(d *Desk) {
	s := &d.state
	hadError := s.Messages.HasError()
	s.Messages = nil
	switch {
	case hadError:
	case s.Fix() != nil:
		d.Session.Checker.DropFix()
	case s.Tool.Mode != edit.Selecting:
		s.Tool.Mode = edit.Selecting
	case len(s.Selection()) > 0:
		Select()(d)
	case s.Mode == Editing:
		SetMode(Walking)(d)
	case s.Mode == Checking && s.Checks().Chosen() != nil:
		d.Session.Checker.LeaveFinding()
	default:
		d.Session.Player.DismissGhost()
	}
}
