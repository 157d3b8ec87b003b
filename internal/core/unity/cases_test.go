package unity_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// anySpawn spares a small scene the warning that its player starts beside the colliders.
var anySpawn = unity.Options{Spawn: new(fixmath.Vec)}

func importCase(t *testing.T, path string, opts unity.Options) *unity.Result {
	t.Helper()
	r, err := importFile(testkit.Testdata("scenes", path), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheSampleScenes(t *testing.T) {
	for path, want := range map[string][]string{
		"model/Assets/s.unity":   {"EnvCollider/Wall (0, -5) 6x1", "EnvCollider/Rock (3, 5) 4x1"},
		"hex-floats.unity":       {"EnvCollider/Wall (3, 5) 4x1"},
		"package/Assets/s.unity": {"EnvRoot/Plain (0, 0) 1x1", "EnvRoot/W (5, 0) 1x1"},
	} {
		r := importCase(t, path, anySpawn)
		wantColliders(t, r, want...)
		wantWarnings(t, r)
		edited := editable(r)
		edited.Colliders[len(want)-1].Center.Z += fixmath.One
		roundTrip(t, r, edited)
	}

	r := importCase(t, "same-guid/Assets/s.unity", anySpawn)
	wantWarnings(t, r, "EnvCollider/Wall same-guid -1")
	wantText(t, r.Warnings[0].String(), filepath.Join("Assets", "Wall.prefab"), filepath.Join("Backup", "Wall.prefab"))

	_, err := importFile(testkit.Testdata("scenes", "disabled.unity"), unity.Options{})
	wantText(t, fmt.Sprint(err), "--shapes transform gives 1 collider")
	wantColliders(t, importCase(t, "disabled.unity", asTheGame), "Env/Cube (5, 0) 4x4")

	r = importCase(t, "tuanjie/Assets/map.scene", anySpawn)
	wantWarnings(t, r, "EnvRoot/Missing Prefab missing-prefab -1")
	wantText(t, r.Warnings[0].String(), "Tuanjie, Unity's edition for China, encrypts the GUIDs in .meta files")
	wantNo(t, r.Warnings[0].String(), "--assets")
}

func TestHexFloats(t *testing.T) {
	moved := func(value string) files {
		return files{"Gate.prefab": gate, "map.unity": header + instance(1, "Gate.prefab", 0, "11 m_LocalPosition.z "+value, "32 m_Size.x 0x40000000(2)")}
	}
	for _, value := range []string{"0xc0200000", "0xC0200000(-2.5)", "0xc0200000 (7)"} {
		wantColliders(t, moved(value).load(t, asDrawn), "Gate/left (-1, -2.5) 1x1", "Gate/right (1, -2.5) 2x1")
	}
	for _, value := range []string{"0xc020", "0xc0200000(-2", "0xc02000000"} {
		moved(value).wantError(t, asDrawn, "m_LocalPosition.z should be a number")
	}
	moved("0x7fc00000").wantError(t, asDrawn, "not a number")
}

func TestPrefabsInPackages(t *testing.T) {
	text := header + instance(1, "Gate.prefab", 0)
	for _, f := range []files{
		{"Assets/map.unity": text, "Library/PackageCache/com.x@1.0/Gate.prefab": gate},
		{"Packages/com.x/Scenes/map.unity": text, "Assets/Gate.prefab": gate},
		{"game/Assets/map.unity": text, "kit/Gate.prefab": gate, "kit/package.json": "{}",
			"game/Packages/manifest.json": "\uFEFF" + `{"dependencies": {"a": "1.0", "kit": "file:../../kit"}}`},
		// A package in the project takes the place of the one that was fetched.
		{"Assets/map.unity": text, "Packages/com.x/Gate.prefab": gate, "Library/PackageCache/com.x@1.0/Gate.prefab": "damaged"},
	} {
		r := f.load(t, anySpawn)
		wantSummary(t, r, "2 boxes")
		wantWarnings(t, r)
	}
	path := files{"elsewhere/map.unity": text, "Assets/a.txt": "", "Packages/com.x/Gate.prefab": gate}.write(t)
	for _, assets := range []string{"Assets", "."} {
		if _, err := importFile(path, unity.Options{Assets: filepath.Join(path, "..", "..", assets)}); err != nil {
			t.Error(err)
		}
	}
}

func TestAdviceForAMissingPrefab(t *testing.T) {
	path := files{"Assets/map.unity": header + instance(1, "Gate.prefab", 0) + instance(2, "Lost.prefab", 0), "Assets/Gate.prefab": gate, "Assets/Art/a.txt": ""}.write(t)
	for _, assets := range []string{"", filepath.Dir(path)} {
		r, err := importFile(path, unity.Options{Assets: assets, Spawn: anySpawn.Spawn})
		if err != nil {
			t.Fatal(err)
		}
		wantWarnings(t, r, "Missing Prefab missing-prefab -1")
		wantNo(t, r.Warnings[0].String(), "--assets")
	}
	_, err := importFile(path, unity.Options{Assets: filepath.Join(path, "..", "Art")})
	wantText(t, fmt.Sprint(err), "Missing prefab (2), such as", "it is found if you leave out --assets")
}

func TestFilesWithOneGUIDAreNamedOnce(t *testing.T) {
	f := files{"a/Gate.prefab": gate, "b/Gate.prefab": gate, "c/Gate.prefab": gate, "map.unity": header + instance(1, "Gate.prefab", 0) + instance(2, "Gate.prefab", 0)}
	for _, root := range []string{"", "left[2]"} {
		r := f.load(t, unity.Options{Root: root, Spawn: new(fixmath.Vec)})
		wantWarnings(t, r, "Gate same-guid -1")
		wantText(t, filepath.ToSlash(r.Warnings[0].String()), "a/Gate.prefab, but", "b/Gate.prefab", "c/Gate.prefab")
	}
}

// withRect gives the Transform with an id the fields of a RectTransform.
func withRect(text string, id int, anchorMin, anchorMax, offset, size, pivot [2]float32) string {
	fields := ""
	for key, v := range map[string][2]float32{"AnchorMin": anchorMin, "AnchorMax": anchorMax, "AnchoredPosition": offset, "SizeDelta": size, "Pivot": pivot} {
		fields += fmt.Sprintf("  m_%s: {x: %v, y: %v}\n", key, v[0], v[1])
	}
	return strings.Replace(text, fmt.Sprintf("!u!4 &%d\nTransform:\n", id), fmt.Sprintf("!u!224 &%d\nRectTransform:\n%s", id, fields), 1)
}

func TestARectTransformIsPlacedByItsAnchors(t *testing.T) {
	type xy = [2]float32
	middle := xy{0.5, 0.5}
	text := sceneText(&node{name: "panel", id: 10, at: xyz{99, 99, 5}, components: has(box), children: []*node{
		{name: "corner", id: 20, components: has(box)},
		{name: "stretched", id: 30, components: has(box), children: []*node{{name: "edge", id: 40, components: has(box)}}},
	}})
	text = withRect(text, 11, middle, middle, xy{3, 1}, xy{20, 10}, middle)
	text = withRect(text, 21, xy{1, 1}, xy{1, 1}, xy{-1, -2}, xy{2, 2}, middle)
	text = withRect(text, 31, xy{0, 0}, xy{1, 1}, xy{2, 0}, xy{-4, 0}, xy{0, 0.5}) // 2 from either side
	text = withRect(text, 41, xy{1, 0.5}, xy{1, 0.5}, xy{0, 0}, xy{1, 1}, middle)
	wantColliders(t, files{"map.unity": text}.load(t, asTheGame),
		"panel (3, 1, 5) 1x1", "panel/corner (12, 4, 5) 1x1", "panel/stretched (-5, 1, 5) 1x1", "panel/stretched/edge (11, 1, 5) 1x1")

	r := files{"a.prefab": text, "map.unity": header + instance(1, "a.prefab", 0, "11 m_AnchoredPosition.x 0", "11 m_SizeDelta.x 40") + instance(2, "a.prefab", 0)}.load(t, asTheGame)
	if changed, same := r.Level.Colliders[1].Center.X, r.Level.Colliders[5].Center.X; changed != 19*fixmath.One || same != 12*fixmath.One {
		t.Errorf("the corners are at x = %v and %v", changed, same)
	}
}

func TestFieldsThatGiveTheSpawnPoint(t *testing.T) {
	load := func(fields string, more ...*node) *unity.Result {
		return scene(append(more, wall("w", 9, 9), &node{name: "one", id: 50, at: xyz{1, 0, 1}}, &node{name: "two", id: 60, at: xyz{2, 0, 2}},
			&node{name: "game", components: has(component{114, fields})})...).load(t, asTheGame)
	}
	for _, field := range strings.Fields("playerTrans m_PlayerTransform _player transPlayer heroGo localPlayer playerSpawnPoint hero_born_pos") {
		r := load(field + ": {fileID: 51}")
		wantSummary(t, r, "(the object one)")
		edited := editable(r)
		edited.Player.Position.X = 0
		roundTrip(t, r, edited)
	}
	for _, field := range strings.Fields("playerCamera playerPrefab spawnPoint layer") {
		wantSummary(t, load(field+": {fileID: 51}"), "spawn: (", "the colliders")
	}
	wantSummary(t, load("player: {fileID: 60}\nplayerTrans: {fileID: 51}"), "(the object two)")
	wantSummary(t, load("playerTrans: {fileID: 51}\nplayer: {fileID: 0}\nhero: 3"), "(the object one)")
	wantSummary(t, load("playerTrans: {fileID: 51}", group("Player")), "(the object one)")
	wantSummary(t, load("playerStart: {fileID: 51}", group("Player")), "(the object Player)")
}

func TestAnIconIsNotThePlayer(t *testing.T) {
	wantSummary(t, importCase(t, "ui-player.unity", unity.Options{}), "a free spot inside the walls")

	icon := &node{name: "Player", id: 100, at: xyz{1, 0, 1}}
	load := func(nodes ...*node) *unity.Result {
		text := sceneText(append(nodes, wall("w", 9, 9), &node{name: "hero", more: "  m_TagString: Player\n"})...)
		return files{"map.unity": strings.Replace(text, "!u!4 &51", "!u!224 &51", 1)}.load(t, asTheGame)
	}
	canvas := &node{name: "Canvas", id: 50, children: []*node{icon}, components: has(component{114, "player: {fileID: 101}"})}
	wantSummary(t, load(canvas), "(the object hero)")
	wantSummary(t, load(icon), "(the object hero)") // the tag says more than the name
	wantSummary(t, scene(wall("w", 9, 9), &node{name: "Player", more: "  m_Layer: 5\n"}).load(t, asTheGame), "the colliders")
}

func TestWhatABuildLeavesOutIsNotImported(t *testing.T) {
	wantSummary(t, importCase(t, "editor-only.unity", unity.Options{}), "3 boxes", "1 tagged EditorOnly")

	const tag = "  m_TagString: EditorOnly\n"
	f := files{"Gate.prefab": gate, "map.unity": sceneText(&node{name: "debug", more: tag, children: []*node{wall("below", 0, 0)}}) + instance(1, "Gate.prefab", 0, "20 m_TagString EditorOnly")}
	for _, opts := range []unity.Options{asTheGame, asDrawn} {
		wantColliders(t, f.load(t, opts), "Gate/right (1, 0) 1x1")
	}
	f.wantError(t, unity.Options{Root: "below"}, "1 tagged EditorOnly")
}
