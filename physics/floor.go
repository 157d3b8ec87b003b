package physics

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// A floor is worked out exactly, with no grid, so its cost follows the colliders and not the area.
//
// Two colliders that the body cannot pass between are linked. A link is drawn as a line from the centre
// of one, across the gap at its narrowest, to the centre of the other. Colliders are convex, so the body
// can walk from one place to another exactly if no loop of links separates them. A loop separates them if
// the straight line between them crosses it an odd number of times.
//
// All loops are tested at once. Each link has a label of 64 bits, chosen so that the labels at every
// collider cancel under exclusive or. The labels that a line crosses then cancel if no loop separates its
// ends, and otherwise fail to, but for a chance of 2^-64. The region of a place is what is left of the
// labels between it and the far outside.

// Floor tells where a body of one radius fits and can walk to, among the active colliders of a [Stage]. It
// follows the stage's switches, and is for the same goroutine. Heights and placed units do not count.
type Floor struct {
	stage    *Stage
	radius   fixmath.Num
	passages Passages
	core     length // the body fits if this much of its radius overlaps nothing

	crowded bool    // there were too many pairs of colliders to link
	arms    []arm   // two for each link
	starts  []int32 // collider i has arms[starts[i]:starts[i+1]]

	labels   []Region // for each link; 0 unless both of its colliders are on
	off      []bool   // the colliders that the labels leave out
	switches int64    // the stage's count when the labels were made, or stale

	near, queue, entered []int32 // scratch space
}

// Passages says what a [Floor] makes of a passage that is barely as wide as the body.
type Passages uint8

// The two ways to err.
const (
	// SurelyOpen counts a passage only if it is a sixteenth of the radius wider than the body.
	SurelyOpen Passages = iota
	// MaybeOpen counts every passage that the body fits through.
	MaybeOpen
)

// Region names one connected piece of a [Floor], until the next switch.
type Region uint64

// Outside is the region that has no end. Every other is walled in.
const Outside Region = 0

const (
	maxFloors = 16          // that a stage keeps
	maxLegs   = 128         // on the way of a sunk body to its free side
	touching  = 4 * epsilon // a body that is less far from a collider touches it

	// A floor is crowded if more pairs of colliders than this have bounds within the body's width of each other.
	pairsPerCollider = 8
	sparePairs       = 1 << 20

	farOutside fixmath.Num = 1 << 30 // past every collider and every body
	stale                  = -1
)

// arm is one collider's part of a link: a line from its centre to its edge, and on across the gap.
type arm struct {
	edge, end   point // the same point in the second arm of a link
	link, other int32
}

// Floor returns the floor of a body. Preparing one takes time in proportion to the colliders, so the stage
// keeps the last 16.
func (s *Stage) Floor(radius fixmath.Num, passages Passages) *Floor {
	radius = max(radius, 1)
	for _, f := range s.floors {
		if f.radius == radius && f.passages == passages {
			return f
		}
	}
	count := len(s.off)
	f := &Floor{
		stage: s, radius: radius, passages: passages, switches: stale,
		// The swept solver leaves a body up to maxDepth deep, and such a body must fit.
		core: lengthOf(radius) - min(maxDepth, lengthOf(radius)/4),
		off:  make([]bool, count), near: make([]int32, 0, count), queue: make([]int32, 0, count), entered: make([]int32, count),
	}
	if passages == SurelyOpen {
		f.link(2*lengthOf(radius) + lengthOf(radius)/16)
	} else {
		f.link(2 * f.core)
	}
	if len(s.floors) == maxFloors {
		s.floors = slices.Delete(s.floors, 0, 1)
	}
	s.floors = append(s.floors, f)
	return f
}

