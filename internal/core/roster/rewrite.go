package roster

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/yamledit"
)

// Change is one edit of a project file. Heroes go by their names, which are unique.
type Change struct {
	Set    map[string]Hero // in place of the hero of that name
	Remove string          // the name of a hero
	Add    []Hero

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
	if !slices.Equal(got.Heroes, want.Heroes) || !slices.Equal(got.Accept, want.Accept) {
		return nil, text.Named(name, text.Msg("it is laid out in a way that cannot be edited here: change it in a text editor"))
	}
	return data, nil
}

func heroFields(h Hero) []leveltext.Field {
	return []leveltext.Field{leveltext.Text("name", h.Name), leveltext.Number("radius", h.Radius), leveltext.Number("speed", h.Speed)}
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
				setFields(e, entries[i], heroFields(old), heroFields(hero))
			}
			drop = append(drop, old.Name == c.Remove)
		}
		for _, hero := range c.Add {
			added = append(added, leveltext.Flow(heroFields(hero)))
		}
		p.Heroes = append(slices.DeleteFunc(p.Heroes, func(h Hero) bool { return h.Name == c.Remove }), c.Add...)
		return drop, added
	})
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
			fields := []leveltext.Field{leveltext.Text("level", a.Level), leveltext.Text("kind", string(a.Kind)), leveltext.Point("at", a.At)}
			if a.Why != "" {
				fields = append(fields, leveltext.Text("why", a.Why))
			}
			added = append(added, leveltext.Flow(fields))
		}
		p.Accept = append(slices.DeleteFunc(p.Accept, dropped), c.Accept...)
		return drop, added
	})
}

// setFields changes the values of an entry that differ.
func setFields(e *yamledit.Editor, entry *yaml.Node, before, after []leveltext.Field) {
	var missing []string // they came through a merge
	for i, field := range after {
		switch key, value := yamledit.Lookup(entry, field.Key); {
		case field.Value() == before[i].Value():
		case key == nil:
			missing = append(missing, field.String())
		default:
			e.ReplaceValue(key, value, field.Value())
		}
	}
	e.EditMapping(entry, nil, missing)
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
