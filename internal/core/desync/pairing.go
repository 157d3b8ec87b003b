package desync

import (
	"iter"
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/replay"
)

// none is the partner of a line that has none, and the log that begins later on a tick where neither does.
const none = -1

// pairing holds the lines of one tick in two logs, and finds each line's partner. Its storage is reused.
type pairing struct {
	lines [2][]line
	open  [2]bool // the log may yet get more lines of this tick
	later int     // the log whose first tick this is, if the other began before
	inGap bool    // a line was passed over, since the other log has a gap here

	inOrder  bool
	expected int // in the second log, the place from which the next ordered line is sought
	scratch  replay.Event
	groups   []group
	groupOf  map[lineKey]int
}

// line is a line of a log, with what its match knew.
type line struct {
	replay.Event
	given    replay.Unit  // as the line found it, with the values that the line sets beforehand
	state    replay.State // of its unit
	optional bool         // the other log need not have it
	err      error        // why it cannot stand here
	partner  int          // its place in the other log's tick
	ordered  bool         // its place among the other such lines counts
}

// lineKey is what partners share.
type lineKey struct {
	kind replay.Kind
	Subject
	name string // of a test or an event
}

// group is the places of the lines that share a key, in each log.
type group [2][]int

func keyOf(ln *line) lineKey {
	key := lineKey{kind: ln.Kind, Subject: subjectOf(&ln.Event)}
	if ln.Kind == replay.KindTest || ln.Kind == replay.KindEvent {
		key.name = ln.Name
	}
	return key
}

// read plays one log's lines, and keeps them.
func (p *pairing) read(side int, frame match.Frame, l *log) {
	lines := p.lines[side][:0]
	for frame.Size() > 0 {
		if len(lines) == cap(lines) {
			lines = append(lines, line{})[:len(lines)]
		}
		lines = lines[:len(lines)+1]
		ln := &lines[len(lines)-1]
		frame = frame.Cut(&ln.Event)
		ln.partner, ln.ordered, ln.optional = none, false, !ln.pairs() || ln.Kind == replay.KindChecksum
		played, err := l.play(&ln.Event)
		if ln.err = err; err != nil {
			ln.given, ln.state = replay.Unit{Unknown: ^replay.Unknown(0)}, nil
			continue
		}
		ln.given, ln.state = played.Before, played.State
		if ln.Kind == replay.KindMove {
			ln.given.Apply(&ln.Change)
			ln.optional = ln.changesNothing(&played.Before)
		}
	}
	p.lines[side] = lines
}

// pairs reports whether the line is of a kind that has partners.
func (ln *line) pairs() bool { return ln.Kind != replay.KindState && ln.Kind != replay.KindGap }

// mark returns the field that marks the line's kind.
func (ln *line) mark() string {
	if ln.Kind == replay.KindMove && ln.Scale != 0 {
		return "pos"
	}
	return ln.Kind.String()
}

// changesNothing reports whether a move is idle, has no skill to take the collider along with, and no hash to add to.
func (ln *line) changesNothing(before *replay.Unit) bool {
	if ln.CountsInHash() || !ln.Dir.IsZero() || !ln.Adjust.IsZero() {
		return false
	}
	skill := before.Unknown&replay.UnknownShown == 0 && (before.Unknown&replay.UnknownPosition != 0 || before.Body.Position != before.Shown)
	elsewhere := ln.Has&replay.FieldPos != 0 && ln.given.Unknown&replay.UnknownShown == 0 && ln.Position != ln.given.Shown
	return !skill && !elsewhere && replay.CompareUnits(before, &ln.given) == nil
}

// pair gives the lines their partners.
func (p *pairing) pair() {
	if p.inOrder = p.pairInOrder(); p.inOrder {
		return
	}
	if p.groupOf == nil {
		p.groupOf = map[lineKey]int{}
	}
	clear(p.groupOf)
	p.expected = 0
	for side, lines := range p.lines {
		for i := range lines {
			lines[i].partner = none
			if lines[i].pairs() {
				g := p.group(keyOf(&lines[i]))
				g[side] = append(g[side], i)
			}
		}
	}
	for _, g := range p.groups[:len(p.groupOf)] {
		p.pairGroup(g)
	}
}

