package roster

import (
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/yamledit"
)

// Change is one edit of a project file. Heroes go by their names, which are unique.
type Change struct {
	Set    map[string]Hero // in place of the hero of that name
	Remove string          // the name of a hero
	Add    []Hero

	Level *Level // in place of the entry with its path, or as a new one

	Accept   []Accepted
	Unaccept func(Accepted) bool // may be nil
}

// Rewrite returns a project file with a change made, and with its comments and layout kept. The file
// may be empty. The result is read back first, so an error leaves nothing to write.
func Rewrite(name string, data []byte, c Change) ([]byte, error) {
	want, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	source, _ := textfile.Decode(data)
	source, err = c.rewriteHeroes(source, want)
	if err == nil {
		source, err = c.rewriteLevel(source, want)
	}
	if err == nil {
		source, err = c.rewriteAccepted(source, want)
	}
	if err != nil {
		return nil, text.Named(name, err)
	}
	data = []byte(source)
	got, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(got.Heroes, want.Heroes) || !slices.EqualFunc(got.Levels, want.Levels, sameLevel) || !slices.Equal(got.Accept, want.Accept) {
		return nil, text.Named(name, text.Msg("it is laid out in a way that cannot be edited here: change it in a text editor"))
	}
	return data, nil
}

// sameLevel takes nil places for an empty list of them.
func sameLevel(a, b Level) bool {
	samePlaces := slices.Equal(a.Places, b.Places)
	a.Places, b.Places = nil, nil
	return samePlaces && reflect.DeepEqual(a, b)
}

// pair is a key with its value, both spelled as YAML.
type pair struct{ key, value string }

func pairsOf(fields ...leveltext.Field) (pairs []pair) {
	for _, f := range fields {
		if !f.IsText || f.Text != "" {
			pairs = append(pairs, pair{f.Key, f.Value()})
		}
	}
	return pairs
}

func spell(pairs []pair) (spelled []string) {
	for _, p := range pairs {
		spelled = append(spelled, p.key+": "+p.value)
	}
	return spelled
}

func flow(pairs []pair) string { return "{" + strings.Join(spell(pairs), ", ") + "}" }

func heroPairs(h Hero) []pair {
	fields := []leveltext.Field{leveltext.Text("name", h.Name), leveltext.Number("radius", h.Radius), leveltext.Number("speed", h.Speed)}
	if h.Blink != 0 {
		fields = append(fields, leveltext.Number("blink", h.Blink))
	}
	return pairsOf(fields...)
}

func levelPairs(l Level) []pair {
	fields := []leveltext.Field{leveltext.Text("level", l.Path), leveltext.Text("root", l.Root), leveltext.Text("shapes", l.Shapes), leveltext.Text("assets", l.Assets)}
	if l.Height != nil {
		fields = append(fields, leveltext.Number("height", *l.Height))
	}
	if l.Spawn != nil {
		fields = append(fields, leveltext.Point("spawn", *l.Spawn))
	}
	if len(l.Places) == 0 {
		return pairsOf(fields...)
	}
	return append(pairsOf(fields...), pair{"places", flow(placePairs(l.Places))})
}

func placePairs(places []routes.Place) (pairs []pair) {
	for _, p := range places {
		pairs = append(pairs, pair{leveltext.Text("", p.Name).Value(), leveltext.Point("", p.At).Value()})
	}
	return pairs
}

// rewriteHeroes makes the change to both the text and the project that it holds.
func (c Change) rewriteHeroes(source string, p *Project) (string, error) {
	if len(c.Set)+len(c.Add) == 0 && c.Remove == "" {
		return source, nil
	}
	return editList(source, "heroes", func(e *yamledit.Editor, entries []*yaml.Node) (drop []bool, added []string) {
		for i, old := range p.Heroes {
			if hero, set := c.Set[old.Name]; set {
				p.Heroes[i] = hero
				setPairs(e, entries[i], heroPairs(old), heroPairs(hero))
			}
			drop = append(drop, old.Name == c.Remove)
		}
		for _, hero := range c.Add {
			added = append(added, flow(heroPairs(hero)))
		}
		p.Heroes = append(slices.DeleteFunc(p.Heroes, func(h Hero) bool { return h.Name == c.Remove }), c.Add...)
		return drop, added
	})
}

