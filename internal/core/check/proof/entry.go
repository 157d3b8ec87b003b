package proof

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// entry is a square of predicted positions, and where its ticks lead.
type entry struct {
	area rect
	outcome
	exit rect   // holds the ends that are clear
	sunk []edge // the cells of the others, from the area's corner
}

// cellCache keeps the entries of one width of cell, which are the same at every speed. If it is nil
// it keeps none.
type cellCache map[uint64]*entry

// at returns the entry for a cell.
func (known cellCache) at(s *sampler, area rect) *entry {
	if e := known[keyOf(area)]; e != nil {
		return e
	}
	e := s.entryOf(area)
	if known != nil && !s.stopped && len(known) < maxTargets {
		known[keyOf(area)] = e
	}
	return e
}

func (s *sampler) entryOf(area rect) *entry {
	if out, ok := s.bounded(area); ok {
		return &entry{area: area, outcome: out, exit: out.ends}
	}
	e := &entry{area: area, outcome: s.sample(area), exit: geom.Empty}
	if _, clear := s.clearance(s.met, e.ends); clear {
		e.exit = e.ends
		return e
	}
	size := widthOf(area)
	s.sunk = s.sunk[:0]
	for _, end := range s.ends {
		cell := edge{int32(end.x&-size - area.X0), int32(end.z&-size - area.Z0)}
		switch p := (fixmath.Vec{X: end.x, Z: end.z}); {
		case slices.Contains(s.sunk, cell):
		case s.isClear(s.met, p):
			e.exit = e.exit.Union(geom.RectAt(p))
		default:
			s.sunk = append(s.sunk, cell)
		}
	}
	s.spend(int64(len(s.ends) * len(s.met)))
	e.sunk = slices.Clone(s.sunk)
	return e
}