// pairInOrder is the quick way, for logs that have the same lines in the same order.
func (p *pairing) pairInOrder() bool {
	a, b := p.lines[0], p.lines[1]
	for i, j := 0, 0; ; i, j = i+1, j+1 {
		for i < len(a) && !a[i].pairs() {
			i++
		}
		for j < len(b) && !b[j].pairs() {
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
func (p *pairing) pairGroup(g group) {
	var needed [2]int // how many of the lines that are left are not optional
	for side := range g {
		for _, i := range g[side] {
			if !p.lines[side][i].optional {
				needed[side]++
			}
		}
	}
	even := needed[0] == needed[1] // otherwise a line is missing, and it is not known which are partners
	for len(g[0]) > 0 && len(g[1]) > 0 {
		heads := [2]*line{&p.lines[0][g[0][0]], &p.lines[1][g[1][0]]}
		if heads[0].optional != heads[1].optional {
			side := 0
			if heads[1].optional {
				side = 1
			}
			if p.open[side] || needed[side] >= needed[1-side] {
				g[side] = g[side][1:]
				continue
			}
		}
		if side := p.extraEvent(g); side != none {
			g[side], needed[side] = g[side][1:], needed[side]-1
			continue
		}
		heads[0].partner, heads[1].partner = g[1][0], g[0][0]
		for side, head := range heads {
			g[side] = g[side][1:]
			head.ordered = even && !heads[0].optional && !heads[1].optional && (head.Kind == replay.KindMove || head.Kind == replay.KindSkill || head.Kind == replay.KindTest || head.Kind == replay.KindEvent)
			if !head.optional {
				needed[side]--
			}
		}
	}
}

// extraEvent returns the log that has more events of a group, if its next comes from another place in the code than the
// other log's. That only decides which event is named as the one too many: an extra random draw has the value that
// the next would have had.
func (p *pairing) extraEvent(g group) int {
	for side := range g {
		if extra := len(g[side]) - len(g[1-side]); extra > 0 {
			head, theirs := &p.lines[side][g[side][0]], p.lines[1-side][g[1-side][0]].At
			if head.Kind == replay.KindEvent && head.At != theirs && slices.ContainsFunc(g[side][1:min(extra, 100)+1], func(i int) bool { return p.lines[side][i].At == theirs }) {
				return side
			}
		}
	}
	return none
}

// visit calls each for the pairs and the single lines, with nil for the side that lacks one, until it returns
// false. They come in the first log's order. A line that only the second has comes before the next pair there,
// and before any line of the first that it could have made valid.
func (p *pairing) visit(each func(a, b *line) bool) bool {
	a, b := p.lines[0], p.lines[1]
	next := 0 // in b
	singlesUpTo := func(partner int) bool {
		for ; next < len(b) && (next <= partner || b[next].partner == none && partner == none); next++ {
			if b[next].partner == none && !each(nil, &b[next]) {
				return false
			}
		}
		return true
	}
	for i := range a {
		var partner *line
		if a[i].partner != none {
			partner = &b[a[i].partner]
		}
		if (partner != nil || a[i].err != nil) && !singlesUpTo(a[i].partner) || !each(&a[i], partner) {
			return false
		}
	}
	return singlesUpTo(len(b))
}

// overtaker takes the first log's lines in turn. It returns a line of the second log that comes before ln's partner,
// and whose own partner comes after ln, or nil. Only moves, skills, tests and events have an order that counts.
func (p *pairing) overtaker(ln *line) *line {
	if p.inOrder || !ln.ordered {
		return nil
	}
	b := p.lines[1]
	for !b[p.expected].ordered {
		p.expected++
	}
	if p.expected++; p.expected-1 != ln.partner {
		p.inOrder = true // one is enough for a tick
		return &b[p.expected-1]
	}
	return nil
}

// unpaired yields one log's lines of a kind that have no partner.
func (p *pairing) unpaired(side int, kind replay.Kind) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		for i := range p.lines[side] {
			if ln := &p.lines[side][i]; ln.Kind == kind && ln.partner == none && !yield(ln) {
				return
			}
		}
	}
}

// unpairedUnits yields the units of those lines.
func (p *pairing) unpairedUnits(side int, kind replay.Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		p.unpaired(side, kind)(func(ln *line) bool { return yield(ln.Unit) })
	}
}
