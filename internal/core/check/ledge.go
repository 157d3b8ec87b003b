package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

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
	area := geom.Around(from, w.radius+2*snagTicks*w.stride)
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
