package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// describe returns the finding for f on the last step, without its input.
func (w *walker) describe(f fault, g escapeGap) Finding {
	found := Finding{Kind: kinds[f], Position: w.position, Radius: w.radius, Step: w.stepLength, Size: w.size(f)}
	if f == escape {
		found.Cause = Open
		if g.found {
			found.Cause, found.Colliders, found.Size = Gap, []int{g.colliders[1], g.colliders[0]}, g.width
		}
		return found
	}
	if f == snag && w.level.Player.Solver == physics.Swept {
		held, _ := w.heldByLedge()
		found.Cause, found.Colliders = Ledge, []int{held.high, held.low}
		return found
	}
	found.Colliders = w.blame(f)
	switch {
	case len(found.Colliders) == 0:
		found.Cause = TooSlow
	case f == spawn:
		found.Cause = Overlap
	case f == trap:
		found.Cause = Pocket
	case f == breach, f == sink:
		w.explainDepth(&found)
	default:
		found.Cause = w.jointOf(found.Colliders)
	}
	return found
}

// jointOf says how the chief collider stands to the others, as the body meets them.
func (w *walker) jointOf(blamed []int) Cause {
	if len(blamed) < 2 {
		return Rounding
	}
	cosine := fixmath.One // of the widest angle between the chief one's normal and another's
	for _, other := range blamed[1:] {
		cosine = min(cosine, w.awayFrom(blamed[0], w.before).Dot(w.awayFrom(other, w.before)))
	}
	switch {
	case cosine > geom.Diagonal:
		return Seam
	case cosine > -fixmath.One/8:
		return Corner
	}
	return Wedge
}

// tiltError is how far a box's tilt moves the nearest point that the classic solver finds at its ends.
func tiltError(c *physics.Collider) fixmath.Num {
	return max(c.HalfX.Mul(c.Right.Y).Mul(c.Right.Y), c.HalfZ.Mul(c.Forward.Y).Mul(c.Forward.Y))
}

// explainDepth finds why the body gets too deep.
func (w *walker) explainDepth(f *Finding) {
	body, blamed := w.level.Player, f.Colliders
	for _, i := range blamed {
		c := &w.level.Colliders[i]
		offset := (c.Center.Y - w.before.Y).Abs()
		switch {
		case body.Solver != physics.Classic:
		case c.Shape == physics.Cylinder && offset > w.radius/2:
			f.Cause, f.Misplaced, f.Offset = Height, i, offset
			return
		case c.Shape == physics.Box && tiltError(&c.Collider) > minNormalDistance:
			f.Cause, f.Misplaced = Tilt, i
			return
		}
	}
	switch {
	case w.tooFast() && w.radius > minNormalDistance:
		f.Cause = TooFast
	case w.tooFast():
		f.Cause = TooSmall
	case len(blamed) > 2 && w.jointOf(blamed[1:]) == Seam && w.jointOf(blamed) != Seam:
		f.Cause = Stack
	default:
		f.Cause = w.jointOf(blamed)
	}
}

// maxBlamed is the most colliders that a finding names.
const maxBlamed = 4

// blame lists the colliders that had a part in f on the last step, the chief one first.
func (w *walker) blame(f fault) (blamed []int) {
	add := func(indices ...int) {
		for _, i := range indices {
			if i != none && len(blamed) < maxBlamed && !slices.Contains(blamed, i) {
				blamed = append(blamed, i)
			}
		}
	}
	switch f {
	case spawn:
		return []int{w.nearest[0]}
	case trap:
		add(w.nearest[:]...)
		return blamed
	case breach:
		add(w.hit)
		if w.tooFast() {
			return blamed
		}
	case sink:
		add(w.nearest[0])
	case jitter:
		if contacts := w.report.Contacts; w.singleRun >= jitterTicks && len(contacts) > 0 {
			return []int{contacts[0].Collider} // it may have pushed the body nearer to another
		} else if w.singleRun >= jitterTicks {
			return []int{w.nearest[0]}
		}
	}
	for _, contact := range w.report.Contacts {
		add(contact.Collider)
	}
	if f == breach || f == sink { // what pushed the body in may have done so on an earlier tick
		add(w.pushedBy)
	}
	if len(blamed) < 2 {
		earlier := w.locate(w.before)
		add(earlier.nearest[:]...)
	}
	return blamed
}

// gapRadii is half the width, in body radii, of the widest opening that counts as a gap in a wall.
const gapRadii = 6

// escapeGap is the last gap between two colliders that a walk went through, which is what let an
// escaping body out. The bounds of the level may lie far beyond it.
type escapeGap struct {
	found     bool
	colliders [2]int
	position  fixmath.Vec
	width     fixmath.Num
}

