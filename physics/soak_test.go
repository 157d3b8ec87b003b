package physics_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

var soakTicks = flag.Int("soak", 50_000, "the number of ticks in each of TestSoak's four walks")

// figures are what a soak counts.
type figures struct {
	holds, breaches, overshoots, shakingHolds, bounded int
	deepest                                            float64 // units
}

// TestSoak walks each solver through scattered colliders, with keys and a stick, at 0.33 and 3.3 units a
// tick. The swept solver must keep every guarantee. Run it with -v to see the figures.
func TestSoak(t *testing.T) {
	for _, speed := range []num{5 * one, 50 * one} {
		for _, solver := range solvers {
			t.Run(fmt.Sprintf("%v at %v", solver, speed), func(t *testing.T) {
				var f figures
				for seed, left := 0, *soakTicks; left > 0; seed, left = seed+1, left-500_000 {
					f.soak(t, seeded(seed), physics.Body{Radius: one / 2, Speed: speed, DT: 68, Solver: solver}, min(left, 500_000))
				}
				t.Logf("%d ticks: %+v", *soakTicks, f)
				if solver == physics.Classic && (f.deepest < 0.1 || speed > 5*one && f.breaches == 0) {
					t.Error("the soak misses the known faults of the classic solver")
				}
			})
		}
	}
}

func (f *figures) soak(t *testing.T, d dice, body physics.Body, ticks int) {
	level := newScatter(d, 1000)
	var (
		r       physics.Report
		indices []int
		near    []physics.Collider
		path    []vec
	)
	for _, h := range level.wander(d, ticks, d.input) {
		if h.jump {
			body.Position = h.to
		}
		shook := false
		path = append(path[:0], body.Position)
		for range h.ticks {
			body = level.world.Step(body, h.input, &r)
			reach := body.Radius + body.Speed.Mul(body.DT) + one
			indices, near = level.world.Near(indices[:0], r.Start.Sub(vec{X: reach, Z: reach}), r.Start.Add(vec{X: reach, Z: reach})), near[:0]
			for _, i := range indices {
				near = append(near, level.colliders[i])
			}
			path = append(path, r.Position)
			shook = shook || shakes(path)
			f.deepest = max(f.deepest, depth(near, flat(r.Position), body.Radius)/1024)
			f.breaches += count(breaches(near, &r) && depth(near, flat(r.Start), 0) <= 0)
			f.overshoots += count(apart(r.Start, r.Position) > apart(r.Start, r.Predicted)+tolerance)
			f.bounded += count(r.Bounded)
			if body.Solver == physics.Swept {
				r.Contacts, r.Corrector = r.Contacts[:0], -1 // their indices are not those of near
				if fault := broken(near, body.Radius, &r); fault != "" || shook || r.Freed {
					t.Fatalf("the body shook, was freed, or %s\n%+v", fault, r)
				}
			}
		}
		f.holds, f.shakingHolds = f.holds+1, f.shakingHolds+count(shook)
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
