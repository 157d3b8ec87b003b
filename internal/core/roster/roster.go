// Package roster is the project file: a game's heroes, its levels with their spawn points and places,
// and the findings that are meant. It touches no disk.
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
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
)

// FileName is what a project file is called, unless it is named outright.
const FileName = "contactlens.yaml"

// playerName is what a level's own player is called where there is no roster.
const playerName = "player"

// Project is the content of a project file. A nil one has no heroes and accepts nothing.
type Project struct {
	Heroes []Hero
	Levels []Level
	Accept []Accepted
}

// Hero is a body to check a level for. Its speed is its highest, buffs included.
type Hero struct {
	Name          string
	Radius, Speed fixmath.Num
	Blink         fixmath.Num // how far its blink goes, or 0
}

// Level is what a project says of one level.
type Level struct {
	Path   string       // relative to the project file, with slashes
	Spawn  *fixmath.Vec // nil if the level's own holds
	Places []routes.Place

	// The import's flags. Assets is relative to the project file too.
	Root, Shapes, Assets string
	Height               *fixmath.Num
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
	return Hero{Name: playerName, Radius: level.Player.Radius, Speed: level.Player.Speed}
}

// HeroesFor returns the project's heroes, or else the level's player.
func (p *Project) HeroesFor(level *levels.Level) []Hero {
	if p == nil || len(p.Heroes) == 0 {
		return []Hero{Player(level)}
	}
	return p.Heroes
}

// Level returns the entry for a level, whose path is relative to the project file. One that is not
// listed gets an entry with its path alone.
func (p *Project) Level(path string) Level {
	if i := p.findLevel(path); i >= 0 {
		return p.Levels[i]
	}
	return Level{Path: cleanPath(path)}
}

