package proof

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 12))} }

func (d dice) between(low, high raw) raw { return low + raw(d.Int64N(int64(high-low+1))) }

func (d dice) inside(b rect) fixmath.Vec {
	return fixmath.Vec{X: d.between(b.X0, b.X1), Z: d.between(b.Z0, b.Z1)}
}

// collider is a cylinder or a box of up to some size, and now and then raised, stretched or tilted.
func (d dice) collider(centre fixmath.Vec, size raw) physics.Collider {
	c := physics.Collider{Center: centre}
	if d.IntN(3) == 0 {
		c.Shape, c.Radius = physics.Cylinder, d.between(1, size)
		if d.IntN(5) == 0 {
			c.Center.Y = d.between(-1, 1) << d.IntN(10)
		}
		return c
	}
	c.HalfX, c.HalfZ = d.between(1, size), d.between(1, size>>d.IntN(6)+1)
	c.Right, c.Forward = physics.YawAxes([]raw{90 * d.between(0, 3) * fixmath.One, d.between(0, 360*fixmath.One)}[min(d.IntN(5), 1)])
	if d.IntN(3) == 0 {
		off := raw(1) << d.IntN(7)
		for _, part := range []*raw{&c.Right.X, &c.Right.Y, &c.Right.Z, &c.Forward.X, &c.Forward.Y, &c.Forward.Z} {
			*part += d.between(-off, off) * raw(d.IntN(2))
		}
		c.Center.Y = d.between(-size, size)
	}
	return c
}

// near returns a point about some distance from a collider, anywhere round it.
func (d dice) near(c *physics.Collider, distance raw) fixmath.Vec {
	size := max(c.Radius, c.HalfX, c.HalfZ) + max(distance, 8)
	for {
		p := d.inside(geom.RectAt(c.Center).Grown(2 * size))
		if x, z := trueVector(c, p); math.Hypot(x, z) > 1 {
			standoff := 1 - float64(distance)/math.Hypot(x, z)
			return fixmath.Vec{X: p.X - raw(x*standoff), Z: p.Z - raw(z*standoff)}
		}
	}
}

// trueVector leads from the nearest point of a collider's exact shape to p.
func trueVector(c *physics.Collider, p fixmath.Vec) (x, z float64) {
	x, z = float64(p.X-c.Center.X), float64(p.Z-c.Center.Z)
	if c.Shape == physics.Cylinder {
		standoff := max(1-float64(c.Radius)/max(math.Hypot(x, z), 1e-9), 0)
		return x * standoff, z * standoff
	}
	length := math.Hypot(float64(c.Right.X), float64(c.Right.Z))
	ux, uz := float64(c.Right.X)/length, float64(c.Right.Z)/length
	a := min(max(x*ux+z*uz, -float64(c.HalfX)), float64(c.HalfX))
	b := min(max(z*ux-x*uz, -float64(c.HalfZ)), float64(c.HalfZ))
	return x - a*ux + b*uz, z - a*uz - b*ux
}

func trueDistance(c *physics.Collider, p fixmath.Vec) float64 { return math.Hypot(trueVector(c, p)) }

func lengthOf(v fixmath.Vec) float64 { return math.Hypot(float64(v.X), float64(v.Z)) }

// eachObstacle tries colliders and bodies of many sizes.
func eachObstacle(try func(d dice, o *obstacle, radius raw)) {
	for seed := range uint64(1500) {
		d := newDice(seed)
		c, radius := d.collider(d.inside(rect{}.Grown(1e6)), 256<<d.IntN(9)), d.between(64, 128)<<d.IntN(6)
		o := newObstacle(&c, physics.Body{Radius: radius, Speed: d.between(0, radius), DT: fixmath.One})
		try(d, &o, radius)
	}
}

func TestTheSquareRootIsAsTheBoundsAssume(t *testing.T) {
	for square := raw(1); square <= longestReach.Mul(longestReach); square++ {
		length, exact := square.Sqrt(), square*fixmath.One
		if length < leastLength || (length+1)*(length+1) <= exact || length*length > exact+1 || length*length > exact && length < 511 {
			t.Fatalf("the root of %d is %d", square, length)
		}
	}
}

