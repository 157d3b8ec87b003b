package host

import "github.com/contactlens/contactlens/internal/screen/draw"

// Kind says what happened, and so which fields of an [Event] count.
type Kind uint8

// The kinds of event. Key and pointer events all carry Mods.
const (
	Resize      Kind = iota // Size, Scale
	KeyDown                 // Key, Label, Repeat
	KeyUp                   // Key
	Typed                   // Text
	PointerMove             // At
	PointerDown             // At, Button, Clicks
	PointerUp               // At, Button
	Wheel                   // At, Notches
	Blur                    // focus was lost: all keys and buttons count as let go, and no releases follow
	Drop                    // Paths
	Layout                  // Labels
	Quit                    // the user asked to close the window
	Refresh                 // nothing happened: the viewer's own signal to its widgets that its state has changed
	Compose                 // Text, Cursor: what an input method has so far; it ends with Typed, or with an empty Text
	Stick                   // At: a gamepad's left stick, with X right and Y up, at most 1 long; sent when it changes
)

// Key is a physical key, named as in a browser's KeyboardEvent.code less any "Key" prefix: "W",
// "Digit1", "ArrowUp", "Space", "BracketLeft", "F1". Modifier keys make no events of their own.
type Key string

// Mods is the set of modifier keys that are held.
type Mods uint8

// The modifiers. Ctrl stands for Command too.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
)

// Button is a mouse button.
type Button uint8

// The buttons.
const (
	Left Button = iota
	Middle
	Right
)

// Event is one thing that the user or the desktop did.
type Event struct {
	Kind    Kind
	Mods    Mods
	Key     Key
	Label   string // what the keyboard's layout prints on Key, in upper case; "" if unknown
	Repeat  bool   // the key is being held
	Text    string
	Cursor  int // the input method's place in Text, in bytes
	At      draw.Point
	Button  Button
	Clicks  int     // 2 for the second press of a double click, and so on
	Notches float64 // positive away from the user, clamped to a few
	Size    draw.Point
	Scale   float64
	Paths   []string
	Labels  map[Key]string // the Label of each key that has one
}
