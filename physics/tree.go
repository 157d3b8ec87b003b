package physics

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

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
