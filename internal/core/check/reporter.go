package check

import (
	"cmp"
	"slices"
)

// MaxFindings is the most findings of one kind that a check reports.
const MaxFindings = 100

// witness is a finding that has been replayed, with what is needed to merge and rank it.
type witness struct {
	Finding
	place place
	route route
}

// reporter turns a search's candidates into findings.
type reporter struct {
	search    *search
	allowed   faults                 // those that are not reported
	found     func(Finding)          // may be nil
	witnesses map[candidate]*witness // nil for one that did not replay
	announced []place
}

func newReporter(s *search, found func(Finding)) *reporter {
	return &reporter{search: s, allowed: s.allowed, found: found, witnesses: map[candidate]*witness{}}
}

// confirm shortens and replays candidates, each only once, and returns those that hold.
func (r *reporter) confirm(chosen []candidate) (confirmed []*witness) {
	s, witnesses := r.search, make([]*witness, len(chosen))
	s.inParallel(len(chosen), func(w *walker, i int) {
		known, ok := r.witnesses[chosen[i]]
		if !ok {
			known = w.replay(chosen[i].fault, s.shorten(w, chosen[i]))
		}
		witnesses[i] = known
	})
	for i, w := range witnesses {
		r.witnesses[chosen[i]] = w
		if w != nil {
			confirmed = append(confirmed, w)
		}
	}
	return confirmed
}

// breach returns a breach that replays, even if breaches are allowed, or nil.
func (r *reporter) breach() *witness {
	chosen, _ := r.search.candidates.choose(r.search.terrain, 1<<breach)
	for i := range chosen {
		if confirmed := r.confirm(chosen[i : i+1]); confirmed != nil {
			return confirmed[0]
		}
	}
	return nil
}

// announce passes on the errors so far. Warnings wait, since the search goes on to find worse ones.
func (r *reporter) announce() {
	if r.found != nil {
		r.merged(errorFaults)
	}
}

// merged returns the findings of some faults, one for each place, and counts the places that there is
// no room for.
func (r *reporter) merged(wanted faults) (findings []Finding, omitted int) {
	s := r.search
	chosen, omitted := s.candidates.choose(s.terrain, wanted&^r.allowed)
	witnesses := r.confirm(chosen)
	// Of two that are as bad, the one that is easier to run into comes first.
	slices.SortStableFunc(witnesses, func(a, b *witness) int {
		return cmp.Or(cmp.Compare(a.place.fault, b.place.fault), cmp.Compare(b.Size, a.Size), cmp.Compare(a.route.cost(s.speed), b.route.cost(s.speed)))
	})
	// Where nothing closes the level in, the gaps between the colliders at its edge are no news.
	open := slices.ContainsFunc(witnesses, func(w *witness) bool { return w.Cause == Open })
	var places []place
	for _, w := range witnesses { // shortening may have brought two together
		covers := func(other place) bool { return s.covers(other, w.place) }
		if open && w.Cause == Gap || slices.ContainsFunc(places, covers) {
			continue
		}
		places, findings = append(places, w.place), append(findings, w.Finding)
		if r.found != nil && !slices.ContainsFunc(r.announced, covers) {
			r.announced = append(r.announced, w.place)
			r.found(w.Finding)
		}
	}
	return findings, omitted
}
