package unity

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/physics"
)

// A slab is an upright box, or a layer of tiles, that may be a floor: both its sides are at least slabSide
// long, and it is slabRatio times as wide as it is thick, or has the name of a floor.
type slab []*solid

const (
	slabSide  = 5 * fixmath.One
	slabRatio = 5
	tileStep  = fixmath.One / 8 // how far apart the tops of one floor's tiles may be
)

var floorName = regexp.MustCompile(`(^|[^A-Za-z])(?i:ground|floor|plane|terrain)([^a-z]|$)|[a-z](Ground|Floor)([^a-z]|$)|地面|地板`)

func (b *builder) hasFloorName(s *solid) bool {
	return floorName.MatchString(b.Scene.Objects[b.Scene.Colliders[s.source].Object].Name)
}

// isFlat reports whether a width is slabRatio times a solid's thickness. That says nothing under the
// games' root and rule, which take no notice of a wall's height.
func (b *builder) isFlat(width fixmath.Num, s *solid) bool {
	return width >= slabRatio*(s.high-s.low) && !(b.chosen.isGameRoot && b.Rule == ShapesTransform)
}

// markFloors tells floors from wide, low obstacles by what else is there.
func (b *builder) markFloors(solids []solid) {
	var slabs []slab
	var tiles, others []*solid
	for i := range solids {
		s := &solids[i]
		width, isUprightBox := 2*min(s.footprint.HalfX, s.footprint.HalfZ), s.footprint.Shape == physics.Box && !s.tilted
		switch {
		case !inRange(s.footprint):
		case isUprightBox && width >= slabSide && (b.isFlat(width, s) || b.hasFloorName(s)):
			slabs = append(slabs, slab{s})
		case isUprightBox && width >= s.high-s.low:
			tiles, others = append(tiles, s), append(others, s)
		default:
			others = append(others, s)
		}
	}
	for _, layer := range layersOf(tiles) {
		if rest := without(others, layer); b.isTiledSlab(layer, rest) {
			slabs, others = append(slabs, layer), rest
		}
	}
	if len(slabs) == 0 || len(others) == 0 && b.areWalls(slices.Concat(slabs...)) {
		return
	}
	walls := sampleOf(others)
	for _, candidate := range slabs {
		isFloor := len(others) == 0 || walls.standHigherThan(candidate[0]) || walls.mostlyOver(candidate)
		for _, s := range candidate {
			s.isFloor = isFloor
		}
	}
}

// layersOf groups tiles by the height of their tops, and returns the largest groups, the largest first.
func layersOf(tiles []*solid) (layers []slab) {
	const most = 16 // bounds the work, since each layer is compared with all other colliders
	slices.SortStableFunc(tiles, func(a, b *solid) int { return cmp.Compare(a.high, b.high) })
	for _, s := range tiles {
		if last := len(layers) - 1; last >= 0 && s.high-layers[last][0].high <= tileStep {
			layers[last] = append(layers[last], s)
		} else {
			layers = append(layers, slab{s})
		}
	}
	slices.SortStableFunc(layers, func(a, b slab) int { return len(b) - len(a) })
	return layers[:min(len(layers), most)]
}

func without(solids []*solid, layer slab) []*solid {
	inLayer := make(map[*solid]bool, len(layer))
	for _, s := range layer {
		inLayer[s] = true
	}
	return slices.DeleteFunc(slices.Clone(solids), func(s *solid) bool { return inLayer[s] })
}

// isTiledSlab reports whether tiles count as one slab. Low walls also have their tops at one height, so
// it takes a sign of a floor: its name, the player on it, the other colliders on it, or few gaps.
func (b *builder) isTiledSlab(layer slab, others []*solid) bool {
	bounds, area, named := geom.Bounds(&layer[0].footprint), fixmath.Num(0), 0
	for _, s := range layer {
		bounds, area = bounds.Union(geom.Bounds(&s.footprint)), area+(2*s.footprint.HalfX).Mul(2*s.footprint.HalfZ)
		if b.hasFloorName(s) {
			named++
		}
	}
	x, z := bounds.X1-bounds.X0, bounds.Z1-bounds.Z0
	switch {
	case len(layer) < 2 || min(x, z) < slabSide:
		return false
	case 2*named > len(layer):
		return true
	case !b.isFlat(min(x, z), layer[0]):
		return false
	}
	at, known := b.playerPosition()
	standsOn := known && layer.covers(at, 0) && at.Y >= layer[0].high-tileStep
	hasFewGaps := 4*area >= 3*x.Mul(z)
	walls := sampleOf(others)
	levelWithWalls := layer[0].low+tileStep < walls.middle && walls.middle < layer[0].high-tileStep
	return standsOn || (hasFewGaps || !levelWithWalls && walls.mostlyOver(layer)) && !b.areWalls(layer)
}

// covers reports whether a point lies over or under the slab, or within reach of it.
func (tiles slab) covers(p fixmath.Vec, reach fixmath.Num) bool {
	return slices.ContainsFunc(tiles, func(s *solid) bool { return geom.Distance(&s.footprint, fixmath.Vec{X: p.X, Z: p.Z}) <= reach })
}

// wallSample is some of the walls, which keeps the work in line with the slabs.
type wallSample struct {
	walls        []*solid
	foot, middle fixmath.Num // the medians of their heights
}

func sampleOf(walls []*solid) (sample wallSample) {
	const most = 64
	var feet, middles []fixmath.Num
	for i := 0; i < len(walls); i += len(walls)/most + 1 {
		w := walls[i]
		sample.walls, feet, middles = append(sample.walls, w), append(feet, w.low), append(middles, (w.low+w.high)/2)
	}
	if len(walls) > 0 {
		slices.Sort(feet)
		slices.Sort(middles)
		sample.foot, sample.middle = feet[len(feet)/2], middles[len(middles)/2]
	}
	return sample
}

func (sample wallSample) standHigherThan(s *solid) bool {
	return s.low < sample.foot && s.high <= sample.middle
}

// mostlyOver reports whether most of the walls are over or under a slab.
func (sample wallSample) mostlyOver(tiles slab) bool {
	const slack = fixmath.One / 16 // a wall may stand against the floor's edge
	covered := 0
	for _, w := range sample.walls {
		if tiles.covers(w.footprint.Center, min(w.footprint.HalfX, w.footprint.HalfZ)+w.footprint.Radius+slack) {
			covered++
		}
	}
	return 2*covered > len(sample.walls)
}

func (b *builder) playerPosition() (at fixmath.Vec, known bool) {
	if !b.HasPlayer() {
		return at, false
	}
	at = b.Scene.WorldPosition(b.Player).Fixed()
	return at, limits.Within(at, limits.Coordinate)
}

// areWalls reports whether slabs that stand alone are walls after all: the player is beside them at
// their height, or with no player they enclose a room.
func (b *builder) areWalls(slabs slab) bool {
	if b.Player == scenegraph.None {
		colliders := make([]physics.Collider, len(slabs))
		for i, s := range slabs {
			colliders[i] = s.footprint
		}
		_, where := floor.FreeSpot(colliders, b.Level.Player.Radius)
		return where == floor.Walled
	}
	at, known := b.playerPosition()
	return known && !slabs.covers(at, 0) && slices.ContainsFunc(slabs, func(s *solid) bool { return s.crosses(at.Y) })
}
