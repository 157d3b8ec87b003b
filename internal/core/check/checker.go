package check

import (
	"context"
	"math"
	"slices"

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
	c := &checker{ctx: ctx, opts: opts, progress: &progress{tell: opts.Progress}}
	c.search = newSearch(ctx, newTerrain(level, world), opts, c.progress)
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
		r.Floor = c.floor()
		c.progress.begin(digging)
		r.WholeFloor = s.digJoints()
		c.reporter.announce()
		c.progress.begin(deepening)
		s.deepenJoints()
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
	r.Findings, r.Omitted = c.reporter.merged(allFaults)
	if decides {
		c.adviseSpeed()
	}
	if s.squeezed {
		if floor := c.floor(); c.ctx.Err() == nil {
			r.Floor = floor
		}
	}
	r.Ticks, r.OutOfBudget, r.Cancelled = s.ticks, r.OutOfBudget || s.spent || s.tooFar, c.ctx.Err() != nil
	return r
}

// decide reaches the verdict. The proof and the search take turns, each looking closer than before:
// where the proof is in doubt, the search digs, and where that finds nothing, the proof is refined.
func (c *checker) decide() {
	r, speed := &c.result, c.search.speed
	r.Verdict = Unknown
	if c.breaks() || c.search.overlaps {
		return
	}
	attempt := c.prover.Begin(c.ctx, speed)
	effort := int64(deepEffort)
	for detail := proof.Medium; detail <= proof.Finest && c.ctx.Err() == nil; detail++ {
		attempt.Refine(c.ctx, detail)
		if attempt.Proved() {
			r.Verdict, r.SafeSpeed = Safe, speed
			return
		}
		c.search.hunt(attempt.Doubts(), effort)
		if c.breaks() {
			c.reporter.announce()
			return
		}
		effort *= 2
	}
	r.Doubts, r.OutOfBudget = attempt.Doubts(), attempt.OutOfBudget
}

// breaks reports whether the search has a breach that replays, and makes that the verdict.
func (c *checker) breaks() bool {
	witness := c.reporter.breach()
	if witness != nil {
		c.result.Verdict, c.result.Doubts = Breaks, nil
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
		r.SafeSpeed = 0
		if r.Verdict == Safe {
			r.Verdict = Unknown
		}
	}
}

// adviseSpeed gives a proved speed to the findings that blame the speed.
func (c *checker) adviseSpeed() {
	r := &c.result
	tooFast := func(f Finding) bool { return f.Cause == TooFast }
	if !c.opts.Limit && r.Verdict != Safe && slices.ContainsFunc(r.Findings, tooFast) {
		c.proveLimit(c.prover.CheapSpeed())
	}
	for i, f := range r.Findings {
		if tooFast(f) && r.SafeSpeed < c.search.speed {
			r.Findings[i].SafeSpeed = r.SafeSpeed
		}
	}
}
