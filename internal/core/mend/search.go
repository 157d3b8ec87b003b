package mend

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
)

// effort bounds the search for the changes that mend one problem.
type effort struct {
	checks  int // local checks in all
	breadth int // the proposals that are checked for one step
}

// efforts are tried in turn. A warning gets only the first, unless it is all that is to be mended.
var efforts = [...]effort{{checks: 48, breadth: 12}, {checks: 120, breadth: 24}}

const (
	maxSteps      = 4 // the changes for one problem
	extraTries    = 4 // the further proposals to check, when one works but leaves a warning
	savedWarnings = 3 // a change that saves another is better, unless it leaves this many more warnings
	followed      = 3 // the proposals that get a further step, if none is enough alone
)

// changeSearch looks for the changes that mend one problem.
type changeSearch struct {
	*mender
	effort   // its checks are those that are left
	base     *draft
	goal     problem
	side     Passages // what it may do to a passage; Ask for nothing
	lopsided *draft   // the first that mends the goal, but whose twin changes fail
	// metPassage reports that it had to leave out a change because that would close a way.
	metPassage bool
}

// attempt is the outcome of mending one problem: a better draft, a choice, or why there is neither.
type attempt struct {
	draft  *draft
	choice *Choice
	reason Reason
}

// mend tries to mend a problem without touching a passage, and then as the options say.
func (m *mender) mend(d *draft, t problem) attempt {
	if t.needsUser() {
		return attempt{reason: ByHand}
	}
	var result attempt
	for _, e := range efforts {
		if result = m.mendWith(e, d, t); result.reason != NoSmallChange || result.draft != nil || m.isMinor(t) {
			break
		}
	}
	return result
}

// isMinor reports whether t is a warning that is worth one small change. Whoever picks one wants it gone.
func (m *mender) isMinor(t problem) bool { return t.IsWarning() && m.opts.Only == nil }

