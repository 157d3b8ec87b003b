package levels_test

import (
	"fmt"
	"log"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Read a level, and walk north until the wall stops the player.
func Example() {
	level, err := levels.Parse("yard.yaml", []byte(`
player: {position: [0, -3]}
colliders:
  - {name: north wall, type: box, center: [0, 5], size: [10, 1]}
`))
	if err != nil {
		log.Fatal(err)
	}
	world, body := level.World(), level.Player
	var report physics.Report
	for range 30 {
		body = world.Step(body, fixmath.Vec{Z: fixmath.One}, &report)
	}
	fmt.Println(body.Position, "at the", level.Colliders[report.Contacts[0].Collider].Name)
	// Output: (0, 3.995) at the north wall
}

func ExampleParse_errors() {
	_, err := levels.Parse("yard.yaml", []byte(`colliders:
  - {type: box, centre: [0, 5], size: [10, 1]}
  - {type: cylinder, center: [2, 0], radius: 0.0001}
`))
	fmt.Println(err)
	// Output:
	// yard.yaml:2:17: unknown key "centre" in a collider: did you mean "center"?
	// yard.yaml:3:46: radius is not positive once rounded to 1/1024
}

func ExampleLevel_Marshal() {
	level := levels.New()
	level.Colliders = append(level.Colliders, levels.Collider{
		Name:     "tower",
		Collider: physics.Collider{Shape: physics.Cylinder, Center: fixmath.Vec{X: 2 * fixmath.One}, Radius: fixmath.One},
	})
	text, err := level.Marshal()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// version: 1
	// dt: 0.066
	// solver: classic
	// player: {position: [0, 0], radius: 0.5, speed: 5}
	// colliders:
	//   - {name: tower, type: cylinder, center: [2, 0], radius: 1}
}
