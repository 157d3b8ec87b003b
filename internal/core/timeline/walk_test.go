package timeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

// twoRunners has "a" and "b" run north into the gate for 20 ticks, while a shot is tested at a's start.
func twoRunners(t testing.TB) *timeline.Timeline {
	lines := spawnA + `{"tick":1,"unit":"b","spawn":[2048,0,0]}` + "\n"
	for tick := 2; tick <= 20; tick++ {
		lines += fmt.Sprintf(`{"tick":%d,"unit":"a","test":"shot","cylinder":{"center":[0,0,-1500],"radius":100},"hit":false}
			{"tick":%[1]d,"unit":"a","input":[0,0,1024]}
			{"tick":%[1]d,"unit":"b","input":[0,0,1024]}`+"\n", tick)
	}
	return opened(t, gated(t), lines)
}

func z(line *timeline.Timeline, unit string) fixmath.Num { return line.Snapshot().Unit(unit).Shown.Z }

// verified writes a match and reads it again, with its results as those of a file.
func verified(t *testing.T, line *timeline.Timeline) *timeline.Timeline {
	var log strings.Builder
	must(t, line.Recording().Write(&log))
	_, lines, _ := strings.Cut(log.String(), "\n")
	again := opened(t, line.Stage(), lines)
	if troubles(again) != "" || again.Len() != line.Len() || !strings.Contains(lines, `"pos"`) {
		t.Errorf("%d ticks with the troubles %q in\n%s", again.Len(), troubles(again), lines)
	}
	return again
}

func TestTakingOverWalksOneUnitWhileTheRestGoOn(t *testing.T) {
	line := twoRunners(t)
	line.Seek(2)
	must(t, line.Walk(script(t, "S*5")), settle(line))
	snapshot := line.Snapshot()
	if z(line, "a") != -4*340 || z(line, "b") != 6*340 || !snapshot.Tests[0].Hit || snapshot.Tests[0].Wrong {
		t.Errorf("a is at %d and b at %d, with the tests %+v", z(line, "a"), z(line, "b"), snapshot.Tests)
	}
	if len(snapshot.Ghosts) != 1 || snapshot.Ghosts[0].Name != "a" {
		t.Errorf("the ghosts are %+v, want the recorded a", snapshot.Ghosts)
	}
	for line.CanRunOn() {
		must(t, line.RunOn())
	}
	if again := verified(t, line); line.Len() != 20 || z(again, "a") != -4*340 {
		t.Errorf("after %d ticks a is at %d", line.Len(), z(again, "a"))
	}
	if line.BringBack(0); !line.ShowsLog() || line.Len() != 20 || line.Cursor() != 2 {
		t.Errorf("the log came back with %d ticks, at %d", line.Len(), line.Cursor())
	}
}

func TestATakeoverPastALimitKeepsTheTicksBefore(t *testing.T) {
	line := twoRunners(t)
	if err := line.Walk(script(t, "S*2 at:999999.9,0 D*3")); err == nil || line.Len() != 22 || line.Recording().Err() != nil {
		t.Errorf("%d ticks and %v", line.Len(), err)
	}
	must(t, line.Walk(script(t, "S")))
	line.Seek(0)
	if must(t, line.Walk(script(t, "S"))); line.Len() != 1 || z(line, "a") != -340 || z(line, "b") != 0 {
		t.Errorf("from the start, %d ticks and the units %+v", line.Len(), line.Snapshot().Units)
	}
}

func TestOpeningTheGateLetsTheRecordedUnitsThrough(t *testing.T) {
	line := twoRunners(t)
	line.Seek(3)
	must(t, line.Switch([]int{1}, false))
	for line.CanRunOn() {
		must(t, line.RunOn())
	}
	if z(line, "a") != 19*340 || z(line, "b") != 19*340 || troubles(line) != "" {
		t.Errorf("a is at %d and b at %d, with the troubles %q", z(line, "a"), z(line, "b"), troubles(line))
	}
}

func TestASwitchIsPartOfAWalk(t *testing.T) {
	stage := gated(t)
	line := walked(t, stage, "W*10")
	held := line.Body().Position.Z
	must(t, line.Switch([]int{1}, false), line.Walk(script(t, "W*10")))
	if line.Len() != 21 || line.Body().Position.Z != held+3400 || z(verified(t, line), "player") != held+3400 {
		t.Fatalf("after %d ticks the body is at %v", line.Len(), line.Body().Position)
	}
	if line.Seek(10); line.Snapshot().IsOff(1) {
		t.Error("the gate is off before its switch")
	}

	// Deleting the rock gives the gate another index, and deleting the gate leaves nothing to switch.
	line.Seek(21)
	for count, off := range map[int]string{1: "[0]", 2: "[]"} {
		edited := *stage.Level
		edited.Colliders = edited.Colliders[count:]
		line.Restage(timeline.NewStage(&edited))
		must(t, settle(line))
		if got := fmt.Sprint(line.Snapshot().Off); got != off || line.Cursor() != 21 {
			t.Errorf("without %d colliders %s are off at tick %d, want %s", count, got, line.Cursor(), off)
		}
	}

	line.Seek(0)
	if must(t, line.Walk(script(t, "D"))); line.Len() != 1 || line.Body().Position.X != 340 {
		t.Errorf("a walk from the start has %d ticks, and ends at %v", line.Len(), line.Body().Position)
	}
}

func TestAUnitIsWalkedOnPastABadLine(t *testing.T) {
	line := timeline.New(gated(t))
	line.ShowLog("log", line.Stage())
	line.Feed(add(t, new(match.Builder), spawnA+`{"tick":2,"unit":"nobody","gone":true}`))
	if settle(line) == nil {
		t.Fatal("the bad line passed")
	}
	if must(t, line.Walk(replay.Script{{Ticks: 3}})); line.Len() != 4 {
		t.Errorf("the branch has %d ticks", line.Len())
	}
}

func TestContactsKeepTheirCollidersThroughAnEdit(t *testing.T) {
	stage := gated(t)
	line := opened(t, stage, spawnA)
	must(t, line.Walk(replay.Script{{Input: fixmath.Vec{Z: fixmath.One}, Ticks: 12}}))
	var saved strings.Builder
	must(t, line.Recording().Write(&saved))
	_, lines, _ := strings.Cut(saved.String(), "\n")
	if !strings.Contains(lines, `"collider":1`) {
		t.Fatalf("the gate is not touched in %s", lines)
	}
	line = opened(t, stage, lines)
	edited := *stage.Level
	edited.Colliders = edited.Colliders[1:]
	line.Restage(timeline.NewStage(&edited))
	if tick := parting(t, line); tick != 0 || line.GhostKind() != timeline.Recorded {
		t.Errorf("without the rock, it parts from a ghost of kind %d on tick %d", line.GhostKind(), tick)
	}
}

func TestOfTwoMovesTheWrongOneIsShown(t *testing.T) {
	line := opened(t, gated(t), spawnA+`{"tick":2,"unit":"a","input":[1024,0,0],"pos":[1,0,0]}
		{"tick":2,"unit":"a","input":[1024,0,0]}`)
	if !line.Snapshot().Move.Wrong {
		t.Errorf("the move from %v is shown", line.Snapshot().Move.Start)
	}
}
