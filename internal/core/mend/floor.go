package mend

import (
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/physics"
)

// maxRows bounds the rows of a floor, so that a very large level gets larger cells.
const maxRows = 4096

// heroFloor is where the centre of a body can be: the cells that it can walk to from the spawn point.
type heroFloor struct {
	floor.Cells
	radius length
}

// floorOf returns the floor of a hero. It keeps within a margin round the original's colliders.
func (d *draft) floorOf(ctx context.Context, hero roster.Hero) *heroFloor {
	for _, known := range d.floors {
		if known.radius == hero.Radius {
			return known
		}
	}
	area, ground := d.bounds().Grown(4*hero.Radius), physics.NewStage(d.world).Floor(hero.Radius, physics.MaybeOpen)
	cells := floor.Reachable(ctx, ground, d.starts, area, floor.CellSize(hero.Radius/8, area, maxRows))
	d.floors = append(slices.Clip(d.floors), &heroFloor{cells, hero.Radius})
	return d.floors[len(d.floors)-1]
}

func (f *heroFloor) holds(p point) bool { return f.Contains(p.vec()) }

// isNear reports whether the floor has a point within about a distance of p.
func (f *heroFloor) isNear(p point, distance length) bool {
	spacing := max(distance/16, 1)
	for z := -distance; z <= distance; z += spacing {
		for x := -distance; x <= distance; x += spacing {
			if f.holds(p.plus(point{x, z})) {
				return true
			}
		}
	}
	return false
}

// maxCells bounds the side of a patch, so that a very large one gets larger cells.
const maxCells = 384

// patch is a grid over a part of the level, which tells what a change does to one hero's floor.
//
// A cell is open if the body might fit somewhere in it, so no way that the body fits through is missed.
type patch struct {
	floor.Grid // of the cells' middles
	radius     length
	spawns     []fixmath.Vec
	colliders  []physics.Collider

	open        []bool
	live        []bool // the open cells that the hero can get to
	pieces      int    // the groups of live cells
	islands     int    // the groups of cells that are not live
	nearProblem int    // the live cell that is nearest to the problem, or -1
}

// newPatch lays a grid over an area of a draft. known may hold more than the hero's floor there.
func newPatch(d *draft, radius length, area geom.Rect, known *heroFloor) *patch {
	cell := cellFor(area, radius)
	grid := floor.Grid{Origin: area.Low(), Step: cell, Width: int(area.Size().X/cell) + 1, Height: int(area.Size().Z/cell) + 1}
	p := &patch{Grid: grid, radius: radius, spawns: d.starts}
	for _, s := range d.solidsIn(area.Grown(radius + cell)) {
		p.colliders = append(p.colliders, s.Collider.Collider)
	}
	p.sample()
	p.flood(func(i int) bool { return known.Contains(p.Point(i)) })
	return p
}

func cellFor(area geom.Rect, radius length) length {
	return max(radius/8, max(area.Size().X, area.Size().Z)/maxCells, 1)
}

// after returns the patch with some solids gone and one added, which may be nil.
func (p *patch) after(gone solids, added *solid) *patch {
	next := *p
	next.colliders = slices.Clone(p.colliders)
	for _, s := range gone {
		if i := slices.Index(next.colliders, s.Collider.Collider); i >= 0 {
			next.colliders = slices.Delete(next.colliders, i, i+1)
		}
	}
	if added != nil {
		next.colliders = append(next.colliders, added.Collider.Collider)
	}
	next.sample()
	next.flood(func(i int) bool { return p.live[i] })
	return &next
}

func (p *patch) middle(i int) point { return pointOf(p.Point(i)) }

// indexOf returns the cell that is nearest to a point.
func (p *patch) indexOf(at point) (x, z int) {
	x, z = int((at.x-p.Origin.X+p.Step/2)/p.Step), int((at.z-p.Origin.Z+p.Step/2)/p.Step)
	return min(max(x, 0), p.Width-1), min(max(z, 0), p.Height-1)
}

