package session

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// watchLevel reloads the level whenever one of its files changes.
func (s *Session) watchLevel(paths []string) {
	s.inbox.cancel(watching, reloading)
	s.level.watched = paths
	if s.config.Interactive && len(paths) > 0 {
		s.watch(watching, paths, s.reloadLevel)
	}
}

func (s *Session) watch(j job, paths []string, changed delivery) {
	if err := s.inbox.watch(j, s.config.Store, paths, changed); err != nil {
		s.notify(Notice{Kind: Warning, Text: text.Msg("Changes on disk will not be noticed: {1}", err)})
	}
}

func (s *Session) reloadLevel() {
	path, config := s.level.path, s.config
	s.inbox.start(reloading, func(context.Context, func(delivery)) delivery {
		src, err := config.Store.OpenLevel(path, config.Options)
		return func() { s.reloaded(src, err) }
	})
}

func (s *Session) reloaded(src *store.Source, err error) {
	l := s.level
	if err != nil {
		if l.isScene {
			l.sceneError = err
		}
		s.fail(text.Msg("{1}\n{2}", text.Phrase("The file cannot be read now, so the last good level stays."), err))
		return
	}
	s.notify(Notice{Kind: Readable})
	if !slices.Equal(src.Watch, l.watched) { // a scene may use other prefabs now
		s.watchLevel(src.Watch)
	}
	name := text.Verbatim(filepath.Base(l.path))
	take := func() error {
		l.take(src)
		s.watchOrigin()
		if l.originScene() != "" {
			s.reloadOrigin()
		}
		s.followEdits()
		s.notify(Notice{Kind: News, Text: text.Msg("Reloaded {1}", name)})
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
		s.notify(Notice{Kind: News, Text: text.Msg("Reloaded {1}, and kept your edits", name)})
	case s.Unsaved():
		s.ask("The file changed on disk", text.Msg("{1} was changed by another program, and you have unsaved edits.", s.fullPath(l.path)), choice("Load it and lose my edits", take), Choice{Label: "Keep my edits"})
	default:
		s.fail(take())
	}
}

// await tries again to open a level that failed, whenever it changes. A recording is left alone,
// since a running game changes it all the time.
func (s *Session) await(open Open) {
	_ = StopAwaiting{}.run(s)
	retry := func() { s.fail(open.run(s)) }
	if !hasExtension(open.Name, recordingExtensions) && s.inbox.watch(awaiting, s.config.Store, []string{open.Name}, retry) == nil {
		s.awaited = open.Name
	}
}

// StopAwaiting gives up on the file that failed to open.
type StopAwaiting struct{}

func (StopAwaiting) run(s *Session) error {
	s.inbox.cancel(awaiting)
	s.awaited = ""
	return nil
}
