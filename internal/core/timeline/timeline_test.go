package timeline_test

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func corners(t testing.TB) *timeline.Stage {
	t.Helper()
	level, err := levels.Load(testkit.Testdata("walks", "corners.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return timeline.NewStage(level)
}

func must(t rapid.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func script(t testing.TB, keys string) replay.Script {
	t.Helper()
	script, err := replay.ParseScript("keys", keys)
	must(t, err)
	return script
}

func walked(t testing.TB, m *timeline.Stage, keys string) *timeline.Timeline {
	t.Helper()
	line := timeline.New(m)
	must(t, line.Walk(script(t, keys)))
	return line
}

func walkOf(t testing.TB, m *timeline.Stage, keys string) *timeline.Recording {
	return walked(t, m, keys).Recording()
}

// played is a tick as plain playing gives it: the slow and obvious twin of a walk's storage.
type played struct {
	before, after physics.Body
	input         fixmath.Vec
}

func TestSeekingGivesWhatPlayingGives(t *testing.T) {
	m := corners(t)
	testkit.Check(t, func(t *rapid.T) {
		h := timeline.New(m)
		var present []played
		var left [][]played
		leave := func(next []played) {
			if len(present) > 0 {
				left = append(left, present)
			}
			present = next
		}
		play := func(before physics.Body, input fixmath.Vec, cursor int) {
			if cursor < len(present) {
				leave(slices.Clone(present[:cursor]))
			}
			present = append(present, played{before, m.World.Step(before, input, new(physics.Report)), input})
		}
		num := func(low, high int64) fixmath.Num { return fixmath.Num(rapid.Int64Range(low, high).Draw(t, "number")) }
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"walk": func(t *rapid.T) {
				input := fixmath.Vec{X: num(-724, 724), Z: num(-724, 724)}
				for range rapid.SampledFrom([]int{1, 3, 20, 130}).Draw(t, "ticks") {
					play(h.Body(), input, h.Cursor())
					must(h.Walk(replay.Script{{Input: input, Ticks: 1}}))
				}
			},
			"teleport": func(*rapid.T) {
				body := h.Body()
				body.Position = fixmath.Vec{X: num(-4000, 4000), Z: num(-4000, 4000)}
				play(body, fixmath.Vec{}, h.Cursor())
				must(h.Walk(replay.Script{{Change: replay.Change{Start: &body.Position}, Ticks: 1}}))
			},
			"tune": func(t *rapid.T) {
				body := h.Body()
				body.Speed, body.Radius, body.DT, body.Solver = num(1024, 9000), num(100, 900), num(20, 100), physics.Solver(num(0, 1))
				if must(h.Tune(timeline.Tuning(h.Body(), body))); h.Body() != body {
					t.Fatalf("tuned to %v, want %v", h.Body(), body)
				}
			},
			"seek":  func(*rapid.T) { h.Seek(int(num(0, int64(len(present))))) },
			"reset": func(*rapid.T) { leave(nil); h.Reset(replay.Change{}) },
			"bring back": func(t *rapid.T) {
				if len(left) == 0 {
					t.Skip()
				}
				i := int(num(0, int64(len(left)-1)))
				next := left[i]
				left = slices.Delete(left, i, i+1)
				leave(next)
				h.BringBack(i)
			},
		})
		if h.Len() != len(present) || len(h.Branches()) != len(left) {
			t.Fatalf("%d ticks and %d branches, want %d and %d", h.Len(), len(h.Branches()), len(present), len(left))
		}
		for tick := len(present); tick > 0; tick -= 1 + tick/8 {
			var got, want replay.Tick
			p := present[tick-1]
			m.World.Step(p.before, p.input, &want.Report)
			h.Seek(tick)
			move := h.Snapshot().Move
			if h.Snapshot().Body != p.after {
				t.Fatalf("tick %d: got %+v, want %+v", tick, h.Snapshot().Body, p.after)
			}
			if move.Tick != tick && p.input.IsZero() { // the last contact is on show
				continue
			}
			got.Report, got.Has, want.Has = move.Report, replay.FieldHash-1|replay.NoCollider, replay.FieldHash-1
			if move.Before != p.before || replay.Compare(&got, &want) != nil {
				t.Fatalf("tick %d: got %+v, want %+v", tick, got.Report, want.Report)
			}
		}
	})
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestATickTakesLittleMemory(t *testing.T) {
	m, before := corners(t), heap()
	walk := walkOf(t, m, strings.Repeat("at:0,0 WD*40 SA*60 ", 1000))
	if used := heap() - before; walk.Len() != 100_000 || used > 130*int64(walk.Len()) {
		t.Errorf("%d ticks take %d bytes", walk.Len(), used)
	}
}

func TestMarksOfARangeAreThoseOfItsTicks(t *testing.T) {
	line := walked(t, corners(t), ".*600 "+string(testkit.Read(t, testkit.Testdata("walks", "corners.keys"))))
	line.Seek(1300)
	must(t, line.Walk(script(t, "W")))
	walk, course := line.Recording(), line.Course()
	testkit.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(1, walk.Len()).Draw(t, "first")
		last := rapid.IntRange(first, walk.Len()).Draw(t, "last")
		var want timeline.Mark
		for tick := first; tick <= last; tick++ {
			want |= course.Marks(tick, tick)
		}
		if got := course.Marks(first, last); got != want {
			t.Fatalf("got %b, want %b", got, want)
		}
	})
}

