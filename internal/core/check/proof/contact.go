package proof

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// flat is a vector without height. The solver's arithmetic is repeated on it here, bit for bit,
// because a proof spends most of its time on contacts and this takes a third as long.
type flat struct{ x, z raw }

func (u flat) dot(v flat) raw { return u.x.Mul(v.x) + u.z.Mul(v.z) }

func (u flat) mul(a raw) flat { return flat{u.x.Mul(a), u.z.Mul(a)} }

// length is Vec.Length.
func (u flat) length() raw { return ((u.x*u.x)>>10 + (u.z*u.z)>>10).Sqrt() }

// contact is Collider.DetectContact for a body at p and at a height. It reports a normal that has
// a height of its own as steep.
func (o *obstacle) contact(p flat, height raw) (normal, adjust flat, touches, steep bool) {
	d, rise := flat{p.x - o.Center.X, p.z - o.Center.Z}, height-o.Center.Y
	switch {
	case o.Shape == physics.Box:
		right, forward := flat{o.Right.X, o.Right.Z}, flat{o.Forward.X, o.Forward.Z}
		a := right.mul(min(max(d.dot(right)+rise.Mul(o.Right.Y), -o.HalfX), o.HalfX))
		b := forward.mul(min(max(d.dot(forward)+rise.Mul(o.Forward.Y), -o.HalfZ), o.HalfZ))
		d = flat{d.x - a.x - b.x, d.z - a.z - b.z}
	case rise != 0:
		c, ok := o.DetectContact(fixmath.Vec{X: p.x, Y: height, Z: p.z}, o.full-o.core)
		return flat{c.Normal.X, c.Normal.Z}, flat{c.BorderAdjust.X, c.BorderAdjust.Z}, ok, c.Normal.Y != 0
	}
	square := (d.x*d.x)>>10 + (d.z*d.z)>>10
	if square > (o.full*o.full)>>10 {
		return flat{}, flat{}, false, false
	}
	length := square.Sqrt()
	if length != 0 {
		normal = d.mul(raw(uint32(fixmath.One*fixmath.One) / uint32(min(length, never))))
	}
	return normal, normal.mul(o.full - length), true, false
}
