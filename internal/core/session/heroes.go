package session

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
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
