package timeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/replay"
)

func TestASavedWalkReadsBack(t *testing.T) {
	const keys = "W*12 speed:8 radius:0.25 WD*9 at:1,-1 . dt:0.02 solver:swept SD*70"
	m := corners(t)
	walk := walkOf(t, m, keys)
	if got := walk.Script().String(); got != keys {
		t.Errorf("the script is %q, want %q", got, keys)
	}
	var file bytes.Buffer
	if err := walk.WriteReplay(&file); err != nil {
		t.Fatal(err)
	}
	line := read(t, m, file.String())
	again := line.Track()
	if again.Body(again.Len()) != walk.Body(walk.Len()) {
		t.Errorf("read back to %v", again.Body(again.Len()))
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
	walk := line.Track()
	for i, number := range append([]int64{499}, numbers...) {
		if count, found := walk.Count(number); !found || count != i || walk.Number(i) != number {
			t.Errorf("number %d is tick %d (%v), and tick %d has number %d", number, count, found, i, walk.Number(i))
		}
	}
	if tick := parting(t, line); tick != 0 {
		t.Errorf("a hash from mid-match parts at %d", tick)
	}
	line.Seek(2)
	must(t, line.Play(script(t, "W")))
	if _, found := walk.Count(550); found || line.Track().Number(3) != 502 {
		t.Error("the gap holds a tick, or outlasts a fork")
	}
}

func TestValuesThatALogRepeatsAreNoChanges(t *testing.T) {
	line := read(t, corners(t), `{"start":[0,0,0],"speed":5120,"input":[0,0,1024]}
{"start":[0,0,340],"speed":5120,"input":[0,0,1024]}
{"start":[0,0,680],"speed":6144,"input":[0,0,1024]}
{"start":[0,0,0],"speed":6144,"input":[0,0,1024]}
`)
	if got, want := line.Track().Script().String(), "at:0,0 speed:5 W*2 speed:6 W at:0,0 W"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// record reads a file, and walks it on m unless that is nil.
func record(t *testing.T, m *timeline.Stage, file string) *timeline.Recording {
	t.Helper()
	reader, err := replay.NewReader("log", strings.NewReader(file))
	must(t, err)
	recording := timeline.NewRecording(m)
	var tick replay.Tick
	for err = reader.Next(&tick); err != io.EOF; err = reader.Next(&tick) {
		must(t, err, recording.Add(&tick))
	}
	return recording
}

// read returns the timeline of a file, with another as its ghost, or else with its own results.
func read(t *testing.T, m *timeline.Stage, file string, against ...string) *timeline.Timeline {
	t.Helper()
	line, recording := timeline.New(m), record(t, m, file)
	line.Show(recording)
	for _, other := range against {
		recording = record(t, nil, other)
	}
	line.CompareWith(recording)
	return line
}

// parting returns the first tick at which the ghost parts, or 0.
func parting(t *testing.T, line *timeline.Timeline) int {
	t.Helper()
	must(t, line.CatchUp())
	first, _ := line.Ghost().First()
	return first
}

func TestGhostsPartAtTheFirstDifference(t *testing.T) {
	m := corners(t)
	const good = `{"tick":7,"input":[0,0,1024],"pos":[0,0,340]}
{"tick":8,"input":[0,0,1024],"pos":[0,0,680]}
{"tick":9,"input":[0,0,1024],"pos":[0,0,1020]}
`
	bad, late := strings.Replace(good, "680", "681", 1), strings.Replace(good[strings.Index(good, "\n"):], "1020", "1021", 1)
	both := func(line *timeline.Timeline) *timeline.Timeline {
		line.CompareSolvers(true)
		return line
	}
	edited := walked(t, withoutColliders(m), "S*20")
	edited.Restage(m)
	for name, c := range map[string]struct {
		line *timeline.Timeline
		want int
	}{
		"a true log":               {read(t, m, good), 0},
		"a wrong log":              {read(t, m, bad), 2},
		"the first of two wrong":   {read(t, m, bad, good), 2},
		"two logs wrong alike":     {read(t, m, bad, bad), 0},
		"lined up by number":       {read(t, m, good, late), 3},
		"solvers on open floor":    {both(read(t, m, good)), 0},
		"solvers at a dash":        {both(walked(t, m, "D speed:60 D")), 2},
		"the level before an edit": {edited, 8},
	} {
		if got := parting(t, c.line); got != c.want {
			t.Errorf("%s: parts at %d, want %d", name, got, c.want)
		}
	}
}

func TestARecordingGrowsAsLinesArrive(t *testing.T) {
	m := corners(t)
	line, recording := timeline.New(m), timeline.NewRecording(m)
	line.Show(recording)
	line.CompareWith(recording)
	err := replay.NewPlayer(m.World, m.Level.Player).Play(script(t, "WD*600"), func(tick *replay.Tick) error {
		want := 0
		if tick.Number >= 500 {
			tick.Position.X, want = tick.Position.X+1, 500
		}
		must(t, recording.Add(tick))
		if backlog := line.Backlog(); line.Len() != int(tick.Number) || backlog > 2 || parting(t, line) != want {
			t.Fatalf("line %d: %d ticks, with %d to compare", tick.Number, line.Len(), backlog)
		}
		return nil
	})
	must(t, err)
}

func TestWalkingOnLeavesTheRecordingAsItIs(t *testing.T) {
	m := corners(t)
	line := read(t, m, `{"input":[0,0,1024]}`+"\n")
	own := line.Track()
	if must(t, line.Play(script(t, "D*3"))); own.Len() != 1 || line.Len() != 4 || len(line.Branches()) != 0 {
		t.Errorf("the file's track has %d ticks, and the walk %d", own.Len(), line.Len())
	}
}

func TestWhatALogLeavesOutIsNoDifference(t *testing.T) {
	m := corners(t)
	var ours replay.Tick
	walkOf(t, m, "S*9").Tick(9, &ours)
	n, p := ours.Contacts[0].Normal, ours.Position
	log := strings.Repeat(`{"input":[0,0,-1024]}`+"\n", 8) +
		fmt.Sprintf(`{"input":[0,0,-1024],"pos":[%d,0,%d],"contacts":[{"normal":[%d,0,%d]}]}`+"\n", p.X+1, p.Z, n.X, n.Z)
	line := read(t, m, log)
	pair := func() *timeline.Pair { return line.Ghost().Pair(9) }
	if parting(t, line) != 9 || !pair().Differs("pos") {
		t.Fatal("the position does not differ")
	}
	for _, field := range []string{"contacts", "contacts[0].collider", "contacts[0].normal", "contacts[0].adjust", "dir"} {
		if pair().Differs(field) {
			t.Errorf("%s differs", field)
		}
	}
}

func TestAReplayThatAgreesTakesNoMoreMemoryThanItsWalk(t *testing.T) {
	m := corners(t)
	var file bytes.Buffer
	if err := walkOf(t, m, strings.Repeat("at:0,0 WD*40 SA*60 ", 500)).WriteReplay(&file); err != nil {
		t.Fatal(err)
	}
	text, before := file.String(), heap()
	recording := read(t, m, text)
	walk := recording.Track()
	if used := heap() - before; used > 30*int64(walk.Len()) {
		t.Errorf("%d ticks take %d bytes", walk.Len(), used)
	}
	runtime.KeepAlive(recording)
	runtime.KeepAlive(text)
	runtime.KeepAlive(&file)
}

// Wherever one hash is changed, both kinds of ghost part there.
func TestAChangedHashIsFound(t *testing.T) {
	m := corners(t)
	var file bytes.Buffer
	if err := walkOf(t, m, "WD*6").WriteReplay(&file); err != nil {
		t.Fatal(err)
	}
	for want := 1; want <= 6; want++ {
		lines := strings.Split(file.String(), "\n")
		lines[want] = regexp.MustCompile(`"hash":"\w+"`).ReplaceAllString(lines[want], `"hash":"0123456789abcdef"`)
		bad := strings.Join(lines, "\n")
		for _, line := range []*timeline.Timeline{read(t, m, bad), read(t, m, file.String(), bad)} {
			if got := parting(t, line); got != want {
				t.Errorf("ghost of kind %d parts at %d, want %d", line.Ghost().Kind, got, want)
			}
		}
	}
}
