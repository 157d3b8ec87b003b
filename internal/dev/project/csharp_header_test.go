package project

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// A C# test holds the recorder to writing this file from the same raw values.
func TestTheRecordersHeaderGivesBackEveryRawValue(t *testing.T) {
	var header struct{ Level levels.Level }
	if err := json.Unmarshal(testkit.Read(t, filepath.Join(testkit.Root(), "csharp", "Tests~", "header.jsonl")), &header); err != nil {
		t.Fatal(err)
	}
	names := []string{"墙 \"#1\": \\\n\u0085\u2028😀\ufffd", "null", ""}
	want := []physics.Collider{
		{
			Center: fixmath.Vec{X: -1, Y: 1536, Z: 102399999}, HalfX: 1, HalfZ: 51199999,
			Right: fixmath.Vec{X: -1023, Y: 3, Z: 30}, Forward: fixmath.Vec{X: -30, Z: -1023},
		},
		{Shape: physics.Cylinder, Center: fixmath.Vec{X: -102400000, Z: 1023}, Radius: 513},
		{Shape: physics.Cylinder, Radius: 1},
	}
	if got := header.Level; len(got.Colliders) != len(want) || got.Player.DT != 67 {
		t.Fatalf("got %+v", got)
	}
	for i, got := range header.Level.Colliders {
		if got.Collider != want[i] || got.Name != names[i] {
			t.Errorf("collider %d is %+v, want %q %+v", i, got, names[i], want[i])
		}
	}
}
