package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// scatter is a walled square with one collider to each 25 square units, whatever their count.
type scatter struct {
	colliders []physics.Collider
	world     *physics.World
	half      num
}

func newScatter(d dice, count int) *scatter {
	half := num(math.Ceil(2.5*math.Sqrt(float64(count)))+4) * one
	colliders := []physics.Collider{
		box(vec{Z: half + one}, half+2*one, one, 0), box(vec{Z: -half - one}, half+2*one, one, 0),
		box(vec{X: half + one}, one, half+2*one, 0), box(vec{X: -half - one}, one, half+2*one, 0),
	}
	for len(colliders) < count {
		c := cylinder(d.near(vec{}, half), d.between(307, 1536))
		if len(colliders)%2 == 1 {
			c = box(c.Center, d.between(one/4, 2*one), d.between(one/4, 2*one), d.between(0, 359)*one)
		}
		colliders = append(colliders, c)
	}
	return &scatter{colliders, physics.NewWorld(colliders), half}
}

// hold is an input that is held for some ticks, after a jump if there is one.
type hold struct {
	jump  bool
	to    vec
	input vec
	ticks int
}

// wander returns holds for some number of ticks. About every thousand ticks it jumps to a clear spot,
// which covers a large level and brings back a classic body that has leaked out of it.
func (s *scatter) wander(d dice, ticks int, input func() vec) (holds []hold) {
	for ticks > 0 {
		h := hold{jump: len(holds)%45 == 0, input: input(), ticks: min(ticks, int(d.between(5, 39)))}
		for margin, found := (vec{X: one, Z: one}), !h.jump; !found; {
			h.to = d.near(vec{}, s.half)
			found = len(s.world.Near(nil, h.to.Sub(margin), h.to.Add(margin))) == 0
		}
		holds, ticks = append(holds, h), ticks-h.ticks
	}
	return holds
}

var solvers = []physics.Solver{physics.Classic, physics.Swept}

var workloadBody = physics.Body{Radius: one / 2, Speed: 5 * one, DT: 68}

// workload is what a tick is timed on.
func workload(colliders int) (*scatter, []hold) {
	d := seeded(1)
	level := newScatter(d, colliders)
	return level, level.wander(d, 4_000_000, d.key)
}

func BenchmarkTick(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		level, holds := workload(count)
		for _, solver := range solvers {
			b.Run(fmt.Sprintf("%v/%d", solver, count), func(b *testing.B) {
				b.ReportAllocs()
				var r physics.Report
				body := workloadBody
				body.Solver = solver
				for i, left := 0, b.N; left > 0; i++ {
					h := &holds[i%len(holds)]
					if h.jump {
						body.Position = h.to
					}
					for range min(h.ticks, left) {
						body = level.world.Step(body, h.input, &r)
					}
					left -= h.ticks
				}
			})
		}
	}
}

func BenchmarkNewWorld(b *testing.B) {
	level := newScatter(seeded(1), 100_000)
	for b.Loop() {
		physics.NewWorld(level.colliders)
	}
}

func BenchmarkNear(b *testing.B) {
	level := newScatter(seeded(1), 100_000)
	for _, half := range []num{20 * one, 80 * one, 1000 * one} {
		b.Run(fmt.Sprintf("%v wide", 2*half), func(b *testing.B) {
			var found []int
			for b.Loop() {
				found = level.world.Near(found[:0], vec{X: -half, Z: -half}, vec{X: half, Z: half})
			}
		})
	}
}

// The dearest tick is that of a body buried too deep to be freed.
func BenchmarkBuried(b *testing.B) {
	d := seeded(1)
	var field []physics.Collider
	for i := range num(41 * 41) {
		field = append(field, box(vec{X: (i%41 - 20) * one, Z: (i/41 - 20) * one}, one/4, one/4, d.between(0, 90*one)))
	}
	world := physics.NewWorld(field)
	var r physics.Report
	for b.Loop() {
		world.Step(sweptBody(vec{X: 100}, one/2, one), vec{}, &r)
	}
	if !r.Bounded {
		b.Error("the body was freed")
	}
}
