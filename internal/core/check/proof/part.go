package proof

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// part is the piece of a level that a confined prover looks at.
type part struct {
	rect
	minds func(fixmath.Vec) bool
}

// Confine keeps the prover in an area, and to the places there that minds accepts. From
// then on its attempts only tell whether those places are in doubt, and prove nothing of the level.
func (p *Prover) Confine(area geom.Rect, minds func(fixmath.Vec) bool) {
	p.scene.part = &part{area, minds}
}

// minded returns those of some tiles whose ticks have to be followed.
func (s *scene) minded(tiles []*tile) []*tile {
	if s.part == nil {
		return tiles
	}
	return slices.DeleteFunc(slices.Clone(tiles), func(t *tile) bool { return !s.part.minds(t.Middle()) })
}
