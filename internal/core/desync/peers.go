package desync

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
)

// MostLogs is how many logs can be compared at once.
const MostLogs = 32

// peers compares each of some logs with each other one, since two may hold what a third leaves out. Most logs of
// one match have the very same lines up to a desync. Such twins are played once, as the first of them.
type peers struct {
	members   []member
	comparers []*comparer // one for each two sets of twins, and one for each set of several
	// Once a comparer has found a difference or an error, it is the only one.
	found          bool
	groups         [][]int
	absent         []int
	agreed         int64 // ticks, from first to last
	first, through int64
}

// member is one of the logs.
type member struct {
	path        string
	twin        int // the first log that has had the same lines so far, which may be this one
	begun       bool
	first, last int64 // ticks
}

// newPeers takes a comparer of the first log by itself, and the logs that are to be compared with it.
func newPeers(first *comparer, others ...log) *peers {
	p := &peers{members: []member{{path: first.logs[0].path}}, comparers: []*comparer{first}}
	logs := append([]log{first.logs[0]}, others...)
	first.many = len(logs) > 2
	for i := 1; i < len(logs); i++ {
		l := logs[i]
		twin := slices.IndexFunc(logs, l.startsLike)
		if p.members = append(p.members, member{path: l.path, twin: twin}); twin < i {
			continue
		}
		alone := first.with(i, l)
		for _, c := range p.comparers {
			if len(c.logs) == 1 {
				p.comparers = append(p.comparers, c.against(alone))
			}
		}
		p.comparers = append(p.comparers, alone)
	}
	p.dropLoners()
	p.settle(nil)
	return p
}

// fork returns peers that go on from here by themselves, on the same goroutine.
func (p *peers) fork() *peers {
	f := *p
	f.members, f.comparers = slices.Clone(p.members), slices.Clone(p.comparers)
	for i, c := range f.comparers {
		if !c.done {
			f.comparers[i] = c.fork()
		}
	}
	return &f
}

// lead returns the comparer that has found something, if any has.
func (p *peers) lead() *comparer { return p.comparers[0] }

// done reports whether no later tick can add anything.
func (p *peers) done() bool {
	return !slices.ContainsFunc(p.comparers, func(c *comparer) bool { return !c.done })
}

func (p *peers) play(t *tick) {
	for i := range p.members {
		m := &p.members[i]
		if t.frames[i].Size() > 0 {
			if m.last = t.number; !m.begun {
				m.begun, m.first = true, t.number
			}
		}
		if !p.found && m.twin != i && !t.same(i, m.twin) {
			p.part(i, t)
		}
	}
	agrees := false
	for _, c := range p.comparers {
		if !c.done {
			agrees = c.play(t) || agrees
		}
	}
	if p.settle(t); agrees && !p.found {
		if p.through = t.number; p.agreed == 0 {
			p.first = t.number
		}
		p.agreed++
	}
}

// part makes a log the first of a new set of twins. It is compared with the others from where its old set stands.
func (p *peers) part(i int, t *tick) {
	old := p.members[i].twin
	for j := i; j < len(p.members); j++ {
		if p.members[j].twin == old && t.same(i, j) {
			p.members[j].twin = i
		}
	}
	for _, c := range p.comparers {
		side := slices.IndexFunc(c.logs, func(l log) bool { return l.index == old })
		if side < 0 {
			continue
		}
		copied := c.fork()
		copied.logs[side].index, copied.logs[side].path, copied.logs[side].firstLine = i, p.members[i].path, 0
		if p.comparers = append(p.comparers, copied); len(c.logs) == 1 {
			p.comparers = append(p.comparers, c.against(copied))
		}
	}
	p.dropLoners()
}

// dropLoners drops the comparers of one log that stand for no twins.
func (p *peers) dropLoners() {
	if len(p.members) > 1 {
		p.comparers = slices.DeleteFunc(p.comparers, func(c *comparer) bool {
			i := c.logs[0].index
			return len(c.logs) == 1 && !slices.ContainsFunc(p.members[i+1:], func(m member) bool { return m.twin == i })
		})
	}
}

// settle looks for the first difference or error, on a tick or, for nil, in the headers.
func (p *peers) settle(t *tick) {
	if p.found {
		return
	}
	if p.found = slices.ContainsFunc(p.comparers, (*comparer).Differs); p.found && len(p.members) > 1 {
		p.group(t)
	} else if failed := slices.IndexFunc(p.comparers, func(c *comparer) bool { return c.err != nil }); failed >= 0 {
		p.found, p.comparers = true, p.comparers[failed:failed+1]
	}
}

