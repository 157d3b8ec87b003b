package unity

import (
	"math"

	"github.com/contactlens/contactlens/fixmath"
)

// vec is a Vector3, and quat a Quaternion as x, y, z, w.
type (
	vec  [3]float32
	quat [4]float32
)

// mul rounds the product by itself. Without the conversion, Go may fuse it with an addition on
// some processors and not on others.
func mul(a, b float32) float32 { return float32(a * b) }

func abs(a float32) float32 { return max(a, -a) }

func sqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

func (u vec) add(v vec) vec       { return vec{u[0] + v[0], u[1] + v[1], u[2] + v[2]} }
func (u vec) sub(v vec) vec       { return vec{u[0] - v[0], u[1] - v[1], u[2] - v[2]} }
func (u vec) scaled(v vec) vec    { return vec{mul(u[0], v[0]), mul(u[1], v[1]), mul(u[2], v[2])} }
func (u vec) times(a float32) vec { return u.scaled(vec{a, a, a}) }
func (u vec) dot(v vec) float32   { return mul(u[0], v[0]) + mul(u[1], v[1]) + mul(u[2], v[2]) }
func (u vec) length() float32     { return sqrt(u.dot(u)) }
func (u vec) flat() vec           { return vec{u[0], 0, u[2]} }

func unit(axis int) (u vec) {
	u[axis] = 1
	return u
}

// notANumber stands for NaN and for what is far too large. It is past every limit.
const notANumber fixmath.Num = 1 << 40

// toFixed multiplies by 1024 and rounds half to even, as the games do.
func toFixed(a float32) fixmath.Num {
	if raw := math.RoundToEven(float64(a) * float64(fixmath.One)); math.Abs(raw) < float64(notANumber) {
		return fixmath.Num(raw)
	}
	return notANumber
}

func (u vec) fixed() fixmath.Vec {
	return fixmath.Vec{X: toFixed(u[0]), Y: toFixed(u[1]), Z: toFixed(u[2])}
}

// rotate is Unity's Quaternion × Vector3, operation for operation.
func (q quat) rotate(v vec) vec {
	x, y, z := mul(q[0], 2), mul(q[1], 2), mul(q[2], 2)
	xx, yy, zz := mul(q[0], x), mul(q[1], y), mul(q[2], z)
	xy, xz, yz := mul(q[0], y), mul(q[0], z), mul(q[1], z)
	wx, wy, wz := mul(q[3], x), mul(q[3], y), mul(q[3], z)
	return vec{
		vec{1 - (yy + zz), xy - wz, xz + wy}.dot(v),
		vec{xy + wz, 1 - (xx + zz), yz - wx}.dot(v),
		vec{xz - wy, yz + wx, 1 - (xx + yy)}.dot(v),
	}
}

// times returns the rotation r followed by q.
func (q quat) times(r quat) quat {
	return quat{
		mul(q[3], r[0]) + mul(q[0], r[3]) + mul(q[1], r[2]) - mul(q[2], r[1]),
		mul(q[3], r[1]) + mul(q[1], r[3]) + mul(q[2], r[0]) - mul(q[0], r[2]),
		mul(q[3], r[2]) + mul(q[2], r[3]) + mul(q[0], r[1]) - mul(q[1], r[0]),
		mul(q[3], r[3]) - mul(q[0], r[0]) - mul(q[1], r[1]) - mul(q[2], r[2]),
	}
}

// normalized leaves alone what Unity wrote in full, and mends a rotation that was overridden in
// part or typed with few digits.
func (q quat) normalized() quat {
	square := mul(q[0], q[0]) + mul(q[1], q[1]) + mul(q[2], q[2]) + mul(q[3], q[3])
	if square == 0 {
		return identity.rotation
	}
	if abs(square-1) > 1e-5 {
		for i := range q {
			q[i] /= sqrt(square)
		}
	}
	return q
}

// mirrored returns the rotation as seen through a parent's scale: a mirror reverses turns about
// the two axes that lie in it.
func (q quat) mirrored(scale vec) quat {
	for axis := range 3 {
		if (scale[(axis+1)%3] < 0) != (scale[(axis+2)%3] < 0) {
			q[axis] = -q[axis]
		}
	}
	return q
}

// worldPoint is Transform.TransformPoint. Like Unity it works from the object outward, which
// decides how it rounds.
func (h *hierarchy) worldPoint(i index, p vec) vec {
	for ; i != none; i = h.objects[i].parent {
		o := &h.objects[i]
		p = o.rotation.rotate(p.scaled(o.scale)).add(o.position)
	}
	return p
}

// worldPosition is Transform.position.
func (h *hierarchy) worldPosition(i index) vec {
	return h.worldPoint(h.objects[i].parent, h.objects[i].position)
}

// worldRotation is Transform.rotation.
func (h *hierarchy) worldRotation(i index) quat {
	q := h.objects[i].rotation
	for i = h.objects[i].parent; i != none; i = h.objects[i].parent {
		q = h.objects[i].rotation.times(q.mirrored(h.objects[i].scale))
	}
	return q
}

// worldAxes returns an object's axes and Transform.lossyScale: how far each is stretched along
// itself. Colliders are never sheared, so this is the scale that they get.
func (h *hierarchy) worldAxes(i index) (axes [3]vec, scale vec) {
	rotation := h.worldRotation(i)
	for axis := range axes {
		v := unit(axis)
		for j := i; j != none; j = h.objects[j].parent {
			v = h.objects[j].rotation.rotate(v.scaled(h.objects[j].scale))
		}
		axes[axis] = rotation.rotate(unit(axis))
		// Dividing cancels the rounding that leaves a rotated axis not quite 1 long.
		scale[axis] = v.dot(axes[axis]) / axes[axis].dot(axes[axis])
	}
	return axes, scale
}
