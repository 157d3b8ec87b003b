package replay_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

func TestPinnedReferenceWalks(t *testing.T) {
	paths, _ := filepath.Glob(testkit.Testdata("walks", "*.keys"))
	total := 0
	for _, path := range paths {
		total += compareWalk(t, strings.TrimSuffix(path, ".keys"))
	}
	if total != 2741 {
		t.Errorf("compared %d ticks, want 2741", total)
	}
}

func TestRealWalks(t *testing.T) {
	for name, want := range map[string]int{"lane": 1185, "lane-buffed": 31} {
		if got := compareWalk(t, testkit.Scenes(t, "moba", name)); got != want {
			t.Errorf("%s: compared %d ticks, want %d", name, got, want)
		}
	}
}

// compareWalk plays stem.keys in stem.yaml, and holds each tick to the C# libraries' in stem.jsonl.
// It uses neither Reader nor Compare, so that a fault in those cannot hide one in the walk.
func compareWalk(t *testing.T, stem string) (ticks int) {
	level := load(t, stem+".yaml")
	lines := bufio.NewScanner(bytes.NewReader(testkit.Read(t, stem+".jsonl")))
	script := parse(t, string(testkit.Read(t, stem+".keys")))
	err := replay.NewPlayer(level.World(), level.Player).Play(script, func(tick *replay.Tick) error {
		type line struct {
			Input, Pos, Dir, Adjust [3]fixmath.Num
			Throws                  bool
		}
		raw := func(v fixmath.Vec) [3]fixmath.Num { return [3]fixmath.Num{v.X, v.Y, v.Z} }
		got, want := line{raw(tick.Input), raw(tick.Position), raw(tick.Dir), raw(tick.Adjust), false}, line{}
		if tick.Throws { // C# gives no result
			got = line{Input: got.Input, Throws: true}
		}
		lines.Scan()
		if err := json.Unmarshal(lines.Bytes(), &want); err != nil || got != want {
			t.Fatalf("%s, tick %d: got %v, want %v (%v)", stem, tick.Number, got, want, err)
		}
		ticks++
		return nil
	})
	if err != nil || lines.Scan() {
		t.Fatalf("%s: the walk ended after %d ticks: %v", stem, ticks, err)
	}
	return ticks
}