// group puts each log with the first that it does not differ from, and keeps the comparer of the two largest groups.
func (p *peers) group(t *tick) {
	differing := slices.DeleteFunc(p.comparers, func(c *comparer) bool { return !c.Differs() })
	between := func(i int, group []int) int {
		return slices.IndexFunc(differing, func(c *comparer) bool {
			a, b, twin := c.logs[0].index, c.logs[1].index, p.members[i].twin
			return slices.ContainsFunc(group, func(j int) bool { return a == twin && b == p.members[j].twin || b == twin && a == p.members[j].twin })
		})
	}
	var all []int
	for i := range p.members {
		all = append(all, i)
	}
	for i, m := range p.members {
		at := slices.IndexFunc(p.groups, func(group []int) bool { return between(i, group) < 0 })
		switch {
		case t != nil && (!m.begun || t.reach[i] != whole) && between(i, all) < 0:
			p.absent = append(p.absent, i)
		case at < 0:
			p.groups = append(p.groups, []int{i})
		default:
			p.groups[at] = append(p.groups[at], i)
		}
	}
	slices.SortStableFunc(p.groups, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	odd := slices.IndexFunc(p.groups[1], func(i int) bool { return between(i, p.groups[0]) >= 0 })
	p.comparers = []*comparer{differing[between(p.groups[1][odd], p.groups[0])]}
}

// result shares nothing that a later tick would change.
func (p *peers) result() *Result {
	c := p.lead()
	r := c.result()
	switch {
	case p.groups != nil:
		r.Groups, r.Absent, r.Pair = p.groups, p.absent, [2]int{c.logs[0].index, c.logs[1].index}
		if !slices.Contains(p.groups[0], r.Pair[0]) {
			r.swap()
		}
	case !p.found && len(p.members) > 2:
		p.merge(r)
	case len(p.members) > 1: // twins, or an error
		r.Pair = [2]int{c.logs[0].index, max(c.logs[len(c.logs)-1].index, 1)}
	}
	return r
}

// merge adds up what the comparers of many logs have compared.
func (p *peers) merge(r *Result) {
	r.Agreed, r.First, r.Last, r.Warnings = p.agreed, p.first, p.through, nil
	linked := map[int]bool{0: true} // with the first log, by something that was compared
	for range p.members {
		for _, c := range p.comparers {
			if a, b := c.logs[0].index, c.logs[len(c.logs)-1].index; c.Checked() && (linked[a] || linked[b]) {
				linked[a], linked[b] = true, true
			}
		}
	}
	warned := map[string]bool{}
	for _, c := range p.comparers {
		r.Compared, r.Kinds, r.Doubt = r.Compared|c.Compared, r.Kinds|c.Kinds, cmp.Or(r.Doubt, c.Doubt)
		for _, warning := range c.Warnings {
			if !warned[warning.Error()] {
				r.Warnings, warned[warning.Error()] = append(r.Warnings, warning), true
			}
		}
	}
	var spans []text.Arg
	for _, m := range p.members {
		if !linked[m.twin] && r.Checked() {
			r.Doubt = text.Msg("{1} and {2} share nothing that can be compared", p.members[0].path, m.path)
		}
		if m.begun && (m.first != p.first || m.last != p.through) {
			spans = append(spans, text.Msg("{1} ({2} to {3})", m.path, m.first, m.last))
		}
	}
	if spans != nil {
		r.Warnings = append(r.Warnings, text.Msg("each file is compared on the ticks that it holds: {1}", text.Join(text.ListComma, spans)))
	}
}

// swap exchanges the two sides of a difference.
func (r *Result) swap() {
	slices.Reverse(r.Pair[:])
	if l := r.Levels; l != nil {
		r.Levels = &LevelDifference{l.Message, l.Subject, l.B, l.A}
	}
	m := r.Mismatch
	if m == nil {
		return
	}
	m.swap()
	m.Differences, m.Spread, m.Solved = slices.Clone(m.Differences), slices.Clone(m.Spread), nil
	slices.Reverse(m.Lines[:])
	slices.Reverse(m.Recent[:])
	for i, d := range m.Differences {
		m.Differences[i].A, m.Differences[i].B = d.B, d.A
	}
	for i := range m.Spread {
		m.Spread[i].swap()
	}
}

func (d *Divergence) swap() { d.A, d.B, d.At = d.B, d.A, [2]string{d.At[1], d.At[0]} }
