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
				u.do(session.Open{Name: "a.jsonl"}, session.Compare{Path: "b.jsonl"})
				for range 200 {
					if r.IntN(3) == 0 {
						games[r.IntN(2)].Write()
						time.Sleep(time.Duration(r.IntN(200)) * time.Millisecond)
					}
					for _, command := range []session.Command{u.randomCommand(r), session.Receive{}} {
						_ = u.try(command) // many are refused
						synctest.Wait()
						u.checkConsistent(command)
					}
				}
			})
		})
	}
}

func (u *user) randomCommand(r *rand.Rand) session.Command {
	if question := u.Question(); question != nil && r.IntN(3) > 0 {
		return session.Answer{Label: question.Choices[r.IntN(len(question.Choices))].Label, Path: question.Path}
	}
	north := session.Step(fixmath.Vec{Z: fixmath.One})
	commands := []session.Command{
		north, north, north, session.Step(fixmath.Vec{}), session.Teleport(fixmath.Vec{X: 3 * fixmath.One}),
		session.Seek{Tick: r.IntN(30)}, session.Seek{Tick: r.IntN(2)}, session.Now{}, session.Hold{}, session.RunOn{}, session.RunOn{},
		session.Reset{}, session.BackToLog{}, session.BringBack{Branch: r.IntN(4)},
		session.SelectUnit{Name: []string{"hero", "7", "nobody", ""}[r.IntN(4)]}, session.Aim{Tick: new(r.Int64N(30)), Unit: "hero"},
		session.Tune{Change: replay.Change{Speed: new(fixmath.Num(r.IntN(9000)))}}, session.CompareSolvers{On: r.IntN(2) == 0},
		session.Undo{}, session.Redo{}, session.SaveReplay{}, session.DismissGhost{}, session.Compare{Path: "b.jsonl"},
		[]session.Command{
			session.Open{Name: "a.jsonl"}, session.Open{Name: "a.jsonl", Level: "room.yaml"}, session.Open{Name: "room.yaml"},
			session.Open{Name: "never.jsonl"}, session.Drop{Paths: []string{"a.jsonl", "b.jsonl"}},
		}[r.IntN(5)],
	}
	if count := len(u.Level().Colliders); count > 0 {
		i := r.IntN(count)
		commands = append(commands, session.Switch{Colliders: []int{i}, Active: r.IntN(2) == 0},
			session.Apply{Edit: []document.Edit{u.moving(i, 1, 1), {Remove: []int{i}}}[r.IntN(2)]})
	}
	return commands[r.IntN(len(commands))]
}

// checkConsistent checks what the panels rely on.
func (u *user) checkConsistent(after session.Command) {
	line := u.Timeline()
	_, compared := u.Agreement()
	for fault, found := range map[string]bool{
		"the cursor is outside the ticks":   line.Cursor() < 0 || line.Cursor() > line.Len(),
		"a match and its scene part":        (line.Match() == nil) != (line.Scene() == nil),
		"a match is on show with no log":    line.HasLog() && (u.Log() == nil || u.Log().Progress == session.Waiting),
		"a comparison lacks one of its two": compared && (!line.HasLog() || u.SecondLog() == nil),
	} {
		if found {
			u.t.Fatalf("after %#v, %s", after, fault)
		}
	}
}
