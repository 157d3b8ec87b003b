package replay

import (
	"bytes"
	"slices"
	"strings"
)

// passedOver holds the names of the fields that a reader had no use for, in the order of their first lines.
type passedOver []string

// add keeps a name, up to a few dozen of them. A nil list keeps none.
func (p *passedOver) add(prefix string, name []byte) {
	const mostNames, mostBytes = 40, 80
	if p == nil || len(*p) == mostNames {
		return
	}
	if len(name) > mostBytes {
		name = bytes.ToValidUTF8(name[:mostBytes], nil) // the cut may fall inside a character
	}
	for _, known := range *p {
		if rest, ok := strings.CutPrefix(known, prefix); ok && rest == string(name) {
			return
		}
	}
	*p = append(*p, prefix+string(name))
}

func (p passedOver) has(name string) bool {
	return slices.ContainsFunc(p, func(known string) bool { return strings.EqualFold(known, name) })
}
