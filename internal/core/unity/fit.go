package unity

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Fitting runs the import backward. Each value is solved for, then rounded to the fewest decimals
// with which the import itself still gives the wanted result.

func fromFixed(v fixmath.Vec) vec {
	return vec{float32(v.X.Float64()), float32(v.Y.Float64()), float32(v.Z.Float64())}
}

func (p *planner) shape(c *collider) shape { return p.work.shapeOf(c, p.rule) }

// imported returns a shape's numbers as the import gives them.
func (p *planner) imported(s shape) physics.Collider {
	return p.yaws.asImported(levels.Collider{Collider: s.collider()}).Collider
}

// matches reports whether c imports as want, bit for bit.
func (p *planner) matches(c *collider, want physics.Collider) bool {
	s := p.shape(c)
	solid := newSolid(none, s)
	return p.imported(s) == want && (p.rule == ShapesTransform || solid.crosses(p.cutHeight))
}

// fit changes the Transform of c's object until c imports as want, and reports whether it does.
// Rotation comes first, since it decides how the parents' scale acts; position comes last, since
// both move a collider that has a Center.
func (p *planner) fit(c *collider, want levels.Collider) bool {
	if p.matches(c, want.Collider) {
		return true
	}
	isNew := int(c.object) >= len(p.scene.objects)
	if want.Shape == physics.Box || isNew {
		p.turn(c, want, isNew)
	}
	p.resize(c, want.Collider)
	target, offset := fromFixed(want.Center), vec{}
	if p.rule == ShapesCollider {
		target[1], offset = float32(p.cutHeight.Float64()), c.center
		if !isNew {
			target[1] = p.scene.worldPoint(c.object, offset)[1]
		}
	}
	p.moveTo(c.object, offset, target)
	return p.matches(c, want.Collider)
}

// shorten sets *value to exact, rounded to the fewest decimals that keep good true with a margin. At
// the very edge, a last bit that Unity rounds otherwise would give the game another raw value.
func shorten(value *float32, exact float32, good func() bool) {
	const margin = 5e-5
	holds := func(v float32) bool {
		*value = v
		return good()
	}
	for decimals := range 7 {
		short := rounded(exact, decimals)
		if holds(short-margin) && holds(short+margin) && holds(short) {
			return
		}
	}
	*value = exact
}

// settle shortens each solved value, or puts the old one back where that will do.
func settle(values *vec, old vec, good func() bool) {
	for axis, exact := range *values {
		values[axis] = old[axis]
		if !good() {
			shorten(&values[axis], exact, good)
		}
	}
}

func (p *planner) turn(c *collider, want levels.Collider, isNew bool) {
	o := &p.work.objects[c.object]
	if want.Shape == physics.Cylinder {
		want.Right, want.Forward = physics.YawAxes(0)
	}
	good := func() bool {
		s := p.shape(c)
		if want.Shape == physics.Cylinder { // only has to stand upright
			return p.work.worldRotation(c.object).rotate(unit(1)).flat().length() < leastTilt/8
		}
		got := p.imported(s)
		return got.Right == want.Right && got.Forward == want.Forward
	}
	if good() {
		return
	}
	old, current, world := o.inspector().Rotation, p.shape(c), p.work.worldRotation(c.object)
	heading := headingOf(fromFixed(want.Right))
	if right, _ := physics.YawAxes(want.Yaw); right == want.Right {
		heading = want.Yaw.Float64()
	}
	// Turning about the vertical keeps a box tilted or upside down as it was. If that will not do,
	// the rotation is built from the wanted axes.
	targets := []quat{fromEuler(vec{1: float32(heading - headingOf(current.right))}).times(world), fromAxes(fromFixed(want.Right), fromFixed(want.Forward))}
	if isNew {
		targets[0] = fromEuler(vec{1: float32(heading)})
	} else { // one that only its parent turned goes back to how it was
		targets = append(targets, p.scene.worldRotation(c.object))
	}
	setEuler := func() bool {
		o.rotation = fromEuler(o.eulerHint)
		return good()
	}
	// Axes are rounded, so the angle read from them may be up to 0.04° off one that gives them, and the
	// angles that give them may be as little as a thousandth of a degree apart.
	const steps, perDegree = 401, 4000
	for nudge := range steps {
		degrees := float32(nudge/2+nudge%2) / perDegree
		if nudge%2 == 1 {
			degrees = -degrees
		}
		for _, target := range targets {
			o.eulerHint = p.work.localRotation(c.object, fromEuler(vec{1: degrees}).times(target)).euler(old)
			if setEuler() {
				settle(&o.eulerHint, old, setEuler)
				setEuler()
				return
			}
		}
	}
	nearest := targets[0]
	if p.rule == ShapesTransform {
		nearest = targets[1]
	}
	o.eulerHint = p.work.localRotation(c.object, nearest).euler(old)
	setEuler()
}

