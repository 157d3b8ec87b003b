package physics_test

import (
	"math"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func parseKeys(t *testing.T, keys string) replay.Script {
	t.Helper()
	script, err := replay.ParseScript("keys", keys)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

// walk plays a script on a level with one solver, and shows each tick to see.
func walk(t *testing.T, level *levels.Level, solver physics.Solver, keys string, see func(r *physics.Report)) {
	t.Helper()
	world, body := level.World(), level.Player
	body.Solver = solver
	var r physics.Report
	for _, hold := range parseKeys(t, keys) {
		body = hold.Change.Apply(body)
		for range hold.Ticks {
			body = world.Step(body, hold.Input, &r)
			see(&r)
		}
	}
}

// sweptCase is a walk with a known answer.
type sweptCase struct {
	Name, Input string
	End         [2]float64
	Within      float64
	Still       int
	Level       yaml.Node
	level       *levels.Level
}

func sweptCases(t *testing.T) (cases []sweptCase) {
	if err := yaml.Unmarshal(testkit.Read(t, testkit.Testdata("swept.yaml")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i := range cases {
		text, err := yaml.Marshal(&cases[i].Level)
		if err != nil {
			t.Fatal(err)
		}
		cases[i].level, err = levels.Parse(cases[i].Name, text)
		if err != nil {
			t.Fatal(err)
		}
	}
	return cases
}

func TestSweptCases(t *testing.T) {
	for _, c := range sweptCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			var end vec
			still := 0
			walk(t, c.level, physics.Swept, c.Input, func(r *physics.Report) {
				if end, still = r.Position, still+1; r.Position != r.Start {
					still = 0
				}
			})
			if math.Hypot(end.X.Float64()-c.End[0], end.Z.Float64()-c.End[1]) > c.Within || still < c.Still {
				t.Errorf("ended at %v, still for %d ticks; want %v within %v, still for %d", end, still, c.End, c.Within, c.Still)
			}
		})
	}
}
