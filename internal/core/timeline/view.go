// Package timeline keeps what happened: the walk of one body or a whole match, the branches that were
// left, and the ghost that the present one is compared with.
package timeline

import (
	"cmp"

	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Branch is one course of events: a walk or a match.
type Branch struct {
	Track  *Track // empty in a match
	reel   *reel  // nil in a walk
	cursor int
}

// Match returns the branch's match, or nil for a walk.
func (b *Branch) Match() *Match {
	if b.reel == nil {
		return nil
	}
	return b.reel.match
}

// Len returns the number of ticks.
func (b *Branch) Len() int {
	if b.reel != nil {
		return b.reel.match.ticks
	}
	return b.Track.ticks
}

// View is a timeline for those who only read it.
type View struct {
	stage    *Stage // the level as it is now, which a long walk takes a while to catch up with
	present  Branch
	branchID int
	pending  replay.Change // goes into the next tick that is walked
	left     []Branch

	passing  *Ghost // the other solver or the earlier level, or nil
	compared *Ghost // a recording, or nil; passing hides it

	file, second *reel  // the log of a match that was opened and the one to compare it with, or nil
	unit         string // the selected unit of a match
	scene        *Scene // the tick on show of a match
	held         bool   // the cursor stays where it is when the log grows
}

// trackID stays the same while a track grows, and changes when any of its ticks may have.
type trackID struct {
	branch int
	stage  *Stage
}

// Stage returns the level as it is now.
func (v *View) Stage() *Stage { return v.stage }

// Track returns the walk, which is empty in a match.
func (v *View) Track() *Track { return v.present.Track }

// Match returns the match, or nil in a walk.
func (v *View) Match() *Match { return v.present.Match() }

// Scene returns the tick on show of a match, or nil in a walk.
func (v *View) Scene() *Scene { return v.scene }

// Course returns the ticks of the walk, or those of a match's selected unit.
func (v *View) Course() Course {
	if m := v.Match(); m != nil {
		return m.Course(v.unit)
	}
	return v.Track()
}

// Len returns the number of ticks.
func (v *View) Len() int { return v.present.Len() }

// Cursor returns the tick on show.
func (v *View) Cursor() int { return v.present.cursor }

// AtEnd reports whether the last tick is on show.
func (v *View) AtEnd() bool { return v.Cursor() == v.Len() }

// Body returns the selected unit's body as the next tick would begin with it.
func (v *View) Body() physics.Body { return v.pending.Apply(v.BodyOnShow()) }

// BodyOnShow returns the selected unit's body as the tick on show has left it.
func (v *View) BodyOnShow() physics.Body {
	if v.scene != nil {
		return v.scene.Body
	}
	return v.Track().Body(v.Cursor())
}

// BranchID changes whenever another branch becomes the present one, but not when the level does.
func (v *View) BranchID() int { return v.branchID }

// Branches returns the branches that were left, the latest last.
func (v *View) Branches() []Branch { return v.left }

// Stale reports that the walk has not been walked on the present level yet.
func (v *View) Stale() bool { return v.Track().stage != v.stage }

// Ghost returns the selected track's ghost, or nil if it has none or that is not worked out yet.
func (v *View) Ghost() *Ghost {
	if v.Backlog() > 0 {
		return nil
	}
	return v.ghost()
}

// PartingGhost is Ghost for one that parts from the track somewhere. Any other would only hide the body.
func (v *View) PartingGhost() *Ghost {
	if ghost := v.Ghost(); ghost != nil && len(ghost.apart) > 0 {
		return ghost
	}
	return nil
}

// HasGhost reports whether a ghost of this kind is asked for, worked out or not.
func (v *View) HasGhost(kind GhostKind) bool {
	ghost := v.ghost()
	return ghost != nil && ghost.Kind == kind
}

// Backlog returns about how many ticks must be played before the walk and its ghost are up to date.
func (v *View) Backlog() int {
	switch ghost := v.ghost(); {
	case v.Stale():
		return v.Track().ticks + 1
	case ghost != nil:
		return ghost.backlog(v.trackID(), v.Track())
	}
	return 0
}

// ghost returns the one that is asked for. The results that a file states are compared only with
// the tracks whose first ticks came from that file.
func (v *View) ghost() *Ghost {
	if v.present.reel != nil {
		return nil
	}
	own := v.Track().recording
	if c := v.compared; c != nil && c.Kind == Recorded && (own == nil || own.live != c.recording.live) {
		return v.passing
	}
	return cmp.Or(v.passing, v.compared)
}

func (v *View) trackID() trackID { return trackID{v.branchID, v.stage} }
