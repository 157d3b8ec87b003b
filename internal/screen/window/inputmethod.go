package window

import (
	"image"
	"os"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// composer is what is used of a [textinput.Composer].
type composer interface {
	Update() (handled bool, err error)
	Confirm()
	Cancel()
}

// inputMethod connects the system's input method while a field has the keyboard. All typed text
// then comes through it, composed or not.
type inputMethod struct {
	composer      composer
	on            bool
	alwaysListens bool            // as on X11 and macOS, where Ebitengine cannot switch it off
	broken        bool            // it has failed, and text comes from the keys alone
	caret         image.Rectangle // the app's, in device pixels
	placed        image.Rectangle // where the input method was last told that it is
	composed      string          // as the app knows it,
	cursor        int             // with the place in it
	tookText      bool            // in the present frame, and without a click
	events        []host.Event    // of the present frame
}

func newInputMethod() *inputMethod {
	m := &inputMethod{alwaysListens: runtime.GOOS == "darwin" || usesX11() && os.Getenv("XMODIFIERS") != ""}
	m.composer = &textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: m.place()} },
		OnCommit:     func(c *textinput.Commit) { m.commit(c.Text()) },
		OnComposition: func(c *textinput.Composition) {
			_, end := c.SelectionRangeInBytes()
			m.compose(c.Text(), end)
		},
	}
	return m
}

// place is called at each start of the input method, the only time that it can be told of the caret.
func (m *inputMethod) place() image.Rectangle {
	m.placed = m.caret
	return m.placed
}

// commit is followed by a new start before the app has the text, so it estimates the caret's advance.
func (m *inputMethod) commit(text string) {
	const sizeToHeight = 0.72 // of a field's type to its caret
	advance := draw.Font{Size: 12}.Width(text) / 12 * sizeToHeight * float64(m.caret.Dy())
	m.caret = m.caret.Add(image.Pt(int(advance), 0))
	m.composed, m.cursor = "", 0
	m.events = append(m.events, host.Event{Kind: host.Typed, Text: text})
}

func (m *inputMethod) compose(text string, cursor int) {
	if text != m.composed || text != "" && cursor != m.cursor {
		m.composed, m.cursor = text, cursor
		m.events = append(m.events, host.Event{Kind: host.Compose, Text: text, Cursor: cursor})
	}
}

// filter puts the input method's text into a snapshot, and takes out the keys that it has used.
func (m *inputMethod) filter(s *snapshot) {
	if !m.on {
		m.hush(s)
		return
	}
	m.events = nil
	wasComposing := m.composed != ""
	handled, err := m.composer.Update()
	if err != nil {
		m.on, m.broken = false, true
		s.composition = m.events
		return
	}
	// Ebitengine calls plain typing handled too, but an Enter in the same frame must not be lost.
	s.composing = handled && (wasComposing || slices.ContainsFunc(m.events, func(e host.Event) bool { return e.Kind == host.Compose }))
	m.tookText = len(m.events) > 0
	if s.closing || slices.ContainsFunc(s.buttons[:], func(button control) bool { return button.pressed }) {
		m.composer.Confirm() // before the click moves the caret
		m.tookText = false
	}
	s.text, s.composition = "", m.events
	if s.composing {
		for key := range s.keys {
			s.keys[key].pressed = false
		}
	}
}

// hush makes an input method that always listens forget the keys that were pressed outside a field.
// They reach the app anyway, but would pile up in a window of candidates.
func (m *inputMethod) hush(s *snapshot) {
	inUse := func(key control) bool { return key != control{} }
	if m.alwaysListens && !m.broken && slices.ContainsFunc(s.keys[:], inUse) {
		m.restart()
		m.restart() // Ebitengine resets the input method at the start after a Cancel, and on macOS at every start
		m.composer.Cancel()
	}
}

// follow turns the input method on or off, and keeps its candidates at the caret. It is called
// when the app has had the frame's events.
func (m *inputMethod) follow(caret image.Rectangle, typing bool) {
	moved := caret != m.caret
	m.caret = caret
	switch {
	case m.broken:
	case !typing && m.on:
		m.on = false
		m.composer.Cancel()
	case typing && !m.on:
		m.on = true
		m.restart() // this picks up the frame's text, which the app has had, and what was composed while walking
		m.caret = caret
		m.restart() // and this drops both
	case typing && moved && !m.tookText && m.composed == "" && !near(caret, m.placed):
		// Never amid typing: a restart cuts off a syllable whose first key is on its way.
		m.restart()
	}
}

// near reports whether candidates that are shown at one caret would do for another.
func near(a, b image.Rectangle) bool {
	return a.Min.Y == b.Min.Y && max(a.Min.X-b.Min.X, b.Min.X-a.Min.X) <= 2*a.Dy()
}

func (m *inputMethod) restart() {
	m.composer.Cancel()
	if _, err := m.composer.Update(); err != nil {
		m.on, m.broken = false, true
	}
}
