package levels

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// The names of the shapes and solvers, by their numbers.
var (
	shapeNames  = []string{physics.Box.String(), physics.Cylinder.String()}
	solverNames = []string{physics.Classic.String(), physics.Swept.String()}
)

func (r *reader) level(root *yaml.Node) *Level {
	l := New()
	r.checkNotNewer(root)
	f, _ := r.mapping(root, levelSchema, 0)
	stated := version * fixmath.One
	if r.number(f.values[keyVersion], keyVersion, lengthBits, &stated); stated != version*fixmath.One {
		r.fail(f.values[keyVersion], text.LevelVersionUnknown.With(text.Of(stated), text.Int(version)))
	}
	r.text(f.values[keyName], keyName, &l.Name)
	r.player(root, &f, &l.Player) // the origin is left unread: it says where the level came from, not what it is
	if f.values[keyColliders] != nil {
		l.Colliders = r.colliders(f.values[keyColliders])
	}
	return l
}

// checkNotNewer stops at a newer version, whose keys would otherwise all be called misspelt.
func (r *reader) checkNotNewer(root *yaml.Node) {
	for i := 0; root.Kind == yaml.MappingNode && i+1 < len(root.Content); i += 2 {
		if value := root.Content[i+1]; strings.EqualFold(root.Content[i].Value, keyVersion.String()) {
			if stated, err := fixmath.Parse(value.Value); err == nil && stated > version*fixmath.One {
				r.stop(value, text.LevelVersionNewer.With(text.Of(stated), text.Int(version)))
			}
		}
	}
}

// player reads the body, of which dt and solver stand among the level's own keys.
func (r *reader) player(root *yaml.Node, level *fields, b *physics.Body) {
	var f fields
	if n := level.values[keyPlayer]; n != nil {
		f, _ = r.mapping(n, playerSchema, 0)
	}
	f.values[keyDT] = level.values[keyDT]
	r.number(f.values[keyDT], keyDT, lengthBits, &b.DT)
	b.Solver = physics.Solver(max(r.choice(level.values[keySolver], keySolver, solverNames), 0))
	r.point(f.values[keyPosition], keyPosition, lengthBits, &b.Position)
	r.number(f.values[keyRadius], keyRadius, lengthBits, &b.Radius)
	r.number(f.values[keySpeed], keySpeed, lengthBits, &b.Speed)
	r.report(playerFaults(*b), &f, cmp.Or(f.values[keyDT], root))
}

// report places each fault at its value. After an unknown key it says nothing, since the 0 of
// "radius: 0,5" is not what is wrong there.
func (r *reader) report(found faults, f *fields, otherwise *yaml.Node) {
	for _, fault := range found {
		if !f.doubtful {
			r.fail(cmp.Or(f.values[fault.key], otherwise), fault.what)
		}
	}
}

func (r *reader) colliders(at *yaml.Node) (list []Collider) {
	n, entries := r.follow(at), r.lazy
	if n != entries.node {
		entries = lazyList{n, len(n.Content), func(i int) *yaml.Node { return n.Content[i] }}
	}
	switch {
	case n.Tag == nullTag:
		r.fail(at, text.CollidersEmpty.With())
	case n.Kind != yaml.SequenceNode:
		r.fail(at, text.CollidersWanted.With(describe(n)))
	case entries.count > limits.Colliders:
		r.stop(entries.entry(limits.Colliders), errTooManyColliders)
	case entries.count > 0:
		list = make([]Collider, entries.count)
		for r.index = 0; r.index < len(list) && !r.stopped; r.index++ {
			list[r.index] = r.collider(entries.entry(r.index))
		}
	}
	return list
}

func (r *reader) collider(n *yaml.Node) (c Collider) {
	f, ok := r.mapping(n, colliderSchema, 0)
	if !ok {
		return c
	}
	r.text(f.values[keyName], keyName, &c.Name)
	r.text(f.values[keyPath], keyPath, &c.Path)
	r.require(n, &f, text.ColliderLacks, keyType, keyCenter)
	r.point(f.values[keyCenter], keyCenter, lengthBits, &c.Center)
	shape := r.choice(f.values[keyType], keyType, shapeNames)
	if shape < 0 {
		return c
	}
	// Lengths start out valid, so that one that cannot be read is not also called too small.
	if c.Shape = physics.Shape(shape); c.Shape == physics.Box {
		r.box(n, &f, &c)
	} else {
		c.Radius = fixmath.One
		r.refuse(&f, text.CylinderRefuses, keySize, keyYaw, keyRight, keyForward)
		r.require(n, &f, text.CylinderLacks, keyRadius)
		r.number(f.values[keyRadius], keyRadius, lengthBits, &c.Radius)
	}
	r.report(c.faults(), &f, n)
	return c
}

func (r *reader) box(n *yaml.Node, f *fields, c *Collider) {
	r.refuse(f, text.BoxRefuses, keyRadius)
	r.require(n, f, text.BoxLacks, keySize)
	half := fixmath.Vec{X: fixmath.One, Z: fixmath.One}
	r.point(f.values[keySize], keySize, leveltext.SizeBits, &half) // a y is dropped: boxes ignore height
	c.HalfX, c.HalfZ = half.X, half.Z
	r.number(f.values[keyYaw], keyYaw, lengthBits, &c.Yaw)
	if f.values[keyRight] != nil || f.values[keyForward] != nil {
		before := r.failures
		r.refuse(f, text.BoxRefusesBoth, keyYaw)
		r.require(n, f, text.BoxLacksAxis, keyRight, keyForward)
		r.point(f.values[keyRight], keyRight, lengthBits, &c.Right)
		r.point(f.values[keyForward], keyForward, lengthBits, &c.Forward)
		if r.failures == before {
			return
		}
	}
	c.Right, c.Forward = physics.YawAxes(c.Yaw)
}

// refuse reports each of the keys that f has, in a phrase that takes the key.
func (r *reader) refuse(f *fields, complaint text.Phrase, keys ...key) {
	for _, k := range keys {
		if f.values[k] != nil {
			r.fail(f.values[k], complaint.With(k.quoted()))
			f.doubtful = true
		}
	}
}