func TestABoxLiesWithinItsRadius(t *testing.T) {
	d := newDice(0)
	for range 100_000 {
		size := raw(1) << d.IntN(30)
		b := cellAt(d.inside(rect{}.Grown(size)), size)
		if d.IntN(2) == 0 {
			b = geom.RectAt(d.inside(b)).Union(geom.RectAt(d.inside(b)))
		}
		for _, corner := range cornersOf(b) {
			if lengthOf(corner.Sub(b.Middle())) > float64(radiusOf(b)) {
				t.Fatalf("%v has a radius of %d", b, radiusOf(b))
			}
		}
	}
}

func TestContactsAreTheSolvers(t *testing.T) {
	eachObstacle(func(d dice, o *obstacle, radius raw) {
		for range 100 {
			p := d.near(o.Collider, d.between(-radius/4, radius+64))
			want, touches := o.DetectContact(p, radius)
			normal, adjust, ok, steep := o.contact(vec2{p.X, p.Z}, 0)
			if ok != touches || normal != (vec2{want.Normal.X, want.Normal.Z}) || adjust != (vec2{want.BorderAdjust.X, want.BorderAdjust.Z}) || steep != (want.Normal.Y != 0) {
				t.Fatalf("%+v at %v: got %v and %v, want %+v", o.Collider, p, normal, adjust, want)
			}
		}
	})
}

func TestOneObstacleKeepsToItsBounds(t *testing.T) {
	boundedFrom := 0
	eachObstacle(func(d dice, o *obstacle, radius raw) {
		for i := range 300 {
			p := d.near(o.Collider, []raw{d.between(0, radius), min(o.boundedFrom, radius) + d.between(-2, 4), min(o.reach, 2*radius) + d.between(-12, 3)}[i%3])
			contact, touches := o.DetectContact(p, radius)
			distance := trueDistance(o.Collider, p)
			if touches && distance > float64(o.reach) {
				t.Fatalf("%+v touches at %.1f", o, distance)
			}
			if o.isClearAt(p) && distance < float64(o.standoff) || o.covers(geom.RectAt(p)) && distance >= float64(o.standoff) {
				t.Fatalf("%+v misjudges a distance of %.1f", o, distance)
			}
			if distance < float64(o.boundedFrom) {
				continue
			}
			boundedFrom++
			if end := trueDistance(o.Collider, p.Add(contact.BorderAdjust)); end < float64(o.standoff+nearSlack) || lengthOf(contact.BorderAdjust) > float64(o.push(raw(distance))) {
				t.Fatalf("%+v pushes from %.1f by %v to %.1f", o, distance, contact.BorderAdjust, end)
			}
			x, z := trueVector(o.Collider, p)
			if seen := p.Sub(contact.Point); touches && o.Shape == physics.Box && math.Hypot(float64(seen.X)-x, float64(seen.Z)-z) > float64(o.skew)+1e-6 {
				t.Fatalf("%+v sees %v for (%.1f, %.1f)", o, seen, x, z)
			}
		}
	})
	if boundedFrom < 100_000 {
		t.Errorf("only %d points were tame", boundedFrom)
	}
}

