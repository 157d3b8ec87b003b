package unity

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// freeSpot returns a place where a body touches nothing: well inside the largest walled area, or
// else near the middle of the colliders. The phrase says which it is.
func freeSpot(colliders []levels.Collider, radius fixmath.Num) (fixmath.Vec, text.Phrase) {
	if len(colliders) == 0 {
		return fixmath.Vec{}, "a free spot among the colliders, which enclose nothing"
	}
	g := newGrid(colliders, radius)
	region, sizes := g.regions()
	largest := 0 // region 0 is the blocked samples, and 1 the outside
	for r := 2; r < len(sizes); r++ {
		if largest == 0 || sizes[r] > sizes[largest] {
			largest = r
		}
	}
	// A chink between a few props is not the level: it must be a fair part of the whole.
	where := text.Phrase("a free spot inside the walls")
	if largest == 0 || sizes[largest]*50 < len(region) {
		largest, where = 1, "a free spot among the colliders, which enclose nothing"
	}
	clearance := g.clearance()
	enough := int32(max(2*fixmath.One/g.step, 1)) // more room than this is no better
	best, bestRoom, bestDistance := 0, int32(0), 0
	for i, r := range region {
		dx, dz := 2*(i%g.width)-g.width+1, 2*(i/g.width)-g.height+1
		room, distance := min(clearance[i], enough), dx*dx+dz*dz
		if int(r) == largest && limits.Within(g.point(i), limits.Coordinate) && (room > bestRoom || room == bestRoom && distance < bestDistance) {
			best, bestRoom, bestDistance = i, room, distance
		}
	}
	if bestRoom == 0 {
		return fixmath.Vec{}, "beside the colliders"
	}
	if p := g.point(best); p.X < g.low.X || p.X > g.high.X || p.Z < g.low.Z || p.Z > g.high.Z {
		where = "beside the colliders"
	}
	return g.point(best), where
}
