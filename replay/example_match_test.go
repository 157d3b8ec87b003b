package replay_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/replay"
)

// Write the log of a match, and verify it. The game believes that Ivy's flash holds, though she walks
// on in the same tick.
func ExampleMatch() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	spawn := replay.Event{Kind: replay.KindSpawn, Unit: "Ivy", Team: "blue", State: []replay.Value{{Key: "hp", JSON: "500"}}}
	spawn.Number, spawn.Change.Start = 1, &fixmath.Vec{}
	flash := replay.Event{Kind: replay.KindSkill, Unit: "Ivy", Name: "flash"}
	flash.Number, flash.Position = 2, fixmath.Vec{X: 4 * fixmath.One}
	move := replay.Event{Kind: replay.KindMove, Unit: "Ivy"}
	move.Number, move.Input = 2, fixmath.Vec{X: fixmath.One}
	move.Has, move.Position = replay.FieldPos, fixmath.Vec{X: 4*fixmath.One + 340}

	var file bytes.Buffer
	writer, err := replay.NewMatchWriter(&file, wall())
	check(err)
	for _, line := range []*replay.Event{&spawn, &flash, &move} {
		check(writer.WriteEvent(line))
	}
	check(writer.Flush())

	reader, err := replay.NewReader("match.jsonl", &file)
	check(err)
	match := replay.NewMatch(reader.Level())
	var line, solved replay.Event
	for {
		err := reader.NextEvent(&line)
		if err == io.EOF {
			break
		}
		check(err)
		check(match.Step(&line, &solved))
		for _, d := range replay.Compare(&line.Tick, &solved.Tick) {
			fmt.Printf("tick %d, %s: %s is %s, and should be %s\n", line.Number, line.Unit, d.Field, d.A, d.B)
		}
		if line.Hit != solved.Hit {
			fmt.Printf("tick %d, %s: the hit of %s should be %v\n", line.Number, line.Unit, line.Name, solved.Hit)
		}
	}
	// Output: tick 2, Ivy: pos is [4436,0,0], and should be [340,0,0]
}
