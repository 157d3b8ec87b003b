package unity_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/core/unity/apply"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var seeds = flag.Int("seeds", 120, "how many random scenes to edit and import again")

func editable(r *unity.Result) *levels.Level {
	level := *r.Level
	level.Colliders = slices.Clone(level.Colliders)
	return &level
}

// listOf returns the changes that give an edited level, as they are printed.
func listOf(l text.Lang, r *unity.Result, edited *levels.Level) string {
	return text.Join(text.Verbatim("\n"), apply.NewPlan(r, edited, r.Origin()).Changes).In(l)
}

// applyByHand does what a designer would: it reads the printed list, and knows nothing else of the changes.
func applyByHand(t *testing.T, root *node, list string) {
	t.Helper()
	byPath := map[string][]*node{}
	var walk func(n *node, path string)
	walk = func(n *node, path string) {
		byPath[path] = append(byPath[path], n)
		for _, c := range n.children {
			walk(c, path+"/"+c.name)
		}
	}
	walk(root, root.name)
	find := func(where string) *node {
		path, number, _ := strings.Cut(where, " (number ")
		nth := 1
		if _, err := fmt.Sscan(number, &nth); err != nil && len(byPath[path]) != 1 {
			t.Fatalf("%s names %d objects", where, len(byPath[path]))
		}
		return byPath[path][nth-1]
	}
	var n *node
	for line := range strings.SplitSeq(list, "\n") {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if _, after, changed := strings.Cut(rest, "→"); changed {
			rest = after
		}
		switch rest = strings.TrimSpace(rest); verb {
		case "Change":
			n = find(rest)
		case "Remove":
			_, where, _ := strings.Cut(rest, " from ")
			n = find(where)
			n.components = nil
		case "Add":
			path, _, _ := strings.Cut(rest, ":")
			n = &node{name: strings.TrimPrefix(path, root.name+"/"), components: has(box)}
			if strings.Contains(rest, "CapsuleCollider") {
				n.components = has(capsule)
			}
			root.children = append(root.children, n)
		case "Name":
			n.name = rest
		case "Position", "Rotation", "Scale":
			v := map[string]*xyz{"Position": &n.at, "Rotation": &n.euler, "Scale": &n.scale}[verb]
			if _, err := fmt.Sscanf(rest, "X %g Y %g Z %g", &v[0], &v[1], &v[2]); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
	}
}

// outlines describes a level exactly, but for the order of its colliders and the signs of their axes.
func outlines(level *levels.Level) (all []string) {
	for _, c := range level.Colliders {
		for _, axis := range []*fixmath.Vec{&c.Right, &c.Forward} {
			if axis.X < 0 || axis.X == 0 && axis.Z < 0 {
				*axis = axis.Neg()
			}
		}
		all = append(all, fmt.Sprint(c.Name, " ", outline(c.Collider), c.Forward))
	}
	slices.Sort(all)
	return append(all, fmt.Sprint("spawn ", level.Player.Position))
}

func TestChangesGiveTheEditedLevel(t *testing.T) {
	for seed := range uint64(*seeds) {
		d := newDice(seed)
		root, opts := d.root(), d.options
		r := scene(root).load(t, opts)
		edited := editable(r)
		d.edit(edited, 11, "renamed")

		list := listOf(text.English, r, edited)
		applyByHand(t, root, list)
		if got, want := outlines(scene(root).load(t, opts).Level), outlines(edited); !slices.Equal(got, want) || strings.Contains(list, "exactly") {
			t.Fatalf("seed %d:\n%s\ngot\n%s\nwant\n%s", seed, list, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestChangesReadWell(t *testing.T) {
	r := scene(&node{name: "EnvRoot", euler: xyz{0, 90, 0}, children: []*node{
		wall("Wall", 0, 0),
		{name: "Wall", at: xyz{1.1, 0, 2}, euler: xyz{0, 350, 0}, scale: xyz{-4, 3, 1}, components: has(box, renderer), children: []*node{group("Lamp")}},
		{name: "Both", components: has(box, box, capsule)},
	}}).load(t, unity.Options{})
	edited := editable(r)
	if got := listOf(text.English, r, edited); got != "" {
		t.Errorf("without an edit: %s", got)
	}
	c := &edited.Colliders[1]
	c.Name, c.Center.X, c.HalfZ, c.Yaw = "Gate", 5*fixmath.One, fixmath.One, 95*fixmath.One
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	edited.Colliders[2].Center.X, edited.Colliders[3].Center.X = fixmath.One, -fixmath.One
	changes := apply.NewPlan(r, edited, r.Origin()).Changes
	const want = `Change EnvRoot/Wall (number 2 of the 2 with this path, from the top)
  Name      → Gate
  Position  X 1.1  Y 0  Z 2  →  X 1.1  Y 0  Z 5
  Rotation  X 0  Y 350  Z 0  →  X 0  Y 365  Z 0
  Scale     X -4  Y 3  Z 1  →  X -4  Y 3  Z 2
  Also EnvRoot/Wall: Mesh moves  2, 0, -1.1  →  5, 0, -1.1
  Also EnvRoot/Wall: Mesh turns  0, 80, 0  →  0, 95, 0
  Also EnvRoot/Wall: Mesh is resized  -4, 3, 1  →  -4, 3, 2
  Also EnvRoot/Wall/Lamp: Object moves  2, 0, -1.1  →  5, 0, -1.1
  Also EnvRoot/Wall/Lamp: Object turns  0, 80, 0  →  0, 95, 0`
	if got := changes[0].String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	const chinese = `修改 EnvRoot/Wall（路径相同的 2 个对象中，从上往下第 2 个）
  名称 Name      → Gate
  位置 Position  X 1.1  Y 0  Z 2  →  X 1.1  Y 0  Z 5
  旋转 Rotation  X 0  Y 350  Z 0  →  X 0  Y 365  Z 0
  缩放 Scale     X -4  Y 3  Z 1  →  X -4  Y 3  Z 2
  连带 EnvRoot/Wall：网格移动  2, 0, -1.1  →  5, 0, -1.1`
	list := listOf(text.Chinese, r, edited)
	wantText(t, list, chinese, "移除 EnvRoot/Both 上的 BoxCollider 2", "添加 EnvRoot/Both：")
	if english := testkit.EnglishIn(list); english != "" {
		t.Errorf("%q is left in:\n%s", english, list)
	}
	wantText(t, listOf(text.English, r, edited), "Remove the BoxCollider 1 from EnvRoot/Both", // the capsule stays, and so does the object
		"Remove the BoxCollider 2 from EnvRoot/Both", "Add EnvRoot/Both: ")
}

func TestChangesOfAFootprint(t *testing.T) {
	root := group("Map", &node{name: "ramp", euler: xyz{20, 10, 0}, scale: xyz{2, 0.5, 6}, components: has(box)}, group("Player"))
	r := scene(root).load(t, asDrawn)
	edited := editable(r)
	c := &edited.Colliders[0]
	c.Center.X, c.HalfZ, c.Yaw = fixmath.One, 2*fixmath.One, 45*fixmath.One
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	applyByHand(t, root, listOf(text.English, r, edited))
	wantColliders(t, scene(root).load(t, asDrawn), "Map/ramp (1, 0) 2x4 right(0.707, -0.707)")
}

func TestChangeThatNoTransformGives(t *testing.T) {
	r := scene(&node{name: "EnvRoot", scale: xyz{0, 1, 1}, children: []*node{wall("w", 0, 0)}}).load(t, unity.Options{})
	edited := editable(r)
	edited.Colliders[0].Center.X = fixmath.One
	wantText(t, listOf(text.English, r, edited), "cannot be applied: no Transform was found")
}
