package text

import (
	"iter"

	"github.com/contactlens/contactlens/internal/base/spelling"
)

// NoUnit returns the error for a unit that is none of those that are there.
func NoUnit(name string, there iter.Seq[string]) *Message {
	if meant := spelling.OtherCase(name, there); meant != "" {
		return matchUnitCase.With(Quote(name), Quote(meant))
	}
	return matchNoUnit.With(Quote(name))
}
