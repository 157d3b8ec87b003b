package mend

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// mender is one mend at work.
type mender struct {
	ctx     context.Context
	opts    Options
	start   *draft
	mirrors []mirror
	// heroes are those whose problems changes can mend. Every one of opts.Heroes keeps its routes.
	heroes            []roster.Hero
	hopeless          []Remaining // each of the others, and then the doubts about the level
	smallest, largest length      // of the radii
	known             []problem   // those of the last whole check
	pending           []problem   // those of them that the present pass has yet to get to
	progress          progress
}

func newMender(ctx context.Context, level *levels.Level, o Options) *mender {
	if len(o.Heroes) == 0 {
		o.Heroes = []roster.Hero{roster.Player(level)}
	}
	o.Memory = cmp.Or(o.Memory, new(check.Memory))
	if o.Hopeless == nil {
		o.Hopeless = func(Remaining) {}
	}
	o.Allow = slices.DeleteFunc(slices.Clone(o.Allow), func(k check.Kind) bool { return k == check.Breach })
	m := &mender{ctx: ctx, opts: o, start: newDraft(level, o.Scene && importsBoxesFirst(level), nil), smallest: o.Heroes[0].Radius, progress: progress{report: o.Progress}}
	var starts []fixmath.Vec
	for _, hero := range m.distinctRadii(o.Heroes[0]) {
		own, _ := check.Starts(m.start.levelFor(hero), o.Spawn)
		if own == nil {
			own = m.start.starts
		}
		starts = append(starts, own...)
	}
	m.start.starts = starts
	m.mirrors = mirrorsOf(m.start)
	for _, hero := range o.Heroes {
		m.smallest, m.largest = min(m.smallest, hero.Radius), max(m.largest, hero.Radius)
		if left, outruns := m.outrunsWall(hero); outruns {
			m.hopeless = append(m.hopeless, left)
		} else {
			m.heroes = append(m.heroes, hero)
		}
	}
	for _, doubt := range o.Doubts {
		m.hopeless = append(m.hopeless, Remaining{Reason: InDoubt, Doubt: doubt})
	}
	return m
}

// isWanted reports whether a finding is one to mend.
func (m *mender) isWanted(f check.Finding) bool {
	return f.Kind == check.Breach || !slices.Contains(m.opts.Allow, f.Kind) && (m.opts.Accepted == nil || !m.opts.Accepted(f))
}

// heroesFrom lists the heroes to look for, starting with one.
func (m *mender) heroesFrom(first roster.Hero) []roster.Hero {
	return append([]roster.Hero{first}, slices.DeleteFunc(slices.Clone(m.heroes), func(other roster.Hero) bool {
		return other.Radius == first.Radius && other.Speed <= first.Speed
	})...)
}

// distinctRadii lists a hero of each radius, starting with one.
func (m *mender) distinctRadii(first roster.Hero) []roster.Hero {
	list := []roster.Hero{first}
	for _, hero := range m.opts.Heroes {
		if !slices.ContainsFunc(list, func(other roster.Hero) bool { return other.Radius == hero.Radius }) {
			list = append(list, hero)
		}
	}
	return list
}

// mendOne mends a single finding, and checks only the part of the level round it.
func (m *mender) mendOne(f check.Finding) *Result {
	d, hero := m.start, m.heroOf(f)
	result := m.resultOf(d)
	if i := slices.IndexFunc(m.hopeless, func(left Remaining) bool { return left.Hero == hero }); i >= 0 {
		result.Remaining = m.hopeless[i : i+1]
		return result
	}
	t := m.problemsOf(d, d.levelFor(hero).Player, hero, []check.Finding{f}, nil)[0]
	m.progress.stage(50)(1, 1)
	found := m.mend(d, t)
	if found.draft != nil {
		return m.resultOf(found.draft)
	}
	result.Remaining = []Remaining{t.remaining(found.reason)}
	if found.choice != nil {
		result.Choices = []Choice{*found.choice}
	}
	return result
}

// withObject fills in the object of a solid of the original, and returns the solid.
func (m *mender) withObject(s *solid) *solid {
	if !s.added {
		s.object = m.objectOf(s.originals[0])
	}
	return s
}

// objectOf describes one of the original's colliders. One that is in no scene is bare.
func (m *mender) objectOf(i int) unity.Object {
	switch {
	case m.opts.Objects != nil:
		return m.opts.Objects[i]
	case m.opts.Scene && m.start.original.Colliders[i].Path != "":
		return unity.Object{}
	}
	return unity.Object{Group: 1}
}

// heroOf returns the hero that a finding is of.
func (m *mender) heroOf(f check.Finding) roster.Hero {
	best := m.opts.Heroes[0]
	misfit := func(h roster.Hero) length {
		return (h.Radius-f.Radius).Abs()<<20 + (m.start.stepLength(h) - f.Step).Abs()
	}
	for _, hero := range m.opts.Heroes {
		if misfit(hero) < misfit(best) {
			best = hero
		}
	}
	return best
}

