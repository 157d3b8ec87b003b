package history_test

import (
	"bytes"
	"errors"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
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
	again, recording := read(t, m, file.String())
	if again.Body(again.Len()) != walk.Body(walk.Len()) {
		t.Errorf("read back to %v", again.Body(again.Len()))
	}
	ghost := history.RecordedGhost(recording)
	ghost.Follow(again)
	if tick, parts := ghost.First(); parts {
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
	walk, recording := read(t, m, log.String())
	for i, number := range append([]int64{499}, numbers...) {
		if count, found := walk.Count(number); !found || count != i || walk.Number(i) != number {
			t.Errorf("number %d is tick %d (%v), and tick %d has number %d", number, count, found, i, walk.Number(i))
		}
	}
	if _, found := walk.Count(550); found || walk.Fork(2).Number(3) != 502 {
		t.Error("the gap holds a tick, or outlasts a fork")
	}
	ghost := history.RecordedGhost(recording)
	ghost.Follow(walk)
	if tick, parts := ghost.First(); parts {
		t.Errorf("a hash from mid-match parts at %d", tick)
	}
}

func TestValuesThatALogRepeatsAreNoChanges(t *testing.T) {
	walk, _ := read(t, corners(t), `{"start":[0,0,0],"speed":5120,"input":[0,0,1024]}
{"start":[0,0,340],"speed":5120,"input":[0,0,1024]}
{"start":[0,0,680],"speed":6144,"input":[0,0,1024]}
{"start":[0,0,0],"speed":6144,"input":[0,0,1024]}
`)
	if got, want := walk.Script().String(), "at:0,0 speed:5 W*2 speed:6 W at:0,0 W"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func read(t *testing.T, m *plan.Map, file string) (*history.Walk, *history.Recording) {
	t.Helper()
	reader, err := replay.NewReader("log", strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	walk := history.NewWalk(m)
	recording, err := history.Read("log", reader, walk)
	if err != nil {
		t.Fatal(err)
	}
	return walk, recording
}

func TestGhostsPartAtTheFirstDifference(t *testing.T) {
	m := corners(t)
	const good = `{"tick":7,"input":[0,0,1024],"pos":[0,0,340]}
{"tick":8,"input":[0,0,1024],"pos":[0,0,680]}
{"tick":9,"input":[0,0,1024],"pos":[0,0,1020]}
`
	walk, own := read(t, m, good)
	badWalk, bad := read(t, m, strings.Replace(good, "680", "681", 1))
	_, late := read(t, m, strings.Replace(good[strings.Index(good, "\n"):], "1020", "1021", 1))
	moved := *m.Level
	moved.Colliders = nil
	for name, c := range map[string]struct {
		ghost *history.Ghost
		walk  *history.Walk
		want  int
	}{
		"a true log":               {history.RecordedGhost(own), walk, 0},
		"a wrong log":              {history.RecordedGhost(bad), badWalk, 2},
		"the first of two wrong":   {history.OtherGhost(own, bad, badWalk), badWalk, 2},
		"two logs wrong alike":     {history.OtherGhost(bad, bad, badWalk), badWalk, 0},
		"lined up by number":       {history.OtherGhost(late, own, walk), walk, 3},
		"solvers on open floor":    {history.SolverGhost(), walk, 0},
		"solvers at a dash":        {history.SolverGhost(), walkOf(t, m, "D speed:60 D"), 2},
		"the level before an edit": {history.EarlierGhost(plan.NewMap(&moved)), walkOf(t, m, "S*20"), 8},
	} {
		c.ghost.Follow(c.walk)
		if got, _ := c.ghost.First(); got != c.want {
			t.Errorf("%s: parts at %d, want %d", name, got, c.want)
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
	walk, recording := read(t, m, text)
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
	walk, own := read(t, m, file.String())
	for want := 1; want <= 6; want++ {
		lines := strings.Split(file.String(), "\n")
		lines[want] = regexp.MustCompile(`"hash":"\w+"`).ReplaceAllString(lines[want], `"hash":"0123456789abcdef"`)
		badWalk, bad := read(t, m, strings.Join(lines, "\n"))
		reader, err := replay.NewReader("bad", strings.NewReader(strings.Join(lines, "\n")))
		if err != nil {
			t.Fatal(err)
		}
		second, err := history.Read("bad", reader, nil)
		if err != nil {
			t.Fatal(err)
		}
		for ghost, walk := range map[*history.Ghost]*history.Walk{history.RecordedGhost(bad): badWalk, history.OtherGhost(second, own, walk): walk} {
			ghost.Follow(walk)
			if got, _ := ghost.First(); got != want {
				t.Errorf("ghost of kind %d parts at %d, want %d", ghost.Kind, got, want)
			}
		}
	}
}
