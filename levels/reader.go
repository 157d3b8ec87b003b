package levels

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// maxErrors is as many faults as are worth reading at once.
const maxErrors = 20

// reader walks YAML nodes and collects what is wrong with them. Decoding into structs would read
// 045 as 37 and drop empty entries without a word.
type reader struct {
	file     string
	lazy     lazyList
	index    int // of the collider being read, or -1
	problems []problem
	failures int  // counts repeated problems too
	stopped  bool // nothing more is read or reported
	budget   int  // the bytes that may still be read, with aliases counted as expanded
	anchored map[anchoredKey]*fields
}

type problem struct {
	line, column int
	what         *text.Message
}

func (p problem) equal(q problem) bool {
	return p.line == q.line && p.column == q.column && reflect.DeepEqual(p.what, q.what)
}

// read returns the level under root, or all that is wrong with it.
func read(file string, root *yaml.Node, list lazyList) (*Level, error) {
	// UTF-16 and escapes such as \L grow by half as UTF-8, so only aliases can exhaust the budget.
	r := &reader{file: file, lazy: list, index: -1, budget: 2 * limits.LevelBytes, anchored: map[anchoredKey]*fields{}}
	level := r.level(root)
	if err := r.err(); err != nil {
		return nil, err
	}
	return level, nil
}

// fail reports a problem at a node, once however many aliases lead there.
func (r *reader) fail(at *yaml.Node, what *text.Message) {
	r.failures++
	if r.stopped {
		return
	}
	p := problem{at.Line, at.Column, what}
	if at.Line == 0 && r.index >= 0 { // JSON has no places
		p.what = text.LevelInCollider.With(text.Int(r.index), what)
	}
	if !slices.ContainsFunc(r.problems, p.equal) {
		r.problems = append(r.problems, p)
	}
	r.stopped = len(r.problems) > maxErrors || r.failures > 50*maxErrors
}

// stop reports a problem after which reading on is pointless or costly.
func (r *reader) stop(at *yaml.Node, what *text.Message) {
	r.fail(at, what)
	r.stopped = true
}

// follow returns the node that n stands for, and charges the budget for reading it.
func (r *reader) follow(n *yaml.Node) *yaml.Node {
	target := n
	if n.Kind == yaml.AliasNode {
		target = n.Alias
	}
	if r.budget = max(r.budget-1-len(target.Value), -1); r.budget < 0 {
		r.stop(n, text.LevelAliasesTooLarge.With(text.Int(limits.LevelBytes>>20)))
	}
	return target
}

func (r *reader) err() error {
	shown := r.problems[:min(len(r.problems), maxErrors)]
	slices.SortStableFunc(shown, func(a, b problem) int { return cmp.Or(a.line-b.line, a.column-b.column) })
	var lines []error
	for i, p := range r.problems {
		if i == maxErrors {
			p.what = text.LevelMoreErrors.With()
		}
		if p.line > 0 {
			p.what = text.AtColumn(r.file, p.line, p.column, p.what)
		}
		lines = append(lines, p.what)
	}
	return errors.Join(lines...)
}
