package routes

import (
	"context"
	"math"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// Times is the floor in bands of walking time from one point. Band i ends at (i+1) × Seconds.
type Times struct {
	Seconds float64
	Bands   []Area
	Edges   [][]Point // for each band, points of its far edge at which to write that time
}

// maxBands is as many shades as can be told apart.
const maxBands = 8

// TimesFrom returns the time that it takes to walk from a point to all of the floor. It has no bands if the
// point is in a pit that is too small.
func (m *Map) TimesFrom(ctx context.Context, from fixmath.Vec) Times {
	s := m.sample(m.area(from))
	lengths, farthest := m.lengthsFrom(ctx, s, from), -1.0
	for _, length := range lengths {
		if length < unreached {
			farthest = max(farthest, length)
		}
	}
	perSecond := float64(m.body.Speed.Mul(m.body.DT)) / m.body.DT.Float64()
	hundredths := 1.0
	for i := 0; maxBands*hundredths/100*perSecond < farthest; i++ {
		hundredths *= [...]float64{2, 2.5, 2}[i%3]
	}
	times := Times{Seconds: hundredths / 100}
	var inner []loop
	for i := 0.0; i*times.Seconds*perSecond < farthest && ctx.Err() == nil; i++ {
		outer, marks := s.loops(lengths, (i+1)*times.Seconds*perSecond)
		times.Bands, times.Edges, inner = append(times.Bands, fill(slices.Concat(inner, outer))), append(times.Edges, marks), outer
	}
	return times
}

// Race is the floor that is reached first from each of two places.
type Race struct {
	Areas [2]Area
	// Shares are the parts of all the floor that either gets to. A draw counts half for each.
	Shares [2]float64
}

// Race divides the floor between two places.
func (m *Map) Race(ctx context.Context, places [2]fixmath.Vec) (race Race) {
	s := m.sample(m.area(places[:]...))
	lengths := [2][]float64{m.lengthsFrom(ctx, s, places[0]), m.lengthsFrom(ctx, s, places[1])}
	for own := range lengths {
		behind, won, all := make([]float64, s.Len()), 0.0, 0.0
		for i, length := range lengths[own] {
			other := lengths[1-own][i]
			if behind[i] = length - other; length == unreached {
				behind[i] = unreached
			}
			if s.fits[i] && min(length, other) < unreached {
				won, all = won+min(max(0.5-behind[i], 0), 1), all+1
			}
		}
		race.Areas[own], race.Shares[own] = s.area(behind, 0), won/max(all, 1)
	}
	return race
}

// Lack is the floor that a small body can walk to from the spawn point, and a large one cannot.
type Lack struct {
	Radii        [2]fixmath.Num // the small one first
	Small, Large Area
	Neither      Area // all but Small
}

// Lack compares the floor of the map's body with that of another radius.
func (m *Map) Lack(radius fixmath.Num) Lack {
	lack := Lack{Radii: [2]fixmath.Num{min(m.radius, radius), max(m.radius, radius)}}
	area := m.area(m.body.Position).Grown(lack.Radii[1])
	edge := func(radius fixmath.Num) []loop {
		return newGround(m.colliders, m.world, radius).reach(m.body.Position, area)
	}
	small, low, high := edge(lack.Radii[0]), pointOf(area.Low()).inUnits(), pointOf(area.High()).inUnits()
	lack.Small, lack.Large = fill(small), fill(edge(lack.Radii[1]))
	lack.Neither = fill(append(small, loop{low, {high.X, low.Z}, high, {low.X, high.Z}}))
	return lack
}

// Floor returns where the body can walk to from the spawn point.
func (m *Map) Floor() Area { return fill(m.reach(m.body.Position, m.area(m.body.Position))) }

// reach returns the lines round the floor, within an area, that is joined to a place.
func (g *ground) reach(place fixmath.Vec, area geom.Rect) []loop {
	s, home := g.sample(area), g.spots(place)
	values := slices.Repeat([]float64{unreached}, s.Len())
	for i := range values {
		if s.holds(i, home) {
			values[i] = 0
		}
	}
	s.extend(values, home)
	edge, _ := s.loops(values, 1)
	return edge
}

// area returns the rectangle that an overlay covers: the colliders and some points, and room to walk round them.
func (g *ground) area(points ...fixmath.Vec) geom.Rect {
	area := geom.Empty
	for _, p := range points {
		area = area.With(p)
	}
	for i := range g.colliders {
		area = area.Union(geom.Bounds(&g.colliders[i]))
	}
	return area.Grown(4*g.radius + max(area.Size().X, area.Size().Z)/50)
}

// samples is a floor on a grid.
type samples struct {
	floor.Grid
	fits        []bool
	regions     []physics.Region
	east, north []bool // the body fits all the way to the next sample
	beside      []bool // a collider is in the way to one of the four neighbours
}

// maxSamples is the most along a side of a grid.
const maxSamples = 320

// sample lays a grid about the middle of an area, so that a level that is its own mirror image has such a grid.
func (g *ground) sample(area geom.Rect) *samples {
	step := max(max(area.Size().X, area.Size().Z)/maxSamples+1, g.radius/4)
	half := fixmath.Vec{X: area.Size().X / 2 / step * step, Z: area.Size().Z / 2 / step * step}
	rows := floor.Grid{Origin: area.Middle().Sub(half), Step: step, Width: int(2*half.X/step) + 1, Height: int(2*half.Z/step) + 1}
	s := &samples{rows, make([]bool, rows.Len()), make([]physics.Region, rows.Len()), make([]bool, rows.Len()), make([]bool, rows.Len()), make([]bool, rows.Len())}
	for z := range rows.Height {
		rows.Row(g.floor, z, func(x0, x1 int, r physics.Region) {
			for x := x0; x < x1; x++ {
				i := z*rows.Width + x
				s.fits[i], s.regions[i], s.east[i] = true, r, x+1 < x1
			}
		})
	}
	// The columns are the rows of the level's mirror image.
	swap := func(v fixmath.Vec) fixmath.Vec { return fixmath.Vec{X: v.Z, Y: v.Y, Z: v.X} }
	mirrored := slices.Clone(g.colliders)
	for i := range mirrored {
		c := &mirrored[i]
		c.Center, c.Right, c.Forward = swap(c.Center), swap(c.Right), swap(c.Forward)
	}
	mirror := physics.NewStage(physics.NewWorld(mirrored)).Floor(g.radius, physics.MaybeOpen)
	columns := floor.Grid{Origin: swap(rows.Origin), Step: step, Width: rows.Height, Height: rows.Width}
	for x := range columns.Height {
		columns.Row(mirror, x, func(z0, z1 int, _ physics.Region) {
			for z := z0; z+1 < z1; z++ {
				s.north[z*rows.Width+x] = true
			}
		})
	}
	for i := 2*s.Width + 2; i < s.Len()-2*s.Width-2; i++ {
		s.beside[i] = !(s.east[i] && s.east[i-1] && s.north[i] && s.north[i-s.Width]) && (i+1)%s.Width > 1
	}
	return s
}

// holds reports whether the body fits at a sample, in the region of one of some spots.
func (s *samples) holds(i int, spots []spot) bool {
	return s.fits[i] && slices.ContainsFunc(spots, func(from spot) bool { return from.region == s.regions[i] })
}

// unreached is longer than any way.
const unreached = 1e18

// lengthsFrom returns the length of the shortest way from a place to each sample.
//
// The samples round the start and round each corner get theirs from the graph, which knows every passage,
// however narrow. The others follow by the fast sweeping method.
func (m *Map) lengthsFrom(ctx context.Context, s *samples, place fixmath.Vec) []float64 {
	lengths, starts := slices.Repeat([]float64{unreached}, s.Len()), m.spots(place)
	seed := func(from point, length float64, reach int) {
		cell := from.sub(pointOf(s.Origin)).times(1 / float64(s.Step)).vec()
		for z := max(int(cell.Z)-reach, 0); z <= min(int(cell.Z)+reach, s.Height-1); z++ {
			for x := max(int(cell.X)-reach, 0); x <= min(int(cell.X)+reach, s.Width-1); x++ {
				i := z*s.Width + x
				if to := pointOf(s.Point(i)); s.fits[i] && length+from.distance(to) < lengths[i] && m.clear(segment{from, to}) {
					lengths[i] = length + from.distance(to)
				}
			}
		}
	}
	for _, start := range starts {
		seed(start.at, 0, 10)
	}
	reached, _ := m.search(ctx, starts, nil)
	for _, l := range reached {
		if l != nil && ctx.Err() == nil {
			seed(l.to, l.length, 1)
		}
	}
	for i := 0; i < 8 && ctx.Err() == nil; i++ { // twice in each of the four orders
		s.sweep(m.floor, lengths, 1-(i+1)&2, 1-i&2)
	}
	s.extend(lengths, starts)
	return lengths
}

// sweep shortens each length to what its neighbours allow, going through x and z up or down.
func (s *samples) sweep(f *physics.Floor, lengths []float64, dx, dz int) {
	step := float64(s.Step)
	least := func(i, stride int, joined []bool) float64 {
		length := unreached
		if joined[i] {
			length = lengths[i+stride]
		}
		if i >= stride && joined[i-stride] && lengths[i-stride] < length {
			length = lengths[i-stride]
		}
		return length
	}
	for z := max(-dz, 0) * (s.Height - 1); z >= 0 && z < s.Height; z += dz {
		for x := max(-dx, 0) * (s.Width - 1); x >= 0 && x < s.Width; x += dx {
			i := z*s.Width + x
			if !s.fits[i] {
				continue
			}
			if s.beside[i] {
				s.bridge(f, lengths, i)
			}
			a, b := least(i, 1, s.east), least(i, s.Width, s.north)
			if a > b {
				a, b = b, a
			}
			if a >= lengths[i] {
				continue
			}
			length := a + step
			if b < length {
				length = (a + b + math.Sqrt(float64(2*step*step)-float64((b-a)*(b-a)))) / 2
			}
			if length < lengths[i] {
				lengths[i] = length
			}
		}
	}
}

// bridge shortens the length of a sample by a wall to what any within two steps allows. A thin stretch of floor
// that runs askew has samples that are in no row or column together.
func (s *samples) bridge(f *physics.Floor, lengths []float64, i int) {
	w, step := s.Width, float64(s.Step)
	for n, offset := range [...]int{w + 1, w - 1, w + 2, w - 2, 2*w + 1, 2*w - 1} {
		apart := float64(step * [...]float64{math.Sqrt2, 2.237, 2.237}[n/2])
		for _, k := range [...]int{i - offset, i + offset} {
			if lengths[k]+apart < lengths[i]-step/8 && f.Clear(s.Point(k), s.Point(i)) {
				lengths[i] = lengths[k] + apart
			}
		}
	}
}

// extend gives the value of the nearest other sample to each at which the body does not fit, and to each that
// has none although it is in the region of some spots. So the edges of areas run along the middle of walls.
func (s *samples) extend(values []float64, from []spot) {
	known, next := make([]bool, len(values)), make([]int32, 0, len(values))
	for i, value := range values {
		if known[i] = s.fits[i] && (value < unreached || !s.holds(i, from)); known[i] {
			next = append(next, int32(i))
		}
	}
	for done := 0; done < len(next); done++ {
		i := int(next[done])
		for _, k := range [...]int{i - 1, i + 1, i - s.Width, i + s.Width} {
			if k >= 0 && k < len(values) && !known[k] {
				known[k], values[k], next = true, values[i], append(next, int32(k))
			}
		}
	}
}

// Toward returns the point that is at most a distance from one toward another, at the height of the first.
func Toward(from, to fixmath.Vec, distance fixmath.Num) fixmath.Vec {
	way := pointOf(to.Sub(from))
	return from.Add(way.unit().times(min(way.length(), float64(distance))).vec())
}

// Hop is a stretch of a collider's edge over which a blink gets.
type Hop struct {
	Collider int
	From, To Point
}

// Hops returns where the body hops a collider, by standing against it and blinking a distance straight
// across. It counts the sides that it can walk to from the spawn point.
func (m *Map) Hops(ctx context.Context, blink fixmath.Num) (hops []Hop) {
	const maxTries = 256 // on one side
	g := m.ground
	home, reach := g.spots(m.body.Position), float64(g.radius+margin)
	for i := 0; i < len(g.colliders) && ctx.Err() == nil; i++ {
		s, solid := shapeOf(&g.colliders[i]), geom.ShapeOf(&g.colliders[i])
		outline := s.outline(reach, nil)
		for k, c := range outline {
			stand := side(outline, k)
			if s.radius == 0 && math.Abs(c.after.dot(s.axis)*c.after.cross(s.axis)) > 1e-6 { // round the corner of a box
				continue
			}
			edge := segment{s.onEdge(stand.from), s.onEdge(stand.to)}
			count, joins := min(math.Ceil(2*edge.from.distance(edge.to)/reach), maxTries), false
			for try := 0.0; try < count; try++ {
				p := edge.at((try + 0.5) / count).add(c.after.times(stand.from.sub(edge.from).dot(c.after)))
				hopped := len(joined(g.fitting(p), home)) > 0 &&
					solid.Crosses(p.vec(), g.stage.Land(p.vec(), g.radius, p.sub(c.after.times(float64(blink))).vec()))
				if hopped && !joins {
					hops = append(hops, Hop{Collider: i, From: edge.at(try / count).inUnits()})
				}
				if joins = hopped; hopped {
					hops[len(hops)-1].To = edge.at((try + 1) / count).inUnits()
				}
			}
		}
	}
	return hops
}
