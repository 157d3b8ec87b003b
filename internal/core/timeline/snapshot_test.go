package timeline_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// gated has a gate across the way north, at z = 3, and a rock to the east.
func gated(t testing.TB) *timeline.Stage {
	level, err := levels.Parse("gated", []byte(`colliders:
  - {name: rock, type: cylinder, center: [6, 0], radius: 1}
  - {name: gate, type: box, center: [0, 3], size: [8, 1]}`))
	must(t, err)
	return timeline.NewStage(level)
}

// add gives a builder some lines of a match.
func add(t rapid.TB, to *match.Builder, lines string) match.Log {
	t.Helper()
	return addFile(t, to, `{"contactlens":2}`+"\n"+lines)
}

func addFile(t rapid.TB, to *match.Builder, file string) match.Log {
	t.Helper()
	reader, err := replay.NewReader("log", strings.NewReader(file))
	must(t, err)
	var line replay.Event
	for err = reader.NextEvent(&line); err != io.EOF; err = reader.NextEvent(&line) {
		must(t, err)
		to.Add(&line)
	}
	return to.Log()
}

func settle(line *timeline.Timeline) error {
	work := line.Work()
	work.Run(context.Background())
	return line.Take(work)
}

func opened(t rapid.TB, stage *timeline.Stage, lines string) *timeline.Timeline {
	t.Helper()
	line := timeline.New(stage)
	line.ShowLog("log", line.Stage())
	line.Feed(add(t, new(match.Builder), lines))
	must(t, settle(line))
	return line
}

func troubles(line *timeline.Timeline) string {
	var all []string
	for _, trouble := range line.Recording().Troubles(0, line.Len()) {
		kind := trouble.Kind.String()
		if trouble.Wrong {
			kind = "wrong"
		}
		all = append(all, fmt.Sprint(trouble.At, " ", trouble.Unit, " ", kind))
	}
	return strings.Join(all, "; ")
}

const spawnA = `{"tick":1,"unit":"a","spawn":[0,0,0]}` + "\n"

