package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// proof is a finding that has been replayed, with what is needed to merge and rank it.
type proof struct {
	Finding
	place place
	size  fixmath.Num
	cost  int
}

// report turns the search's leads into the result's findings.
func (s *search) report(ctx context.Context) {
	chosen, omitted := s.chooseLeads()
	proofs, ticks := make([]*proof, len(chosen)), make([]int64, len(chosen))
	s.share(len(chosen), func(w *walker, i int) {
		w.ticks = 0
		proofs[i] = s.prove(w, chosen[i].fault, s.shorten(ctx, w, chosen[i]))
		ticks[i] = w.ticks
	})
	for _, n := range ticks {
		s.result.ReplayTicks += n
	}
	proofs = slices.DeleteFunc(proofs, func(p *proof) bool { return p == nil })
	// Of two that are as bad, the one that is easier to run into comes first.
	slices.SortStableFunc(proofs, func(a, b *proof) int {
		return cmp.Or(cmp.Compare(a.place.fault, b.place.fault), cmp.Compare(b.size, a.size), cmp.Compare(a.cost, b.cost))
	})
	// Where nothing closes the level in, the gaps between the colliders at its edge are no news.
	open := slices.ContainsFunc(proofs, func(p *proof) bool { return p.Kind == Escape && p.Colliders == nil })
	proofs = slices.DeleteFunc(proofs, func(p *proof) bool { return open && p.Kind == Escape && p.Colliders != nil })
	var places []place
	for _, p := range proofs { // shortening may have brought two together
		if !slices.ContainsFunc(places, func(other place) bool { return s.covers(other, p.place) }) {
			places, s.result.Findings = append(places, p.place), append(s.result.Findings, p.Finding)
		}
	}
	s.result.Omitted = omitted
}

// prove replays a route from the spawn point, and describes the fault on its last tick. It returns
// nil if there is none, so that no flaw in the search can raise a false alarm.
func (s *search) prove(w *walker, f fault, r route) *proof {
	w.jump(s.level.Player.Position)
	var found faults
	var gate gate
	for _, h := range r {
		for range h.ticks {
			if s.ends(w, found) {
				return nil
			}
			if found = w.step(inputs[h.key]); f == escape {
				gate.follow(w)
			}
		}
	}
	if len(r) == 0 && !w.startsWith(f) || len(r) > 0 && !w.shows(f, found) {
		return nil
	}
	p := &proof{w.describe(f, gate), w.place(f), w.size(f), r.cost()}
	if f == escape {
		p.place = gate.place(w)
	}
	p.Input = r.script()
	return p
}

// startsWith reports whether f shows before any tick.
func (w *walker) startsWith(f fault) bool {
	return f == spawn && w.overlapping() || f == trap && w.trapped()
}

// Reproduces reports whether a finding's script still runs into its kind of fault, on any tick, in
// a level that may have been edited since. world must be that level's.
func Reproduces(level *levels.Level, world *physics.World, f Finding) bool {
	w, wanted := newWalker(newTerrain(level, world)), f.Kind.fault()
	if w.startsWith(wanted) {
		return true
	}
	for _, h := range f.Input {
		for range h.Ticks {
			found := w.step(h.Input)
			if shows := w.shows(wanted, found); shows || found.has(breach) {
				return shows
			}
		}
	}
	return false
}
