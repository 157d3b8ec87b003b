package levels

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/text"
)

const (
	nullTag    = "!!null"
	lengthBits = 10
)

// The readers of values leave their target as it is if the node is nil, or after an error.

// scalar returns the text of a single value.
func (r *reader) scalar(at *yaml.Node, k key, want text.Phrase) (string, bool) {
	if at == nil {
		return "", false
	}
	switch n := r.follow(at); {
	case r.stopped:
	case n.Tag == nullTag:
		r.fail(at, text.ValueEmpty.With(k, want))
	case n.Kind != yaml.ScalarNode:
		r.fail(at, text.ValueOfOtherKind.With(k, want, describe(n)))
	case n.Style&yaml.TaggedStyle != 0 && !slices.Contains([]string{"!!str", "!!int", "!!float"}, n.Tag):
		r.fail(at, text.ValueTagged.With(k, text.Quote(n.Tag)))
	default:
		return n.Value, true
	}
	return "", false
}

func (r *reader) text(n *yaml.Node, k key, target *string) {
	if typed, ok := r.scalar(n, k, text.KindText); ok {
		*target = typed
	}
}

// choice returns the index of the value among names, in any letter case, or -1.
func (r *reader) choice(n *yaml.Node, k key, names []string) int {
	typed, ok := r.scalar(n, k, text.KindName)
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) })
	if ok && i < 0 {
		r.fail(n, text.ValueUnknown.With(k, text.Quote(typed), text.Concat(suggest(typed, names), strayHint(typed))))
	}
	return i
}

// number reads a count of 2^-bits.
func (r *reader) number(n *yaml.Node, k key, bits uint, target *fixmath.Num) {
	typed, ok := r.scalar(n, k, text.KindNumber)
	if !ok {
		return
	}
	switch count, err := decimal.Parse(strings.TrimSpace(typed), bits); err {
	case nil:
		*target = fixmath.Num(count)
	case decimal.ErrRange:
		r.fail(n, text.ValueTooLarge.With(k, text.Quote(typed)))
	default:
		r.fail(n, text.ValueNotNumber.With(k, text.Quote(typed), numberHint(typed)))
	}
}

// point reads [x, z], or a mapping of x, z and perhaps y.
func (r *reader) point(at *yaml.Node, k key, bits uint, target *fixmath.Vec) {
	const withHeight = text.Verbatim("{x: …, y: …, z: …}")
	if at == nil {
		return
	}
	switch n := r.follow(at); {
	case n.Kind == yaml.MappingNode:
		f, _ := r.mapping(n, pointSchema, 0)
		for _, axis := range [...]key{keyX, keyZ} {
			if f.lacks(axis) {
				r.fail(n, text.PointLacks.With(k, axis.quoted()))
			}
		}
		r.number(f.values[keyX], k, bits, &target.X)
		r.number(f.values[keyY], k, bits, &target.Y)
		r.number(f.values[keyZ], k, bits, &target.Z)
	case n.Tag == nullTag:
		r.fail(at, text.ValueEmpty.With(k, text.KindPoint))
	case n.Kind != yaml.SequenceNode:
		r.fail(at, text.PointWanted.With(k, withHeight, describe(n)))
	case len(n.Content) == 2:
		r.number(n.Content[0], k, bits, &target.X)
		r.number(n.Content[1], k, bits, &target.Z)
	case len(n.Content) > 2:
		r.fail(at, text.PointTooLong.With(k, text.Int(len(n.Content)), withHeight))
	case len(n.Content) == 1:
		r.fail(at, text.PointNoComma.With(k, text.Concat(strayHint(n.Content[0].Value))))
	default:
		r.fail(at, text.PointEmpty.With(k))
	}
}

// describe names a node that is of the wrong kind.
func describe(n *yaml.Node) text.Arg {
	switch n.Kind {
	case yaml.MappingNode:
		return text.KindMapping
	case yaml.SequenceNode:
		return text.KindList
	}
	return text.Concat(text.Quote(n.Value), strayHint(n.Value))
}