// link joins every two colliders, on or off, that are less than width apart.
func (f *Floor) link(width length) {
	w, pairs := f.stage.world, 0
	var arms []arm // the two of each link, side by side
	f.starts = make([]int32, len(w.solids)+2)
	for _, own := range w.entries {
		f.crowded = !w.broad.visit(own.bounds.grown(width.truncated()+1), func(e entry) bool {
			if e.index <= own.index {
				return true
			}
			if a, b, ok := gap(&w.solids[own.index], &w.solids[e.index], width); ok {
				link := int32(len(arms) / 2)
				arms = append(arms, arm{a, b, link, e.index}, arm{b, b, link, own.index})
			}
			pairs++
			return pairs <= pairsPerCollider*len(w.solids)+sparePairs
		})
		if f.crowded {
			arms = nil
			break
		}
	}
	// Sort the arms by collider. Counts are kept two places up, and cursors one place up, where they end as the starts.
	for _, a := range arms {
		f.starts[a.other+2]++
	}
	for i := 1; i < len(f.starts); i++ {
		f.starts[i] += f.starts[i-1]
	}
	f.arms, f.labels = make([]arm, len(arms)), make([]Region, len(arms)/2)
	for i, a := range arms {
		cursor := &f.starts[arms[i^1].other+1]
		f.arms[*cursor] = a
		*cursor++
	}
}

func (f *Floor) armsOf(collider int32) []arm { return f.arms[f.starts[collider]:f.starts[collider+1]] }

// gap returns the nearest points of two solids, if they are less than width apart. If the solids overlap,
// both are a point that they share.
func gap(a, b *solid, width length) (onA, onB point, ok bool) {
	origin := fixmath.Vec{X: a.x, Z: a.z}
	p, q := a.nearestTo(b, origin)
	if otherQ, otherP := b.nearestTo(a, origin); otherQ.sub(otherP).square().less(q.sub(p).square()) {
		p, q = otherP, otherQ
	}
	way := q.sub(p)
	if !way.shorter(a.radius + b.radius + width) {
		return onA, onB, false
	}
	dir, apart := way.direction(), way.length()
	near := min(a.radius, apart)
	far := max(apart-b.radius, near)
	return pointOf(origin.Add(p.add(dir.times(near)).rounded())), pointOf(origin.Add(p.add(dir.times(far)).rounded())), true
}

// follow brings the labels up to date with the stage's switches.
func (f *Floor) follow() {
	if f.switches != f.stage.switches {
		f.switches = f.stage.switches
		copy(f.off, f.stage.off)
		f.label()
	}
}

// label gives each link a scrambled number. Then, from the leaves of a spanning forest inward, it makes
// the link by which a collider was entered cancel that collider's others.
func (f *Floor) label() {
	const unseen, root = -2, -1
	clear(f.labels)
	for i := range f.entered {
		f.entered[i] = unseen
	}
	queue, done := f.queue[:0], 0
	for first := range int32(len(f.off)) {
		if f.off[first] || f.entered[first] != unseen {
			continue
		}
		f.entered[first], queue = root, append(queue, first)
		for ; done < len(queue); done++ {
			for _, a := range f.armsOf(queue[done]) {
				if f.off[a.other] {
					continue
				}
				f.labels[a.link] = scramble(a.link)
				if f.entered[a.other] == unseen {
					f.entered[a.other], queue = a.link, append(queue, a.other)
				}
			}
		}
	}
	for _, collider := range slices.Backward(queue) {
		if link := f.entered[collider]; link != root {
			var left Region
			for _, a := range f.armsOf(collider) {
				left ^= f.labels[a.link]
			}
			f.labels[link] ^= left
		}
	}
}

// scramble is the generator SplitMix64.
func scramble(link int32) Region {
	a := Region(link+1) * 0x9E3779B97F4A7C15
	a = (a ^ a>>30) * 0xBF58476D1CE4E5B9
	a = (a ^ a>>27) * 0x94D049BB133111EB
	return a ^ a>>31
}

// gather returns the stage's active colliders that a body on a line could touch, or that have an arm
// across it. They are in no useful order, and good until the next call.
func (f *Floor) gather(from, to fixmath.Vec) []int32 {
	reach := 2*f.radius + f.radius/16 + 2
	f.near = f.near[:0]
	f.stage.world.broad.visit(around(from, reach).union(around(to, reach)), func(e entry) bool {
		if !f.stage.off[e.index] {
			f.near = append(f.near, e.index)
		}
		return true
	})
	return f.near
}

// Fits reports whether the body at p overlaps no collider by more than 0.002.
func (f *Floor) Fits(p fixmath.Vec) bool { return f.fits(p, f.stage.off) }

