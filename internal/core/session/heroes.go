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
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Checks is the table of heroes, with what is known of the level for each.
type Checks struct {
	Heroes      []*Hero // never empty
	OpenEdges   bool    // the body may leave the level
	TrustImport bool    // the doubts about the scene do not count

	picked    int
	wanted    bool           // every verdict that is out of date is worked out again
	requested bool           // the user has asked for the verdicts that are being worked out
	solver    physics.Solver // as the level or the user last set it, or as a check was asked for with it
	tuning    *replay.Change // from the level's player to a body that has a row, if it is no hero's
	running   runningCheck
	memory    check.Memory // for all checks and fixes
	chosen    *Chosen
}

// Hero is a row of the table.
type Hero struct {
	roster.Hero
	Rostered bool     // it is in the project file
	Tuned    bool     // it is the body as the user has tuned it
	Outcome  *Outcome // the last, which may be out of date; nil until there is one
	Problem  error    // why it cannot be checked on this level

	dt fixmath.Num
}

// rowKey tells the rows apart. The tuned body may have a hero's name.
type rowKey struct {
	name  string
	tuned bool
}

func (h *Hero) key() rowKey { return rowKey{h.Name, h.Tuned} }

// Picked returns the hero whose findings are on show.
func (c *Checks) Picked() *Hero { return c.Heroes[c.picked] }

// Solver returns the one that verdicts and routes are worked out for.
func (c *Checks) Solver() physics.Solver { return c.solver }

// Asked reports whether the verdicts are kept up to date.
func (c *Checks) Asked() bool { return c.wanted }

// Requested reports whether the running check is one that the user asked for, and not one that followed unasked.
func (c *Checks) Requested() bool { return c.requested && c.Running() }

// listHeroes makes the table again, and keeps what is known of each hero who is still in it.
func (s *Session) listHeroes() {
	s.listPlaces()
	c, level := &s.checks, s.Level()
	var heroes []*Hero
	for _, hero := range s.project.HeroesFor(level) {
		heroes = append(heroes, &Hero{Hero: hero, Rostered: len(s.rostered()) > 0, dt: level.Player.DT})
	}
	if c.tuning != nil {
		if body := c.tuning.Apply(level.Player); !slices.ContainsFunc(heroes, func(h *Hero) bool { return h.Is(body) }) {
			tuned := roster.Hero{Name: s.config.Lang.Say("this walk"), Radius: body.Radius, Speed: body.Speed}
			heroes = append(heroes, &Hero{Hero: tuned, Tuned: true, dt: body.DT})
		}
	}
	picked := min(c.picked, len(heroes)-1)
	for i, hero := range heroes {
		_, hero.Problem = hero.In(level)
		if s.project.Err != nil { // the heroes that count are not known
			hero.Problem = s.project.Err
		}
		was := slices.IndexFunc(c.Heroes, func(old *Hero) bool { return old.key() == hero.key() })
		if was < 0 && len(heroes) == len(c.Heroes) { // it was renamed
			was = i
		}
		if was >= 0 {
			hero.Outcome = c.Heroes[was].Outcome
		}
		if was == c.picked {
			picked = i
		}
	}
	if len(c.Heroes) > 0 && heroes[picked].Outcome != c.Picked().Outcome {
		c.chosen = nil
	}
	c.Heroes, c.picked = heroes, picked
}

// pickBody picks the row that has a body's radius, speed and dt, if there is one.
func (c *Checks) pickBody(body physics.Body) {
	if i := slices.IndexFunc(c.Heroes, func(h *Hero) bool { return h.Is(body) }); i >= 0 && !c.Picked().Is(body) {
		c.picked, c.chosen = i, nil
	}
}

// Is reports whether a body moves as the hero does at its top speed.
func (h *Hero) Is(body physics.Body) bool {
	return h.Radius == body.Radius && h.Speed == body.Speed && h.dt == body.DT
}

// PickHero shows a hero's findings, and walks on with its radius and its speed.
func (s Checker) PickHero(index int) error {
	if index < 0 || index >= len(s.checks.Heroes) {
		return nil
	}
	s.checks.picked, s.checks.chosen = index, nil
	hero := s.checks.Picked()
	return s.timeline.Tune(replay.Change{Radius: new(hero.Radius), Speed: new(hero.Speed), DT: new(hero.dt)})
}

func (s Checker) pickNamed(name string) {
	s.fail(s.PickHero(slices.IndexFunc(s.checks.Heroes, func(h *Hero) bool { return h.Name == name })))
}

// AddHero adds a hero like the picked one to the project file, and picks it.
func (s Checker) AddHero() error {
	hero := s.checks.Picked().Hero
	hero.Name = ""
	return s.addHero(hero)
}

// addHero gives a hero a name if it has none.
func (s Checker) addHero(hero roster.Hero) error {
	wasTuned := s.checks.Picked().Tuned
	return s.changeProject(func() (change roster.Change) {
		if len(s.rostered()) == 0 { // or the level's player would leave the table
			change.Add = []roster.Hero{roster.Player(s.Level())}
		}
		for n := len(s.rostered()) + len(change.Add) + 1; hero.Name == ""; n++ {
			name := s.config.Lang.Say("hero {1}", n)
			if !slices.ContainsFunc(s.rostered(), func(h roster.Hero) bool { return strings.EqualFold(h.Name, name) }) {
				hero.Name = name
			}
		}
		change.Add = append(change.Add, hero)
		return change
	}, func() {
		if wasTuned {
			s.checks.tuning = nil
			s.listHeroes()
		}
		s.pickNamed(hero.Name)
	})
}

// SetHero changes the picked hero in the project file, or adds it there.
func (s Checker) SetHero(hero roster.Hero) error {
	old := s.checks.Picked()
	hero.Name = strings.TrimSpace(hero.Name)
	if _, err := hero.In(s.Level()); err != nil {
		return err
	}
	if old.Tuned {
		if hero.Name == old.Name {
			hero.Name = ""
		}
		return s.addHero(hero)
	}
	return s.changeProject(func() roster.Change {
		if old.Rostered {
			return roster.Change{Set: map[string]roster.Hero{old.Name: hero}}
		}
		return roster.Change{Add: []roster.Hero{hero}}
	}, func() { s.pickNamed(hero.Name) })
}

// RemoveHero takes the picked hero out of the table.
func (s Checker) RemoveHero() error {
	hero := s.checks.Picked()
	walkOn := func() { s.fail(s.PickHero(s.checks.picked)) }
	if hero.Rostered {
		return s.changeProject(func() roster.Change { return roster.Change{Remove: hero.Name} }, walkOn)
	}
	s.checks.tuning = nil
	s.listHeroes()
	walkOn()
	return nil
}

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