// follow notes whether the walker stands between two colliders, the nearest one and one opposite.
func (g *escapeGap) follow(w *walker) {
	limit := gapRadii*w.radius + w.stepLength
	area := geom.Around(w.position, 2*limit)
	near := w.world.Near(nil, area.Low(), area.High())
	closest := func(accept func(i int) bool) (best int, distance fixmath.Num) {
		best, distance = none, 2*limit
		for _, i := range near {
			if d := w.shapes[i].Distance(w.position); d < distance && accept(i) {
				best, distance = i, d
			}
		}
		return best, distance
	}
	first, toFirst := closest(func(int) bool { return true })
	if first == none {
		return
	}
	away := w.awayFrom(first, w.position)
	second, toSecond := closest(func(i int) bool { return away.Dot(w.awayFrom(i, w.position)) < -fixmath.One/2 }) // over 120° apart
	if second == none || toFirst+toSecond > 2*limit {
		return
	}
	// Two colliders that a third one joins, as along a wall of several, leave no gap.
	middle := w.position.Sub(away.Mul(toFirst / 2)).Sub(w.awayFrom(second, w.position).Mul(toSecond / 2))
	if slices.ContainsFunc(near, func(i int) bool { return w.shapes[i].Distance(middle) < (toFirst+toSecond)/4 }) {
		return
	}
	next := escapeGap{true, ordered([2]int{first, second}), w.position, toFirst + toSecond}
	if !g.found || next.colliders != g.colliders || next.width < g.width {
		*g = next
	}
}

// place makes all escapes through one gap the same, and all those through none.
func (g *escapeGap) place(w *walker) place {
	if !g.found {
		return place{faultKey{fault: escape, colliders: [2]int{none, none}}, w.position}
	}
	return place{faultKey{fault: escape, colliders: g.colliders}, g.position}
}

// awayFrom returns roughly the unit direction from a collider to p.
func (t *model) awayFrom(index int, p fixmath.Vec) fixmath.Vec {
	c := &t.level.Colliders[index].Collider
	point := c.Center
	if c.Shape == physics.Box {
		contact, _ := c.DetectContact(p, 1<<24) // a radius that reaches it from anywhere near
		point = contact.Point
	}
	return fixmath.Vec{X: p.X - point.X, Z: p.Z - point.Z}.Div(max(distanceBetween(point, p), 1))
}

// settleTicks is how long a stalled swept body gets to come to rest, or else to step over a seam.
const settleTicks = 8

// ledge is where the corner of a box stands out of the box that it carries on from, by no more
// than the rounding of their axes and centres explains.
type ledge struct {
	high, low int         // the two colliders
	most      fixmath.Num // what rounding explains
}

// heldByLedge reports whether the last step of a swept body stalled at a ledge that holds it for good,
// and without which it would go on.
func (w *walker) heldByLedge() (ledge, bool) {
	if len(w.report.Contacts) == 0 || w.nearest[1] == none {
		return ledge{}, false
	}
	rest := w.position
	for range settleTicks {
		from := rest
		rest = w.solve(physics.Swept, from, w.held, &w.spare)
		if !w.spare.Stalled {
			break
		}
		if rest == from {
			found := w.ledgesAt(w.spare.Contacts)
			if len(found) > 0 && w.goesOnWithout(found, rest) {
				return found[0], true
			}
			break
		}
	}
	return ledge{}, false
}

// ledgesAt returns the ledges among some touches.
func (w *walker) ledgesAt(contacts []physics.Contact) (found []ledge) {
	for _, contact := range contacts {
		high := &w.level.Colliders[contact.Collider].Collider
		if high.Shape != physics.Box {
			continue
		}
		area := geom.Around(contact.Point, w.radius)
		for _, i := range w.world.Near(nil, area.Low(), area.High()) {
			low := &w.level.Colliders[i].Collider
			cross := high.Right.X*low.Right.Z - high.Right.Z*low.Right.X
			dot := high.Right.X*low.Right.X + high.Right.Z*low.Right.Z
			if low.Center == high.Center || low.Shape != physics.Box || cross != 0 && dot != 0 {
				continue
			}
			// An axis is off by up to √½ raw in each unit of length, and each centre by as much.
			most := distanceBetween(low.Center, high.Center)/1448 + 2
			if w.shapes[i].Distance(contact.Point).Abs() <= most {
				found = append(found, ledge{contact.Collider, i, most})
				break
			}
		}
	}
	return found
}

// goesOnWithout reports whether the held move would keep the body going if some ledges were shaved off.
func (w *walker) goesOnWithout(ledges []ledge, from fixmath.Vec) bool {
	area := geom.Around(from, w.radius+2*snagTicks*w.stepLength)
	var shaved []physics.Collider
	for _, i := range w.world.Near(nil, area.Low(), area.High()) {
		c := w.level.Colliders[i].Collider
		for _, l := range ledges {
			if l.high == i {
				c.HalfX, c.HalfZ = max(c.HalfX-l.most, 1), max(c.HalfZ-l.most, 1)
			}
		}
		shaved = append(shaved, c)
	}
	world := physics.NewWorld(shaved)
	body := physics.Body{Position: from, Radius: w.radius, Speed: w.held.speed, DT: w.level.Player.DT, Solver: physics.Swept}
	for range snagTicks {
		w.ticks++
		body = world.Step(body, w.held.input(), &w.spare)
		if w.spare.Stalled {
			return false
		}
	}
	return true
}
