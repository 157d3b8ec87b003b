package mend

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
)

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
	// FloorLost is about how much it takes from the hero that loses most, in square units.
	FloorLost fixmath.Num
	Flaw
}

// Flaw is what a change is for.
type Flaw struct {
	Hero roster.Hero
	// Kind and Cause are empty where the proof was in doubt and no breach was found.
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
	Postponed                   // it is a warning, and the mend has enough changes already
	Unfinished                  // the check ran out of budget or was stopped
)

// Remaining is a finding, or a doubt of the proof, that is still there.
type Remaining struct {
	Flaw
	Reason Reason
	// Finding is nil for a doubt. Its colliders are those of [Result.Level]. A throw that was worked
	// out from a seam has no script.
	Finding *check.Finding
	// Limit is the greatest speed at which a [FlatWall] is proved to hold the hero, or 0.
	Limit fixmath.Num
}
