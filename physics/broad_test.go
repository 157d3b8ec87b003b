package physics_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// mixedLevel has a few clusters, each with its own place, spread and size of collider.
func mixedLevel(d dice) (colliders []physics.Collider) {
	for range 1 + d.IntN(4) {
		middle, spread, largest := d.near(vec{}, d.anyScale(1, farthest/2)), d.anyScale(one, farthest/2), d.anyScale(1, farthest/2)
		if d.oneIn(2) {
			spread, largest = d.between(one, 60*one), 3*one
		}
		for range d.anyScale(1, 300) {
			colliders = append(colliders, d.oddCollider(d.near(middle, spread), largest))
		}
	}
	return colliders
}

// onOutline returns a corner of c, a point on a side, or a cylinder's farthest point along an axis.
func onOutline(d dice, c physics.Collider) vec {
	if c.Shape == physics.Cylinder {
		return c.Center.Add(keys[2*d.IntN(4)].Mul(c.Radius))
	}
	return c.Center.Add(c.Right.Mul(c.HalfX * d.between(-1, 1))).Add(c.Forward.Mul(c.HalfZ * d.between(-1, 1)))
}

func sameReport(a, b physics.Report) bool {
	same := slices.Equal(a.Contacts, b.Contacts) && slices.Equal(a.Via, b.Via)
	a.Contacts, a.Via, b.Contacts, b.Via = nil, nil, nil, nil
	return same && reflect.DeepEqual(a, b)
}

func TestBroadPhaseEqualsBruteForce(t *testing.T) {
	var got, want physics.Report
	contacts := 0
	for seed := range 300 {
		d := seeded(seed)
		colliders := mixedLevel(d)
		world := physics.NewWorld(colliders)
		for range 200 {
			// The body lands about where a contact begins, which is where bounds go wrong.
			body := physics.Body{Radius: d.anyScale(1, 100*one), Speed: 1, DT: one}
			edge := onOutline(d, colliders[d.IntN(len(colliders))])
			body.Position = d.near(edge.Add(d.key().Mul(body.Radius)), d.anyScale(1, 128))
			input := d.input()
			if world.Step(body, input, &got) != physics.CalcCollidersInteraction(colliders, body, input, &want) || !sameReport(got, want) {
				t.Fatalf("seed %d, body %+v:\n got %+v\nwant %+v", seed, body, got, want)
			}
			contacts += len(want.Contacts)
		}
	}
	if contacts < 30_000 {
		t.Errorf("only %d contacts were compared", contacts)
	}
}

func TestNear(t *testing.T) {
	for seed := range 200 {
		d := seeded(seed)
		colliders := mixedLevel(d)
		world := physics.NewWorld(colliders)
		for range 30 {
			middle, half := onOutline(d, colliders[d.IntN(len(colliders))]), d.anyScale(1, 100*farthest)
			low, high := middle.Sub(vec{X: half, Z: half / 2}), middle.Add(vec{X: half, Z: half / 2})
			within := func(p vec, slack num) bool {
				return p.X >= low.X-slack && p.X <= high.X+slack && p.Z >= low.Z-slack && p.Z <= high.Z+slack
			}
			found := world.Near([]int{1 << 30}, low, high)
			if found[0] != 1<<30 {
				t.Fatalf("seed %d: Near overwrote the slice that it was to append to", seed)
			}
			found = found[1:]
			if !slices.IsSorted(found) || len(slices.Compact(slices.Clone(found))) != len(found) {
				t.Fatalf("seed %d: %v does not rise", seed, found)
			}
			for i, c := range colliders {
				_, listed := slices.BinarySearch(found, i)
				if !listed && within(onOutline(d, c), 0) || listed && !within(c.Center, 2*(c.Radius+c.HalfX+c.HalfZ)+2) {
					t.Fatalf("seed %d: from %v to %v, listed is %v for %+v", seed, low, high, listed, c)
				}
			}
		}
	}
}

func TestEmptyWorld(t *testing.T) {
	world := physics.NewWorld(nil)
	if found := world.Near(nil, vec{X: -farthest, Z: -farthest}, vec{X: farthest, Z: farthest}); len(found) > 0 {
		t.Errorf("Near found %v", found)
	}
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		var r physics.Report
		body := world.Step(physics.Body{Radius: one, Speed: one, DT: one, Solver: solver}, keys[0], &r)
		if body.Position != keys[0] || r.Outcome != physics.Free {
			t.Errorf("%v: %+v", solver, r)
		}
	}
}

func TestWorldMemoryIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("builds 600,000 colliders")
	}
	for name, largest := range map[string]num{"tiny": 1, "usual": 4 * one, "any size": farthest / 2} {
		d := seeded(1)
		colliders := make([]physics.Collider, 200_000)
		for i := range colliders {
			colliders[i] = cylinder(d.near(vec{}, farthest), d.anyScale(1, largest))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		physics.NewWorld(colliders)
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; megabytes > 128 {
			t.Errorf("%s: building the world allocated %d MB", name, megabytes)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	for seed := range 20 {
		d := seeded(seed)
		colliders := mixedLevel(d)
		world := physics.NewWorld(colliders)
		for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
			var r physics.Report
			start := physics.Body{Position: onOutline(d, colliders[0]), Radius: d.anyScale(1, 100*one), Speed: d.anyScale(1, 100*one), DT: one, Solver: solver}
			// The first run, which is not counted, grows the report's slices.
			allocations := testing.AllocsPerRun(1, func() {
				body := start
				for tick := range 40 {
					body = world.Step(body, keys[tick/5], &r)
				}
			})
			if allocations > 0 {
				t.Errorf("seed %d, %v: %v allocations", seed, solver, allocations)
			}
		}
	}
}
