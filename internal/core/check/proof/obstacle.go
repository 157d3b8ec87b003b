package proof

import (
	"math"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// Bounds on the solver's arithmetic and on ours. The comment on obstacle derives each.
const (
	squareLoss        = 2 * fixmath.One  // what truncation takes from the square of a length, in raw²
	minNormalDistance = 45               // a vector this long has a normal
	leastLength       = 32               // the least length that the solver gives, other than 0
	longestReach      = 24 * fixmath.One // up to here, its square root is right
	dotLoss           = 2                // what truncation takes from a dot product
	pointLoss         = 3                // how far truncation moves its nearest point on a box
	nearSlack         = 1                // the error of geom's distance near a collider, before it is rounded down
	farSlack          = 4                // its whole error anywhere

	infinite = math.MaxInt32 // a distance that nothing has
)

// obstacle is a collider, with bounds on what it alone does to a body. Distances are true ones, from
// the body's centre to the exact shape.
//
// Let g be the vector from the collider's nearest point to P, and d the solver's vector. For a
// cylinder, add its radius to |g| and to r throughout.
//
// Lengths. The solver truncates two squares, so its length L has |d|² < (L + 1)² + 2048. Also
// L² ≤ |d|² + 1, with L > |d| only from 511 up, and L ≥ 32 unless it is 0. A test checks the root for
// every square up to 24 units, and a cylinder that reaches farther gets no bounds. A vector of 45 or
// more has a normal. A contact needs |d|² < r² + 2048.
//
// Boxes. For a cylinder at the body's height, and a box whose axes are exactly x and z, d = g.
// Otherwise |d − g| ≤ skew = stretch + slip + pointLoss: see fit. Nothing touches from beyond
// reach = √(r² + 2048) + stretch + pointLoss.
//
// The push is t along d, where t ≥ r − |d|, give or take round: √2 for truncating the push, √2 r/1024
// for the normal, r²/2²⁰ for the reciprocal, and 0.1 for a root that rounds up. It is no longer than
// √((L + 1)² + 2048) (r − L) / L, which falls as L grows and stays under 2r.
//
// Where it ends. A collider is convex, so it lies behind the line through its nearest point, square to
// g. With α the angle between d and g, F(P) is beyond that line by at least
// |g| − d·g/|g| + r cos α − round. The first two terms lose stretch + pointLoss, and at most skew²/2|g|
// for the slip, which counts along g only just past a corner. Since sin α ≤ skew/|g| ≤ 1/4, r cos α
// loses at most r skew²/1.9|g|².
//
// boundedFrom is the least |g| at which those two squared terms come to no more than an allowance,
// bend, and d surely has a normal. From there on, F(P) is at least
// standoff + 1 = r − stretch − pointLoss − bend − round away. That holds without a contact too, since
// then |d| > r. For r = 512 and a box along the axes, boundedFrom is 45 and standoff is 508. A collider
// without bounds has a standoff of r − 4.
type obstacle struct {
	*physics.Collider
	shape geom.Shape

	// reach is the distance past which there is no contact.
	reach raw
	// A predicted position that is at least boundedFrom away, and touches nothing else, ends at least
	// standoff away. boundedFrom is infinite if the solver's picture of the collider is too far off.
	boundedFrom, standoff raw

	core  raw // a cylinder's radius: how much longer the solver's vector d is than the distance
	full  raw // the length of d at which the body touches
	skew  raw // how far d can be from the true vector
	round raw // how far rounding can move the end of a push
}

func newObstacle(c *physics.Collider, body physics.Body) obstacle {
	o := obstacle{Collider: c, shape: geom.ShapeOf(c), boundedFrom: infinite, standoff: max(body.Radius-4, 2)}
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
		o.bound(body.Radius, inset, stepOf(body.Speed, body.DT))
	}
	return o
}

// boundedMargin is how far beyond boundedFrom a step should stop, for the bounds to settle its squares.
const boundedMargin = 36

// bound sets boundedFrom and standoff, given how far inside the true shape the solver's nearest point can lie.
func (o *obstacle) bound(radius, inset, step raw) {
	// A push that is not quite along the true normal falls short, by more the nearer it starts. bend is
	// what that may cost. Any value is sound: a larger one trades standoff for boundedFrom, which is worth
	// it only for a step that goes so deep, and stops well short of where there is no normal.
	for bend := max(o.skew/4, min(o.skew, 2)); bend <= o.skew; bend += 1 + bend/8 {
		least := max(minNormalDistance+o.skew, 4*o.skew, o.round+bend+1)
		boundedFrom := least + raw(sort.Search(int(radius), func(i int) bool {
			g, square := least+raw(i), o.skew*o.skew
			return 19*square*g+20*square*radius <= 38*bend*g*g
		}))
		standoff := radius - inset - bend - o.round - nearSlack
		worth := o.boundedFrom == infinite || o.boundedFrom-boundedFrom > o.standoff-standoff && standoff-step >= minNormalDistance+boundedMargin
		if boundedFrom > standoff || 4*standoff < 3*radius || !worth {
			return
		}
		if o.boundedFrom, o.standoff = boundedFrom, standoff; boundedFrom+boundedMargin <= standoff-step {
			return
		}
	}
}

