package desync

import (
	"iter"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/replay"
)

const unpaired = -1

// pairing holds the lines of one tick in two logs, and finds each line's partner. Its storage is reused.
type pairing struct {
	lines   [2][]line
	scratch replay.Event
	groups  []group
	groupOf map[lineKey]int
}

// lineKey is what partners share.
type lineKey struct {
	kind replay.Kind
	Subject
	test string
}

// group is the places of the lines that share a key, in each log.
type group [2][]int

func keyOf(ln *line) lineKey {
	key := lineKey{kind: ln.Kind, Subject: subjectOf(&ln.Event)}
	if ln.Kind == replay.KindTest {
		key.test = ln.Name
	}
	return key
}

// read enters one log's lines in its ledger, and keeps them.
func (p *pairing) read(side int, frame match.Frame, l *ledger) {
	lines := p.lines[side][:0]
	for e := range frame.Lines(&p.scratch) {
		if len(lines) == cap(lines) {
			lines = append(lines, line{})[:len(lines)]
		}
		lines = lines[:len(lines)+1]
		ln := &lines[len(lines)-1]
		contacts, via, touched, state := ln.Contacts, ln.Via, ln.Touched, ln.State
		ln.Event, ln.partner = *e, unpaired
		e.Contacts, e.Via, e.Touched, e.State = contacts, via, touched, state
		l.enter(ln)
	}
	p.lines[side] = lines
}

// pair gives the lines their partners. A log that is open may yet get more lines. State lines have none.
func (p *pairing) pair(open [2]bool) {
	if p.pairInOrder() {
		return
	}
	if p.groupOf == nil {
		p.groupOf = map[lineKey]int{}
	}
	clear(p.groupOf)
	for side, lines := range p.lines {
		for i := range lines {
			lines[i].partner = unpaired
			if lines[i].Kind != replay.KindState {
				g := p.group(keyOf(&lines[i]))
				g[side] = append(g[side], i)
			}
		}
	}
	for _, g := range p.groups[:len(p.groupOf)] {
		p.pairGroup(g, open)
	}
}

// pairInOrder is the quick way, for logs that have the same lines in the same order.
func (p *pairing) pairInOrder() bool {
	a, b := p.lines[0], p.lines[1]
	for i, j := 0, 0; ; i, j = i+1, j+1 {
		for i < len(a) && a[i].Kind == replay.KindState {
			i++
		}
		for j < len(b) && b[j].Kind == replay.KindState {
			j++
		}
		if i == len(a) || j == len(b) {
			return i == len(a) && j == len(b)
		}
		if a[i].optional != b[j].optional || keyOf(&a[i]) != keyOf(&b[j]) {
			return false
		}
		a[i].partner, b[j].partner = j, i
	}
}

func (p *pairing) group(key lineKey) *group {
	at, ok := p.groupOf[key]
	if !ok {
		at = len(p.groupOf)
		p.groupOf[key] = at
		if at == len(p.groups) {
			p.groups = append(p.groups, group{})
		}
		p.groups[at] = group{p.groups[at][0][:0], p.groups[at][1][:0]}
	}
	return &p.groups[at]
}

// pairGroup pairs by occurrence. An idle move that the other log may have left out is paired with one that
// matters only if that would otherwise be left over.
func (p *pairing) pairGroup(g group, open [2]bool) {
	var needed [2]int // how many of the lines that are left are not optional
	for side := range g {
		for _, i := range g[side] {
			if !p.lines[side][i].optional {
				needed[side]++
			}
		}
	}
	for len(g[0]) > 0 && len(g[1]) > 0 {
		heads := [2]*line{&p.lines[0][g[0][0]], &p.lines[1][g[1][0]]}
		if heads[0].optional != heads[1].optional {
			side := 0
			if heads[1].optional {
				side = 1
			}
			if open[side] || needed[side] >= needed[1-side] {
				g[side] = g[side][1:]
				continue
			}
		}
		heads[0].partner, heads[1].partner = g[1][0], g[0][0]
		for side, head := range heads {
			g[side] = g[side][1:]
			if !head.optional {
				needed[side]--
			}
		}
	}
}

// visit calls each for the pairs and the single lines, with nil for the side that lacks one, until it returns
// false. They come in the first log's order. A line that only the second has comes before the next pair there,
// and before any line of the first that it could have made valid.
func (p *pairing) visit(each func(a, b *line) bool) bool {
	a, b := p.lines[0], p.lines[1]
	next := 0 // in b
	singlesUpTo := func(partner int) bool {
		for ; next < len(b) && (next <= partner || b[next].partner == unpaired && partner == unpaired); next++ {
			if b[next].partner == unpaired && !each(nil, &b[next]) {
				return false
			}
		}
		return true
	}
	for i := range a {
		var partner *line
		if a[i].partner != unpaired {
			partner = &b[a[i].partner]
		}
		if (partner != nil || a[i].err != nil) && !singlesUpTo(a[i].partner) || !each(&a[i], partner) {
			return false
		}
	}
	return singlesUpTo(len(b))
}

// swapped returns two lines that matter, of which the first log has x before y and the second y before x.
func (p *pairing) swapped() (x, y *line) {
	for i := range p.lines[0] {
		y = &p.lines[0][i]
		if y.partner == unpaired || y.optional {
			continue
		}
		if x != nil && y.partner < x.partner {
			return x, y
		}
		x = y
	}
	return nil, nil
}

// unpairedUnits yields the units of one log's lines of a kind that have no partner.
func (p *pairing) unpairedUnits(side int, kind replay.Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range p.lines[side] {
			if ln := &p.lines[side][i]; ln.Kind == kind && ln.partner == unpaired && !yield(ln.Unit) {
				return
			}
		}
	}
}
