package unity_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/internal/core/store/disk"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
)

type xyz = [3]float32

// node is a GameObject of a test scene. The zero scale stands for (1, 1, 1).
type node struct {
	name                string
	id                  int // the GameObject's; its Transform has id+1, and its components follow
	at, euler, scale    xyz
	inactive            bool
	more                string // further lines of the GameObject
	components          []component
	children            []*node
	instancesAsChildren []int // ids of stripped Transforms, listed before the children
}

// component is a class and the fields that follow m_GameObject.
type component struct {
	class  int
	fields string
}

var (
	box      = boxOf(xyz{1, 1, 1}, xyz{})
	capsule  = capsuleOf(0.5, 2, 1)
	sphere   = component{135, "m_Radius: 0.5\nm_Center: {x: 0, y: 0, z: 0}"}
	renderer = component{23, "m_Enabled: 1\nm_Materials:\n- {fileID: 10303, guid: 0000f, type: 0}"}
	script   = component{114, "openSeconds: 3"}
)

// pointingAt returns a script with a field that refers to an id.
func pointingAt(id int) component { return component{114, fmt.Sprintf("door: {fileID: %d}", id)} }

func boxOf(size, center xyz) component {
	return component{65, "m_Size: " + vector(size) + "\nm_Center: " + vector(center)}
}

func capsuleOf(radius, height float32, direction int) component {
	return component{136, fmt.Sprintf("m_Radius: %v\nm_Height: %v\nm_Direction: %d\nm_Center: {x: 0, y: 0, z: 0}", radius, height, direction)}
}

func (c component) with(field string) component { return component{c.class, field + "\n" + c.fields} }

func has(components ...component) []component { return components }

func group(name string, children ...*node) *node { return &node{name: name, children: children} }

func wall(name string, x, z float32) *node {
	return &node{name: name, at: xyz{x, 0, z}, components: has(box)}
}

func vector(v xyz) string { return fmt.Sprintf("{x: %v, y: %v, z: %v}", v[0], v[1], v[2]) }

// quaternion is the closed form of Quaternion.Euler.
func quaternion(degrees xyz) string {
	sx, cx := math.Sincos(float64(degrees[0]) * math.Pi / 360)
	sy, cy := math.Sincos(float64(degrees[1]) * math.Pi / 360)
	sz, cz := math.Sincos(float64(degrees[2]) * math.Pi / 360)
	return fmt.Sprintf("{x: %v, y: %v, z: %v, w: %v}",
		float32(cy*sx*cz+sy*cx*sz), float32(sy*cx*cz-cy*sx*sz), float32(cy*cx*sz-sy*sx*cz), float32(cy*cx*cz+sy*sx*sz))
}

const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

// sceneText writes the objects children first, so that the file's order is never the hierarchy's.
func sceneText(roots ...*node) string {
	var out strings.Builder
	out.WriteString(header)
	next := 10_000
	var write func(n *node, father, order int) int
	write = func(n *node, father, order int) int {
		id, scale, active := n.id, n.scale, 1
		if id == 0 {
			id, next = next, next+10
		}
		if scale == (xyz{}) {
			scale = xyz{1, 1, 1}
		}
		if n.inactive {
			active = 0
		}
		children := make([]int, len(n.children))
		for i, c := range slices.Backward(n.children) {
			children[i] = write(c, id+1, i)
		}
		fmt.Fprintf(&out, "--- !u!1 &%d\nGameObject:\n  m_Component:\n", id)
		for i := range len(n.components) + 1 {
			fmt.Fprintf(&out, "  - component: {fileID: %d}\n", id+1+i)
		}
		fmt.Fprintf(&out, "%s  m_Name: %s\n  m_IsActive: %d\n--- !u!4 &%d\nTransform:\n  m_GameObject: {fileID: %d}\n", n.more, n.name, active, id+1, id)
		fmt.Fprintf(&out, "  m_LocalRotation: %s\n  m_LocalPosition: %s\n  m_LocalScale: %s\n  m_Children:\n", quaternion(n.euler), vector(n.at), vector(scale))
		for _, c := range slices.Concat(n.instancesAsChildren, children) {
			fmt.Fprintf(&out, "  - {fileID: %d}\n", c)
		}
		fmt.Fprintf(&out, "  m_Father: {fileID: %d}\n  m_RootOrder: %d\n  m_LocalEulerAnglesHint: %s\n", father, order, vector(n.euler))
		for i, c := range slices.Backward(n.components) {
			out.WriteString(c.text(id+2+i, id))
		}
		return id + 1
	}
	for i, n := range slices.Backward(roots) {
		write(n, 0, i)
	}
	return out.String()
}

