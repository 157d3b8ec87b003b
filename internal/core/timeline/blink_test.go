package timeline_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
)

func TestABlinkHopsAWallAndStaysInTheLevel(t *testing.T) {
	level := rooms.Random(1)
	level.Colliders = append(level.Colliders[:4], rooms.Box(15, 0, 10, 40, 0))
	line := timeline.New(timeline.NewStage(level))
	for _, c := range []struct{ asked, landed int }{{30, 30}, {70, 35}} {
		must(t, line.Blink("blink", fixmath.Vec{X: rooms.Tenths(c.asked)}))
		skills := line.Recording().Skills(line.Len(), line.Len())
		if at := line.Body().Position; (at.X-rooms.Tenths(c.landed)).Abs() > 32 || len(skills) != 1 || skills[0].To != at || skills[0].Asked.X != rooms.Tenths(c.asked) {
			t.Fatalf("asked for %d, the body is at %v after %+v", c.asked, at, skills)
		}
	}
	must(t, line.Walk(script(t, "W*2")))
	if _, distance := line.Course().Elapsed(4); distance > 1 || line.Course().Marks(1, 4)&(timeline.Flagged|timeline.Teleport) != 0 {
		t.Errorf("it has walked %v, with the troubles %+v", distance, line.Recording().Troubles(1, 4))
	}
	var saved bytes.Buffer
	must(t, line.Recording().Write(&saved))
	if strings.Count(saved.String(), `"why":"land"`) != 2 {
		t.Errorf("the saved walk is\n%s", &saved)
	}
}

func TestElapsedFollowsDTAndLeavesOutTeleports(t *testing.T) {
	line := walked(t, timeline.NewStage(levels.New()), "speed:4 dt:0.25 D*3000 at:0,0 dt:0.125 W*8 .*4")
	for tick, want := range map[int][2]float64{0: {0, 0}, 1: {0.25, 1}, 3000: {750, 3000}, 3001: {750.125, 3000.5}, 3012: {751.5, 3004}} {
		if seconds, distance := line.Course().Elapsed(tick); math.Abs(seconds-want[0]) > 1e-6 || math.Abs(distance-want[1]) > 0.01 {
			t.Errorf("after tick %d: %v s and %v units, want %v", tick, seconds, distance, want)
		}
	}
}
