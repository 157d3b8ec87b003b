package mend

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/roster"
)

// maxRows bounds the rows of a floor, so that a very large level gets larger cells.
const maxRows = 4096

// floor is where a hero's centre can be: the cells that it fits in and that are joined to the spawn point.
type floor struct {
	radius, cell length
	firstRow     length
	rows         [][]interval // in cells, sorted; the high end is not included
}

// floorOf returns the floor of a hero. It keeps within a margin round the original's colliders.
func (d *draft) floorOf(ctx context.Context, hero roster.Hero) *floor {
	for _, known := range d.floors {
		if known.radius == hero.Radius {
			return known
		}
	}
	area := d.bounds().Grown(4 * hero.Radius)
	width := max(hero.Radius/8, max(area.Size().X, area.Size().Z)/maxRows, 1)
	f := &floor{radius: hero.Radius, cell: 1 << (bits.Len64(uint64(width)) - 1)}
	f.firstRow = f.cellOf(area.Z0) - 1
	f.rows = make([][]interval, f.cellOf(area.Z1)+2-f.firstRow)
	level := d.levelFor(hero)
	proof.New(level, d.world, 1, 0).Ground(ctx, []fixmath.Vec{level.Player.Position}, area, f.cell, func(z, x0, x1 length) {
		f.rows[z-f.firstRow] = append(f.rows[z-f.firstRow], interval{x0, x1})
	})
	for _, row := range f.rows {
		slices.SortFunc(row, func(a, b interval) int { return cmp.Compare(a.low, b.low) })
	}
	d.floors = append(slices.Clip(d.floors), f)
	return f
}

func (f *floor) cellOf(coordinate length) length {
	return coordinate >> bits.TrailingZeros64(uint64(f.cell))
}

func (f *floor) holds(p point) bool {
	x, z := f.cellOf(p.x), f.cellOf(p.z)-f.firstRow
	if z < 0 || int(z) >= len(f.rows) {
		return false
	}
	row := f.rows[z]
	i, _ := slices.BinarySearchFunc(row, x, func(run interval, x length) int { return cmp.Compare(run.high, x+1) })
	return i < len(row) && row[i].low <= x
}

// lostTo returns the floor's area, and how much of it is missing from the same hero's in a later
// draft, in square units.
func (f *floor) lostTo(later *floor) (area, lost fixmath.Num) {
	var all, kept length
	for z, row := range f.rows {
		others := later.rows[z]
		for _, run := range row {
			all += run.size()
			for len(others) > 0 && others[0].high <= run.low {
				others = others[1:]
			}
			for i := 0; i < len(others) && others[i].low < run.high; i++ {
				kept += others[i].clipped(run).size()
			}
		}
	}
	return (all * f.cell).Mul(f.cell), ((all - kept) * f.cell).Mul(f.cell)
}

// isNear reports whether the floor has a point within about a distance of p.
func (f *floor) isNear(p point, distance length) bool {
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