func (f *Floor) fits(p fixmath.Vec, off []bool) bool {
	for _, i := range f.gather(p, p) {
		if c := &f.stage.world.solids[i]; !off[i] && c.outward(c.locate(p, vec{})).shorter(c.radius+f.core) {
			return false
		}
	}
	return true
}

// Clear reports whether the body fits all along the straight way between two places.
func (f *Floor) Clear(from, to fixmath.Vec) bool {
	f.follow()
	if !f.fits(from, f.off) {
		return false
	}
	way := vecOf(to.Sub(from))
	dir, distance := way.direction(), way.length()
	for _, i := range f.gather(from, to) {
		if c := &f.stage.world.solids[i]; !f.off[i] && c.travel(c.locate(from, vec{}), c.localDir(dir), f.core, distance) < distance {
			return false
		}
	}
	return true
}

// Region returns the piece of floor that a body at p is on, which for a sunk body is that of its free side.
// It fails if the centre is inside a collider, if the body is jammed with no free side, or if the level is
// too crowded: more than a million pairs of colliders, and 8 for each, come within the body's width.
func (f *Floor) Region(p fixmath.Vec) (r Region, ok bool) {
	f.follow()
	if p, ok = f.freeSide(p); !ok || f.crowded {
		return Outside, false
	}
	return f.crossed(p, fixmath.Vec{X: farOutside, Z: p.Z}), true
}

// freeSide leads a sunk body to where it fits. Its deepest overlap never grows on the way, so it passes no
// wall, and no passage narrower than where it stands. The nearest free place can be beyond either.
//
// It first tries to back out of all that it overlaps at once. Where their normals leave no direction for
// that, as in a wedge of tiles, it backs out as a smaller body, which meets fewer of them.
func (f *Floor) freeSide(p fixmath.Vec) (fixmath.Vec, bool) {
	full := max(lengthOf(f.radius), f.core+gridStep) // even the smallest body then fits once it is rounded
	at, gain := vec{}, full
	for range maxLegs {
		if here := p.Add(at.rounded()); f.fits(here, f.off) {
			return here, true
		}
		slices.Sort(f.near)
		clearance := full
		for _, i := range f.near {
			if _, distance := f.stage.world.solids[i].exit(p, at); !f.off[i] {
				clearance = min(clearance, distance)
			}
		}
		if clearance <= 0 || gain < touching {
			break
		}
		if leg, ok := f.legOut(p, at, min(clearance+gain, full)); ok {
			at, gain = at.add(leg), min(2*gain, full)
		} else {
			gain /= 4
		}
	}
	return p, false
}

// legOut returns a move, at most a radius long, that takes a body away from all that it touches among the
// colliders just gathered, and into no other. It fails if there is no such direction.
func (f *Floor) legOut(origin fixmath.Vec, at vec, radius length) (leg vec, ok bool) {
	var rightmost, leftmost direction
	for _, i := range f.near {
		if normal, distance := f.stage.world.solids[i].exit(origin, at); !f.off[i] && distance < radius+touching {
			if rightmost == (direction{}) {
				rightmost, leftmost = normal, normal
			} else if normal.across(rightmost) < 0 {
				rightmost = normal
			} else if normal.across(leftmost) > 0 {
				leftmost = normal
			}
		}
	}
	dir := rightmost.times(radius).add(leftmost.times(radius)).direction()
	needed, room := length(0), radius
	for _, i := range f.near {
		c := &f.stage.world.solids[i]
		switch normal, distance := c.exit(origin, at); {
		case f.off[i]:
		case distance >= radius+touching:
			room = c.travel(c.locate(origin, at), c.localDir(dir), radius, room)
		case normal.along(dir) < minFacing:
			return vec{}, false
		default:
			travel, within := toSide(radius+touching-distance, normal.along(dir), radius)
			if !within {
				travel = radius
			}
			needed = max(needed, travel)
		}
	}
	return dir.times(min(needed, room)), true
}

// crossed returns what is left of the labels of the links that a line crosses.
func (f *Floor) crossed(from, to fixmath.Vec) (left Region) {
	p, q := pointOf(from), pointOf(to)
	for _, i := range f.gather(from, to) {
		center := pointOf(f.stage.world.colliders[i].Center)
		for _, a := range f.armsOf(i) {
			if label := f.labels[a.link]; label != 0 && crosses(p, q, center, a.edge) != crosses(p, q, a.edge, a.end) {
				left ^= label
			}
		}
	}
	return left
}

