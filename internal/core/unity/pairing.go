package unity

import "slices"

// pairing pairs the items of a left list with those of a right one, in rounds from the surest
// likeness to the faintest.
type pairing struct {
	partner []int // for each on the left, its index on the right, or -1
	taken   []bool
}

// newPairing starts with the items that are alike and have the same index, which is nearly all.
func newPairing(left, right int, alike func(i int) bool) *pairing {
	p := &pairing{slices.Repeat([]int{-1}, left), make([]bool, right)}
	for i := range min(left, right) {
		if alike(i) {
			p.pair(i, i)
		}
	}
	return p
}

func (p *pairing) pair(left, right int) { p.partner[left], p.taken[right] = right, true }

func (p *pairing) inOrder(left, right []int) {
	for i := range min(len(left), len(right)) {
		p.pair(left[i], right[i])
	}
}

// pairBy groups the free items by a key, and lets choose pair those of each group. An item with the
// zero key stays free.
func pairBy[K comparable](p *pairing, leftKey, rightKey func(int) K, choose func(left, right []int)) {
	var zero K
	left, right := map[K][]int{}, map[K][]int{}
	for i, partner := range p.partner {
		if partner < 0 {
			key := leftKey(i)
			left[key] = append(left[key], i)
		}
	}
	for i := 0; i < len(p.taken) && len(left) > 0; i++ {
		if !p.taken[i] {
			key := rightKey(i)
			right[key] = append(right[key], i)
		}
	}
	for key, group := range left { // each group is independent of the others
		if key != zero {
			choose(group, right[key])
		}
	}
}

// align pairs two lists in order. Of the longer it leaves out the items that make the pairs most
// alike, or the last ones if weighing them all would take too long.
func (p *pairing) align(left, right []int, unlikeness func(left, right int) int64) {
	const mostPairs = 1 << 21
	count, spare := min(len(left), len(right)), max(len(left)-len(right), len(right)-len(left))
	if spare == 0 || count*(spare+1) > mostPairs {
		p.inOrder(left, right)
		return
	}
	pairAt := func(i, skipped int) (int, int) {
		if len(left) < len(right) {
			return left[i], right[i+skipped]
		}
		return left[i+skipped], right[i]
	}
	// least[i][k] is the least cost of the pairs from i on, once k items have been left out.
	least := make([][]int64, count+1)
	least[count] = make([]int64, spare+1)
	for i := count - 1; i >= 0; i-- {
		least[i] = make([]int64, spare+1)
		for k := spare; k >= 0; k-- {
			least[i][k] = unlikeness(pairAt(i, k)) + least[i+1][k]
			if k < spare {
				least[i][k] = min(least[i][k], least[i][k+1])
			}
		}
	}
	for i, k := 0, 0; i < count; i++ {
		for least[i][k] != unlikeness(pairAt(i, k))+least[i+1][k] {
			k++
		}
		p.pair(pairAt(i, k))
	}
}
