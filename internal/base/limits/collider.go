package limits

import (
	"errors"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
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
