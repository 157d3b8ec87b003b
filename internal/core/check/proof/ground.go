package proof

import (
	"context"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// Ground visits the cells of a grid whose middles are clear and joined to one of some positions, as
// runs: those from x0 up to x1, not included, of row z. It keeps between low and high, and is
// incomplete if the level is very large or ctx is done. It is for drawing, and proves nothing.
func (p *Prover) Ground(ctx context.Context, from []fixmath.Vec, bounds geom.Rect, cell fixmath.Num, visit func(z, x0, x1 raw)) {
	f, m := newFloor(p.model, 0), meter{ctx: ctx, limit: maxTiles * tileCost / 2}
	for i := 0; i < len(from) && !p.model.tooWide() && m.spend(tileCost/8); i++ {
		f.reach(geom.RectAt(from[i]))
		f.flood(&m)
	}
	// first returns the first cell whose middle is at or after a coordinate.
	first := func(a raw) raw { return (a + cell - 1 - cell/2) & -cell / cell }
	for i, t := range f.reached {
		if i%1024 == 0 && ctx.Err() != nil {
			return
		}
		area := t.Clamped(bounds)
		_, clear := p.model.clearance(t.near, area)
		x0, x1 := first(area.X0), first(area.X1)
		for z := first(area.Z0); z < first(area.Z1) && x0 < x1; z++ {
			if clear {
				visit(z, x0, x1)
				continue
			}
			for x := x0; x < x1; x++ {
				if p.model.isClear(t.near, fixmath.Vec{X: x*cell + cell/2, Z: z*cell + cell/2}) {
					visit(z, x, x+1)
				}
			}
		}
	}
}
