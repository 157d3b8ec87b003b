// Package session owns what is open in the debugger: the level with its edits, the timeline, the
// selection and the findings.
//
// A caller changes it by plain methods, then calls [Session.Update] and reads [Session.Notices]. Results of
// background work come in only through [Session.Receive]. It draws nothing, and reaches the disk only through its store.
package session

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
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

	// The methods that change it, by topic.
	Files   Files
	Editor  Editor
	Checker Checker
	Player  Player
	Router  Router

	config  Config
	drafts  *store.Drafts // nil if none are kept
	jobs    jobs
	busy    bool // see Receive
	notices []Notice
}

// The groups of a session's methods.
type (
	// Files opens, reloads and saves.
	Files struct{ *Session }
	// Editor selects and edits colliders, and applies the edits to a scene.
	Editor struct{ *Session }
	// Checker keeps the heroes, checks the level for them, and looks for fixes.
	Checker struct{ *Session }
	// Player walks, seeks, and compares recordings.
	Player struct{ *Session }
)

// New returns a session with nothing open.
func New(config Config) *Session {
	s := &Session{config: config, jobs: jobs{byKey: map[jobKey]*job{}, wake: make(chan struct{}, 1)}}
	s.Files, s.Editor, s.Checker, s.Player, s.Router = Files{s}, Editor{s}, Checker{s}, Player{s}, Router{s}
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

// Update brings all that is derived up to date with the changes that were made. What is quick it does at once.
// For the rest each topic asks for jobs, in any order.
func (s *Session) Update() {
	s.followEdits()
	s.Checker.dropStaleFix()

	s.Files.wantReload()
	s.Files.wantOrigin()
	s.Files.wantRetry()
	s.Checker.wantProject()
	s.Checker.wantCheck()
	for _, hero := range s.checks.Heroes {
		s.Checker.wantRetest(hero)
	}
	s.Checker.wantFix()
	s.Router.wantTable()
	s.Router.wantOverlay()
	s.logs.wantPeers()
	s.logs.wantReaders()
	s.logs.wantRestartGap()
	s.logs.wantComparison()
	s.Player.wantRecording()
	s.jobs.sweep()

	s.fail(s.logs.reachTarget())
}

// followEdits brings all that depends on the level in line with the document.
func (s *Session) followEdits() {
	if s.level.outdated(s.timeline.Stage()) {
		old := s.timeline.Stage()
		s.timeline.Restage(s.level.restage())
		if !s.level.gesture || len(old.Level.Colliders) != len(s.Level().Colliders) { // else no index has changed
			s.selection = document.Reselect(old.Level, s.Level(), s.selection)
		}
		if solver := s.Level().Player.Solver; solver != old.Level.Player.Solver {
			s.checks.solver = solver
		}
		s.listHeroes()
		s.notify(Notice{Kind: LevelChanged})
	}
	if !s.level.gesture {
		s.keepDraft()
	}
}

// View is a session for those who only read it. What it returns must not be changed.
type View struct {
	level     *openLevel
	timeline  *timeline.Timeline
	logs      logs
	selection []int
	checks    Checks
	fix       *Fix
	project   store.Project
	routing   routing
	questions []*Question // the one on show is last
	listing   *Listing
	awaited   *failedOpen
	written   []string // the files that were saved, the latest last
	settings  Settings
	ended     bool
}

// Timeline returns what was walked.
func (v *View) Timeline() *timeline.View { return &v.timeline.View }

// Level returns the level with every edit, and with the player that the command line asked for.
func (v *View) Level() *levels.Level { return v.timeline.Stage().Level }

// Empty reports that nothing has been opened yet.
func (v *View) Empty() bool { return v.level.placeholder }

// Path returns the file that the level was read from or saved to, or "".
func (v *View) Path() string { return v.level.path }

// Unsaved reports whether there are edits that are not saved.
func (v *View) Unsaved() bool { return v.level.document.Dirty() }

// CanUndo reports whether [Editor.Undo] would do anything.
func (v *View) CanUndo() bool { return v.level.document.CanUndo() }

// CanRedo reports whether [Editor.Redo] would do anything.
func (v *View) CanRedo() bool { return v.level.document.CanRedo() }

// Scene returns the level's tie to Unity, or nil.
func (v *View) Scene() *Scene { return v.level.scene }

// SceneError says why the level's scene or origin cannot be read just now, or is nil.
func (v *View) SceneError() error { return v.level.sceneError }

// Selection returns the indices of the selected colliders, in rising order.
func (v *View) Selection() []int { return v.selection }

// Checks returns the heroes, with their verdicts and findings.
func (v *View) Checks() *Checks { return &v.checks }

// Question returns what must be answered before anything else, or nil.
func (v *View) Question() *Question {
	if len(v.questions) == 0 {
		return nil
	}
	return v.questions[len(v.questions)-1]
}

// Listing returns the folder that is being browsed, or nil.
func (v *View) Listing() *Listing { return v.listing }

// Awaiting reports that a file which failed to open is tried again when it changes.
func (v *View) Awaiting() bool { return v.awaited != nil }

// Written returns the paths of the files that were saved, the latest last.
func (v *View) Written() []string { return v.written }

// Settings returns what is remembered between starts.
func (v *View) Settings() *Settings { return &v.settings }

// Ended reports that the user has quit.
func (v *View) Ended() bool { return v.ended }

// Notice is something that happened to the session, and that its user should know.
type Notice struct {
	Kind   NoticeKind
	Text   text.Arg
	Paths  []string
	Source *store.Source
}

// NoticeKind says what happened, and so which fields of a [Notice] count.
type NoticeKind uint8

// The kinds of notice.
const (
	Info    NoticeKind = iota // Text
	Warning                   // Text
	Failure                   // Text: something failed that no method could return

	Opened       // another level or recording is on show
	Created      // it is a new and empty level
	Recovered    // it is a draft
	Imported     // Source: a Unity scene was read
	Compared     // a second recording is the ghost
	TargetShown  // the tick and the unit of a log that has been read are on show
	Readable     // the level's file can be read, whatever was wrong with it before
	LevelChanged // by an edit, an undo or a reload
	Branched     // a walk in the past has started a new branch
	FixOffered   // the search for a fix has ended
	Saved        // Paths
	Arrived      // background work has come back, so the picture may have changed
)

func (s *Session) notify(n Notice) { s.notices = append(s.notices, n) }

// fail reports err, if there is one.
func (s *Session) fail(err error) {
	if err != nil {
		s.notify(Notice{Kind: Failure, Text: text.Cause(err)})
	}
}

// Notices returns what has happened since it was last called.
func (s *Session) Notices() []Notice {
	notices := s.notices
	s.notices = nil
	return notices
}

// Question is what the session must know before it goes on. [Session.Answer] answers it.
type Question struct {
	Title text.Phrase
	Body  text.Arg
	// Choices hold the safe one last, which never loses anything.
	Choices []Choice
	// Path is not empty if the answer needs the name of a file. It is the one to suggest.
	Path string
	// Changes are those that the answer would write into a Unity scene.
	Changes []apply.Change
}

// Choice is one answer to a question.
type Choice struct {
	Label text.Phrase
	do    func(path string) error // nil for one that does nothing
}

func choice(label text.Phrase, do func() error) Choice {
	return Choice{label, func(string) error { return do() }}
}

func (s *Session) ask(title text.Phrase, body text.Arg, choices ...Choice) {
	s.questions = append(s.questions, &Question{Title: title, Body: body, Choices: choices})
}

// Answer answers the question on show with the choice that has a label. Any other label, such as
// none, dismisses the question.
func (s *Session) Answer(label text.Phrase, path string) error {
	question := s.Question()
	if question == nil {
		return nil
	}
	s.questions = s.questions[:len(s.questions)-1]
	for _, choice := range question.Choices {
		if choice.Label == label && choice.do != nil {
			return choice.do(strings.TrimSpace(path))
		}
	}
	return nil
}
