package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// maxCandidates bounds the candidates of one kind that a search keeps.
const maxCandidates = 20_000

// candidate is a fault that the search met: after the route to a node, on the last tick of one more hold.
type candidate struct {
	place
	from      *node
	last      hold
	size      fixmath.Num
	usesStick bool
}

func (w *walker) candidate(f fault, from *node, last hold) candidate {
	return candidate{w.place(f), from, last, w.size(f), w.usesStick}
}

// compare puts first the candidate that keys lead to, and then the larger one.
func (c *candidate) compare(other *candidate) int {
	switch {
	case c.usesStick == other.usesStick:
		return cmp.Compare(other.size, c.size)
	case c.usesStick:
		return 1
	}
	return -1
}

// place is a flaw, and where it began to show.
type place struct {
	faultKey
	position fixmath.Vec
}

// faultKey is a fault and up to two colliders, the higher index first.
type faultKey struct {
	fault     fault
	colliders [2]int
	side      int // for a throw, the key nearest to its input, since both faces of a wall can throw
}

func ordered(pair [2]int) [2]int { return [2]int{max(pair[0], pair[1]), min(pair[0], pair[1])} }

// place describes f as it happened on the last step.
func (w *walker) place(f fault) place {
	p := place{faultKey{fault: f, colliders: w.nearest}, w.position}
	switch {
	case (f == breach || f == sink) && w.tooFast(), f == jitter && w.singleRun >= jitterTicks:
		p.colliders = [2]int{none, none} // the speed is to blame, so one collider stands for all
	case f == throw:
		return w.throwPlace(w.before, w.held.input())
	case f == breach:
		p.position, p.colliders = w.before, w.locate(w.before).nearest
	}
	p.colliders = ordered(p.colliders)
	return p
}

func (s *locator) throwPlace(from, input fixmath.Vec) place {
	p := place{faultKey{fault: throw, colliders: ordered(s.locate(from).nearest)}, from}
	for key := range keyInputs {
		if keyInputs[key].Dot(input) > keyInputs[p.side].Dot(input) {
			p.side = key
		}
	}
	return p
}

// covers reports whether a finding at a may stand for one at b, since one mend would serve both. A
// sink where there is a breach is only the way to it.
func (t *model) covers(a, b place) bool {
	if a.fault != b.fault && (a.fault != breach || b.fault != sink) {
		return false
	}
	if a.fault == throw { // to accept one must not excuse another
		return a.colliders == b.colliders && (a.side-b.side+keyCount+1)%keyCount <= 2 || within(a.position, b.position, 2*t.radius)
	}
	return a.colliders == b.colliders || within(a.position, b.position, 2*t.reach)
}

// candidates keeps one candidate for each flaw: the best, and of those the first.
type candidates struct {
	list   []candidate
	index  map[faultKey]int
	counts [len(kinds)]int
}

func (cs *candidates) add(c candidate) {
	if i, ok := cs.index[c.faultKey]; ok {
		if c.compare(&cs.list[i]) < 0 {
			cs.list[i] = c
		}
	} else if cs.counts[c.fault] < maxCandidates {
		if cs.index == nil {
			cs.index = map[faultKey]int{}
		}
		cs.index[c.faultKey], cs.list = len(cs.list), append(cs.list, c)
		cs.counts[c.fault]++
	}
}

