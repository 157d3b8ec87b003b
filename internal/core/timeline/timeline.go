// Package timeline keeps what happened: the present branch and the tick on show, the branches that were
// left, and the ghost that the present one is compared with.
//
// A branch is a list of lines, from a file or from the user's keys. Playing it on the level gives a
// [Recording], in which any tick can be shown as a [Snapshot].
package timeline

import (
	"context"
	"errors"
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// branch is one course of events.
type branch struct {
	source *source
	// stated is how many of the first ticks are a file's, as it was written. On the level that it was
	// recorded on, units go where those ticks say. On any other, their inputs are played again.
	stated int
	rules  rules      // on the level as it was when the branch was last on show
	played *Recording // which may lag behind source and rules
	walk   *walk      // nil for a file
	cursor int
}

func (b *branch) rulesOn(stage *Stage) rules {
	if b.stated > 0 && b.source.standsOn(stage.Level) {
		return rules{stage: stage, asLogged: b.stated}
	}
	return rules{stage: stage}
}

// GhostKind says what the present branch is compared with.
type GhostKind uint8

// The kinds of ghost.
const (
	NoGhost     GhostKind = iota
	Recorded              // the opened file as it was written, after an edit or a take-over
	SecondLog             // another file
	OtherSolver           // the same inputs under the other solver
	Earlier               // the same inputs before the level changed
	Computed              // the solver's result of one move that a file states otherwise
)

// View is a timeline for those who only read it.
type View struct {
	stage   *Stage // the level as it is now, which a long recording takes a while to catch up with
	present *branch
	left    []*branch
	file    *branch // the opened log, on show or not, or nil
	second  *source // the log to compare with, or nil

	asked   GhostKind // OtherSolver or Earlier, which hide the other kinds, or NoGhost
	earlier *Stage
	ghost   *Recording // the last that was played, which need not be wanted any more
	ghostOf ghostOf

	unit     string // the selected one
	snapshot *Snapshot
	pending  replay.Change // goes into the next tick that is walked
	held     bool          // the cursor stays where it is when the log grows
	branchID int
	taken    int // how often work has been taken
}

// Stage returns the level as it is now.
func (v *View) Stage() *Stage { return v.stage }

// Recording returns the present branch as it was last played.
func (v *View) Recording() *Recording { return v.present.played }

// Snapshot returns the tick on show.
func (v *View) Snapshot() *Snapshot { return v.snapshot }

// Course returns that of the selected unit.
func (v *View) Course() Course { return v.Recording().Course(v.unit) }

// Len returns the number of ticks.
func (v *View) Len() int { return v.Recording().ticks }

// Cursor returns the tick on show.
func (v *View) Cursor() int { return v.present.cursor }

// AtEnd reports whether the last tick is on show.
func (v *View) AtEnd() bool { return v.Cursor() == v.Len() }

// Held reports that the cursor stays where it is when the log grows.
func (v *View) Held() bool { return v.held }

// Body returns the selected unit's body as the next tick would begin with it.
func (v *View) Body() physics.Body { return v.pending.Apply(v.snapshot.Body) }

// BranchID changes whenever another branch becomes the present one, but not when the level does.
func (v *View) BranchID() int { return v.branchID }

// Branches returns the branches that were left, the latest last.
func (v *View) Branches() (left []*Recording) {
	for _, b := range v.left {
		left = append(left, b.played)
	}
	return left
}

// HasLog reports whether a log is open, whichever branch is on show.
func (v *View) HasLog() bool { return v.file != nil }

// ShowsLog reports whether the present branch is the opened log.
func (v *View) ShowsLog() bool { return v.present == v.file }

// LogErrors returns why the opened log and the second are not played to their ends. Either may be nil.
func (v *View) LogErrors() (errs [2]error) {
	if v.file != nil {
		errs[0] = v.file.played.err
	}
	if v.ghost != nil && v.ghostOf.kind == SecondLog {
		errs[1] = v.ghost.err
	}
	return errs
}

// Logs is the two sides of a comparison at one moment. Two values are equal unless lines have come.
type Logs struct {
	file, second *source
	walk         *Recording
}

// Logs returns the opened log, or else the user's own walk, and the second log, if there is one.
func (v *View) Logs() (_ Logs, both bool) {
	if v.file != nil {
		return Logs{file: v.file.source, second: v.second}, v.second != nil
	}
	return Logs{walk: v.Recording(), second: v.second}, v.second != nil
}

// Lines returns the lines of both sides. A walk is played again for its results, so this may take a while.
func (l Logs) Lines() (first, second match.Log) {
	if l.file != nil {
		return l.file.log, l.second.log
	}
	var lines match.Builder
	_, version1 := l.walk.Script()
	l.walk.results(version1, lines.Add)
	return lines.Log(), l.second.log
}

// GhostKind returns the kind of the ghost that is wanted, whether it has been played or not.
func (v *View) GhostKind() GhostKind {
	kind, _ := v.wantedGhost()
	return kind
}

func (v *View) wantedGhost() (GhostKind, request) {
	b := v.present
	asWritten := func(s *source) request {
		return request{source: s, rules: rules{stage: s.revisions[0], asLogged: MaxTicks}}
	}
	switch {
	case v.asked == OtherSolver:
		return OtherSolver, request{b.source, rules{stage: v.stage, otherSolver: true}, b.rules}
	case v.asked == Earlier:
		return Earlier, request{b.source, rules{stage: v.earlier}, b.rules}
	case b == v.file && v.second != nil, v.file == nil && v.second != nil:
		return SecondLog, asWritten(v.second)
	case b == v.file && b.rules.asLogged == 0, b.walk != nil && v.file != nil && b.walk.from == v.file:
		return Recorded, asWritten(v.file.source)
	}
	return NoGhost, request{}
}

// Apart returns the recording whose marks say on which ticks the units move otherwise than their ghosts.
// It is nil if that is not known, as for a second log, which the comparer speaks of.
func (v *View) Apart() *Recording {
	switch kind := v.GhostKind(); {
	case v.Lags() || kind == NoGhost || kind == SecondLog:
		return nil
	case kind == Recorded:
		return v.Recording()
	}
	return v.ghost
}

// Timeline is a [View] that can be changed. No method but [Timeline.Walk] plays more than a segment of
// ticks: [Timeline.Work] does the rest.
type Timeline struct{ View }

// New returns a timeline with an empty walk.
func New(stage *Stage) *Timeline {
	l := &Timeline{View{stage: stage}}
	l.switchTo(l.newWalk())
	return l
}

// newBranch returns one with no lines.
func (l *Timeline) newBranch(name string, counted *Stage) *branch {
	b := &branch{source: &source{name: name, revisions: []*Stage{counted}}}
	b.played = request{source: b.source, rules: rules{stage: l.stage}}.play(context.Background(), nil)
	return b
}

// switchTo makes a branch the present one. The one before is kept, unless it is an empty walk.
func (l *Timeline) switchTo(b *branch) {
	if old := l.present; old != nil && (old == l.file || old.source.log.Len() > 0) {
		l.left = append(l.left, old)
	}
	l.left = slices.DeleteFunc(l.left, func(other *branch) bool { return other == b })
	l.present, l.pending, b.rules = b, replay.Change{}, b.rulesOn(l.stage)
	l.branchID++
	l.Seek(b.cursor)
}

// Seek shows the tick nearest to t.
func (l *Timeline) Seek(t int) {
	l.present.cursor = min(max(t, 0), l.Len())
	l.held = !l.AtEnd()
	l.setSnapshot()
}

// Hold keeps the cursor where it is when the log grows, until the next Seek.
func (l *Timeline) Hold() { l.held = true }

// Select makes a unit the selected one.
func (l *Timeline) Select(unit string) {
	if unit != l.unit {
		l.unit, l.pending = unit, replay.Change{}
		l.setSnapshot()
	}
}

// setSnapshot brings the snapshot in line with the recordings, the cursor and the selected unit.
func (l *Timeline) setSnapshot() {
	key := snapshotKey{recording: l.Recording(), tick: l.Cursor()}
	if kind, wanted := l.wantedGhost(); kind != NoGhost && l.ghost != nil && l.ghostOf == (ghostOf{kind, l.present, wanted.rules, wanted.beside}) {
		key.ghost, key.kind = l.ghost, kind
	}
	if !key.recording.has(l.unit) && !key.ghost.has(l.unit) {
		l.unit = ""
		for first := range key.recording.Spawns {
			l.unit = first.Unit
			break
		}
		if key.recording.source.log.Len() == 0 {
			l.unit = replay.WalkUnit
		}
	}
	if key.unit = l.unit; l.snapshot == nil || l.snapshot.key != key {
		l.snapshot = newSnapshot(key)
	}
}

// BringBack swaps the present branch for one of [View.Branches].
func (l *Timeline) BringBack(index int) { l.switchTo(l.left[index]) }

// Restage asks for the same inputs on another revision of the level, with the paths that they took before
// as the ghost. A file stays the ghost, to show whether the edit makes the level match it.
func (l *Timeline) Restage(stage *Stage) {
	if kind := l.GhostKind(); kind == OtherSolver && l.present.stated == 0 || kind == NoGhost && !l.ShowsLog() {
		l.CompareWithEarlier(l.stage)
	}
	l.stage, l.present.rules = stage, l.present.rulesOn(stage)
	l.setSnapshot()
}

// CompareWithEarlier makes the same inputs on another revision of the level the ghost.
func (l *Timeline) CompareWithEarlier(stage *Stage) {
	l.asked, l.earlier = Earlier, stage
	l.setSnapshot()
}

// CompareSolvers makes the other solver the ghost.
func (l *Timeline) CompareSolvers() {
	l.asked = OtherSolver
	l.setSnapshot()
}

// Dismiss ends the comparison with the other solver or the earlier level, if it is of that kind.
func (l *Timeline) Dismiss(kind GhostKind) {
	if l.asked == kind {
		l.asked, l.earlier = NoGhost, nil
		l.setSnapshot()
	}
}

// ShowLog leaves the present branch for a log, which has no lines until it is fed.
func (l *Timeline) ShowLog(name string, recordedOn *Stage) {
	l.CloseLog()
	file := l.newBranch(name, recordedOn)
	file.stated, l.asked = MaxTicks, NoGhost
	l.switchTo(file)
	l.file = file
}

// CloseLog drops the opened log, if there is one. The branches that took over from it stay.
func (l *Timeline) CloseLog() {
	if l.ShowsLog() {
		l.switchTo(l.newWalk())
	}
	l.left = slices.DeleteFunc(l.left, func(b *branch) bool { return b == l.file })
	l.file = nil
	l.setSnapshot()
}

// Feed takes the lines that the opened log has now.
func (l *Timeline) Feed(log match.Log) {
	begins := l.file.source.log.Len() == 0
	if l.file.source = l.file.source.with(log); begins { // the first line tells whose solver it is
		l.file.rules = l.file.rulesOn(l.stage)
	}
}

// FeedSecond takes the lines that the second log has now.
func (l *Timeline) FeedSecond(name string, recordedOn *Stage, log match.Log) {
	if l.second == nil {
		l.asked = NoGhost
	}
	l.second = &source{name, log, []*Stage{recordedOn}}
}

// DropSecond forgets the second log.
func (l *Timeline) DropSecond() {
	l.second, l.ghost = nil, nil
	l.setSnapshot()
}

// BackToLog brings back the opened log, if there is one, at the tick where it was left.
func (l *Timeline) BackToLog() {
	if l.file != nil && !l.ShowsLog() {
		l.Dismiss(Earlier)
		l.switchTo(l.file)
	}
}

// FollowLog shows the end of the opened log, and stays there as it grows.
func (l *Timeline) FollowLog() {
	l.BackToLog()
	l.Seek(l.now())
	l.held = false
}

// now returns the tick to show of a log that grows. Beside a second log it is the last that is whole in
// both, so that there are ghosts, unless the second has fallen far behind.
func (v *View) now() int {
	const mostBehind = 150 // ticks
	if !v.ShowsLog() || v.second == nil || v.second.log.Len() == 0 {
		return v.Len()
	}
	common, _ := v.Recording().TickOf(v.second.log.At(v.second.log.Len() - 1).Number)
	if common < 2 || v.Len()-common > mostBehind {
		return v.Len()
	}
	return common - 1
}

// ghostOf says what a ghost was played for, apart from its lines.
type ghostOf struct {
	kind          GhostKind
	branch        *branch
	rules, beside rules
}

// WorkKey is all that work follows from, apart from lines that are added while it runs. Those are left
// for the next.
type WorkKey struct {
	rules rules
	ghost ghostOf
	taken int
}

// Work is the playing that the present branch and its ghost lag behind by. It may run on another
// goroutine while the timeline stays in use.
type Work struct {
	Key            WorkKey
	present, ghost request
	earlier        []*Recording
	played         [2]*Recording
}

// Lags reports that the present branch or its ghost is not up to date with its lines or the level.
func (v *View) Lags() bool {
	kind, ghost := v.wantedGhost()
	return v.Recording().request != request{source: v.present.source, rules: v.present.rules} ||
		kind != NoGhost && (v.ghost == nil || v.ghost.request != ghost || v.ghostOf.branch != v.present)
}

// Work returns the work that is left.
func (l *Timeline) Work() *Work {
	kind, ghost := l.wantedGhost()
	b := l.present
	w := &Work{present: request{source: b.source, rules: b.rules}, ghost: ghost, earlier: []*Recording{b.played, l.ghost}}
	w.Key = WorkKey{b.rules, ghostOf{kind, b, ghost.rules, ghost.beside}, l.taken}
	if l.file != nil {
		w.earlier = append(w.earlier, l.file.played)
	}
	return w
}

// Within reports whether the work is about so many lines or fewer.
func (w *Work) Within(lines int) bool {
	if lines -= w.present.cost(w.earlier, lines+1); w.ghost.source != nil {
		lines -= w.ghost.cost(w.earlier, lines+1)
	}
	return lines >= 0
}

// Run does the work. If ctx is cancelled it is left undone, and must not be taken.
func (w *Work) Run(ctx context.Context) {
	for i, q := range [...]request{w.present, w.ghost} {
		if at := slices.IndexFunc(w.earlier, func(r *Recording) bool { return r != nil && r.request == q }); at >= 0 {
			w.played[i] = w.earlier[at]
		} else if q.source != nil {
			w.played[i] = q.play(ctx, w.played[0], w.earlier...)
		}
	}
}

// Take puts work that has run on show, unless it is outdated. It returns the errors that are new.
func (l *Timeline) Take(w *Work) (err error) {
	if w.Key != l.Work().Key {
		return nil
	}
	b, present, ghost := l.present, w.played[0], w.played[1]
	if b.walk != nil && present.source != b.source { // the user has walked on meanwhile
		present = request{source: b.source, rules: b.rules}.play(context.Background(), nil, present)
	}
	if b.played.err == nil {
		err = present.err
	}
	if w.Key.ghost.kind == SecondLog && (l.ghost == nil || l.ghost.err == nil) {
		err = errors.Join(err, ghost.err)
	}
	grown := present.source != b.played.source || w.Key.ghost.kind == SecondLog && (l.ghost == nil || l.ghost.source != ghost.source)
	b.played, l.ghost, l.ghostOf = present, ghost, w.Key.ghost
	l.taken++
	if b.cursor = min(b.cursor, l.Len()); grown && !l.held {
		b.cursor = l.now()
	}
	l.setSnapshot()
	return err
}
