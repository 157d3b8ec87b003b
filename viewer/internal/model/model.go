// Package model is the state of the window: the session, and how it is looked at, with the camera, the clock, the
// edit tool and the messages. It changes only through commands, and the panels read a copy of it.
package model

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Model owns a session and the [State] around it.
type Model struct {
	Session  *session.Session
	state    State
	config   host.Config
	paint    func(*State) *image.RGBA
	controls controls
	press    press
	changed  bool
	hadLog   bool // a match was open after the last command

	grouped      []*session.Outcome // of each hero, when the findings were last grouped
	seeksTrouble bool               // the built-in match has been opened, and its first trouble is not on show yet
}

// Command is one thing that the user asks for. A panel returns commands, and they run when all panels have seen the event.
type Command func(*Model)

// New returns a model with nothing open. Paint draws the window, for a screenshot.
func New(config host.Config, layers scene.Layers, paint func(*State) *image.RGBA) *Model {
	m := &Model{config: config, paint: paint}
	m.Session = session.New(session.Config{Store: config.Store, Options: config.Source, Interactive: config.Interactive, Drafts: config.Drafts, Settings: config.Settings, Budget: config.Budget, Lang: config.Lang})
	m.state = State{
		View: &m.Session.View, Lang: config.Lang, ViewOnly: config.ViewOnly, Interactive: config.Interactive,
		Layers: layers, Viewport: topdown.NewViewport(), Tool: edit.NewTool(), Lit: -1, otherListsFolded: true,
		Clock: Clock{Rate: NormalRate},
	}
	m.followStage()
	left := m.Session.Settings().Window
	size := draw.Pt(cmp.Or(config.Size.X, float64(left.Width), host.UsualWidth), cmp.Or(config.Size.Y, float64(left.Height), host.UsualHeight))
	if left == (session.Window{}) && size.X < 1000 { // both sidebars would leave too little of the map
		left.Lists.Folded = true
	}
	m.state.Window = left
	m.Do(Resize(size, config.Scale))
	return m
}

// State returns a copy of the state, which is valid until the next command.
func (m *Model) State() *State { return new(m.state) }

// Do runs commands in order.
func (m *Model) Do(commands ...Command) {
	for _, command := range commands {
		command(m)
		m.sync()
		m.changed = true
	}
}

// Advance takes in what background work has brought, and runs the ticks that are due. While the user
// is typing, a file that has changed waits. It reports whether anything has changed since the last call.
func (m *Model) Advance(elapsed time.Duration, typing bool) bool {
	s := &m.state
	if s.Awaiting() && !s.Messages.HasError() { // the user has dismissed its error
		m.Session.Files.StopAwaiting()
	}
	m.Session.Receive(typing || s.Tool.Dragging() || s.HasDialog())
	m.sync()
	aged := s.Messages.age(elapsed)
	moved := s.Clock.Advance(elapsed, ticker{m})
	changed := m.changed || aged || moved
	if changed {
		s.Viewport.KeepInSight(s.BodyAt(), m.press.down, !s.Layout.Docked() && s.Lens().W() > 0)
	}
	m.changed = false
	return changed
}

// Wake receives when Advance may have something to take in.
func (m *Model) Wake() <-chan struct{} { return m.Session.Wake() }

// Close stops background work, and remembers how the window was laid out.
func (m *Model) Close() {
	m.Session.RememberWindow(m.state.Window)
	m.sync()
	m.Session.Close()
}

// Try takes what a method of the session has returned. It shows the error, and reports whether there was none.
func (m *Model) Try(err error) bool {
	m.sync()
	m.fail(err)
	return err == nil
}

// sync brings the session and the state up to date with the calls that were made, and acts on the session's notices.
// Every command ends with it.
func (m *Model) sync() {
	m.Session.Router.Request(m.state.routesRequest())
	m.Session.Update()
	m.followStage()
	m.followFindings()
	m.syncLogTab() // before a notice moves the camera, since it may change the layout
	for _, notice := range m.Session.Notices() {
		m.takeNotice(notice)
		m.changed = true
	}
}

// followStage brings the outlines in line with the session's level.
func (m *Model) followStage() {
	s := &m.state
	if stage := s.Timeline().Stage(); s.Map == nil || s.Map.Stage != stage {
		s.Map, s.UnityOutlines, s.Lit = topdown.NewMap(stage), nil, -1
		if scene := s.Scene(); scene != nil {
			for _, outline := range scene.Outlines {
				s.UnityOutlines = append(s.UnityOutlines, topdown.ShapeOf(outline))
			}
		}
	}
}

