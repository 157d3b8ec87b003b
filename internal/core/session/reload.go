package session

import (
	"context"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
)

// reloadKey is the key of the jobs that watch a level's files and read them again. A save starts both
// afresh, so that it is not taken for another program's change.
type reloadKey struct {
	level          *openLevel
	saves, changes int
}

// wantReload reads the level again when one of its files has changed, and the user is not in the middle of something.
func (s Files) wantReload() {
	l := s.level
	s.watch(reloadKey{level: l, saves: l.saves}, l.watched, func() { l.changes++ })
	if l.changes == 0 || s.inUse() {
		return
	}
	if j := s.jobs.want(reloadKey{l, l.saves, l.changes}); j != nil {
		path, config := l.path, s.config
		j.run(func(context.Context) func() {
			src, err := config.Store.OpenLevel(path, config.Options)
			return func() { s.reloaded(src, err) }
		})
	}
}

// inUse reports that replacing the level now would disturb the user.
func (s Files) inUse() bool { return s.busy || s.level.gesture || s.Question() != nil }

func (s Files) reloaded(src *store.Source, err error) {
	l := s.level
	l.changes = 0
	if err != nil {
		if l.isScene {
			l.sceneError = err
		}
		s.fail(text.Msg("{1}\n{2}", text.Phrase("The file cannot be read now, so the last good level stays."), err))
		return
	}
	s.notify(Notice{Kind: Readable})
	l.watched = src.Watch // a scene may use other prefabs now
	name := text.Verbatim(filepath.Base(l.path))
	take := func() error {
		l.take(src)
		if l.originScene() != "" {
			l.sceneChanges++
		}
		s.followEdits()
		s.notify(Notice{Kind: Info, Text: text.Msg("Reloaded {1}", name)})
		return nil
	}
	sceneAgain := l.isScene && src.Scene != nil
	switch {
	case src.Kind == store.LevelFile && l.document.IsOwn(src.Text):
	case sceneAgain && l.scene.SameAs(src.Scene): // the history of edits still holds
		s.showScene(src.Scene, nil)
	case sceneAgain && s.Unsaved():
		if err := s.mergeScene(src); err != nil {
			s.fail(err)
			return
		}
		s.notify(Notice{Kind: Info, Text: text.Msg("Reloaded {1}, and kept your edits", name)})
	case s.Unsaved():
		l.document.Superseded()
		s.ask("The file changed on disk", text.Msg("{1} was changed by another program, and you have unsaved edits.", s.fullPath(l.path)), choice("Load it and lose my edits", take), Choice{Label: "Keep my edits"})
	default:
		s.fail(take())
	}
}

// failedOpen is a file that failed to open, and is tried again when it changes.
type failedOpen struct {
	name, level string
	changed     bool
}

// await starts on that. A recording is left alone, since a running game changes it all the time.
func (s Files) await(name, level string) {
	s.awaited = nil
	if !hasExtension(name, recordingExtensions) {
		s.awaited = &failedOpen{name: name, level: level}
	}
}

func (s Files) wantRetry() {
	a := s.awaited
	if a == nil {
		return
	}
	s.watch(a, []string{a.name}, func() { a.changed = true })
	if a.changed && !s.inUse() {
		if j := s.jobs.want(a); j != nil {
			j.send(func() {
				s.awaited = nil
				s.fail(s.Open(a.name, a.level))
			})
		}
	}
}

// StopAwaiting gives up on the file that failed to open.
func (s Files) StopAwaiting() { s.awaited = nil }

// mergeScene opens a later state of the scene that is being edited, and makes the edits again in it,
// as one step of undo. Where both have changed the same thing, the edits stand until the user has
// answered.
func (s Files) mergeScene(src *store.Source) error {
	edited := s.level.document
	match := src.Scene.Follow(edited.Origin())
	if edited.Origin() == nil { // a draft of the first release
		match = document.Match(edited.Original(), src.Plain)
	}
	merge := func(winner document.Side) ([]text.Arg, error) {
		edit, conflicts := edited.Merge(src.Plain, match, winner)
		merged := document.New(src.Plain, "", nil)
		if err := merged.Apply(edit); err != nil {
			return nil, text.Msg("{1}\n{2}", text.Phrase("The file cannot be read now, so the last good level stays."), err)
		}
		merged.SetOrigin(src.Origin)
		s.level.document = merged
		s.level.setScene(src.Scene, nil)
		s.followEdits()
		return conflicts, nil
	}
	conflicts, err := merge(document.Mine)
	if len(conflicts) > 0 {
		takeTheirs := func() error {
			_, err := merge(document.Theirs)
			return err
		}
		body := text.Msg("{1} was reloaded with your edits. These were changed there too, in another way:\n  {2}", filepath.Base(s.level.path), text.Listed(conflicts))
		s.ask("The scene changed where you edited", body, choice("Take the scene's for these", takeTheirs), Choice{Label: "Keep my edits"})
	}
	return err
}

// originScene returns the path of the Unity scene that this level file was imported from, or "".
func (l *openLevel) originScene() string {
	if origin := l.document.Origin(); origin != nil && !l.isScene {
		return origin.Scene
	}
	return ""
}

func openTarget(config Config, path string, origin *unity.Origin) (*store.Target, error) {
	if config.Store.Exists(path) && !config.Store.IsFile(path) { // a pipe would block
		return nil, text.Msg("{1} is not a Unity scene or prefab", path)
	}
	return config.Store.OpenTarget(path, origin, store.Options{Unity: config.Options.Unity, Project: config.Options.Project})
}

func importOrigin(config Config, origin *unity.Origin) (*unity.Result, error) {
	target, err := openTarget(config, origin.Scene, origin)
	if err != nil {
		return nil, err
	}
	return target.Result, nil
}

// openOrigin reads the scene of a level that has just been opened.
func (s Files) openOrigin() {
	if s.config.Interactive && s.level.originScene() != "" {
		s.level.setScene(importOrigin(s.config, s.level.document.Origin()))
	}
}

// originKey is the key of the job that reads a level's scene again.
type originKey struct {
	origin  *unity.Origin
	changes int
}

// wantOrigin reads the scene that the level was imported from again whenever one of its files changes.
func (s Files) wantOrigin() {
	l := s.level
	if l.originScene() == "" {
		return
	}
	files := l.sceneFiles
	if files == nil {
		files = []string{l.originScene()}
	}
	s.watch(l, files, func() { l.sceneChanges++ })
	if l.sceneChanges == 0 {
		return
	}
	config, origin := s.config, l.document.Origin()
	if j := s.jobs.want(originKey{origin, l.sceneChanges}); j != nil {
		j.run(func(context.Context) func() {
			imported, err := importOrigin(config, origin)
			return func() {
				l.sceneChanges = 0
				s.showScene(imported, err)
			}
		})
	}
}
