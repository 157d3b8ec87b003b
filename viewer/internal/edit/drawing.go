package edit

import (
	"cmp"
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

// Mode is what a drag with the left button does.
type Mode uint8

// The modes.
const (
	Selecting Mode = iota
	DrawingWalls
	DrawingPillars
)

// draw returns the edit that adds a wall from where the drag began to where it is, or a pillar that
// reaches from the one to the other. A drag that goes nowhere gives one of a handy size.
func (d *drag) draw(snap Snap, thickness float64) document.Edit {
	from := draw.Pt(plan.Snap(d.from.X, snap.grid()), plan.Snap(d.from.Y, snap.grid()))
	length := plan.Snap(d.to.Sub(d.from).Len(), snap.grid())
	var c levels.Collider
	c.Center.Y = d.base.Level.Player.Position.Y
	place(&c, from)
	switch {
	case d.handle.Kind == pillar:
		c.Shape, c.Radius = physics.Cylinder, plan.Num(cmp.Or(length, 0.5))
	case length == 0:
		c.HalfX, c.HalfZ = fixmath.One, plan.Num(thickness/2)
		SetYaw(&c, 0)
	default:
		degrees := plan.Snap(-d.to.Sub(d.from).Angle()*180/math.Pi, snap.angle())
		middle := from.Add(draw.Polar(length/2, -degrees*math.Pi/180))
		place(&c, draw.Pt(plan.Snap(middle.X, 0.001), plan.Snap(middle.Y, 0.001)))
		c.HalfX, c.HalfZ = plan.Num(length/2), plan.Num(thickness/2)
		if degrees = math.Remainder(degrees, 180); math.Abs(degrees) == 90 { // an upright wall needs no yaw
			c.HalfX, c.HalfZ, degrees = c.HalfZ, c.HalfX, 0
		}
		SetYaw(&c, plan.Num(degrees))
	}
	return document.Edit{Add: []levels.Collider{c}}
}

// Drawing reports whether the gesture in progress adds a collider.
func (t *Tool) Drawing() bool {
	return t.drag != nil && (t.drag.handle.Kind == wall || t.drag.handle.Kind == pillar)
}
