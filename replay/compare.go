package replay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
)

// Difference is one value on which two lines or two units disagree.
type Difference struct {
	// Field is the name in a log, such as "pos" or "contacts[1].normal".
	Field string
	// A and B are the two values, with numbers raw as in a log.
	A, B string
	// Scale is not zero if the integers in A and B are raw values, which [Scale.InUnits] can show.
	Scale Scale
}

// rawFields are those that hold lengths. Of a path, the last part counts.
var rawFields = []string{"input", "pos", "dir", "adjust", "normal", "center", "via", "start", "spawn", "speed", "radius", "dt", "moved", "box", "cylinder"}

// Mark gives s, or 1024 for zero, to the differences whose values are lengths, and returns the list.
func (s Scale) Mark(d []Difference) []Difference {
	for i := range d {
		if field := d[i].Field; slices.Contains(rawFields, field[strings.LastIndexByte(field, '.')+1:]) {
			d[i].Scale = s.PerUnit()
		}
	}
	return d
}

type differences = []Difference

// differ adds a difference if two values are not equal. Text loses its quotes.
func differ[T comparable](d differences, field string, a, b T, write func([]byte, T) []byte) differences {
	if a == b {
		return d
	}
	spell := func(value T) string {
		spelt := string(write(nil, value))
		if _, isUsers := any(value).(string); isUsers {
			return spelt
		}
		return strings.Trim(spelt, `"`)
	}
	return append(d, Difference{Field: field, A: spell(a), B: spell(b)})
}

// Compare returns the differences between the inputs of two ticks, and between the results that both
// have, in the order of a line. It leaves Number and Change aside: a game may repeat a value that
// did not change.
func Compare(a, b *Tick) []Difference { return compareMoves(move{a, nil}, move{b, nil}) }

func compareMoves(a, b move) (d differences) {
	if (a.Has|b.Has)&NoInput == 0 && a.Input != b.Input {
		d = differ(d, "input", a.Input, b.Input, appendVec)
	}
	for _, result := range (a.Has & b.Has).results {
		if !result.equal(a.Tick, b.Tick) {
			d = result.compare(d, a, b)
		}
	}
	return d
}

// CompareEvents is [Compare] for two lines of any one kind, with the units that a move has touched. What the
// lines set of a body or of state is compared by what it comes to: see [CompareUnits].
func CompareEvents(a, b *Event) (d []Difference) {
	switch a.Kind {
	case KindMove:
		d = compareMoves(move{&a.Tick, a.Touched}, move{&b.Tick, b.Touched})
	case KindSkill:
		d = differ(d, "moved", a.Position, b.Position, appendVec)
		d = differIfNamed(d, "why", a.Name, b.Name)
	case KindTest:
		if shape := a.Shape.Shape.String(); CompareShapes(&a.Shape, &b.Shape) != nil {
			d = append(d, Difference{Field: shape, A: a.JSON(shape), B: b.JSON(shape)})
		}
		d = differ(d, "hit", a.Hit, b.Hit, strconv.AppendBool)
	case KindSwitch:
		d = differ(d, "active", a.Active, b.Active, strconv.AppendBool)
	case KindEvent:
		if a.Name != b.Name || a.Data.JSON != b.Data.JSON {
			d = append(d, Difference{"event", a.EventJSON(), b.EventJSON(), max(a.Data.Scale, b.Data.Scale)})
		}
	case KindChecksum:
		if a.Data.JSON != b.Data.JSON {
			d = append(d, Difference{Field: "checksum", A: a.Data.JSON, B: b.Data.JSON})
		}
	}
	return a.Scale.Mark(d)
}

// EventJSON returns the name and the data of an event line, as one object.
func (e *Event) EventJSON() string {
	b := appendText([]byte(`{"event":`), e.Name)
	if e.Data.JSON != "" {
		b = append(appendKey(b, "data"), e.Data.JSON...)
	}
	return string(append(b, '}'))
}

// differIfNamed compares a name that a log may leave out.
func differIfNamed(d differences, field, a, b string) differences {
	if a == "" || b == "" {
		return d
	}
	return differ(d, field, a, b, appendText)
}

// CompareShapes returns the differences between two colliders. It leaves the signs of the axes aside: a box
// reaches as far each way, and both solvers round toward zero.
func CompareShapes(a, b *physics.Collider) (d []Difference) {
	if a.Shape != b.Shape {
		return differences{{Field: "type", A: a.Shape.String(), B: b.Shape.String()}}
	}
	d = differ(d, "center", a.Center, b.Center, appendVec)
	d = differ(d, "radius", a.Radius, b.Radius, appendInt)
	d = differ(d, "half", [2]fixmath.Num{a.HalfX, a.HalfZ}, [2]fixmath.Num{b.HalfX, b.HalfZ}, appendHalf)
	if a.Right != b.Right.Neg() {
		d = differ(d, "right", a.Right, b.Right, appendVec)
	}
	if a.Forward != b.Forward.Neg() {
		d = differ(d, "forward", a.Forward, b.Forward, appendVec)
	}
	return d
}

// CompareUnits returns the differences between the bodies, teams and solidity of two units, as far as both
// are known. The collider's position has the field "start".
func CompareUnits(a, b *Unit) (d []Difference) {
	if a.Body == b.Body && a.Team == b.Team && a.Solid == b.Solid {
		return nil
	}
	x, y, unknown := &a.Body, &b.Body, a.Unknown|b.Unknown
	if unknown&UnknownPosition == 0 {
		d = differ(d, "start", x.Position, y.Position, appendVec)
	}
	if unknown&UnknownSpeed == 0 {
		d = differ(d, "speed", x.Speed, y.Speed, appendInt)
	}
	if unknown&UnknownRadius == 0 {
		d = differ(d, "radius", x.Radius, y.Radius, appendInt)
	}
	if unknown&unknownDT == 0 {
		d = differ(d, "dt", x.DT, y.DT, appendInt)
	}
	d = differIfNamed(d, "team", a.Team, b.Team)
	if unknown&UnknownSpawn == 0 {
		d = differ(d, "solid", a.Solid, b.Solid, strconv.AppendBool)
	}
	if unknown&unknownSolver == 0 {
		d = differ(d, "solver", x.Solver.String(), y.Solver.String(), appendText)
	}
	return d
}
