package unity

import (
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// yawOf returns the roundest angle in (−180, 180] whose axes have the given right, if one has.
func yawOf(right fixmath.Vec) (yaw fixmath.Num, ok bool) {
	const quarter = 90 * fixmath.One
	if right.Y != 0 || right.IsZero() {
		return 0, false
	}
	cos, sin, base := right.X, -right.Z, fixmath.Num(0)
	for cos <= 0 || sin < 0 {
		cos, sin, base = sin, -cos, base+quarter
	}
	// Within a quarter turn sin − cos never falls, so the angles that fit are one run.
	firstFrom := func(difference fixmath.Num) fixmath.Num {
		return fixmath.Num(sort.Search(int(quarter), func(angle int) bool {
			r, _ := physics.YawAxes(fixmath.Num(angle))
			return -r.Z-r.X >= difference
		}))
	}
	low, high := firstFrom(sin-cos), firstFrom(sin-cos+1)-1
	yaw = (low + high) / 2
	for _, perDegree := range []fixmath.Num{1, 10, 100} {
		steps := (yaw*perDegree + fixmath.One/2) / fixmath.One
		if round := (steps*fixmath.One + perDegree/2) / perDegree; low <= round && round <= high {
			yaw = round
			break
		}
	}
	if yaw += base; yaw > 2*quarter {
		yaw -= 4 * quarter
	}
	r, _ := physics.YawAxes(yaw)
	return yaw, r == right
}

// yawCache remembers the answers of yawOf, since the boxes of a large scene share few angles.
type yawCache map[fixmath.Vec]struct {
	yaw fixmath.Num
	ok  bool
}

// tidy returns the yaw that gives a box's axes up to sign, and flips forward to match it. It
// returns 0 and changes nothing if there is none.
func (known yawCache) tidy(c *physics.Collider) fixmath.Num {
	found, seen := known[c.Right]
	if !seen {
		found.yaw, found.ok = yawOf(c.Right)
		known[c.Right] = found
	}
	forward := fixmath.Vec{X: -c.Right.Z, Z: c.Right.X}
	if !found.ok || c.Forward != forward && c.Forward != forward.Neg() {
		return 0
	}
	c.Forward = forward
	return found.yaw
}

// asImported returns a collider as the import would spell it: without the numbers of the other shape, and
// with forward on the usual side of right, which covers the same ground.
func (known yawCache) asImported(c levels.Collider) levels.Collider {
	if c.Shape == physics.Cylinder {
		c.Collider = physics.Collider{Shape: c.Shape, Center: c.Center, Radius: c.Radius}
		return c
	}
	c.Radius = 0
	if c.Forward == (fixmath.Vec{X: c.Right.Z, Z: -c.Right.X}) {
		known.tidy(&c.Collider)
	}
	return c
}
