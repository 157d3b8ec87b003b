package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/store"
)

// listLevels takes project files out of the levels, where a wildcard puts them. If no level is left, it
// takes those that the project file lists.
func (c *checkCommand) listLevels(e *env) error {
	given := c.Levels
	c.Levels = slices.DeleteFunc(slices.Clone(given), func(path string) bool {
		return store.HasProjectName(path) && e.store.Exists(path) || c.Project != "" && e.store.SameFile(path, c.Project)
	})
	switch {
	case len(c.Levels) > 0:
		return nil
	case len(given) > 1:
		return errors.New("only project files were named: name levels, or one project file")
	case len(given) == 1:
		c.Project = cmp.Or(c.Project, given[0])
	}
	opts, err := c.options(e)
	if err != nil {
		return err
	}
	project := opts.Project
	if project == nil {
		project = new(e.store.NearestProject("."))
	}
	if project.Err != nil {
		return project.Err
	}
	if project.Project == nil || len(project.Levels) == 0 {
		return errors.New("name a level, or list some under levels: in the project file\nsee \"contactlens check --help\"")
	}
	for _, entry := range project.Levels {
		path := e.store.Locate(*project, entry.Path)
		if _, builtIn := assets.Level(path); !builtIn {
			path = asFileArgument(e.store.FromHere(path))
		}
		c.Levels = append(c.Levels, path)
		if c.Project == "" && e.store.ProjectOf(path, nil).Path != project.Path {
			c.Project = e.store.FromHere(project.Path)
		}
	}
	return nil
}

// printProject says which project file was used.
func (e *env) printProject(p store.Project) {
	switch {
	case p.Project == nil:
		e.printf("Project file: none.")
	case store.IsDescriptor(p.Path):
		e.printf("Project file: %s", p.Path)
	default:
		e.printf("Project file: %s", e.store.FromHere(p.Path))
	}
}

// acceptance is a level's project file, and which of its accepted findings were met.
type acceptance struct {
	store.Project
	used map[int]bool
}

// projects holds the paths of the project files that have been warned of.
type projects map[string]bool

func (known projects) open(e *env, source *store.Source) *acceptance {
	if p := source.Project; p.Project != nil && !known[p.Path] {
		known[p.Path] = true
		warnOfMissingLevels(e, p)
	}
	return &acceptance{source.Project, map[int]bool{}}
}

// accepts reports whether a finding is meant, and notes each entry that says so.
func (a *acceptance) accepts(f check.Finding) (accepted bool) {
	for i := 0; a.Project.Project != nil && i < len(a.Accept); i++ {
		if a.Accept[i].Matches(a.Name, f) {
			a.used[i], accepted = true, true
		}
	}
	return accepted
}

// warnOfUnused names the level's entries that matched no finding, unless their kind was not looked for.
func (a *acceptance) warnOfUnused(e *env, allowed []check.Kind) {
	for i := 0; a.Project.Project != nil && i < len(a.Accept); i++ {
		if entry := a.Accept[i]; entry.IsFor(a.Name) && !a.used[i] && !slices.Contains(allowed, entry.Kind) {
			e.warn(fmt.Sprintf("%s: the accepted %s at %v in %s matches nothing", a.Path, entry.Kind, entry.At, entry.Level))
		}
	}
}

// warnOfMissingLevels names the entries that can never match, whichever levels are checked.
func warnOfMissingLevels(e *env, p store.Project) {
	missing := func(name string) bool {
		_, builtIn := assets.Level(name)
		return !builtIn && !e.store.Exists(e.store.Locate(p, name))
	}
	for _, entry := range p.Levels {
		if missing(entry.Path) {
			e.warn(fmt.Sprintf("%s: there is no level %s from that folder", p.Path, entry.Path))
		}
	}
	for _, entry := range p.Accept {
		if missing(entry.Level) {
			e.warn(fmt.Sprintf("%s: the accepted %s at %v matches nothing: there is no level %s from that folder", p.Path, entry.Kind, entry.At, entry.Level))
		}
	}
}
