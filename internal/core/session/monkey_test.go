package session_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

var monkeys = flag.Int("monkeys", 40, "how many seeds of random commands to try")

func TestRandomCommandsOnGrowingLogs(t *testing.T) {
	for seed := range uint64(*monkeys) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				u, r := start(t), rand.New(rand.NewPCG(seed, 0))
				games := []*testkit.Game{{Files: u.files, Path: "a.jsonl", Rand: r}, {Files: u.files, Path: "b.jsonl", Rand: r}}
				u.must(u.Files.Open("a.jsonl", ""))
				u.must(u.Player.Compare("b.jsonl"))
				for n := range 200 {
					if r.IntN(3) == 0 {
						games[r.IntN(2)].Write()
						time.Sleep(time.Duration(r.IntN(200)) * time.Millisecond)
					}
					for i, step := range []func(){u.randomCommand(r), func() { u.Receive(false) }} {
						step()
						u.update()
						synctest.Wait()
						u.checkConsistent(fmt.Sprint("step ", n, ".", i))
					}
				}
			})
		})
	}
}

// randomCommand returns one that may well be refused.
func (u *user) randomCommand(r *rand.Rand) func() {
	if question := u.Question(); question != nil && r.IntN(3) > 0 {
		return func() { _ = u.Answer(question.Choices[r.IntN(len(question.Choices))].Label, question.Path) }
	}
	player, files := u.Player, u.Files
	north, runOn := func() { _ = player.Step(fixmath.Vec{Z: fixmath.One}) }, func() { _ = player.RunOn() }
	commands := []func(){
		north, north, north, runOn, runOn, player.Now, player.Hold, player.Reset, player.BackToLog, player.DismissGhost, u.Editor.Undo, u.Editor.Redo,
		func() { _ = player.Step(fixmath.Vec{}) },
		func() { _ = player.Teleport(fixmath.Vec{X: 3 * fixmath.One}) },
		func() { player.Seek(r.IntN(30)) },
		func() { player.Seek(r.IntN(2)) },
		func() { player.BringBack(r.IntN(4)) },
		func() { player.SelectUnit([]string{"hero", "7", "nobody", ""}[r.IntN(4)]) },
		func() { _ = player.GoTo(new(r.Int64N(30)), "hero") },
		func() { _ = player.Tune(replay.Change{Speed: new(fixmath.Num(r.IntN(9000)))}) },
		func() { _ = player.CompareSolvers(r.IntN(2) == 0) },
		func() { _ = player.Compare("b.jsonl") },
		func() { _ = files.SaveReplay() },
		[]func(){
			func() { _ = files.Open("a.jsonl", "") },
			func() { _ = files.Open("a.jsonl", "room.yaml") },
			func() { _ = files.Open("room.yaml", "") },
			func() { _ = files.Open("never.jsonl", "") },
			func() { _ = files.Drop([]string{"a.jsonl", "b.jsonl"}, "") },
		}[r.IntN(5)],
	}
	if count := len(u.Level().Colliders); count > 0 {
		i := r.IntN(count)
		commands = append(commands,
			func() { _ = player.Switch([]int{i}, r.IntN(2) == 0) },
			func() { _ = u.Editor.Apply([]document.Edit{u.moving(i, 1, 1), {Remove: []int{i}}}[r.IntN(2)]) })
	}
	return commands[r.IntN(len(commands))]
}

// checkConsistent checks what the panels rely on.
func (u *user) checkConsistent(after string) {
	line := u.Timeline()
	_, compared := u.Agreement()
	for fault, found := range map[string]bool{
		"the cursor is outside the ticks":    line.Cursor() < 0 || line.Cursor() > line.Len(),
		"the scene has a move of the future": line.Snapshot().Move != nil && line.Snapshot().Move.Tick > line.Cursor(),
		"a match is on show with no log":     line.HasLog() && (u.Log() == nil || u.Log().Progress == session.Waiting),
		"a comparison lacks one of its two":  compared && u.SecondLog() == nil,
	} {
		if found {
			u.t.Fatalf("after %s, %s", after, fault)
		}
	}
}
