package proof

import (
	"math"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// Bounds on the solver's arithmetic and on ours. docs/proof.md derives each.
const (
	squareLoss   = 2 * fixmath.One  // what truncation takes from the square of a length, in raw²
	blind        = 45               // a vector this long has a normal
	leastLength  = 32               // the least length that the solver gives, other than 0
	longestReach = 24 * fixmath.One // up to here, its square root is right
	dotLoss      = 2                // what truncation takes from a dot product
	pointLoss    = 3                // how far truncation moves its nearest point on a box
	nearSlack    = 1                // the error of geom's distance near a collider, before it is rounded down
	farSlack     = 4                // its whole error anywhere

	never = math.MaxInt32 // a distance that nothing has
)

// obstacle is a collider, with bounds on what it alone does to a body. Distances are true ones, from
// the body's centre to the exact shape.
type obstacle struct {
	*physics.Collider
	shape geom.Shape

	// reach is the distance past which there is no contact.
	reach raw
	// A predicted position that is at least tame away, and touches nothing else, ends at least keep
	// away. tame is never if the solver's picture of the collider is too far from the truth.
	tame, keep raw

	core  raw // a cylinder's radius: how much longer the solver's vector d is than the distance
	full  raw // the length of d at which the body touches
	skew  raw // how far d can be from the true vector
	round raw // how far rounding can move the end of a push
}

func newObstacle(c *physics.Collider, body physics.Body) obstacle {
	o := obstacle{Collider: c, shape: geom.ShapeOf(c), tame: never, keep: max(body.Radius-4, 2)}
	if c.Shape == physics.Cylinder {
		o.core = c.Radius
	}
	o.full = body.Radius + o.core
	o.reach = rootUp(o.full*o.full+squareLoss) - o.core
	// √2 for truncating the push, √2 × depth / 1024 for the normal, and its length's share.
	o.round = divUp(1552+1449*body.Radius/fixmath.One+o.full*body.Radius/fixmath.One, fixmath.One)

	var inset raw
	switch {
	case c.Shape == physics.Cylinder && c.Center.Y != body.Position.Y:
		return o
	case c.Shape == physics.Box && !aligned(c):
		fit := fitOf(c, body.Position.Y, o.reach)
		inset = fit.stretch + pointLoss
		o.reach += inset
		o.skew = inset + fit.slip
	}
	if o.full <= longestReach && o.skew < body.Radius {
		o.bound(body.Radius, inset)
	}
	return o
}

// bound sets tame and keep, given how far inside the true shape the solver's nearest point can lie.
func (o *obstacle) bound(radius, inset raw) {
	// A push that is not quite along the true normal falls short, by more the nearer it starts.
	// bend is what that may cost. Any value is sound: a larger one trades keep for tame.
	bend := max(o.skew/4, min(o.skew, 2))
	least := max(blind+o.skew, 4*o.skew, o.round+bend+1)
	tame := least + raw(sort.Search(int(radius), func(i int) bool {
		g, square := least+raw(i), o.skew*o.skew
		return 19*square*g+20*square*radius <= 38*bend*g*g
	}))
	if keep := radius - inset - bend - o.round - nearSlack; tame <= keep && 4*keep >= 3*radius {
		o.tame, o.keep = tame, keep
	}
}

// push bounds the length of the borderAdjust at a distance of at least tame.
func (o *obstacle) push(distance raw) raw {
	d := distance + o.core - o.skew
	length := max(rootDown(max(d*d-squareLoss, 0)), leastLength)
	return divUp(rootUp((length+1)*(length+1)+squareLoss)*max(o.full-length, 0), length)
}

// landing returns a disc that holds P + borderAdjust for every point P of area, and a bound on that
// push. It fails if area comes too near the collider or is too large.
func (o *obstacle) landing(area rect, height raw) (centre fixmath.Vec, radius, push raw, ok bool) {
	p, spread := area.Middle(), radiusOf(area)
	distance := o.shape.Distance(p)
	nearest, farthest := distance-spread-farSlack, distance+spread+farSlack
	if nearest < o.tame || farthest > 3*o.reach {
		return p, 0, 0, false
	}
	p.Y = height
	d := p.Sub(o.Center)
	if o.Shape == physics.Box {
		contact, _ := o.DetectContact(p, 4*o.reach)
		d = p.Sub(contact.Point)
	}
	least, most := max(o.full-o.core-farthest-o.skew-o.round, 0), o.push(nearest)
	length, mean := rootDown(d.X*d.X+d.Z*d.Z), (least+most)/2
	centre = fixmath.Vec{X: p.X + d.X*mean/length, Z: p.Z + d.Z*mean/length}
	turn := divUp(most*(spread+2*o.skew+1), nearest+o.core-o.skew-1)
	return centre, spread + (most - mean) + turn + o.round + 2, most, true
}

// span returns bounds on the distance of the points of area.
func (o *obstacle) span(area rect) (nearest, farthest raw) {
	distance, spread := o.shape.Distance(area.Middle()), radiusOf(area)+farSlack
	return distance - spread, distance + spread
}

// keepsOff reports whether p is surely at least keep away.
func (o *obstacle) keepsOff(p fixmath.Vec) bool { return !o.shape.Nearer(p, o.keep+nearSlack) }

// covers reports whether all of area is surely less than keep away. The distance to a convex shape
// is greatest at a corner.
func (o *obstacle) covers(area rect) bool {
	for _, corner := range cornersOf(area) {
		if !o.shape.Nearer(corner, o.keep-nearSlack) {
			return false
		}
	}
	return true
}
