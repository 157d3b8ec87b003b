package check_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var (
	large     = flag.Bool("large", false, "run the long tests")
	roomCount = flag.Uint64("rooms", 12, "how many random rooms the long tests take")
	firstRoom = flag.Uint64("first-room", 0, "the seed of the first")
)

var directions = []fixmath.Vec{
	{Z: 1024}, {X: 724, Z: 724}, {X: 1024}, {X: 724, Z: -724}, {Z: -1024}, {X: -724, Z: -724}, {X: -1024}, {X: -724, Z: 724},
}

// plainSearch is the slow and obvious twin of the search with keys: breadth first, with one position for each
// cell of 1/32 unit, until there is none left. The level must be closed.
func plainSearch(level *levels.Level) (breached bool) {
	type cell struct{ x, z int32 }
	world, body, seen := level.World(), level.Player, map[cell]bool{}
	var report physics.Report
	for queue := []fixmath.Vec{body.Position}; len(queue) > 0; queue = queue[1:] {
		body.Position = queue[0]
		for _, input := range directions {
			to := world.Step(body, input, &report).Position
			if len(report.Contacts) > 0 && rooms.Crosses(level, body.Position, to) {
				breached = true
			} else if c := (cell{int32(to.X >> 5), int32(to.Z >> 5)}); !seen[c] {
				seen[c], queue = true, append(queue, to)
			}
		}
	}
	return breached
}

// bracketRooms checks random rooms, holds each result to the others, and returns each room's safe
// speed over its breaking speed, in rising order.
func bracketRooms(t *testing.T, first, count uint64) (ratios []float64) {
	verdicts := map[check.Verdict]int{}
	for seed := first; seed < first+count; seed++ {
		level := rooms.Random(seed)
		result := run(t, level, check.Options{Limit: true})
		verdicts[result.Verdict]++
		t.Logf("room %d: %s; safe up to %v, breaks from %v", seed, result.Verdict, result.SafeSpeed, result.BreakingSpeed)
		if result.BreakingInput == nil {
			ratios = append(ratios, 0)
		} else {
			ratios = append(ratios, result.SafeSpeed.Float64()/result.BreakingSpeed.Float64())
		}
		if plainSearch(level) && result.Verdict != check.Breaks {
			t.Errorf("room %d is %s, but a plain search breaches it", seed, result.Verdict)
		}
		if result.SafeSpeed > 0 {
			level.Player.Speed = result.SafeSpeed
			if again := run(t, level, check.Options{}); again.SafeSpeed != level.Player.Speed { // it may still throw
				t.Errorf("room %d at its safe speed of %v is %s, with the doubts %+v", seed, level.Player.Speed, again.Verdict, again.Doubts)
			}
		}
	}
	slices.Sort(ratios)
	t.Logf("%v; safe over breaking speed: least %.3f, first decile %.3f, median %.3f", verdicts, ratios[0], ratios[len(ratios)/10], ratios[len(ratios)/2])
	return ratios
}

func TestLargeRandomRoomsAreBracketed(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	if ratios := bracketRooms(t, *firstRoom, *roomCount); ratios[len(ratios)/2] < 0.93 {
		t.Errorf("the ratios are %v", ratios)
	}
}

func TestTheSweptSolverNeverBreaksInRandomRooms(t *testing.T) {
	for seed := range uint64(3) {
		sweptIsSound(t, fmt.Sprint("room ", seed), rooms.Random(seed))
	}
}
