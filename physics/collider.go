package physics

import "github.com/contactlens/contactlens/fixmath"

// Shape is the kind of a collider.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Cylinder
)

// String returns the shape's name in a level file.
func (s Shape) String() string {
	if s == Cylinder {
		return "cylinder"
	}
	return "box"
}

// Collider describes one static obstacle, as ColliderConfig does in C#.
type Collider struct {
	Shape  Shape
	Center fixmath.Vec

	// Radius belongs to a cylinder.
	Radius fixmath.Num

	// HalfX and HalfZ are a box's half sizes along Right and Forward. The axes are used as stored,
	// and should be about 1 long; see [YawAxes].
	HalfX, HalfZ   fixmath.Num
	Right, Forward fixmath.Vec
}

// Contact is one collider that the body touches, as CollisionInfo is in C#.
type Contact struct {
	// Collider is the index of the collider in its list.
	Collider int
	// Normal points from the collider to the body. The classic solver gives zero when the body's
	// centre is inside a box, or within about 0.03 of it.
	Normal fixmath.Vec
	// BorderAdjust is Normal × Depth: the push that should free the body from this collider. The swept
	// solver pushes nothing, and leaves it zero.
	BorderAdjust fixmath.Vec
	// Depth is the overlap as the solver measures it.
	Depth fixmath.Num
	// Point is the place on the collider that is nearest to the body.
	Point fixmath.Vec
}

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
