package check

import (
	"cmp"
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
	attempt  *proof.Attempt // at the hero's speed; nil if the body starts in a collider
	progress *progress
	result   Result
}

func newChecker(ctx context.Context, level *levels.Level, opts Options) *checker {
	world := level.World()
	c := &checker{ctx: ctx, opts: opts, progress: &progress{report: opts.Progress}}
	c.search = newSearch(ctx, newModel(level, world), opts, c.progress)
	c.reporter = newReporter(c.search, opts.Found)
	c.reporter.shortens = !opts.VerdictOnly
	c.prover = proof.New(level, world, opts.Workers, c.proofBudget())
	c.prover.Progress, c.prover.Memory = c.progress.show, cmp.Or(opts.Memory, c.prover.Memory)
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
	if decides {
		c.progress.begin(proving)
		told := false
		c.decide(func() bool {
			told = told || c.tellVerdict()
			return false
		})
		c.tellVerdict()
	}
	if !r.Buried && !c.opts.VerdictOnly {
		c.searchFloor()
	}
	if decides {
		c.noteBreaches()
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
	if s.foundMoreFloor && !c.opts.VerdictOnly {
		if cells := c.reachedFloor(); c.ctx.Err() == nil {
			r.Floor = cells
		}
	}
	r.Ticks, r.OutOfBudget, r.Cancelled = s.ticks, r.OutOfBudget || s.outOfBudget, c.ctx.Err() != nil
	if decides {
		c.conclude(r, c.reporter)
	}
	return r
}

// searchFloor searches everywhere, for the faults that no proof points to and for plainer scripts.
func (c *checker) searchFloor() {
	s, r := c.search, &c.result
	s.noBreach = c.attempt != nil && c.attempt.NoBreach()
	c.progress.begin(exploring)
	s.explore()
	c.reporter.announce()
	r.Floor, s.foundMoreFloor = c.reachedFloor(), false
	c.progress.begin(searchingJoints)
	r.WholeFloor = s.searchNewJoints()
	c.reporter.announce()
	c.progress.begin(deepening)
	s.searchDeeper()
	c.reporter.announce()
}

// conclude completes a result that has a reporter's findings.
func (c *checker) conclude(r *Result, reporter *reporter) {
	s, a := c.search, c.attempt
	r.Doubts = c.doubts(reporter)
	if a != nil {
		r.Proved, r.OutOfBudget = a.Complete(), r.OutOfBudget || a.OutOfBudget
	}
	if reporter.allowed.has(throw) {
		r.Excused += len(s.candidates.choose(s.model, 1<<throw))
	}
	if reporter.allowed.has(escape) && slices.ContainsFunc(s.nodes, func(n *node) bool { return !s.bounds.Contains(n.position) }) {
		r.Excused++
	}
	r.Verdict = r.verdict()
}

// tellVerdict passes on the verdict so far if it is safe or breaks, and reports whether it is.
func (c *checker) tellVerdict() bool {
	if c.opts.Decided == nil {
		return false
	}
	reporter := newReporter(c.search, nil)
	reporter.shortens = false
	r := &Result{Findings: reporter.merged(verdictFaults), Breached: reporter.breach() != nil}
	if c.conclude(r, reporter); r.Verdict != Unknown {
		c.opts.Decided(r)
	}
	return r.Verdict != Unknown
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

// noteBreaches notes what is known of breaches at the hero's speed: a proof, or one that replays.
func (c *checker) noteBreaches() {
	if c.attempt != nil && c.attempt.NoBreach() {
		c.result.SafeSpeed = c.search.speed
	}
	if witness := c.reporter.breach(); witness != nil {
		c.result.Breached = true
		c.noteBreach(witness.route)
	}
}

// noteBreach keeps a route that breaches, if it is the slowest so far.
func (c *checker) noteBreach(way route) {
	r := &c.result
	if r.BreakingInput == nil || way.topSpeed() < r.BreakingSpeed {
		r.BreakingSpeed, r.BreakingInput = way.topSpeed(), way.script(noSpeed)
	}
	if r.BreakingSpeed <= r.SafeSpeed { // no such case is known, but a replay outweighs a proof
		r.SafeSpeed = 0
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
	s.stopsAtBreach = true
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
		c.noteBreaches()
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
	// Warnings also searches where the proof has no doubt: for warnings, and for traps.
	Warnings bool
	// Memory may be nil.
	Memory *Memory
}

// LocalResult is what [RunLocal] found. It is no verdict, even if it is empty.
type LocalResult struct {
	Findings []Finding // the worst first; their scripts are not shortened
	Doubts   []Doubt
	// Clean reports that the check finished, and met no error and no doubt.
	Clean bool
}

// RunLocal tries the proof in a part of a level and searches there, within a budget of ticks. It stops at
// the first errors.
func RunLocal(ctx context.Context, level *levels.Level, part Scope, budget int64) (result LocalResult) {
	opts := Options{Budget: budget, Allow: []Kind{Escape}, VerdictOnly: !part.Warnings, Memory: part.Memory, Workers: runtime.GOMAXPROCS(0)}
	c := newChecker(ctx, level, opts)
	s := c.search
	s.scope, s.area, s.stopsAtBreach, c.reporter.shortens = &part, part.Area, true, false
	c.prover.Confine(part.Area, part.Includes)
	fails := func() bool {
		result.Findings = slices.DeleteFunc(c.reporter.merged(allFaults), func(f Finding) bool { return !part.Wants(f) })
		return len(result.Findings) > 0 && result.Findings[0].Kind.IsError()
	}
	if !s.start() {
		return result
	}
	if c.decide(fails); fails() {
		return result
	}
	if part.Warnings {
		s.searchNewJoints()
		s.searchDeeper()
	}
	r := Result{Breached: c.reporter.breach() != nil}
	c.conclude(&r, c.reporter)
	result.Doubts, result.Clean = r.Doubts, !fails() && r.Verdict == Safe && !s.stopped()
	return result
}

// inScope reports whether faults at p are looked for.
func (t *model) inScope(p fixmath.Vec) bool { return t.scope == nil || t.scope.Includes(p) }

// stage is a part of a check.
type stage int

const (
	proving stage = iota
	witnessing
	exploring
	searchingJoints
	deepening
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
		p.weights[proving], p.weights[witnessing] = 250, 100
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
