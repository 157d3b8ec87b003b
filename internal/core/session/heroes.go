package session

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Checks is the table of heroes, with what is known of the level for each.
type Checks struct {
	Heroes    []*Hero // never empty
	OpenEdges bool    // the body may leave the level

	picked int
	wanted bool           // every verdict that is out of date is worked out again
	solver physics.Solver // as it was when the check was asked for
	tuning replay.Change  // of the body that the user has tuned, from the level's player
	tuned  bool           // that body has a row, if it is no hero's
	search search
	chosen *Chosen
}

// Hero is a row of the table.
type Hero struct {
	roster.Hero
	Rostered bool     // it is in the project file
	Outcome  *Outcome // the last, which may be out of date; nil until there is one
	Problem  error    // why it cannot be checked on this level

	dt fixmath.Num
}

// Picked returns the hero whose findings are on show.
func (c *Checks) Picked() *Hero { return c.Heroes[c.picked] }

// Asked reports whether the verdicts are kept up to date.
func (c *Checks) Asked() bool { return c.wanted }

// listHeroes makes the table again, and keeps what is known of each hero who is still in it.
func (s *Session) listHeroes() {
	c, level := &s.checks, s.Level()
	var heroes []*Hero
	for _, hero := range s.project.HeroesFor(level) {
		heroes = append(heroes, &Hero{Hero: hero, Rostered: len(s.rostered()) > 0, dt: level.Player.DT})
	}
	if body := c.tuning.Apply(level.Player); c.tuned && !slices.ContainsFunc(heroes, func(h *Hero) bool { return h.is(body) }) {
		heroes = append(heroes, &Hero{Hero: roster.Hero{Name: s.config.Lang.Say(text.TunedHero), Radius: body.Radius, Speed: body.Speed}, dt: body.DT})
	}
	picked := min(c.picked, len(heroes)-1)
	for i, hero := range heroes {
		_, hero.Problem = hero.In(level)
		was := slices.IndexFunc(c.Heroes, func(old *Hero) bool { return old.Name == hero.Name })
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

func (h *Hero) is(body physics.Body) bool {
	return h.Radius == body.Radius && h.Speed == body.Speed && h.dt == body.DT
}

// PickHero shows a hero's findings, and walks on with its radius and its speed.
type PickHero struct{ Index int }

func (c PickHero) run(s *Session) error {
	if c.Index < 0 || c.Index >= len(s.checks.Heroes) {
		return nil
	}
	s.checks.picked, s.checks.chosen = c.Index, nil
	hero := s.checks.Picked()
	change := replay.Change{Radius: new(hero.Radius), Speed: new(hero.Speed), DT: new(hero.dt)}
	err := s.timeline.Tune(change)
	if err == nil {
		s.dialled = replay.Change{}
		if !hero.Rostered && c.Index > 0 { // the row of the tuned body
			s.dialled = change
		}
	}
	return err
}

func (s *Session) pickNamed(name string) {
	s.fail(PickHero{slices.IndexFunc(s.checks.Heroes, func(h *Hero) bool { return h.Name == name })}.run(s))
}
