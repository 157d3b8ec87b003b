package check

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// Passes is the number of times that a full search goes over the floor.
const Passes = 8

var Tune = [12]int{0, 1, 2, 8, 2, 1, 0, 0, 0, 0}

// grid decides which positions are alike enough for the search to keep only the first of them.
//
// Its cells shrink with each pass and with the risk of the place. Fineness counts halvings of a
// cell's area, from the square cell of the open floor at 0.
type grid struct {
	*terrain
	shift int // the open floor's cell is 1<<shift raw units wide
}

// newGrid makes the open floor's cell about half the body's radius, but no less than half a stride,
// which would leave gaps between steps, and no more than a held key can cross in maxHold ticks.
func newGrid(t *terrain) grid {
	width := min(max(t.radius/2, t.stride/2, 1), t.stride*maxHold/2)
	return grid{t, bits.Len64(uint64(width)) - 1}
}

// cell names a cell of some fineness. It is a hash: two of a search's few million cells have the
// same one about once in a million searches, and then one position goes unexplored.
type cell uint64

// cellOf returns the cell of a spot in the given pass.
func (g grid) cellOf(at *spot, pass int) cell {
	var risk, fineness int
	band := int(max(g.depth(at)-touching+g.radius/16, 0) * 16 / g.radius)
	switch {
	case at.distance[0] >= g.radius+g.stride*fixmath.Num(Tune[6])/4+8 && at.nearest[1] == none:
	case at.nearest[1] == none && band <= 1:
		risk, fineness = 1, min(pass+Tune[0], Tune[1]+pass/2)
	case band <= 1 && at.distance[0] > g.radius+8:
		risk, fineness = 2, max(0, pass+Tune[7])
	case band <= 1:
		risk, fineness = 3, pass+Tune[2]
	default:
		risk, fineness = 3+band, pass+Tune[4]+min(band*Tune[5]/2, Tune[3])
	}
	return g.cellAt(at.position, fineness, risk)
}

// cellAt returns p's cell in one of several layers, whose cells have nothing to do with each other.
func (g grid) cellAt(p fixmath.Vec, fineness, layer int) cell {
	wide, deep := max(g.shift-(fineness+1)/2, 0), max(g.shift-fineness/2, 0)
	// Height changes only against a cylinder that is off the body's plane, and matters less.
	var hash uint64
	for _, part := range [...]fixmath.Num{fixmath.Num(layer), p.X >> wide, p.Z >> deep, p.Y >> (deep + 1)} {
		hash = (hash + uint64(part)) * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>32) * 0xD6E8FEB86659FD93
		hash ^= hash >> 32
	}
	return cell(hash)
}

// cells is a set of them.
type cells map[cell]struct{}

func (s cells) has(c cell) bool {
	_, ok := s[c]
	return ok
}

// add reports whether c is new.
func (s cells) add(c cell) bool {
	before := len(s)
	s[c] = struct{}{}
	return len(s) > before
}
