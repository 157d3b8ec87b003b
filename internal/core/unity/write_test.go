package unity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func withFiller(r *unity.Result) *levels.Level {
	level := editable(r)
	level.Colliders = append(level.Colliders, filler("filler", 90*fixmath.One))
	return level
}

func TestANewObjectHasTheSettingsOfItsSiblings(t *testing.T) {
	trigger := has(box.with("m_IsTrigger: 1").with("m_Material: {fileID: 13400000, guid: ab, type: 2}"))
	f := scene(&node{name: "EnvRoot", id: 100, children: []*node{wall("odd", 0, 0), {name: "w", components: trigger}, {name: "w", components: trigger}}})
	f["map.unity"] = strings.ReplaceAll(f["map.unity"], "  m_Name: w", "  m_Layer: 9\n  m_Name: w")
	r := f.load(t, unity.Options{})
	changed := roundTrip(t, r, withFiller(r))
	var id int
	added := changed[strings.LastIndex(changed, "--- !u!1 &"):]
	if _, err := fmt.Sscanf(added, "--- !u!1 &%d", &id); err != nil {
		t.Fatal(err)
	}
	const links = "  m_ObjectHideFlags: 0\n  m_CorrespondingSourceObject: {fileID: 0}\n  m_PrefabInstance: {fileID: 0}\n  m_PrefabAsset: {fileID: 0}"
	want := fmt.Sprintf(`--- !u!1 &%[1]d
GameObject:
%[4]s
  serializedVersion: 6
  m_Component:
  - component: {fileID: %[2]d}
  - component: {fileID: %[3]d}
  m_Layer: 9
  m_Name: filler
  m_TagString: Untagged
  m_Icon: {fileID: 0}
  m_NavMeshLayer: 0
  m_StaticEditorFlags: 0
  m_IsActive: 1
--- !u!4 &%[2]d
Transform:
%[4]s
  m_GameObject: {fileID: %[1]d}
  m_LocalRotation: {x: 0, y: 0.70710677, z: 0, w: 0.70710677}
  m_LocalPosition: {x: -53.597, y: 0, z: 95.776}
  m_LocalScale: {x: 4.22, y: 1, z: 0.928}
  m_Children: []
  m_Father: {fileID: 101}
  m_RootOrder: 3
  m_LocalEulerAnglesHint: {x: 0, y: 90, z: 0}
--- !u!65 &%[3]d
BoxCollider:
%[4]s
  m_GameObject: {fileID: %[1]d}
  m_Material: {fileID: 13400000, guid: ab, type: 2}
  m_IsTrigger: 1
  m_Enabled: 1
  serializedVersion: 2
  m_Size: {x: 1, y: 1, z: 1}
  m_Center: {x: 0, y: 0, z: 0}
`, id, id+1, id+2, links)
	want = strings.Replace(f["map.unity"], "  m_Father: {fileID: 0}", fmt.Sprintf("  - {fileID: %d}\n  m_Father: {fileID: 0}", id+1), 1) + want
	if diff := cmp.Diff(want, changed); diff != "" {
		t.Errorf("the scene (-want +got):\n%s", diff)
	}
}

func TestWhereANewObjectIsListed(t *testing.T) {
	prefab := sceneText(&node{name: "EnvRoot", id: 100, children: []*node{wall("w", 0, 0)}})
	const roots = "--- !u!1660057539 &9223372036854775807\nSceneRoots:\n  m_Roots:\n  - {fileID: 101}\n"
	for name, c := range map[string]struct{ scene, root, want string }{
		"an empty root":           {asUnity2022(sceneText(group("EnvRoot"))), "", "  m_Children:\n  - {fileID: "},
		"no last line end":        {strings.TrimSuffix(prefab, "\n"), "", "m_Name: filler"},
		"the top":                 {prefab, "/", "m_Father: {fileID: 0}\n  m_RootOrder: 1\n"},
		"the top, since 2022":     {asUnity2022(prefab) + roots, "/", "z: 0}\n" + roots + "  - {fileID: "},
		"the top, with no list":   {asUnity2022(prefab) + roots[:strings.Index(roots, "  m_Roots")], "/", "m_Father: {fileID: 0}\n  m_Local"},
		"an instance":             {header + instance(7, "a.prefab", 0), "", "stripped\nTransform:\n  m_CorrespondingSourceObject: {fileID: 101, guid: "},
		"a known instance":        {header + instance(7, "a.prefab", 0) + stripped(4, 8, 101, 7), "", "m_Father: {fileID: 8}\n  m_RootOrder: 1\n"},
		"an instance, since 2022": {header + instance(7, "a.prefab", 0, "m_AddedGameObjects: []"), "", "type: 3}\n      insertIndex: -1\n      addedObject: {fileID: "},
	} {
		t.Run(name, func(t *testing.T) {
			r := files{"map.unity": c.scene, "a.prefab": prefab}.load(t, unity.Options{Root: c.root, Shapes: unity.ShapesTransform, MayBeEmpty: true})
			wantText(t, roundTrip(t, r, withFiller(r)), c.want)
		})
	}
}

