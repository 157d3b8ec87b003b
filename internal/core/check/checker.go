package check

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// proofWork is the work that a proof may do for each tick of the budget. It takes a few times as long.
const proofWork = 200

// checker takes one check through its stages.
type checker struct {
	ctx      context.Context
	opts     Options
	search   *search
	reporter *reporter
	prover   *proof.Prover
	progress *progress
	result   Result
}

func newChecker(ctx context.Context, level *levels.Level, opts Options) *checker {
	world := level.World()
	c := &checker{ctx: ctx, opts: opts, progress: &progress{report: opts.Progress}}
	c.search = newSearch(ctx, newModel(level, world), opts, c.progress)
	c.reporter = newReporter(c.search, opts.Found)
	c.prover = proof.New(level, world, opts.Workers, c.proofBudget())
	c.prover.Progress = c.progress.show
	return c
}

func (c *checker) proofBudget() int64 {
	return min(c.opts.Budget, math.MaxInt64/(2*proofWork)) * proofWork
}

func (c *checker) run() *Result {
	s, r := c.search, &c.result
	decides := s.level.Player.Solver == physics.Classic && !c.opts.Keys
	c.progress.plan(decides, decides && c.opts.Limit)

	r.Buried = !s.start()
	r.Overlaps = s.overlaps
	if !r.Buried {
		c.progress.begin(exploring)
		s.explore()
		c.reporter.announce()
		r.Floor = c.reachedFloor()
		c.progress.begin(searchingJoints)
		r.WholeFloor = s.searchNewJoints()
		c.reporter.announce()
		c.progress.begin(deepening)
		s.searchDeeper()
		c.reporter.announce()
	}
	if decides {
		c.progress.begin(proving)
		c.decide()
	}
	if decides && c.opts.Limit && !r.Buried {
		c.bracket()
		r.Bracketed = c.ctx.Err() == nil
	}
	r.Findings = c.reporter.merged(allFaults)
	if decides {
		c.adviseSpeed()
	}
	if !r.Buried && !slices.Contains(c.opts.Allow, CutOff) {
		r.Findings = slices.Insert(r.Findings, r.Errors(), cutOffs(c.ctx, s.level, c.opts.Places)...)
	}
	if s.foundMoreFloor {
		if cells := c.reachedFloor(); c.ctx.Err() == nil {
			r.Floor = cells
		}
	}
	r.Ticks, r.OutOfBudget, r.Cancelled = s.ticks, r.OutOfBudget || s.outOfBudget || s.tooFar, c.ctx.Err() != nil
	if decides {
		r.Verdict = r.verdict()
	}
	return r
}

// maxStrips and maxRows bound a result's floor, so that drawing it stays cheap.
const maxStrips, maxRows = 20_000, 1024

// reachedFloor returns all the floor that is joined to a node of the search.
func (c *checker) reachedFloor() floor.Cells {
	s := c.search
	area := s.bounds.With(s.level.Player.Position)
	if s.allowed.has(escape) {
		area = s.area
	}
	// A body gets to another piece of floor only by squeezing between two colliders, or by being lifted
	// out of one at the start.
	ground := physics.NewStage(s.world).Floor(s.radius, physics.MaybeOpen)
	from := []fixmath.Vec{s.level.Player.Position}
	for _, n := range s.nodes {
		if p := n.parent; p != nil && (p.parent == nil || p.nearest[1] != none || n.nearest[1] != none) && s.contactOf(&n.spot) != sunk {
			from = append(from, n.position)
		}
	}
	cells := floor.Reachable(c.ctx, ground, from, area, floor.CellSize(s.radius/2, area, maxRows))
	for len(cells.Strips) > maxStrips {
		cells = cells.Coarser()
	}
	return cells
}

