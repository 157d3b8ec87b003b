package unity_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var seeds = flag.Int("seeds", 120, "how many random scenes to edit and import again")

func editable(r *unity.Result) (edited *levels.Level, origins []int) {
	level := *r.Level
	level.Colliders = slices.Clone(level.Colliders)
	for i := range level.Colliders {
		origins = append(origins, i)
	}
	return &level, origins
}

// apply does what a designer would: it reads the printed list, and knows nothing else of the changes.
func apply(t *testing.T, root *node, list string) {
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
		random := rand.New(rand.NewPCG(seed, 0))
		between := func(low, high float32) float32 { return low + float32(random.IntN(int((high-low)*100)))/100 }
		scale := func() (s xyz) {
			for i := range s {
				s[i] = between(0.5, 2) * []float32{1, 1, 1, -1}[random.IntN(4)]
			}
			return s
		}
		opts, height := asTheGame, fixmath.Num(0)
		if seed%2 == 1 {
			opts = unity.Options{Shapes: unity.ShapesCollider, Height: &height}
		}
		var grow func(depth int) *node
		grow = func(depth int) *node {
			n := &node{name: []string{"a", "墙"}[random.IntN(2)], at: xyz{between(-9, 9), 0, between(-9, 9)},
				euler: xyz{[]float32{0, 0, 180}[random.IntN(3)], between(-180, 360), 0}, scale: scale()}
			n.components = [][]component{nil, has(box), has(boxOf(xyz{2, 1, 0.5}, xyz{1, 0, -2})), has(capsule)}[random.IntN(4)]
			if n.components == nil && opts == asTheGame && seed%8 == 0 {
				n.euler[2] = between(0, 90) // tilts all below it
			}
			for range random.IntN(depth + 1) {
				n.children = append(n.children, grow(depth-1))
			}
			return n
		}
		root := &node{name: "EnvRoot", at: xyz{3, 0, 4}, euler: xyz{0, between(0, 360), 0}, scale: scale(),
			children: []*node{grow(2), grow(2), grow(2), wall("w", 0, 0), {name: "Player"}}}
		r := scene(root).load(t, opts)

		edited, origins := editable(r)
		size := func() fixmath.Num { return fixmath.Num(100 + random.IntN(5000)) }
		turn := func(c *levels.Collider) {
			c.Yaw = fixmath.Num(random.IntN(360 * 1024))
			c.Right, c.Forward = physics.YawAxes(c.Yaw)
		}
		for i := range edited.Colliders {
			c := &edited.Colliders[i]
			switch edit := random.IntN(16); {
			case edit < 4:
				c.Center = c.Center.Add(fixmath.Vec{X: size(), Z: -size()})
			case edit < 7 && c.Shape == physics.Cylinder:
				c.Radius = size()
			case edit < 7:
				c.HalfX, c.HalfZ = size(), size()
			case edit < 10 && c.Shape == physics.Box:
				turn(c)
			case edit == 10:
				c.Name = "renamed"
			}
		}
		gone := random.IntN(len(origins))
		added := levels.Collider{Name: "new", Collider: physics.Collider{Center: fixmath.Vec{X: size()}, HalfX: size(), HalfZ: size()}}
		turn(&added)
		edited.Colliders = append(slices.Delete(edited.Colliders, gone, gone+1), added,
			levels.Collider{Name: "post", Collider: physics.Collider{Shape: physics.Cylinder, Radius: size()}})
		origins = append(slices.Delete(origins, gone, gone+1), -1, -1)
		edited.Player.Position.X += size()

		list := unity.FormatChanges(text.English, r.Changes(edited, origins))
		apply(t, root, list)
		if got, want := outlines(scene(root).load(t, opts).Level), outlines(edited); !slices.Equal(got, want) || strings.Contains(list, "exactly") {
			t.Fatalf("seed %d:\n%s\ngot\n%s\nwant\n%s", seed, list, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestChangesReadWell(t *testing.T) {
	r := scene(&node{name: "EnvRoot", euler: xyz{0, 90, 0}, children: []*node{
		wall("Wall", 0, 0),
		{name: "Wall", at: xyz{1.1, 0, 2}, euler: xyz{0, 350, 0}, scale: xyz{-4, 3, 1}, components: has(box), children: []*node{group("Lamp")}},
		{name: "Both", components: has(box, box, capsule)},
	}}).load(t, unity.Options{})
	edited, origins := editable(r)
	if got := unity.FormatChanges(text.English, r.Changes(edited, origins)); got != "Nothing to change in Unity.\n" {
		t.Errorf("without an edit: %s", got)
	}
	c := &edited.Colliders[1]
	c.Name, c.Center.X, c.HalfZ, c.Yaw = "Gate", 5*fixmath.One, fixmath.One, 95*fixmath.One
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	edited.Colliders[2].Center.X, edited.Colliders[3].Center.X = fixmath.One, -fixmath.One
	changes := r.Changes(edited, origins)
	const want = `Change EnvRoot/Wall (number 2 of the 2 with this path, from the top)
  Name      → Gate
  Position  X 1.1  Y 0  Z 2  →  X 1.1  Y 0  Z 5
  Rotation  X 0  Y 350  Z 0  →  X 0  Y 365  Z 0
  Scale     X -4  Y 3  Z 1  →  X -4  Y 3  Z 2
  Note: This also moves its children (1 object).`
	if got := changes[0].String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	const chinese = `修改 EnvRoot/Wall（路径相同的 2 个对象中，从上往下第 2 个）
  名称 Name      → Gate
  位置 Position  X 1.1  Y 0  Z 2  →  X 1.1  Y 0  Z 5
  旋转 Rotation  X 0  Y 350  Z 0  →  X 0  Y 365  Z 0
  缩放 Scale     X -4  Y 3  Z 1  →  X -4  Y 3  Z 2
  注意：它的 1 个子对象也会跟着移动。`
	list := unity.FormatChanges(text.Chinese, changes)
	wantText(t, list, "4 处修改", chinese, "移除 EnvRoot/Both 上的 BoxCollider 2", "添加 EnvRoot/Both：")
	if english := testkit.EnglishIn(list); english != "" {
		t.Errorf("%q is left in:\n%s", english, list)
	}
	wantText(t, unity.FormatChanges(text.English, changes), "4 changes", "also moves 1 other collider on the same object",
		"Remove the BoxCollider 2 from EnvRoot/Both", "Add EnvRoot/Both: ")
}

func TestChangesOfAFootprint(t *testing.T) {
	root := group("Map", &node{name: "ramp", euler: xyz{20, 10, 0}, scale: xyz{2, 0.5, 6}, components: has(box)}, group("Player"))
	r := scene(root).load(t, asDrawn)
	edited, origins := editable(r)
	c := &edited.Colliders[0]
	c.Center.X, c.HalfZ, c.Yaw = fixmath.One, 2*fixmath.One, 45*fixmath.One
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
	apply(t, root, unity.FormatChanges(text.English, r.Changes(edited, origins)))
	wantColliders(t, scene(root).load(t, asDrawn), "Map/ramp (1, 0) 2x4 right(0.707, -0.707)")
}

func TestChangeThatNoTransformGives(t *testing.T) {
	r := scene(&node{name: "EnvRoot", scale: xyz{0, 1, 1}, children: []*node{wall("w", 0, 0)}}).load(t, unity.Options{})
	edited, origins := editable(r)
	edited.Colliders[0].Center.X = fixmath.One
	wantText(t, unity.FormatChanges(text.English, r.Changes(edited, origins)), "No Transform gives exactly")
}
