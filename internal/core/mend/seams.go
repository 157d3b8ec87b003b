package mend

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/physics"
)

// A body that just touches two colliders whose normals agree to a few degrees throws, if it is slow
// and the stick points away from both. That can take one of a few dozen raw positions, which a search
// meets only by luck, so they are worked out here.

const (
	alikeCosine = unit * 63 / 64 // the cosine of 10°
	seamLength  = 96             // how far along a seam to try raw positions, each way
	seamTries   = 16             // the most places to try between two colliders
)

// seamThrows returns a problem for each place in an area and in scope at which a hero throws without having sunk.
func (m *mender) seamThrows(d *draft, hero roster.Hero, area geom.Rect, inScope func(point) bool) (list []problem) {
	floor, body := d.floorOf(m.ctx, hero), d.levelFor(hero).Player
	for _, i := range d.world.Near(nil, area.Low(), area.High()) {
		a := d.solid(i)
		round := a.shape.Bounds().Grown(hero.Radius / 4).Clamped(area)
		for _, j := range d.world.Near(nil, round.Low(), round.High()) {
			if j <= i || m.ctx.Err() != nil {
				continue
			}
			tries := 0
			for _, seam := range seamsOf(a, d.solid(j), hero.Radius) {
				known := func(t problem) bool { return t.place.distance(seam) < hero.Radius }
				if tries == seamTries || !inScope(seam) || slices.ContainsFunc(list, known) || !floor.isNear(seam, hero.Radius/2) {
					continue
				}
				tries++
				at, throws := throwNear(d, body, seam, headingOf(seam.minus(a.nearest(seam))))
				f := check.Finding{Kind: check.Throw, Cause: check.Seam, Position: at, Colliders: []int{i, j}, Radius: hero.Radius, Step: d.stepLength(hero)}
				if throws && m.isWanted(f) {
					list = append(list, problem{Flaw{hero, f.Kind, f.Cause, at}, &f, pointOf(at), nil})
				}
			}
		}
	}
	return list
}

// seamsOf returns places at which a body touches both a and b, with much the same normal.
func seamsOf(a, b *solid, radius length) (seams []point) {
	path := a.pathRound(radius, b.extent(a.frame).Grown(2*radius))
	for i, from := range path {
		to := path[(i+1)%len(path)]
		here, there := b.distance(from)-radius, b.distance(to)-radius
		if here.Abs() > tolerance/2 {
			if here*there >= 0 {
				continue
			}
			way := to.minus(from)
			from = from.plus(point{way.x * here / (here - there), way.z * here / (here - there)})
		}
		onA := a.nearest(from)
		normal := headingOf(from.minus(onA))
		if normal.cosine(headingOf(from.minus(b.nearest(from)))) > alikeCosine {
			seams = append(seams, onA.plus(normal.times(radius)))
		}
	}
	return seams
}

// pathRound returns, in order, points on the way of a body that slides round s. On a box's sides they
// keep to a rectangle in its frame.
func (s *solid) pathRound(radius length, near geom.Rect) (path []point) {
	turn := wholeDegrees()
	if s.isRound() {
		for _, h := range turn {
			path = append(path, s.origin.plus(h.times(s.Radius+radius)))
		}
		return path
	}
	near = near.Clamped(s.ownRect())
	corners := [...]point{{s.HalfX, -s.HalfZ}, {-s.HalfX, -s.HalfZ}, {-s.HalfX, s.HalfZ}, {s.HalfX, s.HalfZ}} // clockwise, as yaws go
	add := func(own point, h heading) {
		own = own.plus(h.times(radius))
		path = append(path, s.at(own.x, own.z))
	}
	for i, corner := range corners {
		for degrees := 90 * i; degrees <= 90*i+90; degrees += 2 {
			add(corner, turn[degrees%360])
		}
		side := geom.RectAt(corner.vec()).Union(geom.RectAt(corners[(i+1)%4].vec()))
		from, to := pointOf(geom.RectAt(corner.vec()).Clamped(near.Clamped(side)).Low()), pointOf(geom.RectAt(corners[(i+1)%4].vec()).Clamped(near.Clamped(side)).Low())
		way := to.minus(from)
		count := min(from.distance(to)/max(radius/16, 1), 256) + 1
		for n := range count + 1 {
			add(from.plus(point{way.x * n / count, way.z * n / count}), turn[(90*i+90)%360])
		}
	}
	return path
}

// throwNear tries the raw positions along a seam with the real solver. It takes only those at which
// the body overlaps nothing, since a stick can get it to any of them.
func throwNear(d *draft, body physics.Body, seam point, normal heading) (fixmath.Vec, bool) {
	around := d.solidsNear(seam, body.Radius+2*seamLength, maxSolids)
	var report physics.Report
	body.Speed = 0
	for along := length(-seamLength); along <= seamLength; along++ {
		for out := -3 * tolerance; out <= tolerance; out++ {
			at := seam.plus(normal.left().times(along)).plus(normal.times(out))
			if around.anyWithin(at, body.Radius-tolerance/2) {
				continue
			}
			body.Position.X, body.Position.Z = at.x, at.z
			d.world.Step(body, normal.times(fixmath.One).vec(), &report)
			if len(report.Contacts) < 2 {
				continue
			}
			d.world.Step(body, headingOf(pointOf(report.Cone.Center)).times(fixmath.One).vec(), &report)
			if report.Throws {
				return body.Position, true
			}
		}
	}
	return fixmath.Vec{}, false
}
