package unity

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Origin is what a level remembers of the scene that it was taken from: enough to import it in the
// same way, and to tell what has changed in it since.
type Origin struct {
	Scene   string // empty if it came through a pipe
	Options Options
	// Fingerprints has one for each collider in the import's order, and then the player's if it has an object.
	Fingerprints []Fingerprint
	Doubts       []Doubt
	Guess        *fixmath.Vec // the free spot that stood in for a spawn point, if the scene has none
}

// Coverage returns that of the import. o may be nil.
func (o *Origin) Coverage() (c Coverage) {
	if o != nil {
		c = Coverage{len(o.Fingerprints), o.Doubts}
	}
	if c.Imported > 0 && o.Fingerprints[c.Imported-1].isPlayer() {
		c.Imported--
	}
	return c
}

// Placed reports whether a spawn point is where the scene had its player.
func (o *Origin) Placed(spawn fixmath.Vec) bool {
	return len(o.Fingerprints) > 0 && o.Fingerprints[len(o.Fingerprints)-1] == playerFingerprint(spawn)
}

// Fingerprint stands for a collider as it was imported.
type Fingerprint struct {
	id    unityfile.FileID // of the component; 0 for the player
	path  pathHash
	value uint32 // a hash of the name and the shape
}

// pathHash is 24 bits of a hash of a path. A collision can only pair colliders in a roundabout way.
type pathHash uint32

// Origin returns the scene's present state, with its path and options as they were given.
func (r *Result) Origin() *Origin {
	o := &Origin{Scene: r.Scene.Path, Options: r.Options, Fingerprints: make([]Fingerprint, len(r.Sources), len(r.Sources)+1)}
	o.Options.MayBeEmpty, o.Doubts = false, r.Coverage.Doubts
	for n := range r.Sources {
		o.Fingerprints[n] = contentOf(&r.Level.Colliders[n])
		o.Fingerprints[n].id = r.idOf(n)
	}
	if r.Player != scenegraph.None {
		o.Fingerprints = append(o.Fingerprints, playerFingerprint(r.SpawnPosition))
	} else if r.Options.Spawn == nil || *r.Options.Spawn != r.SpawnPosition {
		o.Guess = new(r.SpawnPosition)
	}
	return o
}

// SameAs reports whether two imports gave the same level from the same components.
func (r *Result) SameAs(other *Result) bool {
	same := r.SpawnPosition == other.SpawnPosition && r.HasPlayer() == other.HasPlayer() && slices.Equal(r.Level.Colliders, other.Level.Colliders) &&
		slices.Equal(r.Coverage.Doubts, other.Coverage.Doubts)
	for n := 0; same && n < len(r.Sources); n++ {
		same = r.idOf(n) == other.idOf(n)
	}
	return same
}

// idOf returns the fileID of one of the level's colliders.
func (r *Result) idOf(n int) unityfile.FileID { return r.Scene.Colliders[r.Sources[n]].At.FlatID() }

// contentOf returns a collider's fingerprint without a fileID.
func contentOf(c *levels.Collider) Fingerprint {
	return Fingerprint{path: hashPath(c.Path), value: hashValue(c)}
}

func (f Fingerprint) content() Fingerprint { return Fingerprint{path: f.path, value: f.value} }

func (f Fingerprint) isPlayer() bool { return f.id == 0 }

func playerFingerprint(spawn fixmath.Vec) Fingerprint {
	return Fingerprint{value: hashValue(&levels.Collider{Collider: physics.Collider{Center: spawn}})}
}

// Saved levels hold the two hashes, so they never change.

func hashPath(path string) pathHash { return pathHash(hash([]byte(path)) >> 8) }

