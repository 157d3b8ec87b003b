package check

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// cell names a square of a grid, in one of several layers that have nothing to do with each other. It
// is a hash: two of a search's cells have the same one less than once in a million searches, and then
// one position goes unexplored.
type cell uint64

// cellAt returns p's cell in a grid whose squares are about width wide.
func cellAt(p fixmath.Vec, width fixmath.Num, layer int) cell {
	shift := max(bits.Len64(uint64(width))-1, 0)
	// Height changes only against a cylinder that is off the body's plane, and matters less.
	var hash uint64
	for _, part := range [...]fixmath.Num{fixmath.Num(layer)<<6 + fixmath.Num(shift), p.X >> shift, p.Z >> shift, p.Y >> (shift + 1)} {
		hash = (hash + uint64(part)) * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>32) * 0xD6E8FEB86659FD93
		hash ^= hash >> 32
	}
	return cell(hash)
}

// grazing is how far off a surface, in raw units, rounding may leave a body that slides along it.
const grazing = 8

// footing is how a body stands to the nearest collider.
type footing int

const (
	free footing = iota
	touches
	sunk // deeper than rounding leaves it
)

func (t *terrain) footingOf(at *spot) footing {
	switch depth := t.depth(at); {
	case depth > grazing/2:
		return sunk
	case depth >= -grazing:
		return touches
	}
	return free
}

// regionOf returns the region of a spot, and its width. A search keeps one position for each.
//
// Regions are small only where colliders meet. They grow with the distance from the nearest collider,
// and along a collider that is large and has no other near it, so their number follows the corners
// of a level and not its area.
func (s *surveyor) regionOf(at *spot) (cell, fixmath.Num) {
	footing := s.footingOf(at)
	if at.nearest[1] != none {
		width := max(s.grain>>min(footing, 1), 1)
		return cellAt(at.position, width, int(footing)), width
	}
	far := s.surveyFar(at.position)
	width := max(s.grain, (far.distance[0]-s.radius)/2)
	layer := int(footing)
	if first := far.nearest[0]; first != none {
		c := &s.level.Colliders[first]
		if along := min((far.distance[1]-s.radius)/3, max(c.Radius, c.HalfX, c.HalfZ)/4); along > width {
			// Such a region may span the collider, whose sides must be told apart.
			away := s.awayFrom(first, at.position)
			side := int(away.X+2*fixmath.One+fixmath.One/4)>>9<<3 + int(away.Z+2*fixmath.One+fixmath.One/4)>>9
			width, layer = along, layer+(1+side+first<<7)<<2
		}
	}
	width = 1 << (bits.Len64(uint64(width)) - 1)
	return cellAt(at.position, width, layer), width
}
