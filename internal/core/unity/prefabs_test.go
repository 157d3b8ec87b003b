package unity_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/unity"
)

// gate has the ids 10 (GameObject) and 11 (Transform); left has 20, 21 and its box 22; right 30 to 32.
var gate = sceneText(&node{name: "Gate", id: 10, children: []*node{
	{name: "left", id: 20, at: xyz{-1, 0, 0}, components: has(box)},
	{name: "right", id: 30, at: xyz{1, 0, 0}, components: has(box)},
}})

func TestOverridesInBothFormats(t *testing.T) {
	text := sceneText(&node{name: "EnvRoot", id: 50, instancesAsChildren: []int{301, 201, 101}, children: []*node{wall("own", 0, 0)}}) +
		instance(100, "Gate.prefab", 51, "10 m_Name Gate #1", "11 m_LocalPosition.z 5", "21 m_LocalScale.x 3", "32 m_Size.z 2", "22 m_Name no", "99 m_Name gone") +
		instance(200, "Gate.prefab", 51, "11 m_LocalRotation.y 1", "11 m_LocalRotation.w 0", "30 m_IsActive 0") +
		instance(300, "Gate.prefab", 51, "m_RemovedComponents:", "- {fileID: 22, guid: 0, type: 3}") +
		stripped(4, 101, 11, 100) + stripped(4, 201, 11, 200) + stripped(4, 301, 11, 300)
	old := strings.NewReplacer("m_PrefabInstance", "m_PrefabInternal", "m_CorrespondingSourceObject", "m_PrefabParentObject",
		"m_SourcePrefab", "m_ParentPrefab", "PrefabInstance:", "Prefab:", "- component:", "- 4:")
	const self = "--- !u!1001 &100100000\nPrefab:\n  m_ParentPrefab: {fileID: 0}\n  m_IsPrefabParent: 1\n"
	for _, f := range []files{{"map.unity": text, "Gate.prefab": gate}, {"map.unity": old.Replace(text), "Gate.prefab": old.Replace(gate) + self}} {
		r := f.load(t, unity.Options{})
		wantColliders(t, r, "EnvRoot/Gate/right (1, 0) 1x1", "EnvRoot/Gate/left (1, 0) 1x1 right(-1, 0)",
			"EnvRoot/Gate #1/left (-1, 5) 3x1", "EnvRoot/Gate #1/right (1, 5) 1x1", "EnvRoot/own (0, 0) 1x1")
		wantWarnings(t, r, "EnvRoot/Gate #1/right ignored-size 3 (1, 5) 1x2")
		if len(r.Files) != 2 || filepath.Base(r.Files[1]) != "Gate.prefab" {
			t.Errorf("read %q", r.Files)
		}
	}
}

func TestNestedPrefabsAndVariants(t *testing.T) {
	const inFort, inVariant = 4096, 8192
	f := files{
		"Gate.prefab":    gate,
		"Fort.prefab":    sceneText(&node{name: "Fort", id: 60, scale: xyz{2, 2, 2}}) + instance(inFort, "Gate.prefab", 61, "21 m_LocalPosition.z 1", "31 m_LocalPosition.z 1"),
		"Variant.prefab": header + instance(inVariant, "Fort.prefab", 0, "60 m_Name Variant", fmt.Sprint(inFort^31, " m_LocalPosition.z 2")),
		"map.unity":      header + instance(7, "Variant.prefab", 0, fmt.Sprint(inVariant^inFort^21, " m_LocalPosition.x -4")),
	}
	wantColliders(t, f.load(t, asDrawn), "Variant/Gate/left (-8, 2) 2x2", "Variant/Gate/right (2, 4) 2x2")

	r, err := importFile(filepath.Join(filepath.Dir(f.write(t)), "Fort.prefab"), asDrawn)
	if err != nil {
		t.Fatal(err)
	}
	wantColliders(t, r, "Fort/Gate/left (-2, 2) 2x2", "Fort/Gate/right (2, 2) 2x2")
}

func TestAddedAndRemovedParts(t *testing.T) {
	child := func(name string, id int) string {
		text := sceneText(&node{name: name, id: id, components: has(box)})
		return strings.Replace(strings.TrimPrefix(text, header), "m_Father: {fileID: 0}", "m_Father: {fileID: 101}", 1)
	}
	r := files{"Gate.prefab": gate, "map.unity": header + child("last", 500) + child("first", 600) +
		instance(100, "Gate.prefab", 0, "m_RemovedGameObjects:", "- {fileID: 20, guid: 0, type: 3}", "m_AddedGameObjects:",
			"- targetCorrespondingSourceObject: {fileID: 11, guid: 0,", "    type: 3}", "  insertIndex: -1", "  addedObject: {fileID: 501}",
			"- targetCorrespondingSourceObject: {fileID: 11, guid: 0, type: 3}", "  insertIndex: 0", "  addedObject: {fileID: 601}") +
		instance(200, "Gate.prefab", 0) +
		stripped(4, 101, 11, 100) + stripped(1, 102, 30, 100) + capsule.text(700, 102) +
		"--- !u!1660057539 &9223372036854775807\nSceneRoots:\n  m_Roots:\n  - {fileID: 200}\n  - {fileID: 100}\n",
	}.load(t, asDrawn)
	wantColliders(t, r, "Gate/left (-1, 0) 1x1", "Gate/right (1, 0) 1x1",
		"Gate/first (0, 0) 1x1", "Gate/right (1, 0) 1x1", "Gate/right (1, 0) r0.5", "Gate/last (0, 0) 1x1")
}

