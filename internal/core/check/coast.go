package check

import "github.com/contactlens/contactlens/fixmath"

// leastCoast is the fewest ticks that are worth skipping.
const leastCoast = 8

// coast skips up to some ticks of a move, for as long as the body stays in the open and on the same
// side of the level's bounds. It returns how many. Each would have moved the body by the same shift.
func (w *walker) coast(m move, ticks int) (skipped int) {
	if w.coastWait > 0 {
		w.coastWait--
		return 0
	}
	for ticks-skipped >= leastCoast && w.nearest[0] == none {
		ahead := min(ticks-skipped+1, 2*(skipped+leastCoast)) // to look far among many colliders is costly
		room := w.room(w.position, min(fixmath.Num(ahead)*w.stride, w.edgeDistance(w.position)))
		count := min(int(room/(w.stride+w.stride/64+1))-1, ticks-skipped)
		if count < leastCoast/2 {
			w.coastWait = leastCoast
			break
		}
		shift := w.shift(m)
		w.position = w.position.Add(shift.Mul(fixmath.Num(count) * fixmath.One))
		w.before, w.held, w.shakes, w.alone, w.shover = w.position.Sub(shift), m, 0, w.alone+count, none
		w.report.Contacts = w.report.Contacts[:0]
		w.ticks++
		skipped += count
	}
	return skipped
}

// edgeDistance returns how far p is from where a search would note that it has left the level.
func (t *terrain) edgeDistance(p fixmath.Vec) fixmath.Num {
	edge := t.bounds
	if !edge.Contains(p) {
		edge = t.area
	}
	return max(min(p.X-edge.X0, edge.X1-p.X, p.Z-edge.Z0, edge.Z1-p.Z), 0)
}
