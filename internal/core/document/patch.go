package document

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// patcher turns the text of one level into that of another, with the least change.
type patcher struct{ *yamledit.Editor }

func (p patcher) level(before *levels.Level, after state) {
	root, now := p.Root, after.level
	added := spellAll(root, p.fields(root, topFields(before), topFields(now), false))

	old, player := leveltext.Player(before.Player), leveltext.Player(now.Player)
	switch _, n := yamledit.Lookup(root, "player"); {
	case before.Player.Position == now.Player.Position && before.Player.Radius == now.Player.Radius && before.Player.Speed == now.Player.Speed:
	case n == nil:
		added = append(added, pair(root, "player", braces(root, player)))
	case n.Kind == yaml.AliasNode:
		p.Replace(n, braces(root, player))
	default:
		p.EditMapping(n, nil, spellAll(n, p.fields(n, old, player, false)))
	}

	if key, list := yamledit.Lookup(root, "colliders"); list != nil {
		p.colliders(key, list, before.Colliders, after)
	} else if len(now.Colliders) > 0 {
		added = append(added, newList(root, now.Colliders))
	}
	p.EditMapping(root, nil, added)
}

func (p patcher) colliders(key, list *yaml.Node, before []levels.Collider, after state) {
	model := p.Root // new entries follow the style of the last one that is written out
	for _, n := range list.Content {
		if n.Kind == yaml.MappingNode {
			model = n
		}
	}
	drop := slices.Repeat([]bool{true}, len(before))
	var added []string
	for i, e := range after.entries {
		switch c := &after.level.Colliders[i]; {
		case e.original >= 0:
			drop[e.original] = false
			if e.edited {
				p.collider(list.Content[e.original], &before[e.original], c)
			}
		case model != p.Root && !yamledit.IsFlow(model):
			added = append(added, strings.Join(spellAll(model, fieldsOf(c)), "\n"))
		default:
			added = append(added, braces(model, fieldsOf(c)))
		}
	}
	p.EditList(p.Root, key, list, drop, added)
}

// collider patches one entry. If it uses an anchor, it is written out in full.
func (p patcher) collider(n *yaml.Node, before, after *levels.Collider) {
	old, fields := fieldsOf(before), fieldsOf(after)
	if n.Kind == yaml.AliasNode {
		p.Replace(n, leveltext.Flow(fields))
		return
	}
	// A merge that only defines a mapping for others to use must stay.
	_, merge := yamledit.Lookup(n, "<<")
	expand := merge != nil && (yamledit.HasAlias(merge) || merge.Anchor == "")
	_, hasAxes := find(fields, "right")
	sameAxes := before.Shape == after.Shape && before.Yaw == after.Yaw && before.Right == after.Right && before.Forward == after.Forward

	drop := make([]bool, len(n.Content)/2)
	for i := range drop {
		key, value := yamledit.KeyOf(n.Content[2*i]), n.Content[2*i+1]
		_, was := find(old, key)
		switch _, is := find(fields, key); {
		case is:
		case key == "<<":
			drop[i] = expand
		case key == "yaw" && after.Shape == physics.Box && !hasAxes:
			old, fields = append(old, leveltext.Number(key, before.Yaw)), append(fields, leveltext.Number(key, 0))
		case key == "right" || key == "forward": // they may spell out the axes of yaw 0
			drop[i] = !sameAxes || expand || anyAxisIsAlias(n)
		default:
			drop[i] = was || key == "yaw" || yamledit.HasAlias(value)
		}
	}
	if expand {
		old = slices.DeleteFunc(old, func(f leveltext.Field) bool { key, _ := yamledit.Lookup(n, f.Key); return key == nil })
	} else if merge != nil {
		old, fields = withDefaults(old, after), withDefaults(fields, after)
	}
	p.EditMapping(n, drop, spellAll(n, p.fields(n, old, fields, true)))
}

func anyAxisIsAlias(n *yaml.Node) bool {
	_, right := yamledit.Lookup(n, "right")
	_, forward := yamledit.Lookup(n, "forward")
	return yamledit.HasAlias(right) || yamledit.HasAlias(forward)
}

// withDefaults adds the fields that are left out at their defaults, to override merged values.
func withDefaults(fields []leveltext.Field, c *levels.Collider) []leveltext.Field {
	defaults := []leveltext.Field{leveltext.Text("name", ""), leveltext.Text("path", "")}
	if _, hasAxes := find(fieldsOf(c), "right"); c.Shape == physics.Box && !hasAxes {
		defaults = append(defaults, leveltext.Number("yaw", 0))
	}
	for _, f := range defaults {
		if _, ok := find(fields, f.Key); !ok {
			fields = append(fields, f)
		}
	}
	return fields
}