// choose returns the best candidate of each place among some faults, the worst fault first.
func (cs *candidates) choose(t *model, wanted faults) (chosen []candidate) {
	list := slices.DeleteFunc(slices.Clone(cs.list), func(c candidate) bool { return !wanted.has(c.fault) })
	slices.SortStableFunc(list, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.fault, b.fault), a.compare(&b)) })
	for _, c := range list {
		if !slices.ContainsFunc(chosen, func(other candidate) bool { return t.covers(other.place, c.place) }) {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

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
	shortens  bool
}

func newReporter(s *search, found func(Finding)) *reporter {
	return &reporter{search: s, allowed: s.allowed, found: found, witnesses: map[candidate]*witness{}, shortens: true}
}

// confirm shortens and replays candidates, each only once, and returns those that hold.
func (r *reporter) confirm(chosen []candidate) (confirmed []*witness) {
	s, witnesses := r.search, make([]*witness, len(chosen))
	s.inParallel(len(chosen), func(w *walker, i int) {
		known, ok := r.witnesses[chosen[i]]
		// A finding that comes after so many of its kind is unlikely to be listed.
		late := i >= MaxFindings && chosen[i-MaxFindings].fault == chosen[i].fault
		switch c := chosen[i]; {
		case ok:
		case c.from.landed:
			if known = w.replay(c.fault, c.from.position, route{c.last}); known != nil {
				known.Landed, known.Input = true, startingAt(c.from.position, known.Input)
			}
		case r.shortens && !late:
			known = w.replay(c.fault, s.level.Player.Position, s.shorten(w, c))
		default:
			known = w.replay(c.fault, s.level.Player.Position, c.from.route().then(c.last))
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
	chosen := r.search.candidates.choose(r.search.model, 1<<breach)
	for i := range chosen {
		if confirmed := r.confirm(chosen[i : i+1]); confirmed != nil {
			return confirmed[0]
		}
	}
	return nil
}

// unconfirmed returns a doubt for each breach, throw or escape of the search that did not replay.
func (r *reporter) unconfirmed() (doubts []Doubt) {
	for _, c := range r.search.candidates.choose(r.search.model, verdictFaults&^r.allowed|1<<breach) {
		if w, tried := r.witnesses[c]; tried && w == nil {
			doubts = append(doubts, Doubt{Reason: Unproved, Kind: kinds[c.fault], Position: c.position})
		}
	}
	return doubts
}

// announce passes on the errors so far. Warnings wait, since the search goes on to find worse ones.
func (r *reporter) announce() {
	if r.found != nil {
		r.merged(errorFaults)
	}
}

// merged returns the findings of some faults, one for each place.
func (r *reporter) merged(wanted faults) (findings []Finding) {
	s := r.search
	witnesses := r.confirm(s.candidates.choose(s.model, wanted&^r.allowed))
	// Of two that are as bad, the one that is easier to run into comes first.
	slices.SortStableFunc(witnesses, func(a, b *witness) int {
		return cmp.Or(cmp.Compare(a.place.fault, b.place.fault), cmp.Compare(b.Size, a.Size), cmp.Compare(a.route.cost(s.speed), b.route.cost(s.speed)))
	})
	// If the level has no outer wall, gaps between the colliders at its edge are not reported.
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
	return findings
}

// replay plays a route from a position, tick by tick, and describes the fault on its last tick.
// It returns nil if there is none, so that no flaw in the search can raise a false alarm.
func (w *walker) replay(f fault, from fixmath.Vec, way route) *witness {
	w.placeAt(from)
	var found faults
	var gap escapeGap
	for _, h := range way {
		for range h.ticks {
			if w.ends(found) {
				return nil
			}
			found = w.step(h.move)
			if f == escape {
				gap.follow(w)
			}
		}
	}
	if len(way) == 0 && !w.startsWith(f) || len(way) > 0 && !w.shows(f, found) {
		return nil
	}
	confirmed := &witness{w.describe(f, gap), w.place(f), way}
	confirmed.Input = way.script(w.speed)
	if f == escape {
		confirmed.place = gap.place(w)
	}
	return confirmed
}

// startsWith reports whether f shows before any tick.
func (w *walker) startsWith(f fault) bool {
	return f == spawn && w.overlapping() || f == trap && w.trapped()
}

// Replayer plays the scripts of findings in a level that may have been edited since they were found.
// It builds the level's shapes once for all of them. Each goroutine needs its own.
type Replayer struct{ walker *walker }

// NewReplayer returns a replayer for the level's player. world must be the level's.
func NewReplayer(level *levels.Level, world *physics.World) Replayer {
	return Replayer{newWalker(newModel(level, world))}
}

// Reproduces reports whether a finding's script still runs into its kind of fault, on any tick. No tick
// is faster than the level's player.
func (r Replayer) Reproduces(f Finding) bool {
	w, wanted := r.walker, f.Kind.fault()
	if f.Kind == CutOff {
		return routes.IsCutOff(w.level, f.Position)
	}
	if len(f.Input) > 0 && f.Input[0].Change.Start != nil {
		w.placeAt(*f.Input[0].Change.Start)
	} else {
		w.placeAt(w.level.Player.Position)
	}
	if w.startsWith(wanted) {
		return true
	}
	speed := w.speed
	for _, h := range f.Input {
		if h.Change.Speed != nil {
			speed = min(*h.Change.Speed, w.speed)
		}
		for range h.Ticks {
			found := w.step(moveOf(h.Input, speed))
			if shows := w.shows(wanted, found); shows || found.has(breach) {
				return shows
			}
		}
	}
	return false
}
