package mend

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
)

// loneWall returns a level with nothing in it but a hero and a straight wall.
func (m *mender) loneWall(hero roster.Hero) *levels.Level {
	level, half := m.start.levelFor(hero), 2*hero.Radius
	level.Player.Position = fixmath.Vec{Z: 3 * half}
	level.Colliders = []levels.Collider{newBox(frame{right: heading{unit, 0}}, geom.Rect{}.Grown(half))}
	return level
}

// wallVerdict says whether a lone straight wall holds a hero. Unless that is proved, no level can be.
func (m *mender) wallVerdict(hero roster.Hero) check.Verdict {
	return check.Run(m.ctx, m.loneWall(hero), check.Options{Allow: []check.Kind{check.Escape}}).Verdict
}

// outrunsWalls reports whether a hero is too fast for any change to help.
func (m *mender) outrunsWalls(hero roster.Hero) bool {
	near := 4*m.start.stride(hero) >= 3*hero.Radius || hero.Radius <= fixmath.One/4
	return near && m.wallVerdict(hero) != check.Safe && m.ctx.Err() == nil
}

// flatWall returns the speed up to which a lone straight wall is proved to hold such a hero.
func (m *mender) flatWall(hero roster.Hero) Remaining {
	level := m.loneWall(hero)
	limit := proof.New(level, level.World(), 1, math.MaxInt32).Limit(m.ctx, 0, proof.Rounded(hero.Speed-1))
	left := Remaining{Flaw: Flaw{Hero: hero}, Reason: FlatWall, Limit: limit.Speed}
	if m.wallVerdict(hero) == check.Breaks {
		left.Kind, left.Cause = check.Breach, check.TooFast
	}
	return left
}
