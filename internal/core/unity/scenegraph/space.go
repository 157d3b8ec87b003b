package scenegraph

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
)

// Vec is a Vector3.
type Vec [3]float32

// Quat is a Quaternion as x, y, z, w.
type Quat [4]float32

// Mul rounds the product by itself. Without the conversion, Go may fuse it with an addition on
// some processors and not on others.
func Mul(a, b float32) float32 { return float32(a * b) }

func Abs(a float32) float32 { return max(a, -a) }

func sqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

func (u Vec) Add(v Vec) Vec       { return Vec{u[0] + v[0], u[1] + v[1], u[2] + v[2]} }
func (u Vec) Sub(v Vec) Vec       { return Vec{u[0] - v[0], u[1] - v[1], u[2] - v[2]} }
func (u Vec) scaled(v Vec) Vec    { return Vec{Mul(u[0], v[0]), Mul(u[1], v[1]), Mul(u[2], v[2])} }
func (u Vec) times(a float32) Vec { return u.scaled(Vec{a, a, a}) }
func (u Vec) dot(v Vec) float32   { return Mul(u[0], v[0]) + Mul(u[1], v[1]) + Mul(u[2], v[2]) }
func (u Vec) Length() float32     { return sqrt(u.dot(u)) }
func (u Vec) Flat() Vec           { return Vec{u[0], 0, u[2]} }

// Axis returns the unit vector along x, y or z.
func Axis(axis int) (u Vec) {
	u[axis] = 1
	return u
}

// NotANumber stands for NaN and for what is far too large. It is past every limit.
const NotANumber fixmath.Num = 1 << 40

// ToFixed multiplies by 1024 and rounds half to even, as the games do.
func ToFixed(a float32) fixmath.Num {
	if raw := math.RoundToEven(float64(a) * float64(fixmath.One)); math.Abs(raw) < float64(NotANumber) {
		return fixmath.Num(raw)
	}
	return NotANumber
}

// Fixed rounds each component as [ToFixed] does.
func (u Vec) Fixed() fixmath.Vec {
	return fixmath.Vec{X: ToFixed(u[0]), Y: ToFixed(u[1]), Z: ToFixed(u[2])}
}

// Rotate is Unity's Quaternion × Vector3, operation for operation.
func (q Quat) Rotate(v Vec) Vec {
	x, y, z := Mul(q[0], 2), Mul(q[1], 2), Mul(q[2], 2)
	xx, yy, zz := Mul(q[0], x), Mul(q[1], y), Mul(q[2], z)
	xy, xz, yz := Mul(q[0], y), Mul(q[0], z), Mul(q[1], z)
	wx, wy, wz := Mul(q[3], x), Mul(q[3], y), Mul(q[3], z)
	return Vec{
		Vec{1 - (yy + zz), xy - wz, xz + wy}.dot(v),
		Vec{xy + wz, 1 - (xx + zz), yz - wx}.dot(v),
		Vec{xz - wy, yz + wx, 1 - (xx + yy)}.dot(v),
	}
}

// Times returns the rotation r followed by q.
func (q Quat) Times(r Quat) Quat {
	return Quat{
		Mul(q[3], r[0]) + Mul(q[0], r[3]) + Mul(q[1], r[2]) - Mul(q[2], r[1]),
		Mul(q[3], r[1]) + Mul(q[1], r[3]) + Mul(q[2], r[0]) - Mul(q[0], r[2]),
		Mul(q[3], r[2]) + Mul(q[2], r[3]) + Mul(q[0], r[1]) - Mul(q[1], r[0]),
		Mul(q[3], r[3]) - Mul(q[0], r[0]) - Mul(q[1], r[1]) - Mul(q[2], r[2]),
	}
}

// normalized leaves alone what Unity wrote in full, and mends a rotation that was overridden in
// part or typed with few digits.
func (q Quat) normalized() Quat {
	square := Mul(q[0], q[0]) + Mul(q[1], q[1]) + Mul(q[2], q[2]) + Mul(q[3], q[3])
	if square == 0 {
		return Identity.Rotation
	}
	if Abs(square-1) > 1e-5 {
		for i := range q {
			q[i] /= sqrt(square)
		}
	}
	return q
}

// mirrored returns the rotation as seen through a parent's scale: a mirror reverses turns about
// the two axes that lie in it.
func (q Quat) mirrored(scale Vec) Quat {
	for axis := range 3 {
		if (scale[(axis+1)%3] < 0) != (scale[(axis+2)%3] < 0) {
			q[axis] = -q[axis]
		}
	}
	return q
}

// WorldPoint is Transform.TransformPoint. Like Unity it works from the object outward, which
// decides how it rounds.
func (h *Hierarchy) WorldPoint(i Index, p Vec) Vec {
	for ; i != None; i = h.Objects[i].Parent {
		o := &h.Objects[i]
		p = o.Rotation.Rotate(p.scaled(o.Scale)).Add(o.Position)
	}
	return p
}

// WorldPosition is Transform.position.
func (h *Hierarchy) WorldPosition(i Index) Vec {
	return h.WorldPoint(h.Objects[i].Parent, h.Objects[i].Position)
}

// WorldRotation is Transform.rotation.
func (h *Hierarchy) WorldRotation(i Index) Quat {
	q := h.Objects[i].Rotation
	for i = h.Objects[i].Parent; i != None; i = h.Objects[i].Parent {
		q = h.Objects[i].Rotation.Times(q.mirrored(h.Objects[i].Scale))
	}
	return q
}

// WorldAxes returns an object's axes and Transform.lossyScale: how far each is stretched along
// itself. Colliders are never sheared, so this is the scale that they get.
func (h *Hierarchy) WorldAxes(i Index) (axes [3]Vec, scale Vec) {
	rotation := h.WorldRotation(i)
	for axis := range axes {
		v := Axis(axis)
		for j := i; j != None; j = h.Objects[j].Parent {
			v = h.Objects[j].Rotation.Rotate(v.scaled(h.Objects[j].Scale))
		}
		axes[axis] = rotation.Rotate(Axis(axis))
		// Dividing cancels the rounding that leaves a rotated axis not quite 1 long.
		scale[axis] = v.dot(axes[axis]) / axes[axis].dot(axes[axis])
	}
	return axes, scale
}

// Fitting runs the import backward. Each value is solved for, then rounded to the fewest decimals
// with which the import itself still gives the wanted result.

func FromFixed(v fixmath.Vec) Vec {
	return Vec{float32(v.X.Float64()), float32(v.Y.Float64()), float32(v.Z.Float64())}
}

// LocalVector takes a vector from the world into an object's space.
func (h *Hierarchy) LocalVector(i Index, v Vec) Vec {
	if i == None {
		return v
	}
	o := &h.Objects[i]
	v = o.Rotation.Inverse().Rotate(h.LocalVector(o.Parent, v))
	for axis, scale := range o.Scale {
		v[axis] /= scale
		if scale == 0 {
			v[axis] = 0
		}
	}
	return v
}

// LocalRotation returns what an object's own rotation must be for it to have this one in the world.
func (h *Hierarchy) LocalRotation(i Index, world Quat) Quat {
	parent := h.Objects[i].Parent
	if parent == None {
		return world
	}
	o := &h.Objects[parent]
	return o.Rotation.Inverse().Times(h.LocalRotation(parent, world)).mirrored(o.Scale)
}

func (q Quat) Inverse() Quat { return Quat{-q[0], -q[1], -q[2], q[3]} }