func TestASquareLandsInItsDisc(t *testing.T) {
	landed := 0
	eachObstacle(func(d dice, o *obstacle, radius raw) {
		for range 20 {
			area := cellAt(d.near(o.Collider, d.between(0, radius+32)), 1<<d.IntN(8))
			nearest, farthest := o.span(area)
			push, ok := o.landing(area, 0)
			corners := cornersOf(area)
			for _, p := range append(corners[:], d.inside(area), d.inside(area), d.inside(area)) {
				if distance := trueDistance(o.Collider, p); distance > 0 && (distance < float64(nearest) || distance > float64(farthest)) {
					t.Fatalf("%+v: %v is at %.1f, not from %d to %d", o, p, distance, nearest, farthest)
				}
				contact, _ := o.DetectContact(p, radius)
				if length := lengthOf(contact.BorderAdjust); ok && (lengthOf(contact.BorderAdjust.Sub(push.mean.vec())) > float64(push.slack) ||
					length > float64(push.most) || length+math.Sqrt2 < float64(push.least)) {
					t.Fatalf("%+v: %v is pushed by %v, out of %+v", o, p, contact.BorderAdjust, push)
				}
				x, z := trueVector(o.Collider, p)
				for _, normal := range [][2]float64{{x, z}, {float64(contact.Normal.X), float64(contact.Normal.Z)}} {
					wayX, wayZ := float64(push.normals.way.x), float64(push.normals.way.z)
					angle := math.Atan2(wayX*normal[1]-wayZ*normal[0], wayX*normal[0]+wayZ*normal[1])
					if ok && normal != [2]float64{} && 1024*math.Abs(angle) > float64(push.normals.angle)+1e-3 {
						t.Fatalf("%+v: at %v the normal %v is out of %+v", o, p, normal, push.normals)
					}
				}
				if ok && contact.Depth > 0 && lengthOf(contact.Normal) < fullNormal {
					t.Fatalf("%+v: at %v the normal %v is short", o, p, contact.Normal)
				}
			}
			if ok {
				landed++
			}
		}
	})
	if landed < 5000 {
		t.Errorf("only %d squares had a disc", landed)
	}
}

// input returns a direction of a length that the proof covers, often the shortest or the longest.
func (d dice) input(angle float64) fixmath.Vec {
	length := 1024 * []float64{0.99, 1.01, 0.99 + 0.02*d.Float64()}[d.IntN(3)]
	return fixmath.Vec{X: raw(math.Round(length * math.Cos(angle))), Z: raw(math.Round(length * math.Sin(angle)))}
}

func TestNoStepIsLongerThanItsBound(t *testing.T) {
	d := newDice(0)
	for range 200_000 {
		s := model{body: physics.Body{Speed: d.between(0, 1<<d.IntN(18)), DT: d.between(1, 1<<d.IntN(12))}}
		if step := s.body.Predict(d.input(7 * d.Float64())); lengthOf(step) > float64(s.stepAt(s.body.Speed)) {
			t.Fatalf("%+v steps by %v", s.body, step)
		}
	}
}

func TestWhatAConeBlocksTheSolverUndoes(t *testing.T) {
	blocked := 0
	for seed := range uint64(6000) {
		d, level := newDice(seed), levels.New()
		level.Player.DT = []raw{68, 1024, 3000}[d.IntN(3)]
		for range 2 + d.IntN(2) { // each touches a body at the origin
			c := d.collider(fixmath.Vec{}, 2000)
			c.Center = c.Center.Sub(d.near(&c, d.between(20, 500)))
			level.Colliders = append(level.Colliders, levels.Collider{Collider: c})
		}
		world, area := level.World(), cellAt(fixmath.Vec{}, 1<<d.IntN(3))
		s := sampler{model: newModel(level, world), meter: &meter{ctx: t.Context(), limit: math.MaxInt64}}
		c := s.sample(area).cone
		for i := 0; i < 200 && !c.empty(); i++ {
			side := []edge{c.first, c.last}[i%2]
			input := d.input(math.Atan2(float64(-side.z), float64(-side.x)) + d.NormFloat64()/float64(int(2)<<d.IntN(9)))
			body, p := level.Player, d.inside(area)
			body.Speed = d.between(0, 4<<d.IntN(11)).Div(body.DT)
			body.Position = p.Sub(body.Predict(input))
			if !c.blocks(geom.RectAt(body.Position), geom.RectAt(p), body.DT) {
				continue
			}
			blocked++
			var r physics.Report
			world.Step(body, input, &r)
			if r.Outcome != physics.Blocked {
				t.Fatalf("seed %d: %+v", seed, r)
			}
		}
	}
	if blocked < 100_000 {
		t.Errorf("only %d ticks were blocked", blocked)
	}
}
