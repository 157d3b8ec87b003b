package timeline

import (
	"cmp"
	"context"
)

// CatchUp walks the keys on the present level and works out the ghost, at a cost of
// [View.Backlog] ticks. Keys that cannot all be walked there are kept as a branch, and the error
// says why.
func (l *Timeline) CatchUp() error {
	var err error
	if l.Stale() {
		err = l.adopt(&Track{stage: l.stage})
	}
	if ghost := l.ghost(); ghost != nil {
		ghost.follow(context.Background(), l.trackID(), l.Track())
	}
	return err
}

// adopt makes a track on the present level the present one, once it has repeated all its moves.
func (l *Timeline) adopt(again *Track) error {
	err := again.repeat(context.Background(), l.Track())
	if err != nil {
		l.left = append(l.left, l.present)
	}
	l.present.Track = again
	l.present.cursor = min(l.Cursor(), l.Len())
	return err
}

// Errand is the work of [Timeline.CatchUp] on a snapshot, for another goroutine to do while the
// timeline stays in use.
type Errand struct {
	id    trackID
	asked *Ghost // the timeline's ghost, only to know it again
	track *Track // as it was
	again *Track // on the present level; nil if track was that already
	ghost *Ghost
}

// Errand returns the work that is left.
func (l *Timeline) Errand() *Errand {
	e := &Errand{id: l.trackID(), asked: l.ghost(), track: l.Track().fork(l.Track().ticks)}
	e.track.recording = e.track.recording.snapshot()
	if l.Stale() {
		e.again = &Track{stage: l.stage}
	}
	if e.asked != nil {
		e.ghost = &Ghost{Kind: e.asked.Kind, recording: e.asked.recording.snapshot(), earlier: e.asked.earlier}
	}
	return e
}

// Run does the work, or as much of it as it can before ctx is cancelled.
func (e *Errand) Run(ctx context.Context) {
	followed := e.track
	if e.again != nil {
		_ = e.again.repeat(ctx, e.track) // Finish meets the same error on the same tick
		followed = e.again
	}
	if e.ghost != nil {
		e.ghost.follow(ctx, e.id, followed)
	}
}

// Wants reports whether an errand's work is still the work that is left.
func (l *Timeline) Wants(e *Errand) bool { return e.id == l.trackID() && e.asked == l.ghost() }

// Finish takes over what an errand has worked out, if it is still wanted, and adds the ticks that
// were walked in the meantime. Its error is that of CatchUp.
func (l *Timeline) Finish(e *Errand) error {
	if !l.Wants(e) {
		return nil
	}
	var err error
	if e.again != nil {
		err = l.adopt(e.again)
	}
	if e.ghost != nil {
		e.ghost.recording = e.asked.recording
		*e.asked = *e.ghost
	}
	return cmp.Or(err, l.CatchUp())
}
