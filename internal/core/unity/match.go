package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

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

// Follow returns for each of the scene's colliders the index of its fingerprint in an earlier origin,
// or -1. It goes by fileID, or else by path and occurrence. The origin may be nil.
func (r *Result) Follow(o *Origin) []int {
	var earlier []Fingerprint
	if o != nil {
		earlier = o.Fingerprints
	}
	if last := len(earlier) - 1; last >= 0 && earlier[last].isPlayer() {
		earlier = earlier[:last]
	}
	now := r.Level.Colliders
	p := newPairing(len(now), len(earlier), func(n int) bool { return r.idOf(n) == earlier[n].id })
	pairBy(p, r.idOf, func(i int) fileID { return earlier[i].id }, p.inOrder)
	pairBy(p, func(n int) Fingerprint { return contentOf(&now[n]) }, func(i int) Fingerprint { return earlier[i].content() }, p.inOrder)
	pairBy(p, func(n int) pathHash { return hashPath(now[n].Path) }, func(i int) pathHash { return earlier[i].path }, p.inOrder)
	return p.partner
}

// Match returns for each of a level's colliders its index in the scene, or -1. A level holds no
// fileIDs, so an edited collider is found by its path in the origin, which has them, and without
// an origin by its path in the scene.
func (r *Result) Match(level *levels.Level, o *Origin) []int {
	mine, theirs := level.Colliders, r.Level.Colliders
	p := newPairing(len(mine), len(theirs), func(n int) bool { return mine[n] == theirs[n] })
	if !slices.Contains(p.partner, -1) {
		return p.partner
	}
	known, followed := yaws{}, r.Follow(o)
	placed := func(n int) *levels.Collider { return new(r.placed(known.wanted(mine[n]))) }
	earlier := func(n int) Fingerprint {
		if followed[n] < 0 {
			return Fingerprint{}
		}
		return o.Fingerprints[followed[n]].content()
	}
	byFields := func(keep func(levels.Collider) levels.Collider, choose func(left, right []int)) {
		pairBy(p, func(n int) levels.Collider { return keep(*placed(n)) }, func(n int) levels.Collider { return keep(theirs[n]) }, choose)
	}
	nearest := func(left, right []int) { p.nearest(mine, theirs, left, right) }

	byFields(func(c levels.Collider) levels.Collider { c.Yaw = 0; return c }, p.inOrder)
	byFields(func(c levels.Collider) levels.Collider { c.Yaw, c.Path = 0, ""; return c }, p.inOrder)
	pairBy(p, func(n int) Fingerprint { return contentOf(placed(n)) }, earlier, p.inOrder)
	pairBy(p, func(n int) pathHash { return hashPath(placed(n).Path) }, func(n int) pathHash { return earlier(n).path }, nearest)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Path: c.Path} }, nearest)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Collider: c.Collider} }, p.inOrder)
	return p.partner
}

// nearest pairs colliders of one path by occurrence. If some were added or deleted, so that the count
// is no guide, each takes the one that it is most like.
func (p *pairing) nearest(mine, theirs []levels.Collider, left, right []int) {
	const mostPairs = 1 << 16
	if len(left) == len(right) || len(left)*len(right) > mostPairs {
		p.inOrder(left, right)
		return
	}
	type candidate struct {
		left, right int
		unlike      [3]int64
	}
	var all []candidate
	for _, l := range left {
		for _, r := range right {
			all = append(all, candidate{l, r, unlikeness(mine[l].Collider, theirs[r].Collider)})
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return slices.Compare(a.unlike[:], b.unlike[:]) })
	for _, c := range all {
		if p.partner[c.left] < 0 && !p.taken[c.right] {
			p.pair(c.left, c.right)
		}
	}
}

// unlikeness is whether the shapes differ, then how many of place, size and turn do, then the distance.
func unlikeness(a, b physics.Collider) (unlike [3]int64) {
	if a.Shape != b.Shape {
		unlike[0] = 1
	}
	for _, same := range []bool{a.Center == b.Center, a.HalfX == b.HalfX && a.HalfZ == b.HalfZ && a.Radius == b.Radius, a.Right == b.Right} {
		if !same {
			unlike[1]++
		}
	}
	unlike[2] = int64((a.Center.X - b.Center.X).Abs() + (a.Center.Z - b.Center.Z).Abs())
	return unlike
}

// placed gives a collider that lacks them the name and the path that it gets as a new object.
func (r *Result) placed(c levels.Collider) levels.Collider {
	if c.Shape == physics.Cylinder {
		c.Name = cmp.Or(c.Name, "Cylinder")
	}
	c.Name = cmp.Or(c.Name, "Box")
	if c.Path == "" && r.root != none {
		c.Path = r.scene.pathOf(r.root) + "/" + c.Name
	}
	c.Path = cmp.Or(c.Path, c.Name)
	return c
}