func TestAnInstanceThatIsStoredInFullGetsOverridesToo(t *testing.T) {
	stored := sceneText(group("EnvRoot", &node{name: "a", id: 100, components: has(box)}, &node{name: "b", id: 200, components: has(box)}))
	for _, id := range []int{101, 202} {
		head := map[int]string{101: "&101\nTransform:\n", 202: "&202\nComponent:\n"}[id]
		stored = strings.Replace(stored, head, fmt.Sprintf("%s  m_PrefabParentObject: {fileID: 9%d, guid: 0, type: 2}\n  m_PrefabInternal: {fileID: 7}\n", head, id), 1)
	}
	r := files{"map.unity": stored + asUnity5(instance(7, "a.prefab", 0))}.load(t, unity.Options{})
	edited := editable(r)
	edited.Colliders = edited.Colliders[:1]
	edited.Colliders[0].Center.X = 2 * fixmath.One
	wantText(t, roundTrip(t, r, edited), "m_LocalPosition: {x: 2, y: 0, z: 0}",
		"    - target: {fileID: 9101, guid: "+guid("a.prefab")+", type: 2}\n      propertyPath: m_LocalPosition.x\n      value: 2\n",
		"    m_RemovedComponents:\n    - {fileID: 9202, guid: ")
}

func TestRemovingAColliderThatAnInstanceAdded(t *testing.T) {
	base := header + instance(7, "a.prefab", 0, "m_AddedComponents:", "- targetCorrespondingSourceObject: {fileID: 100, guid: 0, type: 3}", "  addedObject: {fileID: 9}") + stripped(1, 8, 100, 7)
	r := files{"map.unity": base + capsule.text(9, 8), "a.prefab": sceneText(&node{name: "EnvRoot", id: 100, components: has(box)})}.load(t, unity.Options{})
	edited := editable(r)
	edited.Colliders = edited.Colliders[:1]
	if got, want := roundTrip(t, r, edited), header+instance(7, "a.prefab", 0, "m_AddedComponents: []")+stripped(1, 8, 100, 7); got != want {
		t.Errorf("the scene is:\n%s", got)
	}
}

func TestWhatCannotBeExpressedIsRefusedByName(t *testing.T) {
	base := sceneText(group("EnvRoot", &node{name: "a", id: 100, components: has(box)}, wall("b", 5, 0)))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(base)
	move := func(l *levels.Level) { l.Colliders[0].Center.X = fixmath.One }
	remove := func(l *levels.Level) { l.Colliders = l.Colliders[1:] }
	tall := func(name string, y float32) *node { return &node{name: name, at: xyz{0, y, 0}, components: has(box)} }
	for want, c := range map[string]struct {
		scene   string
		options unity.Options
		edit    func(*levels.Level)
	}{
		"EnvRoot/a: it has a RectTransform":                     {strings.Replace(base, "!u!4 &101", "!u!224 &101", 1), asTheGame, move},
		"EnvRoot/a: line 5 of map.unity refers to the collider": {strings.Replace(base, header, header+"--- !u!114 &5\nMonoBehaviour:\n  door: {fileID: 102}\n", 1), asTheGame, remove},
		"EnvRoot/a: no Transform was found":                     {base, asDrawn, func(l *levels.Level) { l.Colliders[0].Center.Y = fixmath.One }},
		"not UTF-8":                                             {wide, asTheGame, move},
		"Player: the player's object has one of":                {strings.Replace(base, "m_Name: a", "m_Name: Player", 1), asTheGame, move},
		"would not import: ":                                    {base, asTheGame, func(l *levels.Level) { l.Colliders[0].Name = "EnvRoot" }},
		"Player would put the spawn point at (5, 0":             {base, asTheGame, func(l *levels.Level) { l.Colliders[1].Name = "Player" }},
		"pass --height 0": {sceneText(tall("a", 0), tall("b", 0), tall("c", 0), tall("up", 5), tall("up", 5)), asDrawn,
			func(l *levels.Level) { l.Colliders = l.Colliders[2:] }},
	} {
		r := files{"map.unity": c.scene}.load(t, c.options)
		edited := editable(r)
		c.edit(edited)
		changed, err := write(t, r, edited)
		if err == nil || changed != "" {
			t.Fatalf("no refusal with %q", want)
		}
		wantText(t, err.Error(), "map.unity: the level cannot be written", want)
		testkit.Translated(t, err)
	}
}