func TestRootInsideAnInstance(t *testing.T) {
	game := sceneText(&node{name: "game", components: has(component{114, "transEnvCollider: {fileID: 101}"})})
	r := files{"Gate.prefab": gate, "map.unity": game + instance(100, "Gate.prefab", 0) + stripped(4, 101, 31, 100)}.load(t, unity.Options{})
	wantColliders(t, r, "Gate/right (1, 0) 1x1")
}

func TestInstanceStoredInFullIsNotExpandedAgain(t *testing.T) {
	full := strings.ReplaceAll(gate, "Transform:\n", "Transform:\n  m_PrefabInternal: {fileID: 100}\n")
	r := files{"Gate.prefab": gate, "map.unity": full + instance(100, "Gate.prefab", 0)}.load(t, asTheGame)
	wantSummary(t, r, "2 boxes")
}

func TestPrefabsThatCannotBeRead(t *testing.T) {
	f := files{"Binary.prefab": "\x00\x00\x37", "Rock.fbx": "", "Broken.prefab": gate + "<<<<<<< HEAD\n"}
	place := func(parent int) string {
		return instance(100, "Lost.prefab", parent, "5 m_Name Lost") + instance(200, "Binary.prefab", parent) +
			instance(300, "Rock.fbx", parent, "100000 m_Name Stone") + stripped(1, 301, 100002, 300) + box.text(302, 301)
	}
	root := sceneText(&node{name: "EnvRoot", id: 50, children: []*node{wall("w", 0, 0)}}, &node{name: "Player", at: xyz{5, 0, 5}})
	f["map.unity"] = root + place(51)
	wantWarnings(t, f.load(t, unity.Options{}),
		"EnvRoot/Lost missing-prefab -1", "EnvRoot/Binary binary-prefab -1", "EnvRoot/Stone model-prefab -1", "EnvRoot/Stone/? unplaced -1")
	f["map.unity"] = root + place(0) + instance(400, "Broken.prefab", 0)
	wantWarnings(t, f.load(t, unity.Options{}))
	f["map.unity"] = root + instance(400, "Broken.prefab", 51)
	f.wantError(t, unity.Options{}, fmt.Sprintf("Broken.prefab:%d: unresolved merge conflict", strings.Count(gate, "\n")+1))
	f["map.unity"] = header + place(0)
	f.wantError(t, unity.Options{}, "no colliders", "missing-prefab", "Force Text")
}

func TestWherePrefabsAreFound(t *testing.T) {
	text := header + instance(1, "Gate.prefab", 0)
	wantSummary(t, files{"Assets/Kit/Assets/Scenes/map.unity": text, "Assets/Prefabs/Gate.prefab": gate}.load(t, asDrawn), "2 boxes")
	apart := files{"scenes/map.unity": text, "kit/Gate.prefab": gate}
	apart.wantError(t, asDrawn, "--assets")
	apart.wantError(t, unity.Options{Assets: "nowhere"}, "nowhere is not a folder")
	path := apart.write(t)
	if _, err := importFile(path, unity.Options{Assets: filepath.Join(path, "..", "..", "kit")}); err != nil {
		t.Error(err)
	}
}

func TestPrefabCycle(t *testing.T) {
	files{"map.unity": header + instance(1, "A.prefab", 0), "A.prefab": gate + instance(1, "B.prefab", 11), "B.prefab": gate + instance(1, "A.prefab", 11)}.
		wantError(t, asDrawn, "B.prefab:", "prefab cycle: A.prefab contains B.prefab contains A.prefab")
}

// multiplying returns a scene with 100 to the power of levels copies of leaf.
func multiplying(leaf *node, levels int) files {
	f := files{"0.prefab": sceneText(leaf), "map.unity": header + instance(1, fmt.Sprint(levels, ".prefab"), 0)}
	for level := 1; level <= levels; level++ {
		text := sceneText(&node{name: "group", id: 10})
		for i := range 100 {
			text += instance((i+1)<<(8*level-3), fmt.Sprint(level-1, ".prefab"), 11)
		}
		f[fmt.Sprint(level, ".prefab")] = text
	}
	return f
}

func TestInstancesThatMultiplyAreRefused(t *testing.T) {
	for _, leaf := range []*node{wall("w", 0, 0), group("no collider")} {
		f := multiplying(leaf, 2)
		text := header
		for i := range 1000 {
			text += instance(i+1, "2.prefab", 0)
		}
		f["map.unity"] = text
		f.wantError(t, asDrawn, "prefab instances expand past the limit")
	}
	f := multiplying(&node{name: "w", components: has(box, box, box, box, box, box, box)}, 2)
	f["map.unity"] += instance(2, "2.prefab", 0) + instance(3, "2.prefab", 0)
	f.wantError(t, asDrawn, "210000 colliders", "limit of 200000")
}
