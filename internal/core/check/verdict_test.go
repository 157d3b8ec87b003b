package check_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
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

func TestLargeEmptyFloorCostsLittle(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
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

func TestARareThrowIsFoundWhereItsKeysEnd(t *testing.T) {
	for _, name := range []string{"throw-bend", "throw-cap", "throw-poke"} {
		level := load(t, testkit.Testdata("verdicts", name+".yaml"))
		known, err := replay.ParseScript(name, string(testkit.Read(t, testkit.Testdata("verdicts", name+".keys"))))
		if err != nil {
			t.Fatal(err)
		}
		walked, _, _ := play(level, known)
		result := run(t, level, check.Options{})
		near := func(f check.Finding) bool {
			return f.Kind == check.Throw && apart(f.Position, walked.body.Position) < 1
		}
		if !walked.last.Throws || result.Verdict != check.Breaks || result.SafeSpeed != level.Player.Speed || !slices.ContainsFunc(result.Findings, near) {
			t.Errorf("%s is %s, with %+v", name, result.Verdict, result.Findings)
		}
		allowed := run(t, level, check.Options{Allow: []check.Kind{check.Throw}})
		accepted := result.Judged(check.Terms{Accepts: func(f check.Finding) bool { return f.Kind == check.Throw }})
		if !allowed.Passes() || !accepted.Passes() || allowed.Excused != result.Errors() || accepted.Excused != result.Errors() {
			t.Errorf("%s: allowed: %+v; accepted: %+v", name, allowed, accepted)
		}
	}
}

func TestAThrowThatOnlyALandingLeadsToBreaksALevel(t *testing.T) {
	level := rooms.Mixed(39)
	result := run(t, level, check.Options{VerdictOnly: true})
	if result.Verdict != check.Breaks || !result.Findings[0].Landed {
		t.Fatalf("%+v", result)
	}
	start := *result.Findings[0].Input[0].Change.Start
	if to := physics.NewStage(level.World()).Land(level.Player.Position, level.Player.Radius, start); to != start {
		t.Errorf("a skill to %v lands at %v", start, to)
	}
}

func TestBothFacesOfAWallThrow(t *testing.T) {
	level := rooms.Random(0)
	level.Player.Speed, level.Colliders = rooms.Tenths(30), append(level.Colliders[:4], rooms.Box(-10, 20, 20, 10, 0), rooms.Box(10, 20, 20, 10, 0))
	result := run(t, level, check.Options{VerdictOnly: true})
	north := result.Judged(check.Terms{Accepts: func(f check.Finding) bool { return f.Position.Z < rooms.Tenths(20) }})
	if len(result.Findings) != 2 || north.Verdict != check.Breaks || north.Errors() != 1 {
		t.Errorf("%+v", result.Findings)
	}
}

func TestThrowsAreListedBesideABreach(t *testing.T) {
	level := load(t, testkit.Testdata("verdicts", "throw-poke.yaml"))
	level.Colliders = append(level.Colliders, rooms.Cylinder(25, 25, 3))
	level.Colliders[6].Center.Y = 5 * fixmath.One // so the body walks through it
	result := run(t, level, check.Options{VerdictOnly: true})
	poke := func(f check.Finding) bool { return f.Kind == check.Throw && slices.Contains(f.Colliders, 5) }
	if !result.Breached || !slices.ContainsFunc(result.Findings, poke) {
		t.Errorf("%+v", result.Findings)
	}
}

func TestLargeAnAcceptedEscapeHidesNoThrowOutside(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	level := load(t, testkit.Testdata("check", "leak.yaml")) // its walls are flush on the outside
	escapes := check.Terms{Accepts: func(f check.Finding) bool { return f.Kind == check.Escape }}
	if result := run(t, level, check.Options{VerdictOnly: true}).Judged(escapes); result.Verdict == check.Safe {
		t.Errorf("%+v", result)
	}
	if result := run(t, level, check.Options{VerdictOnly: true, Allow: []check.Kind{check.Escape}}); !slices.Contains(kindsOf(result), check.Throw) || result.Excused != 1 {
		t.Errorf("with escapes allowed: %v, and %d excused", kindsOf(result), result.Excused)
	}
}

func TestTheVerdictComesBeforeTheRestOfTheSearch(t *testing.T) {
	for _, path := range []string{testkit.Testdata("check", "sound.yaml"), testkit.Testdata("verdicts", "throw-poke.yaml")} {
		var early []check.Verdict
		late := 0 // reports of progress after it
		result := run(t, load(t, path), check.Options{
			Decided:  func(r *check.Result) { early = append(early, r.Verdict) },
			Progress: func(_, _ int64) { late += min(len(early), 1) },
		})
		if !slices.Equal(slices.Compact(early), []check.Verdict{result.Verdict}) || late == 0 {
			t.Errorf("%s: %v came early, with %d reports to go; then %s", path, early, late, result.Verdict)
		}
	}
}

func TestEveryFindingIsJudgedBeforeTheListIsCut(t *testing.T) {
	result := check.Result{Verdict: check.Breaks, Proved: true, Findings: make([]check.Finding, 2*check.MaxFindings+10)}
	for i := range result.Findings {
		result.Findings[i] = check.Finding{Kind: check.Throw, Size: fixmath.Num(i)}
	}
	for accepted, want := range map[fixmath.Num][2]int{0: {100, 110}, 100: {100, 10}, 209: {1, 0}, 210: {0, 0}} {
		judged := result.Judged(check.Terms{Accepts: func(f check.Finding) bool { return f.Size < accepted }})
		if [2]int{len(judged.Findings), judged.Omitted} != want || judged.Passes() != (want[0] == 0) || judged.Excused != int(accepted) {
			t.Errorf("with %d accepted: %s, %d listed and %d left out", accepted, judged.Verdict, len(judged.Findings), judged.Omitted)
		}
	}
}

func TestLargeADraftGetsAVerdictOrItsPlacesInDoubt(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	level := load(t, testkit.Testdata("verdicts", "three-lanes-patched.yaml"))
	level.Player.Speed = rooms.Tenths(65)
	if result := run(t, level, check.Options{}); result.OutOfBudget || !result.Proved || len(result.Places()) != len(result.Doubts) {
		t.Errorf("%s, with the doubts %+v", result.Verdict, result.Doubts)
	}
}

// editAtRandom returns a copy of a level in which a collider has been moved, added or removed, or the hero changed.
func editAtRandom(random *rand.Rand, level *levels.Level) *levels.Level {
	edited := *level
	edited.Colliders = slices.Clone(level.Colliders)
	i, by := 4+random.IntN(len(level.Colliders)-4), fixmath.Num(1+random.IntN(2<<random.IntN(10)))
	switch c := &edited.Colliders[i]; random.IntN(6) {
	case 0:
		edited.Colliders = slices.Insert(edited.Colliders, 4, rooms.Cylinder(0, 0, 3))
		edited.Colliders[4].Center = level.Colliders[i].Center.Add(fixmath.Vec{X: by, Z: 600})
	case 1:
		edited.Colliders = slices.Delete(edited.Colliders, i, min(i+1, max(i, len(edited.Colliders)-1)))
	case 2:
		edited.Player.Speed = max(level.Player.Speed-by, fixmath.One)
	case 3:
		c.HalfX, c.Radius = c.HalfX+min(c.HalfX, by), c.Radius+min(c.Radius, by)
	default:
		c.Center.X += by
	}
	return &edited
}

func keptEqualsFresh(t *testing.T, level *levels.Level, seed uint64, edits int, opts check.Options) {
	random, memory := rand.New(rand.NewPCG(seed, 24)), new(check.Memory)
	for edit := range edits + 1 {
		opts.Memory = memory
		kept := check.Run(t.Context(), level, opts)
		if opts.Memory = nil; edit > 0 {
			if diff := cmp.Diff(check.Run(t.Context(), level, opts), kept); diff != "" {
				t.Fatalf("seed %d, after %d edits:\n%s", seed, edit, diff)
			}
		}
		level = editAtRandom(random, level)
	}
}

func TestACheckThatKeepsWorkEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	level := rooms.Jungle(10)
	level.Player.Speed = rooms.Tenths(30)
	keptEqualsFresh(t, level, 0, 3, check.Options{VerdictOnly: true})
}

