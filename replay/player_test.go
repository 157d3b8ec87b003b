package replay_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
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

// bareLoop is the slow and obvious twin of Play.
func bareLoop(world *physics.World, body physics.Body, script replay.Script) (physics.Body, uint64) {
	var report physics.Report
	hash := uint64(14695981039346656037)
	for _, hold := range script {
		body = hold.Change.Apply(body)
		for range hold.Ticks {
			body = world.Step(body, hold.Input, &report)
			for _, value := range [...]fixmath.Num{body.Position.X, body.Position.Y, body.Position.Z, report.Dir.X, report.Dir.Y, report.Dir.Z} {
				hash = (hash ^ uint64(value)) * 1099511628211
			}
		}
	}
	return body, hash
}

func TestPlayIsTheBareLoop(t *testing.T) {
	level := load(t, testkit.Testdata("walks", "corners.yaml"))
	world := level.World()
	testkit.Check(t, func(t *rapid.T) {
		script := replay.Script(scripts.Draw(t, "script"))
		body, hash := bareLoop(world, level.Player, script)
		for _, each := range []func(*replay.Tick) error{nil, func(*replay.Tick) error { return nil }} {
			player := replay.NewPlayer(world, level.Player)
			if err := player.Play(script, each); err != nil || player.Body() != body || player.Hash() != hash {
				t.Fatalf("got %v, %x, %v; want %v, %x", player.Body(), player.Hash(), err, body, hash)
			}
		}
	})
}

func TestATrailingChangeIsRecordedWithTheNextTick(t *testing.T) {
	player := replay.NewPlayer(physics.NewWorld(nil), levels.New().Player)
	var tick replay.Tick
	if err := player.Play(parse(t, "W at:3,0"), nil); err != nil {
		t.Fatal(err)
	}
	if err := player.Step(replay.Change{Speed: new(fixmath.One)}, fixmath.Vec{}, &tick); err != nil {
		t.Fatal(err)
	}
	if got := (replay.Script{{Change: tick.Change}}).String(); got != "at:3,0 speed:1" || tick.Number != 2 {
		t.Errorf("tick %d has the change %q", tick.Number, got)
	}
}

func TestPlayerLimits(t *testing.T) {
	for want, script := range map[string]replay.Script{
		"tick 6: the body at (1000000.328, 0) is past": parse(t, ".*2 at:999999,0 D*9"),
		"tick 1: speed 2000 × dt 0.066 is over":        parse(t, "speed:2000 W"),
		"tick 1: speed -2000 × dt 0.066 is over":       {{Change: replay.Change{Speed: new(-2000 * fixmath.One)}, Ticks: 1}},
		"tick 1: the direction (2.001, 0) is longer":   {{Input: fixmath.Vec{X: 2049}, Ticks: 1}},
		"tick 2: the walk is over the limit":           {{Ticks: 1}, {Ticks: 100_000_000}},
	} {
		err := replay.NewPlayer(physics.NewWorld(nil), levels.New().Player).Play(script, nil)
		testkit.Translated(t, err)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	level := load(t, testkit.Testdata("walks", "wall.yaml"))
	player, change := replay.NewPlayer(level.World(), level.Player), replay.Change{Speed: &level.Player.Speed}
	var tick replay.Tick
	if n := testing.AllocsPerRun(100, func() { _ = player.Step(change, fixmath.Vec{Z: 1024}, &tick) }); n != 0 {
		t.Errorf("%v allocations in a step", n)
	}
}

// BenchmarkPlay shows what a player adds to the ticks of a walk.
func BenchmarkPlay(b *testing.B) {
	level := load(b, testkit.Testdata("walks", "stick.yaml"))
	world, script := level.World(), parse(b, string(testkit.Read(b, testkit.Testdata("walks", "stick.keys"))))
	b.Run("player", func(b *testing.B) {
		for b.Loop() {
			_ = replay.NewPlayer(world, level.Player).Play(script, nil)
		}
	})
	b.Run("steps alone", func(b *testing.B) {
		var report physics.Report
		for b.Loop() {
			body := level.Player
			for i := range script {
				for range script[i].Ticks {
					body = world.Step(body, script[i].Input, &report)
				}
			}
		}
	})
}
