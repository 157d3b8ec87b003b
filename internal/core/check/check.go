// Package check finds the places in a level where movement breaks, and proves where it cannot.
//
// Package proof goes first, and rules out breaches, throws and escapes, or says where to search. A search
// plays the real solver, with keys and with a stick, and every finding comes with a script that has been
// replayed. The result is data, and depends on the level and the options alone: not on the machine, the
// number of workers, the clock or the checks before.
//
// decide.go lets the two take turns, and steers the body to each tick that the proof has found to throw.
// verdict.go works out the verdict.
//
// # The search
//
// search.go walks the floor breadth first with the keys, and keeps one position for each region.
// Regions are about half a radius wide where colliders meet, and grow with the distance from them and
// along a wall that stands alone. Open floor is crossed without stepping each tick.
//
// joints.go searches closely wherever the body is within a step of two colliders. It keeps the deepest
// position of each cell, goes on from the deepest first, and halves the cells when nothing deeper turns
// up. It tries the keys, then a fan of stick directions, then some slower ticks. It searches for longer
// where the body sinks, and longer again at each doubt, between one refinement of the proof and the
// next. To bracket the speed limit, it searches the doubts at speeds just above the proved one.
//
// shorten.go shortens each route while it still fails in the same place, and findings.go replays it
// from the spawn point. The tests play every script again with code that shares nothing with the search.
//
// Where no breach is possible, a joint in which the body does not sink gets only the first round.
//
// The budget counts the search's ticks, and the proof gets work in proportion. Shortening is extra. A
// walk of over two million ticks is not followed.
package check

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check/proof"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// The ticks that a search may spend unless told otherwise: some, and more for each collider.
const (
	baseBudget     = 20_000_000
	colliderBudget = 200_000
)

// Memory keeps work from one check to the next: of any level, for any hero. A check with one gives the
// same result as a check without. The zero value is empty, and checks may share one while they run.
type Memory = proof.Memory

// Options tune a check. The zero value works.
type Options struct {
	// Budget bounds the ticks of the search, and in proportion the work of the proof. Bracketing the
	// limit may take as much again. Zero means a budget that grows with the level.
	Budget int64
	// Allow lists the kinds that are not to be reported. The verdict leaves out throws and escapes
	// that are allowed, but no breach.
	Allow []Kind
	// Places must be reachable from the spawn point. One that is not is a [CutOff].
	Places []routes.Place
	// Spawn says how far the level's spawn point can be relied on: see [Starts].
	Spawn Trust
	// Keys restricts the search to the eight keys at full speed. There is no verdict then.
	Keys bool
	// Limit goes on to bracket the speed limit.
	Limit bool
	// VerdictOnly searches only where the proof is in doubt, and leaves the scripts as they were found. The
	// result has no warning and no floor, and may lack traps.
	VerdictOnly bool
	// Memory may be nil.
	Memory *Memory
	// Workers is the number of goroutines to use. Zero means one for each processor.
	Workers int

	// The functions may be nil, and are called from the goroutine that called [Run].
	// Progress gets a rough measure that never falls.
	Progress func(done, total int64)
	// Found gets each finding once it has been replayed. The result may merge or replace some.
	Found func(Finding)
	// Decided gets results that hold little but a verdict, as soon as that is safe or breaks.
	Decided func(*Result)
}

// Finding is one place where movement breaks.
type Finding struct {
	Kind  Kind
	Cause Cause
	// Position is where the body is after Input, or the place that is [CutOff], which Place names.
	Position fixmath.Vec
	Place    string
	// Colliders are the indices of those to blame, the chief one first.
	Colliders []int
	// Input leads the level's player from the spawn point to the tick on which it happens.
	Input replay.Script
	// Landed says that no walk was found to it, so Input begins with a jump to where a skill can land.
	Landed bool

	// Radius is the body's, and Step is how far a tick at full speed moves it.
	Radius, Step fixmath.Num
	// Size is the depth of a [Spawn] or a [Sink], the swing of a [Jitter], or the width of a [Gap] or a [Narrow] passage.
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
		opts.Budget = baseBudget + colliderBudget*int64(len(level.Colliders))
	}
	if opts.Workers <= 0 {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	starts, smaller := Starts(level, opts.Spawn)
	if starts == nil {
		return newChecker(ctx, level, opts).run()
	}
	r := runFrom(ctx, level, opts, starts)
	r.Starts, r.Unvisited = starts, slices.DeleteFunc(smaller, r.Floor.Contains)
	return r
}

