// Package mend finds small changes that make a level safe for a roster of heroes, and proves them.
//
//  1. The level is checked for each hero that a lone wall holds (rounds.go). Each error, and each place
//     where the proof is in doubt, is a problem (problem.go).
//  2. Geometry proposes changes there (proposals.go).
//  3. cost.go estimates what floor each takes, closes and opens, for each radius. A gap counts as a
//     route from about 0.9 of the body's width, since the classic solver squeezes through such gaps.
//  4. The cheapest are tried first, with the search and the proof confined to their surroundings
//     (search.go). If none is enough alone, up to four are combined. One that saves another change, or
//     leaves no warning, is preferred.
//  5. If the level is its own mirror image, the twin places get the same changes, and are checked too
//     (twins.go).
//  6. The whole level is checked again, for as long as the errors get fewer. Then the warnings are mended
//     if that is asked for, and those changes stay only if one more check confirms them.
//
// Only a check of the whole level gives a verdict. All of it is in integers, and bounded by counts and
// not by the clock, so the result depends on the level and the options alone.
package mend

import (
	"context"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
)

// Passages says what to do with a passage that must be either closed or widened.
type Passages uint8

// The answers.
const (
	Ask Passages = iota // leave it alone, and describe both
	Close
	Widen
)

// Options say what to mend, and for whom. The zero value mends the errors of the level's player.
type Options struct {
	// Heroes must suit the level: see [roster.Hero.In].
	Heroes []roster.Hero
	// Allow lists the kinds of finding to leave alone. A breach is mended all the same.
	Allow    []check.Kind
	Passages Passages
	// Warnings asks for changes for the warnings too.
	Warnings bool
	// Only is the one finding to mend, or nil for all. It is of the hero with its radius and step.
	Only *check.Finding
	// Accepted picks findings to leave alone, other than breaches. It may be nil.
	Accepted func(check.Finding) bool
	// Scene says that the level is from a Unity scene. The boxes then come first, as in its import, and only
	// the colliders of bare objects are merged, resized or removed. Others are moved only to widen a passage.
	Scene bool
	// Objects has the scene's object for each collider. If it is nil, none with a path counts as bare.
	Objects []unity.Object
	// Doubts are those about where the level came from. No edit settles them, so nothing is proved.
	Doubts []check.Doubt
	// Spawn says how far the level's spawn point can be relied on.
	Spawn check.Trust
	// Places are those that every hero must get to. One that is cut off is an error that is left.
	Places []routes.Place
	// Memory keeps the work of checks. It may be nil, and changes no result.
	Memory *check.Memory
	// Progress may be nil. It gets a rough measure that never falls.
	Progress func(done, total int64)
	// Hopeless may be nil. It gets each error or doubt that no edit can help as soon as that is known, if there is
	// other work to do. The colliders of its finding are those of the unchanged level.
	Hopeless func(Remaining)
}

// Result is what was changed, and what is left.
type Result struct {
	// Edit is all the changes as one edit of the level, and Level is what comes of it.
	Edit    document.Edit
	Level   *levels.Level
	Changes []Change

	// Floor is where a hero's centre could be, and FloorLost is the part of it where it no longer can,
	// in square units. They are those of FloorHero, who loses the greatest share.
	Floor, FloorLost fixmath.Num
	FloorHero        roster.Hero

	// Choices are the passages that were left alone under [Ask].
	Choices []Choice
	// Safe reports that in Level every hero is safe, on the whole floor. Proved adds that no error is left.
	Safe, Proved bool
	// Local reports that only the place of one finding was checked.
	Local bool
	// Outcomes has an entry for each hero for which the whole level was checked.
	Outcomes []Outcome
	// Remaining is what is left: what no edit can help, the other errors, and the warnings if they were tried.
	Remaining []Remaining
	Cancelled bool

	original   *levels.Level
	boxesFirst bool
}

// Without returns the edit that leaves out the changes that left marks. gone marks them, and each later
// one that builds on a collider that they alter. Nothing is proved of that edit.
func (r *Result) Without(left []bool) (edit document.Edit, gone []bool) {
	var kept []Change
	altered := map[int]bool{}
	gone = make([]bool, len(r.Changes))
	for i, c := range r.Changes {
		gone[i] = i < len(left) && left[i] || slices.ContainsFunc(c.Colliders, func(n int) bool { return altered[n] })
		switch {
		case !gone[i]:
			kept = append(kept, c)
		case c.Action == Merge:
			for _, n := range c.Colliders {
				altered[n] = true
			}
		case !c.Action.Adds():
			altered[c.Colliders[0]] = true
		}
	}
	return newDraft(r.original, r.boxesFirst, kept).edit(), gone
}

