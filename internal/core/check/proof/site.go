package proof

import (
	"context"
	"math/bits"

	"github.com/contactlens/contactlens/fixmath"
)

// site is a group of rough tiles. A tick depends on the position before it alone, so what follows
// from each site can be worked out by itself, and any grouping is sound.
type site struct {
	tiles []*tile
	next  Detail // the first that has not been tried

	doubted bool
	doubt   fixmath.Vec
	work    int64 // that it took to get to the doubt
}

// sitesOf groups the rough ones among tiles by the two obstacles that are nearest to them.
func (s *scene) sitesOf(tiles []*tile) (sites []*site) {
	byPair := map[[2]int]*site{}
	for _, t := range tiles {
		if t.kind != rough {
			continue
		}
		pair, distances := [2]int{-1, -1}, [2]raw{never, never}
		for _, i := range t.near {
			switch d := s.obstacles[i].shape.Distance(t.Middle()); {
			case d < distances[0]:
				pair, distances = [2]int{i, pair[0]}, [2]raw{d, distances[0]}
			case d < distances[1]:
				pair[1], distances[1] = i, d
			}
		}
		pair = [2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}
		if byPair[pair] == nil {
			byPair[pair] = new(site)
			sites = append(sites, byPair[pair])
		}
		byPair[pair].tiles = append(byPair[pair].tiles, t)
	}
	return sites
}

// trial is what came of trying to prove a site.
type trial struct {
	proved, doubted, stopped bool
	exits                    []rect
	doubt                    fixmath.Vec
	work                     int64
}

// try goes through the details from first to last until one proves the site. It changes nothing
// but known, which may be nil.
func (p *Prover) try(ctx context.Context, s *site, speed fixmath.Num, first, last Detail, limit int64, known *[Finest + 1]cellCache) (t trial) {
	m := &meter{ctx: ctx, limit: limit, stopped: ctx.Err() != nil}
	coarse := raw(1) << bits.Len64(uint64(min(p.scene.body.Radius, 2*fixmath.One)/48))
	for detail := first; detail <= last && !t.proved && !m.stopped; detail++ {
		c := closure{sampler: sampler{scene: p.scene, meter: m}, step: p.scene.stepAt(speed), cell: max(coarse>>detail, 1)}
		if known != nil {
			if known[detail] == nil {
				known[detail] = cellCache{}
			}
			c.cells = known[detail]
		}
		switch {
		case c.run(s.tiles):
			t = trial{proved: true, exits: c.exits()}
			if p.onProved != nil {
				p.onProved(&c)
			}
		case c.doubted:
			t = trial{doubted: true, doubt: c.doubt}
		}
		if c.cell == 1 {
			break
		}
	}
	t.work, t.stopped = m.used, m.stopped
	return t
}
