// Server is another module's program, which steps a body and names the modules that it links.
package main

import (
	"fmt"
	"log"
	"runtime/debug"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	_ "github.com/contactlens/contactlens/replay"
)

func main() {
	level, err := levels.Parse("wall.yaml", []byte("colliders: [{type: box, center: [0, 1.5], size: [10, 1]}]"))
	if err != nil {
		log.Fatal(err)
	}
	world, body := level.World(), level.Player
	var report physics.Report
	for range 2 {
		body = world.Step(body, fixmath.Vec{Z: fixmath.One}, &report)
	}
	fmt.Println(body.Position, report.Outcome)

	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		fmt.Println(module.Path)
	}
}
