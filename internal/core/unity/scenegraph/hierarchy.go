// Package scenegraph loads a Unity scene or prefab as a tree of objects, with its prefab instances
// expanded, and works out where each object and collider is. Unity works in float32, so this package does
// too, with every product rounded explicitly: all processors get the same numbers.
package scenegraph

import (
	"math"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// Index is a position in one of a hierarchy's lists.
type Index int32

// None is the index of nothing.
const None Index = -1

// Hierarchy is a file with its prefab instances expanded. It is flat, so that making an instance
// of it is a copy with shifted indices.
type Hierarchy struct {
	Objects    []Object
	Colliders  []Collider  // those of one object are in the order of its components
	Components []Component // all but the Transforms and the colliders
	References []Reference
	Scripts    []script
	roots      []Index
	parts      map[unityfile.FileID]part // what overrides and references can point to
}

// part is an object, or a component and the object that it is on.
type part struct {
	object                  Index
	collider, other, script Index // in Colliders, Components and Scripts, or None
	component               bool  // false for a GameObject and its Transform
}

func objectPart(object Index) part { return part{object, None, None, None, false} }

func componentPart(object Index) part { return part{object, None, None, None, true} }

// shifted returns the part in a copy of its hierarchy whose lists begin at an offset.
func (p part) shifted(by part) part {
	return part{shift(p.object, by.object), shift(p.collider, by.collider), shift(p.other, by.other), shift(p.script, by.script), p.component}
}

// Transform is an object's place in its parent.
type Transform struct {
	Position, Scale Vec
	Rotation        Quat
	EulerHint       Vec // the Euler angles that the inspector last showed
}

// Identity is the Transform of a new object.
var Identity = Transform{Scale: Vec{1, 1, 1}, Rotation: Quat{3: 1}}

// Address says where a file has a GameObject or a component.
type Address struct {
	Instance unityfile.FileID // the file's prefab instance that brings it, or 0 if it has a document of its own
	ID       unityfile.FileID // that document's, or else its id in the instance's prefab
}

// within returns the address of a prefab's part in a file that has an instance of that prefab.
func (a Address) within(instance unityfile.FileID) Address { return Address{instance, a.FlatID()} }

// FlatID returns the one id by which Unity knows the part from outside the file.
func (a Address) FlatID() unityfile.FileID {
	if a.Instance == 0 {
		return a.ID
	}
	return (a.Instance ^ a.ID) & math.MaxInt64
}

// Object is a GameObject together with its Transform.
type Object struct {
	Transform
	unityfile.Place
	Name, Tag                 string // an untagged object has the tag ""
	GameObjectAt, TransformAt Address
	// Children are relative to the object's own index, so that copies can share the slice.
	Children  []Index
	Problem   *Problem
	Rect      *rectTransform // nil unless it has a RectTransform
	Parent    Index
	RootOrder int32

	// Assumed holds the numbers of a model's top object that only the model's file has. They are
	// taken as those of a new object.
	Assumed TransformFields
	Layer   uint8

	Inactive, removed bool
	IsModel           bool // it is the top object of a model
	Unplaced          bool // its Transform is in a file that was not read
}

// Problem is what is wrong at an object. It matters only under the root.
type Problem struct {
	Kind    problemKind
	Message text.Arg
	Err     error    // set if the import cannot go on
	Next    *Problem // more at the same object
}

// set applies a field of a GameObject or Transform, from its document or from an override.
func (o *Object) set(d *unityfile.Decoder, f unityfile.Field) {
	switch key, _, _ := strings.Cut(f.Key, "."); key {
	case "m_Name":
		o.Name = d.Text(f)
	case "m_TagString":
		o.Tag = ""
		if strings.TrimSpace(f.Text) != "Untagged" {
			o.Tag = d.Text(f)
		}
	case "m_Layer": // it places nothing, so a bad one is no error
		o.Layer = uint8(new(unityfile.Decoder).Integer(f))
	case "m_IsActive":
		o.Inactive = d.Integer(f) == 0
	case "m_LocalPosition":
		d.Vector(f, o.Position[:])
	case "m_LocalRotation":
		d.Vector(f, o.Rotation[:])
	case "m_LocalScale":
		d.Vector(f, o.Scale[:])
	case "m_LocalEulerAnglesHint":
		d.Vector(f, o.EulerHint[:])
	case "m_RootOrder":
		o.RootOrder = d.Integer(f)
	case "m_AnchorMin", "m_AnchorMax", "m_Pivot", "m_SizeDelta", "m_AnchoredPosition":
		if o.Rect != nil {
			o.Rect = o.Rect.with(d, key, f)
		}
	}
}

// problemKind says why a prefab was not read, or is in doubt. The values are those of the import's warnings.
type problemKind string

// The kinds of problem.
const (
	MissingPrefab problemKind = "missing-prefab"
	BinaryPrefab  problemKind = "binary-prefab"
	ModelPrefab   problemKind = "model-prefab"
	SameGUID      problemKind = "same-guid" // of several files, one was read
)

// Collider is a collider component of any class.
type Collider struct {
	At             Address
	Class          unityfile.Class
	Object         Index
	Center, Size   Vec
	Radius, Height float32
	Direction      int32 // a capsule's axis: 0, 1 or 2

	Disabled, Trigger, removed bool
}

// set applies a field of a collider, from its document or from an override.
func (c *Collider) set(d *unityfile.Decoder, f unityfile.Field) {
	switch key, _, _ := strings.Cut(f.Key, "."); {
	case key == "m_Enabled":
		c.Disabled = d.Integer(f) == 0
	case c.Class == unityfile.ClassScriptCollider: // its other fields may hold anything
	case key == "m_IsTrigger":
		c.Trigger = d.Integer(f) != 0
	case !c.HasShape():
	case key == "m_Center":
		d.Vector(f, c.Center[:])
	case key == "m_Size":
		d.Vector(f, c.Size[:])
	case key == "m_Radius":
		c.Radius = d.Number(f)
	case key == "m_Height":
		c.Height = d.Number(f)
	case key == "m_Direction":
		if c.Direction = d.Integer(f); c.Direction < 0 || c.Direction > 2 {
			d.Fail(f, text.Phrase("0, 1 or 2"))
		}
	}
}

// NewCollider returns a component as Unity adds it to a cube or a capsule.
func NewCollider(class unityfile.Class, object Index) Collider {
	return Collider{Class: class, Object: object, Size: Vec{1, 1, 1}, Radius: 0.5, Height: 2, Direction: 1}
}

// HasShape reports whether it is a box, a sphere or a capsule.
func (c *Collider) HasShape() bool {
	return c.Class == unityfile.ClassBox || c.Class == unityfile.ClassSphere || c.Class == unityfile.ClassCapsule
}

// Blocks reports whether Unity stops anything at the collider.
func (c *Collider) Blocks() bool { return !c.Disabled && !c.Trigger }

// rectTransform is what a RectTransform has beyond a Transform. Unity works the x and y of its position
// out from these, and saves stale values or zeros in m_LocalPosition.
type rectTransform struct {
	anchorMin, anchorMax, pivot [2]float32
	offset, sizeDelta           [2]float32
	hasOffset                   bool // the file has m_AnchoredPosition

	size [2]float32 // known once it is placed
}

// with returns a copy with a field applied, since the instances of a prefab share the original.
func (r rectTransform) with(d *unityfile.Decoder, key string, f unityfile.Field) *rectTransform {
	switch key {
	case "m_AnchorMin":
		d.Vector(f, r.anchorMin[:])
	case "m_AnchorMax":
		d.Vector(f, r.anchorMax[:])
	case "m_Pivot":
		d.Vector(f, r.pivot[:])
	case "m_SizeDelta":
		d.Vector(f, r.sizeDelta[:])
	case "m_AnchoredPosition":
		d.Vector(f, r.offset[:])
		r.hasOffset = true
	}
	return &r
}

// placeRect sets the position of an object with a RectTransform, after that of its parent. A parent
// without one counts as a rectangle of no size.
func (h *Hierarchy) placeRect(o *Object) {
	placed, parent := *o.Rect, rectTransform{}
	if o.Parent != None && h.Objects[o.Parent].Rect != nil {
		parent = *h.Objects[o.Parent].Rect
	}
	for axis := range 2 {
		span := placed.anchorMax[axis] - placed.anchorMin[axis]
		placed.size[axis] = Mul(parent.size[axis], span) + placed.sizeDelta[axis]
		if placed.hasOffset {
			anchor := placed.anchorMin[axis] + Mul(span, placed.pivot[axis])
			o.Position[axis] = Mul(parent.size[axis], anchor-parent.pivot[axis]) + placed.offset[axis]
		}
	}
	o.Rect = &placed
}

// TransformFields is a set of the ten numbers of a Transform, a bit for each.
type TransformFields uint16

const (
	positionFields TransformFields = 0b111
	rotationFields TransformFields = 0b1111 << 3
	scaleFields    TransformFields = 0b111 << 7
	wholeTransform                 = positionFields | rotationFields | scaleFields
)

// overriddenBy returns the number that a property such as "m_LocalScale.x" sets, if any.
func overriddenBy(property string) TransformFields {
	key, axis, _ := strings.Cut(property, ".")
	var row TransformFields
	switch key {
	case "m_LocalPosition":
		row = positionFields
	case "m_LocalRotation":
		row = rotationFields
	case "m_LocalScale":
		row = scaleFields
	}
	if len(axis) != 1 || !strings.Contains(unityfile.AxisNames, axis) {
		return 0
	}
	return (row & -row << strings.Index(unityfile.AxisNames, axis)) & row
}

// Differences returns the numbers that have to be written to turn t into other. A rotation is written whole.
func (t Transform) Differences(other Transform) (fields TransformFields) {
	for axis := range 3 {
		if t.Position[axis] != other.Position[axis] {
			fields |= overriddenBy("m_LocalPosition." + unityfile.AxisNames[axis:axis+1])
		}
		if t.Scale[axis] != other.Scale[axis] {
			fields |= overriddenBy("m_LocalScale." + unityfile.AxisNames[axis:axis+1])
		}
	}
	if t.Rotation != other.Rotation {
		fields |= rotationFields
	}
	return fields
}

// AssumedAbove returns the nearest object, from i upward, whose Transform is in part assumed, or None.
func (h *Hierarchy) AssumedAbove(i Index) Index {
	for i != None && h.Objects[i].Assumed == 0 {
		i = h.Objects[i].Parent
	}
	return i
}

// Names returns the inspector's rows that have any of the fields.
func (fields TransformFields) Names() text.Arg {
	var rows []text.Phrase
	for _, row := range []struct {
		fields TransformFields
		name   text.Phrase
	}{{positionFields, "position"}, {rotationFields, "rotation"}, {scaleFields, "scale"}} {
		if fields&row.fields != 0 {
			rows = append(rows, row.name)
		}
	}
	return text.Join(text.ListComma, rows)
}
