package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Messages are the notices over the view: at most one piece of information and one error. An error stays
// until it is dismissed or replaced.
type Messages []Message

// Message is one of them.
type Message struct {
	Text string
	Bad  bool
	left time.Duration
}

// HasError reports whether an error is on show.
func (m Messages) HasError() bool {
	return slices.ContainsFunc(m, func(old Message) bool { return old.Bad })
}

func (m *Messages) drop(bad bool) {
	*m = slices.DeleteFunc(*m, func(old Message) bool { return old.Bad == bad })
}

func (m *Messages) clearErrors() { m.drop(true) }

func (m *Messages) add(next Message) {
	m.drop(next.Bad)
	*m = append(*m, next)
}

// age lets time pass, and reports whether a message went.
func (m *Messages) age(elapsed time.Duration) bool {
	before := len(*m)
	for i := range *m {
		(*m)[i].left -= elapsed
	}
	*m = slices.DeleteFunc(*m, func(old Message) bool { return !old.Bad && old.left <= 0 })
	return len(*m) != before
}

// Dismiss takes a message away.
func Dismiss(message Message) Command { return func(m *Model) { m.state.Messages.drop(message.Bad) } }

// Fail shows an error.
func Fail(err error) Command { return func(m *Model) { m.fail(err) } }

// fail shows err, if there is one.
func (m *Model) fail(err error) {
	if err != nil {
		m.state.Messages.add(Message{Text: m.state.Lang.Error(err), Bad: true})
		m.changed = true
	}
}

// inform shows words for long enough to read them. A still picture shows none.
func (m *Model) inform(words string) {
	if m.config.Interactive {
		m.state.Messages.add(Message{Text: words, left: 3*time.Second + time.Duration(min(len(words), 200))*60*time.Millisecond})
	}
}

// announce shows and prints the paths of files that were written.
func (m *Model) announce(paths []string) {
	var lines []string
	for _, path := range paths {
		fmt.Fprintln(m.config.Out, "saved", text.Escape(path))
		lines = append(lines, m.state.Say("Saved {1}", path))
	}
	m.state.Messages.clearErrors()
	m.inform(strings.Join(lines, "\n"))
}

// Status is a standing notice in the corner of the view.
type Status struct {
	Name  string
	Text  string
	Color draw.Color
	Click Command
	Place draw.Rect
}

// Statuses returns the standing notices, from the top down.
func (s *State) Statuses() (all []Status) {
	add := func(name, words string, c draw.Color, click Command) {
		all = append(all, Status{name, words, c, click, s.Layout.Status(len(all), words)})
	}
	if c := s.Coverage(); len(c.Doubts) > 0 && !s.Checks().TrustImport {
		add("leftout", c.Brief(c.Doubts[0]).In(s.Lang), theme.Warning, ShowTab(SceneTab))
	}
	line := s.Timeline()
	walked := line.Body().Solver == physics.Swept && !(line.ShowsLog() && line.Snapshot().Body.Solver == physics.Swept) // else it is the game's own
	if walked || s.Mode != Walking && s.Checks().Solver() == physics.Swept {
		add("swept", s.Say("Swept solver in use. A PEPhysx game runs the classic one."), theme.Warning, SetSolver(physics.Classic))
	}
	if s.Clock.Paused() {
		add("paused", s.Say("Paused. Space goes on; “{1}” walks one tick with the keys held.", s.KeyLabel("Period")), theme.Accent, TogglePause)
	}
	s.logStatuses(add)
	if verdict, color := s.retestVerdict(); verdict != "" && s.ShowsFindings() {
		add("findings", verdict, color, ShowTab(FindingsTab))
	}
	if scene := s.Scene(); scene != nil && len(scene.Warnings) > 0 && (s.Tab != SceneTab || s.Layout.Lists.W() == 0) {
		summary := s.Say("Import warnings: {1}", len(scene.Warnings))
		if len(s.UnityOutlines) > 0 {
			summary += " · " + s.Say("dashed is what Unity draws, solid what the game uses")
		}
		add("warnings", summary, theme.Warning, ShowTab(SceneTab))
	}
	return all
}
