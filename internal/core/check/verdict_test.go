package check_test

import (
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

func TestAStickBreaksEachRoomAtItsKnownSpeed(t *testing.T) {
	for _, name := range []string{"room-1", "room-2", "room-3", "room-4"} {
		level := load(t, testkit.Testdata("stick", name+".yaml"))
		known, err := replay.ParseScript(name, string(testkit.Read(t, testkit.Testdata("stick", name+".keys"))))
		if err != nil {
			t.Fatal(err)
		}
		level.Player.Speed = *known[0].Change.Speed
		if result := run(t, level, check.Options{}); result.Verdict != check.Breaks {
			t.Errorf("%s at %v is %s", name, level.Player.Speed, result.Verdict)
		}
	}
}

// walledField is a square level with three stacked boxes and a wedge in the corner that is farthest
// from the spawn point.
func walledField(t testing.TB, width int) *levels.Level {
	level := load(t, testkit.Testdata("stick", "wide-floor.yaml"))
	more := fixmath.Num(width-200) * fixmath.One / 2
	outward := func(a *fixmath.Num) { *a += more * min(max(*a, -1), 1) }
	for i := range level.Colliders {
		c := &level.Colliders[i]
		outward(&c.Center.X)
		outward(&c.Center.Z)
		if i < 2 {
			c.HalfX += more
		} else if i < 4 {
			c.HalfZ += more
		}
	}
	outward(&level.Player.Position.X)
	outward(&level.Player.Position.Z)
	return level
}

func TestEmptyFloorCostsLittle(t *testing.T) {
	t.Parallel()
	tiny := walledField(t, 1000)
	tiny.Player.Radius, tiny.Player.Speed, tiny.Colliders = rooms.Tenths(1), rooms.Tenths(5), tiny.Colliders[:4]
	for name, test := range map[string]struct {
		level   *levels.Level
		verdict check.Verdict
		kind    check.Kind
		ticks   int64
	}{
		"200 wide":        {walledField(t, 200), check.Breaks, check.Breach, 2_000_000},
		"1000 wide":       {walledField(t, 1000), check.Breaks, check.Breach, 2_000_000},
		"a tiny body":     {tiny, check.Safe, "", 5_000_000},
		"distant pillars": {load(t, testkit.Testdata("stick", "distant-pillars.yaml")), check.Breaks, check.Escape, 500_000},
	} {
		result := run(t, test.level, check.Options{})
		if result.Verdict != test.verdict || test.kind != "" && !slices.Contains(kindsOf(result), test.kind) || !result.WholeFloor || result.Ticks > test.ticks {
			t.Errorf("%s: %s with %v, in %d ticks; whole floor: %v", name, result.Verdict, kindsOf(result), result.Ticks, result.WholeFloor)
		}
	}
}

func TestNothingIsSafeWithoutAProof(t *testing.T) {
	for name, test := range map[string]struct {
		level string
		opts  check.Options
		want  check.Verdict
	}{
		"sound":                 {"sound", check.Options{}, check.Safe},
		"no budget":             {"sound", check.Options{Budget: 100}, check.Unknown},
		"keys":                  {"sound", check.Options{Keys: true, Limit: true}, check.NoVerdict},
		"a bad spawn":           {"spawn", check.Options{Limit: true}, check.Unknown},
		"an allowed bad spawn":  {"spawn", check.Options{Allow: []check.Kind{check.Spawn}}, check.Unknown},
		"a breach out of sight": {"breach-rare", check.Options{Budget: 2000}, check.Unknown},
	} {
		result := run(t, load(t, testkit.Testdata("check", test.level+".yaml")), test.opts)
		if result.Verdict != test.want || test.want != check.Safe && result.SafeSpeed != 0 {
			t.Errorf("%s: %q, safe up to %v", name, result.Verdict, result.SafeSpeed)
		}
	}
}

func TestABreachOutsideTheLevelDecidesTheVerdict(t *testing.T) {
	level := load(t, testkit.Testdata("check", "leak.yaml"))
	level.Colliders = append(level.Colliders, rooms.Box(-70, 0, 80, 10, 75)) // a wedge against the west wall's far side
	result := run(t, level, check.Options{})
	if result.Verdict != check.Breaks || !slices.Contains(kindsOf(result), check.Escape) {
		t.Errorf("%s with %v", result.Verdict, kindsOf(result))
	}
}

func BenchmarkCheck(b *testing.B) {
	measure := func(name string, level func(*testing.B) *levels.Level, opts check.Options) {
		b.Run(name, func(b *testing.B) {
			level := level(b)
			for b.Loop() {
				b.ReportMetric(float64(check.Run(b.Context(), level, opts).Ticks), "ticks")
			}
		})
	}
	lane := func(b *testing.B) *levels.Level { return load(b, testkit.Scenes(b, "moba", "lane.yaml")) }
	measure("tour", func(b *testing.B) *levels.Level { return builtIn(b, "tour") }, check.Options{})
	measure("arena", func(b *testing.B) *levels.Level { return builtIn(b, "arena") }, check.Options{})
	measure("field", func(b *testing.B) *levels.Level { return walledField(b, 1000) }, check.Options{})
	measure("lane", lane, check.Options{})
	measure("lane-limit", lane, check.Options{Limit: true})
}
