package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store"
)

// acceptance is a project file as it applies to one level.
type acceptance struct {
	project *roster.Project // nil if there is none
	path    string
	level   string // what the project calls it
	used    map[int]bool
}

// projects holds the project files by their paths, so that each is read once.
type projects map[string]*roster.Project

// open reads the project file at path, or if that is "" the nearest one. A built-in level belongs
// to no project unless one is named.
func (known projects) open(e *env, path string, source *store.Source) (*acceptance, error) {
	files, found := e.store, path != ""
	if !found && source.Kind != store.Builtin {
		path, found = files.FindProject(source.Path)
	}
	if !found {
		return new(acceptance), nil
	}
	if known[path] == nil {
		project, err := files.OpenProject(path)
		if err != nil {
			return nil, err
		}
		known[path] = project
		warnOfMissingLevels(e, path, project)
	}
	level := source.Path
	if source.Kind != store.Builtin {
		level = files.NameInProject(path, source.Path)
	}
	return &acceptance{known[path], path, level, map[int]bool{}}, nil
}

// accepts reports whether a finding is meant, and notes each entry that says so.
func (a *acceptance) accepts(f check.Finding) (accepted bool) {
	for i := 0; a.project != nil && i < len(a.project.Accept); i++ {
		if a.project.Accept[i].Matches(a.level, f) {
			a.used[i], accepted = true, true
		}
	}
	return accepted
}

// warnOfUnused names the level's entries that matched no finding, unless their kind was not looked for.
func (a *acceptance) warnOfUnused(e *env, allowed []check.Kind) {
	for i := 0; a.project != nil && i < len(a.project.Accept); i++ {
		if entry := a.project.Accept[i]; entry.IsFor(a.level) && !a.used[i] && !slices.Contains(allowed, entry.Kind) {
			e.warn(fmt.Sprintf("%s: the accepted %s at %v in %s matches nothing", a.path, entry.Kind, entry.At, entry.Level))
		}
	}
}

// warnOfMissingLevels names the entries that can never match, whichever levels are checked.
func warnOfMissingLevels(e *env, path string, project *roster.Project) {
	for _, entry := range project.Accept {
		_, builtIn := assets.Level(entry.Level)
		if !builtIn && !filepath.IsAbs(entry.Level) && !e.store.Exists(filepath.Join(filepath.Dir(path), filepath.FromSlash(entry.Level))) {
			e.warn(fmt.Sprintf("%s: the accepted %s at %v matches nothing: there is no level %s from that folder", path, entry.Kind, entry.At, entry.Level))
		}
	}
}
