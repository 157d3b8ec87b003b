package yamlread

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Key is a key of a mapping, in lower case.
type Key string

// In returns k as the file spells it, in any language.
func (k Key) In(text.Lang) string { return string(k) }

// Quoted returns k in quotes.
func (k Key) Quoted() text.Arg { return text.Quote(string(k)) }

// maxKeys is the most keys that a schema may have.
const maxKeys = 12

// Schema is one kind of mapping.
type Schema struct {
	What    text.Phrase
	Example text.Verbatim
	Keys    []Key
}

// find returns the index of the key that a word spells, in any letter case.
func (s *Schema) find(word string) (int, bool) {
	i := slices.IndexFunc(s.Keys, func(k Key) bool { return len(word) == len(k) && strings.EqualFold(word, string(k)) })
	return i, i >= 0
}

// Fields holds the values of a mapping. The zero value has none.
type Fields struct {
	keys   []Key
	values [maxKeys]*yaml.Node
	// Doubtful is set after an unknown key, which may well be the one that is missing.
	Doubtful bool
}

// Get returns the value of a key, or nil.
func (f *Fields) Get(k Key) *yaml.Node {
	if i := slices.Index(f.keys, k); i >= 0 {
		return f.values[i]
	}
	return nil
}

type anchoredKey struct {
	node   *yaml.Node
	schema *Schema
}

// Mapping reads the keys of n, with those that it merges in. It reports false if n is no mapping.
func (r *Reader) Mapping(n *yaml.Node, s *Schema) (Fields, bool) { return r.mapping(n, s, 0) }

func (r *Reader) mapping(n *yaml.Node, s *Schema, depth int) (f Fields, ok bool) {
	at := n
	switch n = r.Follow(n); {
	case depth > maxDepth:
		r.Stop(at, text.Msg("merge keys refer to themselves, or are nested more than {1} deep", maxDepth))
	case n.Tag == NullTag:
		r.Fail(at, text.Msg("{1} is empty: write it as in {2}", s.What, s.Example))
	case n.Kind != yaml.MappingNode:
		r.Fail(at, text.Msg("{1} needs keys and values, as in {2}, not {3}", s.What, s.Example, Describe(n)))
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

func (r *Reader) collect(n *yaml.Node, s *Schema, depth int) (f Fields) {
	f.keys = s.Keys
	var merge *yaml.Node
	for i := 0; i+1 < len(n.Content) && !r.Stopped; i += 2 {
		at, value := n.Content[i], n.Content[i+1]
		word := r.Follow(at)
		switch k, known := s.find(word.Value); {
		case word.Tag == "!!merge" && merge == nil:
			merge = value
		case word.Tag == "!!merge":
			r.Fail(at, text.Msg(`the key "<<" is repeated: merge several as in <<: [*a, *b]`))
		case !known:
			f.Doubtful = true
			r.unknownKey(at, word, s)
		case f.values[k] != nil:
			r.Fail(at, text.Msg("the key {1} is repeated", s.Keys[k].Quoted()))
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
func (r *Reader) merge(f *Fields, from *yaml.Node, s *Schema, depth int) {
	sources := []*yaml.Node{from}
	if list := r.Follow(from); list.Kind == yaml.SequenceNode {
		sources = list.Content
	}
	for _, source := range sources {
		if r.Stopped {
			return
		}
		r.budget -= len(s.Keys)
		merged, ok := r.mapping(source, s, depth+1)
		f.Doubtful = f.Doubtful || merged.Doubtful || !ok
		for k := range s.Keys {
			if f.values[k] == nil {
				f.values[k] = merged.values[k]
			}
		}
	}
}

func (r *Reader) unknownKey(at, word *yaml.Node, s *Schema) {
	if word.Kind != yaml.ScalarNode {
		r.Fail(at, text.Msg("a key must be a word, not {1}", Describe(word)))
		return
	}
	r.Fail(at, text.Msg("unknown key {1} in {2}{3}", text.Quote(word.Value), s.What, r.keyHint(word.Value, s)))
}

// lacks reports whether a key is missing for certain.
func (f *Fields) lacks(k Key) bool { return f.Get(k) == nil && !f.Doubtful }

// Require reports each of the keys that f lacks, in a phrase that takes the key.
func (r *Reader) Require(at *yaml.Node, f *Fields, complaint text.Phrase, keys ...Key) {
	for _, k := range keys {
		if f.lacks(k) {
			r.Fail(at, text.Msg(complaint, k.Quoted()))
		}
	}
}