// Row visits, from left to right, each stretch of the line at z in which the body fits and stays in one
// region. It keeps from x0 to x1, and all ends are included. A level that is too crowded has none.
func (f *Floor) Row(z, x0, x1 fixmath.Num, visit func(from, to fixmath.Num, r Region)) {
	if f.crowded {
		return
	}
	f.follow()
	changes := append(f.changesAlong(z, x1), change{x: x1 + 1, covers: 1})
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.x, b.x) })
	now, run := change{}, change{x: -farOutside}
	for i, c := range changes {
		now = change{c.x, now.covers + c.covers, now.label ^ c.label}
		if i+1 < len(changes) && changes[i+1].x == c.x || now.covers == run.covers && now.label == run.label {
			continue
		}
		if from := max(run.x, x0); run.covers == 0 && from < now.x {
			visit(from, now.x-1, run.label)
		}
		run = now
	}
}

// change is a place on a row from which on more or fewer colliders cover the body, or a link has been crossed.
type change struct {
	x      fixmath.Num
	covers int
	label  Region
}

// changesAlong lists the changes on the line at z, from the far outside up to x at least.
func (f *Floor) changesAlong(z, x fixmath.Num) (changes []change) {
	w, east := f.stage.world, direction{x: whole}
	for _, i := range f.gather(fixmath.Vec{X: -farOutside, Z: z}, fixmath.Vec{X: x, Z: z}) {
		c, bounds := &w.solids[i], w.entries[i].bounds.grown(f.radius+1)
		left, right := fixmath.Vec{X: fixmath.Num(bounds.x0), Z: z}, fixmath.Vec{X: fixmath.Num(bounds.x1), Z: z}
		width := lengthOf(right.X - left.X)
		first := left.X + c.travel(c.locate(left, vec{}), c.localDir(east), f.core, width).truncated() + 1
		after := right.X - c.travel(c.locate(right, vec{}), c.localDir(east.neg()), f.core, width).truncated()
		if first < after {
			changes = append(changes, change{x: first, covers: 1}, change{x: after, covers: -1})
		}
		for _, a := range f.armsOf(i) {
			for _, line := range [...][2]point{{pointOf(w.colliders[i].Center), a.edge}, {a.edge, a.end}} {
				if x, ok := rowCrossing(line[0], line[1], z); ok {
					changes = append(changes, change{x: x, label: f.labels[a.link]})
				}
			}
		}
	}
	return changes
}

// point is a place on the grid, in raw units.
type point struct{ x, z int32 }

func pointOf(v fixmath.Vec) point { return point{int32(v.X), int32(v.Z)} }

func (p point) place() fixmath.Vec { return fixmath.Vec{X: fixmath.Num(p.x), Z: fixmath.Num(p.z)} }

// crosses reports exactly whether the line from p to q crosses the part of a link from a to b. The line
// counts as shifted by a hair to the east, and by far less to the north, so that there are no ties.
func crosses(p, q, a, b point) bool {
	return isLeft(p, q, a, -1) != isLeft(p, q, b, -1) && isLeft(a, b, p, 1) != isLeft(a, b, q, 1)
}

// isLeft reports whether p is left of the line from a to b, once p is shifted by so many hairs.
func isLeft(a, b, p point, hairs int64) bool {
	x, z := int64(b.x)-int64(a.x), int64(b.z)-int64(a.z)
	if area := x*(int64(p.z)-int64(a.z)) - z*(int64(p.x)-int64(a.x)); area != 0 {
		return area > 0
	}
	return cmp.Or(-z, x)*hairs > 0
}

// rowCrossing returns the first x of the row at z that lies east of the line from a to b, if that line
// crosses the row. Ties fall as in crosses.
func rowCrossing(a, b point, z fixmath.Num) (x fixmath.Num, ok bool) {
	p, q := a.place(), b.place()
	if (p.Z > z) == (q.Z > z) {
		return 0, false
	}
	if q.X < p.X {
		p, q = q, p
	}
	rise := (q.Z - p.Z).Abs()
	return p.X + ((q.X-p.X)*(z-p.Z).Abs()+rise-1)/rise, true
}
