package physics_test

import (
	"math"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// frame is a pair of exactly perpendicular axes, such as a box at some yaw has.
type frame struct{ right, forward vec }

func (d dice) frame() frame {
	right, forward := physics.YawAxes(d.between(0, 3) * d.between(0, 360*one))
	return frame{right, forward}
}

// at returns the grid point nearest to a place in the frame.
func (f frame) at(along, across float64) vec {
	r, size := flat(f.right), flat(f.right).length()
	return vec{X: num(math.Round((r.x*along - r.z*across) / size)), Z: num(math.Round((r.z*along + r.x*across) / size))}
}

func (f frame) along(v vec) float64 { return flat(v).dot(flat(f.right)) / flat(f.right).length() }

func (f frame) box(center vec, halfX, halfZ num) physics.Collider {
	return physics.Collider{Center: center, HalfX: halfX, HalfZ: halfZ, Right: f.right, Forward: f.forward}
}

// heading returns an input some degrees to the left of the frame's right axis.
func (f frame) heading(degrees float64) vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return f.at(1024*cos, 1024*sin)
}

func sweptBody(at vec, radius, step num) physics.Body {
	return physics.Body{Position: at, Radius: radius, Speed: step, DT: one, Solver: physics.Swept}
}

// Along a wall, whole or tiled, the body keeps the projection of its move on every tick.
func TestSweptKeepsTheProjection(t *testing.T) {
	var r physics.Report
	for seed := range rounds(1500) {
		d := seeded(seed)
		f, radius, step := d.frame(), d.anyScale(1, 100*one), d.anyScale(1, 100*one)
		wall := []physics.Collider{f.box(f.at(0, float64(radius+one)), farthest/2, one)}
		degrees, allowed := float64(d.between(1, 900))/10, tolerance
		if seed%2 == 1 {
			radius = max(radius, 16) // to a smaller body, the tolerance itself is a slope
			// The tiles' centres are rounded to the grid, which leaves real steps in a turned wall. To a
			// tiny body, or one that presses almost squarely, they are slopes. And a body that has
			// grazed deep into one tile may have to climb to the next, which costs a little of that tick.
			if f.right.X != 0 && f.right.Z != 0 {
				radius, degrees = max(radius, one/4), degrees*70/90
				if degrees < 10 {
					allowed += float64(step) / 50
				}
			}
			half := max(step/4, 16) + d.between(0, one)
			wall = nil
			for i := num(-2); i < 64; i++ {
				wall = append(wall, f.box(f.at(float64(2*i*half), float64(radius+one)), half, one))
			}
		}
		world, input := physics.NewWorld(wall), f.heading(degrees)
		body := world.Step(sweptBody(vec{}, radius, step), vec{}, &r)
		for range 30 {
			body = world.Step(body, input, &r)
			want, moved := f.along(r.Predicted.Sub(r.Start)), r.Position.Sub(r.Start)
			if math.Abs(f.along(moved)-want) > allowed {
				t.Fatalf("seed %d: moved %.2f along the wall, not %.2f\n%+v\n%+v", seed, f.along(moved), want, body, r)
			}
		}
	}
}

// A body finds its way into a gap as wide as itself from off centre, and through it while pressing on a side.
func TestSweptPassesAnExactGap(t *testing.T) {
	var r physics.Report
	for seed := range rounds(1500) {
		d := seeded(seed)
		f, radius := d.frame(), d.anyScale(32, 100*one)
		size, step := float64(radius), d.between(max(radius/4, 32), min(8*radius, 100*one))
		gap := []physics.Collider{f.box(f.at(0, 5*size), 2*radius, 4*radius), f.box(f.at(0, -5*size), 2*radius, 4*radius)}
		if d.oneIn(3) {
			gap = []physics.Collider{cylinder(f.at(0, 5*size), 4*radius), cylinder(f.at(0, -5*size), 4*radius)}
		}
		// Rounding the centres may have made the gap narrower than the body.
		for distance(&gap[0], point{})+distance(&gap[1], point{}) < 2*size-0.5 {
			gap[0].Center = gap[0].Center.Add(f.at(0, 1))
		}
		world, input := physics.NewWorld(gap), f.heading(float64(d.between(-1, 1)*d.between(0, 20)))
		body := sweptBody(f.at(-3*size, size*float64(d.between(-40, 40))/100), radius, step)
		for range 100 {
			body = world.Step(body, input, &r)
		}
		if f.along(body.Position) < 3*size {
			t.Fatalf("seed %d: stuck in the gap\n%+v\n%+v", seed, body, r)
		}
	}
}

func TestSweptRoundsPillarsAndCorners(t *testing.T) {
	var r physics.Report
	for seed := range rounds(1000) {
		d := seeded(seed)
		f, radius, step := d.frame(), d.between(one/4, 2*one), d.anyScale(one/8, 4*one)
		// The body meets the obstacle from 1 to 10 degrees off centre.
		sin := math.Sin(float64(d.between(10, 100)*(2*d.between(0, 1)-1)) / 10 * math.Pi / 180)
		size := d.between(1, 3*one)
		obstacle := cylinder(f.at(0, sin*float64(size+radius)), size)
		if d.oneIn(2) {
			obstacle = f.box(f.at(0, sin*float64(radius)+math.Copysign(float64(size), sin)), size, size)
		}
		world, body := physics.NewWorld([]physics.Collider{obstacle}), sweptBody(f.at(-float64(size+radius+step/2), 0), radius, step)
		for range 600 {
			body = world.Step(body, f.right, &r)
		}
		if f.along(body.Position) < float64(size+radius) {
			t.Fatalf("seed %d: snagged on %+v\n%+v\n%+v", seed, obstacle, body, r)
		}
	}
}

// In a corner of any angle the body comes to an exact rest, against both walls.
func TestSweptRestsInCorners(t *testing.T) {
	var r physics.Report
	for seed := range rounds(1000) {
		d := seeded(seed)
		radius, step := d.anyScale(16, 10*one), d.anyScale(one/4, 100*one)
		yaw, half := d.between(0, 360*one), d.between(2*one, 85*one)
		walls := []physics.Collider{box(vec{}, 1000*one, 1, yaw+half), box(vec{}, 1000*one, 1, yaw-half)}
		input, _ := physics.YawAxes(yaw + d.between(-1, 1)*d.between(0, (90*one-half)/2))
		axis, _ := physics.YawAxes(yaw)
		tip := num(float64(radius+1) / math.Sin(half.Float64()*math.Pi/180))
		world, body := physics.NewWorld(walls), sweptBody(axis.Mul(-tip-tip/8-step), radius, step)
		for range 400 {
			if body = world.Step(body, input, &r); r.Position == r.Start {
				break
			}
		}
		gap := max(distance(&walls[0], flat(body.Position)), distance(&walls[1], flat(body.Position))) - float64(radius)
		if r.Position != r.Start || r.Outcome != physics.Blocked || !r.Stalled || gap > tolerance {
			t.Fatalf("seed %d: %.2f from a wall\n%+v\n%+v", seed, gap, body, r)
		}
	}
}