func fieldsOf(c *levels.Collider) []leveltext.Field {
	return leveltext.Collider(&c.Collider, c.Name, c.Path, c.Yaw)
}

// topFields returns the single values at the top of a file that an edit can change.
func topFields(l *levels.Level) []leveltext.Field {
	return []leveltext.Field{leveltext.Text("name", l.Name), leveltext.Number("dt", l.Player.DT)}
}

func headFields(l *levels.Level) []leveltext.Field {
	return append(topFields(l), leveltext.Player(l.Player)...)
}

func find(fields []leveltext.Field, key string) (leveltext.Field, bool) {
	for _, f := range fields {
		if f.Key == key {
			return f, true
		}
	}
	return leveltext.Field{}, false
}

// fields patches the values of a mapping that differ between before and after, and returns the
// changed fields for which it has no key. With unshare, aliases give way to their values too.
func (p patcher) fields(mapping *yaml.Node, before, after []leveltext.Field, unshare bool) (missing []leveltext.Field) {
	for _, f := range after {
		old, was := find(before, f.Key)
		changed := !was || old.Text != f.Text || !slices.Equal(old.Numbers, f.Numbers)
		switch key, value := yamledit.Lookup(mapping, f.Key); {
		case key == nil && changed:
			missing = append(missing, f)
		case changed || unshare && yamledit.HasAlias(value):
			p.value(mapping, key, value, old, f, unshare)
		}
	}
	return missing
}

func (p patcher) value(mapping, key, n *yaml.Node, before, after leveltext.Field, unshare bool) {
	_, merge := yamledit.Lookup(n, "<<")
	switch {
	case n.Kind == yaml.ScalarNode:
		p.Replace(n, spellLike(n, after))
	case n.Kind == yaml.SequenceNode && len(after.Numbers) == 2 && len(before.Numbers) == 2:
		for i, item := range n.Content {
			if before.Numbers[i] != after.Numbers[i] || unshare && item.Kind == yaml.AliasNode {
				p.Replace(item, spellLike(item, leveltext.Field{Numbers: after.Numbers[i : i+1]}))
			}
		}
	case n.Kind == yaml.MappingNode && merge == nil:
		p.EditMapping(n, nil, spellAll(n, p.fields(n, components(before), components(after), unshare)))
	case isJSON(mapping):
		p.ReplaceValue(key, n, after.JSONValue())
	default:
		p.ReplaceValue(key, n, after.Value())
	}
}

// components returns a point as the fields x, y and z.
func components(point leveltext.Field) (fields []leveltext.Field) {
	numbers := point.Numbers
	if len(numbers) == 2 {
		numbers = []string{numbers[0], "0", numbers[1]}
	}
	for i := range numbers {
		fields = append(fields, leveltext.Field{Key: "xyz"[i : i+1], Numbers: numbers[i : i+1]})
	}
	return fields
}

// spellLike spells a single value in the quotes of the one that it replaces.
func spellLike(n *yaml.Node, f leveltext.Field) string {
	text := f.Text
	if !f.IsText {
		text = f.Numbers[0]
	}
	switch quoted := leveltext.Quote(text); {
	case n.Style&yaml.DoubleQuotedStyle != 0:
		return quoted
	case n.Style&yaml.SingleQuotedStyle != 0 && !strings.Contains(quoted, `\u`): // single quotes have no escapes
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return f.Value()
}

// isJSON reports whether a mapping is written as JSON. What is added to it must then be JSON too,
// for the sake of other programs that read the file.
func isJSON(mapping *yaml.Node) bool {
	return yamledit.IsFlow(mapping) && len(mapping.Content) > 0 && mapping.Content[0].Style&yaml.DoubleQuotedStyle != 0
}

// The functions below spell new text in the manner of the mapping that is their model.

func pair(model *yaml.Node, key, value string) string {
	if isJSON(model) {
		key = leveltext.Quote(key)
	}
	return key + ": " + value
}

func spellAll(model *yaml.Node, fields []leveltext.Field) (pairs []string) {
	spell := leveltext.Field.Value
	if isJSON(model) {
		spell = leveltext.Field.JSONValue
	}
	for _, f := range fields {
		pairs = append(pairs, pair(model, f.Key, spell(f)))
	}
	return pairs
}

func braces(model *yaml.Node, fields []leveltext.Field) string {
	return "{" + strings.Join(spellAll(model, fields), ", ") + "}"
}

func newList(model *yaml.Node, colliders []levels.Collider) string {
	entries := make([]string, len(colliders))
	for i := range colliders {
		entries[i] = braces(model, fieldsOf(&colliders[i]))
	}
	if yamledit.IsFlow(model) {
		return pair(model, "colliders", "["+strings.Join(entries, ", ")+"]")
	}
	return "colliders:\n  - " + strings.Join(entries, "\n  - ")
}