// push bounds the length of the borderAdjust at a distance of at least boundedFrom.
func (o *obstacle) push(distance raw) raw {
	d := distance + o.core - o.skew
	length := max(rootDown(max(d*d-squareLoss, 0)), leastLength)
	return divUp(rootUp((length+1)*(length+1)+squareLoss)*max(o.full-length, 0), length)
}

// push bounds an obstacle's borderAdjust over a square.
type push struct {
	mean        vec2 // each is within slack of this
	slack       raw
	least, most raw // of their lengths
	normals     fan // holds the solver's normals, and the true ones
}

// landing bounds the borderAdjusts in an area. It fails if that comes too near the collider or is too large.
//
// Across a square of radius h, d changes by at most h + 2 × skew, so the sine of its turn is at most that
// over its least length. The slack adds half the range of t, that turn times the longest push, and the
// rounding. Before a face of a box g does not turn, so h does not count, and d is exact if skew is 0.
func (o *obstacle) landing(area rect, height raw) (out push, ok bool) {
	p, spread := area.Middle(), radiusOf(area)
	distance := o.shape.Distance(p)
	nearest, farthest := distance-spread-farSlack, distance+spread+farSlack
	if nearest < o.boundedFrom || farthest > 3*o.reach {
		return out, false
	}
	d := o.vector(p, height)
	out.least, out.most = max(o.full-o.core-farthest-o.skew-o.round, 0), o.push(nearest)
	length, mean := rootDown((d.x*d.x+d.z*d.z)<<20), (out.least+out.most)/2
	out.mean, out.slack = vec2{d.x * mean << 10 / length, d.z * mean << 10 / length}, out.most-mean+o.round+2
	out.normals.way = vec2{d.x << 20 / length, d.z << 20 / length}
	faces := o.faces(p, spread)
	if faces {
		spread = 0
	}
	if !faces || o.skew > 0 {
		change, shortest := spread+2*o.skew+1, nearest+o.core-o.skew-1
		out.slack += divUp(out.most*change, shortest)
		// Up to 30° an angle is under 17/16 of its sine. The solver's normal and the way are rounded.
		if out.normals.angle = divUp(17*fixmath.One*change, 16*shortest) + 5; 2*change > shortest {
			out.normals.angle = 4 * fixmath.One
		}
	}
	return out, true
}

// vector returns the solver's d at a point that is not far off.
func (o *obstacle) vector(p fixmath.Vec, height raw) vec2 {
	nearest := o.Center
	if p.Y = height; o.Shape == physics.Box {
		contact, _ := o.DetectContact(p, 4*o.reach)
		nearest = contact.Point
	}
	return vec2{p.X - nearest.X, p.Z - nearest.Z}
}

// faces reports whether the obstacle is a box, and a disc lies between two opposite sides of it.
func (o *obstacle) faces(centre fixmath.Vec, radius raw) bool {
	d, axis := centre.Sub(o.Center), o.Right
	length := rootDown(axis.X*axis.X + axis.Z*axis.Z)
	return o.Shape == physics.Box && ((d.X*axis.X+d.Z*axis.Z).Abs() <= (o.HalfX-radius)*length || (d.Z*axis.X-d.X*axis.Z).Abs() <= (o.HalfZ-radius)*length)
}

// span returns bounds on the distance of the points of area.
func (o *obstacle) span(area rect) (nearest, farthest raw) {
	distance, spread := o.shape.Distance(area.Middle()), radiusOf(area)+farSlack
	return distance - spread, distance + spread
}

// isClearAt reports whether p is surely at least standoff away.
func (o *obstacle) isClearAt(p fixmath.Vec) bool { return !o.shape.Nearer(p, o.standoff+nearSlack) }

// covers reports whether all of area is surely less than standoff away. The distance to a convex shape
// is greatest at a corner.
func (o *obstacle) covers(area rect) bool {
	for _, corner := range cornersOf(area) {
		if !o.shape.Nearer(corner, o.standoff-nearSlack) {
			return false
		}
	}
	return true
}

