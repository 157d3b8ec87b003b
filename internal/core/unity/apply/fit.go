package apply

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// shape returns a collider as the import's rule sees it after the changes so far.
func (p *planner) shape(c *scenegraph.Collider) scenegraph.Shape {
	if p.Rule == unity.ShapesTransform {
		return p.work.GameShape(c)
	}
	return p.work.DrawnShape(c)
}

// imported returns a shape's numbers as the import gives them.
func (p *planner) imported(s scenegraph.Shape) physics.Collider {
	return p.yaws.AsImported(levels.Collider{Collider: s.Collider()}).Collider
}

// matches reports whether c imports as want, bit for bit.
func (p *planner) matches(c *scenegraph.Collider, want physics.Collider) bool {
	s := p.shape(c)
	low, high := s.Heights()
	return p.imported(s) == want && (p.Rule == unity.ShapesTransform || low <= p.CutHeight && p.CutHeight < high)
}

// fit changes the Transform of c's object until c imports as want, and reports whether it does.
// Rotation comes first, since it decides how the parents' scale acts; position comes last, since
// both move a collider that has a Center.
func (p *planner) fit(c *scenegraph.Collider, want levels.Collider) bool {
	if p.matches(c, want.Collider) {
		return true
	}
	isNew := int(c.Object) >= len(p.Scene.Objects)
	if want.Shape == physics.Box || isNew {
		p.turn(c, want, isNew)
	}
	p.resize(c, want.Collider)
	target, offset := scenegraph.FromFixed(want.Center), scenegraph.Vec{}
	if p.Rule == unity.ShapesCollider {
		target[1], offset = float32(p.CutHeight.Float64()), c.Center
		if !isNew {
			target[1] = p.Scene.WorldPoint(c.Object, offset)[1]
		}
	}
	p.moveTo(c.Object, offset, target)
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

// shortenEach shortens each solved value, or puts the old one back where that will do.
func shortenEach(values *scenegraph.Vec, old scenegraph.Vec, good func() bool) {
	for axis, exact := range *values {
		values[axis] = old[axis]
		if !good() {
			shorten(&values[axis], exact, good)
		}
	}
}

func (p *planner) turn(c *scenegraph.Collider, want levels.Collider, isNew bool) {
	o := &p.work.Objects[c.Object]
	if want.Shape == physics.Cylinder {
		want.Right, want.Forward = physics.YawAxes(0)
	}
	good := func() bool {
		s := p.shape(c)
		if want.Shape == physics.Cylinder { // only has to stand upright
			return p.work.WorldRotation(c.Object).Rotate(scenegraph.Axis(1)).Flat().Length() < scenegraph.LeastTilt/8
		}
		got := p.imported(s)
		return got.Right == want.Right && got.Forward == want.Forward
	}
	if good() {
		return
	}
	old, current, world := inspector(&o.Transform).Rotation, p.shape(c), p.work.WorldRotation(c.Object)
	heading := headingOf(scenegraph.FromFixed(want.Right))
	if right, _ := physics.YawAxes(want.Yaw); right == want.Right {
		heading = want.Yaw.Float64()
	}
	// Turning about the vertical keeps a box tilted or upside down as it was. If that will not do,
	// the rotation is built from the wanted axes.
	targets := []scenegraph.Quat{fromEuler(scenegraph.Vec{1: float32(heading - headingOf(current.Right))}).Times(world), fromAxes(scenegraph.FromFixed(want.Right), scenegraph.FromFixed(want.Forward))}
	if isNew {
		targets[0] = fromEuler(scenegraph.Vec{1: float32(heading)})
	} else { // one that only its parent turned goes back to how it was
		targets = append(targets, p.Scene.WorldRotation(c.Object))
	}
	setEuler := func() bool {
		o.Rotation = fromEuler(o.EulerHint)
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
			o.EulerHint = eulerNear(p.work.LocalRotation(c.Object, fromEuler(scenegraph.Vec{1: degrees}).Times(target)), old)
			if setEuler() {
				shortenEach(&o.EulerHint, old, setEuler)
				setEuler()
				return
			}
		}
	}
	nearest := targets[0]
	if p.Rule == unity.ShapesTransform {
		nearest = targets[1]
	}
	o.EulerHint = eulerNear(p.work.LocalRotation(c.Object, nearest), old)
	setEuler()
}

// headingOf returns the yaw in degrees that turns +x toward right.
func headingOf(right scenegraph.Vec) float64 {
	return float64(math.Atan2(float64(-right[2]), float64(right[0])) * degreesPerRadian) // converted, so never fused
}