func TestLargeChecksThatKeepWorkEqualFreshOnes(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	for seed := range uint64(2) {
		keptEqualsFresh(t, rooms.Jungle(10), seed, 6, check.Options{})
		keptEqualsFresh(t, rooms.Flush(seed), seed, 6, check.Options{Budget: 20_000 << (4 * seed)})
	}
}

// BenchmarkVerdictAfterAnEdit is the window's time from moving a collider to its next verdict.
func BenchmarkVerdictAfterAnEdit(b *testing.B) {
	level, memory := rooms.Jungle(300), new(check.Memory)
	check.Run(b.Context(), level, check.Options{Memory: memory, VerdictOnly: true})
	for i := 0; b.Loop(); i++ {
		level.Colliders[4+i*37%(len(level.Colliders)-4)].Center.X += 100
		ctx, stop := context.WithCancel(b.Context())
		check.Run(ctx, level, check.Options{Memory: memory, Decided: func(*check.Result) { stop() }})
		stop()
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
	measure("jungle-300", func(*testing.B) *levels.Level { return rooms.Jungle(300) }, check.Options{})
	measure("jungle-3000", func(*testing.B) *levels.Level { return rooms.Jungle(3000) }, check.Options{})
	measure("lane", lane, check.Options{})
	measure("lane-limit", lane, check.Options{Limit: true})
}
