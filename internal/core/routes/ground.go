package routes

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// margin is how far a way keeps from a collider where there is room, in raw units. The classic solver
// finds a contact up to that far off, and two contacts can block it.
const margin = 4

// ground is the floor of one body, with the outlines that it walks round.
type ground struct {
	colliders []physics.Collider
	world     *physics.World
	stage     *physics.Stage
	floor     *physics.Floor
	radius    fixmath.Num
	outlines  [][]corner // for each collider, made when first needed
	near      []int      // scratch space
}

func newGround(colliders []physics.Collider, world *physics.World, radius fixmath.Num) *ground {
	stage := physics.NewStage(world)
	return &ground{colliders: colliders, world: world, stage: stage, floor: stage.Floor(radius, physics.MaybeOpen), radius: radius, outlines: make([][]corner, len(colliders))}
}

// crowded reports whether the colliders lie too thickly for the floor to have regions.
func (g *ground) crowded() bool {
	_, ok := g.floor.Region(fixmath.Vec{X: 1 << 29})
	return !ok
}

func (g *ground) within(area geom.Rect) []int { return g.world.Near(nil, area.Low(), area.High()) }

// gapsOf returns the gaps from a collider to those that are less than width away, and perhaps to some more.
func (g *ground) gapsOf(i int, width fixmath.Num) (gaps []gap) {
	own := shapeOf(&g.colliders[i])
	for _, other := range g.within(geom.Bounds(&g.colliders[i]).Grown(width)) {
		if other != i {
			found := own.gapTo(new(shapeOf(&g.colliders[other])))
			found.colliders = [2]int{i, other}
			gaps = append(gaps, found)
		}
	}
	return gaps
}

// outline returns the polygon that the body's centre keeps out of to pass a collider. It has a side square
// to each tight passage, so the outlines of two colliders are apart whenever the body fits between them.
func (g *ground) outline(i int) []corner {
	if g.outlines[i] == nil {
		tight, room := g.radius/8+4*margin, float64(margin)
		var facing []point
		for _, gap := range g.gapsOf(i, 2*g.radius+tight) {
			if spare := gap.width - float64(2*g.radius); spare > -margin && spare < float64(tight) {
				facing, room = append(facing, gap.to.sub(gap.from).unit()), min(room, spare/2)
			}
		}
		g.outlines[i] = new(shapeOf(&g.colliders[i])).outline(max(float64(g.radius)+room, 1), facing)
	}
	return g.outlines[i]
}

// clear reports whether the body fits all along a line. It asks in pieces that grow, since the floor's
// cost follows the area that a line spans, and most lines end at the first wall.
func (g *ground) clear(line segment) bool {
	length := line.from.distance(line.to)
	for done, piece := 0.0, float64(16*g.radius); ; done, piece = done+piece, 2*piece {
		from := line.at(done / max(length, 1)).vec()
		if done+2*piece >= length {
			return g.floor.Clear(from, line.to.vec())
		}
		if !g.floor.Clear(from, line.at((done+piece)/length).vec()) {
			return false
		}
	}
}

// entered returns the first collider that a straight line enters from outside, or −1.
func (g *ground) entered(from, to fixmath.Vec) int {
	area := geom.RectAt(from).With(to)
	g.near = g.world.Near(g.near[:0], area.Low(), area.High())
	for _, i := range g.near {
		if new(geom.ShapeOf(&g.colliders[i])).Enters(from, to) {
			return i
		}
	}
	return -1
}

// spot is a point at which the body fits.
type spot struct {
	at     point
	region physics.Region
}

// fitting returns the spots of those points at which the body fits.
func (g *ground) fitting(points ...point) (spots []spot) {
	for _, p := range points {
		if g.floor.Fits(p.vec()) {
			region, _ := g.floor.Region(p.vec())
			spots = append(spots, spot{p, region})
		}
	}
	return spots
}

func (g *ground) spots(place fixmath.Vec) []spot { return g.fitting(g.nearestFits(place)...) }

// nearestFits returns what a place means for the body: the nearest points at which it fits, on the same side
// of every collider that the place is not on. There are several if they are equally near, as round the middle
// of a tower, and none if the place is in a pit that is too small.
func (g *ground) nearestFits(place fixmath.Vec) (nearest []point) {
	if g.floor.Fits(place) {
		return []point{pointOf(place)}
	}
	const tie = 1e-3
	p, under := pointOf(place), g.within(geom.RectAt(place))
	under = slices.DeleteFunc(under, func(i int) bool { return geom.Distance(&g.colliders[i], place) > 0 })
	without := physics.NewStage(g.world)
	for _, i := range under {
		without.Switch(i, false)
	}
	sides := without.Floor(g.radius, physics.MaybeOpen)
	region, ok := sides.Region(place)
	open := func(at fixmath.Vec) bool {
		if !g.floor.Fits(at) {
			return false
		}
		own, _ := sides.Region(at)
		return own == region && !slices.ContainsFunc(g.within(geom.RectAt(place).With(at)), func(i int) bool {
			return !slices.Contains(under, i) && new(geom.ShapeOf(&g.colliders[i])).Crosses(place, at)
		})
	}
	// The floor leads a body out of a wedge for up to 128 radii.
	farthest := 128 * g.radius
	for _, i := range under {
		size := geom.Bounds(&g.colliders[i]).Size()
		farthest += size.X + size.Z
	}
	for reach := 2 * g.radius; ok && nearest == nil && reach < 2*farthest; reach *= 2 {
		for _, at := range g.edgePoints(p, reach) {
			if nearest != nil && at.distance(p) > nearest[0].distance(p)+tie {
				break
			}
			if open(at.vec()) {
				nearest = append(nearest, at)
			}
		}
	}
	return nearest
}

// edgePoints returns the points within reach of p at which the floor's edge can be nearest to it, nearest
// first: the foot of p on each side of an outline, and where two outlines cross.
func (g *ground) edgePoints(p point, reach fixmath.Num) (points []point) {
	sides := map[int][]segment{} // within reach, of the colliders so far
	for _, i := range g.within(geom.Around(p.vec(), reach+2*g.radius)) {
		var others []segment
		for _, other := range g.within(geom.Bounds(&g.colliders[i]).Grown(3*g.radius + 4*margin)) {
			others = append(others, sides[other]...)
		}
		outline := g.outline(i)
		for k := range outline {
			own := side(outline, k)
			if own.nearest(p).distance(p) > float64(reach) {
				continue
			}
			points, sides[i] = append(points, own.nearest(p)), append(sides[i], own)
			for _, other := range others {
				if at, ok := own.meets(other); ok && at.distance(p) <= float64(reach) {
					points = append(points, at)
				}
			}
		}
		// A foot on an outline is only near the one on the arc that it stands for.
		s := shapeOf(&g.colliders[i])
		if from := s.nearest(p); from.distance(p) >= 1 {
			if at := from.add(p.sub(from).unit().times(s.radius + float64(g.radius) + margin/2)); at.distance(p) <= float64(reach) {
				points = append(points, at)
			}
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.distance(p), b.distance(p)) })
	return points
}

// joined returns the spots that are in the region of one of the others.
func joined(spots, others []spot) []spot {
	return slices.DeleteFunc(slices.Clone(spots), func(s spot) bool {
		return !slices.ContainsFunc(others, func(other spot) bool { return other.region == s.region })
	})
}
