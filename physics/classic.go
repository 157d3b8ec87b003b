package physics

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// DetectContact tests a body at position against c, as the classic solver does. Touching counts.
// A box ignores height, while a cylinder acts as a sphere. The contact's Collider is left at 0.
func (c *Collider) DetectContact(position fixmath.Vec, radius fixmath.Num) (Contact, bool) {
	var storage [1]Contact
	found := c.appendContact(storage[:0], 0, position, radius)
	return storage[0], len(found) > 0
}

// appendContact builds the contact where it will stay, since copying one costs a tenth of a tick.
func (c *Collider) appendContact(contacts []Contact, index int, position fixmath.Vec, radius fixmath.Num) []Contact {
	d, reach := position.Sub(c.Center), radius
	if c.Shape == Cylinder {
		reach += c.Radius
	} else {
		a := min(max(d.Dot(c.Right), -c.HalfX), c.HalfX)
		b := min(max(d.Dot(c.Forward), -c.HalfZ), c.HalfZ)
		d = d.Sub(c.Right.Mul(a)).Sub(c.Forward.Mul(b))
		d.Y = 0
	}
	square := d.Dot(d)
	if square > reach.Mul(reach) {
		return contacts
	}
	normal, depth := d.Normalize(), reach-square.Sqrt()
	contacts = append(contacts, Contact{})
	contact := &contacts[len(contacts)-1]
	contact.Collider, contact.Normal, contact.Depth = index, normal, depth
	contact.BorderAdjust, contact.Point = normal.Mul(depth), position.Sub(d)
	if c.Shape == Cylinder {
		contact.Point = c.Center.Add(normal.Mul(c.Radius))
	}
	return contacts
}

// CorrectVelocity removes from v its part along normal, if v points into that surface.
func CorrectVelocity(v, normal fixmath.Vec) fixmath.Vec {
	if normal.IsZero() || normal.Angle(v) <= fixmath.RightAngle {
		return v
	}
	return v.Sub(normal.Mul(v.Dot(normal)))
}

// CalcCollidersInteraction is the classic tick against the caller's own colliders, for obstacles
// that come and go. It tests every one of them, whatever solver the body names, and otherwise does
// what [World.Step] does.
func CalcCollidersInteraction(colliders []Collider, body Body, input fixmath.Vec, r *Report) Body {
	r.begin(input, body.Position, body.Predict(input))
	if input.IsZero() {
		return body
	}
	for i := range colliders {
		r.Contacts = colliders[i].appendContact(r.Contacts, i, r.Predicted, body.Radius)
	}
	r.correct()
	body.Position = r.Position
	return body
}

// classicSlack is how far past its radius a body can find a contact, along x or z. Each square in
// dot(d, d) loses up to one raw unit to truncation, which is the square of 1/32.
const classicSlack = fixmath.One / 32

// stepClassic is CalcCollidersInteraction on the colliders that the broad phase finds.
func (sc *scene) stepClassic(radius fixmath.Num, r *Report) {
	if r.Input.IsZero() {
		return
	}
	w, area := sc.world, around(r.Predicted, radius.Abs()+classicSlack)
	if list, ok := w.broad.list(area); ok {
		for i := range list {
			if e := &list[i]; e.bounds.overlaps(area) && sc.active(e.index) {
				r.Contacts = w.colliders[e.index].appendContact(r.Contacts, int(e.index), r.Predicted, radius)
			}
		}
	} else {
		w.broad.visit(area, func(e entry) bool {
			if sc.active(e.index) {
				r.Contacts = w.colliders[e.index].appendContact(r.Contacts, int(e.index), r.Predicted, radius)
			}
			return true
		})
		slices.SortFunc(r.Contacts, byCollider)
	}
	for _, slot := range sc.unitsIn(area) {
		r.Contacts = sc.stage.crowd.units[slot].collider.appendContact(r.Contacts, len(w.colliders)+int(slot), r.Predicted, radius)
	}
	r.correct()
}

func byCollider(a, b Contact) int { return a.Collider - b.Collider }

// correct turns the contacts into a direction and an adjustment, and makes or undoes the move.
func (r *Report) correct() {
	switch len(r.Contacts) {
	case 0:
		r.Dir, r.Position, r.Outcome = r.Input, r.Predicted, Free
		return
	case 1:
		r.Corrector = 0
		r.Dir, r.Adjust = CorrectVelocity(r.Input, r.Contacts[0].Normal), r.Contacts[0].BorderAdjust
	default:
		r.Cone = coneOf(r.Contacts, r.Input)
		if r.Cone.Angle > r.Cone.HalfAngle {
			r.slideOutOfCone()
		}
	}
	if r.Dir.IsZero() {
		r.Outcome = Blocked
	} else {
		r.Position, r.Outcome = r.Predicted.Add(r.Adjust), Slide
	}
	r.Stalled = stalled(r.Position.Sub(r.Start), r.Predicted.Sub(r.Start))
}

// slideOutOfCone corrects against the normal that opposes the input most, and applies every
// borderAdjust, also where two of them undo the same overlap.
func (r *Report) slideOutOfCone() {
	widest := fixmath.Angle(-1)
	for i := range r.Contacts {
		contact := &r.Contacts[i]
		if angle := r.Input.Angle(contact.Normal); angle > widest {
			widest, r.Corrector = angle, i
		}
		r.Adjust = r.Adjust.Add(contact.BorderAdjust)
	}
	// C# searches for an angle above 0, and uses the contact that it found without a check.
	r.Throws = widest == 0
	r.Dir = CorrectVelocity(r.Input, r.Contacts[r.Corrector].Normal)
}

func coneOf(contacts []Contact, input fixmath.Vec) (cone Cone) {
	for i := range contacts {
		cone.Center = cone.Center.Add(contacts[i].Normal)
	}
	cone.Center = cone.Center.Div(fixmath.Num(len(contacts)) * fixmath.One)
	for i := range contacts {
		cone.HalfAngle = max(cone.HalfAngle, cone.Center.Angle(contacts[i].Normal))
	}
	cone.Angle = input.Neg().Angle(cone.Center)
	return cone
}
