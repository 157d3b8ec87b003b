// Package check searches a level for places where movement breaks, with the real solver and the
// eight key directions, and proves each one with a short script. It returns data and draws nothing.
//
// The result depends on the level and the budget alone: not on the machine, the number of workers
// or the clock. A search is no proof that a level is sound.
package check

import (
	"context"
	"runtime"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// DefaultBudget is the number of ticks that a search may spend unless told otherwise.
const DefaultBudget = 5_000_000

// Options tune a search. The zero value works.
type Options struct {
	// Budget bounds the ticks of the search. Zero means [DefaultBudget].
	Budget int64
	// Allow lists the kinds that are not to be reported. With [Escape] among them, the search also
	// walks round the outside of the level.
	Allow []Kind
	// Workers is the number of goroutines to use. Zero means one for each processor.
	Workers int
	// Progress, if not nil, is called often, from the goroutine that called [Run].
	Progress func(ticks, budget int64)
}

// Result is what a search found, and how far it got.
type Result struct {
	// Findings hold the worst first.
	Findings []Finding
	// Omitted counts the places beyond the [MaxFindings] of each kind that are reported.
	Omitted int
	Floor   Floor

	// Ticks counts the solver's steps in the search, and States the positions that it kept.
	Ticks, States int64
	// ReplayTicks counts the further steps that went into replaying and shortening the findings.
	ReplayTicks int64
	// Passes counts the passes over the reachable floor that were finished, out of [Passes]. Each is
	// finer than the last. With none, there may be floor that the search never saw.
	Passes int

	// Exactly one of these says why the search ended.
	Exhausted   bool // every pass was finished
	OutOfBudget bool
	OutOfRoom   bool // it reached its bound on memory
	Cancelled   bool
	Buried      bool // the body starts inside a collider, from where no walk means anything
}

// Errors counts the findings that are errors.
func (r *Result) Errors() (count int) {
	for _, f := range r.Findings {
		if f.Kind.IsError() {
			count++
		}
	}
	return count
}

// Finding is one place where movement breaks.
type Finding struct {
	Kind  Kind
	Cause Cause
	// Position is where the body is after Input.
	Position fixmath.Vec
	// Colliders are the indices of those to blame, the chief one first.
	Colliders []int
	// Input leads from the spawn point to the tick on which it happens.
	Input replay.Script

	// Radius is the body's, and Step is how far a tick at full speed moves it.
	Radius, Step fixmath.Num
	// Size is the depth of a [Spawn] or a [Sink], the swing of a [Jitter], or the width of a [Gap].
	Size fixmath.Num
	// Misplaced is the collider that has the wrong [Height] or a [Tilt], and Offset is how far off
	// that height is.
	Misplaced int
	Offset    fixmath.Num
	// SafeSpeed is the speed to advise, or 0 if there is none.
	SafeSpeed fixmath.Num
}

// Run searches a valid level from its spawn point. If ctx is cancelled it returns what it has found
// so far, replayed but not shortened.
func Run(ctx context.Context, level *levels.Level, opts Options) *Result {
	if opts.Budget <= 0 {
		opts.Budget = DefaultBudget
	}
	if opts.Workers <= 0 {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	result := new(Result)
	s := newSearch(newTerrain(level, level.World()), opts, result)
	s.run(ctx)
	result.States, result.Floor = int64(len(s.nodes)), s.floor()
	s.report(ctx)
	return result
}
