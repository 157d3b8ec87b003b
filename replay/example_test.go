package replay_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func wall() *levels.Level {
	level, err := levels.Parse("wall.yaml", []byte("colliders: [{type: box, center: [0, 1.5], size: [10, 1]}]"))
	if err != nil {
		log.Fatal(err)
	}
	return level
}

// Record a script.
func Example() {
	level := wall()
	script, err := replay.ParseScript("keys", "W speed:2 D")
	if err != nil {
		log.Fatal(err)
	}
	writer, err := replay.NewWriter(os.Stdout, level)
	if err != nil {
		log.Fatal(err)
	}
	if err := replay.NewPlayer(level.World(), level.Player).Play(script, writer.Write); err != nil {
		log.Fatal(err)
	}
	if err := writer.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"contactlens":1,"level":{"version":1,"dt":0.066,"solver":"classic","player":{"position":[0,0],"radius":0.5,"speed":5},"colliders":[{"type":"box","center":[0,1.5],"size":[10,1]}]}}
	// {"tick":1,"input":[0,0,1024],"pos":[0,0,340],"dir":[0,0,1024],"adjust":[0,0,0],"outcome":"free","hash":"5e5202f270fd5ec9"}
	// {"tick":2,"speed":2048,"input":[1024,0,0],"pos":[136,0,340],"dir":[1024,0,0],"adjust":[0,0,0],"outcome":"free","hash":"a8174d00608d9c8d"}
}

// Verify a game's log.
func ExampleCompare() {
	const game = `{"input":[0,0,1024],"pos":[0,0,340]}
{"input":[0,0,1024],"pos":[0,0,680]}`

	level := wall()
	reader, err := replay.NewReader("game.jsonl", strings.NewReader(game))
	if err != nil {
		log.Fatal(err)
	}
	player := replay.NewPlayer(level.World(), level.Player)
	var recorded, solved replay.Tick
	for {
		err := reader.Next(&recorded)
		if err == io.EOF {
			break
		}
		if err == nil {
			err = player.Step(recorded.Change, recorded.Input, &solved)
		}
		if err != nil {
			log.Fatal(err)
		}
		for _, d := range replay.Compare(&recorded, &solved) {
			fmt.Printf("tick %d: %s is %s, and should be %s\n", recorded.Number, d.Field, d.A, d.B)
		}
	}
	// Output: tick 2: pos is [0,0,680], and should be [0,0,511]
}

// A server steps many bodies in one shared world. When an input arrives late, it goes back to a copy
// of the bodies and steps again.
func Example_rollback() {
	const players, ticks = 100, 30
	level := wall()
	world := level.World() // never changes, so any number of matches and goroutines may share it

	var inputs [ticks][players]fixmath.Vec
	var history [ticks + 1][]physics.Body // the bodies before each tick
	history[0] = slices.Repeat([]physics.Body{level.Player}, players)

	var report physics.Report // one for each goroutine
	stepFrom := func(first int) {
		for tick := first; tick < ticks; tick++ {
			bodies := append(history[tick+1][:0], history[tick]...)
			for i := range bodies {
				bodies[i] = world.Step(bodies[i], inputs[tick][i], &report)
			}
			history[tick+1] = bodies
		}
	}

	stepFrom(0) // on the guess that no one presses a key
	fmt.Println("guessed:", history[ticks][7].Position)

	for tick := 20; tick < ticks; tick++ { // player 7 has in fact been walking north
		inputs[tick][7] = fixmath.Vec{Z: fixmath.One}
	}
	stepFrom(20)
	fmt.Println("rolled back:", history[ticks][7].Position)
	fmt.Println("the next player:", history[ticks][8].Position)
	// Output:
	// guessed: (0, 0)
	// rolled back: (0, 0.495)
	// the next player: (0, 0)
}