// decide reaches the verdict. The proof and the search take turns, each looking closer than before:
// where the proof is in doubt, the search concentrates, and where that finds nothing, the proof is refined.
func (c *checker) decide() {
	r, speed := &c.result, c.search.speed
	if c.search.overlaps {
		r.Doubts = []Doubt{{Reason: StartsInCollider}}
	}
	if c.breaks() || c.search.overlaps {
		return
	}
	attempt := c.prover.Begin(c.ctx, speed)
	effort := int64(deepEffort)
	for detail := proof.Medium; detail <= proof.Finest && c.ctx.Err() == nil; detail++ {
		attempt.Refine(c.ctx, detail)
		if attempt.Proved() {
			r.Proved, r.SafeSpeed = true, speed
			return
		}
		c.search.searchAround(attempt.Doubts(), effort)
		if c.breaks() {
			c.reporter.announce()
			return
		}
		effort *= 2
	}
	for _, place := range attempt.Doubts() {
		r.Doubts = append(r.Doubts, Doubt{Reason: Unproved, Kind: Breach, Position: place})
	}
	if r.OutOfBudget = attempt.OutOfBudget; r.OutOfBudget {
		r.Doubts = append(r.Doubts, Doubt{Reason: OverBudget})
	}
	if c.ctx.Err() != nil {
		r.Doubts = append(r.Doubts, Doubt{Reason: Stopped})
	}
}

// breaks reports whether the search has a breach that replays, and makes that the verdict.
func (c *checker) breaks() bool {
	witness := c.reporter.breach()
	if witness != nil {
		c.result.Breached = true
		c.noteBreach(witness.route)
	}
	return witness != nil
}

// noteBreach keeps a route that breaches, if it is the slowest so far.
func (c *checker) noteBreach(way route) {
	r := &c.result
	if r.BreakingInput == nil || way.topSpeed() < r.BreakingSpeed {
		r.BreakingSpeed, r.BreakingInput = way.topSpeed(), way.script(noSpeed)
	}
	if r.BreakingSpeed <= r.SafeSpeed { // no such case is known, but a replay outweighs a proof
		r.SafeSpeed, r.Proved = 0, false
	}
}

// adviseSpeed gives a proved speed to the findings that blame the speed.
func (c *checker) adviseSpeed() {
	r := &c.result
	tooFast := func(f Finding) bool { return f.Cause == TooFast }
	if !c.opts.Limit && r.SafeSpeed == 0 && slices.ContainsFunc(r.Findings, tooFast) {
		c.proveLimit(c.prover.CheapSpeed())
	}
	for i, f := range r.Findings {
		if tooFast(f) && r.SafeSpeed < c.search.speed {
			r.Findings[i].SafeSpeed = r.SafeSpeed
		}
	}
}

// overSafe holds the speeds at which to look for a breach, in percent of the proved one.
var overSafe = [...]fixmath.Num{103, 106, 112, 125, 150, 200, 400, 1600}

// limitDoubts is how many of the places that limit the proof are searched at each of those speeds.
const limitDoubts = 3

// proveLimit raises the safe speed toward a ceiling, and returns the places that limit it.
func (c *checker) proveLimit(ceiling fixmath.Num) []fixmath.Vec {
	r := &c.result
	if c.search.overlaps {
		return nil
	}
	if r.BreakingInput != nil {
		ceiling = min(ceiling, proof.Rounded(r.BreakingSpeed-1))
	}
	c.prover.Budget = c.proofBudget()
	limit := c.prover.Limit(c.ctx, r.SafeSpeed, ceiling)
	r.OutOfBudget = r.OutOfBudget || limit.OutOfBudget
	if limit.Speed.Mul(c.search.level.Player.DT) > 0 { // or it is no speed that a hero can have
		r.SafeSpeed = limit.Speed
	}
	if r.SafeSpeed >= c.search.speed {
		r.Proved, r.Doubts = true, nil
	}
	return limit.Doubts[:min(len(limit.Doubts), limitDoubts)]
}

// bracket finds the greatest speed that can be proved, and the least above it that breaches.
func (c *checker) bracket() {
	c.progress.begin(limiting)
	doubts, r := c.proveLimit(limits.Step*fixmath.One), &c.result
	c.progress.begin(bracketing)
	budget, top := c.opts.Budget, limits.Step.Div(c.search.level.Player.DT)
	low := max(r.SafeSpeed, fixmath.One.Div(c.search.level.Player.DT)/fixmath.One+1) // the slowest that moves
	for i, base := 0, low; i < len(overSafe); i++ {
		speed := proof.Rounded(min(base*overSafe[i]/100+1, top))
		if r.BreakingInput != nil && speed >= r.BreakingSpeed {
			break
		}
		if speed > low && !c.breaksAt(speed, doubts, &budget) {
			low = speed
		}
		c.progress.show(i+1, 2*len(overSafe))
	}
	for r.BreakingInput != nil && r.BreakingSpeed-low > r.BreakingSpeed/64 && budget > 0 && c.ctx.Err() == nil {
		speed := proof.Rounded((low + r.BreakingSpeed) / 2)
		if speed <= low {
			break
		}
		if !c.breaksAt(speed, doubts, &budget) {
			low = speed
		}
	}
}

