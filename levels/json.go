package levels

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/leveltext"
)

// MarshalJSON returns the level as one line of JSON, with the keys of the level file.
func (l *Level) MarshalJSON() ([]byte, error) {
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
	tree := jsonTree{Decoder: json.NewDecoder(bytes.NewReader(data))}
	tree.UseNumber()
	root, err := tree.value(0)
	if err != nil {
		return err
	}
	r := newReader("")
	level := r.level(root)
	if err := r.err(); err != nil {
		return err
	}
	*l = *level
	return nil
}

// jsonTree builds YAML nodes from JSON. The YAML parser cannot, since it refuses some JSON strings.
type jsonTree struct {
	*json.Decoder
	values int
}

func (t *jsonTree) value(depth int) (*yaml.Node, error) {
	if t.values++; t.values > maxValues {
		return nil, errTooManyValues
	}
	if depth > maxDepth {
		return nil, errors.New("the level is nested too deeply")
	}
	token, err := t.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch token := token.(type) {
	case nil:
		node.Tag = nullTag
	case string:
		node.Value = token
	case json.Delim:
		node.Kind = yaml.MappingNode
		if token == '[' {
			node.Kind = yaml.SequenceNode
		}
		for t.More() {
			child, err := t.value(depth + 1)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = t.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}
