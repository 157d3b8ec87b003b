package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/check/proof"
)

// overSafe holds the speeds at which to look for a breach, in percent of the proved one.
var overSafe = [...]fixmath.Num{103, 106, 112, 125, 150, 200, 400, 1600}

// limitDoubts is how many of the places that limit the proof are dug at each of those speeds.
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
		r.Verdict, r.Doubts = Safe, nil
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
	s := newSearch(c.ctx, c.search.at(speed), opts, new(progress))
	s.start()
	s.explore()
	s.hunt(places, 2*deepEffort)
	*budget -= s.ticks
	if s.spent {
		*budget, c.result.OutOfBudget = 0, true
	}
	found := newReporter(s, nil).breach()
	if found == nil {
		return false
	}
	c.noteBreach(found.route)
	if c.result.Verdict == Unknown && found.route.topSpeed() <= c.search.speed {
		c.search.adopt(found.route)
		c.breaks()
	}
	return true
}
