package timeline

import (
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

func newReel(name string, counted *levels.Level, stage *Stage) *reel {
	return &reel{source: source{name: name, revisions: []*levels.Level{counted}}, match: &Match{stage: stage}}
}

func (r *reel) feed(log match.Log) {
	r.source.log = log
	r.version++
}

// ShowLog leaves the present branch for the log of a match, which has no lines until it is fed. Its lines
// count the colliders of a revision of the level.
func (l *Timeline) ShowLog(name string, counted *levels.Level) {
	l.CloseLog()
	l.EndComparison()
	file := newReel(name, counted, l.stage)
	l.switchTo(Branch{Track: &Track{stage: l.stage}, reel: file})
	l.file = file
}

// CloseLog drops the branch of the opened log, if there is one. Those that took over from it stay.
func (l *Timeline) CloseLog() {
	if l.file == nil {
		return
	}
	l.left = slices.DeleteFunc(l.left, func(b Branch) bool { return b.reel == l.file })
	if l.present.reel == l.file {
		l.present = Branch{Track: &Track{stage: l.stage}}
		l.branchID++
	}
	l.file = nil
	l.setScene()
}

// Feed takes the lines that the opened log has now.
func (l *Timeline) Feed(log match.Log) { l.file.feed(log) }

// FeedSecond takes the lines of a second log, whose units are the ghosts.
func (l *Timeline) FeedSecond(name string, log match.Log) {
	if l.second == nil {
		l.second = newReel(name, l.file.source.revisions[0], l.stage)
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

// TakesOver reports whether the present branch began in a log, whose units play on beside the user's.
func (v *View) TakesOver() bool {
	r := v.present.reel
	return r != nil && r.takeover != nil && r.takeover.from != nil
}

// LogErrors returns why the opened log and the second are not played to their ends. Either may be nil.
func (v *View) LogErrors() (errs [2]error) {
	for i, r := range []*reel{v.file, v.second} {
		if r != nil {
			errs[i] = r.match.err
		}
	}
	return errs
}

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
	var other *Match
	if ghosts := l.ghostReel(); ghosts != nil {
		other = ghosts.match
	}
	if !m.has(l.unit) && !other.has(l.unit) {
		for first := range m.Spawns {
			l.unit = first.Unit
			break
		}
	}
	if s := l.scene; s == nil || s.match != m || s.other != other || s.tick != l.Cursor() || s.Name != l.unit {
		l.scene = m.scene(l.Cursor(), l.unit, other)
	}
}