// Outcome is what the checks before and after the changes say of one hero.
type Outcome struct {
	Hero          roster.Hero
	Before, After *check.Result // without the accepted findings
	// Unnoticed counts the warnings of After whose scripts show them in the unchanged level too,
	// though Before has none of their kind and cause.
	Unnoticed int
	// HiddenSnags counts the snags of Before that After lacks, though the hero still does not get past.
	HiddenSnags int
}

// Warnings counts them before and after the changes.
func (o Outcome) Warnings() (before, after int) {
	return warnings(o.Before) + o.Unnoticed, warnings(o.After)
}

// Run mends a valid level under the classic solver. If ctx is cancelled it soon returns the changes
// that it has so far, unproved.
func Run(ctx context.Context, level *levels.Level, o Options) *Result {
	m := newMender(ctx, level, o)
	var result *Result
	if o.Only != nil {
		result = m.mendOne(*o.Only)
	} else {
		result = m.mendAll()
	}
	result.Cancelled = ctx.Err() != nil
	result.Safe, result.Proved = result.Safe && !result.Cancelled, result.Proved && !result.Cancelled
	return result
}

// Action is what a change does.
type Action uint8

// The actions.
const (
	Fill   Action = iota // adds a box across the corner or the gap between Colliders
	Cover                // adds a post or a plate over the joint of Colliders
	Merge                // makes the first of Colliders one box with the others, which go
	Drop                 // removes the first of Colliders, which the others cover
	Grow                 // makes the first of Colliders a little larger, so that it hides its joint with the second
	Shrink               // takes the first of Colliders back from the second
	Move                 // moves the first of Colliders away from the second
)

// Adds reports whether the action makes a new collider.
func (a Action) Adds() bool { return a == Fill || a == Cover }

// Change is one step of a mend.
type Change struct {
	Action Action
	// Colliders are indices in the level as it was before all changes.
	Colliders []int
	// Collider is the new one, or the new form of the first of Colliders. A [Drop] has none.
	Collider levels.Collider
	// Closes reports that it shuts a way that a hero had: a passage, or a gap in the outer wall.
	Closes bool
	// Width is that of the passage after a [Shrink] or a [Move].
	Width fixmath.Num
	// Object is the scene's object that a [Move] moves, with all that goes along. It is nil if it is bare.
	Object *unity.Object
	// Twin reports that it is the mirror image of an earlier change, and that its Flaw is the image of that one's.
	Twin bool
	// FloorLost is about how much it takes from the hero that loses most, in square units.
	FloorLost fixmath.Num
	Flaw

	goal Flaw // the same for all that were made to mend one problem
}

// Flaw is what a change is for.
type Flaw struct {
	Hero roster.Hero
	// Kind is empty where the proof was in doubt and no script was found.
	Kind  check.Kind
	Cause check.Cause
	At    fixmath.Vec
}

// IsWarning reports whether the level may count as proved in spite of it.
func (f Flaw) IsWarning() bool { return f.Kind != "" && !f.Kind.IsError() }

// Choice is a passage that must be either closed or widened.
type Choice struct {
	Flaw
	Close, Widen Side
}

// Side is one way to settle a choice.
type Side struct {
	Changes   []Change // none if no way was found
	FloorLost fixmath.Num
}

// Reason says why something is left.
type Reason uint8

// The reasons.
const (
	NoSmallChange Reason = iota // none of the changes that were tried mends it
	FlatWall                    // the hero is too fast for any wall, or without a Kind, for a proof at any
	Undecided                   // it is a choice, and none was made
	OtherSide                   // it is a choice, and only the side that was not taken mends it
	ByHand                      // its cause is not the shape of the walls, and the finding's advice holds
	InDoubt                     // it is a doubt that has no place
	Unfinished                  // the check ran out of budget or was stopped
)

// Remaining is a finding, or a doubt of the proof, that is still there.
type Remaining struct {
	Flaw
	Reason Reason
	// Finding is nil for a doubt. Its colliders are those of [Result.Level].
	Finding *check.Finding
	// Doubt is set for [InDoubt]. One of [Options.Doubts] has no hero.
	Doubt check.Doubt
	// Limit is the greatest speed at which a [FlatWall] is proved to hold the hero, or 0.
	Limit fixmath.Num
}
