package check

import (
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// Passes is the number of times that a full search goes over the floor.
const Passes = 10

// grid decides which positions are alike enough for the search to keep only the first of them.
//
// Its cells shrink with each pass and with the risk of the place. Fineness counts halvings of a
// cell's area, from the square cell of the open floor at 0.
type grid struct {
	*terrain
	shift int // the open floor's cell is 1<<shift raw units wide
}

// newGrid makes the open floor's cell about half the body's radius. A long stride widens it, up to
// half a unit, so that a tiny body costs no more. A short one narrows it, so that a held key gets
// across within maxHold ticks.
func newGrid(t *terrain) grid {
	width := min(max(t.radius/2, min(t.stride, fixmath.One)/2, 1), t.stride*maxHold/2)
	return grid{t, bits.Len64(uint64(width)) - 1}
}

// cell names a cell of some fineness. It is a hash, never 0: two of a search's few million cells have the
// same one about once in a million searches, and then one position goes unexplored.
type cell uint64

// grazing is how far off a surface, in raw units, rounding may leave a body that slides along it.
const grazing = 8

// The layers of cells. A position competes only with those in its own layer.
const (
	openFloor = iota
	besideOne // it touches a collider, and no other is within reach
	between   // two are within reach, and it touches neither
	wedged    // two are within reach, and it touches one
	sunk      // it is deeper than a sixteenth of its radius; each further sixteenth is another layer
)

// cellOf returns the cell of a spot in the given pass.
//
// Unless it is too fast, a body gets into one collider only when another pushes it, and then only
// from a position where it is already too deep. So the effort goes to where two colliders are within
// reach, and most of all to sunk positions, of which a deeper one is always worth keeping.
func (g grid) cellOf(at *spot, pass int) cell {
	depth, alone := g.depth(at), at.nearest[1] == none
	switch sixteenths := int((depth - touching) * 16 / g.radius); {
	case sixteenths > 0:
		return g.cellAt(at.position, pass+3, sunk+sixteenths)
	case depth < -grazing && alone:
		return g.cellAt(at.position, 0, openFloor)
	case depth < -grazing:
		return g.cellAt(at.position, max(pass-1, 0), between)
	case alone:
		return g.cellAt(at.position, (pass+1)/2, besideOne)
	}
	return g.cellAt(at.position, pass+2, wedged)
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
	return cell(hash) | 1
}
