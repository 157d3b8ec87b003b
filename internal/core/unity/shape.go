package unity

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// shape is a collider as a rule sees it, before it is rounded to fixed point.
type shape struct {
	kind           physics.Shape
	center         vec
	right, forward vec
	// half holds a box's half sizes along right and forward, or a cylinder's radius and zero.
	half [2]float32
	// grownBy tells, for each half size, which of the object's own scales it follows.
	grownBy [2][]int
	reach   float32 // how far it extends above and below its centre
	flat    bool    // the level has it at y = 0
	tilted  bool
}

// leastTilt is the sine of the greatest tilt that rounding to fixed point takes away.
const leastTilt = 0.5 / float32(fixmath.One)

var axisLists = [3][]int{{0}, {1}, {2}}

func (s *shape) collider() physics.Collider {
	c := physics.Collider{Shape: s.kind, Center: s.center.fixed()}
	if s.flat {
		c.Center.Y = 0
	}
	if s.kind == physics.Cylinder {
		c.Radius = toFixed(s.half[0])
		return c
	}
	c.HalfX, c.HalfZ, c.Right, c.Forward = toFixed(s.half[0]), toFixed(s.half[1]), s.right.fixed(), s.forward.fixed()
	return c
}

func (h *hierarchy) shapeOf(c *collider, rule string) shape {
	if rule == ShapesTransform {
		return h.gameShape(c)
	}
	return h.drawnShape(c)
}

// gameShape is what the games make of a box or capsule: nothing but its Transform counts.
func (h *hierarchy) gameShape(c *collider) shape {
	scale := h.objects[c.object].scale
	s := shape{kind: physics.Cylinder, center: h.worldPosition(c.object)}
	s.half[0], s.grownBy[0] = abs(scale[0])/2, axisLists[0]
	if c.class == classBox {
		rotation := h.worldRotation(c.object)
		s.kind, s.right, s.forward = physics.Box, rotation.rotate(unit(0)), rotation.rotate(unit(2))
		s.half[1], s.grownBy[1] = abs(scale[2])/2, axisLists[2]
		s.tilted = abs(s.right[1]) > leastTilt || abs(s.forward[1]) > leastTilt
	}
	return s
}

// drawnShape is the collider that Unity draws, seen from above.
func (h *hierarchy) drawnShape(c *collider) shape {
	axes, scale := h.worldAxes(c.object)
	scale = vec{abs(scale[0]), abs(scale[1]), abs(scale[2])}
	s := shape{kind: physics.Cylinder, center: h.worldPoint(c.object, c.center), flat: true}
	switch c.class {
	case classSphere:
		s.reach = mul(abs(c.radius), max(scale[0], scale[1], scale[2]))
		s.half[0], s.grownBy[0] = s.reach, []int{0, 1, 2}
	case classCapsule:
		along := int(c.direction)
		across := []int{(along + 1) % 3, (along + 2) % 3}
		radius := mul(abs(c.radius), max(scale[across[0]], scale[across[1]]))
		spine := axes[along].times(max(mul(mul(abs(c.height), scale[along]), 0.5)-radius, 0)) // from the centre to a cap's centre
		s.half[0], s.grownBy[0], s.reach = radius, across, abs(spine[1])+radius
		if length := spine.flat().length(); length > leastTilt && axes[along].flat().length() > leastTilt {
			s.kind, s.tilted = physics.Box, true
			s.face(spine)
			s.half, s.grownBy = [2]float32{length + radius, radius}, [2][]int{axisLists[along], across}
		}
	default:
		s.fitBox(axes, c.size.scaled(scale).times(0.5))
	}
	return s
}

// face lays right along the ground under v, and forward a quarter turn from it.
func (s *shape) face(v vec) {
	s.right = v.flat()
	if abs(v[1]) > leastTilt || abs(v.dot(v)-1) > 1e-5 {
		s.right = s.right.times(1 / s.right.length())
	}
	s.forward = vec{-s.right[2], 0, s.right[0]}
}

// fitBox finds a box's footprint. If any of its axes is upright, that is a rectangle already.
// If not, it is the smallest rectangle around its shadow, one side of which lies along an edge.
func (s *shape) fitBox(axes [3]vec, half vec) {
	half = vec{abs(half[0]), abs(half[1]), abs(half[2])}
	extent := func(direction vec) (sum float32) {
		for i, axis := range axes {
			sum += mul(abs(axis.dot(direction)), half[i])
		}
		return sum
	}
	s.kind, s.reach = physics.Box, extent(unit(1))
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {2, 0, 1}} {
		if right, up, forward := order[0], order[1], order[2]; abs(axes[right][1]) <= leastTilt && abs(axes[forward][1]) <= leastTilt {
			s.face(axes[right])
			s.half, s.grownBy, s.reach = [2]float32{half[right], half[forward]}, [2][]int{axisLists[right], axisLists[forward]}, half[up]
			return
		}
	}
	s.tilted = true
	best := *s
	for _, i := range []int{0, 2, 1} {
		if axes[i].flat().length() < 0.05 { // too steep to give a direction
			continue
		}
		s.face(axes[i])
		s.half = [2]float32{extent(s.right), extent(s.forward)}
		// The margin keeps the first of equal rectangles, whatever the rounding.
		if best.grownBy[0] == nil || mul(s.half[0], s.half[1]) < mul(mul(best.half[0], best.half[1]), 0.999) {
			j, k := (i+1)%3, (i+2)%3
			if mul(abs(axes[k].dot(s.forward)), half[k]) > mul(abs(axes[j].dot(s.forward)), half[j]) {
				j = k
			}
			s.grownBy = [2][]int{axisLists[i], axisLists[j]}
			best = *s
		}
	}
	*s = best
}

// sameOutline reports whether two colliders cover the same ground, with sizes and centres at most
// slack apart.
func sameOutline(a, b physics.Collider, slack fixmath.Num) bool {
	near := func(x, y fixmath.Num) bool { return (x - y).Abs() <= slack }
	parallel := func(u, v fixmath.Vec) bool {
		return near(u.X, v.X) && near(u.Y, v.Y) && near(u.Z, v.Z) || near(u.X, -v.X) && near(u.Y, -v.Y) && near(u.Z, -v.Z)
	}
	if a.Shape != b.Shape || !near(a.Center.X, b.Center.X) || !near(a.Center.Z, b.Center.Z) {
		return false
	}
	if a.Shape == physics.Cylinder {
		return near(a.Radius, b.Radius)
	}
	return near(a.HalfX, b.HalfX) && near(a.HalfZ, b.HalfZ) && parallel(a.Right, b.Right) && parallel(a.Forward, b.Forward)
}
