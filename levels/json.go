package levels

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// MarshalJSON returns the level as one line of JSON, with the keys of the level file. It takes a
// value, so that encoding/json finds it on a Level as well as on a pointer.
func (l Level) MarshalJSON() ([]byte, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	members := func(fields []leveltext.Field) string { return leveltext.Join(fields, leveltext.Field.JSON, ",") }
	var out bytes.Buffer
	fmt.Fprintf(&out, `{%s,"player":{%s},"colliders":[`, members(l.head()), members(leveltext.Player(l.Player)))
	for i := range l.Colliders {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("{" + members(l.Colliders[i].fields()) + "}")
	}
	out.WriteString("]}")
	return out.Bytes(), nil
}

// UnmarshalJSON reads a level by the rules of [Parse]. Its errors name the collider, not a line and
// a column. On an error l stays as it was.
func (l *Level) UnmarshalJSON(data []byte) error {
	if !utf8.Valid(data) {
		return text.Msg("the level is not valid UTF-8")
	}
	tree := newJSONTree(data)
	root, err := tree.value(0)
	if err != nil {
		return err
	}
	level, err := read("", root, tree)
	if err = cmp.Or(tree.entryErr, err); err != nil {
		return err
	}
	*l = *level
	return nil
}

// jsonTree builds YAML nodes from JSON. The YAML parser cannot, since it refuses some JSON strings.
type jsonTree struct {
	*json.Decoder
	values int
	// The first list in the level, which should be its colliders, is left as text, and its nodes are made one
	// entry at a time, to save memory.
	list     *yaml.Node
	entries  []json.RawMessage
	entryErr error // the first
}

// maxJSONValues bounds the values of one collider, and those of a level without its colliders.
const maxJSONValues = 1000

func newJSONTree(data []byte) *jsonTree {
	tree := &jsonTree{Decoder: json.NewDecoder(bytes.NewReader(data))}
	tree.UseNumber()
	return tree
}

func (t *jsonTree) entry(index int) *yaml.Node {
	n, err := newJSONTree(t.entries[index]).value(2)
	t.entryErr = cmp.Or(t.entryErr, err)
	return cmp.Or(n, &yaml.Node{})
}

func (t *jsonTree) value(depth int) (*yaml.Node, error) {
	if t.values++; t.values > maxJSONValues {
		return nil, text.Msg("the level has far more keys and values than it can use")
	}
	token, err := t.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch token := token.(type) {
	case nil:
		node.Tag = yamlread.NullTag
	case json.Delim:
		node.Kind = yaml.MappingNode
		if token == '[' {
			node.Kind = yaml.SequenceNode
		}
		err = t.children(node, depth)
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}

func (t *jsonTree) children(n *yaml.Node, depth int) (err error) {
	if n.Kind == yaml.SequenceNode && depth == 1 && t.list == nil {
		t.list = n
	}
	for err == nil && t.More() {
		switch {
		case n != t.list:
			n.Content = append(n.Content, nil)
			n.Content[len(n.Content)-1], err = t.value(depth + 1)
		case len(t.entries) == limits.Colliders:
			err = errTooManyColliders
		default:
			t.entries = append(t.entries, nil)
			err = t.Decode(&t.entries[len(t.entries)-1])
		}
	}
	if err == nil {
		_, err = t.Token()
	}
	return err
}
