package timeline_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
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

func TestABlinkLandsAnewAfterAnEdit(t *testing.T) {
	line := walked(t, timeline.NewStage(levels.New()), "speed:4 dt:0.25 D*2")
	must(t, line.Tune(replay.Change{Radius: new(fixmath.One)}), line.Blink("blink", fixmath.Vec{X: 6 * fixmath.One}))
	for _, c := range []struct {
		wall levels.Collider
		want int
	}{
		{rooms.Box(65, 0, 20, 40, 0), 45},  // on the target
		{rooms.Box(40, 0, 10, 40, 0), 60},  // hopped
		{rooms.Box(26, 0, 10, 40, 0), 56},  // it stops the walk at 1.6, and the blink is as long as before
		{rooms.Box(0, 400, 10, 10, 0), 60}, // out of the way
	} {
		level := levels.New()
		level.Colliders = []levels.Collider{c.wall}
		line.Restage(timeline.NewStage(level))
		must(t, settle(line))
		if at := line.Body().Position; (at.X-rooms.Tenths(c.want)).Abs() > 32 || line.Course().Marks(1, 3)&(timeline.Flagged|timeline.Teleport) != 0 {
			t.Errorf("with a wall at %v the body is at %v, with the troubles %q", c.wall.Center, at, troubles(line))
		}
	}
}

func TestALogsSkillsLandAnewAfterAnEdit(t *testing.T) {
	file := testkit.Read(t, testkit.Testdata("logs", "skills-landed.jsonl"))
	reader, err := replay.NewReader("log", bytes.NewReader(file))
	must(t, err)
	line := timeline.New(timeline.NewStage(reader.Level()))
	line.ShowLog("log", line.Stage())
	line.Feed(addFile(t, new(match.Builder), string(file)))
	must(t, settle(line))
	logged, before := line.Recording().Skills(1, line.Len()), troubles(line)
	with := func(c levels.Collider) []timeline.SkillStep {
		level := *reader.Level()
		level.Colliders = append(slices.Clip(level.Colliders), c)
		line.Restage(timeline.NewStage(&level))
		must(t, settle(line))
		return line.Recording().Skills(1, line.Len())
	}
	if got := with(rooms.Cylinder(900, 0, 10)); !slices.Equal(got, logged) || troubles(line) != before {
		t.Errorf("an edit far away gives the troubles %q and the skills\n%v, want\n%v", troubles(line), got, logged)
	}
	with(rooms.Cylinder(-36, -44, 5)) // where a flash lands
	if got := troubles(line); strings.Contains(got, "in-wall") || strings.Contains(got, "lost-skill") {
		t.Errorf("the troubles are %q", got)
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

func TestASkillIsNoDistanceWalked(t *testing.T) {
	line := opened(t, gated(t), spawnA+`{"tick":2,"unit":"a","moved":[-3000,0,0]}
		{"tick":2,"unit":"a","input":[0,0,0]}`)
	if _, distance := line.Course().Elapsed(2); distance != 0 {
		t.Errorf("it has walked %v", distance)
	}
}