func (p *planner) resize(c *scenegraph.Collider, want physics.Collider) {
	o := &p.work.Objects[c.Object]
	wanted := [2]fixmath.Num{want.HalfX + want.Radius, want.HalfZ}
	good := func() bool {
		s := p.shape(c)
		return s.Kind == want.Shape && scenegraph.ToFixed(s.Half[0]) == wanted[0] && scenegraph.ToFixed(s.Half[1]) == wanted[1]
	}
	old := o.Scale
	// A half size is in proportion to its scale, so one round is enough, except for the footprint
	// of something tilted: there other axes add to it, and further rounds close in.
	for round := 0; round < 200 && !good(); round++ {
		side := round % 2
		s := p.shape(c)
		if s.Half[side] == 0 || scenegraph.ToFixed(s.Half[side]) == wanted[side] {
			continue
		}
		for _, axis := range s.GrownBy[side] {
			o.Scale[axis] = scenegraph.Mul(o.Scale[axis], float32(wanted[side].Float64())/s.Half[side])
		}
	}
	if want.Shape == physics.Cylinder && p.Rule == unity.ShapesTransform && scenegraph.Abs(old[0]) == scenegraph.Abs(old[2]) {
		shorten(&o.Scale[0], o.Scale[0], good)
		o.Scale[2] = float32(math.Copysign(float64(o.Scale[0]), float64(old[2]))) // so that Unity draws what the game has
	} else if good() {
		// Axes that grew together are rounded together, so that a round object stays round.
		for _, axes := range p.shape(c).GrownBy {
			exact := o.Scale
			if len(axes) == 0 || exact[axes[0]] == old[axes[0]] {
				continue
			}
			for decimals := 0; decimals <= 7; decimals++ {
				for _, axis := range axes {
					o.Scale[axis] = exact[axis]
					if decimals < 7 {
						o.Scale[axis] = rounded(exact[axis], decimals)
					}
				}
				if good() && o.Scale[0] != 0 && o.Scale[1] != 0 && o.Scale[2] != 0 {
					break
				}
			}
		}
	}
}

func rounded(value float32, decimals int) float32 {
	value, _ = unityfile.ParseFloat(strconv.FormatFloat(float64(value), 'f', decimals, 32))
	if value == 0 {
		return 0 // never −0
	}
	return value
}

// moveTo places an object so that the point at offset in it lies at target.
func (p *planner) moveTo(i scenegraph.Index, offset, target scenegraph.Vec) bool {
	o := &p.work.Objects[i]
	old, want := o.Position, target.Fixed()
	good := func() bool {
		got := p.work.WorldPoint(i, offset).Fixed()
		if p.Rule == unity.ShapesCollider && (got.Y-want.Y).Abs() <= 1 { // the height is not rounded to the grid
			got.Y = want.Y
		}
		return got == want
	}
	for round := 0; round < 4 && !good(); round++ { // later rounds take out float32's error
		o.Position = o.Position.Add(p.work.LocalVector(o.Parent, target.Sub(p.work.WorldPoint(i, offset))))
	}
	if good() {
		shortenEach(&o.Position, old, good)
	}
	return good()
}

// Euler angles are only ever shown, or checked by running the import forward, so the last bits of
// the sines here do not affect a level.

const degreesPerRadian = 180 / math.Pi

// fromEuler is Quaternion.Euler: about z, then x, then y.
func fromEuler(degrees scenegraph.Vec) scenegraph.Quat {
	var turns [3]scenegraph.Quat
	for axis := range turns {
		sin, cos := math.Sincos(float64(degrees[axis]) / degreesPerRadian / 2)
		turns[axis][axis], turns[axis][3] = float32(sin), float32(cos)
	}
	return turns[1].Times(turns[0]).Times(turns[2])
}

// fromAxes returns a rotation with these axes, which need be only roughly perpendicular.
func fromAxes(right, forward scenegraph.Vec) scenegraph.Quat {
	up := scenegraph.Vec{
		scenegraph.Mul(forward[1], right[2]) - scenegraph.Mul(forward[2], right[1]),
		scenegraph.Mul(forward[2], right[0]) - scenegraph.Mul(forward[0], right[2]),
		scenegraph.Mul(forward[0], right[1]) - scenegraph.Mul(forward[1], right[0]),
	}
	return fromEuler(anglesOf(right, up, forward))
}

func anglesOf(right, up, forward scenegraph.Vec) scenegraph.Vec {
	angle := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x)) * degreesPerRadian) }
	ground := forward.Flat().Length()
	if ground < 1e-4 { // looking straight up or down, where y and z turn about the same axis
		return scenegraph.Vec{angle(-forward[1], 0), float32(headingOf(right)), 0}
	}
	return scenegraph.Vec{angle(-forward[1], ground), angle(forward[0], forward[2]), angle(right[1], up[1])}
}

// eulerNear returns, of the many triples of angles for q, the one nearest to near.
func eulerNear(q scenegraph.Quat, near scenegraph.Vec) scenegraph.Vec {
	first := anglesOf(q.Rotate(scenegraph.Axis(0)), q.Rotate(scenegraph.Axis(1)), q.Rotate(scenegraph.Axis(2)))
	second := scenegraph.Vec{180 - first[0], first[1] + 180, first[2] + 180}
	for axis := range near {
		for _, angles := range []*scenegraph.Vec{&first, &second} {
			angles[axis] -= scenegraph.Mul(360, float32(math.Trunc(float64(angles[axis]-near[axis])/360+math.Copysign(0.4999, float64(angles[axis]-near[axis])))))
		}
	}
	if second.Sub(near).Length() < first.Sub(near).Length() {
		return second
	}
	return first
}

// inspector returns the values that Unity shows: the angles last typed, if they still give the
// rotation, and otherwise angles worked out from it.
func inspector(t *scenegraph.Transform) Transform {
	gives := func(angles scenegraph.Vec) bool {
		difference := fromEuler(angles).Inverse().Times(t.Rotation)
		return scenegraph.Vec(difference[:3]).Length() < 2e-5 // 0.002°
	}
	angles := t.EulerHint
	if !gives(angles) {
		angles = anglesOf(t.Rotation.Rotate(scenegraph.Axis(0)), t.Rotation.Rotate(scenegraph.Axis(1)), t.Rotation.Rotate(scenegraph.Axis(2)))
		for axis := range angles {
			angles[axis] = rounded(angles[axis], 3)
		}
	}
	return Transform{t.Position, angles, t.Scale}
}
