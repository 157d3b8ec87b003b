package unity_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

func TestMistakesOfAWriterAreCaught(t *testing.T) {
	prefab := sceneText(&node{name: "Part", id: 10, components: has(box, renderer), children: []*node{
		{name: "off", id: 20, inactive: true, components: has(box)}}})
	original := sceneText(&node{name: "EnvRoot", id: 50, instancesAsChildren: []int{901}, children: []*node{
		{name: "North", id: 100, at: xyz{0, 0, 5}, components: has(box, renderer), children: []*node{
			{name: "Hidden", id: 200, at: xyz{0, 0, -2}, inactive: true, components: has(box)},
			{name: "Torch", id: 300, at: xyz{0, 7, 0}, components: has(renderer)}}},
		{name: "Gate", id: 400, at: xyz{9, 0, 0}, components: has(box.with("m_IsTrigger: 0"), script)},
		{name: "Spare", id: 500, at: xyz{-9, 0, 0}, components: has(box)},
		{name: "Door", id: 600, at: xyz{-7, 0, 0}, inactive: true, components: has(box, pointingAt(602))},
	}}) + instance(900, "Part.prefab", 51, "11 m_LocalPosition.z -4") + stripped(4, 901, 11, 900)
	path := filepath.Join(files{"map.unity": header, "map.prefab": original, "Part.prefab": prefab}.write(t), "..", "map.prefab")
	r, err := importFile(path, unity.Options{Root: "/", Shapes: unity.ShapesTransform})
	must(t, err)
	edited := editable(r) // Part, North, Gate, Spare
	edited.Colliders[1].Center.Z += fixmath.One
	edited.Colliders[3] = filler("Wall 😀", 0)
	plan := apply.NewPlan(r, edited, r.Origin())
	right, _, err := plan.Write(disk.Files{}, original)
	must(t, err)

	var added int
	_, err = fmt.Sscanf(right[strings.LastIndex(right, "--- !u!4 &"):], "--- !u!4 &%d", &added)
	must(t, err)
	listed := fmt.Sprintf("  - {fileID: %d}\n", added)
	const overrides = "    m_Modifications:\n"
	override := func(target int, property, value string) []string {
		return []string{overrides, fmt.Sprintf("%s    - target: {fileID: %d, guid: 0, type: 3}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: 0}\n", overrides, target, property, value)}
	}
	for name, c := range map[string]struct {
		replace []string
		want    string
	}{
		"a second top object":                {[]string{listed, "", "m_Father: {fileID: 51}\n  m_RootOrder: 5", "m_Father: {fileID: 0}\n  m_RootOrder: 5"}, "2 top objects"},
		"a surrogate pair":                   {[]string{`\U0001F600`, `\uD83D\uDE00`}, "would not be valid YAML"},
		"a child that is not listed":         {[]string{listed, ""}, "would disagree"},
		"a component that is not listed":     {[]string{"  - component: {fileID: 103}\n", ""}, "would disagree"},
		"a listed component that has gone":   {[]string{"  - component: {fileID: 501}\n", "  - component: {fileID: 501}\n  - component: {fileID: 502}\n"}, "would refer to 502"},
		"a collider that a script refers to": {[]string{"  - component: {fileID: 602}\n", "", box.text(602, 600), ""}, "id 603 would refer to 602"},
		"a gate without its collider":        {[]string{"  - component: {fileID: 402}\n", "", box.with("m_IsTrigger: 0").text(402, 400), ""}, "EnvRoot/Gate would not be"},
		"a wall that is a trigger":           {[]string{"m_IsTrigger: 0\n  m_Size", "m_IsTrigger: 1\n  m_Size"}, "EnvRoot/Gate would not be"},
		"an inactive child that moves":       {[]string{"{x: 0, y: 0, z: -3}", "{x: 0, y: 0, z: -2}"}, "EnvRoot/North/Hidden would not be"},
		"a stretched mesh":                   {[]string{"y: 7, z: 0}\n  m_LocalScale: {x: 1,", "y: 7, z: 0}\n  m_LocalScale: {x: 3,"}, "EnvRoot/North/Torch would not be"},
		"a lost mesh":                        {[]string{"  - component: {fileID: 302}\n", "", renderer.text(302, 300), ""}, "added or lost"},
		"a script's value":                   {[]string{"openSeconds: 3", "openSeconds: 4"}, "the Component on line"},
		"an inactive part of a prefab":       {override(21, "m_LocalPosition.x", "1"), "EnvRoot/Part/off would not be"},
		"a renderer in a prefab":             {override(13, "m_Enabled", "0"), "the PrefabInstance on line"},
		"a renderer taken from a prefab":     {[]string{overrides, "    m_RemovedComponents:\n    - {fileID: 13, guid: 0, type: 3}\n" + overrides}, "EnvRoot/Part would not be"},
		"a new object elsewhere":             {[]string{"{x: -97.656,", "{x: 1,"}, "would not be as the list"},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, right, c.replace[0])
			_, err := plan.Verify(disk.Files{}, original, strings.NewReplacer(c.replace...).Replace(right))
			wantText(t, fmt.Sprint(err), c.want)
			testkit.Translated(t, err)
		})
	}
}

