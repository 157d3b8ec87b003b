package mend

import (
	"context"
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
)

// mender is one mend at work.
type mender struct {
	ctx   context.Context
	opts  Options
	start *draft
	// heroes are those whose problems changes can mend. Every one of opts.Heroes keeps its routes.
	heroes            []roster.Hero
	smallest, largest length    // of the radii
	pending           []problem // those that the present pass has yet to get to
	effort            effort
	progress          progress
}

func newMender(ctx context.Context, level *levels.Level, o Options) *mender {
	if len(o.Heroes) == 0 {
		o.Heroes = []roster.Hero{roster.Player(level)}
	}
	o.Allow = slices.DeleteFunc(slices.Clone(o.Allow), func(k check.Kind) bool { return k == check.Breach })
	m := &mender{ctx: ctx, opts: o, start: newDraft(level, o.Scene && importsBoxesFirst(level), nil), smallest: o.Heroes[0].Radius, progress: progress{report: o.Progress}}
	m.effort = usual
	m.effort.fullWarnings = o.Only != nil // whoever picks one warning wants it gone
	for _, hero := range o.Heroes {
		m.smallest, m.largest = min(m.smallest, hero.Radius), max(m.largest, hero.Radius)
		if !m.isTooFast(hero) {
			m.heroes = append(m.heroes, hero)
		}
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
	t := m.problemsOf(d, d.levelFor(hero), hero, check.LocalResult{Findings: []check.Finding{f}})[0]
	m.progress.advance()
	if !slices.Contains(m.heroes, hero) {
		result := m.resultOf(d)
		result.Remaining = []Remaining{m.flatWall(hero)}
		return result
	}
	found := m.mend(d, t)
	if found.draft != nil {
		return m.resultOf(found.draft)
	}
	result := m.resultOf(d)
	result.Remaining = []Remaining{t.remaining(found.reason)}
	if found.choice != nil {
		result.Choices = []Choice{*found.choice}
	}
	return result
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
	d = newDraft(d.original, d.boxesFirst, named(d.original, d.changes))
	result := &Result{Edit: d.edit(), Level: d.level, Changes: d.changes}
	// What lies beyond a gap in the outer wall was never meant as floor.
	walls := slices.DeleteFunc(slices.Clone(d.changes), func(c Change) bool { return c.Kind != check.Escape })
	before := m.start
	if len(walls) > 0 {
		before = newDraft(d.original, d.boxesFirst, walls)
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

// progress counts steps of which there is no known number: each takes a share of what is left.
type progress struct {
	report func(done, total int64) // may be nil
	done   int64
}

func (p *progress) advance() {
	const total = 10_000
	p.done += (total - p.done) / 24
	if p.report != nil {
		p.report(p.done, total)
	}
}

// singleWall returns a level with nothing in it but a hero and a straight wall.
func (m *mender) singleWall(hero roster.Hero) *levels.Level {
	level, half := m.start.levelFor(hero), 2*hero.Radius
	level.Player.Position = fixmath.Vec{Z: 3 * half}
	level.Colliders = []levels.Collider{newBox(frame{right: heading{unit, 0}}, geom.Rect{}.Grown(half))}
	return level
}

// wallVerdict says whether a lone straight wall holds a hero. Unless that is proved, no level can be.
func (m *mender) wallVerdict(hero roster.Hero) check.Verdict {
	return check.Run(m.ctx, m.singleWall(hero), check.Options{Allow: []check.Kind{check.Escape}}).Verdict
}

// isTooFast reports whether a hero is too fast for any change to help.
func (m *mender) isTooFast(hero roster.Hero) bool {
	near := 4*m.start.stepLength(hero) >= 3*hero.Radius || hero.Radius <= fixmath.One/4
	return near && m.wallVerdict(hero) != check.Safe && m.ctx.Err() == nil
}

// flatWall returns the speed up to which a lone straight wall is proved to hold such a hero.
func (m *mender) flatWall(hero roster.Hero) Remaining {
	level := m.singleWall(hero)
	limit := proof.New(level, level.World(), 1, math.MaxInt32).Limit(m.ctx, 0, proof.Rounded(hero.Speed-1))
	left := Remaining{Flaw: Flaw{Hero: hero}, Reason: FlatWall, Limit: limit.Speed}
	if m.wallVerdict(hero) == check.Breaks {
		left.Kind, left.Cause = check.Breach, check.TooFast
	}
	return left
}
