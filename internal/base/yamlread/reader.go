// Package yamlread reads the YAML files that people write, levels and project files, leniently and
// with errors that name the place and the likely typo.
package yamlread

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/decimal"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// MaxErrors is as many faults as are worth reading at once.
const MaxErrors = 20

// Reader walks YAML nodes and collects what is wrong with them. Decoding into structs would read
// 045 as 37 and drop empty entries without a word.
type Reader struct {
	Entry    int  // the index of the collider being read, or -1
	Failures int  // counts repeated problems too
	Stopped  bool // nothing more is read or reported

	file     string
	schemas  []*Schema
	problems []problem
	budget   int // the bytes that may still be read, with aliases counted as expanded
	anchored map[anchoredKey]*Fields
}

type problem struct {
	line, column int
	what         *text.Message
}

func (p problem) equal(q problem) bool {
	return p.line == q.line && p.column == q.column && reflect.DeepEqual(p.what, q.what)
}

// NewReader returns a reader for a file. A key that is in the wrong one of its schemas gets a hint.
func NewReader(file string, schemas ...*Schema) *Reader {
	// UTF-16 and escapes such as \L grow by half as UTF-8, so only aliases can exhaust the budget.
	return &Reader{file: file, schemas: schemas, Entry: -1, budget: 2 * limits.LevelBytes, anchored: map[anchoredKey]*Fields{}}
}

// Fail reports a problem at a node, once however many aliases lead there.
func (r *Reader) Fail(at *yaml.Node, what *text.Message) {
	r.Failures++
	if r.Stopped {
		return
	}
	p := problem{at.Line, at.Column, what}
	if at.Line == 0 && r.Entry >= 0 { // JSON has no places
		p.what = text.Msg("collider #{1}: {2}", r.Entry, what)
	}
	if !slices.ContainsFunc(r.problems, p.equal) {
		r.problems = append(r.problems, p)
	}
	r.Stopped = len(r.problems) > MaxErrors || r.Failures > 50*MaxErrors
}

// Stop reports a problem after which reading on is pointless or costly.
func (r *Reader) Stop(at *yaml.Node, what *text.Message) {
	r.Fail(at, what)
	r.Stopped = true
}

// Follow returns the node that n stands for, and charges the budget for reading it.
func (r *Reader) Follow(n *yaml.Node) *yaml.Node {
	target := n
	if n.Kind == yaml.AliasNode {
		target = n.Alias
	}
	if r.budget = max(r.budget-1-len(target.Value), -1); r.budget < 0 {
		r.Stop(n, text.Msg("with its aliases expanded, the file is over the limit of {1} MB for a level", limits.LevelBytes>>20))
	}
	return target
}

// Err returns a line for each problem, in the order of the file, or nil.
func (r *Reader) Err() error {
	shown := r.problems[:min(len(r.problems), MaxErrors)]
	slices.SortStableFunc(shown, func(a, b problem) int { return cmp.Or(a.line-b.line, a.column-b.column) })
	var lines []error
	for i, p := range r.problems {
		if i == MaxErrors {
			p.what = text.Msg("more errors follow")
		}
		if p.line > 0 {
			p.what = text.AtColumn(r.file, p.line, p.column, p.what)
		}
		lines = append(lines, p.what)
	}
	return errors.Join(lines...)
}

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
		r.Fail(n, text.Msg("unknown {1} {2}{3}", k, text.Quote(typed), text.Concat(suggest(typed, names), lookalikeHint(typed))))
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
		r.Fail(at, text.Msg("{1} needs two numbers with a comma between them, [x, z]{2}", k, text.Concat(lookalikeHint(n.Content[0].Value))))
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
	return text.Concat(text.Quote(n.Value), typoHint(n.Value))
}