// Kind names a way in which movement breaks.
type Kind string

// The kinds. Each describes the last tick of a finding's script.
const (
	Spawn  Kind = "spawn"   // the body starts overlapping a collider
	Breach Kind = "breach"  // its centre enters or crosses a collider
	Escape Kind = "escape"  // it is outside the bounds of all colliders, without a breach
	Trap   Kind = "trap"    // no key moves it any more
	Throw  Kind = "throw"   // the C# library would throw
	CutOff Kind = "cut-off" // it cannot walk to a named place
	Sink   Kind = "sink"    // it ends deeper than a quarter of its radius
	Jitter Kind = "jitter"  // it moves back and forth under a held key
	Snag   Kind = "snag"    // it is stalled where the swept solver would go on, or that solver is held by a ledge
)

// Import is the kind of no finding. To allow it is to leave the doubts about a scene out of the verdict.
const Import Kind = "import"

// kinds holds the worst first, in the order of the faults.
var kinds = [...]Kind{Spawn, Breach, Escape, Trap, Throw, CutOff, Sink, Jitter, Snag}

// IsError reports whether the kind fails a level. The others are warnings.
func (k Kind) IsError() bool { return errorFaults.has(k.fault()) }

// Breaks reports whether the kind is one that a verdict is about.
func (k Kind) Breaks() bool { return verdictFaults.has(k.fault()) }

// Severity returns "error" or "warning".
func (k Kind) Severity() string {
	if k.IsError() {
		return "error"
	}
	return "warning"
}

// KindNames lists the kinds, the worst first.
func KindNames() (names []string) {
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	return names
}

// UnmarshalText reads a kind's name, or that of [Import], in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	for _, kind := range append(kinds[:], Import) {
		if strings.EqualFold(string(text), string(kind)) {
			*k = kind
			return nil
		}
	}
	return fmt.Errorf("unknown kind of finding %.40q: use one of %s", text, strings.Join(append(KindNames(), string(Import)), ", "))
}

// fault returns a number past the last fault for a kind that does not exist.
func (k Kind) fault() fault { return fault(slices.Index(kinds[:], k)) }

// fault is a kind as the search handles it: an index into kinds.
type fault uint8

const (
	spawn fault = iota
	breach
	escape
	trap
	throw
	cutOff
	sink
	jitter
	snag
)

// faults is a set of them.
type faults uint32

const (
	allFaults     = faults(1<<len(kinds) - 1) // which does not compile once there are too many
	verdictFaults = faults(1<<breach | 1<<throw | 1<<escape)
	errorFaults   = faults(1<<spawn | 1<<breach | 1<<escape | 1<<trap | 1<<throw | 1<<cutOff)
)

func (s faults) has(f fault) bool { return s&(1<<f) != 0 }

func (s *faults) add(f fault) { *s |= 1 << f }

// Cause names the flaw behind a finding, and so what would mend it.
type Cause string

// The causes.
const (
	Wedge    Cause = "wedge"    // two colliders face each other
	Corner   Cause = "corner"   // two meet at a right or an obtuse angle
	Seam     Cause = "seam"     // two face the same way, to within 45°
	Stack    Cause = "stack"    // several face the same way, and throw the body at another
	Rounding Cause = "rounding" // the solver's arithmetic misjudges one collider
	Ledge    Cause = "ledge"    // rounded axes leave a step between two long boxes in a row
	Height   Cause = "height"   // a cylinder's centre is off the body's height
	Tilt     Cause = "tilt"     // a box's axes are not level
	TooFast  Cause = "speed"    // one step is nearly as long as the radius
	TooSlow  Cause = "slow"     // a step rounds to nothing
	TooSmall Cause = "radius"   // the body is too small to get a normal
	Gap      Cause = "gap"      // the outer wall has an opening
	Open     Cause = "open"     // there is no outer wall
	Pocket   Cause = "pocket"   // colliders hold the body on all sides
	Overlap  Cause = "overlap"  // the spawn point is too near a collider
)
