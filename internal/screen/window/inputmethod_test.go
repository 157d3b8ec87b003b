package window

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/host"
)

// fakeComposer behaves as Ebitengine's: it reports what was queued, even from before it was started.
type fakeComposer struct {
	m                *inputMethod
	open             bool
	at               image.Rectangle // the caret when it was started
	commit, composed string
	err              error
}

func (c *fakeComposer) Update() (handled bool, err error) {
	if !c.open {
		c.open, c.at = true, c.m.place()
	}
	handled = c.commit != "" || c.composed != "" || c.m.composed != ""
	if c.commit != "" {
		c.m.commit(c.commit)
		c.commit, c.at = "", c.m.place()
	}
	c.m.compose(c.composed, len(c.composed))
	return handled, c.err
}

func (c *fakeComposer) Confirm() {
	if c.composed != "" {
		c.m.commit(c.composed)
	}
	c.Cancel()
}

func (c *fakeComposer) Cancel() {
	if c.open {
		c.open, c.commit, c.composed = false, "", ""
		c.m.compose("", 0)
	}
}

func TestTheInputMethodServesOnlyAField(t *testing.T) {
	in, m := started(), &inputMethod{}
	system := &fakeComposer{m: m}
	m.composer = system
	tap := control{pressed: true, released: true}
	const off = 0
	for _, frame := range []struct {
		name             string
		keys             []ebiten.Key
		click            bool
		commit, composed string
		caret            int // the app's, after the frame
		want             string
		candidates       int
	}{
		{name: "walking", keys: []ebiten.Key{ebiten.KeyW}, want: `down W ""; up W`},
		{name: "entering a field", click: true, commit: "a", composed: "w", caret: 10, want: `press 0 {0 0}; release 0 {0 0}; typed "a"`, candidates: 10},
		{name: "nothing comes twice", caret: 10, candidates: 10},
		{name: "composing", keys: []ebiten.Key{ebiten.KeyQ}, composed: "q", caret: 15, want: `compose "q" 1`, candidates: 10},
		{name: "choosing", keys: []ebiten.Key{ebiten.KeyArrowDown}, composed: "q", caret: 15, candidates: 10},
		{name: "committing", keys: []ebiten.Key{ebiten.KeyEnter}, commit: "墙", caret: 23, want: `typed "墙"`, candidates: 27},
		{name: "composing again", composed: "x", caret: 28, want: `compose "x" 1`, candidates: 27},
		{name: "giving up", keys: []ebiten.Key{ebiten.KeyEscape}, caret: 23, want: `compose "" 0`, candidates: 27},
		{name: "a small step", keys: []ebiten.Key{ebiten.KeyArrowLeft}, caret: 10, want: `down ArrowLeft ""; up ArrowLeft`, candidates: 27},
		{name: "a jump", keys: []ebiten.Key{ebiten.KeyEnd}, caret: 99, want: `down End ""; up End`, candidates: 99},
		{name: "composing once more", composed: "y", caret: 105, want: `compose "y" 1`, candidates: 99},
		{name: "a click", click: true, composed: "y", caret: 5, want: `typed "y"; press 0 {0 0}; release 0 {0 0}`, candidates: 5},
		{name: "a digit and Enter at once", keys: []ebiten.Key{ebiten.KeyEnter}, commit: "5", want: `typed "5"; down Enter ""; up Enter`},
		{name: "walking again", keys: []ebiten.Key{ebiten.KeyW}, want: `down W ""; up W`},
	} {
		s := quiet()
		for _, key := range frame.keys {
			s.keys[key] = tap
		}
		if frame.click {
			s.buttons[host.Left] = tap
		}
		s.text, system.commit, system.composed = frame.commit, frame.commit, frame.composed
		m.filter(s)
		if got := describeAll(in.events(s, time.Time{})); got != frame.want {
			t.Errorf("%s: got %q, want %q", frame.name, got, frame.want)
		}
		m.follow(image.Rect(frame.caret, 0, frame.caret+1, 18), frame.caret != off)
		if system.open != (frame.candidates != off) || system.open && system.at.Min.X != frame.candidates {
			t.Errorf("%s: the input method is on: %v, at %v", frame.name, system.open, system.at)
		}
	}
}

func TestPlainTypingOutlivesAFailedInputMethod(t *testing.T) {
	m := &inputMethod{}
	m.composer = &fakeComposer{m: m, err: errors.New("no context")}
	m.follow(image.Rect(0, 0, 1, 18), true)
	s := quiet()
	s.text = "a"
	m.filter(s)
	if got := describeAll(started().events(s, time.Time{})); got != `typed "a"` {
		t.Errorf("got %q", got)
	}
}