func (m *mender) mendWith(e effort, d *draft, t problem) attempt {
	solve := func(side Passages) (found *draft, metPassage bool) {
		s := &changeSearch{mender: m, effort: e, base: d, goal: t, side: side}
		steps := maxSteps
		if m.isMinor(t) && side == Ask {
			steps = 1
		}
		if found = s.step(d, t, nil, steps); found == nil && !t.IsWarning() { // a safe level matters more than a symmetric one
			found = s.lopsided
		}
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
	if s.isMinor(s.goal) {
		return warningLoss * s.largest.Mul(s.largest)
	}
	return errorLoss * s.largest.Mul(s.largest)
}

// proposals returns those for t that the search may use, in the order in which to try them.
func (s *changeSearch) proposals(d *draft, t problem, first bool) []proposal {
	list := s.shortlist(d, t, s.mostLost())
	if stop := s.goal.stop; stop != nil && first { // this takes far less time than a local check
		stillStops := func(p proposal) bool { return !stop.isPassed(d.with(p.Change)) }
		list.plain, list.closing = slices.DeleteFunc(list.plain, stillStops), slices.DeleteFunc(list.closing, stillStops)
	}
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
	return append(list.plain[:min(len(list.plain), s.breadth-min(len(own), s.breadth/2))], own...)
}

// step makes one change for t, and further ones for what that leaves, up to a number. changed holds
// the solids of the steps before. It returns nil unless the goal is mended.
func (s *changeSearch) step(d *draft, t problem, changed solids, steps int) *draft {
	// A partial change is not enough alone, and may be with more.
	type partial struct {
		trial
		changed solids
	}
	var partials []partial
	var best *draft
	var least int
	proposals := s.proposals(d, t, changed == nil)
	for i, last := 0, min(len(proposals), s.breadth); i < last && s.checks > 0 && s.ctx.Err() == nil; i++ {
		_, own := proposals[i].solids()
		all := slices.Concat(changed, own)
		s.checks--
		proposals[i].goal = s.goal.Flaw
		result := s.checkLocally(d.with(proposals[i].Change), s.goal, all, true)
		if !result.clean {
			if len(result.left) > 0 && !result.left[0].IsWarning() && !result.left[0].needsUser() {
				partials = append(partials, partial{result, all})
			}
			continue
		}
		score := result.warnings - savedWarnings*proposals[i].seamsHidden
		if best != nil && score >= least || !s.mends(result, s.goal, all) {
			continue
		}
		twinned := s.withTwins(result.draft)
		if twinned == nil {
			s.lopsided = cmp.Or(s.lopsided, result.draft)
			continue
		}
		if best == nil {
			last = min(last, i+1+extraTries)
		}
		best, least = twinned, score
		if least < 0 || result.warnings == 0 {
			break
		}
	}
	if best != nil {
		return best
	}
	if steps == 1 {
		return nil
	}
	// A change that leaves the problem elsewhere has done its part. One that is itself to blame has not.
	blamed := func(p partial) int {
		if p.changed[len(changed)].distance(p.left[0].place) < t.Hero.Radius+t.Hero.Radius/4 {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(partials, func(a, b partial) int { return blamed(a) - blamed(b) })
	for _, p := range partials[:min(len(partials), followed)] {
		if s.checks > 0 && s.ctx.Err() == nil {
			if found := s.step(p.draft, p.left[0], p.changed, steps-1); found != nil {
				return found
			}
		}
	}
	return nil
}

// mends reports whether a trial of some changed solids settles a problem. For a warning, it must leave
// none, and the hero must get past there and past each other stop that the changes touch.
func (s *changeSearch) mends(result trial, t problem, changed solids) bool {
	if !result.clean || !t.IsWarning() {
		return result.clean
	}
	stillStops := func(other problem) bool {
		return other.stop != nil && result.draft.touches(changed, other) && !other.stop.isPassed(result.draft)
	}
	return result.warnings == 0 && (t.stop == nil || t.stop.isPassed(result.draft)) && !slices.ContainsFunc(s.known, stillStops)
}

// touches reports whether a body at the place of a problem is within a step of one of some solids.
func (d *draft) touches(changed solids, t problem) bool {
	return changed.anyWithin(t.place, t.Hero.Radius+d.stepLength(t.Hero))
}

// localBudget bounds one local check among some colliders, in ticks. A change that takes more to prove is a poor one.
func localBudget(colliders int) int64 { return 100_000 * int64(max(colliders, 10)) }

// localReach is how far a local check goes from a problem, in radii of the body. Only a change that keeps
// the outline of its colliders reaches farther.
const localReach = maxCells / 2

// trial is what a local check at the place of a problem showed, after some changes.
type trial struct {
	draft *draft
	// clean reports that no hero has an error or a doubt there. If not, left may begin with one.
	clean bool
	left  []problem
	// warnings counts those that the colliders there are to blame for.
	warnings int
}

// checkLocally checks the place of a problem, and all round some changed solids, for every hero. Only if
// it searches does it see warnings and traps.
func (m *mender) checkLocally(d *draft, t problem, changed solids, searches bool) trial {
	result := trial{draft: d}
	for _, hero := range m.heroesFrom(t.Hero) {
		area := areaOf(t, changed, hero.Radius).Clamped(geom.Around(t.place.vec(), localReach*hero.Radius))
		around := d.solidsIn(area.Grown(2 * hero.Radius))
		reach := hero.Radius + d.stepLength(hero)
		inScope := func(p point) bool {
			offset := p.minus(t.place)
			return offset.x*offset.x+offset.z*offset.z <= reach*reach ||
				slices.ContainsFunc(changed, func(s *solid) bool { return s.shape.Nearer(p.vec(), reach) })
		}
		free := func(p point) bool { return !around.anyWithin(p, hero.Radius+tolerance) }
		part := check.Scope{Area: area, Warnings: searches, Memory: m.opts.Memory, Wants: m.isWanted, Includes: func(v fixmath.Vec) bool { return inScope(pointOf(v)) }}
		for _, start := range newPatch(d, hero.Radius, area, d.floorOf(m.ctx, hero)).starts(free, inScope) {
			level := d.levelFor(hero)
			level.Player.Position.X, level.Player.Position.Z = start.x, start.z
			checked := check.RunLocal(m.ctx, level, part, localBudget(len(around)))
			left := m.problemsOf(d, level.Player, hero, checked.Findings, checked.Doubts)
			if !checked.Clean {
				result.left = left
				return result
			}
			result.left = append(result.left, left...)
		}
	}
	for _, left := range result.left {
		if !left.needsUser() {
			result.warnings++
		}
	}
	result.clean = m.ctx.Err() == nil && (m.opts.Only == nil || !check.NewReplayer(d.levelFor(t.Hero), d.world).Reproduces(*m.opts.Only))
	return result
}