// applyCase returns a scene of testdata and the level beside it.
func applyCase(t *testing.T, dir, scene, level string) (*unity.Result, *levels.Level) {
	t.Helper()
	edited, err := levels.Load(testkit.Testdata("scenes", "apply", dir, level))
	must(t, err)
	return importCase(t, filepath.Join("apply", dir, scene), unity.Options{}), edited
}

func TestAnInactiveChildStaysWhereItIs(t *testing.T) {
	r, edited := applyCase(t, "inactive-child", "inact.unity", "inact.yaml")
	if held := holdsOthers(t, r, roundTrip(t, r, edited)); held != 1 {
		t.Errorf("%d colliders stayed", held)
	}
	wantText(t, listOf(text.English, r, edited), "North: Mesh is resized  12, 1, 2  →  14, 1, 4", "North/Torch: Mesh moves  4.8, 1, 3.8  →  5.6, 1, 3.6",
		"Change EnvCollider/North/Gate2", "BoxCollider Size  1, 1, 1  →  0.8571, 1, 0.5")
}

func TestAColliderThatCannotStayTakesForce(t *testing.T) {
	parent := &node{name: "w", components: has(box), children: []*node{{name: "sign", id: 100, inactive: true, components: has(box)}}}
	r := files{"map.unity": strings.Replace(sceneText(parent), "!u!4 &101", "!u!224 &101", 1)}.load(t, asTheGame)
	edited := editable(r)
	edited.Colliders[0].Center.X = fixmath.One
	_, err := write(t, r, edited)
	wantText(t, fmt.Sprint(err), "the BoxCollider of w/sign cannot be kept in place")
	wantText(t, listOf(text.English, r, edited), "Also w/sign: BoxCollider moves")
	roundTrip(t, r, edited)
}

func TestANewObjectInAPrefabGoesUnderItsTop(t *testing.T) {
	r, edited := applyCase(t, "two-roots", "Walls.prefab", "level.yaml")
	changed, _ := comesBack(t, r, edited)
	user := files{"map.unity": header + instance(1, "Walls.prefab", 0), "Walls.prefab": changed}
	wantColliders(t, user.load(t, asDrawn), "Walls (0, 5) 4x1", "Walls/Wall 😀 (0, -5) 4x1")
}

func TestAnEmojiIsWrittenAsUnityWritesIt(t *testing.T) {
	r, edited := applyCase(t, "emoji", "room.unity", "level.yaml")
	changed := roundTrip(t, r, edited)
	wantText(t, changed, `m_Name: "North \U0001F600"`)
	wantYAML(t, changed, "North 😀")
}

