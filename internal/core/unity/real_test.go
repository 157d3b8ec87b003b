package unity_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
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
	wantSummary(t, importReal(t, "mirror/Billiard Table.prefab", asDrawn), "colliders: 10 boxes") // low walls, and no tiles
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
		if at < 0 || len(r.Level.Colliders) != len(before.Level.Colliders)+1 || r.Coverage.Count(unity.Unread) != 0 {
			t.Errorf("%s: %s is not the one new collider, or a model is unread: %v", name, c.added, r.Warnings)
		}
	}
}

// Each real file takes an added, a moved and a deleted collider, or refuses and names the object. A changed
// prefab is written to a copy of its folder, where the other files must import as they did.
func TestLargeEveryRealFileTakesEachEdit(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	for _, rule := range []string{unity.ShapesTransform, unity.ShapesCollider} {
		t.Run(rule, func(t *testing.T) { editEveryRealFile(t, rule) })
	}
}

func editEveryRealFile(t *testing.T, rule string) {
	scenes, _ := filepath.Glob(testkit.Scenes(t, "*", "*.unity"))
	prefabs, _ := filepath.Glob(testkit.Scenes(t, "*", "*.prefab"))
	edits := map[string]func(*levels.Level){
		"add":    func(l *levels.Level) { l.Colliders = append(l.Colliders, filler("filler 😀", 0)) },
		"move":   func(l *levels.Level) { l.Colliders[0].Center.X += fixmath.One },
		"delete": func(l *levels.Level) { l.Colliders = l.Colliders[1:] },
	}
	options := unity.Options{Root: "/", Shapes: rule, MayBeEmpty: true, Spawn: anySpawn.Spawn}
	copies, written := t.TempDir(), 0
	for _, original := range slices.Concat(scenes, prefabs) {
		dir := filepath.Join(copies, filepath.Base(filepath.Dir(original)))
		if _, err := os.Stat(dir); err != nil {
			must(t, os.CopyFS(dir, os.DirFS(filepath.Dir(original))))
		}
		path := filepath.Join(dir, filepath.Base(original))
		r, err := importFile(path, options)
		if errors.Is(err, unityfile.ErrBinary) {
			continue
		}
		must(t, err)
		content := testkit.Read(t, path)
		for name, edit := range edits {
			if name != "add" && len(r.Level.Colliders) == 0 {
				continue
			}
			edited := editable(r)
			edit(edited)
			changed, err := write(t, r, edited)
			if err != nil {
				t.Logf("%s: %v", name, err)
				named := "filler 😀: "
				if name != "add" {
					named = "\n  " + r.Level.Colliders[0].Path
				}
				if !strings.Contains(err.Error(), named) && !strings.Contains(err.Error(), "pass --height") || strings.Contains(err.Error(), "list of changes") {
					t.Errorf("%s: this is no refusal by name: %v", name, err)
				}
				continue
			}
			written++
			if filepath.Ext(path) != ".prefab" {
				continue
			}
			must(t, os.WriteFile(path, []byte(changed), 0o666))
			users, _ := filepath.Glob(filepath.Join(dir, "*.unity"))
			for _, user := range users {
				_, err := importFile(user, options)
				must(t, err)
			}
			must(t, os.WriteFile(path, content, 0o666))
		}
	}
	if t.Logf("%d edits were written", written); written < len(scenes)+len(prefabs) {
		t.Errorf("only %d edits were written", written)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
