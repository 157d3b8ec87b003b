package check_test

import (
	"math"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func load(t testing.TB, path string) *levels.Level {
	t.Helper()
	level, err := levels.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

// run searches a level, and holds each finding to the definition of its kind.
func run(t *testing.T, level *levels.Level, opts check.Options) *check.Result {
	t.Helper()
	result := check.Run(t.Context(), level, opts)
	verify(t, level, result)
	return result
}

func verify(t *testing.T, level *levels.Level, result *check.Result) {
	t.Helper()
	replayer := check.NewReplayer(level, level.World())
	for _, f := range result.Findings {
		if !happens(level, f) || !replayer.Reproduces(f) {
			t.Errorf("a false alarm: %+v", f)
		}
	}
	speed, breaking := level.Player.Speed, result.BreakingInput != nil
	if breaking {
		faster := *level
		faster.Player.Speed = result.BreakingSpeed
		if _, breached, legal := play(&faster, result.BreakingInput); !breached || !legal || result.BreakingSpeed <= result.SafeSpeed {
			t.Errorf("safe up to %v, and at %v: %v", result.SafeSpeed, result.BreakingSpeed, result.BreakingInput)
		}
	}
	breached, shown := breaking && result.BreakingSpeed <= speed, slices.ContainsFunc(kindsOf(result), check.Kind.Breaks)
	if result.Verdict != check.NoVerdict && (result.Verdict == check.Safe && (result.SafeSpeed < speed || len(result.Doubts) > 0) ||
		result.Verdict == check.Breaks != (breached || shown) || result.Verdict == check.Unknown && len(result.Doubts) == 0 ||
		!breached && slices.Contains(kindsOf(result), check.Breach)) {
		t.Errorf("%s at %v, with %v, safe up to %v and breaking from %v", result.Verdict, speed, kindsOf(result), result.SafeSpeed, result.BreakingSpeed)
	}
}

func kindsOf(result *check.Result) (kinds []check.Kind) {
	for _, f := range result.Findings {
		kinds = append(kinds, f.Kind)
	}
	return kinds
}

func apart(a, b fixmath.Vec) float64 { return math.Hypot((a.X - b.X).Float64(), (a.Z - b.Z).Float64()) }

// walk is what a script did.
type walk struct {
	path []fixmath.Vec
	body physics.Body
	last physics.Report
}

// play reports whether a script's last tick breaches, and whether it keeps to what the level's player
// can do and stops at the first breach.
func play(level *levels.Level, script replay.Script) (w walk, breached, legal bool) {
	world, r := level.World(), &w.last
	w.path, w.body, legal = []fixmath.Vec{level.Player.Position}, level.Player, true
	for _, hold := range script {
		w.body = hold.Change.Apply(w.body)
		length := apart(hold.Input, fixmath.Vec{})
		legal = legal && 0.99 <= length && length <= 1.01 && 0 <= w.body.Speed && w.body.Speed <= level.Player.Speed
		for range hold.Ticks {
			legal = legal && !breached
			w.body = world.Step(w.body, hold.Input, r)
			w.path = append(w.path, w.body.Position)
			for legs := slices.Concat([]fixmath.Vec{r.Start}, r.Via, []fixmath.Vec{r.Position}); len(legs) > 1 && !r.Freed; legs = legs[1:] {
				breached = breached || rooms.Crosses(level, legs[0], legs[1])
			}
		}
	}
	return w, breached, legal
}

// happens plays a finding's script, and tests its last tick with none of the package's code.
func happens(level *levels.Level, f check.Finding) bool {
	w, breached, legal := play(level, f.Input)
	world, body, path, r := level.World(), w.body, w.path, w.last
	if !legal || body.Position != f.Position || breached && f.Kind != check.Breach && f.Kind != check.Throw {
		return false
	}
	switch f.Kind {
	case check.Breach:
		return breached
	case check.Escape:
		return outside(level, body.Position)
	case check.Trap:
		body.Speed = level.Player.Speed
		return !slices.ContainsFunc(directions, func(input fixmath.Vec) bool { return world.Step(body, input, &r) != body })
	case check.Throw:
		return r.Throws
	case check.Spawn:
		return len(f.Input) == 0 && geom.Distance(&level.Colliders[f.Colliders[0]].Collider, body.Position) < body.Radius
	case check.Sink:
		return 4*geom.Distance(&level.Colliders[f.Colliders[0]].Collider, body.Position) < 3*body.Radius
	case check.Jitter:
		for i := len(path) - 4; i < len(path); i++ {
			if apart(path[i], path[i-1]) <= 0.002 || apart(path[i], path[i-2]) > 0.001 {
				return false
			}
		}
		return f.Input[len(f.Input)-1].Ticks >= 4 && (len(r.Contacts) == 0 || f.Colliders[0] == r.Contacts[0].Collider)
	case check.Snag:
		if body.Solver == physics.Swept {
			return r.Stalled && restsForGood(world, body, r.Input)
		}
		body.Position, body.Solver = r.Start, physics.Swept
		var swept physics.Report
		to, from := world.Step(body, r.Input, &swept).Position, r.Start
		if swept.Freed {
			from = swept.Via[0]
		}
		return r.Stalled && 2*apart(from, to) >= apart(r.Start, r.Predicted)
	}
	return false
}

// outside reports whether every collider lies to one side of p.
func outside(level *levels.Level, p fixmath.Vec) bool {
	left, right, below, above := true, true, true, true
	for i := range level.Colliders {
		bounds := geom.Bounds(&level.Colliders[i].Collider)
		left, right, below, above = left && p.X < bounds.X0, right && p.X > bounds.X1, below && p.Z < bounds.Z0, above && p.Z > bounds.Z1
	}
	return left || right || below || above
}
