package unity_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func room(t testing.TB) string {
	return string(testkit.Read(t, testkit.Testdata("scenes", "room.unity")))
}

func TestNames(t *testing.T) {
	for written, want := range map[string]string{
		"Button #1": "Button #1", "0742": "0742", "null": "null", "": "", "防御塔": "防御塔", `"\u623F\u4E3B"`: "房主",
		`"\uD83E\uDDF1 \\uD83E"`: `🧱 \uD83E`, `'it''s: [a]'`: "it's: [a]", "long\n    name": "long name",
		"\"\\u623F\n    m_IsActive: 0\"": "房 m_IsActive: 0",
	} {
		if got := scene(wall(written, 0, 0)).load(t, asTheGame).Level.Colliders[0].Name; got != want {
			t.Errorf("%s reads as %q, want %q", written, got, want)
		}
	}
	r := scene(&node{name: `"\e[2J"`, components: has(box, sphere)}).load(t, asTheGame)
	wantText(t, r.Warnings[0].String(), `\x1b[2J: `)
}

func TestSpellingsOfOneScene(t *testing.T) {
	text := room(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	want := files{"map.unity": text}.load(t, unity.Options{}).Level
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\uFEFF" + text, "UTF-16": utf16,
		"no final line end": strings.TrimSpace(text), "blank lines": strings.ReplaceAll(text, "\n", " \n\n"),
		"negative ids":  strings.NewReplacer("&1", "&-922337203685471", "fileID: 1", "fileID: -922337203685471").Replace(text),
		"other objects": text + "--- !u!114 &7\nMonoBehaviour:\n  m_GameObject: {fileID: 0}\n  player: 3\n  text: 'a\n\n'\n  data:\n    transEnvRoot: {fileID: 201}\n",
	} {
		r := files{"map.unity": text}.load(t, unity.Options{})
		if diff := cmp.Diff(want, r.Level); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		if name != "UTF-16" { // which apply refuses
			edited := withFiller(r)
			edited.Colliders = edited.Colliders[1:]
			edited.Colliders[0].Center.X++
			t.Run(name, func(t *testing.T) { roundTrip(t, r, edited) })
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	text := room(t)
	for _, test := range []struct{ old, new, at, cause string }{
		{"  m_Name: Crate", "<<<<<<< HEAD\n  m_Name: Crate\n=======\n>>>>>>> theirs", "<<<<<<<", "merge conflict"},
		{"{x: 4, y: 0, z: -2}", "{x: 4,5, y: 0, z: -2}", "4,5", "m_LocalPosition should be"},
		{"{x: 4, y: 0, z: -2}", "{x: NaN, y: 0, z: -2}", "!u!4 &901", "Crate has a position, rotation or size that is not a number"},
		{"{x: 4, y: 0, z: -2}", "{x: 1e6, y: 0, z: -2}", "!u!4 &901", "limit of 100000"},
		{"m_Name: Crate", `m_Name: "Crate`, `"Crate`, "matching quotes"},
		{"!u!65 &902", "!u!65 &202 ", "&202 ", "already used on line"},
		{"!u!65 &902", "!u!65 902", "65 902", "CLASS"},
		{"- {fileID: 901}", "- {fileID: 77}", "77}", "child with id 77"},
		{"m_Father: {fileID: 0}", "m_Father: {fileID: 601}", "!u!4 &101", "parent cycle"},
		{"- {fileID: 701}", "- {fileID: 101}", "- {fileID: 101}", "cycle"},
		{"m_Direction: 1", "m_Direction: 3", "m_Direction", "0, 1 or 2"},
	} {
		damaged := strings.Replace(text, test.old, test.new, 1)
		line := strings.Count(damaged[:strings.Index(damaged, test.at)], "\n") + 1
		files{"map.unity": damaged}.wantError(t, unity.Options{}, fmt.Sprintf("map.unity:%d: ", line), test.cause)
	}
	for text, cause := range map[string]string{
		"\x00\x00\x37\xe9": "Force Text", "": "empty", "name: level\n": "not a Unity scene",
		"version https://git-lfs.github.com/spec/v1\n": "git lfs pull", text + "\x00\x00": "cut off",
	} {
		files{"map.unity": text}.wantError(t, unity.Options{}, cause)
	}
}

// A file that Unity is still writing must never pass for a smaller level.
func TestEveryCutIsNoticed(t *testing.T) {
	text, path := room(t), filepath.Join(t.TempDir(), "map.unity")
	for size := len(header); size < strings.Index(text, "--- !u!1 &1100")-1; size += 3 {
		if err := os.WriteFile(path, []byte(text[:size]), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := importFile(path, unity.Options{}); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut after %q: %v", text[size-30:size], err)
		}
	}
}

func TestLimits(t *testing.T) {
	path := files{"map.unity": ""}.write(t)
	if _, err := importFile(path+"x", unity.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if err := os.Truncate(path, limits.SceneBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := importFile(path, unity.Options{})
	wantText(t, fmt.Sprint(err), "limit of 200 MB")

	deep := wall("w", 0, 0)
	for range limits.SceneDepth + 1 {
		deep = group("g", deep)
	}
	scene(deep).wantError(t, asDrawn, "limit of 500 parents")

	crowd := &node{name: "crowd", components: slices.Repeat(has(box), limits.SceneSteps/limits.SceneDepth+1), id: 100_000}
	for range limits.SceneDepth {
		crowd = group("g", crowd)
	}
	scene(crowd).wantError(t, asDrawn, "parents above them in all")
	scene(wall(strings.Repeat("n", 70_000), 0, 0)).wantError(t, asDrawn, "64 KB")
}

func FuzzImport(f *testing.F) {
	f.Add(room(f), gate)
	f.Add(sceneText(&node{name: "EnvRoot", id: 50, components: has(sphere, component{114, "player: {fileID: 101}"})})+
		instance(100, "Gate.prefab", 51, "21 m_LocalScale.x -3", "m_RemovedComponents:", "- {fileID: 32}", "m_AddedGameObjects:", "- insertIndex: 0", "  addedObject: {fileID: 101}")+
		stripped(4, 101, 11, 100)+stripped(1, 102, 30, 100)+capsule.text(700, 102), gate+instance(64, "Lost.prefab", 21, "5 m_Name a"))
	path := files{"map.unity": "", "Gate.prefab": ""}.write(f)
	f.Fuzz(func(t *testing.T, scene, prefab string) {
		if err := errors.Join(os.WriteFile(path, []byte(scene), 0o666), os.WriteFile(filepath.Join(path, "..", "Gate.prefab"), []byte(prefab), 0o666)); err != nil {
			t.Fatal(err)
		}
		for _, opts := range []unity.Options{asTheGame, asDrawn} {
			r, err := importFile(path, opts)
			if err != nil {
				wantText(t, err.Error(), filepath.Dir(path))
				continue
			}
			if err := r.Level.Validate(); err != nil {
				t.Fatal(err)
			}
			edited := editable(r)
			if changes := apply.NewPlan(r, edited, r.Origin()).Changes; len(changes) > 0 {
				t.Fatal(changes)
			}
			edited.Colliders[0].Center.X += 100
			plan := apply.NewPlan(r, edited, r.Origin())
			_, _, _ = plan.Write(disk.Files{}, string(testkit.Read(t, path))) // it may refuse, but not panic
			if len(plan.Changes) == 0 {
				t.Fatal("a move gives no change")
			}
		}
	})
}

// BenchmarkImport reads scenes of walls, each with a renderer's worth of fields that are skipped.
func BenchmarkImport(b *testing.B) {
	renderer := component{23, strings.Repeat("m_LightmapParameters: {fileID: 0}\n", 20) + "m_SortingOrder: 0"}
	for _, walls := range []int{1_400, 14_000, 140_000} {
		b.Run(fmt.Sprint(walls), func(b *testing.B) {
			root := group("EnvRoot")
			for i := range walls {
				root.children = append(root.children, &node{name: fmt.Sprintf("Wall (%d)", i),
					at: xyz{float32(i % 400 * 4), 0, float32(i / 400 * 4)}, euler: xyz{0, float32(i%3600) / 10, 0}, components: has(box, renderer)})
			}
			f := scene(root)
			b.SetBytes(int64(len(f["map.unity"])))
			path := f.write(b)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := importFile(path, unity.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// Unity takes a stripped document's components and children from the prefab.
func TestAStrippedDocumentsOwnListsAreIgnored(t *testing.T) {
	r := withRock(noColliders, instance(100, "Rock.fbx", 51, placing(modelTransform, 3, 5, scaled...)...),
		stripped(1, 101, modelObject, 100)+"  m_Component:\n  - component: {fileID: 999}\n", box.text(102, 101),
		stripped(4, 103, modelTransform, 100)+"  m_Children:\n  - {fileID: 999}\n").load(t, unity.Options{})
	wantColliders(t, r, "EnvRoot/Rock (3, 5) 4x2")
}
