package timeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

func TestASavedWalkReadsBack(t *testing.T) {
	const keys = "W*12 speed:8 radius:0.25 WD*9 at:1,-1 . dt:0.02 solver:swept SD*70"
	m := corners(t)
	walk := walkOf(t, m, keys)
	if got, _ := walk.Script(); got.String() != keys {
		t.Errorf("the script is %q, want %q", got, keys)
	}
	var file bytes.Buffer
	if err := walk.Write(&file); err != nil {
		t.Fatal(err)
	}
	line := read(t, m, file.String())
	var want bytes.Buffer
	writer, err := replay.NewWriter(&want, m.Level)
	must(t, err, replay.NewPlayer(m.World, m.Level.Player).Play(script(t, keys), writer.Write), writer.Flush())
	if line.Body() != walked(t, m, keys).Body() || file.String() != want.String() {
		t.Errorf("read back to %v, from\n%s\nwant\n%s", line.Body(), &file, &want)
	}
	if tick := parting(t, line); tick != 0 {
		t.Errorf("the file parts from its own walk at %d", tick)
	}
}

func TestALogKeepsItsNumbersAndItsHash(t *testing.T) {
	m := corners(t)
	var log bytes.Buffer
	writer, err := replay.NewWriter(&log, nil)
	if err != nil {
		t.Fatal(err)
	}
	player, numbers := replay.NewPlayer(m.World, m.Level.Player), []int64{500, 501, 600, 601}
	player.Resume(0, 12345)
	for _, number := range numbers {
		var tick replay.Tick
		err := player.Step(replay.Change{}, fixmath.Vec{X: 100}, &tick)
		if tick.Number = number; errors.Join(err, writer.Write(&tick), writer.Flush()) != nil {
			t.Fatal("cannot write the log")
		}
	}
	line := read(t, m, log.String())
	walk := line.Recording()
	for i, number := range append([]int64{499}, numbers...) {
		if count, found := walk.TickOf(number); !found || count != i || walk.Number(i) != number {
			t.Errorf("number %d is tick %d (%v), and tick %d has number %d", number, count, found, i, walk.Number(i))
		}
	}
	if tick := parting(t, line); tick != 0 {
		t.Errorf("a hash from mid-match parts at %d", tick)
	}
	line.Seek(2)
	must(t, line.Walk(script(t, "W")))
	if before, _ := walk.TickOf(550); before != 2 || line.Len() != 3 {
		t.Errorf("the gap follows tick %d, and a branch into it has %d ticks", before, line.Len())
	}
}

func TestGhostsPartAtTheFirstDifference(t *testing.T) {
	m := corners(t)
	const good = `{"tick":7,"input":[0,0,1024],"pos":[0,0,340]}
{"tick":8,"input":[0,0,1024],"pos":[0,0,680]}
{"tick":9,"input":[0,0,1024],"pos":[0,0,1020]}
`
	bad := strings.Replace(good, "680", "681", 1)
	restaged := func(line *timeline.Timeline, x fixmath.Num) *timeline.Timeline {
		moved := withoutColliders(m)
		moved.Level.Player.Position.X = x
		line.Restage(moved)
		return line
	}
	both := func(line *timeline.Timeline) *timeline.Timeline {
		line.CompareSolvers()
		return line
	}
	edited := walked(t, withoutColliders(m), "S*20")
	edited.Restage(m)
	for name, c := range map[string]struct {
		line *timeline.Timeline
		want int
	}{
		"a true log":                   {read(t, m, good), 0},
		"a wrong log":                  {read(t, m, bad), 2},
		"an edit that changes nothing": {restaged(read(t, m, good), 0), 0},
		"a wrong log after it":         {restaged(read(t, m, bad), 0), 2},
		"an edit of one raw unit":      {restaged(read(t, m, good), 1), 1},
		"solvers on open floor":        {both(read(t, m, good)), 0},
		"solvers at a dash":            {both(walked(t, m, "D speed:60 D")), 2},
		"the level before an edit":     {edited, 8},
	} {
		if got := parting(t, c.line); got != c.want {
			t.Errorf("%s: parts at %d, want %d", name, got, c.want)
		}
	}
}

