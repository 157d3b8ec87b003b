package store

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// Project is a project file as it applies to one level.
type Project struct {
	*roster.Project        // nil if there is none, or if Err says why it cannot be used
	Path            string // where it is, or where a new one would go; "" if the level can have none
	Name            string // what it calls the level: its path from there, with slashes
	Err             error

	misnamed bool
}

// Entry returns what the project says of the level.
func (p Project) Entry() roster.Level { return p.Level(p.Name) }

// OpenProject reads the project file at path.
func (s *Store) OpenProject(path string) Project {
	p := Project{Path: path}
	switch data, err := s.Read(path, roster.MaxBytes); {
	case err != nil:
		p.Err = err
	case isBlank(data): // as after a save that failed
		p.Err = text.Named(text.Escape(path), text.Msg("the project file is empty: list the heroes in it, or delete it"))
	default:
		p.Project, p.Err = roster.Parse(path, data)
	}
	return p
}

// ProjectOf returns named, or if that is nil the project file in a level's folder or the nearest one above
// it. A stream counts as being in the working folder, and a built-in level has only a named one.
func (s *Store) ProjectOf(level string, named *Project) (p Project) {
	_, builtIn := s.builtin(level)
	if IsDescriptor(level) {
		level = filepath.Base(level)
	}
	if named != nil {
		p = *named
	} else if !builtIn {
		p = s.NearestProject(filepath.Dir(s.Abs(level)))
	}
	p.Name = strings.ToLower(level)
	if !builtIn {
		p.Name = filepath.ToSlash(wayFrom(filepath.Dir(s.Abs(p.Path)), s.Abs(level)))
	}
	return p
}

// wayFrom returns a path relative to a folder, or as it is if it is on another drive. Both are absolute.
func wayFrom(folder, path string) string {
	if way, err := filepath.Rel(folder, path); err == nil {
		return way
	}
	return path
}

// FromHere returns the way to a file from the working folder.
func (p Paths) FromHere(path string) string { return wayFrom(p.Abs("."), p.Abs(path)) }

var (
	projectName = regexp.MustCompile(`(?i)^contactlens\.ya?ml$`)
	// Unity's .meta files, backups, and a second project such as contactlens-ci.yaml do not match.
	nearProjectName = regexp.MustCompile(`(?i)^[ ._]*contact[-_ ]?len[sz]?e?s? *([.,。]+(y[aml]{1,4}|txt|rtf|json))*[ .]*$`)
)

// HasProjectName reports whether a file is one that would be found as a project file.
func HasProjectName(path string) bool { return projectName.MatchString(filepath.Base(path)) }

// NearestProject reads the project file in a folder, or in the nearest one above it.
func (s *Store) NearestProject(home string) Project {
	home = s.Abs(home)
	for folder := home; ; folder = filepath.Dir(folder) {
		switch right, near := s.projectFiles(folder); {
		case len(right) == 1:
			return s.OpenProject(right[0])
		case len(right) > 1:
			return Project{Path: right[0], misnamed: true, Err: text.Msg("{1} and {2} are both project files: keep one", text.Escape(right[0]), filepath.Base(right[1]))}
		case len(near) > 0:
			return Project{Path: near[0], misnamed: true, Err: text.Msg("{1} is nearly named as a project file: rename it to {2}, or move it away", text.Escape(near[0]), roster.FileName)}
		case folder == filepath.Dir(folder):
			return Project{Path: filepath.Join(home, roster.FileName)}
		}
	}
}

// projectFiles returns the project files in a folder, and the files that were probably meant to be one.
func (s *Store) projectFiles(folder string) (right, near []string) {
	entries, err := s.files.ReadDir(folder)
	if usual := filepath.Join(folder, roster.FileName); err != nil && s.Exists(usual) { // a folder that may not be listed
		return []string{usual}, nil
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case HasProjectName(path):
			right = append(right, path)
		case nearProjectName.MatchString(entry.Name()) && s.IsFile(path):
			// A name with no hint of YAML may be the program's, or that of its output.
			head, _ := s.readUpTo(path, headBytes)
			if strings.ContainsAny(entry.Name(), "yY") || contentOf(head) == ProjectText {
				near = append(near, path)
			}
		}
	}
	return right, near
}

// Locate returns the file or the built-in level that a project means by one of its paths.
func (s *Store) Locate(p Project, name string) string {
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(p.Path), path)
	}
	if _, builtIn := assets.Level(name); builtIn && !s.Exists(path) {
		return name
	}
	return s.inAnyCase(path)
}

// inAnyCase returns a path as the disk spells it, since one that was typed on Windows must serve a CI job on Linux.
func (s *Store) inAnyCase(path string) string {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if s.Exists(path) || folder == path {
		return path
	}
	folder = s.inAnyCase(folder)
	if exact := filepath.Join(folder, name); s.Exists(exact) {
		return exact
	}
	entries, _ := s.files.ReadDir(folder)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return path
}

// withEntry fills in the options that no flag gave.
func (s *Store) withEntry(o Options, p Project) Options {
	entry, u := p.Entry(), &o.Unity
	if entry.Assets != "" {
		u.Assets = cmp.Or(u.Assets, s.Locate(p, entry.Assets))
	}
	u.Root, u.Shapes, u.Height = cmp.Or(u.Root, entry.Root), cmp.Or(u.Shapes, entry.Shapes), cmp.Or(u.Height, entry.Height)
	o.Overrides.Start = cmp.Or(o.Overrides.Start, entry.Spawn)
	return o
}

// ChangeProject edits a project file as it is on disk now, or makes it. It returns the old content, which is nil if there
// was no file, and the new.
func (s *Store) ChangeProject(p Project, change roster.Change) (before, after []byte, err error) {
	if before, err = s.readProject(p); err != nil {
		return nil, nil, err
	}
	if after, err = roster.Rewrite(filepath.Base(p.Path), before, change); err != nil {
		return nil, nil, err
	}
	return before, after, s.WriteBytes(p.Path, ProjectText, after)
}

// SwapProject puts one content of a project file for another, and nil stands for no file. If the file does not hold
// from, the error is [ErrConflict].
func (s *Store) SwapProject(p Project, from, to []byte) error {
	switch now, err := s.readProject(p); {
	case err != nil:
		return err
	case !bytes.Equal(now, from):
		return ErrConflict
	case to == nil:
		return s.files.Remove(p.Path)
	}
	return s.WriteBytes(p.Path, ProjectText, to)
}

func (s *Store) readProject(p Project) ([]byte, error) {
	if p.misnamed {
		return nil, p.Err
	}
	data, err := s.Read(p.Path, roster.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
