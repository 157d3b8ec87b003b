package physics

import "math/bits"

// vec is a vector on the ground.
type vec struct{ x, z int64 }

const unitBits = 30

func abs(a int64) int64 { return max(a, -a) }

// axis returns the direction of a box's width as seen from above.
func (c *Collider) axis() vec {
	v := vec{int64(c.Right.X), int64(c.Right.Z)}
	if v == (vec{}) {
		v = vec{int64(c.Forward.Z), -int64(c.Forward.X)}
	}
	if v == (vec{}) {
		v.x = 1
	}
	shift := max(31-bits.Len64(uint64(abs(v.x)|abs(v.z))), 0)
	v = vec{v.x << shift, v.z << shift}
	square := uint64(v.x*v.x + v.z*v.z)
	length := uint64(1) << 32
	for next := (length + square/length) / 2; next < length && next > 0; next = (length + square/length) / 2 {
		length = next
	}
	return vec{v.x << unitBits / int64(length), v.z << unitBits / int64(length)}
}