func TestRemovingAColliderThatAScriptMayNeed(t *testing.T) {
	r, edited := applyCase(t, "required", "room.unity", "level.yaml")
	_, err := write(t, r, edited)
	wantText(t, fmt.Sprint(err), "EnvCollider/North: the object has a script, which may need the collider")
	testkit.Translated(t, err)
	roundTrip(t, r, edited) // with force

	r = scene(&node{name: "w", components: has(box, box, script)}).load(t, asTheGame)
	edited = editable(r)
	edited.Colliders = edited.Colliders[:1]
	if _, err := write(t, r, edited); err != nil {
		t.Errorf("the script still has a BoxCollider, but: %v", err)
	}
}

func TestRemovingAColliderThatIsReferredTo(t *testing.T) {
	remove := func(r *unity.Result) error {
		edited := editable(r)
		edited.Colliders = slices.DeleteFunc(edited.Colliders, func(c levels.Collider) bool { return c.Name == "Spare" })
		return apply.NewPlan(r, edited, r.Origin()).Refusal()
	}
	for name, holder := range map[string]string{"map.unity": "Walls.prefab", "unpacked.unity": "unpacked.unity"} {
		err := remove(importCase(t, "apply/prefab-reference/Assets/"+name, unity.Options{}))
		wantText(t, fmt.Sprint(err), "Walls/Spare: line ", holder+" refers to the collider")
	}
	prefab := sceneText(&node{name: "Spare", id: 10, components: has(box), children: []*node{{name: "user", id: 20, components: has(pointingAt(12))}}})
	const cleared = "22 door ''"
	redirected := strings.Replace(instance(200, "a.prefab", 0, "10 m_Name Other", cleared), "objectReference: {fileID: 0}\n  m_", "objectReference: {fileID: 101}\n  m_", 1)
	for name, c := range map[string]struct {
		instances string
		refers    bool
	}{
		"the prefab's own":   {instance(100, "a.prefab", 0), true},
		"a cleared field":    {instance(100, "a.prefab", 0, cleared), false},
		"a removed script":   {instance(100, "a.prefab", 0, "m_RemovedComponents:", "- {fileID: 22, guid: 0, type: 3}"), false},
		"a removed object":   {instance(100, "a.prefab", 0, "m_RemovedGameObjects:", "- {fileID: 20, guid: 0, type: 3}"), false},
		"another's override": {instance(100, "a.prefab", 0, cleared) + stripped(65, 101, 12, 100) + redirected, true},
	} {
		if err := remove(files{"a.prefab": prefab, "map.unity": header + c.instances}.load(t, asTheGame)); (err != nil) != c.refers {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAddingAmongScriptBackedWallsTakesForce(t *testing.T) {
	r := importCase(t, "apply/script-backed.unity", unity.Options{})
	_, err := write(t, r, withFiller(r))
	wantText(t, fmt.Sprint(err), "filler: every wall has a collider script")
	testkit.Translated(t, err)
}

func TestWhichObjectsAreBare(t *testing.T) {
	with := func(name, more string, components ...component) *node {
		return &node{name: name, more: more, components: components}
	}
	r := scene(group("EnvRoot", with("a", "", box), with("b", "  m_TagString: Untagged\n", box),
		with("trigger", "", box.with("m_IsTrigger: 1")), with("layer", "  m_Layer: 9\n", box), with("tag", "  m_TagString: Gate\n", box), group("elsewhere", with("c", "", box)),
		with("mesh", "", box, renderer), with("script", "", box, script), with("body", "", box, component{54, "m_Mass: 1"}), with("two", "", box, sphere),
		&node{name: "parent", components: has(box), children: []*node{group("marker")}}, with("Player", "", box),
		&node{name: "object", id: 100, components: has(box)}, &node{name: "transform", id: 200, components: has(box)}, &node{name: "collider", id: 300, components: has(box)},
	), with("game", "", pointingAt(100), pointingAt(201), pointingAt(302))).load(t, unity.Options{})
	var groups []int
	for _, o := range r.Objects(withFiller(r), r.Origin()) {
		groups = append(groups, o.Group)
	}
	if want := []int{2, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}; !slices.Equal(groups, want) {
		t.Errorf("the groups are %v, want %v", groups, want)
	}
}
