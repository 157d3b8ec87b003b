package document

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
)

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