func (c component) text(id, owner int) string {
	return fmt.Sprintf("--- !u!%d &%d\nComponent:\n  m_GameObject: {fileID: %d}\n  %s\n", c.class, id, owner, strings.ReplaceAll(c.fields, "\n", "\n  "))
}

// instance writes a PrefabInstance. An override is "TARGET PROPERTY VALUE"; any other line goes
// into m_Modification as it is.
func instance(id int, prefab string, parent int, lines ...string) string {
	text := fmt.Sprintf("--- !u!1001 &%d\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {fileID: %d}\n    m_Modifications:\n", id, parent)
	for _, line := range lines {
		if words := strings.SplitN(line, " ", 3); strings.Trim(words[0], "-0123456789") == "" && strings.Trim(words[0], "-") != "" {
			text += fmt.Sprintf("    - target: {fileID: %s, guid: %s,\n        type: 3}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: 0}\n", words[0], guid(prefab), words[1], words[2])
		} else {
			text += "    " + line + "\n"
		}
	}
	return text + fmt.Sprintf("  m_SourcePrefab: {fileID: 100100000, guid: %s, type: 3}\n", guid(prefab))
}

func stripped(class, id, source, instance int) string {
	return fmt.Sprintf("--- !u!%d &%d stripped\nPart:\n  m_CorrespondingSourceObject: {fileID: %d, guid: 0, type: 3}\n  m_PrefabInstance: {fileID: %d}\n", class, id, source, instance)
}

func guid(name string) string { return fmt.Sprintf("%032x", filepath.Base(name)) }

// files maps paths to texts. All but the scene, map.unity, get a .meta file, unless they have one.
type files map[string]string

func (f files) write(t testing.TB) (scene string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
		if filepath.Base(name) == "map.unity" {
			scene = path
		} else if _, given := f[name+".meta"]; err == nil && !given {
			err = os.WriteFile(path+".meta", []byte("fileFormatVersion: 2\r\nguid: "+guid(name)+"\r\n"), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return scene
}

func (f files) load(t testing.TB, opts unity.Options) *unity.Result {
	t.Helper()
	r, err := importFile(f.write(t), opts)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Level.Validate(); err != nil {
		t.Fatal(err)
	}
	return r
}

func scene(roots ...*node) files { return files{"map.unity": sceneText(roots...)} }

var (
	asTheGame = unity.Options{Shapes: unity.ShapesTransform}
	asDrawn   = unity.Options{Shapes: unity.ShapesCollider}
)

func outline(c physics.Collider) string {
	if c.Shape == physics.Cylinder {
		return fmt.Sprintf("%v r%v", c.Center, c.Radius)
	}
	text := fmt.Sprintf("%v %vx%v", c.Center, 2*c.HalfX, 2*c.HalfZ)
	if right, _ := physics.YawAxes(0); c.Right != right {
		text += fmt.Sprint(" right", c.Right)
	}
	return text
}

func wantColliders(t *testing.T, r *unity.Result, want ...string) {
	t.Helper()
	var got []string
	for _, c := range r.Level.Colliders {
		got = append(got, c.Path+" "+outline(c.Collider))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("colliders (-want +got):\n%s", diff)
	}
}

// wantWarnings takes "PATH KIND COLLIDER", followed by the drawn outline if there is one.
func wantWarnings(t *testing.T, r *unity.Result, want ...string) {
	t.Helper()
	var got []string
	for _, w := range r.Warnings {
		testkit.Translated(t, w.Message)
		path, _, _ := strings.Cut(w.String(), ":")
		text := fmt.Sprint(path, " ", w.Kind, " ", w.Collider)
		if w.Drawn != nil {
			text += " " + outline(*w.Drawn)
		}
		got = append(got, text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func wantNo(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q is in:\n%s", part, got)
		}
	}
}

func wantSummary(t *testing.T, r *unity.Result, parts ...string) {
	t.Helper()
	wantText(t, r.Summary.String(), parts...)
	for _, line := range r.Summary.Lines() {
		testkit.Translated(t, line)
	}
}

func (f files) wantError(t *testing.T, opts unity.Options, parts ...string) {
	t.Helper()
	if _, err := importFile(f.write(t), opts); err == nil {
		t.Errorf("no error, want one with %q", parts)
	} else {
		wantText(t, err.Error(), parts...)
		testkit.Translated(t, err)
	}
}

func importFile(path string, opts unity.Options) (*unity.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return unity.Import(disk.Files{}, unity.Input{Path: path, File: file}, opts)
}
