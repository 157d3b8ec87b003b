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
type Compare struct{ Path string }

func (c Compare) run(s *Session) error {
	s.listing = nil
	if s.log != nil && (s.log.Progress == Waiting || s.unwritten(c.Path)) {
		s.closeSecond()
		s.second = &Log{Path: c.Path}
		if s.log.Progress != Waiting {
			s.follow(followingSecond, s.second)
		}
		return nil
	}
	file, err := s.config.Store.OpenRecording(c.Path, nil, store.Overrides{})
	if err != nil {
		return err
	}
	defer file.Close()
	other, err := s.readSecond(file, s.log)
	if err == nil {
		s.compareWith(other)
	}
	return err
}

// readSecond reads a recording to compare with the first, which is nil for a walk of the user's.
func (s *Session) readSecond(file *store.Recording, first *Log) (*Log, error) {
	if file.Reader.IsMatch() != (first != nil && first.isMatch) {
		return nil, text.MatchAgainstWalk.With(text.Verbatim(file.Path))
	}
	return s.readLog(file, nil)
}

func (s *Session) compareWith(other *Log) {
	s.closeSecond()
	s.second = other
	if other.header != nil && !slices.EqualFunc(other.header.Colliders, s.Level().Colliders, sameShape) {
		s.notify(Notice{Kind: Warning, Text: text.OtherLevel})
	}
	if other.isMatch {
		s.timeline.BackToLog()
		s.timeline.FeedSecond(other.Path, other.lines)
		s.aim = cmp.Or(s.aim, new(Aim))
	} else {
		if s.timeline.Match() != nil { // a switch has made one of the walk
			s.timeline.Reset(replay.Change{})
		}
		s.timeline.CompareWith(other.walk)
		s.seekParting()
	}
	s.notify(Notice{Kind: Compared})
	if s.follows(other.Path) {
		s.follow(followingSecond, other)
	}
}

func sameShape(a, b levels.Collider) bool { return a.Collider == b.Collider }

func (s *Session) closeSecond() {
	s.inbox.cancel(followingSecond, comparing)
	s.second, s.comparison = nil, comparison{}
	s.timeline.DropSecond()
}

// comparison is the search for the first divergence of two matches.
type comparison struct {
	search *desync.Comparison // only the job that is running may use it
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
	return v.comparison.Agreement, v.comparison.First != nil || v.comparison.whole
}

// compareLogs starts the search anew for lines that have come, unless it is running.
func (s *Session) compareLogs() {
	c := &s.comparison
	a, b, both := s.timeline.Logs()
	if !both || s.inbox.running(comparing) || c.search != nil && !c.stale {
		return
	}
	if c.search == nil {
		c.search = desync.NewComparison(s.log.Path, s.second.Path, cmp.Or(s.log.header, s.Level()), cmp.Or(s.second.header, s.Level()))
	}
	search, loaded, compare := c.search, !s.Loading(), c.search.Finish
	if s.inbox.running(following) || s.inbox.running(followingSecond) {
		compare = search.Update
	}
	c.stale = false
	s.inbox.start(comparing, func(context.Context, func(delivery)) delivery {
		first := compare(a, b)
		found := Agreement{search.Standing(), first, search.Err()}
		return func() { c.Agreement, c.whole = found, loaded }
	})
}
