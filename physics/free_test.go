package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

func TestSweptFreesToTheNearestPlace(t *testing.T) {
	var r physics.Report
	freed := 0
	for seed := range rounds(300) {
		d := seeded(seed)
		room := newRoom(d)
		if d.oneIn(3) {
			room = tiedRoom(d)
		}
		body := room.body
		body.Position = d.near(room.colliders[d.IntN(len(room.colliders))].Center, d.between(0, 1)*body.Radius)
		physics.NewWorld(room.colliders).Step(body, vec{}, &r)
		if fault := broken(room.colliders, body.Radius, &r); fault != "" || r.Bounded || r.Outcome != physics.Idle {
			t.Fatalf("seed %d: the body %s\n%+v", seed, fault, r)
		}
		if !r.Freed {
			continue
		}
		freed++
		// No sample that is nearer, by more than the rounding to the grid, may be free.
		start, lift := flat(r.Start), apart(r.Start, r.Position)-0.75
		for range 1000 {
			sin, cos := math.Sincos(d.Float64() * 2 * math.Pi)
			far := lift * (1 - math.Pow(d.Float64(), 4))
			if p := (point{start.x + far*cos, start.z + far*sin}); depth(room.colliders, p, body.Radius) < 0 {
				t.Fatalf("seed %d: %v is free, and nearer\n%+v", seed, p, r)
			}
		}
	}
	if freed < rounds(300)/2 {
		t.Errorf("only %d bodies were freed", freed)
	}
}

func TestSweptMovesOnOnceFreed(t *testing.T) {
	var r physics.Report
	world := physics.NewWorld([]physics.Collider{box(vec{}, 4*one, one, 0)})
	world.Step(sweptBody(vec{Z: one / 2}, one/2, one), vec{X: one}, &r)
	if !r.Freed || !slices.Equal(r.Via, []vec{{Z: 1536}}) || r.Position != (vec{X: one, Z: 1536}) || r.Outcome != physics.Free {
		t.Errorf("%+v", r)
	}
}

func TestSweptStaysWhenBuriedTooDeep(t *testing.T) {
	var field []physics.Collider
	for i := range num(41 * 41) {
		field = append(field, cylinder(vec{X: (i%41 - 20) * one, Z: (i/41 - 20) * one}, one/2))
	}
	var r physics.Report
	physics.NewWorld(field).Step(sweptBody(vec{X: 100}, one/2, one), vec{X: one}, &r)
	if !r.Bounded || r.Freed || r.Position != r.Start || r.Outcome != physics.Blocked {
		t.Errorf("%+v", r)
	}
}

func TestSweptStaysWhenTooManyAreInReachAtRest(t *testing.T) {
	// None touches the body, but all lie in a corner of the square round it.
	crowd := slices.Repeat([]physics.Collider{cylinder(vec{X: 9 * one, Z: 9 * one}, one)}, 5000)
	var r physics.Report
	physics.NewWorld(crowd).Step(sweptBody(vec{}, 10*one, one), vec{X: one}, &r)
	if !r.Bounded || r.Freed || r.Position != r.Start || r.Outcome != physics.Blocked {
		t.Errorf("%+v", r)
	}
}

func TestSweptStopsShortAtItsBounds(t *testing.T) {
	var crowd, bowl []physics.Collider
	for i := range num(5000) {
		crowd = append(crowd, cylinder(vec{X: 60*one + i, Z: 5 * one}, one))
	}
	// Each facet of a gently curved wall takes legs of its own.
	for i := range num(80) {
		_, out := physics.YawAxes(i * one)
		bowl = append(bowl, box(out.Mul(21*one).Sub(vec{Z: 19 * one}), one, one, i*one))
	}
	for name, colliders := range map[string][]physics.Collider{"colliders": crowd, "legs": bowl} {
		var r physics.Report
		physics.NewWorld(colliders).Step(sweptBody(vec{}, one/2, 100*one), vec{X: one}, &r)
		if fault := broken(colliders, one/2, &r); fault != "" || !r.Bounded || r.Position.X < one {
			t.Errorf("too many %s: %s\n%+v", name, fault, r)
		}
	}
}
