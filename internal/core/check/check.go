// Package check finds the places in a level where movement breaks, and proves where it cannot.
//
// A search plays the real solver, with keys and with a stick, and every finding comes with a script
// that has been replayed. Package proof shows that there is no breach, or says where to search. The
// result is data, and depends on the level and the options alone: not on the machine, the number of
// workers or the clock.
package check

import (
	"context"
	"runtime"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// defaultBudget is the number of ticks that a search may spend unless told otherwise.
const defaultBudget = 20_000_000

// Options tune a check. The zero value works.
type Options struct {
	// Budget bounds the ticks of the search, and in proportion the work of the proof. Bracketing the
	// limit may take as much again. Zero means 20 million.
	Budget int64
	// Allow lists the kinds that are not to be reported. It changes no verdict.
	Allow []Kind
	// Keys restricts the search to the eight keys at full speed. There is no verdict then.
	Keys bool
	// Limit goes on to bracket the speed limit.
	Limit bool
	// Workers is the number of goroutines to use. Zero means one for each processor.
	Workers int

	// Progress and Found may be nil, and are called from the goroutine that called [Run].
	// Progress gets a rough measure that never falls.
	Progress func(done, total int64)
	// Found gets each finding once it has been replayed. The result may merge or replace some.
	Found func(Finding)
}

// Verdict says whether a hero can breach a level, under the classic solver, with any direction of
// length 0.99 to 1.01 and any speed up to its own.
type Verdict string

// The verdicts.
const (
	NoVerdict Verdict = ""        // the search had keys only, or the swept solver
	Safe      Verdict = "safe"    // proved
	Breaks    Verdict = "breaks"  // a script does it, and has been replayed
	Unknown   Verdict = "unknown" // neither
)

// Result is what a check found and proved, and how far it got.
type Result struct {
	// Findings hold the worst first.
	Findings []Finding
	// Omitted counts the places beyond the [MaxFindings] of each kind that are reported.
	Omitted int
	Floor   Floor

	Verdict Verdict
	// SafeSpeed is the greatest speed that was proved safe, or 0.
	SafeSpeed fixmath.Num
	// BreakingInput is the slowest breach that was found, or nil. It begins with a speed, and its
	// highest is BreakingSpeed.
	BreakingInput replay.Script
	BreakingSpeed fixmath.Num
	// Bracketed reports that other speeds than the hero's were tried for a breach.
	Bracketed bool
	// Doubts are the places that leave a verdict unknown.
	Doubts []fixmath.Vec

	// Ticks counts the solver's steps in the search at the hero's speed.
	Ticks int64
	// WholeFloor reports that the search got to every part of the floor, and to each corner of it.
	WholeFloor  bool
	OutOfBudget bool // some part of the check was given up, for its work or its memory
	Cancelled   bool
	Overlaps    bool // the body starts in a collider, so nothing can be proved
	Buried      bool // its centre does, from where no walk means anything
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
	// Input leads the level's player from the spawn point to the tick on which it happens.
	Input replay.Script

	// Radius is the body's, and Step is how far a tick at full speed moves it.
	Radius, Step fixmath.Num
	// Size is the depth of a [Spawn] or a [Sink], the swing of a [Jitter], or the width of a [Gap].
	Size fixmath.Num
	// Misplaced is the collider that has the wrong [Height] or a [Tilt], and Offset is how far off
	// that height is.
	Misplaced int
	Offset    fixmath.Num
	// SafeSpeed is a proved speed to advise for [TooFast], or 0 if there is none.
	SafeSpeed fixmath.Num
}

// Run checks a valid level for its player, from the spawn point. If ctx is cancelled it soon returns
// what it has found so far, replayed but not shortened.
func Run(ctx context.Context, level *levels.Level, opts Options) *Result {
	if opts.Budget <= 0 {
		opts.Budget = defaultBudget
	}
	if opts.Workers <= 0 {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	return newChecker(ctx, level, opts).run()
}
