package session

import (
	"github.com/contactlens/contactlens/internal/core/settings"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// View is a session for those who only read it. What it returns must not be changed.
type View struct {
	level     *openLevel
	timeline  *timeline.Timeline
	logs      logs
	selection []int
	checks    Checks
	fix       *Fix
	project   project
	questions []*Question // the one on show is last
	listing   *Listing
	awaited   string   // a file that failed to open, and is tried again when it changes
	written   []string // the files that were saved, the latest last
	settings  settings.Settings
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

// CanUndo reports whether [Undo] would do anything.
func (v *View) CanUndo() bool { return v.level.document.CanUndo() }

// CanRedo reports whether [Redo] would do anything.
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
func (v *View) Awaiting() bool { return v.awaited != "" }

// Written returns the paths of the files that were saved, the latest last.
func (v *View) Written() []string { return v.written }

// Settings returns what is remembered between starts.
func (v *View) Settings() *settings.Settings { return &v.settings }

// Ended reports that the user has quit.
func (v *View) Ended() bool { return v.ended }
