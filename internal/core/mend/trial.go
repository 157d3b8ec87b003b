package mend

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
)

// lookBudget bounds one look at a part, in ticks. A change that takes more to prove is a poor one.
const lookBudget = 1_000_000

// farthestLook is how far a look goes from a trouble, in radii of the body. Only a change that keeps
// the outline of its colliders reaches farther.
const farthestLook = maxCells / 2

// trial is what a look at the place of a trouble showed, after some changes.
type trial struct {
	draft *draft
	// sound reports that no hero has an error or a doubt there. If not, left may begin with one.
	sound bool
	left  []trouble
	// warnings counts those that the colliders there are to blame for. shakes counts the others, if
	// the effort is fussy.
	warnings, shakes int
}

// look checks the place of a trouble, and all round some changed solids, for every hero.
func (m *mender) look(d *draft, t trouble, changed solids) trial {
	result := trial{draft: d}
	for _, hero := range m.heroesFrom(t.Hero) {
		area := areaOf(t, changed, hero.Radius).Clamped(geom.Around(t.place.vec(), farthestLook*hero.Radius))
		around := d.solidsIn(area.Grown(2 * hero.Radius))
		reach := hero.Radius + d.stride(hero)
		minds := func(p point) bool {
			offset := p.minus(t.place)
			return offset.x*offset.x+offset.z*offset.z <= reach*reach ||
				slices.ContainsFunc(changed, func(s *solid) bool { return s.shape.Nearer(p.vec(), reach) })
		}
		if throws := m.seamThrows(d, hero, area, minds); throws != nil {
			return trial{draft: d, left: throws}
		}
		free := func(p point) bool { return !around.hold(p, hero.Radius+hair) }
		part := check.Part{Area: area, Matters: m.matters, Minds: func(v fixmath.Vec) bool { return minds(pointOf(v)) }}
		for _, start := range newPatch(d, hero.Radius, area, d.floorOf(m.ctx, hero)).starts(free, minds) {
			level := d.levelFor(hero)
			level.Player.Position.X, level.Player.Position.Z = start.x, start.z
			sight := check.Look(m.ctx, level, part, lookBudget)
			left := m.troublesOf(d, level, hero, sight)
			if !sight.Sound {
				result.left = left
				return result
			}
			result.left = append(result.left, left...)
		}
	}
	for _, left := range result.left {
		if !left.byHand() {
			result.warnings++
		} else if m.effort.fussy {
			result.shakes++
		}
	}
	result.sound = m.ctx.Err() == nil && (m.opts.Only == nil || !check.NewReplayer(d.levelFor(t.Hero), d.world).Reproduces(*m.opts.Only))
	return result
}
