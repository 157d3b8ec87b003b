package levels

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/yamlread"
	"github.com/contactlens/contactlens/physics"
)

// key is a key of the level file.
type key = yamlread.Key

const (
	keyVersion   key = "version"
	keyName      key = "name"
	keyDT        key = "dt"
	keySolver    key = "solver"
	keyPlayer    key = "player"
	keyColliders key = "colliders"
	keyOrigin    key = "origin"
	keyPosition  key = "position"
	keyRadius    key = "radius"
	keySpeed     key = "speed"
	keyType      key = "type"
	keyCenter    key = "center"
	keySize      key = "size"
	keyYaw       key = "yaw"
	keyRight     key = "right"
	keyForward   key = "forward"
	keyPath      key = "path"
)

var (
	levelSchema = &yamlread.Schema{What: "the level", Example: "colliders: []",
		Keys: []key{keyVersion, keyName, keyDT, keySolver, keyPlayer, keyColliders, keyOrigin}}
	playerSchema = &yamlread.Schema{What: "the player", Example: "{position: [0, 0], radius: 0.5, speed: 5}",
		Keys: []key{keyPosition, keyRadius, keySpeed}}
	colliderSchema = &yamlread.Schema{What: "a collider", Example: "{type: box, center: [0, 5], size: [10, 1]}",
		Keys: []key{keyType, keyCenter, keySize, keyYaw, keyRadius, keyName, keyPath, keyRight, keyForward}}
)

// The names of the shapes and solvers, by their numbers.
var (
	shapeNames  = []string{physics.Box.String(), physics.Cylinder.String()}
	solverNames = []string{physics.Classic.String(), physics.Swept.String()}
)

// reader reads the nodes of a level.
type reader struct {
	*yamlread.Reader
	json *jsonTree // nil for YAML
}

// read returns the level under root, or all that is wrong with it.
func read(file string, root *yaml.Node, json *jsonTree) (*Level, error) {
	r := &reader{yamlread.NewReader(file, levelSchema, playerSchema, colliderSchema), json}
	level := r.level(root)
	if err := r.Err(); err != nil {
		return nil, err
	}
	return level, nil
}

func (r *reader) level(root *yaml.Node) *Level {
	l := New()
	r.checkNotNewer(root)
	f, _ := r.Mapping(root, levelSchema)
	stated := version * fixmath.One
	r.Number(f.Get(keyVersion), keyVersion, yamlread.LengthBits, &stated)
	if stated != version*fixmath.One {
		r.Fail(f.Get(keyVersion), text.Msg("unknown version {1}: this release reads version {2}", stated, version))
	}
	r.Text(f.Get(keyName), keyName, &l.Name)
	r.player(root, &f, &l.Player) // the origin is left unread: it says where the level came from, not what it is
	if f.Get(keyColliders) != nil {
		l.Colliders = r.colliders(f.Get(keyColliders))
	}
	return l
}

// checkNotNewer stops at a newer version, whose keys would otherwise all be called misspelt.
func (r *reader) checkNotNewer(root *yaml.Node) {
	for i := 0; root.Kind == yaml.MappingNode && i+1 < len(root.Content); i += 2 {
		value := root.Content[i+1]
		if strings.EqualFold(root.Content[i].Value, string(keyVersion)) {
			if stated, err := fixmath.Parse(value.Value); err == nil && stated > version*fixmath.One {
				r.Stop(value, text.Msg("version {1} is newer than this release, which reads version {2}: update contactlens", stated, version))
			}
		}
	}
}

// player reads the body, of which dt and solver stand among the level's own keys.
func (r *reader) player(root *yaml.Node, level *yamlread.Fields, b *physics.Body) {
	var f yamlread.Fields
	if n := level.Get(keyPlayer); n != nil {
		f, _ = r.Mapping(n, playerSchema)
	}
	r.Number(level.Get(keyDT), keyDT, yamlread.LengthBits, &b.DT)
	b.Solver = physics.Solver(max(r.Choice(level.Get(keySolver), keySolver, solverNames), 0))
	r.Point(f.Get(keyPosition), keyPosition, yamlread.LengthBits, &b.Position)
	r.Number(f.Get(keyRadius), keyRadius, yamlread.LengthBits, &b.Radius)
	r.Number(f.Get(keySpeed), keySpeed, yamlread.LengthBits, &b.Speed)
	r.report(playerFaults(*b), &f, cmp.Or(level.Get(keyDT), root))
}

