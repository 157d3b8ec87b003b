package edit

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// smallest is the least half size or radius that a drag leaves.
const smallest = 0.025

// Each returns the edit that applies change to every selected collider.
func Each(level *levels.Level, selected []int, change func(c *levels.Collider)) document.Edit {
	set := make(map[int]levels.Collider, len(selected))
	for _, i := range selected {
		c := level.Colliders[i]
		change(&c)
		set[i] = c
	}
	return document.Edit{Set: set}
}

func move(level *levels.Level, selected []int, by draw.Point) document.Edit {
	return Each(level, selected, func(c *levels.Collider) { c.Center = shifted(c.Center, by) })
}

// shifted lands on a whole hundredth when it comes within a raw unit of one. Without that, steps
// of 0.1, which is not a whole number of raw units, would drift to values like 0.299.
func shifted(v fixmath.Vec, by draw.Point) fixmath.Vec {
	moved := func(n fixmath.Num, by float64) fixmath.Num {
		exact := n.Float64() + by
		if round := topdown.Snap(exact, 0.01); by != 0 && math.Abs(round-exact) < fixmath.Num(1).Float64() {
			exact = round
		}
		return topdown.Num(exact)
	}
	return fixmath.Vec{X: moved(v.X, by.X), Y: v.Y, Z: moved(v.Z, by.Y)}
}

// Duplicate returns the edit that adds shifted copies of the selected colliders.
func Duplicate(level *levels.Level, selected []int, by draw.Point) (e document.Edit) {
	for _, i := range selected {
		c := level.Colliders[i]
		c.Center, c.Path = shifted(c.Center, by), "" // the copy is nowhere in Unity yet
		e.Add = append(e.Add, c)
	}
	return e
}

// SetYaw turns a box to an angle in degrees.
func SetYaw(c *levels.Collider, degrees fixmath.Num) {
	c.Yaw = degrees
	c.Right, c.Forward = physics.YawAxes(degrees)
}

// YawOf returns a box's yaw as written, or else as its axes lie, to a tenth of a degree.
func YawOf(c *levels.Collider) fixmath.Num {
	if right, _ := physics.YawAxes(c.Yaw); right == c.Right {
		return c.Yaw
	}
	return topdown.Num(topdown.Snap(-topdown.ShapeOf(&c.Collider).Right.Angle()*180/math.Pi, 0.1))
}

func (d *drag) moveSpawn(snap Snap) document.Edit {
	player := d.base.Level.Player
	player.Position = shifted(player.Position, d.offset(topdown.Point(player.Position), snap))
	return document.Edit{Player: &player}
}

// turn snaps a single box's yaw, and for several colliders the angle that they turn by.
func (d *drag) turn(snap Snap) document.Edit {
	pivot := handleFrame(d.base, d.selected).Center
	degrees := (d.from.Sub(pivot).Angle() - d.to.Sub(pivot).Angle()) * 180 / math.Pi
	var start float64
	if len(d.selected) == 1 {
		start = YawOf(&d.base.Level.Colliders[d.selected[0]]).Float64()
	}
	degrees = topdown.Snap(start+degrees, snap.angle()) - start
	turned := topdown.Shape{Center: pivot, Right: draw.Polar(1, -degrees*math.Pi/180)}
	return Each(d.base.Level, d.selected, func(c *levels.Collider) {
		place(c, turned.At(topdown.Point(c.Center).Sub(pivot)))
		if c.Shape == physics.Box && degrees != 0 {
			SetYaw(c, topdown.Num(math.Remainder(YawOf(c).Float64()+degrees, 360)))
		}
	})
}

// resize moves the dragged sides of a box and holds the opposite ones, or sets a cylinder's radius.
func (d *drag) resize(snap Snap) document.Edit {
	s, side := d.base.Shapes[d.selected[0]], d.handle.side
	by := s.Local(d.to).Sub(s.Local(d.from))
	grown := func(half, side, by float64) float64 {
		if side == 0 {
			return half
		}
		return max(topdown.Snap(2*half+side*by, snap.grid())/2, smallest)
	}
	return Each(d.base.Level, d.selected, func(c *levels.Collider) {
		if s.Round() {
			c.Radius = topdown.Num(max(topdown.Snap(s.Radius+by.Dot(side), snap.grid()), smallest))
			return
		}
		half := draw.Pt(grown(s.Half.X, side.X, by.X), grown(s.Half.Y, side.Y, by.Y))
		c.HalfX, c.HalfZ = topdown.Num(half.X), topdown.Num(half.Y)
		// From the rounded sizes, so that the opposite sides stay to the raw unit.
		place(c, s.At(draw.Pt((c.HalfX.Float64()-s.Half.X)*side.X, (c.HalfZ.Float64()-s.Half.Y)*side.Y)))
	})
}

func (d *drag) scale(snap Snap) document.Edit {
	s := handleFrame(d.base, d.selected)
	factor := d.to.Sub(s.Center).Len() / d.from.Sub(s.Center).Len()
	factor = max(topdown.Snap(2*s.Half.X*factor, snap.grid()), 2*smallest) / (2 * s.Half.X)
	return Each(d.base.Level, d.selected, func(c *levels.Collider) {
		place(c, s.Center.Lerp(topdown.Point(c.Center), factor))
		for _, size := range []*fixmath.Num{&c.HalfX, &c.HalfZ, &c.Radius} {
			if *size > 0 {
				*size = max(topdown.Num(size.Float64()*factor), 1)
			}
		}
	})
}

func place(c *levels.Collider, at draw.Point) {
	c.Center.X, c.Center.Z = topdown.Num(at.X), topdown.Num(at.Y)
}
