package match

import (
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// State is the game's own values of a unit or of the match, in the order of their keys. It never
// changes: With makes a new one.
type State []replay.Value

func (s State) search(key string) (int, bool) {
	return slices.BinarySearchFunc(s, key, func(v replay.Value, key string) int { return strings.Compare(v.Key, key) })
}

// Get returns a key's value as JSON, or "" if it has none.
func (s State) Get(key string) string {
	if at, ok := s.search(key); ok {
		return s[at].JSON
	}
	return ""
}

// With returns the state after a line's values, or an error if that has too many keys.
func (s State) With(values []replay.Value) (State, error) {
	next, copied := s, false
	for _, value := range values {
		at, ok := next.search(value.Key)
		if ok && next[at] == value {
			continue
		}
		if !copied {
			next, copied = slices.Clone(s), true
		}
		if ok {
			next[at] = value
		} else {
			next = slices.Insert(next, at, value)
		}
	}
	if len(next) > limits.StateKeys {
		return s, text.Msg("the state is over the limit of {1} keys", limits.StateKeys)
	}
	return next, nil
}
