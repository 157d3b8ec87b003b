package session

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// AddHero adds a hero like the picked one to the project file, and picks it.
type AddHero struct{}

func (AddHero) run(s *Session) error {
	hero := s.checks.Picked().Hero
	hero.Name = ""
	return s.addHero(hero)
}

// addHero gives a hero a name if it has none.
func (s *Session) addHero(hero roster.Hero) error {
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
type SetHero struct{ Hero roster.Hero }

func (c SetHero) run(s *Session) error {
	old := s.checks.Picked()
	c.Hero.Name = strings.TrimSpace(c.Hero.Name)
	if _, err := c.Hero.In(s.Level()); err != nil {
		return err
	}
	if old.Tuned {
		if c.Hero.Name == old.Name {
			c.Hero.Name = ""
		}
		return s.addHero(c.Hero)
	}
	return s.changeProject(func() roster.Change {
		if old.Rostered {
			return roster.Change{Set: map[string]roster.Hero{old.Name: c.Hero}}
		}
		return roster.Change{Add: []roster.Hero{c.Hero}}
	}, func() { s.pickNamed(c.Hero.Name) })
}

// RemoveHero takes the picked hero out of the table. It asks first if the project file changes.
type RemoveHero struct{}

func (RemoveHero) run(s *Session) error {
	hero := s.checks.Picked()
	walkOn := func() { s.fail(PickHero{s.checks.picked}.run(s)) }
	if hero.Tuned {
		s.checks.tuning = nil
		s.listHeroes()
		walkOn()
	} else if hero.Rostered {
		s.ask("Remove this hero?", text.Msg("“{1}” is taken out of {2}. Undo does not bring it back.", hero.Name, s.project.path), choice("Remove", func() error {
			return s.changeProject(func() roster.Change { return roster.Change{Remove: hero.Name} }, walkOn)
		}), Choice{Label: "Cancel"})
	}
	return nil
}
