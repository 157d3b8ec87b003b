// Package timeline keeps what was walked: a track of ticks for each unit, the branches that were
// left, and the ghost that the selected track is compared with.
package timeline

import (
	"cmp"

	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Branch is one course of events: a track for each unit, all counted from the same start.
type Branch struct {
	Tracks []*Track
	cursor int
}

// Len returns the number of ticks of the longest track.
func (b *Branch) Len() (ticks int) {
	for _, track := range b.Tracks {
		ticks = max(ticks, track.ticks)
	}
	return ticks
}

// View is a timeline for those who only read it.
type View struct {
	stage    *Stage // the level as it is now, which a long walk takes a while to catch up with
	present  Branch
	branchID int
	unit     int           // an index into present.Tracks
	pending  replay.Change // goes into the next tick that is walked
	left     []Branch

	passing  *Ghost // the other solver or the earlier level, or nil
	compared *Ghost // a recording, or nil; passing hides it
}

// trackID stays the same while a track grows, and changes when any of its ticks may have.
type trackID struct {
	branch, unit int
	stage        *Stage
}

// Stage returns the level as it is now.
func (v *View) Stage() *Stage { return v.stage }

// Tracks returns a track for each unit.
func (v *View) Tracks() []*Track { return v.present.Tracks }

// Track returns the track of the selected unit.
func (v *View) Track() *Track { return v.present.Tracks[v.unit] }

// Len returns the number of ticks.
func (v *View) Len() int { return v.present.Len() }

// Cursor returns the tick on show.
func (v *View) Cursor() int { return v.present.cursor }

// AtEnd reports whether the last tick is on show.
func (v *View) AtEnd() bool { return v.Cursor() == v.Len() }

// Body returns the selected unit's body as the next tick would begin with it.
func (v *View) Body() physics.Body { return v.pending.Apply(v.Track().Body(v.Cursor())) }

// BranchID changes whenever another branch becomes the present one, but not when the level does.
func (v *View) BranchID() int { return v.branchID }

// Branches returns the branches that were left, the latest last.
func (v *View) Branches() []Branch { return v.left }

// Stale reports that the tracks have not been walked on the present level yet.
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

// Backlog returns about how many ticks must be played before the tracks and the ghost are up to date.
func (v *View) Backlog() int {
	switch ghost := v.ghost(); {
	case v.Stale():
		return (v.Len() + 1) * len(v.Tracks())
	case ghost != nil:
		return ghost.backlog(v.trackID(), v.Track())
	}
	return 0
}

// ghost returns the one that is asked for. The results that a file states are compared only with
// the tracks whose first ticks came from that file.
func (v *View) ghost() *Ghost {
	own := v.Track().recording
	if c := v.compared; c != nil && c.Kind == Recorded && (own == nil || own.live != c.recording.live) {
		return v.passing
	}
	return cmp.Or(v.passing, v.compared)
}

func (v *View) trackID() trackID { return trackID{v.branchID, v.unit, v.stage} }
