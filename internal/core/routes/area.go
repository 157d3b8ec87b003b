package routes

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// Point is a point to draw, in the level's units.
type Point struct{ X, Z float64 }

func (p point) inUnits() Point { return Point{p.x / float64(fixmath.One), p.z / float64(fixmath.One)} }

// loop is a closed line.
type loop []Point

// Area is a part of a floor, ready to draw. It reaches into what is within the body's radius of a collider,
// so whoever paints that over it gets the floor's exact edge, at any zoom.
type Area []Piece

// Piece is a trapezoid between two values of z. The lower comes first in each pair.
type Piece struct{ Z, Left, Right [2]float64 }

func (s *samples) area(values []float64, level float64) Area {
	edge, _ := s.loops(values, level)
	return fill(edge)
}

// loops returns the lines round the samples whose value is under a level, by marching squares. The outermost
// samples count as over it. The marks are some points of the lines that lie on open floor.
func (s *samples) loops(values []float64, level float64) (loops []loop, marks []Point) {
	w, inside := s.Width, make([]bool, len(values))
	for z := 1; z < s.Height-1; z++ {
		for i := z*w + 1; i < (z+1)*w-1; i++ {
			inside[i] = values[i] < level
		}
	}
	// Side 2i leads east from sample i, and side 2i+1 north.
	next, order := map[int]int{}, []int(nil)
	for i := 0; i+w+1 < len(values); i++ {
		in := [4]bool{inside[i], inside[i+1], inside[i+w+1], inside[i+w]}
		if in[0] == in[1] && in[1] == in[2] && in[2] == in[3] {
			continue
		}
		sides := [4]int{2 * i, 2*(i+1) + 1, 2 * (i + w), 2*i + 1}
		for k := range 4 {
			if to := k + 1; in[k] && !in[to%4] {
				for !in[(to+1)%4] {
					to++
				}
				next[sides[k]], order = sides[to%4], append(order, sides[k])
			}
		}
	}
	for _, side := range order {
		var points []point
		for to, ok := next[side]; ok; to, ok = next[side] {
			a, b, share := side/2, side/2+1+side%2*(w-1), 0.5
			if low, high := min(values[a], values[b]), max(values[a], values[b]); high >= level && high-low < unreached/2 {
				share = (level - values[a]) / (values[b] - values[a])
			}
			points = append(points, segment{pointOf(s.Point(a)), pointOf(s.Point(b))}.at(share))
			if len(points)%4 == 0 && share != 0.5 && s.fits[a] && s.fits[b] && !s.beside[a] && !s.beside[b] {
				marks = append(marks, points[len(points)-1].inUnits())
			}
			delete(next, side)
			side = to
		}
		if len(points) > 0 {
			loops = append(loops, simplified(nil, append(points, points[0]), float64(s.Step)/16))
		}
	}
	return loops, marks
}

// simplified appends a line without its last point, and without those that bend it by less than a tolerance.
func simplified(to loop, line []point, tolerance float64) loop {
	chord, farthest, bend := segment{line[0], line[len(line)-1]}, 0, tolerance
	for i, p := range line {
		if off := chord.nearest(p).distance(p); off > bend {
			farthest, bend = i, off
		}
	}
	if farthest == 0 {
		return append(to, line[0].inUnits())
	}
	return simplified(simplified(to, line[:farthest+1], tolerance), line[farthest:], tolerance)
}

// fill cuts what lies inside an odd number of some loops into pieces, since only convex shapes can be drawn.
func fill(loops []loop) (pieces Area) {
	type line struct {
		low, high Point
		piece     int   // the last that it is the left side of
		right     *line // of that piece
	}
	xAt := func(l *line, z float64) float64 {
		return l.low.X + float64((l.high.X-l.low.X)*((z-l.low.Z)/(l.high.Z-l.low.Z)))
	}
	var waiting, active []*line
	var stops []float64
	for _, loop := range loops {
		for i, low := range loop {
			high := loop[(i+1)%len(loop)]
			if high.Z < low.Z {
				low, high = high, low
			}
			if low.Z < high.Z {
				waiting, stops = append(waiting, &line{low: low, high: high}), append(stops, low.Z, high.Z)
			}
		}
	}
	slices.SortStableFunc(waiting, func(a, b *line) int { return cmp.Compare(a.low.Z, b.low.Z) })
	slices.Sort(stops)
	stops = slices.Compact(stops)
	for i := 1; i < len(stops); i++ {
		z0, z1 := stops[i-1], stops[i]
		active = slices.DeleteFunc(active, func(l *line) bool { return l.high.Z <= z0 })
		for ; len(waiting) > 0 && waiting[0].low.Z <= z0; waiting = waiting[1:] {
			active = append(active, waiting[0])
		}
		slices.SortStableFunc(active, func(a, b *line) int { return cmp.Compare(xAt(a, (z0+z1)/2), xAt(b, (z0+z1)/2)) })
		for k := 0; k+1 < len(active); k += 2 {
			left, right := active[k], active[k+1]
			if left.right != right || pieces[left.piece].Z[1] != z0 {
				left.piece, left.right = len(pieces), right
				pieces = append(pieces, Piece{Z: [2]float64{z0}, Left: [2]float64{xAt(left, z0)}, Right: [2]float64{max(xAt(left, z0), xAt(right, z0))}})
			}
			p := &pieces[left.piece]
			p.Z[1], p.Left[1], p.Right[1] = z1, xAt(left, z1), max(xAt(left, z1), xAt(right, z1))
		}
	}
	return pieces
}
