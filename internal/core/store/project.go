package store

import (
	"path/filepath"

	"github.com/contactlens/contactlens/internal/core/roster"
)

// FindProject returns the absolute path of the project file in a level's folder, or in the nearest one
// above it. If there is none, it returns where a new one would go: beside the level. A built-in level
// and a stream count as being in the working folder.
func (p Paths) FindProject(levelPath string) (path string, found bool) {
	if IsDescriptor(levelPath) {
		levelPath = filepath.Base(levelPath)
	}
	home := filepath.Dir(p.Abs(levelPath))
	for folder := home; ; folder = filepath.Dir(folder) {
		if path := filepath.Join(folder, roster.FileName); p.Exists(path) {
			return path, true
		}
		if folder == filepath.Dir(folder) {
			return filepath.Join(home, roster.FileName), false
		}
	}
}

// OpenProject reads a project file.
func (s *Store) OpenProject(path string) (*roster.Project, error) {
	data, err := s.Read(path, roster.MaxBytes)
	if err != nil {
		return nil, err
	}
	return roster.Parse(path, data)
}

// NameInProject returns what a project file calls a level: its path from there, with slashes.
func (p Paths) NameInProject(projectPath, levelPath string) string {
	level := p.Abs(levelPath)
	if relative, err := filepath.Rel(filepath.Dir(p.Abs(projectPath)), level); err == nil {
		level = relative
	}
	return filepath.ToSlash(level)
}
