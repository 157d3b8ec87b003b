package physics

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