func (p *Project) findLevel(path string) int {
	if p == nil {
		return -1
	}
	return slices.IndexFunc(p.Levels, func(l Level) bool { return samePath(l.Path, path) })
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

// IsFor reports whether the entry is about a level.
func (a Accepted) IsFor(level string) bool { return samePath(a.Level, level) }

// samePath ignores letter case, so that a file written on Windows means the same everywhere.
func samePath(a, b string) bool { return strings.EqualFold(cleanPath(a), cleanPath(b)) }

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

// maxPlaces bounds a level's places, between every two of which there is a route.
const maxPlaces = 100

var (
	projectSchema = &yamlread.Schema{What: "the project file", Example: "heroes: []", Keys: []yamlread.Key{"heroes", "levels", "accept"}}
	heroSchema    = &yamlread.Schema{What: "a hero", Example: "{name: Arthur, radius: 0.5, speed: 6.5}",
		Keys: []yamlread.Key{"name", "radius", "speed", "blink"}}
	levelSchema = &yamlread.Schema{What: "a level's entry", Example: "{level: map.unity, spawn: [-27, 0]}",
		Keys: []yamlread.Key{"level", "spawn", "places", "root", "shapes", "assets", "height"}}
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
	r := reader{Reader: yamlread.NewReader(name, projectSchema, heroSchema, levelSchema, acceptedSchema)}
	if root != nil {
		fields, _ := r.Mapping(root, projectSchema)
		r.list(&fields, "heroes", r.hero)
		r.list(&fields, "levels", r.level)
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
		Name:   r.filled(fields.Get("name"), "name"),
		Radius: r.positive(&fields, "radius", limits.Radius),
		Speed:  r.positive(&fields, "speed", limits.Step*fixmath.One),
	}
	if given(&fields, "blink") {
		hero.Blink = r.positive(&fields, "blink", limits.Coordinate)
	}
	// Names become file names, which some systems compare without their case.
	if hero.Name != "" && slices.ContainsFunc(r.project.Heroes, func(other Hero) bool { return strings.EqualFold(other.Name, hero.Name) }) {
		r.Fail(fields.Get("name"), text.Msg("there is already a hero called {1}", text.Quote(hero.Name)))
	}
	r.project.Heroes = append(r.project.Heroes, hero)
}

func (r *reader) level(n *yaml.Node) {
	fields, ok := r.Mapping(n, levelSchema)
	if !ok {
		return
	}
	r.Require(n, &fields, "a level's entry needs {1}", "level")
	entry := Level{Path: r.path(&fields, "level")}
	if entry.Path != "" && r.project.findLevel(entry.Path) >= 0 {
		r.Fail(fields.Get("level"), text.Msg("the level {1} is listed already", text.Quote(entry.Path)))
	}
	if given(&fields, "spawn") {
		entry.Spawn = new(r.point(fields.Get("spawn"), "spawn", limits.Coordinate))
	}
	if given(&fields, "places") {
		entry.Places = r.places(fields.Get("places"))
	}
	if given(&fields, "root") {
		r.Text(fields.Get("root"), "root", &entry.Root)
	}
	if rules := []string{unity.ShapesTransform, unity.ShapesCollider}; given(&fields, "shapes") {
		entry.Shapes = rules[max(r.Choice(fields.Get("shapes"), "shapes", rules), 0)]
	}
	if given(&fields, "assets") {
		entry.Assets = r.path(&fields, "assets")
	}
	if given(&fields, "height") {
		entry.Height = new(fixmath.Num)
		r.Number(fields.Get("height"), "height", yamlread.LengthBits, entry.Height)
	}
	r.project.Levels = append(r.project.Levels, entry)
}

// places reads names with their points, in the order of the file.
func (r *reader) places(at *yaml.Node) (places []routes.Place) {
	n := r.Follow(at)
	if n.Kind != yaml.MappingNode {
		r.Fail(at, text.Msg("{1} needs keys and values, as in {2}, not {3}", yamlread.Key("places"), "{base: [-27, 0], dragon: [10, 3]}", yamlread.Describe(n)))
		return nil
	}
	if len(n.Content) > 2*maxPlaces {
		r.Stop(n.Content[2*maxPlaces], text.Msg("{1} is over the limit of {2} entries", yamlread.Key("places"), maxPlaces))
	}
	for i := 0; i+1 < len(n.Content) && !r.Stopped; i += 2 {
		name := r.filled(n.Content[i], "name")
		if name != "" && slices.ContainsFunc(places, func(other routes.Place) bool { return other.Name == name }) {
			r.Fail(n.Content[i], text.Msg("there is already a place called {1}", text.Quote(name)))
		}
		places = append(places, routes.Place{Name: name, At: r.point(n.Content[i+1], yamlread.Key(text.Escape(name)), limits.Coordinate)})
	}
	return places
}

func (r *reader) accepted(n *yaml.Node) {
	fields, ok := r.Mapping(n, acceptedSchema)
	if !ok {
		return
	}
	r.Require(n, &fields, "an accepted finding needs {1}", "level", "kind", "at")
	entry := Accepted{Level: r.path(&fields, "level")}
	if names := check.KindNames(); fields.Get("kind") != nil {
		entry.Kind = check.Kind(names[max(r.Choice(fields.Get("kind"), "kind", names), 0)])
	}
	entry.At = r.point(fields.Get("at"), "at", limits.Roam)
	if given(&fields, "why") {
		r.Text(fields.Get("why"), "why", &entry.Why)
	}
	r.project.Accept = append(r.project.Accept, entry)
}

// given reports whether an optional key has a value.
func given(fields *yamlread.Fields, key yamlread.Key) bool {
	return fields.Get(key) != nil && fields.Get(key).Tag != yamlread.NullTag
}

// filled reads a text that must not be blank.
func (r *reader) filled(at *yaml.Node, key yamlread.Key) (word string) {
	failures := r.Failures
	r.Text(at, key, &word)
	word = strings.TrimSpace(word)
	if at != nil && word == "" && r.Failures == failures {
		r.Fail(at, text.Msg("{1} is blank", key))
	}
	return word
}

func (r *reader) path(fields *yamlread.Fields, key yamlread.Key) string {
	at := fields.Get(key)
	path := r.filled(at, key)
	if path == "" {
		return ""
	}
	if text.Escape(path) != path && at.Style&yaml.DoubleQuotedStyle != 0 { // as from "maps\new.yaml"
		r.Fail(at, text.Msg("{1}: between double quotes \\ begins an escape, so write \\\\, or / in a path", text.Msg("the path {1} holds a control character", text.Quote(path))))
	}
	return cleanPath(path)
}

func (r *reader) point(at *yaml.Node, key yamlread.Key, limit fixmath.Num) (point fixmath.Vec) {
	r.Point(at, key, yamlread.LengthBits, &point)
	if !limits.Within(point, limit) {
		r.Fail(at, text.Msg("{1} {2} is past the limit of ±{3} for a coordinate", key, point, limit))
	}
	return point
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
