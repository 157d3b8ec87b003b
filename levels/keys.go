package levels

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// key is a key of the level file.
type key uint8

const (
	keyVersion key = iota
	keyName
	keyDT
	keySolver
	keyPlayer
	keyColliders
	keyPosition
	keyRadius
	keySpeed
	keyType
	keyCenter
	keySize
	keyYaw
	keyRight
	keyForward
	keyPath
	keyX
	keyY
	keyZ
	keyCount
)

var keyNames = [keyCount]string{
	"version", "name", "dt", "solver", "player", "colliders", "position", "radius", "speed",
	"type", "center", "size", "yaw", "right", "forward", "path", "x", "y", "z",
}

func (k key) String() string { return keyNames[k] }

// schema is one kind of mapping.
type schema struct {
	what, example string
	keys          []key
}

var (
	levelSchema = &schema{"the level", "colliders: []",
		[]key{keyVersion, keyName, keyDT, keySolver, keyPlayer, keyColliders}}
	playerSchema = &schema{"the player", "{position: [0, 0], radius: 0.5, speed: 5}",
		[]key{keyPosition, keyRadius, keySpeed}}
	colliderSchema = &schema{"a collider", "{type: box, center: [0, 5], size: [10, 1]}",
		[]key{keyType, keyCenter, keySize, keyYaw, keyRadius, keyName, keyPath, keyRight, keyForward}}
	pointSchema = &schema{"a point", "{x: 2, y: 0.5, z: 0}", []key{keyX, keyY, keyZ}}
)

func (s *schema) find(word string) (key, bool) {
	for _, k := range s.keys {
		if len(word) == len(keyNames[k]) && strings.EqualFold(word, keyNames[k]) {
			return k, true
		}
	}
	return 0, false
}

// fields holds the values of a mapping by key, and nil for those that it lacks.
type fields struct {
	values [keyCount]*yaml.Node
	// doubtful is set after an unknown key, which may well be the one that is missing.
	doubtful bool
}

type anchoredKey struct {
	node   *yaml.Node
	schema *schema
}

// mapping reads the keys of n, with those that it merges in. It reports false if n is no mapping.
func (r *reader) mapping(n *yaml.Node, s *schema, depth int) (f fields, ok bool) {
	at := n
	switch n = r.follow(n); {
	case depth > maxDepth:
		r.stop(at, "merge keys refer to themselves, or are nested more than %d deep", maxDepth)
	case n.Tag == nullTag:
		r.fail(at, "%s is empty: write it as in %s", s.what, s.example)
	case n.Kind != yaml.MappingNode:
		r.fail(at, "%s needs keys and values, as in %s, not %s", s.what, s.example, describe(n))
	case n.Anchor == "":
		return r.collect(n, s, depth), true
	default:
		known := r.anchored[anchoredKey{n, s}]
		if known == nil {
			known = new(r.collect(n, s, depth))
			r.anchored[anchoredKey{n, s}] = known
		}
		return *known, true
	}
	return f, false
}

func (r *reader) collect(n *yaml.Node, s *schema, depth int) (f fields) {
	var merge *yaml.Node
	for i := 0; i+1 < len(n.Content) && !r.stopped; i += 2 {
		at, value := n.Content[i], n.Content[i+1]
		word := r.follow(at)
		switch k, known := s.find(word.Value); {
		case word.Tag == "!!merge" && merge == nil:
			merge = value
		case word.Tag == "!!merge":
			r.fail(at, `the key "<<" is repeated: merge several as in <<: [*a, *b]`)
		case !known:
			f.doubtful = true
			r.unknownKey(at, word, s)
		case f.values[k] != nil:
			r.fail(at, "the key %q is repeated", k)
		default:
			f.values[k] = value
		}
	}
	if merge != nil {
		r.merge(&f, merge, s, depth)
	}
	return f
}

// merge fills the gaps in f from a mapping or a list of them, of which the first counts most.
func (r *reader) merge(f *fields, from *yaml.Node, s *schema, depth int) {
	sources := []*yaml.Node{from}
	if list := r.follow(from); list.Kind == yaml.SequenceNode {
		sources = list.Content
	}
	for _, source := range sources {
		if r.stopped {
			return
		}
		r.budget -= len(s.keys)
		merged, ok := r.mapping(source, s, depth+1)
		f.doubtful = f.doubtful || merged.doubtful || !ok
		for _, k := range s.keys {
			if f.values[k] == nil {
				f.values[k] = merged.values[k]
			}
		}
	}
}

func (r *reader) unknownKey(at, word *yaml.Node, s *schema) {
	if word.Kind != yaml.ScalarNode {
		r.fail(at, "a key must be a word, not %s", describe(word))
		return
	}
	var names []string
	for _, k := range s.keys {
		names = append(names, k.String())
	}
	hint := keyHint(word.Value, names)
	if homes := []*schema{levelSchema, playerSchema, colliderSchema}; strings.HasPrefix(hint, ": use ") {
		if i := slices.IndexFunc(homes, func(home *schema) bool { _, ok := home.find(word.Value); return ok }); i >= 0 {
			hint = ": it belongs to " + homes[i].what + ", so check the indentation"
		}
	}
	r.fail(at, "unknown key %.40q in %s%s", word.Value, s.what, hint)
}

// require reports each of the keys that f lacks.
func (r *reader) require(at *yaml.Node, f *fields, owner string, keys ...key) {
	for _, k := range keys {
		if f.values[k] == nil && !f.doubtful {
			r.fail(at, "%s needs %q", owner, k)
		}
	}
}
