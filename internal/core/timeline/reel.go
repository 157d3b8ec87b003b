package timeline

import (
	"context"
	"errors"
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// reel is the lines of a match, and what has been worked out of them, which may lag behind.
type reel struct {
	source   source
	version  int // counts the changes of source
	match    *Match
	worked   int       // the version that match is of
	takeover *takeover // nil for a file
}

func newReel(name string, stage *Stage) *reel {
	return &reel{source: source{name: name, revisions: []*levels.Level{stage.Level}}, match: &Match{stage: stage}}
}

func (r *reel) feed(log match.Log) {
	r.source.log = log
	r.version++
}

// ShowLog leaves the present branch for the log of a match, which has no lines until it is fed.
func (l *Timeline) ShowLog(name string) {
	l.closeLog()
	l.EndComparison()
	file := newReel(name, l.stage)
	l.switchTo(Branch{Track: &Track{stage: l.stage}, reel: file})
	l.file = file
}

// closeLog drops the branch of the opened log, if there is one. Those that took over from it stay.
func (l *Timeline) closeLog() {
	if l.file == nil {
		return
	}
	l.left = slices.DeleteFunc(l.left, func(b Branch) bool { return b.reel == l.file })
	if l.present.reel == l.file {
		l.present = Branch{Track: &Track{stage: l.stage}}
	}
	l.file = nil
}

// Feed takes the lines that the opened log has now.
func (l *Timeline) Feed(log match.Log) { l.file.feed(log) }

// FeedSecond takes the lines of a second log, whose units are the ghosts.
func (l *Timeline) FeedSecond(name string, log match.Log) {
	if l.second == nil {
		l.second = newReel(name, l.stage)
	}
	l.second.feed(log)
}

// DropSecond forgets the second log.
func (l *Timeline) DropSecond() {
	l.second = nil
	l.setScene()
}

// Logs returns the lines of the opened log and of the second, if there are both.
func (v *View) Logs() (first, second match.Log, both bool) {
	if v.file == nil || v.second == nil {
		return first, second, false
	}
	return v.file.source.log, v.second.source.log, true
}

// HasLog reports whether the log of a match was opened, whichever branch is on show.
func (v *View) HasLog() bool { return v.file != nil }

// ShowsLog reports whether the present branch is the opened log of a match, as it was written.
func (v *View) ShowsLog() bool { return v.file != nil && v.present.reel == v.file }

// Held reports that the cursor stays where it is when the log grows.
func (v *View) Held() bool { return v.held }

// Select makes a unit of the match the selected one.
func (l *Timeline) Select(unit string) {
	if unit != l.unit {
		l.unit, l.pending = unit, replay.Change{}
		l.setScene()
	}
}

// ghostReel returns the lines that the present ones are compared with, or nil: for the opened log the
// second, and for a branch that took over from it that log itself.
func (v *View) ghostReel() *reel {
	switch present := v.present.reel; {
	case present == nil:
		return nil
	case present == v.file:
		return v.second
	case present.takeover != nil && present.takeover.from == v.file:
		return v.file
	}
	return nil
}

// setScene brings the scene in line with the match, the cursor and the selected unit.
func (l *Timeline) setScene() {
	m := l.Match()
	if m == nil {
		l.scene = nil
		return
	}
	if _, known := m.Course(l.unit).Nearest(0); !known || l.unit == "" {
		for first := range m.Spawns {
			l.unit = first.Unit
			break
		}
	}
	var other *Match
	if ghosts := l.ghostReel(); ghosts != nil {
		other = ghosts.match
	}
	if s := l.scene; s == nil || s.match != m || s.other != other || s.tick != l.Cursor() || s.Name != l.unit {
		l.scene = m.scene(l.Cursor(), l.unit, other)
	}
}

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
