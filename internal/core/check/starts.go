package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/floor"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Trust says how far a level's spawn point can be relied on.
type Trust uint8

// The degrees.
const (
	Given   Trust = iota // the user chose it
	Placed               // an object of a scene gave it, which may be no hero: it counts if it is inside the walls
	Guessed              // it is only a free spot
)

// Starts returns where to check a level from in place of its spawn point, or nil if that counts: the largest
// walled area, any other over a tenth of its size, and the open floor if the hero may be there. It also
// returns a point in each smaller area.
func Starts(level *levels.Level, trust Trust) (starts, smaller []fixmath.Vec) {
	if trust == Given || len(level.Colliders) == 0 {
		return nil, nil
	}
	colliders, bounds := make([]physics.Collider, len(level.Colliders)), geom.Empty
	for i, c := range level.Colliders {
		colliders[i], bounds = c.Collider, bounds.Union(geom.Bounds(&c.Collider))
	}
	spawn := level.Player.Position
	if trust == Placed {
		region, fits := physics.NewStage(level.World()).Floor(level.Player.Radius, physics.MaybeOpen).Region(spawn)
		if !fits || region != physics.Outside {
			return nil, nil
		}
	}
	survey := floor.Survey(colliders, level.Player.Radius)
	covered := 0
	for _, area := range survey.Walled {
		if area.Spot.Y = spawn.Y; 10*area.Samples > survey.Walled[0].Samples {
			starts, covered = append(starts, area.Spot), covered+area.Samples
		} else {
			smaller = append(smaller, area.Spot)
		}
	}
	switch middle, leaky := survey.Open.Spot, survey.Leaky.Spot; {
	case trust == Placed && bounds.Contains(spawn) && len(starts) == 0:
	case trust == Placed && bounds.Contains(spawn): // it may be on the main floor, behind a wall with a gap
		starts = append(starts, spawn)
	case 5*covered < survey.Samples && survey.Open.Samples > 0:
		starts = append(starts, fixmath.Vec{X: middle.X, Y: spawn.Y, Z: middle.Z})
	case len(starts) > 0 && 10*survey.Leaky.Samples > survey.Walled[0].Samples:
		starts = append(starts, fixmath.Vec{X: leaky.X, Y: spawn.Y, Z: leaky.Z})
	}
	return starts, smaller
}

// runFrom checks a level from each start, and joins the results. Each script begins with a jump to its start.
func runFrom(ctx context.Context, level *levels.Level, opts Options, starts []fixmath.Vec) (all *Result) {
	from := func(start fixmath.Vec) *levels.Level {
		moved := *level
		moved.Player.Position = start
		return &moved
	}
	// The places are tested from one start: that of the first place, or else the largest area's.
	home := max(slices.IndexFunc(starts, func(start fixmath.Vec) bool {
		return len(opts.Places) == 0 || !routes.IsCutOff(from(start), opts.Places[0].At)
	}), 0)
	for i, start := range starts {
		own := opts
		if i != home {
			own.Places = nil
		}
		if opts.Progress != nil {
			own.Progress = func(done, total int64) { opts.Progress(int64(i)*total+done, int64(len(starts))*total) }
		}
		if opts.Found != nil {
			own.Found = func(f Finding) {
				f.Input = startingAt(start, f.Input)
				opts.Found(f)
			}
		}
		if opts.Decided != nil && len(starts) > 1 {
			own.Decided = func(r *Result) {
				r.Proved = false // of the other starts
				if r.Verdict = r.verdict(); r.Verdict == Breaks {
					opts.Decided(r)
				}
			}
		}
		r := newChecker(ctx, from(start), own).run()
		for n, f := range r.Findings {
			r.Findings[n].Input = startingAt(start, f.Input)
		}
		if r.BreakingInput != nil {
			r.BreakingInput = startingAt(start, r.BreakingInput)
		}
		if all == nil {
			all = r
		} else {
			all.join(r)
		}
		if r.Cancelled {
			break
		}
	}
	if all.Cancelled && all.Verdict != NoVerdict { // a start may be left
		all.Proved, all.WholeFloor, all.SafeSpeed = false, false, 0
		all.Verdict = all.verdict()
	}
	return all
}

func startingAt(start fixmath.Vec, script replay.Script) replay.Script {
	if script = slices.Clone(script); len(script) == 0 {
		script = replay.Script{{}}
	}
	script[0].Change.Start = cmp.Or(script[0].Change.Start, &start)
	return script
}

// join adds the result of another start.
func (r *Result) join(other *Result) {
	known := r.Findings
	for _, f := range other.Findings {
		// A body that squeezes from one area into the next finds the same places from both.
		same := func(old Finding) bool {
			return old.Kind == f.Kind && slices.Equal(old.Colliders, f.Colliders) && geom.RectAt(old.Position).Grown(f.Radius).Contains(f.Position)
		}
		if !slices.ContainsFunc(known, same) {
			r.Findings = append(r.Findings, f)
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(a.Kind.fault(), b.Kind.fault()) })
	for _, d := range other.Doubts {
		if !slices.Contains(r.Doubts, d) {
			r.Doubts = append(r.Doubts, d)
		}
	}
	if other.BreakingInput != nil && (r.BreakingInput == nil || other.BreakingSpeed < r.BreakingSpeed) {
		r.BreakingInput, r.BreakingSpeed = other.BreakingInput, other.BreakingSpeed
	}
	r.SafeSpeed, r.Floor = min(r.SafeSpeed, other.SafeSpeed), r.Floor.Union(other.Floor)
	r.Ticks, r.Excused = r.Ticks+other.Ticks, r.Excused+other.Excused
	r.Proved, r.WholeFloor, r.Bracketed = r.Proved && other.Proved, r.WholeFloor && other.WholeFloor, r.Bracketed && other.Bracketed
	r.Breached, r.OutOfBudget, r.Cancelled = r.Breached || other.Breached, r.OutOfBudget || other.OutOfBudget, r.Cancelled || other.Cancelled
	r.Overlaps, r.Buried = r.Overlaps || other.Overlaps, r.Buried && other.Buried
	if r.Verdict != NoVerdict {
		r.Verdict = r.verdict()
	}
}
