package unity

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// transformFields is a set of the ten numbers of a Transform, a bit for each.
type transformFields uint16

const (
	positionFields transformFields = 0b111
	rotationFields transformFields = 0b1111 << 3
	scaleFields    transformFields = 0b111 << 7
	wholeTransform                 = positionFields | rotationFields | scaleFields
)

// overriddenBy returns the number that a property such as "m_LocalScale.x" sets, if any.
func overriddenBy(property string) transformFields {
	key, axis, _ := strings.Cut(property, ".")
	var row transformFields
	switch key {
	case "m_LocalPosition":
		row = positionFields
	case "m_LocalRotation":
		row = rotationFields
	case "m_LocalScale":
		row = scaleFields
	}
	if len(axis) != 1 || !strings.Contains(axisNames, axis) {
		return 0
	}
	return (row & -row << strings.Index(axisNames, axis)) & row
}

// differences returns the numbers that have to be written to turn t into other. A rotation is written whole.
func (t transform) differences(other transform) (fields transformFields) {
	for axis := range 3 {
		if t.position[axis] != other.position[axis] {
			fields |= overriddenBy("m_LocalPosition." + axisNames[axis:axis+1])
		}
		if t.scale[axis] != other.scale[axis] {
			fields |= overriddenBy("m_LocalScale." + axisNames[axis:axis+1])
		}
	}
	if t.rotation != other.rotation {
		fields |= rotationFields
	}
	return fields
}

// assumedAbove returns the nearest object, from i upward, whose Transform is in part assumed, or none.
func (h *hierarchy) assumedAbove(i index) index {
	for i != none && h.objects[i].assumed == 0 {
		i = h.objects[i].parent
	}
	return i
}

// names returns the inspector's rows that have any of the fields.
func (fields transformFields) names() text.Arg {
	var rows []text.Phrase
	for _, row := range []struct {
		fields transformFields
		name   text.Phrase
	}{{positionFields, "position"}, {rotationFields, "rotation"}, {scaleFields, "scale"}} {
		if fields&row.fields != 0 {
			rows = append(rows, row.name)
		}
	}
	return text.Join(text.ListComma, rows)
}
