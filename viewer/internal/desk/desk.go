// Package desk is the session together with how the window looks at it: the camera, the clock, the
// edit tool and the messages. It changes only through commands, and the panels read a copy of its state.
package desk

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/playback"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/viewport"
)

// Desk owns a session and the [State] around it.
type Desk struct {
	Session  *session.Session
	state    State
	config   host.Config
	paint    func(*State) *image.RGBA
	controls playback.Controls
	pointer  draw.Point
	press    press
	changed  bool
	hadLog   bool // a match was open after the last command
}

// Command is one thing that the user asks for. A panel returns commands, and they run when all panels have seen the event.
type Command func(*Desk)

// New returns a desk with nothing open. Paint draws the window, for a screenshot.
func New(config host.Config, layers scene.Layers, paint func(*State) *image.RGBA) *Desk {
	d := &Desk{config: config, paint: paint}
	d.Session = session.New(session.Config{Store: config.Store, Options: config.Source, Interactive: config.Interactive, Drafts: config.Drafts, Settings: config.Settings, Budget: config.Budget, Lang: config.Lang})
	d.state = State{
		View: &d.Session.View, Lang: config.Lang, ViewOnly: config.ViewOnly, Interactive: config.Interactive,
		Layers: layers, Viewport: viewport.New(), Tool: edit.NewTool(), Lit: -1,
		Clock: playback.Clock{Rate: playback.NormalRate},
	}
	d.followStage()
	left := d.Session.Settings().Window
	size := draw.Pt(cmp.Or(config.Size.X, float64(left.Width), host.UsualWidth), cmp.Or(config.Size.Y, float64(left.Height), host.UsualHeight))
	if left == (session.Window{}) && size.X < 1000 { // both sides would leave too little of the map
		left.Lists.Folded = true
	}
	d.state.Window = left
	d.Do(Resize(size, config.Scale))
	return d
}

// State returns a copy of the state, which is valid until the next command.
func (d *Desk) State() *State { return new(d.state) }

// Do runs commands in order.
func (d *Desk) Do(commands ...Command) {
	for _, command := range commands {
		command(d)
		d.sync()
		d.changed = true
	}
}

// Advance takes in what background work has brought, and runs the ticks that are due. While the user
// is typing, a file that has changed waits. It reports whether anything has changed since the last call.
func (d *Desk) Advance(elapsed time.Duration, typing bool) bool {
	s := &d.state
	if s.Awaiting() && !s.Messages.HasError() { // the user has dismissed its error
		d.Session.Files.StopAwaiting()
	}
	d.Session.Receive(typing || s.Tool.Dragging() || s.HasDialog())
	d.sync()
	aged := s.Messages.age(elapsed)
	moved := s.Clock.Advance(elapsed, ticker{d})
	changed := d.changed || aged || moved
	if changed {
		s.Viewport.KeepInSight(s.BodyAt(), d.press.down, !s.Layout.Docked() && s.Lens().W() > 0)
	}
	d.changed = false
	return changed
}

// Bell rings when Advance may have something to take in.
func (d *Desk) Bell() <-chan struct{} { return d.Session.Bell() }

// Close stops background work, and remembers how the window was laid out.
func (d *Desk) Close() {
	d.Session.RememberWindow(d.state.Window)
	d.sync()
	d.Session.Close()
}

// Try takes what a method of the session has returned. It shows the error, and reports whether there was none.
func (d *Desk) Try(err error) bool {
	d.sync()
	d.fail(err)
	return err == nil
}

// sync brings the session and the state up to date with the calls that were made, and acts on the session's notices.
// Every command ends with it.
func (d *Desk) sync() {
	d.Session.Update()
	d.followStage()
	for _, notice := range d.Session.Notices() {
		d.hear(notice)
		d.changed = true
	}
	d.followLog()
}

// followStage brings the outlines in line with the session's level.
func (d *Desk) followStage() {
	s := &d.state
	if stage := s.Timeline().Stage(); s.Map == nil || s.Map.Stage != stage {
		s.Map, s.UnityOutlines, s.Lit = plan.NewMap(stage), nil, -1
		if scene := s.Scene(); scene != nil {
			for _, outline := range scene.Outlines {
				s.UnityOutlines = append(s.UnityOutlines, plan.Of(outline))
			}
		}
	}
}

func (d *Desk) hear(n session.Notice) {
	s := &d.state
	switch n.Kind {
	case session.Info:
		d.tell(n.Text.In(s.Lang))
	case session.Warning:
		fmt.Fprintln(d.config.Log, "warning:", text.Escape(n.Text.In(s.Lang)))
		d.tell(n.Text.In(s.Lang))
	case session.Failure:
		s.Messages.add(Message{Text: n.Text.In(s.Lang), Bad: true})
	case session.Imported:
		if d.config.Imported != nil {
			d.config.Imported(n.Source)
		}
	case session.Opened:
		d.endGesture(false) // a game may restart on another level in the middle of one
		s.Clock.Reset()
		s.Messages.clearErrors()
		d.frameOpened()
	case session.Created:
		s.Viewport.LookAtBody(draw.Point{}, min(s.Layout.View.W(), s.Layout.View.H())/30) // room to draw in
		SetMode(Editing)(d)
	case session.Recovered:
		SetMode(Editing)(d)
	case session.Compared:
		s.Clock.Halt()
		if s.Viewport.Fitted() { // again, clear of the ghost's notice
			d.frame(s.Statuses())
		}
		s.Viewport.Follow(true)
	case session.TargetShown:
		s.Viewport.Follow(true)
	case session.Readable:
		s.Messages.clearErrors()
	case session.LevelChanged:
		s.Messages = nil // such as "saved", which no longer holds
		s.Viewport.Follow(false)
	case session.Branched:
		d.tell(s.Say("A new branch starts here. {1} brings the other one back.", s.KeyLabel("B")))
	case session.FixOffered:
		ShowOffer(0)(d)
	case session.Saved:
		d.announce(n.Paths)
	}
}
