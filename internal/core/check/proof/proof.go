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
	model   *model
	workers int
	// Budget is the work that is left. One raw point with two contacts takes 7.
	Budget int64
	// Memory may be replaced with one that other proofs have used.
	Memory *Memory
	// Progress, if not nil, is told how many of the places known so far have been looked at.
	Progress func(done, total int)

	onProved func(*closure) // for tests
}

// New returns a prover for the level's player. world must be the level's.
func New(level *levels.Level, world *physics.World, workers int, budget int64) *Prover {
	return &Prover{model: newModel(level, world), workers: workers, Budget: budget, Memory: new(Memory)}
}

// Attempt is a proof at one speed, which may be incomplete.
type Attempt struct {
	*Prover
	speed  fixmath.Num
	throws bool // they are looked for
	floor  *floor
	sited  int // how many of the floor's reached tiles are trivial or belong to a site
	sites  []*site
	failed bool // the floor is incomplete or too wide, or the spawn point is not clear

	// Overlaps reports that the spawn point is not clear.
	Overlaps bool
	// OutOfBudget reports that some part was given up for the work that it took.
	OutOfBudget bool
}

// Begin starts a proof for all speeds up to one.
func (p *Prover) Begin(ctx context.Context, speed fixmath.Num) *Attempt {
	s := p.model
	a := &Attempt{Prover: p, speed: speed, throws: true, floor: newFloor(s, s.stepAt(speed))}
	spawn := geom.RectAt(s.body.Position)
	a.Overlaps = !s.isClear(s.around(nil, spawn), s.body.Position)
	if a.failed = s.tooWide() || a.Overlaps; !a.failed {
		a.extend(ctx, nil, []rect{spawn})
	}
	return a
}

// NoBreach reports whether it is proved that no tick breaches.
func (a *Attempt) NoBreach() bool {
	return !a.failed && !slices.ContainsFunc(a.sites, func(s *site) bool { return !s.last.proved })
}

// Complete reports whether the proof has ruled out all but its doubts, and what may follow a breach.
func (a *Attempt) Complete() bool {
	return !a.failed && !slices.ContainsFunc(a.sites, func(s *site) bool { return !s.last.proved && !s.last.doubted })
}

// Risk is something that a proof rules out.
type Risk int

// The risks.
const (
	Breach Risk = iota
	Throw
	Escape
)

// Doubt is a place where a risk is not ruled out.
type Doubt struct {
	Risk  Risk
	Place fixmath.Vec
	// Ticks throw, if the body can get to where they begin.
	Ticks []ThrowingTick
}

// Doubts returns them all. Several sites may have one at the same place.
func (a *Attempt) Doubts() (doubts []Doubt) {
	place, escapes := a.floor.wayOut()
	for _, s := range a.sites {
		doubts = append(doubts, a.doubtsOf(s)...)
		if sunk := s.last.sunk; !escapes && s.last.proved && sunk != geom.Empty && sunk.Clamped(a.model.walls) != sunk {
			place, escapes = sunk.Middle(), true
		}
	}
	if escapes && a.model.scope == nil {
		doubts = append(doubts, Doubt{Risk: Escape, Place: place})
	}
	for i := range doubts {
		doubts[i].Place.Y = a.model.body.Position.Y
	}
	return doubts
}

func (a *Attempt) doubtsOf(s *site) (doubts []Doubt) {
	if s.last.doubted {
		return []Doubt{{Risk: Breach, Place: s.last.doubt}}
	}
	for _, tick := range slices.Concat(s.last.throws, s.watched) {
		near := func(d Doubt) bool { return within(geom.RectAt(d.Place), geom.RectAt(tick.From), a.model.body.Radius) }
		if i := slices.IndexFunc(doubts, near); i >= 0 {
			doubts[i].Ticks = append(doubts[i].Ticks, tick)
		} else {
			doubts = append(doubts, Doubt{Throw, tick.From, []ThrowingTick{tick}})
		}
	}
	return doubts
}