func (c Change) rewriteLevel(source string, p *Project) (string, error) {
	if c.Level == nil {
		return source, nil
	}
	return editList(source, "levels", func(e *yamledit.Editor, entries []*yaml.Node) (drop []bool, added []string) {
		drop, i, level := make([]bool, len(entries)), p.findLevel(c.Level.Path), *c.Level
		if i < 0 {
			p.Levels = append(p.Levels, level)
			if _, list := yamledit.Lookup(e.Root, "levels"); yamledit.IsFlow(e.Root) || len(entries) > 0 && (yamledit.IsFlow(list) || yamledit.IsFlow(entries[0])) {
				return drop, []string{flow(levelPairs(level))}
			}
			return drop, []string{strings.Join(spell(levelPairs(level)), "\n")}
		}
		old := p.Levels[i]
		p.Levels[i] = level
		if _, places := yamledit.Lookup(entries[i], "places"); places != nil && places.Kind == yaml.MappingNode && len(old.Places) > 0 && len(level.Places) > 0 {
			setPlaces(e, places, placePairs(old.Places), placePairs(level.Places))
			old.Places = level.Places
		}
		setPairs(e, entries[i], levelPairs(old), levelPairs(level))
		return drop, nil
	})
}

// setPlaces moves, renames, removes and appends places, so that the others keep their lines.
func setPlaces(e *yamledit.Editor, places *yaml.Node, before, after []pair) {
	drop, rest := make([]bool, len(before)), after
	for i, old := range before {
		key, value := places.Content[2*i], places.Content[2*i+1]
		if len(rest) > 0 && valueOf(after, old.key) == "" && valueOf(before, rest[0].key) == "" {
			e.Replace(key, rest[0].key)
		} else if drop[i] = len(rest) == 0 || rest[0].key != old.key; drop[i] {
			continue
		}
		if rest[0].value != old.value {
			e.ReplaceValue(key, value, rest[0].value)
		}
		rest = rest[1:]
	}
	e.EditMapping(places, drop, spell(rest))
}

func (c Change) rewriteAccepted(source string, p *Project) (string, error) {
	dropped := func(a Accepted) bool { return c.Unaccept != nil && c.Unaccept(a) }
	if len(c.Accept) == 0 && !slices.ContainsFunc(p.Accept, dropped) {
		return source, nil
	}
	return editList(source, "accept", func(_ *yamledit.Editor, _ []*yaml.Node) (drop []bool, added []string) {
		for _, old := range p.Accept {
			drop = append(drop, dropped(old))
		}
		for _, a := range c.Accept {
			added = append(added, flow(pairsOf(leveltext.Text("level", a.Level), leveltext.Text("kind", string(a.Kind)), leveltext.Point("at", a.At), leveltext.Text("why", a.Why))))
		}
		p.Accept = append(slices.DeleteFunc(p.Accept, dropped), c.Accept...)
		return drop, added
	})
}

// valueOf returns the value of a key, or "".
func valueOf(pairs []pair, key string) string {
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == key }); i >= 0 {
		return pairs[i].value
	}
	return ""
}

// setPairs changes, adds and removes the keys of an entry that differ.
func setPairs(e *yamledit.Editor, entry *yaml.Node, before, after []pair) {
	var added []pair
	for _, p := range after {
		switch key, value := yamledit.Lookup(entry, p.key); {
		case p.value == valueOf(before, p.key):
		case key == nil:
			added = append(added, p)
		default:
			e.ReplaceValue(key, value, p.value)
		}
	}
	drop := make([]bool, len(entry.Content)/2)
	for i := range drop {
		key := yamledit.KeyOf(entry.Content[2*i])
		drop[i] = valueOf(before, key) != "" && valueOf(after, key) == ""
	}
	e.EditMapping(entry, drop, spell(added))
}

// editList drops and adds entries of the list under a key, which is made if it is missing or blank.
func editList(source, name string, edit func(e *yamledit.Editor, entries []*yaml.Node) (drop []bool, added []string)) (string, error) {
	for range 2 {
		e, err := yamledit.New(source)
		if err != nil || e.Root.Kind != yaml.MappingNode { // it parsed as a project, so it has only comments
			if source != "" && !strings.HasSuffix(source, "\n") {
				source += "\n"
			}
			source += name + ": []\n"
			continue
		}
		switch key, list := yamledit.Lookup(e.Root, name); {
		case key == nil:
			e.EditMapping(e.Root, nil, []string{name + ": []"})
		case list.Kind == yaml.ScalarNode:
			e.ReplaceValue(key, list, "[]")
		case list.Kind == yaml.SequenceNode && !slices.ContainsFunc(list.Content, func(n *yaml.Node) bool { return n.Kind != yaml.MappingNode }):
			drop, added := edit(e, list.Content)
			e.EditList(e.Root, key, list, drop, added)
			return e.String(), nil
		}
		source = e.String()
	}
	return "", text.Msg("it is laid out in a way that cannot be edited here: change it in a text editor")
}
