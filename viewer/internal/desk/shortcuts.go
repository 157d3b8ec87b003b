package desk

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/scene"
)

// Shortcut is what a key does, and its line in the help.
type Shortcut struct {
	Key  host.Key // the physical key; with Ctrl, the letter that is printed on it
	Mods host.Mods
	Help text.Phrase // empty where the line before covers this key too

	do   Command
	held Command // what it goes on to do while it is held, if anything
}

var (
	undo = Run(session.Undo{})
	redo = Run(session.Redo{})
)

// The shortcuts, by their groups in the help.
var (
	WalkShortcuts = []Shortcut{
		{Key: "Space", Help: text.HelpPause, do: TogglePause},
		{Key: "Comma", Help: text.HelpStep, do: StepBack, held: StepBack},
		{Key: "Period", do: StepOn, held: keepStepping},
		{Key: "BracketLeft", Help: text.HelpJump, do: Jump(-1), held: Jump(-1)},
		{Key: "BracketRight", do: Jump(1), held: Jump(1)},
		{Key: "Home", Help: text.HelpEnds, do: Seek(0)},
		{Key: "End", do: Now},
		{Key: "T", Help: text.HelpSlow, do: toggleSlow},
		{Key: "R", Help: text.HelpReset, do: Reset},
		{Key: "B", Help: text.HelpBranch, do: LastBranch},
		{Key: "V", Help: text.HelpSolver, do: toggleSolver},
		{Key: "G", Help: text.HelpBoth, do: ToggleBoth},
		{Key: "O", Help: text.HelpSwitch, do: SwitchSelection},
		{Key: "U", Help: text.HelpNextUnit, do: nextUnit},
		{Key: "K", Help: text.HelpCheck, do: ToggleCheck},
	}
	ViewShortcuts = []Shortcut{
		{Key: "Minus", Help: text.HelpZoom, do: Zoom(-1), held: Zoom(-1)},
		{Key: "Equal", do: Zoom(1), held: Zoom(1)},
		{Key: "F", Help: text.HelpFit, do: Fit},
		{Key: "C", Help: text.HelpFollow, do: LookAtBody},
		{Key: "L", Help: text.HelpLens, do: ToggleLayer(scene.Lens)},
		{Key: "N", Help: text.HelpRaw, do: ToggleRaw},
		{Key: "H", Help: text.HelpHelp, do: ShowHelp(true)},
		{Key: "F1", do: ShowHelp(true)},
	}
	FileShortcuts = []Shortcut{
		{Key: "N", Mods: host.Ctrl, Help: text.HelpNew, do: Run(session.NewLevel{})},
		{Key: "O", Mods: host.Ctrl, Help: text.HelpOpen, do: Run(session.Browse{})},
		{Key: "S", Mods: host.Ctrl, Help: text.HelpSave, do: Run(session.Save{})},
		{Key: "S", Mods: host.Ctrl | host.Shift, Help: text.HelpSaveAs, do: Run(session.Save{As: true})},
		{Key: "J", Help: text.HelpReplay, do: Run(session.SaveReplay{})},
		{Key: "I", Help: text.HelpScript, do: SaveScript},
		{Key: "P", Help: text.HelpPicture, do: SavePicture},
	}
	EditShortcuts = []Shortcut{
		{Key: "E", Help: text.HelpEdit, do: ToggleEditing},
		{Key: "Z", Mods: host.Ctrl, Help: text.HelpUndo, do: undo, held: undo},
		{Key: "Y", Mods: host.Ctrl, do: redo, held: redo},
		{Key: "A", Mods: host.Ctrl, Help: text.HelpSelectAll, do: selectAll},
		{Key: "C", Mods: host.Ctrl, Help: text.HelpClipboard, do: copySelection},
		{Key: "X", Mods: host.Ctrl, do: cutSelection},
		{Key: "V", Mods: host.Ctrl, do: paste},
		{Key: "D", Mods: host.Ctrl, Help: text.HelpDuplicate, do: Duplicate},
		{Key: "Delete", Help: text.HelpDelete, do: Delete},
		{Key: "F2", Help: text.HelpRename, do: rename},
	}
)

// unlistedShortcuts are second keys for the same things, and the overlays' digits.
var unlistedShortcuts = func() []Shortcut {
	all := []Shortcut{
		{Key: "Z", Mods: host.Ctrl | host.Shift, do: redo, held: redo},
		{Key: "Backspace", do: Delete},
		{Key: "Slash", do: ShowHelp(true)},
		{Key: "F12", do: SavePicture},
		{Key: "Escape", do: escape},
	}
	for layer := range scene.Trail {
		all = append(all, Shortcut{Key: host.Key("Digit" + strconv.Itoa(int(layer)+1)), do: ToggleLayer(layer)})
	}
	return all
}()
