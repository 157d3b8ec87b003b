package physics

import (
	"math/bits"
	"slices"
)

// grid lists, for each square cell, the colliders that come within a quarter of a cell of it. That
// margin lets an ordinary tick read a single list. Cells share a table of buckets, so the memory
// depends on the number of colliders and not on how far apart they lie.
type grid struct {
	shift   uint    // a cell is 2^shift raw wide
	margin  int64   // raw
	stride  int64   // buckets from one row of cells to the next
	mask    int64   // the number of buckets, less one
	starts  []int32 // bucket b is entries[starts[b]:starts[b+1]], in rising order of index
	entries []entry
}

const (
	minCellShift = 12 // 4 units: the margin then holds a usual body and its step
	// The grid holds this many entries at most. The spare ones are for the outer walls of a level.
	entriesPerCollider = 8
	spareEntries       = 1 << 14
)

// cells is a block of cells, ends included.
type cells struct{ x0, z0, x1, z1 int64 }

func (c cells) count() int64 { return (c.x1 - c.x0 + 1) * (c.z1 - c.z0 + 1) }

// newGrid takes the entries that fit its memory, and returns them and the ones that are too large.
func newGrid(all []entry) (g grid, small, large []entry) {
	g.shift = max(minCellShift, uint(bits.Len64(uint64(medianExtent(all)))))
	g.margin = 1 << g.shift / 4

	// Admit colliders in classes by the number of cells that they cover, the smallest first.
	class := func(e entry) int { return bits.Len64(uint64(g.covered(e.bounds).count())) }
	var cost [64]int64
	for _, e := range all {
		cost[class(e)] += g.covered(e.bounds).count()
	}
	total, classes := int64(0), 0
	for ; classes < len(cost) && total+cost[classes] <= int64(len(all))*entriesPerCollider+spareEntries; classes++ {
		total += cost[classes]
	}
	small = make([]entry, 0, len(all))
	for _, e := range all {
		if class(e) < classes {
			small = append(small, e)
		} else {
			large = append(large, e)
		}
	}
	g.size(small, total)
	g.fill(small)
	return g, small, large
}

func medianExtent(all []entry) int64 {
	if len(all) == 0 {
		return 0
	}
	// A sample will do: the size of a cell affects speed alone.
	var extents []int64
	for i := 0; i < len(all); i += len(all)/512 | 1 {
		extents = append(extents, all[i].bounds.extent())
	}
	slices.Sort(extents)
	return extents[len(extents)/2]
}

// size chooses the table. A compact level gets a bucket for each cell. In any other, rows wrap
// round the table by the golden ratio, which spreads them most evenly.
func (g *grid) size(small []entry, total int64) {
	buckets := int64(1) << bits.Len64(uint64(total))
	g.mask, g.stride = buckets-1, buckets*40503>>16|1
	if len(small) == 0 {
		return
	}
	whole := small[0].bounds
	for _, e := range small {
		whole = whole.union(e.bounds)
	}
	if c := g.covered(whole); c.count() <= buckets {
		g.stride = c.x1 - c.x0 + 1
	}
}

// fill sorts entries into buckets by counting. An entry goes once into a bucket that several of its
// cells share.
func (g *grid) fill(small []entry) {
	last := make([]int32, g.mask+1) // 1 + the index of the latest entry in each bucket
	each := func(put func(bucket int64, e entry)) {
		clear(last)
		for _, e := range small {
			c := g.covered(e.bounds)
			for z := c.z0; z <= c.z1; z++ {
				for x := c.x0; x <= c.x1; x++ {
					if b := g.bucket(x, z); last[b] != e.index+1 {
						last[b] = e.index + 1
						put(b, e)
					}
				}
			}
		}
	}
	// Counts are kept two places up, and cursors one place up, where they end as the starts.
	g.starts = make([]int32, g.mask+3)
	each(func(b int64, _ entry) { g.starts[b+2]++ })
	for b := 1; b < len(g.starts); b++ {
		g.starts[b] += g.starts[b-1]
	}
	g.entries = make([]entry, g.starts[len(g.starts)-1])
	each(func(b int64, e entry) {
		g.entries[g.starts[b+1]] = e
		g.starts[b+1]++
	})
}

func (g *grid) bucket(x, z int64) int64 { return (x + z*g.stride) & g.mask }

func (g *grid) list(x, z int64) []entry {
	b := g.bucket(x, z)
	return g.entries[g.starts[b]:g.starts[b+1]]
}

// covered returns the cells that list a collider with these bounds.
func (g *grid) covered(b rect) cells {
	m, s := g.margin, g.shift&63
	return cells{(int64(b.x0) - m) >> s, (int64(b.z0) - m) >> s, (int64(b.x1) + m) >> s, (int64(b.z1) + m) >> s}
}

// needed returns cells that between them list every collider that overlaps area. The margin is
// taken off each side, and an area narrower than two margins needs one cell only.
func (g *grid) needed(area rect) cells {
	m, s := g.margin, g.shift&63
	x, z := (int64(area.x0)+m)>>s, (int64(area.z0)+m)>>s
	return cells{x, z, max(x, (int64(area.x1)-m)>>s), max(z, (int64(area.z1)-m)>>s)}
}
