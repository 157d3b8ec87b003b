package session

import (
	"context"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
)

// originScene returns the path of the scene that a level other than a scene was taken from, or "".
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
	return config.Store.OpenTarget(path, origin, store.Options{Unity: config.Options.Unity})
}

func importOrigin(config Config, origin *unity.Origin) (*unity.Result, error) {
	target, err := openTarget(config, origin.Scene, origin)
	if err != nil {
		return nil, err
	}
	return target.Result, nil
}

// openOrigin reads the scene of a level that has just been opened.
func (s *Session) openOrigin() {
	if s.config.Interactive && s.level.originScene() != "" {
		s.level.setScene(importOrigin(s.config, s.level.document.Origin()))
		s.watchOrigin()
	}
}

// watchOrigin reads the level's scene again whenever one of its files changes.
func (s *Session) watchOrigin() {
	s.inbox.cancel(watchingOrigin, importing)
	if s.config.Interactive && s.level.originScene() != "" {
		s.watch(watchingOrigin, s.level.originFiles(), s.reloadOrigin)
	}
}

func (l *openLevel) originFiles() []string {
	if l.scene != nil {
		return l.scene.Files
	}
	return []string{l.originScene()}
}

func (s *Session) reloadOrigin() {
	config, origin := s.config, s.level.document.Origin()
	s.inbox.start(importing, func(context.Context, func(delivery)) delivery {
		imported, err := importOrigin(config, origin)
		return func() {
			watched := s.level.originFiles()
			s.showScene(imported, err)
			if err == nil && !slices.Equal(watched, imported.Files) { // it may use other prefabs now
				s.watchOrigin()
			}
		}
	})
}
