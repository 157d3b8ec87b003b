package proof

import (
	"context"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Detail says how closely a proof may look at a place. Each one halves the cells of the one before.
type Detail int

// The details. For a radius of 0.5, their cells are 16, 8, 4, 2 and 1 raw units wide.
const (
	Coarse Detail = iota
	Medium
	Fine
	Finer
	Finest
)

// batchSize is how many sites are tried against one state of the budget. It must not depend on the
// number of workers, or the result would.
const batchSize = 8

// Prover makes proofs for one body in one level, within one budget.
type Prover struct {
	model   *model
	workers int
	// Budget is the work that is left. One raw point with two contacts takes 7.
	Budget int64
	// Progress, if not nil, is told how many of the places known so far have been looked at.
	Progress func(done, total int)

	onProved func(*closure) // for tests
}

// New returns a prover for the level's player. world must be the level's.
func New(level *levels.Level, world *physics.World, workers int, budget int64) *Prover {
	return &Prover{model: newModel(level, world), workers: workers, Budget: budget}
}

// Attempt is a proof at one speed, which may be incomplete.
type Attempt struct {
	*Prover
	speed  fixmath.Num
	floor  *floor
	sited  int     // how many of the floor's reached tiles are trivial or belong to a site
	open   []*site // those that are not proved
	failed bool    // the floor is incomplete or too wide, or the spawn point is not clear
	// OutOfBudget reports that some part was given up for the work or the memory that it took.
	OutOfBudget bool
}

// Begin starts a proof for all speeds up to one.
func (p *Prover) Begin(ctx context.Context, speed fixmath.Num) *Attempt {
	s := p.model
	a := &Attempt{Prover: p, speed: speed, floor: newFloor(s, s.stepAt(speed))}
	spawn := geom.RectAt(s.body.Position)
	a.failed = s.tooWide() || !s.isClear(s.around(nil, spawn), s.body.Position)
	if !a.failed {
		a.extend(ctx, []rect{spawn})
	}
	return a
}

// Proved reports whether the proof is complete.
func (a *Attempt) Proved() bool { return !a.failed && len(a.open) == 0 }

// Doubts returns the places where the proof fails, no two within the body's width of each other.
func (a *Attempt) Doubts() (places []fixmath.Vec) {
	for _, s := range a.open {
		near := func(p fixmath.Vec) bool { return within(geom.RectAt(p), geom.RectAt(s.doubt), 2*a.model.body.Radius) }
		if s.doubted && !slices.ContainsFunc(places, near) {
			places = append(places, fixmath.Vec{X: s.doubt.X, Y: a.model.body.Position.Y, Z: s.doubt.Z})
		}
	}
	return places
}

// Refine tries each place that is not proved at finer and finer detail, up to the given one.
func (a *Attempt) Refine(ctx context.Context, detail Detail) {
	for done := 0; !a.failed && ctx.Err() == nil; {
		var due []*site
		for _, s := range a.open {
			if s.next <= detail {
				due = append(due, s)
			}
		}
		if len(due) == 0 {
			return
		}
		total := done + len(due)
		for batch := range slices.Chunk(due, batchSize) {
			if !a.tryBatch(ctx, batch, detail) {
				return
			}
			done += len(batch)
			if a.Progress != nil {
				a.Progress(done, total)
			}
		}
	}
}

// tryBatch tries some sites side by side, takes in the results in order, and reports whether the
// attempt may go on.
func (a *Attempt) tryBatch(ctx context.Context, batch []*site, detail Detail) bool {
	trials, limit := make([]trial, len(batch)), a.Budget/int64(min(len(batch), 4))
	Parallel(a.workers, len(batch), func(_, i int) {
		trials[i] = a.try(ctx, batch[i], a.speed, batch[i].next, detail, limit, nil)
	})
	for i, t := range trials {
		batch[i].next = detail + 1
		a.record(ctx, batch[i], t)
	}
	return a.Budget > 0 && !a.failed && ctx.Err() == nil
}

// record takes in a trial of a site at the attempt's speed.
func (a *Attempt) record(ctx context.Context, s *site, t trial) {
	a.Budget -= t.work
	a.OutOfBudget = a.OutOfBudget || t.stopped && ctx.Err() == nil || a.Budget <= 0
	if t.doubted {
		s.doubted, s.doubt, s.work = true, t.doubt, t.work
	}
	if t.proved {
		a.open = slices.DeleteFunc(a.open, func(other *site) bool { return other == s })
		a.extend(ctx, t.exits)
	}
}

// extend adds to the floor the clear positions in some areas, and opens sites for its new nontrivial tiles.
func (a *Attempt) extend(ctx context.Context, areas []rect) {
	m := meter{ctx: ctx, limit: a.Budget}
	for _, area := range areas {
		if m.spend(squareCost) {
			a.floor.reach(area)
		}
	}
	if m.stopped || !a.floor.flood(&m) {
		a.failed, a.OutOfBudget = true, ctx.Err() == nil
	} else {
		a.open = append(a.open, a.model.sitesOf(a.model.inScope(a.floor.reached[a.sited:]))...)
	}
	a.Budget, a.sited = a.Budget-m.used, len(a.floor.reached)
}

// site is a group of nontrivial tiles. A tick depends on the position before it alone, so what follows
// from each site can be worked out by itself, and any grouping is sound.
type site struct {
	tiles []*tile
	next  Detail // the first that has not been tried

	doubted bool
	doubt   fixmath.Vec
	work    int64 // that it took to get to the doubt
}

// sitesOf groups the nontrivial ones among tiles by the two obstacles that are nearest to them.
func (s *model) sitesOf(tiles []*tile) (sites []*site) {
	byPair := map[[2]int]*site{}
	for _, t := range tiles {
		if t.kind != nontrivial {
			continue
		}
		pair, distances := [2]int{-1, -1}, [2]raw{infinite, infinite}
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
	coarse := raw(1) << bits.Len64(uint64(min(p.model.body.Radius, 2*fixmath.One)/48))
	for detail := first; detail <= last && !t.proved && !m.stopped; detail++ {
		c := closure{sampler: sampler{model: p.model, meter: m}, step: p.model.stepAt(speed), cell: max(coarse>>detail, 1)}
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

// scope is the piece of a level that a confined prover looks at.
type scope struct {
	rect
	includes func(fixmath.Vec) bool
}

// Confine keeps the prover in an area, and to the places there that includes accepts. From
// then on its attempts only tell whether those places are in doubt, and prove nothing of the level.
func (p *Prover) Confine(area geom.Rect, includes func(fixmath.Vec) bool) {
	p.model.scope = &scope{area, includes}
}

// inScope returns those of some tiles whose ticks have to be followed.
func (s *model) inScope(tiles []*tile) []*tile {
	if s.scope == nil {
		return tiles
	}
	return slices.DeleteFunc(slices.Clone(tiles), func(t *tile) bool { return !s.scope.includes(t.Middle()) })
}
