package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// MaxFindings is the most findings of one kind that a search reports.
const MaxFindings = 100

// maxLeads bounds the leads of one kind that a search keeps.
const maxLeads = 20_000

// lead is a fault that the search met: after the route to a node, on the last tick of one more hold.
type lead struct {
	place
	node int32
	last hold
	size fixmath.Num
}

// place is a fault, where it began, and the colliders there.
type place struct {
	cause
	position fixmath.Vec
}

// cause is a fault and up to two colliders, the higher index first.
type cause struct {
	fault     fault
	colliders [2]int
}

func causeOf(f fault, colliders [2]int) cause {
	return cause{f, [2]int{max(colliders[0], colliders[1]), min(colliders[0], colliders[1])}}
}

// place describes f as it happened on the last step.
func (w *walker) place(f fault) place {
	p := place{cause{f, w.nearest}, w.position}
	switch {
	case (f == breach || f == sink) && w.tooFast(), f == jitter && w.alone >= shakeTicks:
		p.colliders = [2]int{none, none} // the speed is to blame, so one collider stands for all
	case f == breach, f == throw:
		p.position, p.colliders = w.before, w.survey(w.before).nearest
	}
	p.cause = causeOf(f, p.colliders)
	return p
}

// covers reports whether a finding at a may stand for one at b, since one mend would serve both. A
// sink where there is a breach is only the way to it.
func (t *terrain) covers(a, b place) bool {
	if a.fault != b.fault && (a.fault != breach || b.fault != sink) {
		return false
	}
	return a.colliders == b.colliders || within(a.position, b.position, 2*t.reach)
}

func (w *walker) lead(f fault, node int32, last hold) lead {
	return lead{w.place(f), node, last, w.size(f)}
}

// leads keeps one lead for each cause: the largest, and of those the first.
type leads struct {
	list   []lead
	index  map[cause]int
	counts [len(kinds)]int
}

func (ls *leads) add(l lead) {
	if i, ok := ls.index[l.cause]; ok {
		if l.size > ls.list[i].size {
			ls.list[i] = l
		}
	} else if ls.counts[l.fault] < maxLeads {
		if ls.index == nil {
			ls.index = map[cause]int{}
		}
		ls.index[l.cause], ls.list = len(ls.list), append(ls.list, l)
		ls.counts[l.fault]++
	}
}

// chooseLeads returns the worst lead of each place, and counts those that there is no room for.
func (s *search) chooseLeads() (chosen []lead, omitted int) {
	list := slices.Clone(s.leads.list)
	slices.SortStableFunc(list, func(a, b lead) int {
		return cmp.Or(cmp.Compare(a.fault, b.fault), cmp.Compare(b.size, a.size))
	})
	var counts [len(kinds)]int
	for _, l := range list {
		switch {
		case slices.ContainsFunc(chosen, func(c lead) bool { return s.covers(c.place, l.place) }):
		case counts[l.fault] == MaxFindings:
			omitted++
		default:
			chosen = append(chosen, l)
			counts[l.fault]++
		}
	}
	return chosen, omitted
}

// routeOf returns the keys that lead from the spawn point to l.
func (s *search) routeOf(l lead) route {
	holds := []hold{l.last}
	for i := l.node; i > 0; i = s.nodes[i].parent {
		holds = append(holds, hold{s.nodes[i].key, int(s.nodes[i].ticks)})
	}
	slices.Reverse(holds)
	return route(nil).then(holds...)
}
