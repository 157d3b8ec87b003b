package check

import (
	"context"
	"runtime"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
)

// Part is a piece of a level, which can be looked at in a small share of the time that a check takes.
type Part struct {
	// Area is where the body starts and stays.
	Area geom.Rect
	// Minds picks the positions to look closely at. Several goroutines call it.
	Minds func(fixmath.Vec) bool
	// Matters picks the findings to return.
	Matters func(Finding) bool
}

// Sight is what a look at a part showed. It is no verdict, even if it is empty.
type Sight struct {
	Findings []Finding // the worst first; their scripts are not shortened
	Doubts   []fixmath.Vec
	// Sound reports that the look was finished, and met no error and no doubt.
	Sound bool
}

// Look searches a part of a level and tries the proof there, within a budget of ticks. It stops at
// the first errors.
func Look(ctx context.Context, level *levels.Level, part Part, budget int64) (sight Sight) {
	c := newChecker(ctx, level, Options{Budget: budget, Allow: []Kind{Escape}, Workers: runtime.GOMAXPROCS(0)})
	s := c.search
	s.part, s.area = &part, part.Area
	c.prover.Confine(part.Area, part.Minds)
	fails := func(wanted faults) bool {
		findings, _ := c.reporter.merged(wanted)
		for _, f := range findings {
			if part.Matters(f) {
				sight.Findings = append(sight.Findings, f)
			}
		}
		return len(sight.Findings) > 0 && sight.Findings[0].Kind.IsError()
	}
	if !s.start() {
		return sight
	}
	for _, stage := range []func(){s.explore, func() { s.digJoints() }, s.deepenJoints} {
		stage()
		if fails(errorFaults) {
			return sight
		}
	}
	c.decide()
	sight.Doubts = c.result.Doubts
	sight.Sound = !fails(allFaults) && c.result.Verdict == Safe && !s.stopped()
	return sight
}

// minds reports whether faults at p are looked for.
func (t *terrain) minds(p fixmath.Vec) bool { return t.part == nil || t.part.Minds(p) }
