package replay

import (
	"cmp"
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

var (
	boxKeys      = []string{"center", "half", "right", "forward"}
	cylinderKeys = []string{"center", "radius"}
)

// shape reads the shape of a test.
func (s *decoder) shape(shape physics.Shape, prefix string, keys []string) physics.Collider {
	c, missing := physics.Collider{Shape: shape}, 1<<len(keys)-1
	for key := range s.part(prefix, keys) {
		missing &^= 1 << key
		switch keys[key] {
		case "center":
			c.Center = s.vec()
		case "radius":
			c.Radius = s.num()
		case "half":
			c.HalfX, c.HalfZ = s.halfSize()
		case "right":
			c.Right = s.vec()
		case "forward":
			c.Forward = s.vec()
		}
		s.check(checkShape(&c))
	}
	if missing != 0 {
		s.fail(text.Msg("the {1} lacks {2}", text.Quote(shape.String()), text.Quote(keys[bits.TrailingZeros(uint(missing))])))
	}
	return c
}

func (s *decoder) halfSize() (x, z fixmath.Num) {
	count := 0
	for range s.elements {
		x, z = z, s.num()
		count++
	}
	if count != 2 {
		s.fail(text.Msg("half needs two numbers, [x, z], and has {1}", count))
	}
	return x, z
}

// checkShape refuses a shape with which DetectContact could overflow.
func checkShape(c *physics.Collider) error {
	return cmp.Or(
		checkVec("center", c.Center, limits.Roam),
		checkSize("radius", c.Radius), checkSize("half", c.HalfX), checkSize("half", c.HalfZ),
		checkVec("right", c.Right, limits.LogInput), checkVec("forward", c.Forward, limits.LogInput),
	)
}

func checkSize(key text.Verbatim, size fixmath.Num) error {
	if size < -limits.Coordinate || size > limits.Coordinate {
		return text.Msg("{1}: {2} is past the limit of ±{3}", key, size, limits.Coordinate)
	}
	return nil
}

func checkVec(key text.Verbatim, v fixmath.Vec, limit fixmath.Num) error {
	if !limits.Within(v, limit) {
		return text.Msg("{1}: {2} is past the limit of ±{3}", key, v, limit)
	}
	return nil
}
