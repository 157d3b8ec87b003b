package levels

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
)

const (
	nullTag    = "!!null"
	lengthBits = 10
)

// The readers of values leave their target as it is if the node is nil, or after an error.

// scalar returns the text of a single value.
func (r *reader) scalar(at *yaml.Node, k key, want string) (string, bool) {
	if at == nil {
		return "", false
	}
	switch n := r.follow(at); {
	case r.stopped:
	case n.Tag == nullTag:
		r.fail(at, "%v has an empty value: it needs %s", k, want)
	case n.Kind != yaml.ScalarNode:
		r.fail(at, "%v needs %s, not %s", k, want, describe(n))
	case n.Style&yaml.TaggedStyle != 0 && !slices.Contains([]string{"!!str", "!!int", "!!float"}, n.Tag):
		r.fail(at, "%v has the unknown tag %.40q: put text that starts with ! in quotes", k, n.Tag)
	default:
		return n.Value, true
	}
	return "", false
}

func (r *reader) text(n *yaml.Node, k key, target *string) {
	if text, ok := r.scalar(n, k, "text"); ok {
		*target = text
	}
}

// choice returns the index of the value among names, in any letter case, or -1.
func (r *reader) choice(n *yaml.Node, k key, names []string) int {
	text, ok := r.scalar(n, k, "a name")
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(text)) })
	if ok && i < 0 {
		r.fail(n, "unknown %v %.40q%s%s", k, text, suggest(text, names), strayHint(text))
	}
	return i
}

// number reads a count of 2^-bits.
func (r *reader) number(n *yaml.Node, k key, bits uint, target *fixmath.Num) {
	text, ok := r.scalar(n, k, "a number")
	if !ok {
		return
	}
	switch count, err := decimal.Parse(strings.TrimSpace(text), bits); err {
	case nil:
		*target = fixmath.Num(count)
	case decimal.ErrRange:
		r.fail(n, "%v %.40q is too large, far past the limit", k, text)
	default:
		r.fail(n, "%v %.40q is not a number%s", k, text, numberHint(text))
	}
}

// point reads [x, z], or a mapping of x, z and perhaps y.
func (r *reader) point(at *yaml.Node, k key, bits uint, target *fixmath.Vec) {
	if at == nil {
		return
	}
	switch n := r.follow(at); {
	case n.Kind == yaml.MappingNode:
		f, _ := r.mapping(n, pointSchema, 0)
		r.require(n, &f, k.String(), keyX, keyZ)
		r.number(f.values[keyX], k, bits, &target.X)
		r.number(f.values[keyY], k, bits, &target.Y)
		r.number(f.values[keyZ], k, bits, &target.Z)
	case n.Tag == nullTag:
		r.fail(at, "%v has an empty value: it needs [x, z]", k)
	case n.Kind != yaml.SequenceNode:
		r.fail(at, "%v needs [x, z] or {x: …, y: …, z: …}, not %s", k, describe(n))
	case len(n.Content) == 2:
		r.number(n.Content[0], k, bits, &target.X)
		r.number(n.Content[1], k, bits, &target.Z)
	case len(n.Content) > 2:
		r.fail(at, "%v has %d numbers, but a list is [x, z]: for a decimal comma use a point, and for a height write {x: …, y: …, z: …}",
			k, len(n.Content))
	case len(n.Content) == 1:
		r.fail(at, "%v needs two numbers with a comma between them, [x, z]%s", k, strayHint(n.Content[0].Value))
	default:
		r.fail(at, "%v needs two numbers, [x, z]", k)
	}
}

// describe names a node that is of the wrong kind.
func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.MappingNode:
		return "keys and values"
	case yaml.SequenceNode:
		return "a list"
	}
	return fmt.Sprintf("%.40q%s", n.Value, strayHint(n.Value))
}
