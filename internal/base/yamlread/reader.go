// Package yamlread reads the YAML files that people write, levels and project files, leniently and
// with errors that name the place and the likely slip.
package yamlread

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"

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