func TestWalkingOnLeavesTheRecordingAsItIs(t *testing.T) {
	m := corners(t)
	line := read(t, m, `{"input":[0,0,1024]}`+"\n")
	own := line.Recording()
	if must(t, line.Walk(script(t, "D*3"))); own.Len() != 1 || line.Len() != 4 || line.TakesOver() {
		t.Errorf("the file's track has %d ticks, and the walk %d", own.Len(), line.Len())
	}
}

func TestWhatALogLeavesOutIsNoDifference(t *testing.T) {
	m := corners(t)
	ours := walked(t, m, "S*9").Snapshot().Move
	n, p := ours.Contacts[0].Normal, ours.Position
	log := strings.Repeat(`{"input":[0,0,-1024]}`+"\n", 8) +
		fmt.Sprintf(`{"input":[0,0,-1024],"pos":[%d,0,%d],"contacts":[{"normal":[%d,0,%d]}]}`+"\n", p.X+1, p.Z, n.X, n.Z)
	line := read(t, m, log)
	pair := func() *timeline.Pair { return line.Snapshot().Pair }
	if parting(t, line) != 9 || !pair().Differs("pos") {
		t.Fatal("the position does not differ")
	}
	for _, field := range []string{"contacts", "contacts[0].collider", "contacts[0].normal", "contacts[0].adjust", "dir"} {
		if pair().Differs(field) {
			t.Errorf("%s differs", field)
		}
	}
}

func TestAChangedHashIsFound(t *testing.T) {
	m := corners(t)
	var file bytes.Buffer
	if err := walkOf(t, m, "WD*6").Write(&file); err != nil {
		t.Fatal(err)
	}
	for want := 1; want <= 6; want++ {
		lines := strings.Split(file.String(), "\n")
		lines[want] = regexp.MustCompile(`"hash":"\w+"`).ReplaceAllString(lines[want], `"hash":"0123456789abcdef"`)
		bad := strings.Join(lines, "\n")
		if got := parting(t, read(t, m, bad)); got != want {
			t.Errorf("it parts at %d, want %d", got, want)
		}
	}
}

// read returns the timeline of a file.
func read(t *testing.T, m *timeline.Stage, file string) *timeline.Timeline {
	t.Helper()
	line := timeline.New(m)
	line.ShowLog("log", m)
	line.Feed(addFile(t, new(match.Builder), file))
	must(t, settle(line))
	return line
}

// parting returns the first tick that parts from its ghost, or else from the solver, or 0.
func parting(t *testing.T, line *timeline.Timeline) int {
	t.Helper()
	must(t, settle(line))
	marked, mark := line.Apart(), timeline.Apart
	if marked == nil {
		marked, mark = line.Recording(), timeline.Wrong
	}
	first, _ := marked.Course("").Find(0, 1, mark)
	return first
}

func TestAPositionThatALogRepeatsIsNoTeleport(t *testing.T) {
	m := corners(t)
	line := read(t, m, `{"start":[0,0,0],"input":[0,0,1024],"pos":[0,0,340]}
{"start":[0,0,340],"input":[0,0,1024],"pos":[0,0,680]}
{"start":[0,0,680],"input":[0,0,1024],"pos":[0,0,1020]}
{"start":[9,0,0],"input":[0,0,1024],"pos":[9,0,340]}
`)
	faster := withoutColliders(m)
	faster.Level.Player.Speed *= 2
	line.Restage(faster)
	must(t, settle(line))
	third, _ := line.Course().Position(3)
	if teleport, _ := line.Course().Find(0, 1, timeline.Teleport); third.Z != 3*680 || teleport != 4 {
		t.Errorf("at twice the speed, tick 3 ends at %v, and the first teleport is on tick %d", third, teleport)
	}
}

func TestAnUndoneEditFollowsTheLogAgain(t *testing.T) {
	m := corners(t)
	line := read(t, m, `{"input":[0,0,1024],"pos":[7,0,340]}`+"\n")
	for _, c := range []struct {
		stage *timeline.Stage
		x     fixmath.Num
		ghost timeline.GhostKind
	}{{withoutColliders(m), 0, timeline.Recorded}, {corners(t), 7, timeline.Computed}} {
		line.Restage(c.stage)
		must(t, settle(line))
		if s := line.Snapshot(); s.Body.Position.X != c.x || len(s.Ghosts) != 1 || s.Ghosts[0].Kind != c.ghost || s.Ghosts[0].Shown.X != 7-c.x {
			t.Errorf("the unit is at %v, with the ghosts %+v", s.Body.Position, s.Ghosts)
		}
	}
}
