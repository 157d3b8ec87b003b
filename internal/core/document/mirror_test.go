package document_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

func levelOf(t testing.TB, colliders ...string) *levels.Level {
	t.Helper()
	level, err := levels.Parse("level", []byte("colliders: ["+strings.Join(colliders, ", ")+"]"))
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestAMirrorImageIsExact(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		num := func(low, high int64) fixmath.Num { return fixmath.Num(rapid.Int64Range(low, high).Draw(t, "number")) }
		point := func() fixmath.Vec { return fixmath.Vec{X: num(-9000, 9000), Z: num(-9000, 9000)} }
		box := levels.Collider{Name: "wall", Path: "Map/wall", Yaw: num(-180_000, 180_000)}
		box.Center, box.HalfX, box.HalfZ = point(), num(100, 5000), num(100, 5000)
		box.Right, box.Forward = physics.YawAxes(box.Yaw)
		how, about, body := document.Reflection(num(1, 3)), point(), point()
		added := document.Mirror{How: how, About: about}.Copies(&levels.Level{Colliders: []levels.Collider{box}}, []int{0}).Add
		if len(added) == 0 {
			t.Skip() // it is its own image
		}
		image, mirrored := added[0], body
		if how&document.InX != 0 {
			mirrored.X = 2*about.X - body.X
		}
		if how&document.InZ != 0 {
			mirrored.Z = 2*about.Z - body.Z
		}
		want, _ := box.DetectContact(body, 20*fixmath.One)
		got, _ := image.DetectContact(mirrored, 20*fixmath.One)
		if right, forward := physics.YawAxes(image.Yaw); got.Depth != want.Depth || right != image.Right || forward != image.Forward || image.Path != "" {
			t.Fatalf("the image of %+v is %+v", box, image)
		}
	})
}

func TestAnImageThatIsThereIsNotAddedAgain(t *testing.T) {
	level := levelOf(t,
		"{type: box, center: [0, 5], size: [4, 1]}", "{type: box, center: [0, 9], size: [4, 1], yaw: 90}",
		"{type: box, center: [3, 0], size: [2, 1]}", "{type: box, center: [-3, 0], size: [1, 2], yaw: 90}",
		"{type: cylinder, center: [7, 1], radius: 1}")
	added := document.Mirror{How: document.InX}.Copies(level, []int{0, 1, 2, 3, 4}).Add
	if want := levelOf(t, "{type: cylinder, center: [-7, 1], radius: 1}").Colliders; !slices.Equal(added, want) {
		t.Errorf("added %+v", added)
	}
}

func TestPasting(t *testing.T) {
	const wall, post = "{name: 墙, type: box, center: [1, 2], size: [4, 1], yaw: 30}", "{type: cylinder, center: [0, 0], radius: 1}"
	both := levelOf(t, wall, post)
	for pasted, want := range map[string][]levels.Collider{
		document.Copy(both, []int{0, 1}):                  both.Colliders,
		"name: Other\r\ncolliders:\r\n  - " + wall:        both.Colliders[:1],
		`{"colliders": [` + post + "]}":                   both.Colliders[1:],
		"  # two\n  - " + wall + "\n  - " + post + "\n":   both.Colliders,
		"- " + wall + "\r\n    - " + post:                 both.Colliders,
		" " + wall + " # one\n":                           both.Colliders[:1],
		"- type: cylinder\n  center: [0, 0]\n  radius: 1": both.Colliders[1:],
	} {
		if e, err := document.Paste(levels.New(), pasted); err != nil || !slices.Equal(e.Add, want) {
			t.Errorf("%q gave %+v, %v", pasted, e.Add, err)
		}
	}
	if e, _ := document.Paste(both, post); len(e.Add) != 1 || e.Add[0].Center != (fixmath.Vec{X: fixmath.One, Z: -fixmath.One}) {
		t.Errorf("on top of itself it gave %+v", e.Add)
	}
	for pasted, want := range map[string]string{
		"": "holds no colliders", "hello": "holds no colliders", "colliders: []": "holds no colliders", "- milk\n- eggs": "holds no colliders",
		"\x00\xff": "holds no colliders", "{type: cone}": "cone", "{type: box, center: [0, 0]}": "size",
	} {
		if _, err := document.Paste(both, pasted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", pasted, err)
		}
	}
}
