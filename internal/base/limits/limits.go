// Package limits states the bounds inside which no arithmetic overflows and no input costs too much.
package limits

import (
	"errors"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// Limits on counts.
const (
	LevelBytes = 32 << 20
	Colliders  = 200_000
	Ticks      = 100_000_000

	ScriptBytes = 64 << 20
	ScriptWords = 5_000_000
	LineBytes   = 64 << 20 // one line of a replay, which for the header holds a whole level

	// A gzipped log may unpack to GzipBytes, and to GzipRatio times its size beyond that. Real logs reach about 20.
	GzipBytes = 16 << 20
	GzipRatio = 300
)

// Limits on the log of a match.
const (
	Units      = 10_000  // that are there at one time
	NameBytes  = 256     // of a unit, a team, a test, a skill or a state key
	StateKeys  = 1_000   // of one unit, or of the match
	ValueBytes = 4096    // of one state value, or of an event's data
	ValueDepth = 16      // objects and lists within each other, in state or in an event's data
	TickLines  = 100_000 // of one tick, which is held in memory as a whole
	Rollback   = 1_000   // ticks, counted back from the highest so far
)

// Limits on lengths.
const (
	Coordinate = 100_000 * fixmath.One   // a level's coordinates and sizes
	Roam       = 1_000_000 * fixmath.One // how far the body may wander
	Radius     = 100 * fixmath.One       // the body's
	Step       = 100 * fixmath.One       // speed × dt
	Input      = 1075 * fixmath.Num(1)   // 1.05, the length of a direction in a script
	LogInput   = 2 * fixmath.One         // the same in a log: the C# library's own normalized gives up to 1.71
)

// Within reports whether no component of v passes ±limit.
func Within(v fixmath.Vec, limit fixmath.Num) bool {
	return max(v.X, v.Y, v.Z) <= limit && min(v.X, v.Y, v.Z) >= -limit
}

// CheckBody returns why a body cannot be a level's player, or nil. A player must be able to move.
func CheckBody(b physics.Body) error {
	moving := b
	moving.Speed = max(b.Speed, 0) // so that a negative speed is not called too high
	if err := CheckStep(moving); err != nil {
		return err
	}
	switch {
	case b.Speed <= 0:
		return text.Msg("speed {1} is not positive once rounded to 1/1024", b.Speed)
	case b.Speed.Mul(b.DT) == 0:
		return text.Msg("speed {1} × dt {2} is a step that rounds to nothing", b.Speed, b.DT)
	}
	return nil
}

// CheckStep returns why a body cannot be stepped, or nil. Buffs may slow it to a standstill, and past that.
func CheckStep(b physics.Body) error {
	switch {
	case !Within(b.Position, Roam):
		return text.Msg("the body at {1} is past the limit of ±{2}", b.Position, Roam)
	case b.Radius <= 0:
		return text.Msg("radius {1} is not positive once rounded to 1/1024", b.Radius)
	case b.Radius > Radius:
		return text.Msg("radius {1} is over the limit of {2} for a body", b.Radius, Radius)
	case b.DT <= 0:
		return text.Msg("dt {1} is not positive once rounded to 1/1024", b.DT)
	case max(b.Speed, b.DT) > Step*fixmath.One || b.Speed < -Step*fixmath.One || b.Speed.Abs().Mul(b.DT) > Step: // the first two guard the product
		return text.Msg("speed {1} × dt {2} is over the limit of {3} units of movement per tick", b.Speed, b.DT, Step)
	}
	return nil
}

// Limits on Unity scenes.
const (
	SceneBytes     = 200 << 20 // one scene or prefab file
	SceneDocuments = 2_000_000 // objects and components written in one file
	// SceneParts bounds the objects and components that expanding prefab instances may make, at all
	// levels of nesting together. Each takes about 150 bytes.
	SceneParts = 3_000_000
	SceneDepth = 500       // parents above a collider
	SceneSteps = 5_000_000 // parents above a collider, summed over all colliders
	ScenePaths = 64 << 20  // bytes in the hierarchy paths of all colliders and warnings
)

// ColliderError says that a value of one collider is out of bounds.
type ColliderError struct {
	Shape physics.Shape
	Index int // in the level
	Fault *text.Message
}

// In returns e in a language.
func (e *ColliderError) In(l text.Lang) string {
	return text.Msg("{1} #{2}: {3}", ShapeName(e.Shape), e.Index, e.Fault).In(l)
}

func (e *ColliderError) Error() string { return e.In(text.English) }

// ShapeName returns the word for a shape.
func ShapeName(shape physics.Shape) text.Phrase {
	if shape == physics.Cylinder {
		return "cylinder"
	}
	return "box"
}

// Unnumbered returns the error of a level's Validate without the numbers of its colliders.
func Unnumbered(err error) error {
	switch err := err.(type) {
	case *ColliderError:
		return text.Msg(text.Labelled, ShapeName(err.Shape), err.Fault)
	case *text.Message:
	case interface{ Unwrap() []error }:
		var parts []error
		for _, part := range err.Unwrap() {
			parts = append(parts, Unnumbered(part))
		}
		return errors.Join(parts...)
	}
	return err
}
