package check

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// maxStrips and maxRows bound a floor, so that drawing it stays cheap.
const maxStrips, maxRows = 20_000, 2048

// Floor is where the body fits and can get to without a breach, in square cells.
type Floor struct {
	// Cell is a cell's width. Cell x of row z begins at (x × Cell, z × Cell).
	Cell fixmath.Num
	// Strips are sorted by Z and then by X0.
	Strips []Strip
}

// Strip is the cells from X0 up to X1, not included, of row Z.
type Strip struct{ Z, X0, X1 int32 }

// Area returns the floor's area in square units, rounded down.
func (f Floor) Area() int64 {
	var count int64
	for _, strip := range f.Strips {
		count += int64(strip.X1 - strip.X0)
	}
	return count * int64(f.Cell) * int64(f.Cell) / int64(fixmath.One*fixmath.One)
}

// floor returns all the floor that is joined to a node of the search.
func (c *checker) floor() Floor {
	s := c.search
	area := s.bounds.With(s.level.Player.Position)
	if s.allowed.has(escape) {
		area = s.area
	}
	size := area.Size()
	floor := Floor{Cell: 1 << (bits.Len64(uint64(max(s.radius/2, max(size.X, size.Z)*2/maxRows, 1))) - 1)}
	from := make([]fixmath.Vec, len(s.nodes))
	for i, n := range s.nodes {
		from[i] = n.position
	}
	c.prover.Ground(c.ctx, from, area, floor.Cell, func(z, x0, x1 fixmath.Num) {
		floor.Strips = append(floor.Strips, Strip{int32(z), int32(x0), int32(x1)})
	})
	for floor.Strips = joined(floor.Strips); len(floor.Strips) > maxStrips; {
		for i, strip := range floor.Strips {
			floor.Strips[i] = Strip{strip.Z >> 1, strip.X0 >> 1, (strip.X1 + 1) >> 1}
		}
		floor = Floor{2 * floor.Cell, joined(floor.Strips)}
	}
	return floor
}

// joined sorts strips, and returns them with those that touch made one.
func joined(strips []Strip) (whole []Strip) {
	slices.SortFunc(strips, func(a, b Strip) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X0, b.X0)) })
	for _, strip := range strips {
		if last := len(whole) - 1; last >= 0 && whole[last].Z == strip.Z && strip.X0 <= whole[last].X1 {
			whole[last].X1 = max(whole[last].X1, strip.X1)
		} else {
			whole = append(whole, strip)
		}
	}
	return whole
}
