// Package session owns what is open in the debugger: the level with its edits, the timeline, the
// selection and the findings.
//
// It changes only through [Session.Do]. Work in the background comes back through one inbox, which
// the command [Receive] empties. It draws nothing, and reaches the disk only through its store.
package session

import (
	"context"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// Config says how a session reads and keeps files.
type Config struct {
	Store   *store.Store
	Options store.Options // applies to all that is opened
	// Interactive is for a user who can answer: files are watched, and a missing level can be started.
	Interactive bool
	Settings    string    // the file for what is remembered between starts; empty keeps none
	Budget      int64     // of each check; zero for the usual
	Drafts      string    // the folder for unsaved edits; empty keeps none
	Lang        text.Lang // of a report, and of the names that it gives to heroes
}

// Session is the one owner of what is open. One goroutine at a time may use it.
type Session struct {
	View
	config  Config
	drafts  *store.Drafts // nil if none are kept
	inbox   inbox
	errand  *timeline.Errand // the last that was started
	staging *timeline.Stage  // the level of the indexing that was started last
	notices []Notice         // of the command that is running
}

// Command is one thing that a user or a program asks of a session.
type Command interface {
	run(*Session) error
}

// New returns a session with nothing open.
func New(config Config) *Session {
	s := &Session{config: config, inbox: newInbox()}
	s.logs.session = s
	if config.Drafts != "" {
		s.drafts = config.Store.Drafts(config.Drafts)
	}
	s.settings = s.readSettings()
	s.level = s.newLevel("", &store.Source{Plain: levels.New()})
	s.level.placeholder = true
	s.timeline = timeline.New(s.level.restage())
	s.listHeroes()
	return s
}

// Do runs a command, and returns what its user should know. The error is why it failed, if it did.
func (s *Session) Do(command Command) ([]Notice, error) {
	err := command.run(s)
	s.settle()
	notices := s.notices
	s.notices = nil
	return notices, err
}

// Close stops background work. Unsaved edits stay in their draft.
func (s *Session) Close() { s.inbox.close() }

// settle brings all that depends on something else in line with it.
func (s *Session) settle() {
	s.followEdits()
	s.catchUp()
	s.indexMatch()
	s.logs.compare()
	s.fail(s.logs.takeAim())
	s.followFix()
	s.followChecks()
}

// followEdits brings all that depends on the level in line with the document.
func (s *Session) followEdits() {
	if s.level.outdated(s.timeline.Stage()) {
		old := s.timeline.Stage()
		s.timeline.Restage(s.level.restage())
		if !s.level.gesture || len(old.Level.Colliders) != len(s.Level().Colliders) { // else no index has changed
			s.selection = document.Reselect(old.Level, s.Level(), s.selection)
		}
		s.listHeroes()
		s.notify(Notice{Kind: LevelChanged})
	}
	if !s.level.gesture {
		s.keepDraft()
	}
}

// quickTicks is how many ticks are played at once. They take some 3 ms, and the picture never lags.
const quickTicks = 2048

// catchUp brings the timeline up to date, in the background unless that is quick.
func (s *Session) catchUp() {
	if s.timeline.Backlog() <= quickTicks {
		s.inbox.cancel(walking)
		s.fail(s.timeline.CatchUp())
		return
	}
	if s.inbox.running(walking) && s.timeline.Wants(s.errand) {
		return
	}
	errand := s.timeline.Errand()
	s.errand = errand
	s.inbox.start(walking, func(ctx context.Context, _ func(delivery)) delivery {
		errand.Run(ctx)
		return func() { s.fail(s.timeline.Finish(errand)) }
	})
}
