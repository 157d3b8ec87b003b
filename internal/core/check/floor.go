package check

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// maxRuns bounds the runs of a floor, so that drawing it stays cheap.
const maxRuns = 20_000

// Floor is where the body's centre got to without a breach, in square cells.
type Floor struct {
	// Cell is a cell's width. Cell x of row z begins at (x × Cell, z × Cell).
	Cell fixmath.Num
	// Runs are sorted by Z and then by X0.
	Runs []Strip
}

// Strip is a run of cells: those from X0 up to X1, not included, of row Z.
type Strip struct{ Z, X0, X1 int32 }

// Area returns the floor's area in square units, rounded down.
func (f Floor) Area() int64 {
	var count int64
	for _, run := range f.Runs {
		count += int64(run.X1 - run.X0)
	}
	return count * int64(f.Cell) * int64(f.Cell) / int64(fixmath.One*fixmath.One)
}

// floor uses the cells of the open floor, or larger ones if those make too many runs.
func (s *search) floor() Floor {
	runs := make([]Strip, len(s.nodes))
	s.surveyNodes(func(i int, at spot) {
		p := at.position
		// A wall along the edge of a cell would leave it to rounding which side is marked.
		if lift := s.depth(&at) + grazing; lift > 0 && at.nearest[0] != none && at.distance[1] > s.radius+grazing {
			p = p.Add(s.awayFrom(at.nearest[0], p).Mul(lift))
		}
		x, z := int32(p.X>>s.shift), int32(p.Z>>s.shift)
		runs[i] = Strip{z, x, x + 1}
	})
	// A stride can step over a cell. No collider fits in a gap that is narrower than the body.
	var gap int32
	if 1<<s.shift <= s.radius {
		gap = 1
	}
	floor := Floor{1 << s.shift, joined(runs, gap)}
	for len(floor.Runs) > maxRuns {
		for i, run := range floor.Runs {
			floor.Runs[i] = Strip{run.Z >> 1, run.X0 >> 1, (run.X1 + 1) >> 1}
		}
		floor = Floor{2 * floor.Cell, joined(floor.Runs, 0)}
	}
	return floor
}

// joined sorts runs, and returns them with those that are at most gap cells apart made one.
func joined(runs []Strip, gap int32) (whole []Strip) {
	slices.SortFunc(runs, func(a, b Strip) int {
		if a.Z != b.Z {
			return cmp.Compare(a.Z, b.Z)
		}
		return cmp.Compare(a.X0, b.X0)
	})
	for _, run := range runs {
		if last := len(whole) - 1; last >= 0 && whole[last].Z == run.Z && run.X0 <= whole[last].X1+gap {
			whole[last].X1 = max(whole[last].X1, run.X1)
		} else {
			whole = append(whole, run)
		}
	}
	return whole
}
