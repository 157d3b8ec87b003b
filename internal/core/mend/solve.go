package mend

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
)

// effort bounds the search for the changes that mend one trouble.
type effort struct {
	looks    int // in all
	breadth  int // the proposals that are looked at for one step
	patience int // the further ones that are, when one is sound but leaves a warning
	// generous lets a warning have as many changes, and as much floor, as an error.
	generous bool
	// fussy avoids a shake that comes from rounding, which most levels have somewhere anyway.
	fussy bool
}

var (
	usual    = effort{looks: 48, breadth: 12, patience: 4}
	thorough = effort{looks: 120, breadth: 24, patience: 24, generous: true, fussy: true}
)

const (
	maxSteps      = 4 // the changes for one trouble
	savedWarnings = 3 // a change that saves another is better, unless it leaves this many more warnings
	followed      = 3 // the proposals that get a further step, if none is enough alone
)

// changeSearch looks for the changes that mend one trouble.
type changeSearch struct {
	*mender
	goal  trouble
	side  Passages // what it may do to a passage; Ask for nothing
	looks int      // that are left
	// metPassage reports that it had to leave out a change because that would close a way.
	metPassage bool
}

// attempt is the outcome of mending one trouble: a better draft, a choice, or why there is neither.
type attempt struct {
	draft  *draft
	choice *Choice
	reason Reason
}

// mend tries to mend a trouble without touching a passage, and then as the options say.
func (m *mender) mend(d *draft, t trouble) attempt {
	if t.byHand() {
		return attempt{reason: ByHand}
	}
	solve := func(side Passages) (found *draft, metPassage bool) {
		s := &changeSearch{mender: m, goal: t, side: side, looks: m.effort.looks}
		steps := maxSteps
		if t.IsWarning() && side == Ask && !m.effort.generous { // it is worth one small change
			steps = 1
		}
		found = s.step(d, t, nil, steps)
		return found, s.metPassage
	}
	if t.Cause == check.Gap { // the way out is the fault, so there is nothing to choose
		closed, _ := solve(Close)
		return attempt{draft: closed}
	}
	plain, metPassage := solve(Ask)
	if plain != nil || !metPassage || t.IsWarning() && t.Cause != check.Wedge {
		return attempt{draft: plain}
	}
	if m.opts.Passages != Ask {
		if found, _ := solve(m.opts.Passages); found != nil {
			return attempt{draft: found}
		}
	}
	describe := func(side Passages) Side {
		if side == m.opts.Passages {
			return Side{}
		}
		found, _ := solve(side)
		if found == nil {
			return Side{}
		}
		_, lost, _ := m.floorLost(d, found)
		return Side{named(d.original, found.changes)[len(d.changes):], lost}
	}
	choice := Choice{t.Flaw, describe(Close), describe(Widen)}
	switch {
	case choice.Close.Changes == nil && choice.Widen.Changes == nil:
		return attempt{}
	case m.opts.Passages != Ask:
		return attempt{reason: OtherSide}
	}
	return attempt{choice: &choice, reason: Undecided}
}

// mostLost is the most floor that one change may take without closing anything.
func (s *changeSearch) mostLost() fixmath.Num {
	if s.goal.IsWarning() && !s.effort.generous {
		return warningLoss * s.largest.Mul(s.largest)
	}
	return errorLoss * s.largest.Mul(s.largest)
}

// proposals returns those for t that the search may use, in the order in which to try them.
func (s *changeSearch) proposals(d *draft, t trouble, first bool) []proposal {
	list := s.shortlist(d, t, s.mostLost())
	s.metPassage = s.metPassage || len(list.closing) > 0
	var own []proposal
	switch s.side {
	case Close:
		own = list.closing
	case Widen:
		own = list.widening
	}
	if first && len(own) > 0 { // the plain ones have been tried
		return own
	}
	return append(list.plain[:min(len(list.plain), s.effort.breadth-min(len(own), s.effort.breadth/2))], own...)
}

// step makes one change for t, and further ones for what that leaves, up to a number. changed holds
// the solids of the steps before. It returns nil unless the goal is mended.
func (s *changeSearch) step(d *draft, t trouble, changed solids, steps int) *draft {
	// A partial change is not enough alone, and may be with more.
	type partial struct {
		trial
		changed solids
	}
	var partials []partial
	var best *draft
	var least int
	proposals := s.proposals(d, t, changed == nil)
	for i, last := 0, min(len(proposals), s.effort.breadth); i < last && s.looks > 0 && s.ctx.Err() == nil; i++ {
		_, own := proposals[i].solids()
		all := slices.Concat(changed, own)
		s.looks--
		result := s.look(d.with(proposals[i].Change), s.goal, all)
		if !result.sound {
			if len(result.left) > 0 && !result.left[0].IsWarning() && !result.left[0].byHand() {
				partials = append(partials, partial{result, all})
			}
			continue
		}
		if s.goal.IsWarning() && result.warnings > 0 {
			continue
		}
		if best == nil {
			last = min(last, i+1+s.effort.patience)
		}
		blemishes := result.warnings + result.shakes
		if score := blemishes - savedWarnings*proposals[i].seamsHidden; best == nil || score < least {
			best, least = result.draft, score
		}
		if least < 0 || blemishes == 0 {
			break
		}
	}
	if best != nil {
		return best
	}
	if steps == 1 {
		return nil
	}
	// A change that leaves the trouble elsewhere has done its part. One that is itself to blame has not.
	blamed := func(p partial) int {
		if p.changed[len(changed)].distance(p.left[0].place) < t.Hero.Radius+t.Hero.Radius/4 {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(partials, func(a, b partial) int { return blamed(a) - blamed(b) })
	for _, p := range partials[:min(len(partials), followed)] {
		if s.looks > 0 && s.ctx.Err() == nil {
			if found := s.step(p.draft, p.left[0], p.changed, steps-1); found != nil {
				return found
			}
		}
	}
	return nil
}
