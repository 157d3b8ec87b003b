package unity

import (
	"math"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// index is a position in one of a hierarchy's lists.
type index int32

const none index = -1

// hierarchy is a file with its prefab instances expanded. It is flat, so that making an instance
// of it is a copy with shifted indices.
type hierarchy struct {
	objects   []object
	colliders []collider // those of one object are in the order of its components
	scripts   []script
	roots     []index
	parts     map[fileID]part // what overrides and references can point to
}

// part is an object, or a component and the object that it is on.
type part struct {
	object, collider, script index
	component                bool // false for a GameObject and its Transform
}

func objectPart(object index) part { return part{object, none, none, false} }

func componentPart(object index) part { return part{object, none, none, true} }

// transform is an object's place in its parent.
type transform struct {
	position, scale vec
	rotation        quat
	eulerHint       vec // the Euler angles that the inspector last showed
}

var identity = transform{scale: vec{1, 1, 1}, rotation: quat{3: 1}}

// address says where a file has a GameObject or a component.
type address struct {
	instance fileID // the file's prefab instance that brings it, or 0 if it has a document of its own
	id       fileID // that document's, or else its id in the instance's prefab
}

// within returns the address of a prefab's part in a file that has an instance of that prefab.
func (a address) within(instance fileID) address { return address{instance, a.flat()} }

// flat returns the one id by which Unity knows the part from outside the file.
func (a address) flat() fileID {
	if a.instance == 0 {
		return a.id
	}
	return (a.instance ^ a.id) & math.MaxInt64
}

// object is a GameObject together with its Transform.
type object struct {
	transform
	place
	name                      string
	gameObjectAt, transformAt address
	// children are relative to the object's own index, so that copies can share the slice.
	children  []index
	trouble   *trouble
	rect      *rectTransform // nil unless it has a RectTransform
	parent    index
	rootOrder int32

	// assumed holds the numbers of a model's top object that only the model's file has. They are
	// taken as those of a new object.
	assumed transformFields
	layer   uint8

	inactive, removed, taggedPlayer bool
	isModel                         bool // it is the top object of a model
	unplaced                        bool // its Transform is in a file that was not read
}

// trouble is what is wrong at an object. It matters only under the root.
type trouble struct {
	kind    WarningKind
	message text.Arg
	err     error    // set if the import cannot go on
	next    *trouble // more at the same object
}

// set applies a field of a GameObject or Transform, from its document or from an override.
func (o *object) set(d *decoder, f field) {
	switch key, _, _ := strings.Cut(f.key, "."); key {
	case "m_Name":
		o.name = d.text(f)
	case "m_TagString":
		o.taggedPlayer = d.text(f) == "Player"
	case "m_Layer": // it places nothing, so a bad one is no error
		o.layer = uint8(new(decoder).integer(f))
	case "m_IsActive":
		o.inactive = d.integer(f) == 0
	case "m_LocalPosition":
		d.vector(f, o.position[:])
	case "m_LocalRotation":
		d.vector(f, o.rotation[:])
	case "m_LocalScale":
		d.vector(f, o.scale[:])
	case "m_LocalEulerAnglesHint":
		d.vector(f, o.eulerHint[:])
	case "m_RootOrder":
		o.rootOrder = d.integer(f)
	case "m_AnchorMin", "m_AnchorMax", "m_Pivot", "m_SizeDelta", "m_AnchoredPosition":
		if o.rect != nil {
			o.rect = o.rect.with(d, key, f)
		}
	}
}
