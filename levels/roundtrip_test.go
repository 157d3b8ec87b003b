package levels_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func between(t *rapid.T, low, high fixmath.Num) fixmath.Num {
	return fixmath.Num(rapid.Int64Range(int64(low), int64(high)).Draw(t, "number"))
}

func anyPoint(t *rapid.T) vec {
	const far = limits.Coordinate
	return vec{X: between(t, -far, far), Y: between(t, 0, 1) * between(t, -far, far), Z: between(t, -far, far)}
}

var anyText = rapid.OneOf(
	rapid.String(),
	rapid.StringOf(rapid.RuneFrom([]rune("an1 -:#,[]{}&*!|>'\"%@`\\\n\t\u0085\u00a0\u2028\ufeff\uffff塔😀\U0010ffff"))),
	rapid.SampledFrom([]string{"null", "NULL", "~", "<<", "No", "1e3", "---", "a ", "a - b", "Wall (1)"}),
)

var anyCollider = rapid.Custom(func(t *rapid.T) levels.Collider {
	c := levels.Collider{Name: anyText.Draw(t, "name"), Path: anyText.Draw(t, "path")}
	c.Center = anyPoint(t)
	if rapid.Bool().Draw(t, "round") {
		c.Shape, c.Radius = physics.Cylinder, between(t, 1, limits.Coordinate)
		return c
	}
	c.HalfX, c.HalfZ = between(t, 1, limits.Coordinate/2), between(t, 1, limits.Coordinate/2)
	c.Yaw = between(t, -limits.Coordinate, limits.Coordinate)
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	if rapid.Bool().Draw(t, "axes") {
		c.Yaw, c.Right.Y, c.Forward = 0, between(t, -300, 300), c.Forward.Neg()
	}
	return c
})

func TestRoundTrip(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		checkRoundTrip(t, &levels.Level{
			Name: anyText.Draw(t, "name"),
			Player: physics.Body{
				Position: anyPoint(t), Radius: between(t, 1, limits.Radius), Speed: between(t, fixmath.One, limits.Step),
				DT: between(t, 1, fixmath.One), Solver: physics.Solver(between(t, 0, 1)),
			},
			Colliders: rapid.SliceOf(anyCollider).Draw(t, "colliders"),
		})
	})
}

func checkRoundTrip(t rapid.TB, level *levels.Level) {
	same := func(way string, got *levels.Level, err error) {
		if err != nil || !cmp.Equal(level, got, cmpopts.EquateEmpty()) {
			t.Fatalf("through %s: %v\n%s", way, err, cmp.Diff(level, got))
		}
	}
	text, err := level.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	got, err := levels.Parse("f", text)
	same("YAML", got, err)
	if len(level.Colliders) > 1 { // or the largest files that Marshal writes would not open
		got, err = levels.ParseInBatches("f", string(text))
		same("batches", got, err)
	}
	if text, err = json.Marshal(*level); err == nil {
		got = new(levels.Level)
		err = json.Unmarshal(text, got)
	}
	same("JSON", got, err)
}

func TestAxesCountForMoreThanYaw(t *testing.T) {
	level := parse(t, "colliders: [{type: box, center: [0, 0], size: [1, 1], yaw: 30}]")
	level.Colliders[0].Yaw = 45 * fixmath.One
	text, _ := level.Marshal()
	if got := parse(t, string(text)).Colliders[0]; got.Collider != level.Colliders[0].Collider {
		t.Errorf("wrote %s", text)
	}
}