// fit says how far the solver's picture of a box is from its exact rectangle, because the stored
// axes are not quite 1 long, square to each other and level.
//
// Let U and V be the rectangle's unit axes, a and b the solver's clamped coordinates, and a* and b* the
// true ones. The solver's nearest point is off by (right − U)a + (forward − V)b + U(a − a*) + V(b − b*),
// and by pointLoss for truncating two products in each of two parts.
//
//   - stretch is |right − U| × half width + |forward − V| × half depth.
//   - slip is the length of (a − a*, b − b*). Each axis adds dotLoss, the height times its tilt, and its
//     error times the distance along it.
//
// A box with an axis that is under half a unit long from above gets no bounds, and a reach that covers
// wherever its axes can lead.
type fit struct {
	stretch raw // how far that moves a point of the box
	slip    raw // how far the solver's clamped coordinates are from the true ones; infinite if unknown
}

// aligned reports whether a box's axes are exactly x and z, so that nothing is rounded.
func aligned(c *physics.Collider) bool {
	abs := func(v fixmath.Vec) fixmath.Vec { return fixmath.Vec{X: v.X.Abs(), Y: v.Y, Z: v.Z.Abs()} }
	x, z := fixmath.Vec{X: fixmath.One}, fixmath.Vec{Z: fixmath.One}
	right, forward := abs(c.Right), abs(c.Forward)
	return right == x && forward == z || right == z && forward == x
}

// fitOf measures a box for a body at a height, which touches the true shape at about reach.
func fitOf(c *physics.Collider, height, reach raw) fit {
	const (
		one      = fixmath.One * fixmath.One // the unit of the ratios here
		rounding = 4                         // of those ratios
	)
	right, forward := c.Right, c.Forward
	unknown := fit{2 * (c.HalfX + c.HalfZ), infinite}
	length := rootDown((right.X*right.X + right.Z*right.Z) * one)
	if 2*length <= one+rounding {
		return unknown
	}
	// The rectangle lies along right. These are forward's parts across that line and along it.
	across := (right.X*forward.Z - right.Z*forward.X).Abs() * one / length
	along := (right.X*forward.X+right.Z*forward.Z).Abs()*one/length + rounding
	if 2*across <= one+2*rounding {
		return unknown
	}
	offX, offZ := ((length-one).Abs()+1)*c.HalfX, ((across-one).Abs()+rounding)*c.HalfZ
	stretch := divUp(offX+offZ+along*c.HalfZ, one)

	rise, farthest := height-c.Center.Y, c.HalfX+3*(reach+stretch+pointLoss)
	slipX := dotLoss + rise.Mul(right.Y).Abs() + divUp(offX, one)
	slipZ := dotLoss + rise.Mul(forward.Y).Abs() + divUp(offZ+along*farthest, one)
	return fit{stretch, rootUp(slipX*slipX + slipZ*slipZ)}
}

// vec2 is a vector without height. The solver's arithmetic is repeated on it here, bit for bit,
// because a proof spends most of its time on contacts and this takes a third as long.
type vec2 struct{ x, z raw }

func (u vec2) vec() fixmath.Vec { return fixmath.Vec{X: u.x, Z: u.z} }

func (u vec2) dot(v vec2) raw { return u.x.Mul(v.x) + u.z.Mul(v.z) }

func (u vec2) mul(a raw) vec2 { return vec2{u.x.Mul(a), u.z.Mul(a)} }

// length is Vec.Length.
func (u vec2) length() raw { return ((u.x*u.x)>>10 + (u.z*u.z)>>10).Sqrt() }

// contact is Collider.DetectContact for a body at p and at a height. It reports a normal that has
// a height of its own as steep.
func (o *obstacle) contact(p vec2, height raw) (normal, adjust vec2, touches, steep bool) {
	d, rise := vec2{p.x - o.Center.X, p.z - o.Center.Z}, height-o.Center.Y
	switch {
	case o.Shape == physics.Box:
		right, forward := vec2{o.Right.X, o.Right.Z}, vec2{o.Forward.X, o.Forward.Z}
		a := right.mul(min(max(d.dot(right)+rise.Mul(o.Right.Y), -o.HalfX), o.HalfX))
		b := forward.mul(min(max(d.dot(forward)+rise.Mul(o.Forward.Y), -o.HalfZ), o.HalfZ))
		d = vec2{d.x - a.x - b.x, d.z - a.z - b.z}
	case rise != 0:
		c, ok := o.DetectContact(fixmath.Vec{X: p.x, Y: height, Z: p.z}, o.full-o.core)
		return vec2{c.Normal.X, c.Normal.Z}, vec2{c.BorderAdjust.X, c.BorderAdjust.Z}, ok, c.Normal.Y != 0
	}
	square := (d.x*d.x)>>10 + (d.z*d.z)>>10
	if square > (o.full*o.full)>>10 {
		return vec2{}, vec2{}, false, false
	}
	length := square.Sqrt()
	if length != 0 {
		normal = d.mul(raw(uint32(fixmath.One*fixmath.One) / uint32(min(length, infinite))))
	}
	return normal, normal.mul(o.full - length), true, false
}