// Refine tries each site that is new or has a doubt at finer and finer detail, up to the given one. It
// passes over doubts that are settled, which may be nil.
func (a *Attempt) Refine(ctx context.Context, detail Detail, settled func(Doubt) bool) {
	isDue := func(s *site) bool {
		open := func(d Doubt) bool { return settled == nil || !settled(d) }
		return s.next <= detail && (!s.last.proved && !s.last.doubted || slices.ContainsFunc(a.doubtsOf(s), open))
	}
	for done := 0; ; {
		due := slices.DeleteFunc(slices.Clone(a.sites), func(s *site) bool { return !isDue(s) })
		if len(due) == 0 || !a.goesOn(ctx) {
			break
		}
		total := done + len(due)
		for batch := range slices.Chunk(due, batchSize) {
			if !a.goesOn(ctx) {
				break
			}
			for i, t := range a.tryAll(ctx, batch, func(s *site) task { return task{first: s.next, last: detail, throws: a.throws} }) {
				if batch[i].next = detail + 1; t.full || a.cellWidth(t.detail) == 1 {
					batch[i].next = Finest + 1
				}
				a.record(ctx, batch[i], t)
			}
			if done += len(batch); a.Progress != nil {
				a.Progress(done, total)
			}
		}
	}
	a.watchAll(ctx)
}

func (a *Attempt) goesOn(ctx context.Context) bool {
	return a.Budget > 0 && !a.failed && ctx.Err() == nil
}

// tryAll tries some sites side by side, each with a share of the budget.
func (a *Attempt) tryAll(ctx context.Context, batch []*site, taskOf func(*site) task) []trial {
	trials, limit := make([]trial, len(batch)), a.Budget/int64(min(len(batch), 4))
	Parallel(a.workers, len(batch), func(_, i int) {
		job := taskOf(batch[i])
		job.speed, job.limit = a.speed, limit
		trials[i] = a.try(ctx, batch[i], job)
	})
	return trials
}

// pay takes a trial's work from the budget.
func (a *Attempt) pay(ctx context.Context, t trial) {
	a.Budget -= t.work
	a.OutOfBudget = a.OutOfBudget || t.stopped && ctx.Err() == nil || a.Budget <= 0
}

// record takes in a trial of a site at the attempt's speed.
func (a *Attempt) record(ctx context.Context, s *site, t trial) {
	a.pay(ctx, t)
	if t.proved || t.doubted && !s.last.proved {
		s.last = t
	}
	if t.proved {
		a.extend(ctx, s.first, t.exits)
		s.last.exits = joined(t.exits, a.model.body.Radius/4) // which takes far less memory
	}
}

// watchAll takes the throws from clear positions at which no tick of their own site ends, and gives each
// to the sites whose ticks do end there. One that cannot be judged so stays with its site.
func (a *Attempt) watchAll(ctx context.Context) {
	watch := map[*site][]ThrowingTick{}
	for _, s := range a.sites {
		s.watched = nil
		bounds := geom.Empty
		for _, tick := range s.last.unreached {
			bounds = bounds.With(tick.From)
			if !a.model.hasNear(s.watched, tick.From, maxThrows) && !a.model.onlySitesEndAt(tick.From) {
				s.watched = append(s.watched, tick)
			}
		}
		for i := 0; i < len(a.sites) && bounds != geom.Empty; i++ {
			if other := a.sites[i]; other != s && slices.ContainsFunc(other.last.exits, bounds.Overlaps) {
				watch[other] = append(watch[other], s.last.unreached...)
			}
		}
	}
	due := slices.DeleteFunc(slices.Clone(a.sites), func(s *site) bool { return watch[s] == nil })
	for batch := range slices.Chunk(due, batchSize) {
		for i, t := range a.tryAll(ctx, batch, func(s *site) task { return task{first: s.last.detail, last: s.last.detail, watch: watch[s]} }) {
			if a.pay(ctx, t); !t.proved {
				t.throws = watch[batch[i]]
			}
			batch[i].watched = append(batch[i].watched, t.throws...)
		}
	}
}

// extend adds to the floor the clear positions in some areas that a tile leads to, and opens sites for
// its new nontrivial tiles.
func (a *Attempt) extend(ctx context.Context, from *tile, areas []rect) {
	m := meter{ctx: ctx, limit: a.Budget}
	for _, area := range areas {
		if m.spend(squareCost) {
			a.floor.reach(from, area)
		}
	}
	if m.stopped || !a.floor.flood(&m) {
		a.failed, a.OutOfBudget = true, a.OutOfBudget || m.stopped && ctx.Err() == nil
	} else {
		a.sites = append(a.sites, a.model.sitesOf(a.model.inScope(a.floor.reached[a.sited:]))...)
	}
	a.Budget, a.sited = a.Budget-m.used, len(a.floor.reached)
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
