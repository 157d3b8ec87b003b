package edit

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// Ruler is the gap from the first selected collider to another.
type Ruler struct {
	Other    int
	From, To draw.Point
	Gap      fixmath.Num
	Room     Room
}

// Room is what a gap means for the body.
type Room uint8

// The kinds of room.
const (
	Touching Room = iota
	Narrow        // the body does not fit
	Tight         // it fits, but a step off one side reaches the other, which is how most breaches begin
	Ample
	Obstructed // it is wide enough, but a third collider is in the way
)

// Rulers measures between two selected colliders, or from one to the collider under the pointer, or
// else to its nearest neighbour within three bodies. The neighbour that was nearest when a drag
// began stays measured, since that is most likely the gap being mended.
func (t *Tool) Rulers(m *topdown.Map, selected []int, body physics.Body) (rulers []Ruler) {
	var others []int
	switch hovered := t.hovered - 1; {
	case t.Mode.DrawsWalls():
	case len(selected) == 2:
		others = selected[1:]
	case len(selected) != 1:
	case hovered >= 0 && hovered != selected[0] && t.drag == nil:
		others = []int{hovered}
	case t.partnerOf == selected[0]+1:
		others = slices.Compact([]int{t.partner, neighbour(m, selected[0], body.Radius)})
	default:
		others = []int{neighbour(m, selected[0], body.Radius)}
	}
	for _, other := range others {
		if other < 0 || other >= len(m.Shapes) {
			continue
		}
		r := measure(m, selected[0], other)
		switch {
		case r.Gap >= 2*body.Radius && obstructed(m, selected[0], r, body.Radius.Float64()):
			r.Room = Obstructed
		case r.Gap >= 2*body.Radius+body.Speed.Mul(body.DT):
			r.Room = Ample
		case r.Gap >= 2*body.Radius:
			r.Room = Tight
		case r.Gap > 0:
			r.Room = Narrow
		}
		rulers = append(rulers, r)
	}
	return rulers
}

// obstructed reports whether a third collider reaches into the way across a gap, as wide as the body.
func obstructed(m *topdown.Map, from int, r Ruler, radius float64) bool {
	across := r.To.Sub(r.From)
	centres := topdown.Shape{Center: r.From.Lerp(r.To, 0.5), Right: across.Unit(), Half: draw.Pt(max(across.Len()/2-radius, 0), 0)}
	return slices.ContainsFunc(m.Near(nil, centres.Bounds().Inset(-radius)), func(i int) bool {
		p, q, apart := topdown.Gap(centres, m.Shapes[i])
		return i != from && i != r.Other && (!apart || q.Sub(p).Len() < radius-0.002)
	})
}

func measure(m *topdown.Map, from, to int) Ruler {
	r, apart := Ruler{Other: to}, false
	if r.From, r.To, apart = topdown.Gap(m.Shapes[from], m.Shapes[to]); apart {
		r.Gap = topdown.Num(r.To.Sub(r.From).Len())
	}
	return r
}

// neighbour returns the nearest collider that does not touch the given one, or -1.
func neighbour(m *topdown.Map, of int, radius fixmath.Num) int {
	nearest, shortest := -1, 6*radius
	for _, i := range m.Near(nil, m.Shapes[of].Bounds().Inset(-shortest.Float64())) {
		if gap := measure(m, of, i).Gap; gap > 0 && gap < shortest {
			nearest, shortest = i, gap
		}
	}
	return nearest
}
