package geom_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
)

func at(x, z fixmath.Num) fixmath.Vec { return fixmath.Vec{X: x, Z: z} }

func TestEdgesAreOutside(t *testing.T) {
	box := physics.Collider{HalfX: 100, HalfZ: 50, Right: at(1024, 0), Forward: at(0, 1024)}
	upright := physics.Collider{HalfX: 100, HalfZ: 50, Right: fixmath.Vec{Y: 1024}, Forward: at(0, 1024)}
	slanted := physics.Collider{HalfX: 100, HalfZ: 50, Right: at(600, 800), Forward: at(-800, 600)}
	circle := physics.Collider{Shape: physics.Cylinder, Center: fixmath.Vec{Y: 9000}, Radius: 50}
	for _, test := range []struct {
		name     string
		c        physics.Collider
		from, to fixmath.Vec
		want     bool
	}{
		{"along a face", box, at(-200, 50), at(200, 50), false},
		{"just under a face", box, at(-200, 49), at(200, 49), true},
		{"up to a face", box, at(200, 0), at(100, 0), false},
		{"over a corner", box, at(50, 100), at(150, 0), false},
		{"just under a corner", box, at(50, 99), at(150, 0), true},
		{"a point inside", box, at(99, 49), at(99, 49), true},
		{"a point on a corner", box, at(100, 50), at(100, 50), false},
		{"right is vertical, inside", upright, at(99, 0), at(99, 0), true},
		{"right is vertical, outside", upright, at(0, 51), at(0, 51), false},
		{"along a slanted face", slanted, at(20, 110), at(100, 50), false},
		{"just under a slanted face", slanted, at(20, 110), at(99, 50), true},
		{"a tangent", circle, at(70, 10), at(-10, 70), false},
		{"a short chord", circle, at(69, 10), at(-10, 70), true},
		{"short of a circle", circle, at(200, 0), at(50, 0), false},
	} {
		if got := new(geom.ShapeOf(&test.c)).Crosses(test.from, test.to); got != test.want {
			t.Errorf("%s: Crosses = %v", test.name, got)
		}
	}
}

// A scene is a collider and two points, all of about one size, up to the limits.
func drawScene(t *rapid.T) (c physics.Collider, from, to fixmath.Vec) {
	size := rapid.SampledFrom([]fixmath.Num{8, 3000, limits.Coordinate}).Draw(t, "size")
	number := func(low, high fixmath.Num) fixmath.Num {
		return fixmath.Num(rapid.Int64Range(int64(low), int64(high)).Draw(t, "number"))
	}
	point := func(far fixmath.Num) fixmath.Vec { return at(number(-far, far), number(-far, far)) }
	c = physics.Collider{Shape: physics.Cylinder, Center: point(size), Radius: number(1, size)}
	if rapid.Bool().Draw(t, "box") {
		c = physics.Collider{Center: c.Center, HalfX: number(1, size), HalfZ: number(1, size), Right: at(number(1, 750), number(-750, 750))}
	}
	far := size * number(1, 10)
	return c, point(far), point(far)
}

// local returns p in the frame of a box, with 256 bits.
func local(c *physics.Collider, p fixmath.Vec) (u, v *big.Float) {
	wide := func(n fixmath.Num) *big.Float { return new(big.Float).SetPrec(256).SetInt64(int64(n)) }
	d, a := p.Sub(c.Center), c.Right
	length := wide(0).Sqrt(wide(a.X*a.X + a.Z*a.Z))
	return wide(0).Quo(wide(d.X*a.X+d.Z*a.Z), length), wide(0).Quo(wide(d.Z*a.X-d.X*a.Z), length)
}

// slowCrosses clips the segment to a box, or finds its nearest point to a circle's centre. It
// reports that it is not sure when the segment touches the outline, as far as it can tell.
func slowCrosses(c *physics.Collider, from, to fixmath.Vec) (crosses, sure bool) {
	if c.Shape == physics.Cylinder {
		p, d, along := from.Sub(c.Center), to.Sub(from), new(big.Rat)
		if toward, length := int64(-p.X*d.X-p.Z*d.Z), int64(d.X*d.X+d.Z*d.Z); toward > 0 {
			along.SetFrac64(min(toward, length), length)
		}
		squared := func(start, step fixmath.Num) *big.Rat {
			r := new(big.Rat).Mul(along, big.NewRat(int64(step), 1))
			r.Add(r, big.NewRat(int64(start), 1))
			return r.Mul(r, r)
		}
		return new(big.Rat).Add(squared(p.X, d.X), squared(p.Z, d.Z)).Cmp(big.NewRat(int64(c.Radius*c.Radius), 1)) < 0, true
	}
	u0, v0 := local(c, from)
	u1, v1 := local(c, to)
	enter, leave := 0.0, 1.0
	clip := func(start, end *big.Float, half fixmath.Num) {
		a, _ := start.Float64()
		step, _ := new(big.Float).Sub(end, start).Float64()
		first, second := (-float64(half)-a)/step, (float64(half)-a)/step // infinite if parallel
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	clip(u0, u1, c.HalfX)
	clip(v0, v1, c.HalfZ)
	return enter < leave, math.Abs(enter-leave) > 1e-12
}

func TestCrossesAgreesWithClipping(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		for range 50 {
			c, from, to := drawScene(t)
			if want, sure := slowCrosses(&c, from, to); sure && new(geom.ShapeOf(&c)).Crosses(from, to) != want {
				t.Fatalf("%+v from %v to %v: want %v", c, from, to, want)
			}
		}
	})
}

func TestDistanceAndBoundsAgreeWithFloats(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		for range 50 {
			c, p, _ := drawScene(t)
			want := math.Hypot(float64(p.X-c.Center.X), float64(p.Z-c.Center.Z)) - float64(c.Radius)
			wide, deep := float64(c.Radius), float64(c.Radius)
			if c.Shape == physics.Box {
				bigU, bigV := local(&c, p)
				u, _ := bigU.Float64()
				v, _ := bigV.Float64()
				u, v = math.Abs(u)-float64(c.HalfX), math.Abs(v)-float64(c.HalfZ)
				want = math.Hypot(max(u, 0), max(v, 0)) + min(max(u, v), 0)
				sin, cos := math.Sincos(math.Atan2(float64(c.Right.Z.Abs()), float64(c.Right.X)))
				wide, deep = float64(c.HalfX)*cos+float64(c.HalfZ)*sin, float64(c.HalfX)*sin+float64(c.HalfZ)*cos
			}
			// Far off, the error of the axis's length adds up to 2^-29 of the distance.
			if got := geom.Distance(&c, p); math.Abs(float64(got)-want) > 2+want/(1<<29) {
				t.Fatalf("%+v: distance to %v is %d, want %.2f", c, p, got, want)
			}
			low, high := geom.Bounds(&c).Low(), geom.Bounds(&c).High()
			for _, spare := range []float64{
				float64(high.X-c.Center.X) - wide, float64(c.Center.X-low.X) - wide,
				float64(high.Z-c.Center.Z) - deep, float64(c.Center.Z-low.Z) - deep,
			} {
				if spare < -1e-6 || spare > 2 {
					t.Fatalf("%+v: bounds %v to %v leave %.2f", c, low, high, spare)
				}
			}
		}
	})
}
