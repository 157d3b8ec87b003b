package session

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
)

// project is the project file as it applies to the open level.
type project struct {
	*roster.Project        // as it was last read; nil if there is none
	path            string // where it is or would go; "" for a level without a file
	level           string // what it calls the level
	problem         error
}

// ProjectPath returns the way from the level's folder to the project file, or "" if there is none.
func (v *View) ProjectPath() string {
	if v.project.Project == nil {
		return ""
	}
	return strings.Repeat(".."+string(filepath.Separator), strings.Count(v.project.level, "/")) + filepath.Base(v.project.path)
}

// Accepted returns the entry of the project file which says that a finding is meant, or nil.
func (v *View) Accepted(f check.Finding) *roster.Accepted {
	if i, ok := v.project.Accepts(v.project.level, f); ok {
		return &v.project.Accept[i]
	}
	return nil
}

// openProject reads the project file that serves the level, and again whenever that changes.
func (s *Session) openProject() {
	files, old := s.config.Store, s.project
	s.project = project{}
	defer s.listHeroes()
	if s.level.path == "" {
		return
	}
	path, found := files.FindProject(s.level.path)
	s.project = project{path: path, level: files.NameInProject(path, s.level.path)}
	if found {
		s.project.Project, s.project.problem = files.OpenProject(path)
	}
	if s.project.problem != nil && path == old.path { // a slip of the pen does not empty the table
		s.project.Project = old.Project
	}
	if s.config.Interactive && (path != old.path || !s.inbox.running(watchingProject)) {
		_ = s.inbox.watch(watchingProject, files, []string{path}, s.openProject) // the level's own watch warns
	}
}

// changeProject rewrites the project file as it is on disk now. A level needs a file of its own
// first, since that says where the project's goes.
func (s *Session) changeProject(change func() roster.Change, then func()) error {
	if s.level.path == "" {
		s.saveAs(func() error { return s.changeProject(change, then) })
		s.Question().Body = text.Phrase("Heroes and accepted findings are kept in a project file beside the level, so the level needs a file first.")
		return nil
	}
	s.openProject()
	files, path := s.config.Store, s.project.path
	data, err := files.Read(path, roster.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err == nil {
		data, err = roster.Rewrite(filepath.Base(path), data, change())
	}
	if err == nil {
		err = files.WriteBytes(path, store.ProjectText, data)
	}
	if err != nil {
		return text.Msg("{1}\n{2}", text.Phrase("The project file was not changed."), err)
	}
	s.openProject()
	s.announce(path)
	then()
	return nil
}

// rostered returns the project's heroes, which may be none.
func (s *Session) rostered() []roster.Hero {
	if s.project.Project == nil {
		return nil
	}
	return s.project.Heroes
}

// Accept writes into the project file that a finding is meant. With Undo it takes that back.
type Accept struct {
	Finding check.Finding
	Why     string
	Undo    bool
}

func (c Accept) run(s *Session) error {
	return s.changeProject(func() roster.Change {
		level := s.project.level
		if c.Undo {
			return roster.Change{Unaccept: func(a roster.Accepted) bool { return a.Matches(level, c.Finding) }}
		}
		quarters := func(n fixmath.Num) fixmath.Num { return (n + fixmath.One/8) &^ (fixmath.One/4 - 1) }
		at := fixmath.Vec{X: quarters(c.Finding.Position.X), Z: quarters(c.Finding.Position.Z)}
		return roster.Change{Accept: []roster.Accepted{{Level: level, Kind: c.Finding.Kind, At: at, Why: strings.TrimSpace(c.Why)}}}
	}, func() {})
}
