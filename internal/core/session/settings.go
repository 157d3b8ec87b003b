package session

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// Settings are the user's, and belong to no project.
type Settings struct {
	Window Window   `json:"window"`
	Folder string   `json:"folder"` // of the file that was last opened or saved
	Recent []string `json:"recent"` // absolute paths, the latest first
}

// Window is how the window was left, in logical pixels. A zero stands for the usual measure.
type Window struct {
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Lists   Sidebar `json:"lists"`
	Details Sidebar `json:"details"`
}

// Sidebar is a panel beside the view.
type Sidebar struct {
	Width  int  `json:"width"`
	Folded bool `json:"folded"`
}

// parseSettings reads a file of settings. Of a damaged one it takes what it can, since none of them is work.
func parseSettings(data []byte) (s Settings) {
	_ = json.Unmarshal(data, &s)
	const greatestSide = 8192
	if w := &s.Window; min(w.Width, w.Height) <= 0 || max(w.Width, w.Height) > greatestSide {
		w.Width, w.Height = 0, 0
	}
	return s
}

// marshal returns the file's bytes.
func (s Settings) marshal() []byte {
	data, _ := json.MarshalIndent(s, "", "  ") // it holds nothing that JSON cannot
	return append(data, '\n')
}

// visit makes a file the most recent one.
func (s *Settings) visit(path string) {
	const most = 10
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return old == path })
	s.Folder, s.Recent = filepath.Dir(path), append([]string{path}, others[:min(len(others), most-1)]...)
}

// readSettings returns those on disk, which another window may have changed.
func (s *Session) readSettings() Settings {
	const limit = 1 << 20
	if s.config.Settings == "" {
		return s.settings
	}
	data, _ := s.config.Store.Read(s.config.Settings, limit) // without the file, nothing is remembered
	return parseSettings(data)
}

func (s *Session) changeSettings(change func(*Settings)) {
	s.settings = s.readSettings()
	change(&s.settings)
	path, files := s.config.Settings, s.config.Store
	if path == "" {
		return
	}
	if err := cmp.Or(files.MakeFolder(filepath.Dir(path)), files.WriteBytes(path, store.Settings, s.settings.marshal())); err != nil {
		s.config.Settings = "" // say so only once
		s.notify(Notice{Kind: Warning, Text: text.Msg("The window's size and recent files cannot be kept: {1}", err)})
	}
}

// visit adds a path to the recent files, unless it is a pipe or a built-in level's name.
func (s *Session) visit(path string) {
	if files := s.config.Store; files.IsFile(path) && !store.IsDescriptor(path) {
		s.changeSettings(func(to *Settings) { to.visit(files.Abs(path)) })
	}
}

// RememberWindow keeps how the window is laid out, for the next start.
func (s *Session) RememberWindow(window Window) {
	if window != s.settings.Window {
		s.changeSettings(func(to *Settings) { to.Window = window })
	}
}