// headingOf returns the yaw in degrees that turns +x toward right.
func headingOf(right vec) float64 {
	return float64(math.Atan2(float64(-right[2]), float64(right[0])) * degreesPerRadian) // converted, so never fused
}

func (p *planner) resize(c *collider, want physics.Collider) {
	o := &p.work.objects[c.object]
	wanted := [2]fixmath.Num{want.HalfX + want.Radius, want.HalfZ}
	good := func() bool {
		s := p.shape(c)
		return s.kind == want.Shape && toFixed(s.half[0]) == wanted[0] && toFixed(s.half[1]) == wanted[1]
	}
	old := o.scale
	// A half size is in proportion to its scale, so one round is enough, except for the footprint
	// of something tilted: there other axes add to it, and further rounds close in.
	for round := 0; round < 200 && !good(); round++ {
		side := round % 2
		s := p.shape(c)
		if s.half[side] == 0 || toFixed(s.half[side]) == wanted[side] {
			continue
		}
		for _, axis := range s.grownBy[side] {
			o.scale[axis] = mul(o.scale[axis], float32(wanted[side].Float64())/s.half[side])
		}
	}
	if want.Shape == physics.Cylinder && p.rule == ShapesTransform && abs(old[0]) == abs(old[2]) {
		shorten(&o.scale[0], o.scale[0], good)
		o.scale[2] = float32(math.Copysign(float64(o.scale[0]), float64(old[2]))) // so that Unity draws what the game has
	} else if good() {
		// Axes that grew together are rounded together, so that a round object stays round.
		for _, axes := range p.shape(c).grownBy {
			exact := o.scale
			if len(axes) == 0 || exact[axes[0]] == old[axes[0]] {
				continue
			}
			for decimals := 0; decimals <= 7; decimals++ {
				for _, axis := range axes {
					o.scale[axis] = exact[axis]
					if decimals < 7 {
						o.scale[axis] = rounded(exact[axis], decimals)
					}
				}
				if good() && o.scale[0] != 0 && o.scale[1] != 0 && o.scale[2] != 0 {
					break
				}
			}
		}
	}
}

func rounded(value float32, decimals int) float32 {
	value, _ = parseFloat(strconv.FormatFloat(float64(value), 'f', decimals, 32))
	if value == 0 {
		return 0 // never −0
	}
	return value
}

// moveTo places an object so that the point at offset in it lies at target.
func (p *planner) moveTo(i index, offset, target vec) bool {
	o := &p.work.objects[i]
	old, want := o.position, target.fixed()
	good := func() bool {
		got := p.work.worldPoint(i, offset).fixed()
		if p.rule == ShapesCollider && (got.Y-want.Y).Abs() <= 1 { // the height is not rounded to the grid
			got.Y = want.Y
		}
		return got == want
	}
	for round := 0; round < 4 && !good(); round++ { // later rounds take out float32's error
		o.position = o.position.add(p.work.localVector(o.parent, target.sub(p.work.worldPoint(i, offset))))
	}
	if good() {
		settle(&o.position, old, good)
	}
	return good()
}

// localVector takes a vector from the world into an object's space.
func (h *hierarchy) localVector(i index, v vec) vec {
	if i == none {
		return v
	}
	o := &h.objects[i]
	v = o.rotation.inverse().rotate(h.localVector(o.parent, v))
	for axis, scale := range o.scale {
		v[axis] /= scale
		if scale == 0 {
			v[axis] = 0
		}
	}
	return v
}

// localRotation returns what an object's own rotation must be for it to have this one in the world.
func (h *hierarchy) localRotation(i index, world quat) quat {
	parent := h.objects[i].parent
	if parent == none {
		return world
	}
	o := &h.objects[parent]
	return o.rotation.inverse().times(h.localRotation(parent, world)).mirrored(o.scale)
}
