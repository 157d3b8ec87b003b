package timeline

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Timeline is the present branch, the tick on show, the branches that were left, and the ghost.
// No method plays more ticks than it is given: [Timeline.CatchUp] does the rest.
type Timeline struct{ View }

// New returns a timeline with one empty track.
func New(stage *Stage) *Timeline {
	return &Timeline{View{stage: stage, present: Branch{Tracks: []*Track{{stage: stage}}}}}
}

// Seek shows the tick nearest to t. A change that no tick has used yet is kept.
func (l *Timeline) Seek(t int) { l.present.cursor = min(max(t, 0), l.Len()) }

// Tune changes the body's radius, speed, dt or solver, from the next tick that is walked.
func (l *Timeline) Tune(change replay.Change) error {
	want := change.Apply(l.Body())
	if err := limits.CheckBody(want); err != nil {
		return err
	}
	l.pending = Tuning(l.Track().Body(l.Cursor()), want)
	return nil
}

// Tuning returns the change that gives from all of to but its position.
func Tuning(from, to physics.Body) replay.Change {
	return replay.Change{
		Radius: ifChanged(from.Radius, to.Radius), Speed: ifChanged(from.Speed, to.Speed),
		DT: ifChanged(from.DT, to.DT), Solver: ifChanged(from.Solver, to.Solver),
	}
}

func ifChanged[T comparable](from, to T) *T {
	if from == to {
		return nil
	}
	return new(to)
}

// Play walks the selected unit on from the cursor, and shows the last tick. In the past that starts
// a new branch. The ticks before an error are kept.
func (l *Timeline) Play(script replay.Script) error {
	l.dismiss(Earlier)
	tuned := replay.Hold{Change: l.pending}
	if !l.AtEnd() {
		var forks []*Track
		for _, track := range l.Tracks() {
			forks = append(forks, track.fork(l.Cursor()))
		}
		l.switchTo(forks...)
	} else if track := l.Track(); track.recording != nil && track.recording.track == track {
		l.present.Tracks[l.unit] = track.fork(track.ticks) // only its file adds to a recording's track
	}
	track := l.Track()
	player, before := track.playerAfter(track.ticks), track.ticks
	err := player.Play(append(replay.Script{tuned}, script...), track.add)
	l.Seek(track.ticks)
	switch {
	case err == nil:
		l.pending = Tuning(track.Body(track.ticks), player.Body())
	case track.ticks > before:
		l.pending = replay.Change{}
	}
	return err
}

// Reset starts an empty branch at the spawn point, with a body that differs from the level's by tuning.
func (l *Timeline) Reset(tuning replay.Change) {
	l.dismiss(Earlier)
	l.switchTo(&Track{stage: l.stage})
	l.pending = tuning
}

// Show leaves the present branch for the end of the one that a recording's inputs give, with no ghost.
func (l *Timeline) Show(r *Recording) {
	l.switchTo(r.track)
	l.EndComparison()
}

// EndComparison drops every ghost.
func (l *Timeline) EndComparison() { l.passing, l.compared = nil, nil }

// BringBack swaps the present branch for one that was left.
func (l *Timeline) BringBack(index int) {
	branch := l.left[index]
	l.left = slices.Delete(l.left, index, index+1)
	l.switchTo(branch.Tracks...)
	l.Seek(branch.cursor)
}

func (l *Timeline) switchTo(tracks ...*Track) {
	if l.Len() > 0 {
		l.left = append(l.left, l.present)
	}
	l.present, l.unit, l.pending = Branch{Tracks: tracks}, min(l.unit, len(tracks)-1), replay.Change{}
	l.branchID++
	l.Seek(l.Len())
}

// Restage asks for the same keys on another revision of the level, with the path that they took
// before as the ghost. A recording stays the ghost, to show whether the edit makes the level match it.
func (l *Timeline) Restage(stage *Stage) {
	if l.ghost() == nil || l.HasGhost(OtherSolver) {
		l.CompareWithEarlier(l.stage)
	}
	l.stage = stage
}

// CompareWithEarlier makes the same keys on another revision of the level the ghost.
func (l *Timeline) CompareWithEarlier(stage *Stage) {
	l.passing = &Ghost{Kind: Earlier, earlier: stage}
}

// CompareSolvers makes the other solver the ghost, or ends that.
func (l *Timeline) CompareSolvers(on bool) {
	if on {
		l.passing = &Ghost{Kind: OtherSolver}
	} else {
		l.dismiss(OtherSolver)
	}
}

// CompareWith makes a recording the ghost: the present track's own, or a second one.
func (l *Timeline) CompareWith(r *Recording) {
	l.passing, l.compared = nil, &Ghost{Kind: SecondRecording, recording: r}
	if l.Track().recording == r {
		l.compared.Kind = Recorded
	}
}

// DismissGhost ends the comparison on show, unless it is with the results of the opened file.
func (l *Timeline) DismissGhost() {
	if l.passing != nil {
		l.passing = nil
	} else if l.HasGhost(SecondRecording) {
		l.compared = nil
	}
}

func (l *Timeline) dismiss(kind GhostKind) {
	if l.passing != nil && l.passing.Kind == kind {
		l.passing = nil
	}
}
