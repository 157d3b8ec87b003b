package physics

import "github.com/contactlens/contactlens/fixmath"

// beforeLink is how far short of a passage that counts as closed a skill stops: 1/64. It keeps the rounded
// place on its own side, and within 1/32 of the last that would do.
const beforeLink = 16 * gridStep

// Land returns where a skill, such as a dash, a blink or a knock-back, puts a body that stands at position
// and is asked to be at target.
//
// The height is always the target's. The body lands exactly on the target, over any wall, if it fits there
// and could walk there. Otherwise it lands on the last such point of the straight line, to within 1/32, and
// at worst it stays. So it never gets out of the level or into a sealed pocket.
//
// Where it could walk is its region of the [SurelyOpen] floor, and wherever a straight dash gets to. A sunk
// body walks from its free side. Colliders that hold its centre, as a gate that has closed on it, are left
// out of its floor, but it does not land in them.
//
// The result depends on the arguments and the active colliders alone. Land allocates only to prepare a
// radius; see [Stage.Floor].
func (s *Stage) Land(position fixmath.Vec, radius fixmath.Num, target fixmath.Vec) fixmath.Vec {
	if position.Y = target.Y; position == target {
		return target
	}
	f := s.Floor(radius, SurelyOpen)
	f.follow()
	start, ok := f.freeSide(position)
	if !ok && f.leaveOutAround(position) {
		start, ok = f.freeSide(position)
		defer func() { f.switches = stale }()
	}
	if !ok {
		return position
	}
	way := vecOf(target.Sub(position))
	dir := way.direction()
	for distance := way.length(); distance > 0; distance = f.lastStop(position, dir, distance) {
		p := position.Add(dir.times(distance).rounded())
		if f.Fits(p) && (!f.crowded && f.crossed(start, p) == 0 || f.Clear(start, p)) {
			return p
		}
	}
	return position
}

// leaveOutAround takes the colliders that hold p out of the floor, and reports whether there are any.
//
// It cannot ask which of them are gates. Whether a collider has ever been switched depends on ticks that a
// rollback may have withdrawn, and so differs between clients.
func (f *Floor) leaveOutAround(p fixmath.Vec) (found bool) {
	for _, i := range f.gather(p, p) {
		if _, distance := f.stage.world.solids[i].exit(p, vec{}); distance <= 0 {
			f.off[i], found = true, true
		}
	}
	if found {
		f.label()
	}
	return found
}

// lastStop returns the greatest distance along a line, short of limit, at which a stretch of floor can end:
// where the body comes to touch a collider, or is about to cross a link. It is 0 if there is none.
func (f *Floor) lastStop(from fixmath.Vec, dir direction, limit length) (last length) {
	radius := lengthOf(f.radius)
	for _, i := range f.gather(from, from.Add(dir.times(limit).rounded())) {
		c := &f.stage.world.solids[i]
		if p := c.locate(from, vec{}); !c.outward(p).shorter(c.radius + radius) {
			if touch := c.travel(p, c.localDir(dir), radius, limit); touch < limit {
				last = max(last, touch)
			}
		}
		for _, arm := range f.armsOf(i) {
			a, b := vecOf(arm.edge.place().Sub(from)), vecOf(arm.end.place().Sub(from))
			// A link that is much shorter than the body's width has no place on it where the body fits.
			if f.labels[arm.link] == 0 || b.sub(a).shorter(2*(f.core-gridStep)) {
				continue
			}
			if sideA, sideB := a.across(dir), b.across(dir); (sideA < 0) != (sideB < 0) {
				if stop := a.along(dir) + b.sub(a).along(dir).times(sideA.shareOf(sideA-sideB)) - beforeLink; stop < limit {
					last = max(last, stop)
				}
			}
		}
	}
	return last
}
