package proof

import (
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// maxTiles bounds the memory of a floor to some 200 MB.
const maxTiles = 1_500_000

// trivialMargin is how far beyond the reach of all obstacles but one a tick from a trivial tile ends.
const trivialMargin = 12

// tileKind says what is known of the ticks that start at a tile's clear positions.
type tileKind uint8

const (
	unseen tileKind = iota
	divided
	solid      // it has no clear position
	trivial    // each such tick is sound, and ends at a clear position that a clear path leads to
	nontrivial // they have to be followed one by one
)

// tile is a square of the floor's tree. Neighbours share their edges.
type tile struct {
	rect
	near     []int // the obstacles that matter to a tick from here
	quarters *[4]tile
	from     *tile // from which it was reached; nil for the first
	kind     tileKind
	reached  bool
}

// floor finds the tiles whose clear positions can be reached. It divides a square only when it gets
// there, and only near colliders, so open ground costs next to nothing.
type floor struct {
	*model
	step    raw
	root    tile
	reached []*tile // in the order in which they were
	spread  int     // how many of those have passed it on
	tiles   int
	outer   *tile // the first that was reached on the outline
}

func newFloor(s *model, step raw) *floor {
	// All beyond the root is clear and out of a step's reach of any contact, and so is its outline.
	area := s.bounds.Grown(step + 1)
	half := raw(1) << bits.Len64(uint64(widthOf(area)))
	x, z := area.X0&-half, area.Z0&-half
	f := &floor{model: s, step: step, root: tile{rect: geom.RectOf(x, z, x+2*half, z+2*half)}}
	for i := range s.obstacles {
		f.root.near = append(f.root.near, i)
	}
	return f
}

// reach marks the tiles that may have a clear position in area. The outline stands for all beyond it.
func (f *floor) reach(from *tile, area rect) {
	if f.scope != nil {
		area = area.Clamped(f.scope.rect)
	}
	f.mark(from, &f.root, area.Clamped(f.root.rect))
}

func (f *floor) mark(from, t *tile, area rect) {
	if t.reached || !t.Overlaps(area) {
		return
	}
	if t.kind == unseen {
		f.classify(t)
	}
	switch {
	case t.kind == divided:
		for i := range t.quarters {
			f.mark(from, &t.quarters[i], area)
		}
	case t.kind != solid && f.mayBeClear(t.near, area.Clamped(t.rect)):
		t.reached, t.from, f.reached = true, from, append(f.reached, t)
		if f.outer == nil && t.Grown(1).Clamped(f.root.rect) != t.Grown(1) {
			f.outer = t
		}
	}
}

// wayOut reports whether the floor reaches its outline, and returns the narrowest passage on the way there.
func (f *floor) wayOut() (place fixmath.Vec, ok bool) {
	if f.outer == nil {
		return place, false
	}
	place, narrowest := f.outer.Middle(), raw(infinite)
	for t := f.outer; t != nil; t = t.from {
		p := t.Middle()
		if pair := f.nearestTwo(t.near, p); pair[1] >= 0 {
			a, b := &f.obstacles[pair[0]], &f.obstacles[pair[1]]
			height := f.body.Position.Y
			if width := a.shape.Distance(p) + b.shape.Distance(p); width < narrowest && a.vector(p, height).dot(b.vector(p, height)) < 0 {
				place, narrowest = p, width
			}
		}
	}
	return place, true
}

// flood goes on from tile to tile wherever their shared edge may be clear, and reports whether it
// got to the end.
func (f *floor) flood(m *meter) bool {
	for ; f.spread < len(f.reached); f.spread++ {
		before := f.tiles
		f.reach(f.reached[f.spread], f.reached[f.spread].rect)
		if !m.spend(tileCost*int64(1+f.tiles-before)) || f.tiles > maxTiles {
			return false
		}
	}
	return true
}

func (f *floor) classify(t *tile) {
	f.tiles += 1 + len(t.near)/16
	// A tick moves the body by a step and a push, and no push within an obstacle's bounds is two radii long.
	var near []int
	for _, i := range t.near {
		o := &f.obstacles[i]
		if nearest, _ := o.span(t.rect); nearest <= o.reach+2*f.step+2*f.body.Radius+trivialMargin {
			near = append(near, i)
		}
	}
	t.near = near
	var widest raw
	t.kind, widest = f.kindOf(t)
	if size := t.X1 - t.X0; size > max(widest, 1) {
		t.kind, t.quarters, t.near = divided, new([4]tile), nil
		for i := range t.quarters {
			x, z := t.X0+raw(i&1)*size/2, t.Z0+raw(i>>1)*size/2
			t.quarters[i] = tile{rect: geom.RectOf(x, z, x+size/2, z+size/2), near: near}
		}
	}
}

// kindOf returns a tile's kind, and how wide such a tile should be at most. Any width is sound, but a
// tile that spans a wall or a crack joins its two sides.
func (f *floor) kindOf(t *tile) (kind tileKind, widest raw) {
	if !f.mayBeClear(t.near, t.rect) {
		return solid, infinite
	}
	var met *obstacle // one that a step from here can touch
	edges := 0        // of the clear floor, in this tile
	for _, i := range t.near {
		o := &f.obstacles[i]
		nearest, _ := o.span(t.rect)
		if nearest <= o.reach+f.step+trivialMargin {
			met = o
		}
		if nearest < o.standoff {
			edges++
		}
	}
	radius := f.body.Radius
	switch {
	case met == nil:
		return trivial, infinite
	case f.alone(met, t):
		return trivial, met.standoff + max(met.core, min(met.HalfX, met.HalfZ))
	case edges == 0:
		return nontrivial, max(radius, f.step) / 2
	case edges == 1:
		return nontrivial, radius / 2
	}
	return nontrivial, radius / 8
}

// alone reports whether every tick from a tile predicts a position within o's bounds, and stays out of reach of all else.
func (f *floor) alone(o *obstacle, t *tile) bool {
	if o.standoff-f.step < o.boundedFrom {
		return false
	}
	travel := f.step + max(f.step, o.push(o.standoff-f.step)) + trivialMargin
	return !slices.ContainsFunc(t.near, func(i int) bool {
		other := &f.obstacles[i]
		nearest, _ := other.span(t.rect)
		return other != o && nearest <= other.reach+travel
	})
}
