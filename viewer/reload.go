package viewer

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// loaded is a file that was read again in the background.
type loaded struct {
	source *store.Source
	err    error
}

func (a *app) watch(s *subject, paths []string) {
	s.close()
	s.loading = nil
	if !a.config.Interactive || len(paths) == 0 {
		return
	}
	var err error
	if s.watcher, err = newWatcher(paths); err != nil {
		a.warn(a.say(text.CannotWatch, err.Error()))
	}
	s.watched = paths
}

// busy reports that the user is in the middle of something that a reload would pull away.
func (a *app) busy() bool { return a.tool.Dragging() || a.dialog != nil || a.ui.Typing() }

// pollFiles reads changed files in the background, and takes the result in between gestures. Each
// subject has its own channel, so a result for one that was closed or saved since goes nowhere.
func (a *app) pollFiles() {
	s := a.subject
	if s.watcher == nil || a.busy() {
		return
	}
	select {
	case <-s.watcher.Changed():
		result, name, options := make(chan loaded, 1), s.path, a.config.Source
		s.loading = result
		go func() {
			src, err := store.Disk().OpenLevel(name, options)
			result <- loaded{src, err}
		}()
	case result := <-s.loading:
		s.loading, a.dirty = nil, true
		a.reloaded(result)
	default:
	}
}

func (a *app) reloaded(result loaded) {
	src, s := result.source, a.subject
	if result.err != nil {
		a.fail(fmt.Errorf("%s\n%w", a.say(text.KeptLevel), result.err))
		return
	}
	a.messages.clearErrors()
	switch {
	case src.Kind == store.LevelFile && s.document.IsOwn(src.Text):
	case s.document.Dirty():
		a.ask(text.ChangedTitle, a.say(text.ChangedBody, absolute(s.path)),
			choice{text.LoadTheirs, func() { a.reload(src) }},
			choice{text.KeepMine, func() {}})
	default:
		a.reload(src)
	}
}

func (a *app) reload(src *store.Source) {
	s := a.subject
	if s.take(src); !slices.Equal(src.Watch, s.watched) { // a scene may use other prefabs now
		a.watch(s, src.Watch)
	}
	a.edited(nil)
	a.tell(a.say(text.Reloaded, filepath.Base(s.path)))
}

// watcher turns the store's calls into a channel.
type watcher struct {
	changed chan struct{}
	Close   func()
}

func newWatcher(paths []string) (*watcher, error) {
	changed := make(chan struct{}, 1)
	stop, err := store.Disk().Watch(paths, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return nil, err
	}
	return &watcher{changed, stop}, nil
}

func (w *watcher) Changed() <-chan struct{} { return w.changed }