// report places each fault at its value. After an unknown key it says nothing, since the 0 of
// "radius: 0,5" is not what is wrong there.
func (r *reader) report(found faults, f *yamlread.Fields, otherwise *yaml.Node) {
	for _, fault := range found {
		if !f.Doubtful {
			r.Fail(cmp.Or(f.Get(fault.key), otherwise), fault.what)
		}
	}
}

func (r *reader) colliders(at *yaml.Node) (list []Collider) {
	n := r.Follow(at)
	count, entry := len(n.Content), func(i int) *yaml.Node { return n.Content[i] }
	if r.json != nil && n == r.json.list {
		count, entry = len(r.json.entries), r.json.entry
	}
	switch {
	case n.Tag == yamlread.NullTag:
		r.Fail(at, text.Msg("colliders has an empty value: write [] for none"))
	case n.Kind != yaml.SequenceNode:
		r.Fail(at, text.Msg(`colliders needs a list with "- " before each entry, not {1}`, yamlread.Describe(n)))
	case count > limits.Colliders:
		r.Stop(entry(limits.Colliders), errTooManyColliders)
	case count > 0:
		list = make([]Collider, count)
		for r.Entry = 0; r.Entry < len(list) && !r.Stopped; r.Entry++ {
			list[r.Entry] = r.collider(entry(r.Entry))
		}
	}
	return list
}

func (r *reader) collider(n *yaml.Node) (c Collider) {
	f, ok := r.Mapping(n, colliderSchema)
	if !ok {
		return c
	}
	r.Text(f.Get(keyName), keyName, &c.Name)
	r.Text(f.Get(keyPath), keyPath, &c.Path)
	r.Require(n, &f, "a collider needs {1}", keyType, keyCenter)
	r.Point(f.Get(keyCenter), keyCenter, yamlread.LengthBits, &c.Center)
	shape := r.Choice(f.Get(keyType), keyType, shapeNames)
	if shape < 0 {
		return c
	}
	// Lengths start out valid, so that one that cannot be read is not also called too small.
	if c.Shape = physics.Shape(shape); c.Shape == physics.Box {
		r.box(n, &f, &c)
	} else {
		c.Radius = fixmath.One
		r.refuse(&f, `a cylinder has no {1}: it takes "radius"`, keySize, keyYaw, keyRight, keyForward)
		r.Require(n, &f, "a cylinder needs {1}", keyRadius)
		r.Number(f.Get(keyRadius), keyRadius, yamlread.LengthBits, &c.Radius)
	}
	r.report(c.faults(), &f, n)
	return c
}

func (r *reader) box(n *yaml.Node, f *yamlread.Fields, c *Collider) {
	r.refuse(f, `a box has no {1}: it takes "size"`, keyRadius)
	r.Require(n, f, "a box needs {1}", keySize)
	half := fixmath.Vec{X: fixmath.One, Z: fixmath.One}
	r.Point(f.Get(keySize), keySize, leveltext.SizeBits, &half) // a y is dropped: boxes ignore height
	c.HalfX, c.HalfZ = half.X, half.Z
	r.Number(f.Get(keyYaw), keyYaw, yamlread.LengthBits, &c.Yaw)
	if f.Get(keyRight) != nil || f.Get(keyForward) != nil {
		before := r.Failures
		r.refuse(f, `a box has either {1} or the axes "right" and "forward", not both`, keyYaw)
		r.Require(n, f, "a box with one axis also needs {1}", keyRight, keyForward)
		r.Point(f.Get(keyRight), keyRight, yamlread.LengthBits, &c.Right)
		r.Point(f.Get(keyForward), keyForward, yamlread.LengthBits, &c.Forward)
		if r.Failures == before {
			return
		}
	}
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
}

// refuse reports each of the keys that f has, in a phrase that takes the key.
func (r *reader) refuse(f *yamlread.Fields, complaint text.Phrase, keys ...key) {
	for _, k := range keys {
		if f.Get(k) != nil {
			r.Fail(f.Get(k), text.Msg(complaint, k.Quoted()))
			f.Doubtful = true
		}
	}
}
