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
	must(t, line.Play(script(t, keys)))
	return line
}

func walkOf(t testing.TB, m *timeline.Stage, keys string) *timeline.Track {
	return walked(t, m, keys).Track()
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
					must(h.Play(replay.Script{{Input: input, Ticks: 1}}))
				}
			},
			"teleport": func(*rapid.T) {
				body := h.Body()
				body.Position = fixmath.Vec{X: num(-4000, 4000), Z: num(-4000, 4000)}
				play(body, fixmath.Vec{}, h.Cursor())
				must(h.Play(replay.Script{{Change: replay.Change{Start: &body.Position}, Ticks: 1}}))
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

		for i, want := range append(left, present) {
			walk := h.Track()
			if i < len(left) {
				walk = h.Branches()[i].Track
			}
			if walk.Len() != len(want) {
				t.Fatalf("branch %d has %d ticks, want %d", i, walk.Len(), len(want))
			}
			var got, expected replay.Tick
			expected.Has = replay.FieldHash - 1
			for tick := len(want); tick > 0; tick-- {
				p := want[tick-1]
				m.World.Step(p.before, p.input, &expected.Report)
				if before := walk.Tick(tick, &got); before != p.before || walk.Body(tick) != p.after || replay.Compare(&got, &expected) != nil {
					t.Fatalf("branch %d, tick %d: got %+v, want %+v", i, tick, got.Report, expected.Report)
				}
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

func TestAMillionTicksTakeLittleMemory(t *testing.T) {
	m, before := corners(t), heap()
	walk := walkOf(t, m, strings.Repeat("at:0,0 D*4 A*4 .*992 ", 1000))
	if used := heap() - before; walk.Len() != 1_000_000 || used > 25<<20 {
		t.Errorf("%d ticks take %d bytes", walk.Len(), used)
	}
}

func TestMarksOfARangeAreThoseOfItsTicks(t *testing.T) {
	line := walked(t, corners(t), ".*600 "+string(testkit.Read(t, testkit.Testdata("walks", "corners.keys"))))
	line.Seek(1300)
	must(t, line.Play(script(t, "W")))
	walk := line.Track()
	testkit.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(1, walk.Len()).Draw(t, "first")
		last := rapid.IntRange(first, walk.Len()).Draw(t, "last")
		var want timeline.Mark
		for tick := first; tick <= last; tick++ {
			want |= walk.Marks(tick, tick)
		}
		if got := walk.Marks(first, last); got != want {
			t.Fatalf("got %b, want %b", got, want)
		}
	})
}

func TestAWalkStopsAtTheLimitsAndStaysWhole(t *testing.T) {
	line := walked(t, corners(t), "at:100000,0 speed:1500 D*9035")
	walk := line.Track()
	before := walk.Len()
	var err error
	for err == nil {
		before, err = walk.Len(), line.Play(script(t, "D"))
	}
	if walk.Len() != before || !strings.Contains(err.Error(), "1000000") {
		t.Errorf("%d ticks after %d, with %v", walk.Len(), before, err)
	}
}

func BenchmarkSeek(b *testing.B) {
	for _, ticks := range []int{1000, 1_000_000} {
		walk := walkOf(b, corners(b), strings.Repeat("at:0,0 WD*40 SA*60 ", ticks/100))
		b.Run(strconv.Itoa(ticks), func(b *testing.B) {
			var r replay.Tick
			for t := 0; b.Loop(); t = (t + 7919) % ticks {
				walk.Tick(t+1, &r)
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
		if err := line.Play(replay.Script{hold}); err == nil || err.Error() != want.Error() || line.Len() != 2 {
			t.Errorf("%s: %d ticks and %v, want 2 and %v", name, line.Len(), err, want)
		}
	}
}

func withoutColliders(m *timeline.Stage) *timeline.Stage {
	return timeline.NewStage(&levels.Level{Player: m.Level.Player})
}

// The slow and obvious twin of an errand is CatchUp.
func TestAnErrandGivesWhatCatchingUpGives(t *testing.T) {
	m := corners(t)
	open := withoutColliders(m)
	var lines [2]*timeline.Timeline
	for i := range lines {
		lines[i] = walked(t, m, strings.Repeat("S*20 WD*30 at:0,0 ", 20)+"S")
		lines[i].Restage(open)
	}
	line := lines[0]
	if !line.Stale() || line.Ghost() != nil || line.Track().Stage() != m {
		t.Fatal("a new stage has played ticks by itself")
	}
	errand, done := line.Errand(), make(chan bool)
	go func() { errand.Run(t.Context()); close(done) }()
	line.Seek(700)
	<-done
	must(t, line.Finish(errand), lines[1].CatchUp())
	for tick := 1; tick <= line.Len(); tick++ {
		got, _ := line.Ghost().Parts(tick, line.Len())
		want, _ := lines[1].Ghost().Parts(tick, line.Len())
		if got != want || line.Track().Body(tick) != lines[1].Track().Body(tick) {
			t.Fatalf("tick %d differs", tick)
		}
	}
	if first, _ := line.Ghost().First(); first != 8 || line.Cursor() != 700 || line.Backlog() != 0 {
		t.Errorf("the ghost parts at %d, and tick %d is on show", first, line.Cursor())
	}
}

func TestAnErrandTakesInLaterTicksAndIsDroppedWhenOutdated(t *testing.T) {
	m := corners(t)
	open := withoutColliders(m)
	line := walked(t, m, "S*300")
	line.Restage(open)
	line.DismissGhost()
	errand := line.Errand()
	must(t, line.Play(script(t, "S*5")))
	errand.Run(t.Context())
	must(t, line.Finish(errand))
	if got, want := line.Body(), walked(t, open, "S*305").Body(); got != want || line.Stale() {
		t.Errorf("the body is %v, want %v", got, want)
	}

	line.Restage(m)
	errand = line.Errand()
	line.Restage(withoutColliders(m))
	errand.Run(t.Context())
	if must(t, line.Finish(errand)); !line.Stale() {
		t.Error("the walk on an earlier level was taken for the present one")
	}
}

func TestKeysThatNoLongerFitAreKeptAsABranch(t *testing.T) {
	m := corners(t)
	line := walked(t, m, "speed:1500 D*9500")
	far := withoutColliders(m)
	far.Level.Player.Position.X = 100_000 * fixmath.One
	line.Restage(far)
	if err := line.CatchUp(); err == nil || line.Len() >= 9500 || line.Branches()[0].Len() != 9500 {
		t.Errorf("%d ticks, with %v", line.Len(), err)
	}
}
