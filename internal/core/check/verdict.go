package check

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// Verdict says whether walking can give a breach, a throw or an escape, under the classic solver, with
// any direction of length 0.99 to 1.01 and any speed up to the hero's.
type Verdict string

// The verdicts.
const (
	NoVerdict Verdict = ""        // the search had keys only, or the swept solver
	Safe      Verdict = "safe"    // it is proved that it cannot, and nothing is in doubt
	Breaks    Verdict = "breaks"  // a script does it, and has been replayed
	Unknown   Verdict = "unknown" // neither
)

// Result is what a check found and proved, and how far it got.
type Result struct {
	Verdict Verdict
	// Findings hold the worst first.
	Findings []Finding
	// Doubts hold all that would keep the verdict from being safe, if no finding did.
	Doubts []Doubt
	// Proved reports that the proof ran to its end, so all that it could not rule out is a finding or a doubt.
	Proved bool
	// Breached reports that the hero has a breach, even if that is allowed or accepted.
	Breached bool

	// Accepted counts the findings that [Result.Judged] took out as meant, and Omitted those beyond the
	// [MaxFindings] of each kind.
	Accepted, Omitted int
	// Excused counts the throws and escapes that the verdict leaves out, being allowed or accepted.
	Excused int

	// SafeSpeed is the greatest speed that was proved to give no breach, or 0.
	SafeSpeed fixmath.Num
	// BreakingInput is the slowest breach that was found, or nil. It begins with a speed, and its
	// highest is BreakingSpeed.
	BreakingInput replay.Script
	BreakingSpeed fixmath.Num
	// Bracketed reports that other speeds than the hero's were tried for a breach.
	Bracketed bool

	// Starts are where the check began, if that was not the spawn point. Unvisited then has a point in each
	// smaller walled area.
	Starts, Unvisited []fixmath.Vec
	// Floor is where the body fits and can get to without a breach.
	Floor floor.Cells
	// Ticks counts the solver's steps in the search at the hero's speed.
	Ticks int64
	// WholeFloor reports that the search got to every part of the floor, and to each corner of it.
	WholeFloor  bool
	OutOfBudget bool // some part of the check was given up, and a higher budget would take it further
	Cancelled   bool
	Overlaps    bool // the body starts in a collider, so nothing can be proved
	Buried      bool // its centre does, from where no walk means anything
}

// Doubt is something that keeps a level from being called safe, though no script shows it to break.
type Doubt struct {
	Reason Reason
	// Kind is what the proof could not rule out at Position, if the reason is [Unproved].
	Kind     Kind
	Position fixmath.Vec
	// Detail says what is in doubt and what would settle it, if the reason is [Imported].
	Detail text.Arg
}

// Reason says why something is in doubt.
type Reason int

// The reasons.
const (
	Unproved         Reason = iota // the proof fails at a place, and the search finds nothing there
	PastEscape                     // there may be a throw outside the walls, where none is searched for
	StartsInCollider               // no proof can begin there
	OverBudget                     // a higher budget would take the proof further
	TooLarge                       // the proof would need too much memory, whatever the budget
	Stopped                        // the check was cancelled
	Imported                       // the level may differ from the game's
)

// verdict is the one place where a verdict is worked out.
func (r *Result) verdict() Verdict {
	switch {
	case r.Breached || slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind.Breaks() }):
		return Breaks
	case r.Proved && len(r.Doubts) == 0:
		return Safe
	}
	return Unknown
}

// Terms are what a verdict depends on besides the level and the hero.
type Terms struct {
	// Accepts picks the findings that are meant. It may be nil.
	Accepts func(Finding) bool
	// Doubts are those about where the level came from.
	Doubts []Doubt
}

// MaxFindings is the most findings of one kind that a judged result lists.
const MaxFindings = 100

// Judged returns a result of [Run] as users see it: without the accepted findings, with the verdict that
// follows, and only then with its list cut short.
func (r Result) Judged(terms Terms) *Result {
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool {
		accepted := terms.Accepts != nil && terms.Accepts(f)
		if accepted {
			r.Accepted++
		}
		if accepted && (f.Kind == Throw || f.Kind == Escape) {
			r.Excused++
		}
		return accepted
	})
	if r.Verdict != NoVerdict {
		r.Doubts = slices.Concat(terms.Doubts, r.Doubts)
		r.Verdict = r.verdict()
	}
	counts, all := map[Kind]int{}, len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		counts[f.Kind]++
		return counts[f.Kind] > MaxFindings
	})
	r.Omitted += all - len(r.Findings)
	return &r
}

// Passes reports that no error was found, and that the verdict is safe if there is one.
func (r *Result) Passes() bool {
	return r.Errors() == 0 && (r.Verdict == Safe || r.Verdict == NoVerdict)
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

// Places returns those of the doubts that have one.
func (r *Result) Places() (places []fixmath.Vec) {
	for _, d := range r.Doubts {
		if d.Reason == Unproved {
			places = append(places, d.Position)
		}
	}
	return places
}