func hashValue(c *levels.Collider) uint32 {
	data := append(make([]byte, 0, 128), byte(c.Shape))
	for _, v := range []fixmath.Vec{c.Center, c.Right, c.Forward, {X: c.HalfX, Y: c.Radius, Z: c.HalfZ}} {
		for _, n := range []fixmath.Num{v.X, v.Y, v.Z} {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	return hash(append(data, c.Name...))
}

func hash(data []byte) uint32 {
	sum := sha256.Sum256(data)
	return binary.BigEndian.Uint32(sum[:])
}

// String returns "FILEID/PATH/VALUE", or "player/VALUE".
func (f Fingerprint) String() string {
	if f.isPlayer() {
		return fmt.Sprintf("player/%08x", f.value)
	}
	return fmt.Sprintf("%d/%06x/%08x", f.id, f.path, f.value)
}

// ParseFingerprint reads what [Fingerprint.String] wrote.
func ParseFingerprint(word string) (f Fingerprint, ok bool) {
	parts := strings.Split(word, "/")
	value, _ := strconv.ParseUint(parts[len(parts)-1], 16, 32)
	f.value = uint32(value)
	if len(parts) == 3 {
		id, _ := strconv.ParseInt(parts[0], 10, 64)
		path, _ := strconv.ParseUint(parts[1], 16, 24)
		f.id, f.path = unityfile.FileID(id), pathHash(path)
	}
	return f, f.String() == word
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
	pairBy(p, r.idOf, func(i int) unityfile.FileID { return earlier[i].id }, p.inOrder)
	pairBy(p, func(n int) Fingerprint { return contentOf(&now[n]) }, func(i int) Fingerprint { return earlier[i].content() }, p.inOrder)
	pairBy(p, func(n int) pathHash { return hashPath(now[n].Path) }, func(i int) pathHash { return earlier[i].path }, p.inOrder)
	return p.partner
}

// Drift is what has happened in a scene since an origin was recorded.
type Drift struct {
	Added, Changed []bool // for each of the scene's colliders
	PlayerMoved    bool
	removed        map[pathHash]int
}

// Since compares the scene with an earlier origin.
func (r *Result) Since(o *Origin) *Drift {
	d := &Drift{removed: map[pathHash]int{}}
	for _, f := range o.Fingerprints {
		if !f.isPlayer() {
			d.removed[f.path]++
		}
	}
	for n, was := range r.Follow(o) {
		d.Added = append(d.Added, was < 0)
		d.Changed = append(d.Changed, was >= 0 && o.Fingerprints[was].value != hashValue(&r.Level.Colliders[n]))
		if was >= 0 {
			d.removed[o.Fingerprints[was].path]--
		}
	}
	d.PlayerMoved = r.HasPlayer() && !slices.Contains(o.Fingerprints, playerFingerprint(r.SpawnPosition))
	return d
}

// TakeRemoved reports whether a collider with a path was removed, and counts it off. An origin holds
// only hashes of paths, so the removed colliders cannot be listed.
func (d *Drift) TakeRemoved(path string) bool {
	d.removed[hashPath(path)]--
	return d.removed[hashPath(path)] >= 0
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
	known, followed := YawCache{}, r.Follow(o)
	placed := func(n int) *levels.Collider { return new(r.WithDefaults(known.AsImported(mine[n]))) }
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
		p.align(left, right, func(l, r int) int64 { return editDistance(&mine[l].Collider, &theirs[r].Collider) })
	}

	byFields(func(c levels.Collider) levels.Collider { c.Yaw = 0; return c }, p.inOrder)
	byFields(func(c levels.Collider) levels.Collider { c.Yaw, c.Path = 0, ""; return c }, p.inOrder)
	pairBy(p, func(n int) Fingerprint { return contentOf(placed(n)) }, earlier, p.inOrder)
	pairBy(p, func(n int) pathHash { return hashPath(placed(n).Path) }, func(n int) pathHash { return earlier(n).path }, byOccurrence)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Path: c.Path} }, byOccurrence)
	byFields(func(c levels.Collider) levels.Collider { return levels.Collider{Collider: c.Collider} }, p.inOrder)
	return p.partner
}

// editDistance weighs first how many of shape, place, size and turn differ, and then the distance.
func editDistance(a, b *physics.Collider) int64 {
	const farthest = 1 << 32
	weight := min(int64((a.Center.X-b.Center.X).Abs()+(a.Center.Z-b.Center.Z).Abs()), farthest)
	for _, same := range []bool{a.Shape == b.Shape, a.Center == b.Center, a.HalfX == b.HalfX && a.HalfZ == b.HalfZ && a.Radius == b.Radius, a.Right == b.Right} {
		if !same {
			weight += farthest
		}
	}
	return weight
}

// WithDefaults gives a collider that lacks them the name and the path that it gets as a new object.
func (r *Result) WithDefaults(c levels.Collider) levels.Collider {
	if c.Shape == physics.Cylinder {
		c.Name = cmp.Or(c.Name, "Cylinder")
	}
	c.Name = cmp.Or(c.Name, "Box")
	if parent := r.NewParent(); c.Path == "" && parent != scenegraph.None {
		c.Path = r.Scene.PathOf(parent) + "/" + c.Name
	}
	c.Path = cmp.Or(c.Path, c.Name)
	return c
}

// pairing pairs the items of a left list with those of a right one, in rounds from the strictest
// key to the loosest.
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
func (p *pairing) align(left, right []int, distance func(left, right int) int64) {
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
			least[i][k] = distance(pairAt(i, k)) + least[i+1][k]
			if k < spare {
				least[i][k] = min(least[i][k], least[i][k+1])
			}
		}
	}
	for i, k := 0, 0; i < count; i++ {
		for least[i][k] != distance(pairAt(i, k))+least[i+1][k] {
			k++
		}
		p.pair(pairAt(i, k))
	}
}
