package window

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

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
	composer composer
	on       bool
	broken   bool            // it has failed, and text comes from the keys alone
	caret    image.Rectangle // where the candidates are shown, in device pixels
	composed string          // as the app knows it,
	cursor   int             // with the place in it
	events   []host.Event    // of the present frame
}

func newInputMethod() *inputMethod {
	m := &inputMethod{}
	m.composer = &textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: m.caret} },
		OnCommit:     func(c *textinput.Commit) { m.commit(c.Text()) },
		OnComposition: func(c *textinput.Composition) {
			_, end := c.SelectionRangeInBytes()
			m.compose(c.Text(), end)
		},
	}
	return m
}

func (m *inputMethod) commit(text string) {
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
	if s.closing || slices.ContainsFunc(s.buttons[:], func(button control) bool { return button.pressed }) {
		m.composer.Confirm() // before the click moves the caret
	}
	s.text, s.composition = "", m.events
	if s.composing {
		for key := range s.keys {
			s.keys[key].pressed = false
		}
	}
}

// follow turns the input method on or off, and keeps its candidates at the caret. It is called
// when the app has had the frame's events.
func (m *inputMethod) follow(caret image.Rectangle, typing bool) {
	switch {
	case m.broken:
	case !typing && m.on:
		m.on = false
		m.composer.Cancel()
	case typing && !m.on:
		m.on, m.caret = true, caret
		m.restart() // this picks up the frame's text, which the app has had, and what was composed while walking
		m.restart() // and this drops both
	case typing && caret != m.caret && m.composed == "":
		m.caret = caret
		m.restart() // the place can be given only at a start
	}
}

func (m *inputMethod) restart() {
	m.composer.Cancel()
	if _, err := m.composer.Update(); err != nil {
		m.on, m.broken = false, true
	}
}
