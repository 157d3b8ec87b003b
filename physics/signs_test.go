package physics_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/physics"
)

// A comparison of two levels takes such boxes for the same collider. There is one exception: from the very
// centre of a cylinder all ways out are equally long, and the swept solver's choice goes by rounding.
func TestTheSignsOfABoxsAxesChangeNoTick(t *testing.T) {
	var report, twinReport physics.Report
	touched, freed := 0, 0
	for seed := range 400 {
		d := seeded(seed)
		var colliders []physics.Collider
		for range d.between(1, 6) {
			colliders = append(colliders, d.oddCollider(d.near(vec{}, 3*one), 4*one))
		}
		flipped := slices.Clone(colliders)
		for i := range flipped {
			if d.oneIn(2) {
				flipped[i].Right = flipped[i].Right.Neg()
			}
			if d.oneIn(2) {
				flipped[i].Forward = flipped[i].Forward.Neg()
			}
		}
		world, twin := physics.NewWorld(colliders), physics.NewWorld(flipped)
		for _, solver := range solvers {
			body := physics.Body{Radius: d.between(one/8, one), Speed: d.between(one, 20*one), DT: 68, Solver: solver}
			for tick := range 100 {
				if tick%10 == 0 { // at the very centre of a box, the ways out tie
					body.Position = d.near(colliders[d.IntN(len(colliders))].Center, d.between(0, 2)*one)
				}
				if solver == physics.Swept && slices.ContainsFunc(colliders, func(c physics.Collider) bool {
					return c.Shape == physics.Cylinder && c.Center.X == body.Position.X && c.Center.Z == body.Position.Z
				}) {
					body.Position.X++
				}
				input := d.input()
				twin.Step(body, input, &twinReport)
				body = world.Step(body, input, &report)
				if report.Position != twinReport.Position || !slices.Equal(report.Contacts, twinReport.Contacts) || !slices.Equal(report.Via, twinReport.Via) ||
					report.Dir != twinReport.Dir || report.Adjust != twinReport.Adjust || report.Outcome != twinReport.Outcome {
					t.Fatalf("seed %d, %v, tick %d:\n%s", seed, solver, tick, cmp.Diff(report, twinReport))
				}
				touched += len(report.Contacts)
				if report.Freed {
					freed++
				}
			}
		}
	}
	if touched < 10_000 || freed < 100 {
		t.Errorf("only %d contacts and %d bodies freed", touched, freed)
	}
}
