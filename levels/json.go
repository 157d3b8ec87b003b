package levels

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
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
	if !json.Valid(data) {
		return json.Unmarshal(data, new(json.RawMessage)) // for its error
	}
	tree := &jsonTree{rest: string(data)}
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

// jsonTree builds YAML nodes from JSON that is known to be valid. The YAML parser cannot, since it refuses some JSON
// strings, and the tokens of encoding/json take three times as long as all the rest of reading a level.
type jsonTree struct {
	rest   string
	values int
	// The first list in the level, which should be its colliders, is left as text, and its nodes are made one
	// entry at a time, to save memory.
	list     *yaml.Node
	entries  []string // each goes on to the end of the level
	entryErr error    // the first
}

// maxJSONValues bounds the values of one collider, and those of a level without its colliders.
const maxJSONValues = 1000

func (t *jsonTree) entry(index int) *yaml.Node {
	n, err := (&jsonTree{rest: t.entries[index]}).value(2)
	t.entryErr = cmp.Or(t.entryErr, err)
	return cmp.Or(n, &yaml.Node{})
}

// peek returns the first byte of the next token.
func (t *jsonTree) peek() byte {
	for c := t.rest[0]; c <= ' ' || c == ',' || c == ':'; c = t.rest[0] {
		t.rest = t.rest[1:]
	}
	return t.rest[0]
}

// token takes a bracket, a string with its quotes, a number or a word.
func (t *jsonTree) token() (token string) {
	end := 1
	switch t.peek() {
	case '{', '}', '[', ']':
	case '"':
		for ; t.rest[end] != '"'; end++ {
			if t.rest[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(t.rest) && t.rest[end] > ' ' && t.rest[end] != ',' && t.rest[end] != '}' && t.rest[end] != ']' {
			end++
		}
	}
	token, t.rest = t.rest[:end], t.rest[end:]
	return token
}

func (t *jsonTree) skip() {
	for depth := 0; ; {
		switch t.token() {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		}
		if depth == 0 {
			return
		}
	}
}

func (t *jsonTree) value(depth int) (node *yaml.Node, err error) {
	if t.values++; t.values > maxJSONValues {
		return nil, text.Msg("the level has far more keys and values than it can use")
	}
	node = &yaml.Node{Kind: yaml.ScalarNode}
	switch token := t.token(); {
	case token == "null":
		node.Tag = yamlread.NullTag
	case token == "{":
		node.Kind = yaml.MappingNode
		err = t.children(node, depth)
	case token == "[":
		node.Kind = yaml.SequenceNode
		err = t.children(node, depth)
	case token[0] != '"':
		node.Value = token
	case strings.Contains(token, `\`):
		err = json.Unmarshal([]byte(token), &node.Value)
	default:
		node.Value = token[1 : len(token)-1]
	}
	return node, err
}

func (t *jsonTree) children(n *yaml.Node, depth int) (err error) {
	if n.Kind == yaml.SequenceNode && depth == 1 && t.list == nil {
		t.list = n
	}
	for err == nil && t.peek() != '}' && t.peek() != ']' {
		switch {
		case n != t.list:
			n.Content = append(n.Content, nil)
			n.Content[len(n.Content)-1], err = t.value(depth + 1)
		case len(t.entries) == limits.Colliders:
			err = errTooManyColliders
		default:
			t.entries = append(t.entries, t.rest)
			t.skip()
		}
	}
	if err == nil {
		t.token()
	}
	return err
}
