package unity

import (
	"regexp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// A slab is an upright box that may be a floor: both its sides are at least slabSide long, and it is
// slabRatio times as wide as it is thick, or has the name of a floor.
const (
	slabSide  = 5 * fixmath.One
	slabRatio = 5
)

var floorName = regexp.MustCompile(`(^|[^A-Za-z])(?i:ground|floor|plane|terrain)([^a-z]|$)|[a-z](Ground|Floor)([^a-z]|$)|地面|地板`)

func (b *builder) isSlab(s *solid) bool {
	side := 2 * min(s.footprint.HalfX, s.footprint.HalfZ)
	if s.footprint.Shape != physics.Box || s.tilted || side < slabSide || !inRange(s.footprint) {
		return false
	}
	// The games' root holds walls of any height, since their rule takes no notice of it.
	isFlat := side >= slabRatio*(s.high-s.low) && !(b.chosen.isGameRoot && b.Rule == ShapesTransform)
	return isFlat || floorName.MatchString(b.Scene.Objects[b.Scene.Colliders[s.source].Object].Name)
}

// markFloors tells floors from wide, low obstacles by what else is there.
func (b *builder) markFloors(solids []solid) {
	var slabs, others []*solid
	for i := range solids {
		if s := &solids[i]; b.isSlab(s) {
			slabs = append(slabs, s)
		} else if inRange(s.footprint) {
			others = append(others, s)
		}
	}
	switch {
	case len(slabs) == 0:
	case len(others) > 0:
		markUnder(slabs, others)
	case !b.areWalls(slabs):
		for _, s := range slabs {
			s.isFloor = true
		}
	}
}

// markUnder marks the slabs that lie lower than the usual wall, or under or over most of the walls.
func markUnder(slabs, walls []*solid) {
	const most = 64 // a sample of the walls keeps the work in line with the slabs
	var sample []*solid
	var feet, middles []fixmath.Num
	for i := 0; i < len(walls); i += len(walls)/most + 1 {
		w := walls[i]
		sample, feet, middles = append(sample, w), append(feet, w.low), append(middles, (w.low+w.high)/2)
	}
	slices.Sort(feet)
	slices.Sort(middles)
	foot, middle := feet[len(feet)/2], middles[len(middles)/2]
	for _, s := range slabs {
		shape, covered := geom.ShapeOf(&s.footprint), 0
		for _, w := range sample {
			const slack = fixmath.One / 16 // a wall may stand against the floor's edge
			if shape.Distance(w.footprint.Center) <= min(w.footprint.HalfX, w.footprint.HalfZ)+w.footprint.Radius+slack {
				covered++
			}
		}
		s.isFloor = s.low < foot && s.high <= middle || 2*covered > len(sample)
	}
}

// areWalls reports whether slabs that stand alone are walls after all: the player is beside them at
// their height, or with no player they enclose a room.
func (b *builder) areWalls(slabs []*solid) bool {
	if b.Player == scenegraph.None {
		colliders := make([]levels.Collider, len(slabs))
		for i, s := range slabs {
			colliders[i].Collider = s.footprint
		}
		_, where := freeSpot(colliders, b.Level.Player.Radius)
		return where == "a free spot inside the walls"
	}
	at := b.Scene.WorldPosition(b.Player).Fixed()
	if !limits.Within(at, limits.Coordinate) {
		return false
	}
	isOver := func(s *solid) bool { return geom.Distance(&s.footprint, fixmath.Vec{X: at.X, Z: at.Z}) <= 0 }
	return !slices.ContainsFunc(slabs, isOver) && slices.ContainsFunc(slabs, func(s *solid) bool { return s.crosses(at.Y) })
}