// breaksAt searches for a breach at a speed, chiefly round some places, and takes its ticks from budget.
func (c *checker) breaksAt(speed fixmath.Num, places []fixmath.Vec, budget *int64) bool {
	if *budget <= 0 || c.ctx.Err() != nil {
		return false
	}
	opts := Options{Budget: *budget, Workers: c.opts.Workers, Allow: []Kind{Spawn, Escape, Trap, Throw, Sink, Jitter, Snag}}
	s := newSearch(c.ctx, c.search.withSpeed(speed), opts, new(progress))
	s.start()
	s.explore()
	s.searchAround(places, 2*deepEffort)
	*budget -= s.ticks
	if s.outOfBudget {
		*budget, c.result.OutOfBudget = 0, true
	}
	found := newReporter(s, nil).breach()
	if found == nil {
		return false
	}
	c.noteBreach(found.route)
	if !c.result.Breached && found.route.topSpeed() <= c.search.speed {
		c.search.adopt(found.route)
		c.breaks()
	}
	return true
}

// Scope is a piece of a level, which can be checked in a small share of the time that a check takes.
type Scope struct {
	// Area is where the body starts and stays.
	Area geom.Rect
	// Includes picks the positions to search closely. Several goroutines call it.
	Includes func(fixmath.Vec) bool
	// Wants picks the findings to return.
	Wants func(Finding) bool
}

// LocalResult is what [RunLocal] found. It is no verdict, even if it is empty.
type LocalResult struct {
	Findings []Finding // the worst first; their scripts are not shortened
	Doubts   []fixmath.Vec
	// Clean reports that the check finished, and met no error and no doubt.
	Clean bool
}

// RunLocal searches a part of a level and tries the proof there, within a budget of ticks. It stops at
// the first errors.
func RunLocal(ctx context.Context, level *levels.Level, part Scope, budget int64) (result LocalResult) {
	c := newChecker(ctx, level, Options{Budget: budget, Allow: []Kind{Escape}, Workers: runtime.GOMAXPROCS(0)})
	s := c.search
	s.scope, s.area = &part, part.Area
	c.prover.Confine(part.Area, part.Includes)
	fails := func(wanted faults) bool {
		for _, f := range c.reporter.merged(wanted) {
			if part.Wants(f) {
				result.Findings = append(result.Findings, f)
			}
		}
		return len(result.Findings) > 0 && result.Findings[0].Kind.IsError()
	}
	if !s.start() {
		return result
	}
	for _, stage := range []func(){s.explore, func() { s.searchNewJoints() }, s.searchDeeper} {
		stage()
		if fails(errorFaults) {
			return result
		}
	}
	c.decide()
	result.Doubts = c.result.Places()
	result.Clean = !fails(allFaults) && c.result.verdict() == Safe && !s.stopped()
	return result
}

// inScope reports whether faults at p are looked for.
func (t *model) inScope(p fixmath.Vec) bool { return t.scope == nil || t.scope.Includes(p) }

// stage is a part of a check.
type stage int

const (
	exploring stage = iota
	searchingJoints
	deepening
	proving
	limiting
	bracketing
	stages
)

// progress turns how far each stage has got into one number that never falls.
type progress struct {
	report  func(done, total int64) // may be nil
	weights [stages]int64
	stage   stage
	told    int64
}

// plan gives each stage its usual share of the time.
func (p *progress) plan(proves, brackets bool) {
	p.weights = [stages]int64{exploring: 50, searchingJoints: 200, deepening: 100}
	if proves {
		p.weights[proving] = 650
	}
	if brackets {
		p.weights[limiting], p.weights[bracketing] = 1000, 500
	}
}

func (p *progress) begin(next stage) {
	p.stage = next
	p.show(0, 1)
}

// show reports on the present stage.
func (p *progress) show(done, total int) {
	if p.report == nil {
		return
	}
	var before, all int64
	for s, weight := range p.weights {
		all += weight
		if stage(s) < p.stage {
			before = all
		}
	}
	p.told = max(p.told, before+p.weights[p.stage]*int64(done)/int64(max(total, done, 1)))
	p.report(p.told, all)
}
