package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Compare shows a second recording as a ghost.
func (s Player) Compare(path string) error {
	s.listing = nil
	if s.logs.first != nil && (s.logs.first.Progress == Waiting || s.logs.unwritten(path)) {
		s.logs.closeSecond()
		s.logs.second = &Log{Path: path, followed: s.logs.first.Progress != Waiting}
		return nil
	}
	file, err := s.config.Store.OpenRecording(path, nil, store.Overrides{})
	if err != nil {
		return err
	}
	defer file.Close()
	other, err := s.logs.readSecond(file, s.logs.first)
	if err == nil {
		s.logs.compareWith(other)
	}
	return err
}

// readSecond reads a recording to compare with the first, which is nil for a walk of the user's.
func (l *logs) readSecond(file *store.Recording, first *Log) (*Log, error) {
	if file.Reader.IsMatch() != (first != nil && first.isMatch) {
		return nil, text.Msg("{1} cannot be compared with what is open: one is a match, and the other the walk of one body", file.Path)
	}
	return l.read(file, nil)
}

func (l *logs) compareWith(other *Log) {
	l.closeSecond()
	l.second = other
	if other.header != nil && !slices.EqualFunc(other.header.Colliders, l.session.Level().Colliders, sameShape) {
		l.session.notify(Notice{Kind: Warning, Text: text.Phrase("The two recordings have different colliders; diff names the first.")})
	}
	if other.isMatch {
		l.session.timeline.BackToLog()
		l.session.timeline.FeedSecond(other.Path, other.lines)
		l.target = cmp.Or(l.target, new(target))
	} else {
		if l.session.timeline.Match() != nil { // a switch has made one of the walk
			l.session.timeline.Reset(replay.Change{})
		}
		l.session.timeline.CompareWith(other.walk)
		l.seekParting()
	}
	l.session.notify(Notice{Kind: Compared})
	other.followed = l.follows(other.Path)
}

func sameShape(a, b levels.Collider) bool { return a.Collider == b.Collider }

func (l *logs) closeSecond() {
	l.second, l.comparison = nil, comparison{}
	l.session.timeline.DropSecond()
}

// comparison is the search for the first divergence of two matches.
type comparison struct {
	search *desync.Comparison // the key of its job, which alone may use it
	stale  bool               // lines have come since it last began
	whole  bool               // it has ended once since both logs were loaded
	Agreement
}

// Agreement is what is known of the two logs of a match.
type Agreement struct {
	desync.Standing
	First *desync.Divergence // the first thing on which they disagree, or nil
	Err   error              // why they cannot be compared to their ends, or nil
}

// Agreement returns how far the two logs of a match agree. Known is false until they have been compared.
func (v *View) Agreement() (_ Agreement, known bool) {
	return v.logs.comparison.Agreement, v.logs.comparison.First != nil || v.logs.comparison.whole
}

// wantComparison goes on with the search for the lines that have come. Those that come while it runs wait for the next job.
func (l *logs) wantComparison() {
	c, jobs := &l.comparison, &l.session.jobs
	a, b, both := l.session.timeline.Logs()
	if both && c.search == nil {
		c.search = desync.NewComparison(l.first.Path, l.second.Path, cmp.Or(l.first.header, l.session.Level()), cmp.Or(l.second.header, l.session.Level()))
		c.stale = true
	}
	if !jobs.has(c.search) && !(both && c.stale) {
		return
	}
	j := jobs.want(c.search)
	if j == nil {
		return
	}
	search, loaded, compare := c.search, !l.loading(), c.search.Finish
	if l.first.followed || l.second.followed {
		compare = search.Update
	}
	c.stale = false
	j.run(func(context.Context) func() {
		first := compare(a, b)
		found := Agreement{search.Standing(), first, search.Err()}
		return func() { c.Agreement, c.whole = found, loaded }
	})
}
