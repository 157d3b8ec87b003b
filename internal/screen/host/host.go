// Package host is the boundary between the viewer and what shows it: a window, a screenshot or a test.
package host

import (
	"image"
	"time"

	"github.com/contactlens/contactlens/internal/screen/draw"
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
	// Title is the text for the window's title bar.
	Title() string
	// Done reports that the window should close.
	Done() bool
	// Close stops background work.
	Close()
}

// Typist is an [App] with text fields. Without it, a host keeps the input method off.
type Typist interface {
	// Caret returns the place of the caret in logical pixels, or false if no field has the keyboard.
	Caret() (draw.Rect, bool)
}

// Worker is an App with work in the background.
type Worker interface {
	// Bell rings when Advance may have something to take in.
	Bell() <-chan struct{}
}
