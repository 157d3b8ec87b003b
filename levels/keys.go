package levels

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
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
	keyOrigin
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
	"version", "name", "dt", "solver", "player", "colliders", "origin", "position", "radius", "speed",
	"type", "center", "size", "yaw", "right", "forward", "path", "x", "y", "z",
}

func (k key) String() string { return keyNames[k] }

// In returns k as the file spells it, in any language.
func (k key) In(text.Lang) string { return k.String() }

func (k key) quoted() text.Arg { return text.Quote(k.String()) }

// schema is one kind of mapping.
type schema struct {
	what    text.Phrase
	example text.Verbatim
	keys    []key
}

var (
	levelSchema = &schema{text.MappingLevel, "colliders: []",
		[]key{keyVersion, keyName, keyDT, keySolver, keyPlayer, keyColliders, keyOrigin}}
	playerSchema = &schema{text.MappingPlayer, "{position: [0, 0], radius: 0.5, speed: 5}",
		[]key{keyPosition, keyRadius, keySpeed}}
	colliderSchema = &schema{text.MappingCollider, "{type: box, center: [0, 5], size: [10, 1]}",
		[]key{keyType, keyCenter, keySize, keyYaw, keyRadius, keyName, keyPath, keyRight, keyForward}}
	pointSchema = &schema{text.MappingPoint, "{x: 2, y: 0.5, z: 0}", []key{keyX, keyY, keyZ}}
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
		r.stop(at, text.MergeLoops.With(text.Int(maxDepth)))
	case n.Tag == nullTag:
		r.fail(at, text.MappingEmpty.With(s.what, s.example))
	case n.Kind != yaml.MappingNode:
		r.fail(at, text.MappingWanted.With(s.what, s.example, describe(n)))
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
			r.fail(at, text.MergeRepeated.With())
		case !known:
			f.doubtful = true
			r.unknownKey(at, word, s)
		case f.values[k] != nil:
			r.fail(at, text.KeyRepeated.With(k.quoted()))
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
		r.fail(at, text.KeyNotWord.With(describe(word)))
		return
	}
	r.fail(at, text.KeyUnknown.With(text.Quote(word.Value), s.what, keyHint(word.Value, s)))
}

// lacks reports whether a key is missing for certain.
func (f *fields) lacks(k key) bool { return f.values[k] == nil && !f.doubtful }

// require reports each of the keys that f lacks, in a phrase that takes the key.
func (r *reader) require(at *yaml.Node, f *fields, complaint text.Phrase, keys ...key) {
	for _, k := range keys {
		if f.lacks(k) {
			r.fail(at, complaint.With(k.quoted()))
		}
	}
}
