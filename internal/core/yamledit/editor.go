// Package yamledit changes parts of a YAML text and leaves every other byte alone. Encoding nodes
// again would lose blank lines, indentation and line ends.
//
// It does not check what it makes, and some rare forms, such as explicit "?" keys, defeat it: read
// the result back.
package yamledit

import (
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// Editor collects changes to one text. Its methods take nodes from Root.
type Editor struct {
	Root *yaml.Node

	text    string
	newline string // the text's first line end, for new lines
	padded  bool   // the text had no last line end, and was given one while it is edited
	lines   []int  // the offset of each line
	cursor  struct{ line, column, offset int }
	splices []splice
}

type splice struct {
	from, to int
	text     string
}

// New parses source, which has no byte-order mark.
func New(source string) (*Editor, error) {
	var document yaml.Node
	hidden, restore := yamlread.HideEscapes(source)
	if err := yaml.Unmarshal([]byte(hidden), &document); err != nil {
		return nil, err
	}
	restore(&document)
	if len(document.Content) == 0 {
		return nil, text.Msg("the file is empty")
	}
	e := &Editor{Root: document.Content[0], text: source, newline: "\n", lines: []int{0}}
	if at := strings.IndexAny(source, "\r\n"); at >= 0 {
		e.newline = source[at:e.nextLine(at)]
	}
	if e.padded = !strings.ContainsAny(source[len(source)-1:], "\r\n"); e.padded {
		e.text += e.newline
	}
	for at := 0; at < len(e.text); {
		at = e.nextLine(at)
		e.lines = append(e.lines, at)
	}
	return e, nil
}

// String returns the text with the changes. Those at one place come in the order they were made.
func (e *Editor) String() string {
	slices.SortStableFunc(e.splices, func(a, b splice) int { return a.from - b.from })
	var out strings.Builder
	at := 0
	for _, s := range e.splices {
		out.WriteString(e.text[at:max(at, s.from)])
		out.WriteString(strings.ReplaceAll(s.text, "\n", e.newline))
		at = max(at, s.to)
	}
	out.WriteString(e.text[at:])
	if e.padded {
		return strings.TrimSuffix(out.String(), e.newline)
	}
	return out.String()
}

// Replace puts text in the place of a scalar, an alias or a collection in brackets. An anchor or a
// tag before it stays.
func (e *Editor) Replace(n *yaml.Node, text string) { e.splice(e.content(n), e.end(n), text) }

// ReplaceValue puts text in the place of a key's value of any kind.
func (e *Editor) ReplaceValue(key, value *yaml.Node, text string) {
	if value.Kind == yaml.ScalarNode && value.Value == "" && value.Style == 0 { // nothing is written there
		e.insert(min(e.nextToken(e.end(key))+1, len(e.text)), " "+text)
	} else if value.Kind == yaml.ScalarNode || value.Kind == yaml.AliasNode || IsFlow(value) {
		e.Replace(value, text)
	} else {
		e.splice(e.beforeValue(key, value), e.end(value), " "+text)
	}
}

func (e *Editor) splice(from, to int, text string) {
	e.splices = append(e.splices, splice{from, to, text})
}

func (e *Editor) insert(at int, text string) { e.splice(at, at, text) }
func (e *Editor) cut(from, to int)           { e.splice(from, to, "") }

// IsFlow reports whether n is a collection in brackets or braces.
func IsFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// KeyOf returns the text of a key in lower case.
func KeyOf(n *yaml.Node) string {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return strings.ToLower(n.Value)
}

// Lookup returns a mapping's own key of a name in lower case, and its value, or nils.
func Lookup(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if KeyOf(mapping.Content[i]) == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// Walk yields n, unless it is nil, and every node written inside it. It does not follow aliases.
func Walk(n *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) { _ = n == nil || walk(n, yield) }
}

func walk(n *yaml.Node, yield func(*yaml.Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return !walk(child, yield) })
}

// HasAlias reports whether n is or holds an alias.
func HasAlias(n *yaml.Node) bool {
	for inner := range Walk(n) {
		if inner.Kind == yaml.AliasNode {
			return true
		}
	}
	return false
}
