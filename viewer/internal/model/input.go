package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// Observe takes what matters of an event whoever gets it: a new size, keys that are let go, and
// whatever ends a gesture.
func Observe(e host.Event) Command {
	return func(m *Model) {
		if e.Kind == host.PointerMove || e.Kind == host.PointerDown || e.Kind == host.PointerUp {
			m.state.Pointer, m.state.unsnapped = e.At, e.Mods&(host.Alt|host.Ctrl) != 0
		}
		switch e.Kind {
		case host.Resize:
			Resize(e.Size, e.Scale)(m)
		case host.Layout:
			m.state.keyLabels = e.Labels
		case host.Stick:
			m.controls.Push(e.At)
		case host.KeyUp, host.PointerDown:
			m.controls.Release(e.Key)
			if m.state.Tool.Nudging() {
				m.endGesture(true)
			}
		case host.Blur, host.Drop, host.Quit:
			m.controls.Clear()
			m.endGesture(true)
		}
	}
}

// ReleaseKeys lets go of the walking keys, for when a field or a dialog has the keyboard.
func ReleaseKeys(m *Model) { m.controls.Clear() }

// Drop opens files that were dropped on the window.
func Drop(paths []string) Command {
	return func(m *Model) {
		m.state.Help = false
		m.Try(m.Session.Files.Drop(paths, ""))
	}
}

// Quit closes the window, once no edits stand in the way.
func Quit(m *Model) {
	m.state.Help = false
	m.Try(m.Session.Files.Quit())
}

// KeyDown walks, nudges the selection, or runs a shortcut.
func KeyDown(e host.Event) Command {
	return func(m *Model) {
		key, mods := e.Key, e.Mods
		if mods&host.Ctrl == 0 {
			mods &^= host.Shift
		} else if len(e.Label) == 1 && unicode.IsLetter(rune(e.Label[0])) { // a layout without Latin letters goes by position
			key = host.Key(e.Label)
		}
		switch x, z := heading(key); {
		case mods != 0:
			m.controls.Clear()
			fallthrough
		case x == 0 && z == 0 && key != SteerKey:
			m.shortcut(key, mods, e.Repeat)
		case m.state.EditsSelection() && strings.HasPrefix(string(key), "Arrow"):
			steps := draw.Pt(float64(x), float64(z))
			if e.Mods&host.Shift != 0 {
				steps = steps.Mul(10)
			}
			m.nudge(steps)
		case !e.Repeat:
			m.controls.Press(key)
		}
	}
}

func (m *Model) shortcut(key host.Key, mods host.Mods, repeat bool) {
	for _, s := range slices.Concat(WalkShortcuts, ViewShortcuts, FileShortcuts, EditShortcuts, unlistedShortcuts) {
		do := s.do
		if repeat {
			do = s.held
		}
		if s.Key == key && s.Mods == mods && do != nil {
			m.endGesture(key != "Escape")
			do(m)
			return
		}
	}
}

// escape backs out by one step.
func escape(m *Model) {
	s := &m.state
	hadError := s.Messages.HasError()
	s.Messages = nil
	switch {
	case hadError:
	case s.Fix() != nil:
		m.Session.Checker.DropFix()
	case s.Tool.Sketching():
		endWall(m)
	case s.Tool.Mode != edit.Selecting:
		s.Tool.Mode = edit.Selecting
	case s.Mode == Routing && s.PlaceIndex(s.Choices.Selected) >= 0:
		s.Choices.Selected = ""
	case len(s.Selection()) > 0:
		Select()(m)
	case s.Mode == Editing:
		SetMode(Walking)(m)
	case s.Mode == Checking && s.Checks().Chosen() != nil:
		m.Session.Checker.LeaveFinding()
	default:
		m.Session.Player.DismissGhost()
	}
}

// Shortcut is what a key does, and its line in the help.
type Shortcut struct {
	Key  host.Key // the physical key; with Ctrl, the letter that is printed on it
	Mods host.Mods
	Help text.Phrase // empty where the line before covers this key too

	do   Command
	held Command // what it goes on to do while it is held, if anything
}

