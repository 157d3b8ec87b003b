package scenegraph

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/physics"
)

// Shape is a collider as a rule sees it, before it is rounded to fixed point.
type Shape struct {
	Kind           physics.Shape
	center         Vec
	Right, forward Vec
	// Half holds a box's half sizes along right and forward, or a cylinder's radius and zero.
	Half [2]float32
	// GrownBy tells, for each half size, which of the object's own scales it follows.
	GrownBy [2][]int
	reach   float32 // how far it extends above and below its centre
	flat    bool    // the level has it at y = 0
	Tilted  bool
}

// LeastTilt is the sine of the greatest tilt that rounding to fixed point takes away.
const LeastTilt = 0.5 / float32(fixmath.One)

var axisLists = [3][]int{{0}, {1}, {2}}

// Heights returns where the shape begins and ends in y.
func (s *Shape) Heights() (low, high fixmath.Num) {
	return ToFixed(s.center[1] - s.reach), ToFixed(s.center[1] + s.reach)
}

// Collider rounds the shape to fixed point.
func (s *Shape) Collider() physics.Collider {
	c := physics.Collider{Shape: s.Kind, Center: s.center.Fixed()}
	if s.flat {
		c.Center.Y = 0
	}
	if s.Kind == physics.Cylinder {
		c.Radius = ToFixed(s.Half[0])
		return c
	}
	c.HalfX, c.HalfZ, c.Right, c.Forward = ToFixed(s.Half[0]), ToFixed(s.Half[1]), s.Right.Fixed(), s.forward.Fixed()
	return c
}

// GameShape is what the games make of a box or capsule: nothing but its Transform counts.
func (h *Hierarchy) GameShape(c *Collider) Shape {
	scale := h.Objects[c.Object].Scale
	s := Shape{Kind: physics.Cylinder, center: h.WorldPosition(c.Object)}
	s.Half[0], s.GrownBy[0] = Abs(scale[0])/2, axisLists[0]
	if c.Class == unityfile.ClassBox {
		rotation := h.WorldRotation(c.Object)
		s.Kind, s.Right, s.forward = physics.Box, rotation.Rotate(Axis(0)), rotation.Rotate(Axis(2))
		s.Half[1], s.GrownBy[1] = Abs(scale[2])/2, axisLists[2]
		s.Tilted = Abs(s.Right[1]) > LeastTilt || Abs(s.forward[1]) > LeastTilt
	}
	return s
}

// DrawnShape is the collider that Unity draws, seen from above.
func (h *Hierarchy) DrawnShape(c *Collider) Shape {
	axes, scale := h.WorldAxes(c.Object)
	scale = Vec{Abs(scale[0]), Abs(scale[1]), Abs(scale[2])}
	s := Shape{Kind: physics.Cylinder, center: h.WorldPoint(c.Object, c.Center), flat: true}
	switch c.Class {
	case unityfile.ClassSphere:
		s.reach = Mul(Abs(c.Radius), max(scale[0], scale[1], scale[2]))
		s.Half[0], s.GrownBy[0] = s.reach, []int{0, 1, 2}
	case unityfile.ClassCapsule:
		along := int(c.Direction)
		across := []int{(along + 1) % 3, (along + 2) % 3}
		radius := Mul(Abs(c.Radius), max(scale[across[0]], scale[across[1]]))
		spine := axes[along].times(max(Mul(Mul(Abs(c.Height), scale[along]), 0.5)-radius, 0)) // from the centre to a cap's centre
		s.Half[0], s.GrownBy[0], s.reach = radius, across, Abs(spine[1])+radius
		if length := spine.Flat().Length(); length > LeastTilt && axes[along].Flat().Length() > LeastTilt {
			s.Kind, s.Tilted = physics.Box, true
			s.face(spine)
			s.Half, s.GrownBy = [2]float32{length + radius, radius}, [2][]int{axisLists[along], across}
		}
	default:
		s.fitBox(axes, c.Size.scaled(scale).times(0.5))
	}
	return s
}

// face lays right along the ground under v, and forward a quarter turn from it.
func (s *Shape) face(v Vec) {
	s.Right = v.Flat()
	if Abs(v[1]) > LeastTilt || Abs(v.dot(v)-1) > 1e-5 {
		s.Right = s.Right.times(1 / s.Right.Length())
	}
	s.forward = Vec{-s.Right[2], 0, s.Right[0]}
}

// fitBox finds a box's footprint. If any of its axes is upright, that is a rectangle already.
// If not, it is the smallest rectangle around its shadow, one side of which lies along an edge.
func (s *Shape) fitBox(axes [3]Vec, half Vec) {
	half = Vec{Abs(half[0]), Abs(half[1]), Abs(half[2])}
	extent := func(direction Vec) (sum float32) {
		for i, axis := range axes {
			sum += Mul(Abs(axis.dot(direction)), half[i])
		}
		return sum
	}
	s.Kind, s.reach = physics.Box, extent(Axis(1))
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {2, 0, 1}} {
		if right, up, forward := order[0], order[1], order[2]; Abs(axes[right][1]) <= LeastTilt && Abs(axes[forward][1]) <= LeastTilt {
			s.face(axes[right])
			s.Half, s.GrownBy, s.reach = [2]float32{half[right], half[forward]}, [2][]int{axisLists[right], axisLists[forward]}, half[up]
			return
		}
	}
	s.Tilted = true
	best := *s
	for _, i := range []int{0, 2, 1} {
		if axes[i].Flat().Length() < 0.05 { // too steep to give a direction
			continue
		}
		s.face(axes[i])
		s.Half = [2]float32{extent(s.Right), extent(s.forward)}
		// The margin keeps the first of equal rectangles, whatever the rounding.
		if best.GrownBy[0] == nil || Mul(s.Half[0], s.Half[1]) < Mul(Mul(best.Half[0], best.Half[1]), 0.999) {
			j, k := (i+1)%3, (i+2)%3
			if Mul(Abs(axes[k].dot(s.forward)), half[k]) > Mul(Abs(axes[j].dot(s.forward)), half[j]) {
				j = k
			}
			s.GrownBy = [2][]int{axisLists[i], axisLists[j]}
			best = *s
		}
	}
	*s = best
}
