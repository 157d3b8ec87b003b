package unity_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// The ids of the top object of any model since 2019.
const modelObject, modelTransform = 919132149155446097, -8679921383154817045

// placing returns the overrides that Unity writes for every instance, and then more of the same Transform.
func placing(transform, x, z int, more ...string) (lines []string) {
	for _, line := range append([]string{fmt.Sprint("m_LocalPosition.x ", x), "m_LocalPosition.y 0", fmt.Sprint("m_LocalPosition.z ", z),
		"m_LocalRotation.x 0", "m_LocalRotation.y 0", "m_LocalRotation.z 0", "m_LocalRotation.w 1"}, more...) {
		lines = append(lines, fmt.Sprint(transform, " ", line))
	}
	return lines
}

var scaled = []string{"m_LocalScale.x 4", "m_LocalScale.y 1", "m_LocalScale.z 2"}

// rock is an instance of Rock.fbx with a box added to one of its objects.
func rock(id, parent, object int, overrides ...string) string {
	return instance(id, "Rock.fbx", parent, overrides...) + stripped(1, id+1, object, id) + box.text(id+2, id+1)
}

// withRock returns a project whose root has the Transform 51. The model's .meta file ends in settings.
func withRock(settings string, documents ...string) files {
	return files{"Rock.fbx": "", "Rock.fbx.meta": "guid: " + guid("Rock.fbx") + "\r\nModelImporter:\r\n" + settings,
		"map.unity": sceneText(&node{name: "EnvRoot", id: 50}, &node{name: "Player", at: xyz{-9, 0, -9}}) + strings.Join(documents, "")}
}

const noColliders = "  meshes:\r\n    addColliders: 0\r\n"

func TestAColliderOnAModelIsPlacedByItsOverrides(t *testing.T) {
	child := placing(400000, 8, 8) // it has as many overrides as the top object
	for name, c := range map[string]struct {
		object, transform int
		settings          string
		more              []string
	}{
		"today's ids":         {modelObject, modelTransform, "", child},
		"those of 2019":       {-927199367670048503, -4216859302048453862, "", child},
		"old ids":             {100004, 400004, "", []string{"400000 m_LocalPosition.x 8", "100000 m_Name Child"}},
		"old ids, named":      {100004, 400004, "", append(child, "100004 m_Name Rock")},
		"old ids, listed":     {100004, 400004, "  fileIDToRecycleName:\n    100000: Child\n    100004: //RootNode\n    400004: //RootNode\n    2300004: //RootNode\n", child},
		"old ids, in a table": {100004, 400004, "  internalIDToNameTable:\n  - first:\n      1: 100004\n    second: //RootNode\n  - first:\n      4: 400004\n    second: //RootNode\n", child},
		"another importer's":  {77, 88, "", []string{"77 m_Name Rock"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := withRock(c.settings+noColliders, rock(100, 51, c.object, slices.Concat(c.more, placing(c.transform, 3, 5, scaled...))...)).load(t, unity.Options{})
			wantColliders(t, r, "EnvRoot/Rock (3, 5) 4x2")
			wantWarnings(t, r)

			edited := editable(r)
			box := &edited.Colliders[0]
			box.Name, box.Center.X, box.HalfX = "Stone", fixmath.One, 3*fixmath.One
			box.Right, box.Forward = physics.YawAxes(30 * fixmath.One)
			roundTrip(t, r, edited)
			edited.Colliders = []levels.Collider{filler("filler", 0)}
			roundTrip(t, r, edited)
		})
	}
}

func TestModelsThroughVariants(t *testing.T) {
	const inVariant, inWall = 4096, 1 << 20
	flat := func(instance, id int) int { return (instance ^ id) & math.MaxInt64 }
	f := withRock(noColliders)
	f["map.unity"] = sceneText(&node{name: "EnvRoot", id: 50, instancesAsChildren: []int{105, 205, 305}}, &node{name: "Player", at: xyz{-9, 0, -9}}) +
		stripped(4, 105, flat(inVariant, modelTransform), 100) + stripped(4, 205, flat(inWall, flat(inVariant, modelTransform)), 200) +
		stripped(4, 305, flat(inVariant, modelTransform), 300) +
		instance(100, "Variant.prefab", 51, placing(flat(inVariant, modelTransform), 3, 5)...) +
		instance(200, "Wall.prefab", 51, placing(flat(inWall, flat(inVariant, modelTransform)), 7, 1, "m_LocalScale.x 6")...) +
		instance(300, "Bare.prefab", 51, placing(flat(inVariant, modelTransform), 0, 9, scaled...)...) +
		stripped(1, 301, flat(inVariant, modelObject), 300) + box.text(302, 301)
	f["Variant.prefab"] = header + rock(inVariant, 0, modelObject, placing(modelTransform, 0, 0, scaled...)...)
	f["Wall.prefab"] = header + instance(inWall, "Variant.prefab", 0, fmt.Sprint(flat(inVariant, modelObject), " m_Name Wall"))
	f["Bare.prefab"] = header + instance(inVariant, "Rock.fbx", 0, placing(modelTransform, 0, 0)...)
	r := f.load(t, unity.Options{})
	wantColliders(t, r, "EnvRoot/Rock (3, 5) 4x2", "EnvRoot/Wall (7, 1) 6x2", "EnvRoot/Rock (0, 9) 4x2")
	wantWarnings(t, r)
	for seed := range uint64(20) {
		edited := editable(r)
		newDice(seed).edit(edited, 3, awkwardNames...)
		roundTrip(t, r, edited)
	}
}

