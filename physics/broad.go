package physics

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
)

// broadPhase finds the colliders whose bounds overlap an area. The grid answers the small queries of
// a tick in constant time. The trees take what a grid is bad at: huge colliders, wide queries and
// crowded cells.
type broadPhase struct {
	grid  grid
	small tree // the colliders of the grid
	large tree // the others
}

// Past these the tree is quicker than the grid.
const (
	maxCells = 36
	maxList  = 48
)

func newBroadPhase(all []entry) broadPhase {
	g, small, large := newGrid(all)
	return broadPhase{g, newTree(small), newTree(large)}
}

// list is the fast path. If ok, it returns at most maxList entries in rising order of index, among
// which are all that overlap area.
func (b *broadPhase) list(area rect) (entries []entry, ok bool) {
	c := b.grid.needed(area)
	if c.x0 != c.x1 || c.z0 != c.z1 || len(b.large) > 0 {
		return nil, false
	}
	entries = b.grid.list(c.x0, c.z0)
	return entries, len(entries) <= maxList
}

// visit yields each entry that overlaps area once, in no useful order, and reports whether yield let
// it finish.
func (b *broadPhase) visit(area rect, yield func(entry) bool) bool {
	if !b.large.visit(area, yield) {
		return false
	}
	c := b.grid.needed(area)
	if !b.suitsGrid(c) {
		return b.small.visit(area, yield)
	}
	for z := c.z0; z <= c.z1; z++ {
		for x := c.x0; x <= c.x1; x++ {
			for _, e := range b.grid.list(x, z) {
				if !e.bounds.overlaps(area) {
					continue
				}
				// Of the cells that list a collider, only the first yields it.
				own := b.grid.covered(e.bounds)
				if x == max(own.x0, c.x0) && z == max(own.z0, c.z0) && !yield(e) {
					return false
				}
			}
		}
	}
	return true
}

func (b *broadPhase) suitsGrid(c cells) bool {
	if c.count() > maxCells {
		return false
	}
	for z := c.z0; z <= c.z1; z++ {
		for x := c.x0; x <= c.x1; x++ {
			if len(b.grid.list(x, z)) > maxList {
				return false
			}
		}
	}
	return true
}

// rect is a closed rectangle on the ground, in raw units. 32 bits hold twice the range that a body
// may roam, and halve the memory that a query reads.
type rect struct{ x0, z0, x1, z1 int32 }

// rectOf clamps its corners, which never parts two rectangles that overlap.
func rectOf(x0, z0, x1, z1 fixmath.Num) rect {
	clamp := func(a fixmath.Num) int32 { return int32(min(max(a, math.MinInt32), math.MaxInt32)) }
	return rect{clamp(x0), clamp(z0), clamp(x1), clamp(z1)}
}

// around returns the square that extends reach from p.
func around(p fixmath.Vec, reach fixmath.Num) rect {
	return rectOf(p.X-reach, p.Z-reach, p.X+reach, p.Z+reach)
}

// overlaps takes one branch instead of four, since each of them would be hard to predict.
func (a rect) overlaps(b rect) bool {
	return (int64(a.x1)-int64(b.x0))|(int64(b.x1)-int64(a.x0))|
		(int64(a.z1)-int64(b.z0))|(int64(b.z1)-int64(a.z0)) >= 0
}

func (a rect) union(b rect) rect {
	return rect{min(a.x0, b.x0), min(a.z0, b.z0), max(a.x1, b.x1), max(a.z1, b.z1)}
}

func (a rect) grown(by fixmath.Num) rect {
	return rectOf(fixmath.Num(a.x0)-by, fixmath.Num(a.z0)-by, fixmath.Num(a.x1)+by, fixmath.Num(a.z1)+by)
}

// extent returns the longer side.
func (a rect) extent() int64 {
	return max(int64(a.x1)-int64(a.x0), int64(a.z1)-int64(a.z0))
}