func TestAWalkStopsAtTheLimitsAndStaysWhole(t *testing.T) {
	line := walked(t, corners(t), "at:100000,0 speed:1500 D*9035")
	walk := line
	before := walk.Len()
	var err error
	for err == nil {
		before, err = walk.Len(), line.Walk(script(t, "D"))
	}
	if walk.Len() != before || !strings.Contains(err.Error(), "1000000") {
		t.Errorf("%d ticks after %d, with %v", walk.Len(), before, err)
	}
}

func BenchmarkSeek(b *testing.B) {
	for _, ticks := range []int{1000, 1_000_000} {
		line := walked(b, corners(b), strings.Repeat("at:0,0 WD*40 SA*60 ", ticks/100))
		b.Run(strconv.Itoa(ticks), func(b *testing.B) {
			for t := 0; b.Loop(); t = (t + 7919) % ticks {
				line.Seek(t + 1)
			}
		})
	}
}

func TestWhatAPlayerRefusesIsNotWalked(t *testing.T) {
	for name, hold := range map[string]replay.Hold{
		"a direction that would wrap": {Input: fixmath.Vec{X: 40 * fixmath.One}, Ticks: 1},
		"one that is a little long":   {Input: fixmath.Vec{X: 2 * fixmath.One, Z: fixmath.One / 8}, Ticks: 1},
		"a start past the limit":      {Change: replay.Change{Start: &fixmath.Vec{X: 1 << 40}}, Ticks: 1},
		"a radius of nothing":         {Change: replay.Change{Radius: new(fixmath.Num(0))}, Ticks: 1},
	} {
		m := corners(t)
		line := walked(t, m, "W*2")
		want := replay.NewPlayer(m.World, m.Level.Player).Play(append(script(t, "W*2"), hold), nil)
		if err := line.Walk(replay.Script{hold}); err == nil || err.Error() != want.Error() || line.Len() != 2 {
			t.Errorf("%s: %d ticks and %v, want 2 and %v", name, line.Len(), err, want)
		}
	}
}

func withoutColliders(m *timeline.Stage) *timeline.Stage {
	return timeline.NewStage(&levels.Level{Player: m.Level.Player})
}

func TestWorkRunsWhileTheTimelineIsInUse(t *testing.T) {
	m := corners(t)
	open, keys := withoutColliders(m), strings.Repeat("S*20 WD*30 at:0,0 ", 20)+"S"
	line, twin := walked(t, m, keys), walked(t, open, keys)
	if line.Restage(open); !line.Lags() || line.Apart() != nil || line.Recording().Stage() != m {
		t.Fatal("a new stage has played ticks by itself")
	}
	work, done := line.Work(), make(chan bool)
	go func() { work.Run(t.Context()); close(done) }()
	line.Seek(700)
	<-done
	must(t, line.Take(work))
	for tick := 1; tick <= line.Len(); tick++ {
		got, _ := line.Course().Position(tick)
		if want, _ := twin.Course().Position(tick); got != want {
			t.Fatalf("tick %d ends at %v, want %v", tick, got, want)
		}
	}
	if line.Lags() || parting(t, line) != 8 || line.Cursor() != 700 {
		t.Errorf("the ghost parts at %d, and tick %d is on show", parting(t, line), line.Cursor())
	}
}

func TestWorkTakesInLaterTicksAndIsDroppedWhenOutdated(t *testing.T) {
	m := corners(t)
	open := withoutColliders(m)
	line := walked(t, m, "S*300")
	line.Restage(open)
	line.Dismiss(timeline.Earlier)
	work := line.Work()
	must(t, line.Walk(script(t, "S*5")))
	work.Run(t.Context())
	must(t, line.Take(work))
	if got, want := line.Body(), walked(t, open, "S*305").Body(); got != want || line.Lags() {
		t.Errorf("the body is %v, want %v", got, want)
	}
	line.Restage(m)
	work = line.Work()
	line.Restage(withoutColliders(m))
	work.Run(t.Context())
	if must(t, line.Take(work)); !line.Lags() {
		t.Error("the walk on an earlier level was taken for the present one")
	}
}

func TestKeysThatNoLongerFitAreKept(t *testing.T) {
	m := corners(t)
	line := walked(t, m, "speed:1500 D*9500")
	far := withoutColliders(m)
	far.Level.Player.Position.X = 100_000 * fixmath.One
	line.Restage(far)
	if err := settle(line); err == nil || line.Len() >= 9500 {
		t.Errorf("%d ticks, with %v", line.Len(), err)
	}
	line.Restage(m)
	if must(t, settle(line)); line.Len() != 9500 {
		t.Errorf("%d ticks came back", line.Len())
	}
}

func BenchmarkWalkOneTick(b *testing.B) {
	for _, ticks := range []int{1000, 1_000_000} {
		line := walked(b, corners(b), strings.Repeat("at:0,0 WD*40 SA*60 ", ticks/100))
		b.Run(strconv.Itoa(ticks), func(b *testing.B) {
			for north := script(b, "W"); b.Loop(); {
				must(b, line.Walk(north))
			}
		})
	}
}
