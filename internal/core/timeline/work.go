package timeline

import (
	"context"
	"errors"
)

// Lags reports that the matches on show are not up to date with their lines or the level.
func (v *View) Lags() bool { return v.lags(v.present.reel) || v.lags(v.ghostReel()) }

func (v *View) lags(r *reel) bool {
	return r != nil && (r.worked != r.version || r.match.stage != v.stage)
}

// Work is the playing of what a timeline's matches lag behind by. It may run on another goroutine
// while the timeline stays in use.
type Work struct {
	Stage *Stage
	parts []workPart
}

type workPart struct {
	reel    *reel // only to know it again
	source  source
	version int
	match   *Match
}

// Work returns the work that is left.
func (l *Timeline) Work() *Work {
	w := &Work{Stage: l.stage}
	for _, r := range []*reel{l.present.reel, l.ghostReel()} {
		if l.lags(r) {
			w.parts = append(w.parts, workPart{r, r.source, r.version, r.match})
		}
	}
	return w
}

// Within reports whether the work is about so many lines or fewer.
func (w *Work) Within(lines int) bool {
	for _, part := range w.parts {
		lines -= part.match.cost(part.source, w.Stage, lines+1)
	}
	return lines >= 0
}

// Run does the work. If ctx is cancelled it is left undone, and must not be taken.
func (w *Work) Run(ctx context.Context) {
	for i := range w.parts {
		part := &w.parts[i]
		part.match = part.match.extended(ctx, part.source, w.Stage)
	}
}

// Take puts work that has run on show, and returns the errors that it has met for the first time.
func (l *Timeline) Take(w *Work) (err error) {
	grown := false
	for _, part := range w.parts {
		if r := part.reel; part.version >= r.worked {
			grown = grown || part.version > r.worked
			if r.match.err == nil {
				err = errors.Join(err, part.match.err)
			}
			r.match, r.worked = part.match, part.version
		}
	}
	l.present.cursor = min(l.Cursor(), l.Len())
	if !l.held && grown {
		l.present.cursor = l.now()
	}
	l.setScene()
	return err
}

// now returns the tick to show of a log that grows. Beside a second log it is the last that is whole in
// both, so that there are ghosts, unless the second has fallen far behind.
func (v *View) now() int {
	const mostBehind = 150 // ticks
	if !v.ShowsLog() || v.second == nil {
		return v.Len()
	}
	theirs := v.second.match.Course("")
	common, spans := v.Course().Count(min(theirs.Number(theirs.Len()), v.Course().Number(v.Len())))
	if !spans || common < 2 || v.Len()-common > mostBehind {
		return v.Len()
	}
	return common - 1
}
