// Package geom is exact plane geometry for tools, in integers alone. It measures the shapes that a
// designer means, where the classic solver measures what its rounding makes of them.
//
// Height is ignored. A cylinder is a circle, and a box is the swept solver's rectangle: it lies
// along its right axis as seen from above, or across its forward axis if right is vertical.
// Colliders and points must be within the bounds of package limits.
package geom

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Bounds returns the corners of a rectangle that holds all of c, tight to within two raw units.
func Bounds(c *physics.Collider) (low, high fixmath.Vec) {
	s := ShapeOf(c)
	return s.Bounds()
}

// Distance returns how far p is from the outline of c, negative inside. The error is at most two
// raw units, and another two at the far end of the limits.
func Distance(c *physics.Collider, p fixmath.Vec) fixmath.Num {
	s := ShapeOf(c)
	return s.Distance(p)
}
