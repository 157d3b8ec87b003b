package physics_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func load(t *testing.T, stem string) (level *levels.Level, keys string) {
	t.Helper()
	level, err := levels.Load(stem + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return level, string(testkit.Read(t, stem+".keys"))
}

// The logs hold what PEPhysx itself computed.
func TestClassicMatchesPEPhysx(t *testing.T) {
	logs, _ := filepath.Glob(testkit.Testdata("walks", "*.jsonl"))
	if len(logs) == 0 {
		t.Fatal("no walks")
	}
	for _, path := range logs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			level, keys := load(t, strings.TrimSuffix(path, ".jsonl"))
			log, tick := json.NewDecoder(bytes.NewReader(testkit.Read(t, path))), 0
			parts := func(v vec) [3]num { return [3]num{v.X, v.Y, v.Z} }
			walk(t, level, physics.Classic, keys, func(r *physics.Report) {
				var want struct {
					Pos, Dir, Adjust [3]num
					Throws           bool
				}
				tick++
				if err := log.Decode(&want); err != nil {
					t.Fatalf("tick %d: %v", tick, err)
				}
				if r.Throws != want.Throws || !r.Throws && (parts(r.Position) != want.Pos || parts(r.Dir) != want.Dir || parts(r.Adjust) != want.Adjust) {
					t.Fatalf("tick %d: got %+v, want %+v", tick, r, want)
				}
			})
			if log.More() {
				t.Errorf("the log goes on after tick %d", tick)
			}
		})
	}
}

func TestSweptHoldsOnARealMap(t *testing.T) {
	level, keys := load(t, testkit.Scenes(t, "moba", "lane-buffed"))
	var colliders []physics.Collider
	for _, c := range level.Colliders {
		colliders = append(colliders, c.Collider)
	}
	breached := false
	walk(t, level, physics.Classic, keys, func(r *physics.Report) { breached = breached || breaches(colliders, r) })
	if !breached {
		t.Error("the walk does not take the classic solver into a wall")
	}
	walk(t, level, physics.Swept, keys, func(r *physics.Report) {
		if fault := broken(colliders, level.Player.Radius, r); fault != "" {
			t.Fatalf("the body %s\n%+v", fault, r)
		}
	})
}

func TestSolverText(t *testing.T) {
	for _, want := range solvers {
		text, _ := want.MarshalText()
		got := want + 1
		if err := got.UnmarshalText(bytes.ToUpper(text)); err != nil || got != want {
			t.Errorf("%s reads back as %v, %v", text, got, err)
		}
	}
	if err := new(physics.Solver).UnmarshalText([]byte("sweep")); err == nil || !strings.Contains(err.Error(), `"sweep"`) {
		t.Errorf("an unknown solver gives %v", err)
	}
}