func (m *Model) takeNotice(n session.Notice) {
	s := &m.state
	switch n.Kind {
	case session.Info:
		m.inform(n.Text.In(s.Lang))
	case session.Warning:
		fmt.Fprintln(m.config.Log, "warning:", text.Escape(n.Text.In(s.Lang)))
		m.inform(n.Text.In(s.Lang))
	case session.Failure:
		s.Messages.add(Message{Text: n.Text.In(s.Lang), Bad: true})
	case session.Imported:
		if m.config.Imported != nil {
			m.config.Imported(n.Source)
		}
	case session.Opened:
		endWall(m)
		m.endGesture(false) // a game may restart on another level in the middle of one
		s.Clock.Reset()
		s.Messages.clearErrors()
		if s.Log() != nil {
			explainTicks(m)
		}
		m.frame()
		m.seeksTrouble = m.showsBuiltinMatch()
	case session.Created:
		s.Viewport.LookAtBody(draw.Point{}, min(s.Layout.View.W(), s.Layout.View.H())/30) // room to draw in
		SetMode(Editing)(m)
	case session.Recovered:
		SetMode(Editing)(m)
	case session.Compared:
		s.Clock.Halt()
		if s.Viewport.Fitted() { // again, clear of the ghost's notice
			m.frame()
		}
		s.Viewport.Follow(true)
	case session.TargetShown:
		s.Viewport.Follow(true)
		if m.seeksTrouble {
			m.seeksTrouble = false
			m.showFirstTrouble()
		}
	case session.Readable:
		s.Messages.clearErrors()
	case session.LevelChanged:
		s.Messages = nil // such as "saved", which no longer holds
		s.Viewport.Follow(false)
	case session.Branched:
		m.inform(s.Say("A new branch starts here. {1} brings the other one back.", s.KeyLabel("B")))
	case session.FixOffered:
		ShowOffer(0)(m)
	case session.Saved:
		m.announce(n.Paths)
	}
}

// State is all that a picture of the window is made from.
type State struct {
	*session.View
	Map           *topdown.Map    // the session's level, in floats
	UnityOutlines []topdown.Shape // those that Unity draws, where the game's differ
	Groups        []Group         // of all heroes' findings, the worst first

	Lang                  text.Lang
	ViewOnly, Interactive bool
	Layout                Layout
	Viewport              topdown.Viewport
	Layers                scene.Layers
	Clock                 Clock
	Tool                  edit.Tool
	Messages              Messages

	Window session.Window
	Mode   Mode
	Tab    Tab
	Raw    bool // numbers are shown as a replay has them
	Help   bool // the list of keys is on show
	Jump   int  // an index into [Jumps]
	Lit    int  // the collider whose contact is under the pointer, or -1

	Pointer draw.Point // on the screen
	Choices RouteChoices

	// Renames counts how often the field for the selection's name was asked for.
	Renames int

	keyLabels        map[host.Key]string
	otherListsFolded bool
	unsnapped        bool // a key is held that frees the pointer from the grid
}

// Say returns a phrase in the user's language.
func (s *State) Say(phrase text.Phrase, args ...any) string { return s.Lang.Say(phrase, args...) }

// LevelName returns what to call the level. One without a name goes by the match that is played on it, or by its file.
func (s *State) LevelName() string {
	switch {
	case s.Level().Name != "":
		return s.Level().Name
	case s.Timeline().HasLog():
		return filepath.Base(s.Log().Path)
	case s.Path() != "":
		return strings.TrimSuffix(filepath.Base(s.Path()), filepath.Ext(s.Path()))
	}
	return s.Say("Untitled level")
}

// ColliderName returns what to call one of the level's colliders.
func (s *State) ColliderName(index int) string { return explain.Collider(s.Lang, s.Level(), index) }

// TickNumber returns the number under which tick t is known.
func (s *State) TickNumber(t int) string {
	return strconv.FormatInt(s.Timeline().Recording().Number(t), 10)
}

// HasDialog reports whether a box over the window takes all input.
func (s *State) HasDialog() bool { return s.Help || s.Question() != nil || s.Listing() != nil }

// Lens returns the lens's place, which is empty while it is off, or has no tick to show or no room.
func (s *State) Lens() draw.Rect {
	const roomToEdit = 470 // the height of the tools, the fields and a piece of advice
	switch l := &s.Layout; {
	case s.Timeline().Len() == 0 || !s.Layers[scene.Lens]:
		return draw.Rect{}
	case s.Timeline().Snapshot().Name == "": // a log of the match's state alone
		return draw.Rect{}
	case s.Mode == Checking && (s.Fix() != nil || s.Checks().Chosen() == nil), s.Mode == Routing:
		return draw.Rect{}
	case !l.Docked():
		return s.Viewport.Lens()
	case s.Mode == Editing && (l.Dock.Min.Y-l.Details.Min.Y < roomToEdit || s.Timeline().Course().Marks(1, s.Timeline().Len())&timeline.Contact == 0):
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
