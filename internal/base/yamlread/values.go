package yamlread

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/text"
)

const (
	// NullTag marks a value that is empty.
	NullTag = "!!null"
	// LengthBits is the fraction bits of a fixmath.Num.
	LengthBits = 10
)

var pointSchema = &Schema{"a point", "{x: 2, y: 0.5, z: 0}", []Key{"x", "y", "z"}}

// The readers of values leave their target as it is if the node is nil, or after an error.

// scalar returns the text of a single value.
func (r *Reader) scalar(at *yaml.Node, k Key, want text.Phrase) (string, bool) {
	if at == nil {
		return "", false
	}
	switch n := r.Follow(at); {
	case r.Stopped:
	case n.Tag == NullTag:
		r.Fail(at, text.Msg("{1} has an empty value: it needs {2}", k, want))
	case n.Kind != yaml.ScalarNode:
		r.Fail(at, text.Msg("{1} needs {2}, not {3}", k, want, Describe(n)))
	case n.Style&yaml.TaggedStyle != 0 && !slices.Contains([]string{"!!str", "!!int", "!!float"}, n.Tag):
		r.Fail(at, text.Msg("{1} has the unknown tag {2}: put text that starts with ! in quotes", k, text.Quote(n.Tag)))
	default:
		return n.Value, true
	}
	return "", false
}

// Text reads any single value.
func (r *Reader) Text(n *yaml.Node, k Key, target *string) {
	if typed, ok := r.scalar(n, k, "text"); ok {
		*target = typed
	}
}

// Choice returns the index of the value among names, in any letter case, or -1.
func (r *Reader) Choice(n *yaml.Node, k Key, names []string) int {
	typed, ok := r.scalar(n, k, "a name")
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) })
	if ok && i < 0 {
		r.Fail(n, text.Msg("unknown {1} {2}{3}", k, text.Quote(typed), text.Concat(suggest(typed, names), strayHint(typed))))
	}
	return i
}

// Number reads a count of 2^-bits.
func (r *Reader) Number(n *yaml.Node, k Key, bits uint, target *fixmath.Num) {
	typed, ok := r.scalar(n, k, "a number")
	if !ok {
		return
	}
	switch count, err := decimal.Parse(strings.TrimSpace(typed), bits); err {
	case nil:
		*target = fixmath.Num(count)
	case decimal.ErrRange:
		r.Fail(n, text.Msg("{1} {2} is too large, far past the limit", k, text.Quote(typed)))
	default:
		r.Fail(n, text.Msg("{1} {2} is not a number{3}", k, text.Quote(typed), numberHint(typed)))
	}
}

// Point reads [x, z], or a mapping of x, z and perhaps y.
func (r *Reader) Point(at *yaml.Node, k Key, bits uint, target *fixmath.Vec) {
	const withHeight = text.Verbatim("{x: …, y: …, z: …}")
	if at == nil {
		return
	}
	switch n := r.Follow(at); {
	case n.Kind == yaml.MappingNode:
		f, _ := r.Mapping(n, pointSchema)
		for _, axis := range [...]Key{"x", "z"} {
			if f.lacks(axis) {
				r.Fail(n, text.Msg("{1} needs {2}", k, axis.Quoted()))
			}
		}
		r.Number(f.Get("x"), k, bits, &target.X)
		r.Number(f.Get("y"), k, bits, &target.Y)
		r.Number(f.Get("z"), k, bits, &target.Z)
	case n.Tag == NullTag:
		r.Fail(at, text.Msg("{1} has an empty value: it needs {2}", k, text.Phrase("[x, z]")))
	case n.Kind != yaml.SequenceNode:
		r.Fail(at, text.Msg("{1} needs [x, z] or {2}, not {3}", k, withHeight, Describe(n)))
	case len(n.Content) == 2:
		r.Number(n.Content[0], k, bits, &target.X)
		r.Number(n.Content[1], k, bits, &target.Z)
	case len(n.Content) > 2:
		r.Fail(at, text.Msg("{1} has {2} numbers, but a list is [x, z]: for a decimal comma use a point, and for a height write {3}", k, len(n.Content), withHeight))
	case len(n.Content) == 1:
		r.Fail(at, text.Msg("{1} needs two numbers with a comma between them, [x, z]{2}", k, text.Concat(strayHint(n.Content[0].Value))))
	default:
		r.Fail(at, text.Msg("{1} needs two numbers, [x, z]", k))
	}
}

// Describe names a node that is of the wrong kind.
func Describe(n *yaml.Node) text.Arg {
	switch n.Kind {
	case yaml.MappingNode:
		return text.Phrase("keys and values")
	case yaml.SequenceNode:
		return text.Phrase("a list")
	}
	return text.Concat(text.Quote(n.Value), slipHint(n.Value))
}
