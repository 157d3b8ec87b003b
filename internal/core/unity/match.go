package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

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
	known, followed := yawCache{}, r.Follow(o)
	placed := func(n int) *levels.Collider { return new(r.placed(known.asImported(mine[n]))) }
	earlier := func(n int) Fingerprint {
		if followed[n] < 0 {
			return Fingerprint{}
		}
		return o.Fingerprints[followed[n]].content()
	}
	byFields := func(keep func(levels.Collider) levels.Collider, choose func(left, right []int)) {
		pairBy(p, func(n int) levels.Collider { return keep(*placed(n)) }, func(n int) levels.Collider { return keep(theirs[n]) }, choose)
	}
	// Colliders of one path go by occurrence, in the order that the scene had when the level was taken.
	byOccurrence := func(left, right []int) {
		slices.SortStableFunc(right, func(a, b int) int { return followed[a] - followed[b] })
		p.align(left, right, func(l, r int) int64 { return unlikeness(&mine[l].Collider, &theirs[r].Collider) })
	}

	byFields(func(c levels.Collider) levels.Collider { c.Yaw = 0; return c }, p.inOrder)
	byFields(func(c levels.Collider) levels.Collider { c.Yaw, c.Path = 0, ""; return c }, p.inOrder)
	pairBy(p, func(n int) Fingerprint { return contentOf(placed(n)) }, earlier, p.inOrder)
	pairBy(p, func(n int) pathHash { return hashPath(placed(n).Path) }, func(n int) pathHash { return earlier(n).path }, byOccurrence)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Path: c.Path} }, byOccurrence)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Collider: c.Collider} }, p.inOrder)
	return p.partner
}

// unlikeness weighs first how many of shape, place, size and turn differ, and then the distance.
func unlikeness(a, b *physics.Collider) int64 {
	const farthest = 1 << 32
	weight := min(int64((a.Center.X-b.Center.X).Abs()+(a.Center.Z-b.Center.Z).Abs()), farthest)
	for _, same := range []bool{a.Shape == b.Shape, a.Center == b.Center, a.HalfX == b.HalfX && a.HalfZ == b.HalfZ && a.Radius == b.Radius, a.Right == b.Right} {
		if !same {
			weight += farthest
		}
	}
	return weight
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
