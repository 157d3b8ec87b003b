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
	if !s.config.Interactive || len(paths) == 0 {
		return
	}
	if err := s.inbox.watch(watching, s.config.Store, paths, s.reloadLevel); err != nil {
		s.notify(Notice{Kind: Warning, Text: text.CannotWatch.With(text.Cause(err))})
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
	if err != nil {
		s.fail(text.TwoLines.With(text.KeptLevel, text.Cause(err)))
		return
	}
	s.notify(Notice{Kind: Readable})
	take := func() error {
		s.level.take(src)
		if !slices.Equal(src.Watch, s.level.watched) { // a scene may use other prefabs now
			s.watchLevel(src.Watch)
		}
		s.followEdits()
		s.notify(Notice{Kind: News, Text: text.Reloaded.With(text.Verbatim(filepath.Base(s.level.path)))})
		return nil
	}
	switch {
	case src.Kind == store.LevelFile && s.level.document.IsOwn(src.Text):
	case s.Unsaved():
		s.ask(text.ChangedTitle, text.ChangedBody.With(s.fullPath(s.level.path)), choice(text.LoadTheirs, take), Choice{Label: text.KeepMine})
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
