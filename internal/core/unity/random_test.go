package unity_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// dice makes random scenes and edits.
type dice struct {
	*rand.Rand
	options unity.Options
	tilt    bool // parents may lean
	rich    bool // objects may have two colliders, triggers, meshes and scripts, and be inactive
	lastID  int
}

func newDice(seed uint64) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0)), options: asTheGame, tilt: seed%8 == 0}
	if seed%2 == 1 {
		d.options = unity.Options{Shapes: unity.ShapesCollider, Height: new(fixmath.Num(0))}
	}
	return d
}

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) between(low, high float32) float32 {
	return low + float32(d.IntN(int((high-low)*100)))/100
}

func (d *dice) length() fixmath.Num { return fixmath.Num(100 + d.IntN(5000)) }

func (d *dice) id() int {
	d.lastID += 100_000 + 10*d.IntN(1_000_000)
	return d.lastID
}

func (d *dice) scale() (s xyz) {
	for i := range s {
		s[i] = d.between(0.5, 2) * oneOf[float32](d, 1, 1, 1, -1)
	}
	return s
}

func (d *dice) tree(depth int) *node {
	n := &node{name: oneOf(d, "a", "墙"), id: d.id(), at: xyz{d.between(-9, 9), 0, d.between(-9, 9)},
		euler: xyz{oneOf[float32](d, 0, 0, 180), d.between(-180, 360), 0}, scale: d.scale()}
	n.components = oneOf(d, nil, has(box), has(boxOf(xyz{2, 1, 0.5}, xyz{1, 0, -2})), has(capsule))
	if n.components == nil && d.tilt {
		n.euler[2] = d.between(0, 90)
	}
	if d.rich {
		d.furnish(n)
	}
	for range d.IntN(depth + 1) {
		n.children = append(n.children, d.tree(depth-1))
	}
	return n
}

func (d *dice) furnish(n *node) {
	n.inactive = d.IntN(6) == 0
	switch roll := d.IntN(10); {
	case len(n.components) == 0:
		n.components = oneOf(d, nil, nil, has(sphere.with("m_IsTrigger: 1")))
	case roll < 2:
		n.components = append(n.components, oneOf(d, box, capsule))
	case roll < 4:
		n.components = has(n.components[0].with("m_IsTrigger: 1"))
	case roll < 5:
		n.name, n.components = "referred", append(n.components, pointingAt(n.id+2))
	case roll < 6:
		n.components = append(n.components, script)
	}
	if d.IntN(2) == 0 {
		n.components = append(n.components, renderer)
	}
}

// name returns characters from anywhere in Unicode, with as many from each length of UTF-8.
func (d *dice) name() string {
	runes := make([]rune, 1+d.IntN(6))
	for i := range runes {
		runes[i] = d.Int32N(oneOf[int32](d, 0x80, 0x800, 0x10000, 0x110000))
	}
	return string(runes) // which turns a lone surrogate into U+FFFD
}

func (d *dice) root() *node {
	return &node{name: "EnvRoot", id: d.id(), at: xyz{3, 0, 4}, euler: xyz{0, d.between(0, 360), 0}, scale: d.scale(),
		children: []*node{d.tree(2), d.tree(2), d.tree(2), {name: "w", id: d.id(), components: has(box)}, {name: "Player", id: d.id()}}}
}

func (d *dice) turn(c *levels.Collider) {
	c.Yaw = fixmath.Num(d.IntN(360 * 1024))
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
}

// edit changes about so many in 16 of the colliders, removes one, adds two and moves the spawn point.
// It returns the paths of those that it changed or removed.
func (d *dice) edit(level *levels.Level, in16 int, names ...string) (touched []string) {
	for i := range level.Colliders {
		if d.IntN(16) >= in16 {
			continue
		}
		c := &level.Colliders[i]
		touched = append(touched, c.Path)
		switch edit := d.IntN(11); {
		case edit < 4:
			c.Center = c.Center.Add(fixmath.Vec{X: d.length(), Z: -d.length()})
		case edit == 10:
			c.Name = oneOf(d, names...)
		case c.Shape == physics.Cylinder:
			c.Radius = d.length()
		case edit < 7:
			c.HalfX, c.HalfZ = d.length(), d.length()
		default:
			d.turn(c)
		}
	}
	gone := d.IntN(len(level.Colliders))
	touched = append(touched, level.Colliders[gone].Path)
	added := levels.Collider{Name: oneOf(d, names...), Collider: physics.Collider{Center: fixmath.Vec{X: d.length()}, HalfX: d.length(), HalfZ: d.length()}}
	d.turn(&added)
	level.Colliders = append(slices.Delete(level.Colliders, gone, gone+1),
		levels.Collider{Name: "post", Collider: physics.Collider{Shape: physics.Cylinder, Radius: d.length()}}, added)
	level.Player.Position.X += d.length()
	return touched
}

// project returns a scene with instances of a prefab that holds another. Owners has for the id of each
// of the scene's documents the path of its object or instance.
func (d *dice) project() (f files, owners map[string]string) {
	inner, outer, root := d.tree(1), d.tree(1), d.root()
	nested := d.id()
	outer.instancesAsChildren = []int{nested + 1}
	f = files{"inner.prefab": sceneText(inner),
		"outer.prefab": sceneText(outer) + instance(nested, "inner.prefab", outer.id+1) + stripped(4, nested+1, inner.id+1, nested)}
	owners = map[string]string{}
	instances := ""
	var walk func(n *node, path string)
	walk = func(n *node, path string) {
		for part := range 5 {
			owners[fmt.Sprint(n.id+part)] = path
		}
		if n.name != "Player" && (n == root || d.IntN(5) == 0) {
			id, name := d.id(), fmt.Sprint("instance", len(owners), " ", outer.name)
			owners[fmt.Sprint(id)], n.instancesAsChildren = path+"/"+name, []int{id + 1}
			instances += instance(id, "outer.prefab", n.id+1, fmt.Sprint(outer.id, " m_Name ", name),
				fmt.Sprint(outer.id+1, " m_LocalPosition.x ", d.between(-9, 9)), oneOf(d, "m_RemovedComponents: []", "m_Other: 0")) +
				stripped(4, id+1, outer.id+1, id)
		}
		for _, c := range n.children {
			walk(c, path+"/"+c.name)
		}
	}
	walk(root, root.name)
	f["map.unity"] = sceneText(root) + instances
	format, newline := oneOf(d, asUnity5, strings.Clone, asUnity2022), oneOf(d, "\n", "\r\n")
	for name := range f {
		f[name] = strings.ReplaceAll(format(f[name]), "\n", newline)
	}
	f["map.unity"] = oneOf(d, "", "", "\uFEFF") + f["map.unity"]
	return f, owners
}

var asUnity5 = strings.NewReplacer(
	"m_CorrespondingSourceObject", "m_PrefabParentObject", "m_PrefabInstance", "m_PrefabInternal", "PrefabInstance:", "Prefab:",
	"m_SourcePrefab", "m_ParentPrefab", "type: 3", "type: 2", "- component:", "- 4:",
	"GameObject:\n", "GameObject:\n  m_PrefabParentObject: {fileID: 0}\n  m_PrefabInternal: {fileID: 0}\n  serializedVersion: 4\n").Replace

func asUnity2022(text string) string {
	text = regexp.MustCompile(`  m_RootOrder: \d+\n`).ReplaceAllString(text, "  m_ConstrainProportionsScale: 0\n")
	return strings.NewReplacer("  m_LocalRotation:", "  serializedVersion: 2\n  m_LocalRotation:", "m_Children:\n  m_", "m_Children: []\n  m_").Replace(text)
}