// The shortcuts, by their groups in the help.
var (
	WalkShortcuts = []Shortcut{
		{Key: "Space", Help: "Pause or play", do: TogglePause},
		{Key: "Comma", Help: "One tick back or on", do: StepBack, held: StepBack},
		{Key: "Period", do: StepOn, held: keepStepping},
		{Key: "BracketLeft", Help: "Previous or next contact, cone, stall or flag", do: Jump(-1), held: Jump(-1)},
		{Key: "BracketRight", do: Jump(1), held: Jump(1)},
		{Key: "Home", Help: "The start or the end of the walk", do: Seek(0)},
		{Key: "End", do: Now},
		{Key: "T", Help: "Slow motion", do: toggleSlow},
		{Key: "R", Help: "Start again from the spawn point", do: Reset},
		{Key: "B", Help: "Bring back the branch that was left last", do: LastBranch},
		{Key: "V", Help: "Switch between the classic and swept solvers", do: ToggleSolver},
		{Key: "G", Help: "Run both solvers, the other as a ghost", do: ToggleBoth},
		{Key: BlinkKey, Help: "Blink toward the pointer", do: blink},
		{Key: "O", Help: "Switch the selected colliders off or on, for this walk", do: SwitchSelection},
		{Key: "U", Help: "Select the next unit of a match", do: nextUnit},
		{Key: "K", Help: "Prove the level safe, or find where it breaks", do: ToggleCheck},
	}
	ViewShortcuts = []Shortcut{
		{Key: "Minus", Help: "Zoom out or in", do: Zoom(-1), held: Zoom(-1)},
		{Key: "Equal", do: Zoom(1), held: Zoom(1)},
		{Key: "F", Help: "Show the whole level", do: Fit},
		{Key: "C", Help: "Centre on the body and follow it", do: LookAtBody},
		{Key: "L", Help: "Show or hide the lens", do: ToggleLayer(scene.Lens)},
		{Key: "N", Help: "Numbers as raw values, as a log has them", do: ToggleRaw},
		{Key: "H", Help: "List all the keys", do: ShowHelp(true)},
		{Key: "F1", do: ShowHelp(true)},
	}
	FileShortcuts = []Shortcut{
		{Key: "N", Mods: host.Ctrl, Help: "Start an empty level", do: NewLevel},
		{Key: "O", Mods: host.Ctrl, Help: "Open a level, a scene or a replay", do: Browse},
		{Key: "S", Mods: host.Ctrl, Help: "Save the level", do: Save},
		{Key: "S", Mods: host.Ctrl | host.Shift, Help: "Save the level under a new name", do: SaveAs},
		{Key: "J", Help: "Save the walk as a replay", do: SaveReplay},
		{Key: "I", Help: "Print and save the walk as an input script", do: SaveScript},
		{Key: "P", Help: "Save a screenshot", do: SavePicture},
	}
	EditShortcuts = []Shortcut{
		{Key: "E", Help: "Start or stop editing", do: ToggleEditing},
		{Key: "Z", Mods: host.Ctrl, Help: "Undo or redo", do: Undo, held: Undo},
		{Key: "Y", Mods: host.Ctrl, do: Redo, held: Redo},
		{Key: "A", Mods: host.Ctrl, Help: "Select every collider", do: selectAll},
		{Key: "C", Mods: host.Ctrl, Help: "Copy, cut or paste colliders as level text", do: copySelection},
		{Key: "X", Mods: host.Ctrl, do: cutSelection},
		{Key: "V", Mods: host.Ctrl, do: paste},
		{Key: "D", Mods: host.Ctrl, Help: "Duplicate the selection", do: Duplicate},
		{Key: "Delete", Help: "Delete the selection", do: Delete},
		{Key: "F2", Help: "Rename the selection", do: rename},
	}
)

// unlistedShortcuts are second keys for the same things, and the overlays' digits.
var unlistedShortcuts = func() []Shortcut {
	all := []Shortcut{
		{Key: "Z", Mods: host.Ctrl | host.Shift, do: Redo, held: Redo},
		{Key: "Backspace", do: Delete},
		{Key: "Slash", do: ShowHelp(true)},
		{Key: "F12", do: SavePicture},
		{Key: "Escape", do: escape},
		{Key: "Enter", do: endWall},
	}
	for layer := range scene.Trail {
		all = append(all, Shortcut{Key: host.Key("Digit" + strconv.Itoa(int(layer)+1)), do: ToggleLayer(layer)})
	}
	return all
}()
