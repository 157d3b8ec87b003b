package timeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Timeline is the present branch, the tick on show, the branches that were left, and the ghost.
// No method plays more ticks than it is given: [Timeline.CatchUp] does the rest.
type Timeline struct{ View }

// New returns a timeline with an empty walk.
func New(stage *Stage) *Timeline {
	return &Timeline{View{stage: stage, present: Branch{Track: &Track{stage: stage}}}}
}

// Seek shows the tick nearest to t. A change that no tick has used yet is kept.
func (l *Timeline) Seek(t int) {
	l.present.cursor = min(max(t, 0), l.Len())
	l.held = !l.AtEnd()
	l.setScene()
}

// Tune changes the body's radius, speed, dt or solver, from the next tick that is walked.
func (l *Timeline) Tune(change replay.Change) error {
	want := change.Apply(l.Body())
	if err := limits.CheckBody(want); err != nil {
		return err
	}
	l.pending = Tuning(l.BodyOnShow(), want)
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
	l.leaveUnbegunMatch()
	if l.Match() != nil {
		return l.takeOver(script)
	}
	l.dismiss(Earlier)
	tuned := replay.Hold{Change: l.pending}
	if !l.AtEnd() {
		l.switchTo(Branch{Track: l.Track().fork(l.Cursor())})
	} else if track := l.Track(); track.recording != nil && track.recording.track == track {
		l.present.Track = track.fork(track.ticks) // only its file adds to a recording's track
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
	l.switchTo(Branch{Track: &Track{stage: l.stage}})
	l.pending = tuning
}

// BackToLog brings back the opened log of a match, if there is one, at the tick where it was left.
func (l *Timeline) BackToLog() {
	at := slices.IndexFunc(l.left, func(b Branch) bool { return b.reel == l.file })
	if l.file != nil && at >= 0 {
		l.BringBack(at)
	}
}

// Show leaves the present branch for the end of the one that a recording's inputs give, with no ghost.
func (l *Timeline) Show(r *Recording) {
	l.CloseLog()
	l.switchTo(Branch{Track: r.track})
	l.EndComparison()
}

// Grow adds the ticks that have come to a recording's file. The cursor stays at the end if it was there.
func (l *Timeline) Grow(r *Recording, ticks []replay.Tick) (err error) {
	track := l.Track()
	shown := track.recording == r && track.ticks == r.ticks && track.recorded == r.ticks
	for i := 0; i < len(ticks) && err == nil; i++ {
		err = r.Add(&ticks[i])
	}
	if !shown {
		return err
	}
	err = cmp.Or(err, track.repeat(context.Background(), r.track)) // which it is, unless the level was edited
	if !r.Agrees() && l.compared == nil {
		l.compared = &Ghost{Kind: Recorded, recording: r}
	}
	if !l.held {
		l.Seek(l.Len())
	}
	return err
}

// Hold keeps the cursor where it is when the log grows, until the next Seek.
func (l *Timeline) Hold() { l.held = true }

// Return shows the end of the opened log, from whichever branch, and stays there as the log grows.
// For the log of a match, r is nil.
func (l *Timeline) Return(r *Recording) {
	isLog := func(b Branch) bool {
		return r != nil && b.Track.recording == r && b.Track.ticks == b.Track.recorded && b.Track.ticks == r.ticks
	}
	l.BackToLog()
	if at := slices.IndexFunc(l.left, isLog); at >= 0 && !isLog(l.present) {
		l.BringBack(at)
	} else if r != nil && !isLog(l.present) {
		l.switchTo(Branch{Track: r.track})
	}
	l.Seek(l.now())
	l.held = false
}

// EndComparison drops every ghost.
func (l *Timeline) EndComparison() { l.passing, l.compared = nil, nil }

// BringBack swaps the present branch for one that was left.
func (l *Timeline) BringBack(index int) {
	branch := l.left[index]
	l.left = slices.Delete(l.left, index, index+1)
	l.switchTo(branch)
	l.Seek(branch.cursor)
}

func (l *Timeline) switchTo(branch Branch) {
	if l.Len() > 0 || l.file != nil && l.present.reel == l.file {
		l.left = append(l.left, l.present)
	}
	l.present, l.pending = branch, replay.Change{}
	l.branchID++
	l.Seek(l.Len())
}

// Restage asks for the same keys on another revision of the level, with the path that they took
// before as the ghost. A recording stays the ghost, to show whether the edit makes the level match it.
func (l *Timeline) Restage(stage *Stage) {
	if l.Match() == nil && (l.ghost() == nil || l.HasGhost(OtherSolver)) {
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
