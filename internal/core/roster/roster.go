// Package roster is the project file: the heroes that a game's levels are checked for, and the
// findings that are meant. It touches no disk.
package roster

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/base/yamlread"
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

// MaxBytes bounds a project file, and maxEntries each of its lists.
const MaxBytes, maxEntries = 4 << 20, 10_000

var (
	projectSchema = &yamlread.Schema{What: "the project file", Example: "heroes: []", Keys: []yamlread.Key{"heroes", "accept"}}
	heroSchema    = &yamlread.Schema{What: "a hero", Example: "{name: Arthur, radius: 0.5, speed: 6.5}",
		Keys: []yamlread.Key{"name", "radius", "speed"}}
	acceptedSchema = &yamlread.Schema{What: "an accepted finding", Example: "{level: map.yaml, kind: snag, at: [3, 4], why: the shop door}",
		Keys: []yamlread.Key{"level", "kind", "at", "why"}}
)

// Parse reads a project file in UTF-8 or UTF-16, which may be empty. Its error has a line for each
// fault, in the form "name:line:column: what is wrong".
func Parse(name string, data []byte) (*Project, error) {
	name = text.Escape(name)
	if len(data) > MaxBytes {
		return nil, text.AtColumn(name, 1, 1, text.Msg("the file is over the limit of {1} MB for a project file", MaxBytes>>20))
	}
	source, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(name, err)
	}
	root, err := yamlread.Parse(source, "a second document starts here, but a project file holds one")
	if err != nil {
		return nil, textfile.Locate(name, err)
	}
	r := reader{Reader: yamlread.NewReader(name, projectSchema, heroSchema, acceptedSchema)}
	if root != nil {
		fields, _ := r.Mapping(root, projectSchema)
		r.list(&fields, "heroes", r.hero)
		r.list(&fields, "accept", r.accepted)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return &r.project, nil
}

type reader struct {
	*yamlread.Reader
	project Project
}

// list reads each entry under a key. An empty value is an empty list, as when all are commented out.
func (r *reader) list(fields *yamlread.Fields, key yamlread.Key, entry func(*yaml.Node)) {
	at := fields.Get(key)
	if at == nil {
		return
	}
	switch n := r.Follow(at); {
	case n.Tag == yamlread.NullTag:
	case n.Kind != yaml.SequenceNode:
		r.Fail(at, text.Msg(`{1} needs a list with "- " before each entry, not {2}`, key, yamlread.Describe(n)))
	case len(n.Content) > maxEntries:
		r.Stop(n.Content[maxEntries], text.Msg("{1} is over the limit of {2} entries", key, maxEntries))
	default:
		for i := 0; i < len(n.Content) && !r.Stopped; i++ {
			entry(n.Content[i])
		}
	}
}

func (r *reader) hero(n *yaml.Node) {
	fields, ok := r.Mapping(n, heroSchema)
	if !ok {
		return
	}
	r.Require(n, &fields, "a hero needs {1}", "name", "radius", "speed")
	hero := Hero{
		Name:   r.word(&fields, "name"),
		Radius: r.positive(&fields, "radius", limits.Radius),
		Speed:  r.positive(&fields, "speed", limits.Step*fixmath.One),
	}
	// Names become file names, which some systems compare without their case.
	if hero.Name != "" && slices.ContainsFunc(r.project.Heroes, func(other Hero) bool { return strings.EqualFold(other.Name, hero.Name) }) {
		r.Fail(fields.Get("name"), text.Msg("there is already a hero called {1}", text.Quote(hero.Name)))
	}
	r.project.Heroes = append(r.project.Heroes, hero)
}

func (r *reader) accepted(n *yaml.Node) {
	fields, ok := r.Mapping(n, acceptedSchema)
	if !ok {
		return
	}
	r.Require(n, &fields, "an accepted finding needs {1}", "level", "kind", "at")
	level := r.word(&fields, "level")
	if text.Escape(level) != level && fields.Get("level").Style&yaml.DoubleQuotedStyle != 0 { // as from "maps\new.yaml"
		r.Fail(fields.Get("level"), text.Msg("{1}: between double quotes \\ begins an escape, so write \\\\, or / in a path", text.Msg("the path {1} holds a control character", text.Quote(level))))
	}
	entry := Accepted{Level: cleanPath(level)}
	if names := check.KindNames(); fields.Get("kind") != nil {
		entry.Kind = check.Kind(names[max(r.Choice(fields.Get("kind"), "kind", names), 0)])
	}
	r.Point(fields.Get("at"), "at", yamlread.LengthBits, &entry.At)
	if !limits.Within(entry.At, limits.Roam) {
		r.Fail(fields.Get("at"), text.Msg("{1} {2} is past the limit of ±{3} for a coordinate", yamlread.Key("at"), entry.At, limits.Roam))
	}
	if why := fields.Get("why"); why != nil && why.Tag != yamlread.NullTag {
		r.Text(why, "why", &entry.Why)
	}
	r.project.Accept = append(r.project.Accept, entry)
}

// word reads a text that must not be blank.
func (r *reader) word(fields *yamlread.Fields, key yamlread.Key) (word string) {
	at, failures := fields.Get(key), r.Failures
	r.Text(at, key, &word)
	word = strings.TrimSpace(word)
	if at != nil && word == "" && r.Failures == failures {
		r.Fail(at, text.Msg("{1} is blank", key))
	}
	return word
}

// positive reads a number above 0 and up to a limit. After an unknown key it does not judge it, since
// the 0 of "radius: 0,5" is not what is wrong there.
func (r *reader) positive(fields *yamlread.Fields, key yamlread.Key, limit fixmath.Num) fixmath.Num {
	at, value := fields.Get(key), fixmath.One
	r.Number(at, key, yamlread.LengthBits, &value)
	switch {
	case fields.Doubtful:
	case value <= 0:
		r.Fail(at, text.Msg("{1} is not positive once rounded to 1/{2}", key, text.Int(fixmath.One)))
	case value > limit:
		r.Fail(at, text.Msg("{1} is over the limit of {2}", key, limit))
	}
	return value
}
