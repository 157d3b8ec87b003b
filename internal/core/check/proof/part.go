package proof

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// part is the piece of a level that a confined prover looks at.
type part struct {
	box
	minds func(fixmath.Vec) bool
}

// Confine keeps the prover between low and high, and to the places there that minds accepts. From
// then on its attempts only tell whether those places are in doubt, and prove nothing of the level.
func (p *Prover) Confine(low, high fixmath.Vec, minds func(fixmath.Vec) bool) {
	p.scene.part = &part{box{low.X, low.Z, high.X, high.Z}, minds}
}

// minded returns those of some tiles whose ticks have to be followed.
func (s *scene) minded(tiles []*tile) []*tile {
	if s.part == nil {
		return tiles
	}
	return slices.DeleteFunc(slices.Clone(tiles), func(t *tile) bool { return !s.part.minds(t.middle()) })
}
