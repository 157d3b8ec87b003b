package mend

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
)

// loneWall returns a level with nothing in it but a hero and a straight wall.
func (m *mender) loneWall(hero roster.Hero) *levels.Level {
	level, half := m.start.levelFor(hero), 2*hero.Radius
	level.Player.Position = fixmath.Vec{Z: 3 * half}
	level.Colliders = []levels.Collider{newBox(frame{right: heading{unit, 0}}, interval{-half, half}, interval{-half, half})}
	return level
}

// outrunsWalls reports whether a hero gets into a lone straight wall.
func (m *mender) outrunsWalls(hero roster.Hero) bool {
	if 4*m.start.stride(hero) < 3*hero.Radius && hero.Radius > fixmath.One/4 { // far from it
		return false
	}
	return check.Run(m.ctx, m.loneWall(hero), check.Options{Allow: []check.Kind{check.Escape}}).Verdict == check.Breaks
}

// flatWall returns the speed up to which a lone straight wall is proved to hold a hero.
func (m *mender) flatWall(hero roster.Hero) Remaining {
	level := m.loneWall(hero)
	limit := proof.New(level, level.World(), 1, math.MaxInt32).Limit(m.ctx, 0, hero.Speed)
	return Remaining{Flaw: Flaw{Hero: hero, Kind: check.Breach, Cause: check.TooFast}, Reason: FlatWall, Limit: limit.Speed}
}
