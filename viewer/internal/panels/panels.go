// Package panels holds the parts of the window, a type for each. A panel keeps only what no one else
// needs, such as what it has folded away. It reads the desk's state, and asks for changes by commands.
package panels

import (
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/desk"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// Panel is one part of the window.
type Panel interface {
	declare(*pass)
}

// Set is all the panels of a window, or those of a picture of the view alone.
type Set struct {
	ui      *ui.UI
	canvas  canvas
	panels  []Panel // from the back to the front
	dialogs dialogs
}

// New returns the panels.
func New(viewOnly bool, clipboard host.Clipboard) *Set {
	s := &Set{ui: ui.New()}
	s.ui.Clipboard = clipboard
	if viewOnly {
		s.panels = []Panel{floating{&s.canvas}, legend{}, caption{}, messages{}}
	} else {
		s.panels = []Panel{floating{&s.canvas}, legend{}, new(lists), &details{canvas: &s.canvas}, toolbar{}, new(timelineBar), messages{}}
	}
	return s
}

// Handle offers an event to the panels, and returns the commands that it stands for. What they draw
// meanwhile goes to scratch.
func (s *Set) Handle(state *desk.State, e host.Event, scratch *draw.List) []desk.Command {
	p := s.declare(state, &e, scratch)
	switch {
	case state.HasDialog():
		if e.Kind == host.KeyDown && !e.Repeat && (!p.used || e.Key == "Escape") {
			s.dialogs.key(p, e.Key)
		}
	case !p.used:
		p.commands = append(p.commands, s.Route(state, e)...)
	}
	return p.commands
}

// Route returns the commands for an event that belongs to the keys or to the view.
func (s *Set) Route(state *desk.State, e host.Event) []desk.Command {
	switch e.Kind {
	case host.KeyDown:
		return []desk.Command{desk.KeyDown(e)}
	case host.PointerDown, host.PointerMove, host.PointerUp, host.Wheel:
		return []desk.Command{desk.Point(e, func(at draw.Point) int { return s.canvas.findingAt(state, at) })}
	}
	return nil
}

// Paint draws the window. It changes nothing.
func (s *Set) Paint(state *desk.State, list *draw.List) {
	list.Reset(state.Layout.Size, state.Layout.Scale, theme.Ground)
	p := &pass{State: state, ui: s.ui, list: list, painting: true, scene: sceneOf(state)}
	s.canvas.paint(p)
	s.run(p, nil)
}

// Typing reports whether a field has the keyboard.
func (s *Set) Typing() bool { return s.ui.Typing() }

// Caret returns the place of the caret, if a field has the keyboard.
func (s *Set) Caret() (draw.Rect, bool) { return s.ui.Caret() }

// Place returns the visible part of a widget.
func (s *Set) Place(id ui.ID) (draw.Rect, bool) { return s.ui.Place(id) }

func (s *Set) declare(state *desk.State, e *host.Event, scratch *draw.List) *pass {
	scratch.Reset(state.Layout.Size, state.Layout.Scale, theme.Ground)
	p := &pass{State: state, ui: s.ui, list: scratch, mods: e.Mods, lit: -1}
	s.run(p, e)
	if s.ui.Rejected != nil {
		p.do(desk.Fail(s.ui.Rejected))
	}
	if p.lit != state.Lit {
		p.do(desk.Light(p.lit))
	}
	return p
}

func (s *Set) run(p *pass, e *host.Event) {
	s.ui.Begin(p.list, e)
	s.ui.Inert = p.HasDialog()
	for _, panel := range s.panels {
		panel.declare(p)
	}
	s.ui.Inert = false
	s.dialogs.declare(p)
	p.used = s.ui.End()
}
