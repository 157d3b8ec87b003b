package session

import (
	"bytes"
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
)

// ProjectPath returns the way from the level's folder to the project file, or "" if there is none.
func (v *View) ProjectPath() string {
	if v.project.Project == nil {
		return ""
	}
	return strings.Repeat(".."+string(filepath.Separator), strings.Count(v.project.Name, "/")) + filepath.Base(v.project.Path)
}

// Accepted returns the entry of the project file which says that a finding is meant, or nil.
func (v *View) Accepted(f check.Finding) *roster.Accepted {
	if i, ok := v.project.Accepts(v.project.Name, f); ok {
		return &v.project.Accept[i]
	}
	return nil
}

// openProject reads the project file that serves the level.
func (s Checker) openProject() {
	files, old, l, named := s.config.Store, s.project, s.level, s.config.Options.Project
	s.project = store.Project{}
	defer s.listHeroes()
	if named != nil && files.IsFile(named.Path) { // and not a pipe
		named = new(files.OpenProject(named.Path))
	}
	if l.path != "" || l.name != "" && named != nil {
		s.project = files.ProjectOf(cmp.Or(l.path, l.name), named)
	}
	if s.project.Err != nil && s.project.Path == old.Path { // a typing mistake does not empty the table
		s.project.Project = old.Project
	}
	l.follow(s.project.Entry())
}

// projectKey is the key of the job that watches the project file.
type projectKey struct{}

// wantProject reads the project file again whenever it changes.
func (s Checker) wantProject() {
	if path := s.project.Path; path != "" {
		s.watch(projectKey{}, []string{path}, s.openProject)
	}
}

// changeProject rewrites the project file as it is on disk now, as one step of undo. A level needs a file of its own
// first, since that says where the project's goes.
func (s Checker) changeProject(change func() roster.Change, then func()) error {
	if s.project.Path == "" {
		s.Files.saveAs(func() error { return s.changeProject(change, then) })
		s.Question().Body = text.Phrase("Heroes, places and accepted findings are kept in a project file beside the level, so the level needs a file first.")
		return nil
	}
	s.openProject()
	project := s.project
	before, after, err := s.config.Store.ChangeProject(project, change())
	if err := s.projectWritten(err); err != nil {
		return err
	}
	if !bytes.Equal(before, after) {
		s.level.document.Remember(func() { s.swapProject(project, after, before) }, func() { s.swapProject(project, before, after) })
	}
	then()
	return nil
}

// projectWritten takes the result of a write to the project file.
func (s Checker) projectWritten(err error) error {
	if err != nil {
		return text.Msg("{1}\n{2}", text.Phrase("The project file was not changed."), err)
	}
	s.announce(s.project.Path)
	s.openProject()
	return nil
}

// swapProject undoes or redoes a change of a project file, unless that has changed since, or is no longer this level's.
func (s Checker) swapProject(p store.Project, from, to []byte) {
	err, walking := store.ErrConflict, s.checks.Picked().Is(s.timeline.Body())
	if p.Path == s.project.Path && p.Name == s.project.Name {
		err = s.config.Store.SwapProject(p, from, to)
	}
	if errors.Is(err, store.ErrConflict) {
		s.fail(text.Msg("{1} or the level's file name has changed since, so this step is skipped.", filepath.Base(p.Path)))
		return
	}
	if s.fail(s.projectWritten(err)); walking && !s.checks.Picked().Is(s.timeline.Body()) {
		s.fail(s.PickHero(s.checks.picked))
	}
}

// changeEntry edits the spawn point or the places that the project file has for the level.
func (s Checker) changeEntry(edit func(*roster.Level), then func()) error {
	return s.changeProject(func() roster.Change {
		entry := s.project.Entry()
		edit(&entry)
		return roster.Change{Level: &entry}
	}, then)
}

// takeProjectAlong gives a level that was saved under a new name the heroes, places and accepted findings that it had,
// where its project file now has none. Else its verdict would be for another hero.
func (s Checker) takeProjectAlong(old store.Project) error {
	if old.Project == nil || old.Path == s.project.Path && old.Name == s.project.Name {
		return nil
	}
	var change roster.Change
	if len(s.rostered()) == 0 {
		change.Add = old.Heroes
	}
	if entry := s.project.Entry(); len(entry.Places) == 0 && len(old.Entry().Places) > 0 {
		entry.Places, change.Level = old.Entry().Places, &entry
	}
	for _, accepted := range old.Accept {
		finding := check.Finding{Kind: accepted.Kind, Position: accepted.At}
		if accepted.IsFor(old.Name) && s.Accepted(finding) == nil {
			accepted.Level = s.project.Name
			change.Accept = append(change.Accept, accepted)
		}
	}
	if len(change.Add)+len(change.Accept) > 0 || change.Level != nil {
		_, _, err := s.config.Store.ChangeProject(s.project, change) // it is part of the save, and no step of undo
		if err := s.projectWritten(err); err != nil {
			return err
		}
	}
	if places := old.Entry().Places; len(old.Heroes) > 0 && !slices.Equal(old.Heroes, s.rostered()) || len(places) > 0 && !slices.Equal(places, s.Places()) {
		return text.Msg("The level is saved, but {1} has other heroes or places for it, and those count now.", s.fullPath(s.project.Path))
	}
	return nil
}

// rostered returns the project's heroes, which may be none.
func (s *Session) rostered() []roster.Hero {
	if s.project.Project == nil {
		return nil
	}
	return s.project.Heroes
}

// Accept writes into the project file that a finding is meant.
func (s Checker) Accept(finding check.Finding, why string) error {
	return s.changeProject(func() roster.Change {
		quarters := func(n fixmath.Num) fixmath.Num { return (n + fixmath.One/8) &^ (fixmath.One/4 - 1) }
		at := fixmath.Vec{X: quarters(finding.Position.X), Z: quarters(finding.Position.Z)}
		return roster.Change{Accept: []roster.Accepted{{Level: s.project.Name, Kind: finding.Kind, At: at, Why: strings.TrimSpace(why)}}}
	}, func() {})
}

// Unaccept takes that back.
func (s Checker) Unaccept(finding check.Finding) error {
	return s.changeProject(func() roster.Change {
		return roster.Change{Unaccept: func(a roster.Accepted) bool { return a.Matches(s.project.Name, finding) }}
	}, func() {})
}