func TestWhatAModelDoesNotOverrideIsSaidOnce(t *testing.T) {
	below := strings.Replace(strings.TrimPrefix(sceneText(&node{name: "below", id: 900, at: xyz{0, 0, 2}, components: has(box)}), header), "m_Father: {fileID: 0}", "m_Father: {fileID: 301}", 1)
	r := withRock(noColliders, rock(100, 51, modelObject, placing(modelTransform, 3, 5, "m_LocalScale.x 4")...),
		rock(200, 51, modelObject, fmt.Sprint(modelObject, " m_Name Bare")),
		instance(300, "Rock.fbx", 51, placing(modelTransform, 9, 0)...), stripped(4, 301, modelTransform, 300), below,
		instance(400, "Rock.fbx", 51, placing(modelTransform, 0, 0)...)).load(t, unity.Options{})
	wantColliders(t, r, "EnvRoot/Rock (3, 5) 4x1", "EnvRoot/Bare (0, 0) 1x1", "EnvRoot/Rock/below (9, 2) 1x1")
	wantWarnings(t, r, "EnvRoot/Rock model-default -1")
	wantText(t, r.Warnings[0].String(), "position, rotation, scale of 3 models")

	edited := editable(r)
	edited.Colliders[0].Center.X, edited.Colliders[0].HalfX = 0, fixmath.One // the scene gives both
	roundTrip(t, r, edited)
	for want, edit := range map[string]func([]levels.Collider){
		"EnvRoot/Rock (number 1 of the 3 with this path, from the top): it is a model whose scale": func(c []levels.Collider) { c[0].HalfZ *= 2 },
		"EnvRoot/Bare: it is a model whose position":                                               func(c []levels.Collider) { c[1].Center.X++ },
		"EnvRoot/Rock/below: it lies under the model EnvRoot/Rock, whose":                          func(c []levels.Collider) { c[2].Center.X++ },
	} {
		edited := editable(r)
		edit(edited.Colliders)
		_, err := write(t, r, edited)
		wantText(t, fmt.Sprint(err), want)
		testkit.Translated(t, err)
	}
}

func TestWhatOnlyAModelsFileHas(t *testing.T) {
	top := rock(100, 51, modelObject, placing(modelTransform, 3, 5, scaled...)...)
	for _, settings := range []string{"  meshes:\n    addColliders: 1\n", ""} {
		r := withRock(settings, top).load(t, unity.Options{})
		wantColliders(t, r, "EnvRoot/Rock (3, 5) 4x2")
		wantWarnings(t, r, "EnvRoot/Rock model-prefab -1")
	}
	r := withRock(noColliders, top, rock(200, 51, 12345, placing(modelTransform, 0, 0)...),
		rock(300, 51, 100000, slices.Concat(placing(400000, 1, 1), placing(400002, 2, 2))...)).load(t, unity.Options{})
	wantWarnings(t, r, "EnvRoot/Rock/? unplaced -1", "EnvRoot/Rock unplaced -1")
	wantText(t, r.Warnings[0].String(), "a part inside a model")

	lost := files{"map.unity": withRock("", top)["map.unity"]}.load(t, unity.Options{}) // its ids still show that it is a model
	wantColliders(t, lost, "EnvRoot/Missing Prefab (3, 5) 4x2")
	wantWarnings(t, lost, "EnvRoot/Missing Prefab missing-prefab -1")
}

func TestNothingIsAddedUnderAnObjectThatWasNotRead(t *testing.T) {
	for root, documents := range map[string]string{
		"Rock/?":         rock(100, 51, 12345, placing(modelTransform, 0, 0, scaled...)...),
		"Missing Prefab": instance(100, "lost.prefab", 51),
	} {
		r := withRock(noColliders, documents).load(t, unity.Options{Root: root, MayBeEmpty: true})
		edited := editable(r)
		edited.Colliders = append(edited.Colliders, filler("filler", 0))
		_, err := write(t, r, edited)
		wantText(t, fmt.Sprint(err), root+"/filler: it would go under")
		testkit.Translated(t, err)
	}
}