// sample finds the open cells. No point of a cell is more than three quarters of its width from its middle.
func (p *patch) sample() {
	f := floor.AtLeast(max(p.radius-p.Step*3/4, 1), physics.NewWorld(p.colliders))
	p.open = make([]bool, p.Len())
	for z := range p.Height {
		p.Row(f, z, func(x0, x1 int, _ physics.Region) {
			for x := x0; x < x1; x++ {
				p.open[z*p.Width+x] = true
			}
		})
	}
}

// flood marks as live each group of open cells that has one that was, and reaches the edge or the
// spawn point. It counts those, and the islands.
func (p *patch) flood(was func(i int) bool) {
	p.live, p.pieces, p.islands = make([]bool, p.Len()), 0, 0
	var spawns []int
	for _, spawn := range p.spawns {
		x, z := p.indexOf(pointOf(spawn))
		spawns = append(spawns, z*p.Width+x)
	}
	p.groups(func(i int) bool { return p.open[i] }, func(group []int) {
		if slices.ContainsFunc(group, was) && slices.ContainsFunc(group, func(i int) bool { return p.atEdge(i) || slices.Contains(spawns, i) }) {
			p.pieces++
			for _, i := range group {
				p.live[i] = true
			}
		}
	})
	p.groups(func(i int) bool { return !p.live[i] }, func([]int) { p.islands++ })
}

func (p *patch) atEdge(i int) bool {
	return i < p.Width || i >= len(p.live)-p.Width || i%p.Width == 0 || i%p.Width == p.Width-1
}

// groups visits each group of member cells that are joined by their sides.
func (p *patch) groups(member func(i int) bool, visit func(group []int)) {
	waits := make([]bool, p.Len())
	for i := range waits {
		waits[i] = member(i)
	}
	group := make([]int, 0, len(waits))
	take := func(i int, exists bool) {
		if exists && waits[i] {
			waits[i], group = false, append(group, i)
		}
	}
	for first := range waits {
		group = group[:0]
		take(first, true)
		for n := 0; n < len(group); n++ {
			i := group[n]
			x := i % p.Width
			take(i-1, x > 0)
			take(i+1, x < p.Width-1)
			take(i-p.Width, i >= p.Width)
			take(i+p.Width, i+p.Width < len(waits))
		}
		if len(group) > 0 {
			visit(group)
		}
	}
}

// effect is what a change does to a floor.
type effect struct {
	lost   fixmath.Num // in square units
	closes bool        // two obstacles that the hero could pass between are one now, or the floor is in more pieces
	opens  bool        // it can pass where it could not, or get to a floor that was walled off
}

func (p *patch) effectOf(next *patch) (e effect) {
	e.closes, e.opens = next.islands < p.islands || next.pieces > p.pieces, next.islands > p.islands || next.pieces < p.pieces
	var lost length
	for i, live := range p.live {
		if live && !next.live[i] {
			lost++
		}
		e.opens = e.opens || !live && next.live[i] && p.open[i]
	}
	e.lost = (lost * p.Step).Mul(p.Step)
	return e
}

// nearestLive returns the live cell that is nearest to a point, or -1.
func (p *patch) nearestLive(to point) int {
	best, least := -1, length(0)
	for i, live := range p.live {
		if d := p.middle(i).minus(to); live && (best < 0 || d.x*d.x+d.z*d.z < least) {
			best, least = i, d.x*d.x+d.z*d.z
		}
	}
	return best
}

// starts returns a free position in each live group that reaches into the scope.
func (p *patch) starts(free, inScope func(point) bool) (starts []point) {
	p.groups(func(i int) bool { return p.live[i] }, func(group []int) {
		first := slices.IndexFunc(group, func(i int) bool { return inScope(p.middle(i)) })
		if first < 0 {
			return
		}
		for _, i := range slices.Concat(group[first:], group[:first]) {
			if free(p.middle(i)) {
				starts = append(starts, p.middle(i))
				return
			}
		}
	})
	return starts
}
