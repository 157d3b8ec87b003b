package physics_test

import (
	"fmt"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// A fast body walks into a wall that begins at z = 2.5. The classic solver lets it through.
func Example() {
	right, forward := physics.YawAxes(0)
	world := physics.NewWorld([]physics.Collider{{
		Shape: physics.Box, Center: fixmath.Vec{Z: 3 * fixmath.One},
		HalfX: 5 * fixmath.One, HalfZ: fixmath.One / 2, Right: right, Forward: forward,
	}})
	var report physics.Report
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		body := physics.Body{Radius: fixmath.One / 2, Speed: 24 * fixmath.One, DT: fixmath.One / 16, Solver: solver}
		for range 4 {
			body = world.Step(body, fixmath.Vec{Z: fixmath.One}, &report)
		}
		fmt.Println(solver, body.Position, report.Outcome)
	}
	// Output:
	// classic (0, 6) free
	// swept (0, 2) blocked
}

// Colliders that move, such as other players, need no world.
func ExampleCalcCollidersInteraction() {
	others := []physics.Collider{{Shape: physics.Cylinder, Center: fixmath.Vec{X: fixmath.One}, Radius: fixmath.One / 2}}
	body := physics.Body{Radius: fixmath.One / 2, Speed: 4 * fixmath.One, DT: fixmath.One / 16}
	var report physics.Report
	physics.CalcCollidersInteraction(others, body, fixmath.Vec{X: 724, Z: 724}, &report)
	contact := report.Contacts[0]
	fmt.Println(report.Outcome, contact.Normal, contact.BorderAdjust)
	// Output: slide (-0.978, 0.21) (-0.155, 0.033)
}

// A blink hops a pillar, but stops short of ending inside it.
func ExampleStage_Land() {
	pillar := physics.Collider{Shape: physics.Cylinder, Center: fixmath.Vec{X: 3 * fixmath.One}, Radius: fixmath.One}
	stage := physics.NewStage(physics.NewWorld([]physics.Collider{pillar}))
	for _, reach := range []fixmath.Num{6 * fixmath.One, 4 * fixmath.One} {
		fmt.Println(stage.Land(fixmath.Vec{}, fixmath.One/2, fixmath.Vec{X: reach}))
	}
	// Output:
	// (6, 0)
	// (1.5, 0)
}