// resultOf describes a draft's changes.
func (m *mender) resultOf(d *draft) *Result {
	d = d.redone(named(d.original, d.changes))
	result := &Result{Edit: d.edit(), Level: d.level, Changes: d.changes, Local: m.opts.Only != nil, original: d.original, boxesFirst: d.boxesFirst}
	// What lies beyond a gap in the outer wall was never meant as floor.
	walls := slices.DeleteFunc(slices.Clone(d.changes), func(c Change) bool { return c.Cause != check.Gap })
	before := m.start
	if len(walls) > 0 {
		before = d.redone(walls)
	}
	result.Floor, result.FloorLost, result.FloorHero = m.floorLost(before, d)
	return result
}

// floorLost returns the floor in one draft of the hero that loses the greatest share of it in another.
func (m *mender) floorLost(before, after *draft) (area, lost fixmath.Num, loser roster.Hero) {
	for i, hero := range m.distinctRadii(m.opts.Heroes[0]) {
		was, is := before.withoutFloors().floorOf(m.ctx, hero), after.withoutFloors().floorOf(m.ctx, hero)
		own, missing := was.Area(), was.AreaOutside(is.Cells)
		if m.ctx.Err() != nil { // a floor may be incomplete
			return 0, 0, hero
		}
		if i == 0 || missing*10_000/max(own, 1) > lost*10_000/max(area, 1) {
			area, lost, loser = own, missing, hero
		}
	}
	return area, lost, loser
}

// progress measures stages of which there is no known number.
type progress struct {
	report func(done, total int64) // may be nil
	end    int64                   // of the stages so far
}

// stage begins one that takes some percent of what is left, and returns what to tell how far it has got.
func (p *progress) stage(percent int64) func(done, total int64) {
	const whole = 10_000
	start, size := p.end, (whole-p.end)*percent/100
	p.end += size
	return func(done, total int64) {
		if p.report != nil {
			p.report(start+size*done/max(total, 1), whole)
		}
	}
}

// turnedWalls is how many of a level's walls are tried alone. The rounded axes of a turned one cost up to 2% of the speed.
const turnedWalls = 2

// outrunsWall reports whether a lone straight wall is not proved to hold a hero. Then no level can be,
// and the result has the speed up to which that wall is.
func (m *mender) outrunsWall(hero roster.Hero) (left Remaining, outruns bool) {
	if 4*m.start.stepLength(hero) < 3*hero.Radius && hero.Radius > fixmath.One/4 {
		return left, false
	}
	for _, wall := range m.wallsFor(hero) {
		level, half := m.start.levelFor(hero), 2*hero.Radius
		level.Player.Position = fixmath.Vec{Z: 3 * half}
		level.Colliders = []levels.Collider{{Collider: physics.Collider{Right: wall.Right, Forward: wall.Forward, HalfX: half, HalfZ: half}}}
		// A breach still decides the verdict. To allow it saves the check from working out a speed to advise.
		verdict := check.Run(m.ctx, level, check.Options{Allow: []check.Kind{check.Breach, check.Escape, check.Throw}, VerdictOnly: true}).Verdict
		if verdict == check.Safe || m.ctx.Err() != nil {
			continue
		}
		limit := proof.New(level, level.World(), 1, math.MaxInt32).Limit(m.ctx, 0, proof.Rounded(hero.Speed-1))
		left = Remaining{Flaw: Flaw{Hero: hero}, Reason: FlatWall, Limit: limit.Speed}
		if verdict == check.Breaks {
			left.Kind, left.Cause = check.Breach, check.TooFast
		}
		return left, true
	}
	return left, false
}

// wallsFor returns the turned boxes with the worst rounded axes whose side a hero can walk up to, or else
// one that is not turned.
func (m *mender) wallsFor(hero roster.Hero) (walls []physics.Collider) {
	floor, long := m.start.floorOf(m.ctx, hero), solids{}
	for _, c := range m.start.original.Colliders {
		s, out := solidOf(c), hero.Radius*5/4
		sides := []point{s.at(0, s.HalfZ+out), s.at(0, -s.HalfZ-out), s.at(s.HalfX+out, 0), s.at(-s.HalfX-out, 0)}
		turned := !s.isRound() && s.Right.X != 0 && s.Right.Z != 0 && s.Right.Y == 0 && s.Forward.Y == 0
		if turned && s.longestHalf() >= 2*hero.Radius && slices.ContainsFunc(sides, floor.holds) {
			long = append(long, s)
		}
	}
	rounding := func(s *solid) length {
		return (s.Right.X*s.Right.X + s.Right.Z*s.Right.Z - fixmath.One*fixmath.One).Abs()
	}
	slices.SortStableFunc(long, func(a, b *solid) int { return cmp.Compare(rounding(b), rounding(a)) })
	long = slices.CompactFunc(long, func(a, b *solid) bool { return rounding(a) == rounding(b) })
	for _, s := range long[:min(len(long), turnedWalls)] {
		walls = append(walls, s.Collider.Collider)
	}
	if walls == nil {
		right, forward := physics.YawAxes(0)
		walls = append(walls, physics.Collider{Right: right, Forward: forward})
	}
	return walls
}
