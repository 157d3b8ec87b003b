// Package host is the boundary between the viewer and what shows it: a window, a screenshot or a test.
package host

import (
	"image"
	"io"
	"iter"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// The usual and the least size of the whole window, in logical pixels.
const (
	UsualWidth, UsualHeight = 1280, 800
	LeastWidth, LeastHeight = 800, 500
)

// App is the viewer as its host sees it. All calls come from one goroutine.
type App interface {
	// Handle takes one event.
	Handle(Event)
	// Advance lets time pass, and reports whether the picture has changed since the last Frame.
	Advance(elapsed time.Duration) bool
	// Frame returns the picture as a display list, which is valid until the next call of any method.
	Frame() *draw.List
	// Picture paints the frame in software.
	Picture() *image.RGBA
	// Wake receives when background work has something for Advance to take in.
	Wake() <-chan struct{}
	// Caret returns the place of the caret in logical pixels, or false if no field has the keyboard.
	Caret() (draw.Rect, bool)
	// Title is the text for the window's title bar.
	Title() string
	// Done reports that the window should close.
	Done() bool
	// Close stops background work.
	Close()
}

// Config says what a viewer opens, and how it first looks.
type Config struct {
	File    string        // a level, scene, replay or log, or a built-in level's name
	Level   string        // the level of a game log
	More    []string      // files that are opened together with File
	Against string        // a second recording, shown as a ghost
	Source  store.Options // applies to all that is opened
	Loaded  *levels.Level // stands in for File
	Store   *store.Store  // nil means the disk

	Script replay.Script // walked at the start, after any recorded ticks
	Tick   *int64        // the number of the tick to show
	Unit   string        // the unit of a match to select
	Both   bool          // show the other solver as a ghost

	Check   *check.Result // findings to mark
	Budget  int64         // of each check that the user asks for; zero for the usual
	Hero    string        // whose they are
	Finding int           // the number of the one to show, from 1, or 0

	Size     draw.Point // in logical pixels; zero means the remembered size, or 1280×800
	Scale    float64    // zero means 1
	ViewOnly bool       // leave out the panels
	Center   *fixmath.Vec
	Zoom     float64 // logical pixels to a unit; zero fits the level
	Layers   string
	Lang     text.Lang

	// Interactive is for a window: bad files are shown as errors in it, and files are watched.
	Interactive bool
	Settings    string    // the file for the window's size and the recent files; empty keeps none
	Clipboard   Clipboard // nil means one of the viewer's own
	Drafts      string    // the folder for unsaved edits; empty keeps none
	Out         io.Writer // gets scripts and the paths of saved files; may be nil
	Log         io.Writer // gets warnings and errors; may be nil

	// Imported, if not nil, hears of each Unity scene that is opened.
	Imported func(*store.Source)
}

// Viewer is an App that can also be animated.
type Viewer interface {
	App
	// Size returns the size in logical pixels, which at first is the one that was asked for or remembered.
	Size() draw.Point
	// Animation yields pictures of the walk up to Config.Tick.
	Animation() iter.Seq[AnimationFrame]
}

// AnimationFrame is one picture of an animation.
type AnimationFrame struct {
	Picture       *image.RGBA   // the next frame is painted over it
	Delay         time.Duration // for which it stays
	Number, Count int           // it is frame Number, from 1, of Count
}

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

// Clipboard holds text that was copied.
type Clipboard interface {
	Read() (string, error)
	Write(string) error
}

// LocalClipboard is a [Clipboard] that no other program sees. The zero value is empty.
type LocalClipboard struct{ text string }

// Read returns what was last written.
func (c *LocalClipboard) Read() (string, error) { return c.text, nil }

// Write keeps text.
func (c *LocalClipboard) Write(text string) error {
	c.text = text
	return nil
}