func TestWhatIsCalledOut(t *testing.T) {
	for name, c := range map[string]struct{ lines, want string }{
		"a flash before a move is lost": {`{"tick":2,"unit":"a","moved":[-3000,0,0]}
			{"tick":2,"unit":"a","input":[1024,0,0]}`, "2 a lost-skill"},
		"also some ticks later": {`{"tick":2,"unit":"a","moved":[-3000,0,0]}
			{"tick":9,"unit":"a","input":[1024,0,0]}`, "3 a lost-skill"},
		"but not if the log goes on from it": {`{"tick":2,"unit":"a","moved":[-3000,0,0]}
			{"tick":2,"unit":"a","input":[1024,0,0],"pos":[-2660,0,0]}`, "2 a wrong"},
		"an idle move keeps it": {`{"tick":2,"unit":"a","moved":[-3000,0,0]}
			{"tick":2,"unit":"a","input":[0,0,0]}
			{"tick":3,"unit":"a","input":[1024,0,0]}`, ""},
		"a blocked move keeps it, and is no breach though a wall lies between": {`{"tick":2,"unit":"a","start":[0,0,2048],"solver":"swept","input":[0,0,0]}
			{"tick":3,"unit":"a","moved":[0,0,6000]}
			{"tick":3,"unit":"a","input":[0,0,1024]}`, "3 a over-wall"},
		"a dash through a wall": {`{"tick":2,"unit":"a","moved":[0,0,3072],"why":"dash"}
			{"tick":3,"unit":"a","moved":[0,0,5000],"why":"dash"}`, "2 a over-wall"},
		"a dash into a wall": {`{"tick":2,"unit":"a","moved":[0,0,2700],"why":"dash"}
			{"tick":3,"unit":"a","moved":[0,0,3072],"why":"dash"}`, "3 a in-wall"},
		"a dash up to a wall": {`{"tick":2,"unit":"a","moved":[0,0,2100]}`, ""},
		"a breach":            {`{"tick":2,"unit":"a","speed":46000,"input":[0,0,1024]}`, "2 a breach"},
		"neither, where the wall is off": {`{"tick":2,"collider":1,"active":false}
			{"tick":2,"unit":"a","speed":46000,"input":[0,0,1024]}
			{"tick":3,"unit":"a","moved":[99,0,3072]}`, ""},
		"a run of wrong moves, once": {`{"tick":2,"unit":"a","input":[1024,0,0],"pos":[9,0,0]}
			{"tick":3,"unit":"a","input":[1024,0,0],"pos":[9,0,0]}`, "2 a wrong"},
		"a contact with the wrong unit": {`{"tick":2,"unit":"b","spawn":[1100,0,0],"solid":true}
			{"tick":2,"unit":"a","input":[1024,0,0],"contacts":[{"unit":"c"}]}`, "2 a wrong"},
		"a wrong test": {`{"tick":2,"unit":"a","test":"t","cylinder":{"center":[0,0,0],"radius":9},"hit":false}`, "2 a wrong"},
	} {
		if got := troubles(opened(t, gated(t), spawnA+c.lines)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// drawTicks returns the lines of some ticks of a match among units that all spawn on its first.
func drawTicks(t *rapid.T, first, count int) string {
	const units = 12
	var lines strings.Builder
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	for tick := first; tick < first+count; tick++ {
		for unit := range units {
			x, z := random.IntN(2049)-1024, random.IntN(2049)-1024
			begin := fmt.Sprintf(`{"tick":%d,"unit":%d,`, tick, unit)
			spawn := fmt.Sprintf(`%s"spawn":[%d,0,%d],"solid":true,"team":"t%d"}`, begin, 4*x, 4*z, unit%3)
			switch roll := random.IntN(24); {
			case tick == 1:
				fmt.Fprintln(&lines, spawn)
			case roll == 0:
				fmt.Fprintf(&lines, "%s\"gone\":true}\n%s\n", begin, spawn)
			case roll < 4:
				fmt.Fprintf(&lines, "%s\"moved\":[%d,0,%d],\"why\":\"dash\"}\n", begin, x, 3072+z)
			case roll == 4:
				fmt.Fprintf(&lines, "{\"tick\":%d,\"collider\":1,\"active\":%v}\n", tick, x > 0)
			case roll < 22:
				fmt.Fprintf(&lines, "%s\"input\":[%d,0,%d],\"state\":{\"hp\":%d}}\n", begin, x, z, roll)
			}
		}
	}
	return lines.String()
}

func TestAGrowingLogEqualsOneThatIsReadAtOnce(t *testing.T) {
	stage := gated(t)
	testkit.Check(t, func(t *rapid.T) {
		var lines match.Builder
		growing, next := timeline.New(stage), 1
		growing.ShowLog("log", growing.Stage())
		for range rapid.IntRange(1, 5).Draw(t, "batches") {
			if next > 2 && rapid.Bool().Draw(t, "rolls back") {
				next = rapid.IntRange(max(next-50, 1), next-1).Draw(t, "to")
				add(t, &lines, fmt.Sprintf(`{"rollback":%d}`, next))
			}
			count := rapid.IntRange(1, 45).Draw(t, "ticks")
			growing.Feed(add(t, &lines, drawTicks(t, next, count)))
			next += count
			must(t, settle(growing))
		}
		whole := timeline.New(stage)
		whole.ShowLog("log", whole.Stage())
		whole.Feed(lines.Log())
		must(t, settle(whole))
		if growing.Cursor() != next-1 || troubles(growing) != troubles(whole) {
			t.Fatalf("at tick %d of %d, with the troubles\n%s\nwant\n%s", growing.Cursor(), next-1, troubles(growing), troubles(whole))
		}

		// The slow twin steps every line from the start.
		tick, twin := rapid.IntRange(1, next-1).Draw(t, "tick"), replay.NewMatch(stage.Level)
		for i := range tick {
			for line := range lines.Log().At(i).Lines(new(replay.Event)) {
				must(t, twin.Step(line, new(replay.Event)))
			}
		}
		growing.Seek(tick)
		snapshot := growing.Snapshot()
		for i, want := range twin.Units() {
			course := growing.Recording().Course(want.Name)
			at, there := course.Position(tick)
			if got := snapshot.Units[i]; got.Unit != want || at != want.Shown || !there || got.Mark != course.Marks(tick, tick) {
				t.Fatalf("tick %d: got %+v at %v, want %+v", tick, got, at, want)
			}
		}
		if !slices.Equal(snapshot.Off, twin.Off()) {
			t.Fatalf("tick %d: %v are off, want %v", tick, snapshot.Off, twin.Off())
		}
		course, step := growing.Recording().Course("3"), rapid.SampledFrom([]int{-1, 1}).Draw(t, "step")
		want := tick + step
		for want > 0 && want < next && course.Marks(want, want)&timeline.Skill == 0 {
			want += step
		}
		if got, found := course.Find(tick, step, timeline.Skill); found != (want > 0 && want < next) || found && got != want {
			t.Fatalf("from tick %d: found %d, %v, want %d", tick, got, found, want)
		}
	})
}

func TestABadLineEndsTheMatchAtTheTickBefore(t *testing.T) {
	line := timeline.New(gated(t))
	line.ShowLog("log", line.Stage())
	line.Feed(add(t, new(match.Builder), spawnA+`{"tick":2,"unit":"a","moved":[0,0,3072]}`+"\n"+`{"tick":2,"unit":"b","gone":true}`))
	err := settle(line)
	testkit.Translated(t, line.Recording().Err())
	if err == nil || !strings.HasPrefix(err.Error(), `log:4: unit "b" is not there`) || line.Len() != 1 || troubles(line) != "" {
		t.Errorf("%d ticks, the troubles %q and %v", line.Len(), troubles(line), err)
	}
}

func TestOnlyUnitsThatDifferHaveGhosts(t *testing.T) {
	const log = `{"tick":1,"unit":"same","spawn":[0,0,0],"state":{"hp":5}}
		{"tick":1,"unit":"stunned","spawn":[0,0,0],"state":{"%s":1}}
		{"tick":1,"unit":"hurt","spawn":[0,0,0],"state":{"hp":%d}}
		{"tick":1,"unit":"astray","spawn":[%[2]d,0,0]}
		{"tick":1,"unit":"%[1]s","spawn":[0,0,0]}`
	line := opened(t, gated(t), fmt.Sprintf(log, "mine", 1))
	line.FeedSecond("second", line.Stage(), add(t, new(match.Builder), fmt.Sprintf(log, "theirs", 2)))
	must(t, settle(line))
	var got []string
	for _, u := range line.Snapshot().Ghosts {
		got = append(got, u.Name)
	}
	if snapshot := line.Snapshot(); fmt.Sprint(got) != "[stunned hurt astray theirs]" || snapshot.Unit("same").Differences != nil || snapshot.Unit("mine").Differences == nil {
		t.Errorf("the ghosts are %v, among %+v", got, snapshot.Units)
	}
}

func TestALandingIsShownWithWhatWasAskedFor(t *testing.T) {
	line := opened(t, gated(t), spawnA+`{"tick":2,"unit":"a","moved":[0,0,3000],"why":"flash"}
		{"tick":2,"unit":"a","moved":[0,0,2048],"why":"land"}
		{"tick":2,"unit":"a","start":[0,0,2048],"input":[1024,0,0]}`)
	want := timeline.SkillStep{Tick: 2, Unit: "a", Why: "flash", To: fixmath.Vec{Z: 2048}, Asked: fixmath.Vec{Z: 3000}}
	if got := line.Recording().Skills(1, 2); len(got) != 1 || got[0] != want || troubles(line) != "" {
		t.Errorf("the skills are %+v, with the troubles %q", got, troubles(line))
	}
}
