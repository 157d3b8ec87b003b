// Package roster is the project file: the heroes that a game's levels are checked for, and the
// findings that are meant. It touches no disk.
package roster

import (
	"path"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/levels"
)

// FileName is what a project file is called, unless it is named outright.
const FileName = "contactlens.yaml"

// playerName is what a level's own player is called where there is no roster.
const playerName = "player"

// Project is the content of a project file. A nil one has no heroes and accepts nothing.
type Project struct {
	Heroes []Hero
	Accept []Accepted
}

// Hero is a body to check a level for. Its speed is its highest, buffs included.
type Hero struct {
	Name          string
	Radius, Speed fixmath.Num
}

// Accepted is a finding that is meant.
type Accepted struct {
	Level string // relative to the project file, with slashes
	Kind  check.Kind
	At    fixmath.Vec
	Why   string
}

// Player returns a level's own player as a hero.
func Player(level *levels.Level) Hero {
	return Hero{playerName, level.Player.Radius, level.Player.Speed}
}

// HeroesFor returns the project's heroes, or else the level's player.
func (p *Project) HeroesFor(level *levels.Level) []Hero {
	if p == nil || len(p.Heroes) == 0 {
		return []Hero{Player(level)}
	}
	return p.Heroes
}

// In returns a level with h as its player. It fails if h's speed does not suit the level's dt.
func (h Hero) In(level *levels.Level) (*levels.Level, error) {
	own := *level
	own.Player.Radius, own.Player.Speed = h.Radius, h.Speed
	if err := limits.CheckBody(own.Player); err != nil {
		return nil, text.Msg("the hero {1}: {2}", text.Quote(h.Name), err)
	}
	return &own, nil
}

// Accepts returns the index of the first entry that matches a finding of a level, whose path is
// relative to the project file.
func (p *Project) Accepts(level string, f check.Finding) (index int, ok bool) {
	for i := 0; p != nil && i < len(p.Accept); i++ {
		if p.Accept[i].Matches(level, f) {
			return i, true
		}
	}
	return 0, false
}

// IsFor reports whether the entry is about a level. Letter case does not count, so that a file
// written on Windows means the same everywhere.
func (a Accepted) IsFor(level string) bool {
	return strings.EqualFold(cleanPath(a.Level), cleanPath(level))
}

// Matches reports whether a finding of a level is of the entry's kind, and within a unit of it.
func (a Accepted) Matches(level string, f check.Finding) bool {
	x, z := f.Position.X-a.At.X, f.Position.Z-a.At.Z
	return a.Kind == f.Kind && x*x+z*z <= fixmath.One*fixmath.One && a.IsFor(level)
}

// cleanPath spells a path with slashes and without detours.
func cleanPath(level string) string {
	return path.Clean(strings.ReplaceAll(strings.TrimSpace(level), `\`, "/"))
}
