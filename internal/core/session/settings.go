package session

import (
	"cmp"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/settings"
	"github.com/contactlens/contactlens/internal/core/store"
)

// readSettings returns those on disk, which another window may have changed.
func (s *Session) readSettings() settings.Settings {
	const limit = 1 << 20
	if s.config.Settings == "" {
		return s.settings
	}
	data, _ := s.config.Store.Read(s.config.Settings, limit) // without the file, nothing is remembered
	return settings.Parse(data)
}

func (s *Session) changeSettings(change func(*settings.Settings)) {
	s.settings = s.readSettings()
	change(&s.settings)
	path, files := s.config.Settings, s.config.Store
	if path == "" {
		return
	}
	if err := cmp.Or(files.MakeFolder(filepath.Dir(path)), files.WriteBytes(path, store.Settings, s.settings.Marshal())); err != nil {
		s.config.Settings = "" // say so only once
		s.notify(Notice{Kind: Warning, Text: text.Msg("The window's size and recent files cannot be kept: {1}", err)})
	}
}

// visit adds a path to the recent files, unless it is a pipe or a built-in level's name.
func (s *Session) visit(path string) {
	if files := s.config.Store; files.IsFile(path) && !store.IsDescriptor(path) {
		s.changeSettings(func(to *settings.Settings) { to.Visit(files.Abs(path)) })
	}
}

// RememberWindow keeps how the window is laid out, for the next start.
type RememberWindow struct{ Window settings.Window }

func (c RememberWindow) run(s *Session) error {
	if c.Window != s.settings.Window {
		s.changeSettings(func(to *settings.Settings) { to.Window = c.Window })
	}
	return nil
}
