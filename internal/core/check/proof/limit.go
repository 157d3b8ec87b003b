package proof

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
)

// precision is the fraction of a speed to which a limit is bracketed at a detail.
var precision = [...]fixmath.Num{Coarse: 24, Fine: 60, Finer: 240}

// maxCostlyTiles bounds the levels in which the last few percent of a limit are worth their work.
const maxCostlyTiles = 4000

// startSteps are steps in percent of the one that takes a body from touching a wall to having no normal.
var startSteps = [...]raw{85, 95, 98}

// Limit is the greatest speed that was proved.
type Limit struct {
	Speed fixmath.Num // 0 if there is none
	// Doubts are the places that kept it from being higher, the worst first.
	Doubts      []fixmath.Vec
	OutOfBudget bool
}

// Limit looks for the greatest speed that it can prove, above one that is proved already, or 0, and
// up to ceiling.
func (p *Prover) Limit(ctx context.Context, proved, ceiling fixmath.Num) Limit {
	limit := Limit{Speed: proved}
	ceiling = min(ceiling, limits.Step.Div(p.model.body.DT))
	for n := 0; limit.Speed < ceiling && ctx.Err() == nil; n++ {
		speed := min(p.n(n), ceiling)
		if speed <= limit.Speed {
			continue
		}
		a := p.Begin(ctx, speed)
		a.throws = false
		if speed > p.CheapSpeed() && limit.Speed > 0 && len(a.floor.reached) > maxCostlyTiles {
			break
		}
		limit.Doubts = a.lower(ctx, limit.Speed)
		limit.OutOfBudget = a.OutOfBudget
		if a.NoBreach() {
			limit.Speed = a.speed
		}
		if limit.Speed < speed {
			break
		}
	}
	return limit
}

// n returns rising speeds to begin proofs at. One near the speed at which a flat wall gives way
// has to follow every tick along every wall, so lower ones come first.
func (p *Prover) n(n int) fixmath.Num {
	body := p.model.body
	step := max(body.Radius-minNormalDistance, 8)
	if n < len(startSteps) {
		step = step * startSteps[n] / 100
	} else {
		step = body.Radius << (n - len(startSteps))
	}
	return Rounded(step * fixmath.One * fixmath.One / (longestInput * body.DT))
}

// CheapSpeed is about the highest speed at which a plain wall needs no work.
func (p *Prover) CheapSpeed() fixmath.Num { return p.n(len(startSteps) - 1) }

// Rounded rounds a speed down to one that reads well: to hundredths, unless it is small.
func Rounded(speed fixmath.Num) fixmath.Num {
	if speed < fixmath.One/2 {
		return speed
	}
	return ((speed*100+49)/fixmath.One*fixmath.One + 50) / 100
}

// lower takes the attempt's speed down until every site is proved, but not down to bottom. It
// returns the doubts that forced it down, the last first.
func (a *Attempt) lower(ctx context.Context, bottom fixmath.Num) (doubts []fixmath.Vec) {
	a.Refine(ctx, Coarse, nil)
	// A site that fails soon tends to fail badly, and once the speed is down, the others are easy.
	slices.SortStableFunc(a.sites, func(s, t *site) int { return cmp.Compare(s.last.work, t.last.work) })
	for i := 0; i < len(a.sites) && a.goesOn(ctx); i++ {
		s := a.sites[i]
		if s.last.proved {
			continue
		}
		speed, best := a.fastest(ctx, s, bottom)
		if speed < a.speed && s.last.doubted {
			doubts = slices.Insert(doubts, 0, s.last.doubt)
		}
		if !best.proved {
			return doubts
		}
		a.speed = speed
		a.record(ctx, s, best)
		if a.Progress != nil {
			a.Progress(i+1, len(a.sites))
		}
	}
	return doubts
}

// fastest returns about the greatest speed above low, up to the attempt's, at which a site is proved,
// and that trial, whose work is paid for.
func (a *Attempt) fastest(ctx context.Context, s *site, low fixmath.Num) (speed fixmath.Num, best trial) {
	var known [Finest + 1]cellCache
	proves := func(speed fixmath.Num, detail Detail) bool {
		t := a.try(ctx, s, task{speed: speed, first: detail, last: detail, limit: a.Budget / 4, cells: &known})
		if !t.proved {
			a.record(ctx, s, t)
			return false
		}
		a.Budget -= t.work
		low, best, best.work = speed, t, 0
		return true
	}
	// Each detail gains a little on the one before, and costs more, so it starts where that one ended.
	for _, detail := range [...]Detail{Coarse, Fine, Finer} {
		high, stride := a.speed, a.speed
		if proves(high, detail) {
			break
		}
		if best.proved {
			stride = 4 * low / precision[detail]
		}
		for high-low > high/precision[detail] && a.Budget > 0 && ctx.Err() == nil {
			middle := Rounded(min(low+stride, (low+high)/2))
			if middle <= low || a.model.stepAt(high) <= 1 {
				break
			}
			if !proves(middle, detail) {
				high = middle
			}
		}
		known[detail] = nil
	}
	return low, best
}