// entry is a collider as the broad phase knows it.
type entry struct {
	bounds rect
	index  int32
}

// bounds covers c as either solver sees it. The classic solver's nearest point on a box is
// Right×a + Forward×b with a and b clamped, so it lies in the parallelogram of the stored axes
// however they are tilted, skewed or scaled. The swept solver's rectangle may stick out of that.
func (c *Collider) bounds(s *solid) rect {
	exact := vec{
		s.radius + s.half.along(direction{s.axis.x.abs(), s.axis.z.abs()}),
		s.radius + s.half.along(direction{s.axis.z.abs(), s.axis.x.abs()}),
	}.rounded()
	x, z := exact.X+1, exact.Z+1
	if c.Shape != Cylinder {
		halfX, halfZ := c.HalfX.Abs(), c.HalfZ.Abs()
		x = max(x, c.Right.X.Abs().Mul(halfX)+c.Forward.X.Abs().Mul(halfZ))
		z = max(z, c.Right.Z.Abs().Mul(halfX)+c.Forward.Z.Abs().Mul(halfZ))
	}
	return rectOf(c.Center.X-x, c.Center.Z-z, c.Center.X+x, c.Center.Z+z)
}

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

// tree is a hierarchy of bounding rectangles, laid out depth first. It answers any query in time
// that grows with the logarithm of its size, and takes two nodes for each collider of any size.
type tree []node

type node struct {
	entry       // the index is -1 in a branch
	next  int32 // the first node that is not below this one
}

// leaf is an entry with the place of its centre on the Z-order curve, which keeps neighbours close.
type leaf struct {
	entry
	order uint64
}

func newTree(entries []entry) tree {
	if len(entries) == 0 {
		return nil
	}
	leaves := make([]leaf, len(entries))
	for i, e := range entries {
		leaves[i] = leaf{e, spread(e.bounds.x0, e.bounds.x1)<<1 | spread(e.bounds.z0, e.bounds.z1)}
	}
	slices.SortFunc(leaves, func(a, b leaf) int { return cmp.Compare(a.order, b.order) })
	return make(tree, 0, 2*len(leaves)).grow(leaves)
}

// spread puts the bits of the middle of low and high, counted from the least int32, in the even places.
func spread(low, high int32) uint64 {
	v := uint64((int64(low)+int64(high))>>1 + 1<<31)
	v = (v | v<<16) & 0x0000FFFF0000FFFF
	v = (v | v<<8) & 0x00FF00FF00FF00FF
	v = (v | v<<4) & 0x0F0F0F0F0F0F0F0F
	v = (v | v<<2) & 0x3333333333333333
	return (v | v<<1) & 0x5555555555555555
}

// grow appends the subtree of some sorted leaves. It splits them at the first bit in which their
// orders differ, which is a straight cut through the level.
func (t tree) grow(leaves []leaf) tree {
	root := len(t)
	if len(leaves) == 1 {
		return append(t, node{leaves[0].entry, int32(root + 1)})
	}
	split := len(leaves) / 2
	if differ := leaves[0].order ^ leaves[len(leaves)-1].order; differ != 0 {
		bit := uint64(1) << (bits.Len64(differ) - 1)
		split = sort.Search(len(leaves), func(i int) bool { return leaves[i].order&bit != 0 })
	}
	t = append(t, node{}).grow(leaves[:split]).grow(leaves[split:])
	left := t[root+1]
	t[root] = node{entry{left.bounds.union(t[left.next].bounds), -1}, int32(len(t))}
	return t
}

// visit yields the entries that overlap area, and reports whether yield let it finish.
func (t tree) visit(area rect, yield func(entry) bool) bool {
	for i := 0; i < len(t); {
		n := &t[i]
		if !n.bounds.overlaps(area) {
			i = int(n.next)
			continue
		}
		if n.index >= 0 && !yield(n.entry) {
			return false
		}
		i++
	}
	return true
}
