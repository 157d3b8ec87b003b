// Package floor samples a [physics.Floor] on a grid: to draw it, to measure its area, and to find a spawn
// point on it. Where a body fits, and which places are joined, is decided by the physics.Floor alone.
package floor

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// overlap is how far a body may be in a collider and still fit on a [physics.Floor].
const overlap = 2

// AtLeast returns the floor of the points that are at least a distance from every collider of a world.
func AtLeast(distance fixmath.Num, world *physics.World) *physics.Floor {
	return physics.NewStage(world).Floor(distance+overlap, physics.MaybeOpen)
}

// Grid is a rectangle of sample points, numbered row by row from Origin.
type Grid struct {
	Origin        fixmath.Vec
	Step          fixmath.Num
	Width, Height int
}

// Len counts the samples.
func (g Grid) Len() int { return g.Width * g.Height }

// Point returns where a sample is.
func (g Grid) Point(i int) fixmath.Vec {
	return fixmath.Vec{X: g.Origin.X + fixmath.Num(i%g.Width)*g.Step, Z: g.Origin.Z + fixmath.Num(i/g.Width)*g.Step}
}

// Row visits the runs of samples of row z that are on a floor, from left to right: those from x0 up to
// x1, not included.
func (g Grid) Row(f *physics.Floor, z int, visit func(x0, x1 int, r physics.Region)) {
	left := g.Origin.X
	f.Row(g.Origin.Z+fixmath.Num(z)*g.Step, left, left+fixmath.Num(g.Width-1)*g.Step, func(from, to fixmath.Num, r physics.Region) {
		if x0, x1 := int((from-left+g.Step-1)/g.Step), int((to-left)/g.Step)+1; x0 < x1 {
			visit(x0, x1, r)
		}
	})
}

// Cells is a part of a floor, as the square cells whose middles are on it.
type Cells struct {
	// Size is a cell's width, a power of two. Cell x of row z begins at (x × Size, z × Size).
	Size fixmath.Num
	// Strips are sorted by Z and then by X0. No two of a row touch.
	Strips []Strip
}

// Strip is the cells from X0 up to X1, not included, of row Z.
type Strip struct{ Z, X0, X1 int32 }

// CellSize returns the greatest power of two up to want, or a larger one if an area would otherwise have
// more than about maxRows rows or columns.
func CellSize(want fixmath.Num, area geom.Rect, maxRows int) fixmath.Num {
	size := max(want, max(area.Size().X, area.Size().Z)/fixmath.Num(maxRows), 1)
	return 1 << (bits.Len64(uint64(size)) - 1)
}

// Reachable returns the cells within an area that a body can walk to from any of some places. It is
// incomplete if ctx is done.
func Reachable(ctx context.Context, f *physics.Floor, from []fixmath.Vec, area geom.Rect, size fixmath.Num) Cells {
	reached := map[physics.Region]bool{}
	for i := 0; i < len(from) && ctx.Err() == nil; i++ {
		if r, ok := f.Region(from[i]); ok {
			reached[r] = true
		}
	}
	// first returns the first cell whose middle is at or after a coordinate.
	first := func(a fixmath.Num) fixmath.Num { return (a + size - 1 - size/2) & -size / size }
	x, z := first(area.X0), first(area.Z0)
	grid := Grid{fixmath.Vec{X: x*size + size/2, Z: z*size + size/2}, size, int(first(area.X1) - x), int(first(area.Z1) - z)}
	cells := Cells{Size: size}
	for row := 0; row < grid.Height && grid.Width > 0 && ctx.Err() == nil; row++ {
		grid.Row(f, row, func(x0, x1 int, r physics.Region) {
			if reached[r] {
				cells.add(Strip{int32(z) + int32(row), int32(x) + int32(x0), int32(x) + int32(x1)})
			}
		})
	}
	return cells
}

// Union returns the cells of both, at the larger of their sizes.
func (c Cells) Union(other Cells) Cells {
	for len(c.Strips) > 0 && c.Size < other.Size {
		c = c.Coarser()
	}
	for len(other.Strips) > 0 && other.Size < c.Size {
		other = other.Coarser()
	}
	strips, both := slices.Concat(c.Strips, other.Strips), Cells{Size: max(c.Size, other.Size)}
	slices.SortFunc(strips, func(a, b Strip) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X0, b.X0)) })
	for _, s := range strips {
		both.add(s)
	}
	return both
}

// add appends a strip that sorts last, and joins it to the one before if they touch.
func (c *Cells) add(s Strip) {
	if last := len(c.Strips) - 1; last >= 0 && c.Strips[last].Z == s.Z && s.X0 <= c.Strips[last].X1 {
		c.Strips[last].X1 = max(c.Strips[last].X1, s.X1)
	} else {
		c.Strips = append(c.Strips, s)
	}
}

// Coarser returns the cells of twice the size that cover c.
func (c Cells) Coarser() Cells {
	halved := make([]Strip, len(c.Strips))
	for i, s := range c.Strips {
		halved[i] = Strip{s.Z >> 1, s.X0 >> 1, (s.X1 + 1) >> 1}
	}
	slices.SortFunc(halved, func(a, b Strip) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X0, b.X0)) })
	coarser := Cells{Size: 2 * c.Size}
	for _, s := range halved {
		coarser.add(s)
	}
	return coarser
}

// from returns the strips that end after cell x of row z, or lie in a later row.
func (c Cells) from(x, z int32) []Strip {
	i, _ := slices.BinarySearchFunc(c.Strips, Strip{Z: z, X1: x + 1}, func(a, b Strip) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X1, b.X1))
	})
	return c.Strips[i:]
}

// Contains reports whether p is in one of the cells.
func (c Cells) Contains(p fixmath.Vec) bool {
	shift := bits.TrailingZeros64(uint64(c.Size))
	x, z := int32(p.X>>shift), int32(p.Z>>shift)
	rest := c.from(x, z)
	return len(rest) > 0 && rest[0].Z == z && rest[0].X0 <= x
}

// Area returns the area in square units.
func (c Cells) Area() fixmath.Num { return c.AreaOutside(Cells{}) }

// AreaOutside returns the area, in square units, that is not in other cells of the same size.
func (c Cells) AreaOutside(other Cells) fixmath.Num {
	var count fixmath.Num
	for _, s := range c.Strips {
		count += fixmath.Num(s.X1 - s.X0)
		for rest := other.from(s.X0, s.Z); len(rest) > 0 && rest[0].Z == s.Z && rest[0].X0 < s.X1; rest = rest[1:] {
			count -= fixmath.Num(min(rest[0].X1, s.X1) - max(rest[0].X0, s.X0))
		}
	}
	return (count * c.Size).Mul(c.Size)
}
