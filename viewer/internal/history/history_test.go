package history_test

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
)

func corners(t testing.TB) *plan.Map {
	t.Helper()
	level, err := levels.Load(testkit.Testdata("walks", "corners.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return plan.NewMap(level)
}

func walkOf(t testing.TB, m *plan.Map, keys string) *history.Walk {
	t.Helper()
	script, err := replay.ParseScript("keys", keys)
	if err != nil {
		t.Fatal(err)
	}
	walk := history.NewWalk(m)
	if _, err := walk.Play(replay.Change{}, script); err != nil {
		t.Fatal(err)
	}
	return walk
}

// played is a tick as plain playing gives it: the slow and obvious twin of a walk's storage.
type played struct {
	before, after physics.Body
	input         fixmath.Vec
}

func TestSeekingGivesWhatPlayingGives(t *testing.T) {
	m := corners(t)
	testkit.Check(t, func(t *rapid.T) {
		h := history.New(history.NewWalk(m))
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
					must(h.Step(input))
				}
			},
			"teleport": func(*rapid.T) {
				body := h.Body()
				body.Position = fixmath.Vec{X: num(-4000, 4000), Z: num(-4000, 4000)}
				play(body, fixmath.Vec{}, h.Cursor())
				must(h.Teleport(body.Position))
			},
			"tune": func(t *rapid.T) {
				body := h.Body()
				body.Speed, body.Radius, body.DT, body.Solver = num(1024, 9000), num(100, 900), num(20, 100), physics.Solver(num(0, 1))
				if must(h.Tune(body)); h.Body() != body {
					t.Fatalf("tuned to %v, want %v", h.Body(), body)
				}
			},
			"seek":  func(*rapid.T) { h.Seek(int(num(0, int64(len(present))))) },
			"reset": func(*rapid.T) { leave(nil); h.Reset() },
			"bring back": func(t *rapid.T) {
				if len(left) == 0 {
					t.Skip()
				}
				i := int(num(0, int64(len(left)-1)))
				next := left[i]
				left = slices.Delete(left, i, i+1)
				leave(next)
				must(h.BringBack(i))
			},
		})

		for i, want := range append(left, present) {
			walk := h.Walk()
			if i < len(left) {
				walk = h.Branches()[i].Walk
			}
			if walk.Len() != len(want) {
				t.Fatalf("branch %d has %d ticks, want %d", i, walk.Len(), len(want))
			}
			var got, expected replay.Tick
			got.Has, expected.Has = ^replay.Field(0), ^replay.Field(0)
			for tick := len(want); tick > 0; tick-- {
				p := want[tick-1]
				m.World.Step(p.before, p.input, &expected.Report)
				if before := walk.Report(tick, &got.Report); before != p.before || walk.Body(tick) != p.after || replay.Compare(&got, &expected) != nil {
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
	walk := walkOf(t, corners(t), ".*600 "+string(testkit.Read(t, testkit.Testdata("walks", "corners.keys")))).Fork(1300)
	testkit.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(1, walk.Len()).Draw(t, "first")
		last := rapid.IntRange(first, walk.Len()).Draw(t, "last")
		var want history.Mark
		for tick := first; tick <= last; tick++ {
			want |= walk.Marks(tick, tick)
		}
		if got := walk.Marks(first, last); got != want {
			t.Fatalf("got %b, want %b", got, want)
		}
	})
}

func TestAWalkStopsAtTheLimitsAndStaysWhole(t *testing.T) {
	walk := walkOf(t, corners(t), "at:100000,0 speed:1500 D*9035")
	before := walk.Len()
	var err error
	for err == nil {
		before, err = walk.Len(), walk.Append(replay.Change{}, fixmath.Vec{X: fixmath.One})
	}
	if walk.Len() != before || !strings.Contains(err.Error(), "1000000") {
		t.Errorf("%d ticks after %d, with %v", walk.Len(), before, err)
	}
}

func BenchmarkSeek(b *testing.B) {
	for _, ticks := range []int{1000, 1_000_000} {
		walk := walkOf(b, corners(b), strings.Repeat("at:0,0 WD*40 SA*60 ", ticks/100))
		b.Run(strconv.Itoa(ticks), func(b *testing.B) {
			var r physics.Report
			for t := 0; b.Loop(); t = (t + 7919) % ticks {
				walk.Report(t+1, &r)
			}
		})
	}
}
