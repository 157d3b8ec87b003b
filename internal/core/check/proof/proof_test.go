package proof_test

import (
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

func proves(t *testing.T, level *levels.Level, speed fixmath.Num, budget int64) bool {
	attempt := proof.New(level, level.World(), 2, budget).Begin(t.Context(), speed)
	attempt.Refine(t.Context(), proof.Medium, nil)
	return attempt.NoBreach()
}

// Each level has one way to break, which one part of the proof alone can see.
func TestALevelThatBreaksIsNotProved(t *testing.T) {
	for name, test := range map[string]struct{ level, script, safeAt string }{
		"over a pin": {`{speed: 9}
colliders: [{type: cylinder, center: [0.52, 0], radius: 0.01}]`, "D", "6"},
		"over a pin without a contact": {`{speed: 4, radius: 0.1}
colliders: [{type: cylinder, center: [0.13, 0], radius: 0.01}]`, "D", "0.5"},
		"under a raised cylinder": {`{speed: 3}
colliders: [{type: cylinder, center: {x: 1.5, y: 0.05, z: 0}, radius: 0.5}]`, "D*40", ""},
		"into a cylinder too large for the square root": {`{speed: 3}
colliders: [{type: cylinder, center: [101, 0], radius: 100}]`, "D*20", ""},
		"into a box whose axes are short": {`{speed: 3}
colliders: [{type: box, center: [11, 0], size: [20, 2], right: [0.92, 0], forward: [0, 1]}]`, "D*20", ""},
	} {
		level, err := levels.Parse(name, []byte("player: "+test.level))
		script, scriptErr := replay.ParseScript(name, test.script)
		if err != nil || scriptErr != nil {
			t.Fatal(err, scriptErr)
		}
		breached := false
		_ = replay.NewPlayer(level.World(), level.Player).Play(script, func(tick *replay.Tick) error {
			breached = breached || rooms.Crosses(level, tick.Start, tick.Position)
			return nil
		})
		if proved := proves(t, level, level.Player.Speed, 1e8); proved || !breached {
			t.Errorf("%s: proved: %v, breached: %v", name, proved, breached)
		}
		if speed, err := fixmath.Parse(test.safeAt); err == nil && !proves(t, level, speed, 1e8) {
			t.Errorf("%s: not proved at %v", name, speed)
		}
	}
}

func TestFloorBeyondAGapThatIsTooNarrowCounts(t *testing.T) {
	level := levels.New()
	level.Player.Speed = rooms.Tenths(47)
	level.Colliders = []levels.Collider{rooms.Box(0, 30, 62, 1, 0), rooms.Box(0, -30, 62, 1, 0), rooms.Box(-30, 0, 1, 62, 0)}
	for _, side := range []fixmath.Num{1, -1} {
		half := rooms.Box(0, 0, 0, 25, 0)
		half.Center, half.HalfX = fixmath.Vec{X: 1480, Z: side * (half.HalfZ + 480)}, 1
		level.Colliders = append(level.Colliders, half)
	}
	player := replay.NewPlayer(level.World(), level.Player)
	err := player.Play(replay.Script{{Input: fixmath.Vec{X: fixmath.One}, Ticks: 12}}, nil)
	if err != nil || player.Body().Position.X < 3*fixmath.One || !proves(t, level, level.Player.Speed, 1e9) {
		t.Fatalf("the body should hop safely through the gap: %v, %v", player.Body().Position, err)
	}
	overhead := rooms.Cylinder(90, 0, 10)
	overhead.Center.Y = 5 * fixmath.One
	level.Colliders = append(level.Colliders, overhead)
	if proves(t, level, level.Player.Speed, 1e9) {
		t.Error("a cylinder that the body walks through is proved")
	}
}

func TestWhatAWallShutsOutDoesNotCount(t *testing.T) {
	level := levels.New()
	level.Colliders = []levels.Collider{rooms.Box(0, 30, 62, 1, 0), rooms.Box(0, -30, 62, 1, 0), rooms.Box(30, 0, 1, 62, 0), rooms.Box(-30, 0, 1, 62, 0), rooms.Box(0, 43, 60, 5, 15)}
	if !proves(t, level, 4*fixmath.One, 1e9) {
		t.Error("a wedge outside the walls spoils the proof")
	}
	level.Player.Position.X = 10 * fixmath.One
	if proves(t, level, 4*fixmath.One, 1e9) {
		t.Error("the wedge is proved from outside")
	}
}

func TestNoBudgetProvesARoomThatBreaks(t *testing.T) {
	level := rooms.Random(0)
	for budget := int64(1); budget < 1e8; budget *= 3 {
		if proves(t, level, 8*fixmath.One, budget) {
			t.Errorf("a budget of %d proves it", budget)
		}
		if limit := proof.New(level, level.World(), 2, budget).Limit(t.Context(), 0, 8*fixmath.One); limit.Speed > 0 && !proves(t, level, limit.Speed*97/100, 1e9) {
			t.Errorf("a budget of %d gives a limit of %v", budget, limit.Speed)
		}
	}
}
