package unity_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func importReal(t *testing.T, name string, opts unity.Options) *unity.Result {
	t.Helper()
	r, err := importFile(testkit.Scenes(t, name), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRealMapsGiveTheGamesNumbers(t *testing.T) {
	vec := func(v [3]fixmath.Num) fixmath.Vec { return fixmath.Vec{X: v[0], Y: v[1], Z: v[2]} }
	for _, name := range []string{"map_101", "map_102", "arena"} {
		colliders := importReal(t, "moba/"+name+".unity", unity.Options{}).Level.Colliders
		lines := bytes.Split(bytes.TrimSpace(testkit.Read(t, testkit.Scenes(t, "moba", name+".colliders.jsonl"))), []byte("\n"))
		if len(lines) != len(colliders) {
			t.Fatalf("%s: %d colliders, want %d", name, len(colliders), len(lines))
		}
		for i, got := range colliders {
			var line struct {
				Name, Kind string
				Pos, Half  [3]fixmath.Num
				Axes       [3][3]fixmath.Num
				Radius     fixmath.Num
			}
			if err := json.Unmarshal(lines[i], &line); err != nil {
				t.Fatal(err)
			}
			want := physics.Collider{Shape: got.Shape, Center: vec(line.Pos), Radius: line.Radius,
				HalfX: line.Half[0], HalfZ: line.Half[2], Right: vec(line.Axes[0]), Forward: vec(line.Axes[2])}
			if want.Forward == got.Forward.Neg() {
				want.Forward = got.Forward
			}
			if got.Collider != want || got.Name != line.Name || got.Shape.String() != line.Kind {
				t.Errorf("%s, collider %d: got %+v, want %s", name, i, got, lines[i])
			}
		}
	}
}

func TestOtherRealScenes(t *testing.T) {
	for name, counts := range map[string]string{
		"mirror/MirrorBilliards.unity":              "11 boxes, 7 cylinders",
		"mirror/MirrorAdditiveScenesMain.unity":     "5 boxes, 6 cylinders",
		"movement-ai-5.4/TestScenarios.unity":       "28 boxes, 0 cylinders",
		"movement-ai-2018.3/TestScenarios.unity":    "28 boxes, 0 cylinders",
		"navmesh-5.6/7b_dungeon_tile_prefabs.unity": "48 boxes, 0 cylinders",
	} {
		wantSummary(t, importReal(t, name, asTheGame), "colliders: "+counts)
		if err := importReal(t, name, asDrawn).Level.Validate(); err != nil {
			t.Error(err)
		}
	}
	old, current := importReal(t, "movement-ai-5.4/TestScenarios.unity", asTheGame), importReal(t, "movement-ai-2018.3/TestScenarios.unity", asTheGame)
	if diff := cmp.Diff(old.Level, current.Level); diff != "" {
		t.Errorf("the two prefab formats differ:\n%s", diff)
	}
	_, err := importFile(testkit.Scenes(t, "navmesh-2019.4/7b_dungeon_tile_prefabs.unity"), asTheGame)
	wantText(t, fmt.Sprint(err), "binary-prefab", "missing-prefab")
	_, err = importFile(testkit.Scenes(t, "mirror/MirrorAssignAuthority.unity"), unity.Options{Root: "Button #1"})
	wantText(t, fmt.Sprint(err), "Button #1 (given by --root)")
}

// The models of these scenes are not at hand, so a copy of each scene gets a .meta file for its model.
func TestRealModelInstances(t *testing.T) {
	for name, c := range map[string]struct{ guid, added string }{
		"mirror/MirrorAdditiveScenesMain.unity":  {"38b49695fc0a4418bbc350f2366660c5", "Prefabs/Tank/BasePrefab"},
		"movement-ai-5.4/TestScenarios.unity":    {"93ea0eb13c10d1d41a9db068de76d6fc", "Buildings/SpiralBridge/Bridge"},
		"movement-ai-2018.3/TestScenarios.unity": {"93ea0eb13c10d1d41a9db068de76d6fc", "Buildings/SpiralBridge/Bridge"},
	} {
		before, dir := importReal(t, name, asTheGame), t.TempDir()
		err := os.CopyFS(dir, os.DirFS(filepath.Dir(before.Files[0])))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, "model.fbx.meta"), []byte("guid: "+c.guid+"\n"+noColliders), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		r, err := importFile(filepath.Join(dir, filepath.Base(name)), asTheGame)
		if err != nil {
			t.Fatal(err)
		}
		at := slices.IndexFunc(r.Level.Colliders, func(got levels.Collider) bool { return got.Path == c.added })
		if at < 0 || len(r.Level.Colliders) != len(before.Level.Colliders)+1 || r.Coverage.Unread != 0 {
			t.Errorf("%s: %s is not the one new collider, or a model is unread: %v", name, c.added, r.Warnings)
		}
	}
}
