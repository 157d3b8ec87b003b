package proof

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// fit says how far the solver's picture of a box is from its exact rectangle, because the stored
// axes are not quite 1 long, square to each other and level.
type fit struct {
	stretch raw // how far that moves a point of the box
	slip    raw // how far the solver's clamped coordinates are from the true ones; never if unknown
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
	unknown := fit{2 * (c.HalfX + c.HalfZ), never}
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
