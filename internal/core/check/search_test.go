package check_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	t.Parallel()
	sameWithAnyWorkers(t, check.Options{Budget: 50_000})
}

func TestLargeWorkersDoNotChangeTheLimit(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	sameWithAnyWorkers(t, check.Options{Budget: 400_000, Limit: true})
}

func sameWithAnyWorkers(t *testing.T, opts check.Options) {
	level := load(t, testkit.Testdata("stick", "room-3.yaml"))
	opts.Workers = 1
	want := run(t, level, opts)
	if !want.OutOfBudget || want.Ticks > opts.Budget {
		t.Errorf("a budget of %d gave %d ticks; out of budget: %v", opts.Budget, want.Ticks, want.OutOfBudget)
	}
	for _, opts.Workers = range []int{2, 7} {
		if diff := cmp.Diff(want, check.Run(t.Context(), level, opts)); diff != "" {
			t.Errorf("with %d workers:\n%s", opts.Workers, diff)
		}
	}
}

// The numbers change with the method. What matters is that every processor gets the same ones.
func TestPinnedCheck(t *testing.T) {
	result := run(t, load(t, testkit.Testdata("stick", "room-4.yaml")), check.Options{Limit: true})
	got := fmt.Sprint(result.Ticks, len(result.Floor.Strips), result.SafeSpeed, result.BreakingSpeed, result.BreakingInput)
	if want := "167971 33 5.67 5.75 speed:5.75 SD*8 S*5 A*2 -0.155,-0.997 -1.008,-0.035 -0.367,-0.939 -0.993,0.179 SA"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCancellingKeepsWhatWasFound(t *testing.T) {
	level := load(t, testkit.Testdata("check", "throw.yaml"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := check.Run(ctx, level, check.Options{Limit: true, Found: func(check.Finding) { cancel() }})
	verify(t, level, result)
	if !result.Cancelled || result.WholeFloor || result.Bracketed || result.SafeSpeed != 0 || result.Errors() == 0 {
		t.Errorf("%+v", result)
	}
}

func TestACheckThatIsCancelledAtAnyPointProvesNothingFalse(t *testing.T) {
	t.Parallel()
	level := load(t, testkit.Testdata("stick", "room-1.yaml"))
	for calls := 1; calls < 40; calls += 1 + calls/2 {
		ctx, cancel := context.WithCancel(t.Context())
		left := calls
		result := check.Run(ctx, level, check.Options{Allow: []check.Kind{check.Snag}, Progress: func(_, _ int64) {
			left--
			if left == 0 {
				cancel()
			}
		}})
		verify(t, level, result)
		if result.Verdict == check.Safe || result.Cancelled != (ctx.Err() != nil) {
			t.Errorf("after %d reports: %+v", calls, result)
		}
		cancel()
	}
}

func TestProgressNeverFallsAndEachFindingArrives(t *testing.T) {
	var last, calls int64
	var arrived []check.Kind
	result := run(t, load(t, testkit.Testdata("check", "breach.yaml")), check.Options{
		Found: func(f check.Finding) { arrived = append(arrived, f.Kind) },
		Progress: func(done, total int64) {
			if done < last || done > total {
				t.Errorf("progress went from %d to %d of %d", last, done, total)
			}
			last, calls = done, calls+1
		},
	})
	if calls < 5 || last == 0 || !slices.Equal(arrived, kindsOf(result)) {
		t.Errorf("%d reports up to %d; %v arrived, of %v", calls, last, arrived, kindsOf(result))
	}
}

func TestAllowingABreachShowsTheSinkBeforeIt(t *testing.T) {
	level := load(t, testkit.Testdata("check", "breach.yaml"))
	if kinds := kindsOf(run(t, level, check.Options{})); slices.Contains(kinds, check.Sink) {
		t.Errorf("with the breach: %v", kinds)
	}
	result := run(t, level, check.Options{Allow: []check.Kind{check.Breach}})
	kinds := kindsOf(result)
	if result.Verdict != check.Breaks || slices.Contains(kinds, check.Breach) || slices.Contains(kinds, check.Escape) || !slices.Contains(kinds, check.Sink) {
		t.Errorf("without the breach: %v", kinds)
	}
}

func TestALevelWithoutWalls(t *testing.T) {
	wedge := []levels.Collider{rooms.Box(0, 30, 60, 10, 0), rooms.Box(0, 40, 60, 10, 20)}
	for name, test := range map[string]struct {
		colliders []levels.Collider
		errors    int // once escapes are allowed
	}{
		"empty":          {nil, 0},
		"spawn within":   {[]levels.Collider{rooms.Cylinder(50, 50, 5), rooms.Cylinder(-50, 50, 5), rooms.Cylinder(50, -50, 5), rooms.Cylinder(-50, -50, 5)}, 0},
		"spawn far away": {wedge, 1},
	} {
		level := levels.New()
		level.Colliders = test.colliders
		allowed := run(t, level, check.Options{Allow: []check.Kind{check.Escape}})
		if !allowed.WholeFloor || min(allowed.Errors(), 1) != test.errors {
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
		for _, c := range []levels.Collider{rooms.Box(0, 50, 120, 20, yaw), rooms.Box(0, -50, 120, 20, yaw), rooms.Box(-50, 0, 20, 120, yaw), rooms.Box(50, 30, 20, 50, yaw), rooms.Box(50, -30, 20, 50, yaw)} {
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
	level.Player.Position.Z = rooms.Tenths(42)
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
	cells := run(t, level, check.Options{}).Floor
	if !slices.IsSortedFunc(cells.Strips, func(a, b floor.Strip) int { return int(a.Z-b.Z)*1000 + int(a.X0-b.X0) }) {
		t.Errorf("the runs are out of order: %v", cells.Strips)
	}
	for z := int32(-30); z < 30; z++ {
		for x := int32(-30); x < 30; x++ {
			middle := fixmath.Vec{X: fixmath.Num(2*x+1) * cells.Size / 2, Z: fixmath.Num(2*z+1) * cells.Size / 2}
			room := 4*fixmath.One - max(middle.X.Abs(), middle.Z.Abs())
			room = min(room, geom.Distance(&level.Colliders[4].Collider, middle)) - level.Player.Radius
			shaded := slices.ContainsFunc(cells.Strips, func(s floor.Strip) bool { return s.Z == z && s.X0 <= x && x < s.X1 })
			if shaded && room < -cells.Size || !shaded && room > cells.Size {
				t.Errorf("the cell at %v has %v to spare; shaded: %v", middle, room, shaded)
			}
		}
	}
}

func TestFindingsOfOneKindAreBounded(t *testing.T) {
	level := levels.New()
	for i := range 144 { // each is overhead, so the body walks through it
		c := rooms.Cylinder(i%12*25-138, i/12*25-138, 3)
		c.Center.Y = 5 * fixmath.One
		level.Colliders = append(level.Colliders, c)
	}
	result := run(t, level, check.Options{Allow: []check.Kind{check.Escape, check.Sink}, Budget: 600_000}).Judged(check.Terms{})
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
				sliver, huge := rooms.Box(0, 0, 0, 0, 30), rooms.Cylinder(0, 0, 0)
				sliver.Center, sliver.HalfX, sliver.HalfZ = corner.Add(fixmath.Vec{Z: 2*radius + stride}), limits.Coordinate/2, 1
				huge.Center.Z, huge.Radius = corner.Z, limits.Coordinate-radius-stride
				level.Colliders = []levels.Collider{sliver, huge}
				if result := run(t, level, check.Options{Budget: 3000}); result.Ticks == 0 && !result.OutOfBudget || result.Ticks > 3000 {
					t.Errorf("%+v: %d ticks", level.Player, result.Ticks)
				}
			}
		}
	}
}
