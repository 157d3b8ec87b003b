package unity

import "math"

// Euler angles are only ever shown, or checked by running the import forward, so the last bits of
// the sines here do not affect a level.

const degreesPerRadian = 180 / math.Pi

func (q quat) inverse() quat { return quat{-q[0], -q[1], -q[2], q[3]} }

// fromEuler is Quaternion.Euler: about z, then x, then y.
func fromEuler(degrees vec) quat {
	var turns [3]quat
	for axis := range turns {
		sin, cos := math.Sincos(float64(degrees[axis]) / degreesPerRadian / 2)
		turns[axis][axis], turns[axis][3] = float32(sin), float32(cos)
	}
	return turns[1].times(turns[0]).times(turns[2])
}

// fromAxes returns a rotation with these axes, which need be only roughly perpendicular.
func fromAxes(right, forward vec) quat {
	up := vec{
		mul(forward[1], right[2]) - mul(forward[2], right[1]),
		mul(forward[2], right[0]) - mul(forward[0], right[2]),
		mul(forward[0], right[1]) - mul(forward[1], right[0]),
	}
	return fromEuler(anglesOf(right, up, forward))
}

func anglesOf(right, up, forward vec) vec {
	angle := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x)) * degreesPerRadian) }
	ground := forward.flat().length()
	if ground < 1e-4 { // looking straight up or down, where y and z turn about the same axis
		return vec{angle(-forward[1], 0), float32(headingOf(right)), 0}
	}
	return vec{angle(-forward[1], ground), angle(forward[0], forward[2]), angle(right[1], up[1])}
}

// euler returns, of the many triples of angles for q, the one nearest to near.
func (q quat) euler(near vec) vec {
	first := anglesOf(q.rotate(unit(0)), q.rotate(unit(1)), q.rotate(unit(2)))
	second := vec{180 - first[0], first[1] + 180, first[2] + 180}
	for axis := range near {
		for _, angles := range []*vec{&first, &second} {
			angles[axis] -= mul(360, float32(math.Trunc(float64(angles[axis]-near[axis])/360+math.Copysign(0.4999, float64(angles[axis]-near[axis])))))
		}
	}
	if second.sub(near).length() < first.sub(near).length() {
		return second
	}
	return first
}

// inspector returns the values that Unity shows: the angles last typed, if they still give the
// rotation, and otherwise angles worked out from it.
func (t *transform) inspector() Transform {
	gives := func(angles vec) bool {
		difference := fromEuler(angles).inverse().times(t.rotation)
		return vec(difference[:3]).length() < 2e-5 // 0.002°
	}
	angles := t.eulerHint
	if !gives(angles) {
		angles = anglesOf(t.rotation.rotate(unit(0)), t.rotation.rotate(unit(1)), t.rotation.rotate(unit(2)))
		for axis := range angles {
			angles[axis] = rounded(angles[axis], 3)
		}
	}
	return Transform{t.position, angles, t.scale}
}
