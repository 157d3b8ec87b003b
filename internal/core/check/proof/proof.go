// Package proof proves that no walk takes a body's centre into or across a collider, under the
// classic solver, with any direction of length 0.99 to 1.01 and any speed up to a given one.
//
// It builds a set that holds the spawn point, and shows that every tick from the set ends in it and
// meets no collider. Where it cannot, it names a place in doubt. docs/proof.md has the argument.
// All of it is in integers, and no result depends on the machine or the number of workers.
package proof

import (
	"context"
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
	scene   *scene
	workers int
	// Budget is the work that is left. One raw point with two contacts takes 7.
	Budget int64
	// Progress, if not nil, is told how many of the places known so far have been looked at.
	Progress func(done, total int)

	onProved func(*closure) // for tests
}

// New returns a prover for the level's player. world must be the level's.
func New(level *levels.Level, world *physics.World, workers int, budget int64) *Prover {
	return &Prover{scene: newScene(level, world), workers: workers, Budget: budget}
}

// Attempt is a proof at one speed, which may be incomplete.
type Attempt struct {
	*Prover
	speed fixmath.Num
	floor *floor
	sited int     // how many of the floor's reached tiles are plain or belong to a site
	open  []*site // those that are not proved
	stuck bool    // the floor is incomplete or too wide, or the spawn point is not clear
	// OutOfBudget reports that some part was given up for the work or the memory that it took.
	OutOfBudget bool
}

// Begin starts a proof for all speeds up to one.
func (p *Prover) Begin(ctx context.Context, speed fixmath.Num) *Attempt {
	s := p.scene
	a := &Attempt{Prover: p, speed: speed, floor: newFloor(s, s.stepAt(speed))}
	spawn := geom.RectAt(s.body.Position)
	a.stuck = s.tooWide() || !s.isClear(s.around(nil, spawn), s.body.Position)
	if !a.stuck {
		a.extend(ctx, []rect{spawn})
	}
	return a
}

// Proved reports whether the proof is complete.
func (a *Attempt) Proved() bool { return !a.stuck && len(a.open) == 0 }

// Doubts returns the places where the proof fails, no two within the body's width of each other.
func (a *Attempt) Doubts() (places []fixmath.Vec) {
	for _, s := range a.open {
		near := func(p fixmath.Vec) bool { return within(geom.RectAt(p), geom.RectAt(s.doubt), 2*a.scene.body.Radius) }
		if s.doubted && !slices.ContainsFunc(places, near) {
			places = append(places, fixmath.Vec{X: s.doubt.X, Y: a.scene.body.Position.Y, Z: s.doubt.Z})
		}
	}
	return places
}

// Refine tries each place that is not proved at finer and finer detail, up to the given one.
func (a *Attempt) Refine(ctx context.Context, detail Detail) {
	for done := 0; !a.stuck && ctx.Err() == nil; {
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
			if !a.settle(ctx, batch, detail) {
				return
			}
			done += len(batch)
			if a.Progress != nil {
				a.Progress(done, total)
			}
		}
	}
}

// settle tries some sites side by side, takes in the results in order, and reports whether the
// attempt may go on.
func (a *Attempt) settle(ctx context.Context, batch []*site, detail Detail) bool {
	trials, limit := make([]trial, len(batch)), a.Budget/int64(min(len(batch), 4))
	Parallel(a.workers, len(batch), func(_, i int) {
		trials[i] = a.try(ctx, batch[i], a.speed, batch[i].next, detail, limit, nil)
	})
	for i, t := range trials {
		batch[i].next = detail + 1
		a.record(ctx, batch[i], t)
	}
	return a.Budget > 0 && !a.stuck && ctx.Err() == nil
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

// extend adds to the floor the clear positions in some areas, and opens sites for its new rough tiles.
func (a *Attempt) extend(ctx context.Context, areas []rect) {
	m := meter{ctx: ctx, limit: a.Budget}
	for _, area := range areas {
		if m.spend(squareCost) {
			a.floor.reach(area)
		}
	}
	if m.stopped || !a.floor.flood(&m) {
		a.stuck, a.OutOfBudget = true, ctx.Err() == nil
	} else {
		a.open = append(a.open, a.scene.sitesOf(a.scene.minded(a.floor.reached[a.sited:]))...)
	}
	a.Budget, a.sited = a.Budget-m.used, len(a.floor.reached)
}
