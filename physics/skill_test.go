package physics_test

import (
	"hash/fnv"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// court is a room of ±8. Walls 0.25 thick with a gate between them close off the north, at z = 4. A low wall
// stands at x = 3, and a sealed pen round (-4, -4).
func court() (stage *physics.Stage, gate int) {
	colliders := append(pen(vec{}, 8*one, one/8, 0), pen(vec{X: -4 * one, Z: -4 * one}, one, one/8, 0)...)
	colliders = append(colliders, box(vec{X: 3 * one}, one/8, 2*one, 0),
		box(vec{X: -5 * one, Z: 4 * one}, 3*one, one/8, 0), box(vec{X: 5 * one, Z: 4 * one}, 3*one, one/8, 0), box(vec{Z: 4 * one}, 2*one, one/8, 0))
	return physics.NewStage(physics.NewWorld(colliders)), len(colliders) - 1
}

func TestLand(t *testing.T) {
	at := func(x, z float64) vec { return vec{X: num(x * 1024), Z: num(z * 1024)} }
	for _, c := range []struct {
		name           string
		open           bool
		from, to, want vec
	}{
		{name: "open floor", to: vec{X: 77, Y: 5, Z: -3}, want: vec{X: 77, Y: 5, Z: -3}},
		{name: "a knock-up in a wall", from: at(3, 0), to: vec{X: 3 * one, Y: 512}, want: vec{X: 3 * one, Y: 512}},
		{name: "a hop", to: at(5, 0), want: at(5, 0)},
		{name: "into a wall, past its middle", to: at(3.5, 0), want: at(2.375, 0)},
		{name: "over one wall and out of the level", to: at(20, 0), want: at(7.5, 0)},
		{name: "to the end of the world", to: at(1e6, 0), want: at(7.5, 0)},
		{name: "into a sealed pen", from: at(0, -4), to: at(-4, -4), want: at(-2.25, -4)},
		{name: "over a sealed pen", from: at(0, -4), to: at(-7, -4), want: at(-7, -4)},
		{name: "out of a sealed pen", from: at(-4, -4), to: at(0, -4), want: at(-3.5, -4)},
		{name: "over a closed gate", to: at(0, 6), want: at(0, 3.375)},
		{name: "over the wall beside an open gate", open: true, from: at(5, 3), to: at(5, 6), want: at(5, 6)},
		{name: "out of a gate that has closed", from: at(0, 3.95), to: at(0, 6), want: at(0, 6)},
		{name: "out of a gate, and of the level", from: at(0, 3.95), to: at(0, 12), want: at(0, 7.5)},
		{name: "along a gate that has closed", from: at(0, 4), to: at(1, 4), want: at(0, 4)},
		{name: "sunk in the gate, toward the far side", from: at(0, 3.75), to: at(0, 6), want: at(0, 3.75)},
		{name: "on the outer wall's very face", from: at(8, 0), to: at(10, 0), want: at(8, 0)},
		{name: "sunk in a corner, and hopping", from: at(7.9, -7.9), to: at(0, 0), want: at(0, 0)},
		{name: "from outside", from: at(12, 0), to: at(6, 0), want: at(8.75, 0)},
		{name: "from outside, over it all", from: at(12, 0), to: at(-12, 0), want: at(-12, 0)},
	} {
		stage, gate := court()
		stage.Switch(gate, !c.open)
		stage.Place(0, c.want, one) // units do not count
		if got := stage.Land(c.from, one/2, c.to); got != c.want {
			t.Errorf("%s: landed at %v, want %v", c.name, got, c.want)
		}
	}
}

func TestOnlyAStraightDashPassesATightGap(t *testing.T) {
	walls := append(pen(vec{}, 4*one, 100, 0), box(vec{X: -2304}, 1792, 100, 0), box(vec{X: 2304}, 1792, 100, 0))
	stage, to := physics.NewStage(physics.NewWorld(walls)), vec{Z: 2 * one}
	if got := stage.Land(vec{Z: -2 * one}, one/2, to); got != to {
		t.Errorf("a dash ends at %v", got)
	}
	if got := stage.Land(vec{X: 2 * one, Z: -2 * one}, one/2, to); got.Z > 0 {
		t.Errorf("a hop ends at %v", got)
	}
}

// The classic solver can leave a body sunk far into a wedge, where the nearest free place is over the wall.
func TestABodySunkInAWedgeKeepsItsFloor(t *testing.T) {
	walls := wedge(7*one, 2*one)
	stage, from := physics.NewStage(physics.NewWorld(walls)), vec{X: 2 * one, Z: 7800}
	if deep := depth(walls, flat(from), one/2); deep < 100 {
		t.Fatalf("it is only %v deep", deep)
	}
	if got := stage.Land(from, one/2, vec{}); got != (vec{}) {
		t.Errorf("a hop into the room ends at %v", got)
	}
	if got := stage.Land(from, one/2, vec{X: 2 * one, Z: 10 * one}); got != from {
		t.Errorf("a hop out of it ends at %v", got)
	}
}

// Bodies and rooms are of any size and anywhere, and there are more radii than a stage keeps.
func TestALandingFitsStaysInsideAndIgnoresThePast(t *testing.T) {
	t.Parallel()
	for seed := range rounds(30) {
		d := seeded(seed)
		room := newRoom(d)
		world := physics.NewWorld(room.colliders)
		used, from := physics.NewStage(world), room.body.Position
		for range 40 {
			fresh, radius := physics.NewStage(world), room.body.Radius+d.between(0, 1)*d.between(0, 40)
			var active []physics.Collider
			for i, c := range room.colliders {
				on := i < 4 || !d.oneIn(4)
				used.Switch(i, on)
				if fresh.Switch(i, on); on {
					active = append(active, c)
				}
			}
			to := d.near(from, d.anyScale(1, 60*radius))
			got := used.Land(from, radius, to)
			if want := fresh.Land(from, radius, to); got != want {
				t.Fatalf("seed %d: landed at %v, and on a new stage at %v", seed, got, want)
			}
			if got == from {
				continue
			}
			left := false
			for i := range 4 {
				left = left || crosses(&room.colliders[i], flat(room.body.Position), flat(got))
			}
			if deep := depth(active, flat(got), radius); left || deep > tolerance {
				t.Fatalf("seed %d: from %v to %v lands at %v, %v deep; outside: %v", seed, from, to, got, deep, left)
			}
			from = got
		}
	}
}

func TestLandDoesNotAllocate(t *testing.T) {
	stage, gate := court()
	open := false
	if n := testing.AllocsPerRun(10, func() {
		open = !open
		stage.Switch(gate, open)
		stage.Land(vec{Z: 4 * one}, one/2, vec{X: 20 * one})
		stage.Floor(one/2, physics.SurelyOpen).Region(vec{X: 7900})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Every processor must give this hash, and scripts/twins.sh holds C# to the same landings.
func TestPinnedLandings(t *testing.T) {
	hash := fnv.New64a()
	v := newVectorWriter(hash)
	v.randomLandings(4000)
	if err := v.close(); err != nil || hash.Sum64() != 0x168d2e40f50f0672 {
		t.Errorf("the hash is %#x (%v)", hash.Sum64(), err)
	}
}

func BenchmarkLand(b *testing.B) {
	d := seeded(1)
	stage, _ := court()
	for p := (vec{}); b.Loop(); {
		p = stage.Land(p, one/2, d.near(p, 4*one))
	}
}
