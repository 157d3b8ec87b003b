package mend

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// problem is a finding, or a doubt of the proof, and the place at which to mend it.
type problem struct {
	Flaw
	finding *check.Finding // nil for a doubt
	place   point
}

// problemsOf lists some findings and doubts of a hero, who is the player of level. That is the
// draft's level, but for the spawn point. The errors come first, and the warnings last.
func (m *mender) problemsOf(d *draft, level *levels.Level, hero roster.Hero, checked check.LocalResult) (list []problem) {
	var warnings []problem
	for _, f := range checked.Findings {
		t := problem{Flaw{hero, f.Kind, f.Cause, f.Position}, &f, m.placeOf(d, level, hero, f)}
		if t.IsWarning() {
			warnings = append(warnings, t)
		} else {
			list = append(list, t)
		}
	}
	for _, at := range checked.Doubts {
		list = append(list, problem{Flaw: Flaw{Hero: hero, At: at}, place: pointOf(at)})
	}
	return append(list, warnings...)
}

// placeOf returns where the body was before a finding's last tick. If it squeezed through a crack on
// the way, or left through a gap, the place is there.
func (m *mender) placeOf(d *draft, level *levels.Level, hero roster.Hero, f check.Finding) point {
	if f.Cause == check.Gap {
		opening := gapBetween(d.solid(f.Colliders[0]), d.solid(f.Colliders[1]), pointOf(f.Position))
		return opening.from.halfway(opening.to)
	}
	floor, body := d.floorOf(m.ctx, hero), level.Player
	before := pointOf(body.Position)
	lastOnFloor := before
	var report physics.Report
	for _, hold := range f.Input {
		if hold.Change.Speed != nil {
			body.Speed = *hold.Change.Speed
		}
		for range hold.Ticks {
			before = pointOf(body.Position)
			if floor.Contains(before.vec()) {
				lastOnFloor = before
			}
			body = d.world.Step(body, hold.Input, &report)
		}
	}
	if !floor.isNear(before, 2*hero.Radius) {
		return lastOnFloor
	}
	if f.Kind == check.Snag { // it stops short of the joint
		return pointOf(report.Predicted)
	}
	return before
}

// Attempts reports whether a mend tries to remove a finding. It does not if the cause lies in the
// body, in a collider's height or tilt, or in there being no outer wall.
func Attempts(f check.Finding) bool {
	switch f.Cause {
	case check.Height, check.Tilt, check.TooFast, check.TooSlow, check.TooSmall, check.Open, check.Overlap:
		return false
	}
	return f.Cause != check.Rounding || f.Kind != check.Jitter // any collider would cause the same jitter
}

func (t problem) needsUser() bool { return t.finding != nil && !Attempts(*t.finding) }

func (t problem) isAtSeam() bool { return t.Kind == check.Throw && t.Cause == check.Seam }

// isHiddenBy reports whether t is a throw at a seam, and a solid keeps the body from touching there.
func (t problem) isHiddenBy(s *solid) bool {
	return s != nil && t.isAtSeam() && s.distance(t.place) < t.Hero.Radius-t.Hero.Radius/16
}

func (t problem) remaining(why Reason) Remaining {
	return Remaining{Flaw: t.Flaw, Reason: why, Finding: t.finding}
}

// effort bounds the search for the changes that mend one problem.
type effort struct {
	checks     int // local checks in all
	breadth    int // the proposals that are checked for one step
	extraTries int // the further proposals to check, when one works but leaves a warning
	// fullWarnings lets a warning have as many changes, and as much floor, as an error.
	fullWarnings bool
	// avoidJitter also counts jitter that comes from rounding, which most levels have somewhere anyway.
	avoidJitter bool
}

var (
	usual    = effort{checks: 48, breadth: 12, extraTries: 4}
	thorough = effort{checks: 120, breadth: 24, extraTries: 24, fullWarnings: true, avoidJitter: true}
)

const (
	maxSteps      = 4 // the changes for one problem
	savedWarnings = 3 // a change that saves another is better, unless it leaves this many more warnings
	followed      = 3 // the proposals that get a further step, if none is enough alone
)

// changeSearch looks for the changes that mend one problem.
type changeSearch struct {
	*mender
	goal   problem
	side   Passages // what it may do to a passage; Ask for nothing
	checks int      // that are left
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
	solve := func(side Passages) (found *draft, metPassage bool) {
		s := &changeSearch{mender: m, goal: t, side: side, checks: m.effort.checks}
		steps := maxSteps
		if t.IsWarning() && side == Ask && !m.effort.fullWarnings { // it is worth one small change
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
	if s.goal.IsWarning() && !s.effort.fullWarnings {
		return warningLoss * s.largest.Mul(s.largest)
	}
	return errorLoss * s.largest.Mul(s.largest)
}

// proposals returns those for t that the search may use, in the order in which to try them.
func (s *changeSearch) proposals(d *draft, t problem, first bool) []proposal {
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
	for i, last := 0, min(len(proposals), s.effort.breadth); i < last && s.checks > 0 && s.ctx.Err() == nil; i++ {
		_, own := proposals[i].solids()
		all := slices.Concat(changed, own)
		s.checks--
		result := s.checkLocally(d.with(proposals[i].Change), s.goal, all)
		if !result.clean {
			if len(result.left) > 0 && !result.left[0].IsWarning() && !result.left[0].needsUser() {
				partials = append(partials, partial{result, all})
			}
			continue
		}
		if s.goal.IsWarning() && result.warnings > 0 {
			continue
		}
		if best == nil {
			last = min(last, i+1+s.effort.extraTries)
		}
		leftover := result.warnings + result.jitters
		if score := leftover - savedWarnings*proposals[i].seamsHidden; best == nil || score < least {
			best, least = result.draft, score
		}
		if least < 0 || leftover == 0 {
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

// localBudget bounds one local check, in ticks. A change that takes more to prove is a poor one.
const localBudget = 1_000_000

// localReach is how far a local check goes from a problem, in radii of the body. Only a change that keeps
// the outline of its colliders reaches farther.
const localReach = maxCells / 2

// trial is what a local check at the place of a problem showed, after some changes.
type trial struct {
	draft *draft
	// clean reports that no hero has an error or a doubt there. If not, left may begin with one.
	clean bool
	left  []problem
	// warnings counts those that the colliders there are to blame for. jitters counts the others, if
	// the effort has avoidJitter.
	warnings, jitters int
}

// checkLocally checks the place of a problem, and all round some changed solids, for every hero.
func (m *mender) checkLocally(d *draft, t problem, changed solids) trial {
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
		if throws := m.seamThrows(d, hero, area, inScope); throws != nil {
			return trial{draft: d, left: throws}
		}
		free := func(p point) bool { return !around.anyWithin(p, hero.Radius+tolerance) }
		part := check.Scope{Area: area, Wants: m.isWanted, Includes: func(v fixmath.Vec) bool { return inScope(pointOf(v)) }}
		for _, start := range newPatch(d, hero.Radius, area, d.floorOf(m.ctx, hero)).starts(free, inScope) {
			level := d.levelFor(hero)
			level.Player.Position.X, level.Player.Position.Z = start.x, start.z
			checked := check.RunLocal(m.ctx, level, part, localBudget)
			left := m.problemsOf(d, level, hero, checked)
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
		} else if m.effort.avoidJitter {
			result.jitters++
		}
	}
	result.clean = m.ctx.Err() == nil && (m.opts.Only == nil || !check.NewReplayer(d.levelFor(t.Hero), d.world).Reproduces(*m.opts.Only))
	return result
}
