package floor

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
)

// Place says where a free spot was found.
type Place uint8

// The places.
const (
	Walled Place = iota // in the largest walled area
	Among               // among colliders that enclose nothing
	Beside              // outside the bounds of the colliders, since there is no room among them
)

// FreeSpot returns a place where a body touches nothing: well inside the largest walled area, or else near
// the middle of the colliders.
func FreeSpot(colliders []physics.Collider, radius fixmath.Num) (fixmath.Vec, Place) {
	if len(colliders) == 0 {
		return fixmath.Vec{}, Among
	}
	// A gap between a few props is not the level: a walled area must be a fiftieth of the whole.
	switch all := Survey(colliders, radius); {
	case len(all.Walled) > 0 && 50*all.Walled[0].Samples >= all.withBorder:
		return all.Walled[0].Spot, Walled
	case all.Open.Samples > 0:
		return all.Open.Spot, Among
	default:
		return all.Open.Spot, Beside
	}
}

// Area is one connected piece of floor.
type Area struct {
	Spot    fixmath.Vec // well clear of the colliders, and near their middle
	Samples int         // a measure of its size
}

// Areas are the pieces of a level's floor.
type Areas struct {
	Walled  []Area // the largest first
	Open    Area   // it has no samples if its spot is not within the bounds of the colliders
	Leaky   Area   // the part of the open floor that has walls on all four sides, as a room with a gap has
	Samples int    // within the bounds, floor or not

	withBorder int
}

// Survey finds the areas in which a body has room. There must be a collider.
func Survey(colliders []physics.Collider, radius fixmath.Num) (all Areas) {
	grid, bounds, margin := gridOver(colliders, radius)
	f := AtLeast(margin+1, physics.NewWorld(colliders))
	free, regions, sizes := make([]bool, grid.Len()), make([]physics.Region, grid.Len()), map[physics.Region]int{}
	for z := range grid.Height {
		grid.Row(f, z, func(x0, x1 int, r physics.Region) {
			for i := z*grid.Width + x0; i < z*grid.Width+x1; i++ {
				free[i], regions[i] = true, r
			}
			sizes[r] += x1 - x0
		})
	}
	free[0] = true // it is beside the colliders, also if they are too crowded to have a floor

	type sample struct {
		index, distance int
		clearance       int32
	}
	better := func(s, old sample) bool {
		return s.clearance > old.clearance || s.clearance == old.clearance && s.distance < old.distance
	}
	best, order, leaky := map[physics.Region]sample{}, []physics.Region{}, sample{}
	between := betweenWalls(grid, free)
	enough := int32(max(2*fixmath.One/grid.Step, 1)) // more clearance than this is no better
	for i, steps := range clearances(grid, free) {
		within := bounds.Contains(grid.Point(i))
		if within {
			all.Samples++
		}
		if steps == 0 || !limits.Within(grid.Point(i), limits.Coordinate) {
			continue
		}
		dx, dz := 2*(i%grid.Width)-grid.Width+1, 2*(i/grid.Width)-grid.Height+1
		s, old := sample{i, dx*dx + dz*dz, min(steps, enough)}, best[regions[i]]
		if within { // any such place is better than one beside the colliders
			s.clearance += enough
		}
		if old.clearance == 0 {
			order = append(order, regions[i])
		}
		if better(s, old) {
			best[regions[i]] = s
		}
		if regions[i] == physics.Outside && between(i) {
			if all.Leaky.Samples++; better(s, leaky) {
				leaky, all.Leaky.Spot = s, grid.Point(i)
			}
		}
	}
	for _, r := range order {
		switch area := (Area{grid.Point(best[r].index), sizes[r]}); {
		case r != physics.Outside:
			all.Walled = append(all.Walled, area)
		case bounds.Contains(area.Spot):
			all.Open = area
		default:
			all.Open.Spot = area.Spot
		}
	}
	slices.SortStableFunc(all.Walled, func(a, b Area) int { return b.Samples - a.Samples })
	all.withBorder = grid.Len()
	return all
}

// betweenWalls returns whether a sample has one that is not free on each side, in its row and in its column.
func betweenWalls(g Grid, free []bool) func(i int) bool {
	type span struct{ first, last int } // no wall is on the grid's border, so 0 means none
	rows, columns := make([]span, g.Height), make([]span, g.Width)
	for i := range free {
		if x, z := i%g.Width, i/g.Width; !free[i] {
			rows[z], columns[x] = span{cmp.Or(rows[z].first, x), x}, span{cmp.Or(columns[x].first, z), z}
		}
	}
	return func(i int) bool {
		x, z := i%g.Width, i/g.Width
		return rows[z].first < x && x < rows[z].last && columns[x].first < z && z < columns[x].last
	}
}

// gridOver returns a grid over the bounds of some colliders, and how far a free sample must be from them.
// That margin is over half a step, so that a thin wall cannot fall between two samples, and the grid's
// border lies beyond it. The step is a power of two, and grows with the level to bound the work.
func gridOver(colliders []physics.Collider, radius fixmath.Num) (grid Grid, bounds geom.Rect, margin fixmath.Num) {
	const maxSide, maxCovered = 512, 4_000_000
	each, bounds := make([]geom.Rect, len(colliders)), geom.Empty
	for i := range colliders {
		each[i] = geom.Bounds(&colliders[i])
		bounds = bounds.Union(each[i])
	}
	for shift := 7; ; shift++ {
		step := fixmath.Num(1) << shift
		margin = max(radius, step/2) + 8
		samples := func(r geom.Rect) geom.Rect { // those within the margin of r, in steps
			r = r.Grown(margin)
			return geom.RectOf((r.X0-1)>>shift+1, (r.Z0-1)>>shift+1, r.X1>>shift, r.Z1>>shift)
		}
		var covered fixmath.Num
		for _, r := range each {
			size := samples(r).Size()
			covered += (size.X + 1) * (size.Z + 1)
		}
		if all := samples(bounds); max(all.Size().X, all.Size().Z) <= maxSide && covered <= maxCovered {
			origin := fixmath.Vec{X: (all.X0 - 1) * step, Z: (all.Z0 - 1) * step}
			return Grid{origin, step, int(all.Size().X) + 3, int(all.Size().Z) + 3}, bounds, margin
		}
	}
}

// clearances returns each sample's distance, in steps along x and z, from the nearest one that is not free
// or is off the grid.
func clearances(g Grid, free []bool) []int32 {
	steps := make([]int32, g.Len())
	at := func(x, z int) int32 {
		if x < 0 || z < 0 || x >= g.Width || z >= g.Height {
			return 0
		}
		return steps[z*g.Width+x]
	}
	for i := range steps {
		if x, z := i%g.Width, i/g.Width; free[i] {
			steps[i] = min(at(x-1, z), at(x, z-1)) + 1
		}
	}
	for i := len(steps) - 1; i >= 0; i-- {
		x, z := i%g.Width, i/g.Width
		steps[i] = min(steps[i], at(x+1, z)+1, at(x, z+1)+1)
	}
	return steps
}
