// Package mend finds small changes that make a level safe for a roster of heroes, and proves them.
//
// A check says where the level breaks. For each such place, geometry proposes changes, the least
// costly first, and a look at that part of the level accepts one. The next check decides. All of it
// is in integers, so the result depends on the level and the options alone.
package mend

import (
	"context"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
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

// Options say what to mend, and for whom. The zero value mends all for the level's player.
type Options struct {
	// Heroes must suit the level: see [roster.Hero.In].
	Heroes []roster.Hero
	// Allow lists the kinds of finding to leave alone. A breach is mended all the same.
	Allow    []check.Kind
	Passages Passages
	// Only is the one finding to mend, or nil for all. It is of the hero with its radius and step.
	Only *check.Finding
	// Accepted picks findings to leave alone, other than breaches. It may be nil.
	Accepted func(check.Finding) bool
	// Scene puts the boxes first, as the import of a Unity scene does.
	Scene bool
	// Progress may be nil. It gets a rough measure that never falls.
	Progress func(done, total int64)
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
	// Proved reports that in Level every hero is safe, on the whole floor and with no error left.
	Proved bool
	// Outcomes has an entry for each hero, if the whole level was checked.
	Outcomes []Outcome
	// Remaining is what is left, the errors first.
	Remaining []Remaining
	Cancelled bool
}

// Outcome is what the checks before and after the changes say of one hero.
type Outcome struct {
	Hero          roster.Hero
	Before, After *check.Result // without the accepted findings
	// Unnoticed counts the warnings of After whose scripts show them in the unchanged level too,
	// though Before has none of their kind and cause.
	Unnoticed int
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
	result.Proved = result.Proved && !result.Cancelled
	return result
}
