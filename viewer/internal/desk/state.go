package desk

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/layout"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/playback"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/viewport"
)

// State is all that a picture of the window is made from.
type State struct {
	*session.View
	Map           *plan.Map    // the session's level, in floats
	UnityOutlines []plan.Shape // those that Unity draws, where the game's differ

	Lang                  text.Lang
	ViewOnly, Interactive bool
	Layout                layout.Layout
	Viewport              viewport.Viewport
	Layers                scene.Layers
	Clock                 playback.Clock
	Tool                  edit.Tool
	Messages              Messages

	Window session.Window
	Mode   Mode
	Tab    Tab
	Raw    bool // numbers are shown as a replay has them
	Help   bool // the list of keys is on show
	Jump   int  // an index into [State.Jumps]
	Lit    int  // the collider whose contact is under the pointer, or -1

	// Renames counts how often the field for the selection's name was asked for.
	Renames int

	keyLabels map[host.Key]string
}

// Say returns a phrase in the user's language.
func (s *State) Say(phrase text.Phrase, args ...any) string { return s.Lang.Say(phrase, args...) }

// LevelName returns what to call the level. One without a name goes by the match that is played on it, if any.
func (s *State) LevelName() string {
	if s.Level().Name == "" && s.Timeline().HasLog() {
		return filepath.Base(s.Log().Path)
	}
	return cmp.Or(s.Level().Name, s.Say("Untitled level"))
}

// ColliderName returns what to call one of the level's colliders.
func (s *State) ColliderName(index int) string { return explain.Collider(s.Lang, s.Level(), index) }

// TickNumber returns the number under which tick t is known.
func (s *State) TickNumber(t int) string {
	return strconv.FormatInt(s.Timeline().Course().Number(t), 10)
}

// HasDialog reports whether a box over the window takes all input.
func (s *State) HasDialog() bool { return s.Help || s.Question() != nil || s.Listing() != nil }

// Lens returns the lens's place, which is empty while it is off, or has no tick to show or no room.
func (s *State) Lens() draw.Rect {
	const roomToEdit = 470 // the height of the tools, the fields and a piece of advice
	switch l := &s.Layout; {
	case s.Timeline().Len() == 0 || !s.Layers[scene.Lens]:
		return draw.Rect{}
	case s.Timeline().Scene() != nil && s.Timeline().Scene().Name == "": // a log of the match's state alone
		return draw.Rect{}
	case s.Fix() != nil && s.Mode == Checking:
		return draw.Rect{}
	case !l.Docked():
		return s.Viewport.Lens()
	case s.Mode == Editing && l.Dock.Min.Y-l.Details.Min.Y < roomToEdit:
		return draw.Rect{}
	}
	return s.Layout.Dock.Inset(8)
}

// EditsSelection reports whether the keys and buttons that change colliders have any to change.
func (s *State) EditsSelection() bool { return s.Mode == Editing && len(s.Selection()) > 0 }

var usLabels = map[host.Key]string{
	"Comma": ",", "Period": ".", "BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "=", "Escape": "Esc",
}

// KeyLabel returns what is printed on a key.
func (s *State) KeyLabel(key host.Key) string {
	return cmp.Or(strings.TrimSpace(s.keyLabels[key]), usLabels[key], string(key))
}

// WalkLabel is "WASD", or what stands in its place on another layout.
func (s *State) WalkLabel() string {
	return s.KeyLabel("W") + s.KeyLabel("A") + s.KeyLabel("S") + s.KeyLabel("D")
}
