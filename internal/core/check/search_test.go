package check_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	level := load(t, testkit.Testdata("check", "throw.yaml"))
	const budget = 150_000
	want := run(t, level, check.Options{Workers: 1, Budget: budget})
	if !want.OutOfBudget || want.Exhausted || want.Ticks > budget || want.Ticks < budget-500 {
		t.Errorf("a budget of %d gave %d ticks; out of budget: %v", budget, want.Ticks, want.OutOfBudget)
	}
	for _, workers := range []int{2, 7} {
		if diff := cmp.Diff(want, check.Run(t.Context(), level, check.Options{Workers: workers, Budget: budget})); diff != "" {
			t.Errorf("with %d workers:\n%s", workers, diff)
		}
	}
}

// The numbers change with the method. What matters is that every processor gets the same ones.
func TestPinnedSearch(t *testing.T) {
	result := run(t, load(t, testkit.Testdata("check", "breach-rare.yaml")), check.Options{Allow: []check.Kind{check.Snag}})
	got := fmt.Sprint(result.Ticks, result.States, result.ReplayTicks, len(result.Floor.Runs), result.Findings[0].Input)
	if want := "41553 4494 4910 35 A*4 SA*20 S SA S A*2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCancellingKeepsWhatWasFound(t *testing.T) {
	level := load(t, testkit.Testdata("check", "throw.yaml"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last int64
	result := check.Run(ctx, level, check.Options{Progress: func(ticks, budget int64) {
		if ticks <= last || budget != check.DefaultBudget {
			t.Errorf("progress went from %d to %d of %d", last, ticks, budget)
		}
		if last = ticks; ticks > 20_000 {
			cancel()
		}
	}})
	verify(t, level, result)
	if !result.Cancelled || result.Exhausted || result.Ticks != last || result.Errors() == 0 {
		t.Errorf("cancelled: %v after %d ticks, with %v", result.Cancelled, result.Ticks, kindsOf(result))
	}
}

func TestAllowingABreachShowsTheSinkBeforeIt(t *testing.T) {
	level := load(t, testkit.Testdata("check", "breach.yaml"))
	if kinds := kindsOf(run(t, level, check.Options{})); slices.Contains(kinds, check.Sink) {
		t.Errorf("with the breach: %v", kinds)
	}
	kinds := kindsOf(run(t, level, check.Options{Allow: []check.Kind{check.Breach}}))
	if slices.Contains(kinds, check.Breach) || slices.Contains(kinds, check.Escape) || !slices.Contains(kinds, check.Sink) {
		t.Errorf("without the breach: %v", kinds)
	}
}

func TestALevelWithoutWalls(t *testing.T) {
	wedge := []levels.Collider{box(0, 30, 60, 10, 0), box(0, 40, 60, 10, 20)}
	for name, test := range map[string]struct {
		colliders []levels.Collider
		errors    int // once escapes are allowed
	}{
		"empty":          {nil, 0},
		"spawn within":   {[]levels.Collider{cylinder(50, 50, 5), cylinder(-50, 50, 5), cylinder(50, -50, 5), cylinder(-50, -50, 5)}, 0},
		"spawn far away": {wedge, 1},
	} {
		level := levels.New()
		level.Colliders = test.colliders
		allowed := run(t, level, check.Options{Allow: []check.Kind{check.Escape}})
		if !allowed.Exhausted || min(allowed.Errors(), 1) != test.errors {
			t.Errorf("%s, escapes allowed: %+v", name, allowed.Findings)
		}
		if strict := run(t, level, check.Options{}); strict.Errors() != allowed.Errors()+1 || !slices.Contains(kindsOf(strict), check.Escape) {
			t.Errorf("%s: %+v", name, strict.Findings)
		}
	}
}

func TestAGapBarelyWiderThanTheBodyIsFound(t *testing.T) {
	for yaw := 0; yaw < 90; yaw += 13 {
		level := levels.New()
		level.Player.Speed = 3 * fixmath.One
		right, forward := physics.YawAxes(fixmath.Num(yaw) * fixmath.One)
		for _, c := range []levels.Collider{box(0, 50, 120, 20, yaw), box(0, -50, 120, 20, yaw), box(-50, 0, 20, 120, yaw), box(50, 30, 20, 50, yaw), box(50, -30, 20, 50, yaw)} {
			c.Center = right.Mul(c.Center.X).Add(forward.Mul(c.Center.Z + c.Center.Z/256)) // a gap of 1.02
			level.Colliders = append(level.Colliders, c)
		}
		result := run(t, level, check.Options{Allow: []check.Kind{check.Breach}, Budget: 30_000})
		if len(result.Findings) == 0 || result.Findings[0].Kind != check.Escape || !slices.Equal(result.Findings[0].Colliders, []int{3, 4}) {
			t.Errorf("turned by %d degrees: %+v", yaw, result.Findings)
		}
	}
}

func TestASpawnInsideAWall(t *testing.T) {
	level := load(t, testkit.Testdata("check", "sound.yaml"))
	level.Player.Position.Z = tenths(42)
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		level.Player.Solver = solver
		// Only the swept solver lifts the body out, and so has a floor to search.
		if result := run(t, level, check.Options{}); !slices.Equal(kindsOf(result), []check.Kind{check.Spawn}) || result.Buried != (solver == physics.Classic) {
			t.Errorf("%v: buried: %v, %+v", solver, result.Buried, result.Findings)
		}
	}
}

func TestTheFloorIsWhereTheCentreFits(t *testing.T) {
	level := load(t, testkit.Testdata("check", "sound.yaml"))
	floor := run(t, level, check.Options{}).Floor
	if !slices.IsSortedFunc(floor.Runs, func(a, b check.Strip) int { return int(a.Z-b.Z)*1000 + int(a.X0-b.X0) }) {
		t.Errorf("the runs are out of order: %v", floor.Runs)
	}
	for z := int32(-30); z < 30; z++ {
		for x := int32(-30); x < 30; x++ {
			middle := fixmath.Vec{X: fixmath.Num(2*x+1) * floor.Cell / 2, Z: fixmath.Num(2*z+1) * floor.Cell / 2}
			room := 4*fixmath.One - max(middle.X.Abs(), middle.Z.Abs())
			room = min(room, geom.Distance(&level.Colliders[4].Collider, middle)) - level.Player.Radius
			shaded := slices.ContainsFunc(floor.Runs, func(s check.Strip) bool { return s.Z == z && s.X0 <= x && x < s.X1 })
			if shaded && room < -floor.Cell || !shaded && room > floor.Cell {
				t.Errorf("the cell at %v has %v to spare; shaded: %v", middle, room, shaded)
			}
		}
	}
}

func TestFindingsOfOneKindAreBounded(t *testing.T) {
	level := levels.New()
	for i := range 144 { // each is overhead, so the body walks through it
		c := cylinder(i%12*25-138, i/12*25-138, 3)
		c.Center.Y = 5 * fixmath.One
		level.Colliders = append(level.Colliders, c)
	}
	result := run(t, level, check.Options{Allow: []check.Kind{check.Escape, check.Sink}, Budget: 600_000})
	if len(result.Findings) > check.MaxFindings || result.Omitted == 0 {
		t.Errorf("%d findings, and %d left out", len(result.Findings), result.Omitted)
	}
}

func TestTheExtremesOfTheLimits(t *testing.T) {
	for _, radius := range []fixmath.Num{1, 512, limits.Radius} {
		for _, stride := range []fixmath.Num{1, 340, limits.Step} {
			for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
				corner := fixmath.Vec{X: limits.Coordinate, Z: -limits.Coordinate}
				level := levels.New()
				level.Player = physics.Body{Position: corner, Radius: radius, Speed: stride, DT: fixmath.One, Solver: solver}
				sliver, huge := box(0, 0, 0, 0, 30), cylinder(0, 0, 0)
				sliver.Center, sliver.HalfX, sliver.HalfZ = corner.Add(fixmath.Vec{Z: 2*radius + stride}), limits.Coordinate/2, 1
				huge.Center.Z, huge.Radius = corner.Z, limits.Coordinate-radius-stride
				level.Colliders = []levels.Collider{sliver, huge}
				if result := run(t, level, check.Options{Budget: 3000}); result.Ticks == 0 || result.Ticks > 3000 {
					t.Errorf("%+v: %d ticks", level.Player, result.Ticks)
				}
			}
		}
	}
}

func BenchmarkRun(b *testing.B) {
	for _, name := range []string{"tour", "arena"} {
		level := builtIn(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(check.Run(b.Context(), level, check.Options{}).Ticks), "ticks")
			}
		})
	}
}
