package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// maxCandidates bounds the candidates of one kind that a search keeps.
const maxCandidates = 20_000

// candidate is a fault that the search met: after the route to a node, on the last tick of one more hold.
type candidate struct {
	place
	from    *node
	last    hold
	size    fixmath.Num
	steered bool
}

func (w *walker) candidate(f fault, from *node, last hold) candidate {
	return candidate{w.place(f), from, last, w.size(f), w.steered}
}

// compare puts first the candidate that keys lead to, and then the larger one.
func (c *candidate) compare(other *candidate) int {
	switch {
	case c.steered == other.steered:
		return cmp.Compare(other.size, c.size)
	case c.steered:
		return 1
	}
	return -1
}

// place is a flaw, and where it began to show.
type place struct {
	flaw
	position fixmath.Vec
}

// flaw is a fault and up to two colliders, the higher index first.
type flaw struct {
	fault     fault
	colliders [2]int
}

func ordered(pair [2]int) [2]int { return [2]int{max(pair[0], pair[1]), min(pair[0], pair[1])} }

// place describes f as it happened on the last step.
func (w *walker) place(f fault) place {
	p := place{flaw{f, w.nearest}, w.position}
	switch {
	case (f == breach || f == sink) && w.tooFast(), f == jitter && w.alone >= shakeTicks:
		p.colliders = [2]int{none, none} // the speed is to blame, so one collider stands for all
	case f == breach, f == throw:
		p.position, p.colliders = w.before, w.survey(w.before).nearest
	}
	p.colliders = ordered(p.colliders)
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

// candidates keeps one candidate for each flaw: the best, and of those the first.
type candidates struct {
	list   []candidate
	index  map[flaw]int
	counts [len(kinds)]int
}

func (cs *candidates) add(c candidate) {
	if i, ok := cs.index[c.flaw]; ok {
		if c.compare(&cs.list[i]) < 0 {
			cs.list[i] = c
		}
	} else if cs.counts[c.fault] < maxCandidates {
		if cs.index == nil {
			cs.index = map[flaw]int{}
		}
		cs.index[c.flaw], cs.list = len(cs.list), append(cs.list, c)
		cs.counts[c.fault]++
	}
}

// choose returns the best candidate of each place among some faults, the worst fault first, and counts
// those that there is no room for.
func (cs *candidates) choose(t *terrain, wanted faults) (chosen []candidate, omitted int) {
	list := slices.DeleteFunc(slices.Clone(cs.list), func(c candidate) bool { return !wanted.has(c.fault) })
	slices.SortStableFunc(list, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.fault, b.fault), a.compare(&b)) })
	var counts [len(kinds)]int
	for _, c := range list {
		switch {
		case slices.ContainsFunc(chosen, func(other candidate) bool { return t.covers(other.place, c.place) }):
		case counts[c.fault] == MaxFindings:
			omitted++
		default:
			chosen = append(chosen, c)
			counts[c.fault]++
		}
	}
	return chosen, omitted
}
